# See guard.h. Only for the modules that link lexbor's allocator.

from .._base.arena cimport Arena, arena_allocate, arena_discard

cdef extern from "_html/guard.h" nogil:
    enum:
        TH_FINISHED, TH_NO_MEMORY, TH_OVER_ALLOWANCE, TH_FIRST_OWN_OUTCOME

    ctypedef struct th_guard:
        void* arena
        void (*discard)(void* arena, void* memory, size_t size) noexcept nogil
        size_t allowance

    void th_guard_install()
    void th_guard_leave(int outcome)
    int th_guard_run(th_guard* guard, void (*job)(void*) noexcept nogil, void* argument)


cdef inline void* allocate_for_lexbor "th_allocate_in"(void* arena, size_t size) noexcept nogil:
    return arena_allocate(<Arena*>arena, size)


cdef inline void discard_for_lexbor(void* arena, void* memory, size_t size) noexcept nogil:
    arena_discard(<Arena*>arena, memory, size)


cdef inline void open_guard(th_guard* guard, Arena* arena, size_t allowance) noexcept nogil:
    guard.arena = arena
    guard.discard = discard_for_lexbor
    guard.allowance = allowance
