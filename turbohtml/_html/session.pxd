# See session.h. Only for the modules that link lexbor's allocator.

from turbohtml._base.arena cimport Arena, arena_allocate, arena_discard

cdef extern from "turbohtml/_html/session.h" nogil:
    enum:
        TH_FINISHED, TH_NO_MEMORY, TH_OVER_ALLOWANCE, TH_FIRST_OWN_OUTCOME

    ctypedef struct th_session:
        void* arena
        void* (*allocate)(void* arena, size_t size) noexcept nogil
        void (*discard)(void* arena, void* memory, size_t size) noexcept nogil
        size_t allowance

    void th_session_install()
    void th_session_leave(int outcome)
    int th_session_run(th_session* session, void (*job)(void*) noexcept nogil, void* argument)


cdef inline void* allocate_for_lexbor(void* arena, size_t size) noexcept nogil:
    return arena_allocate(<Arena*>arena, size)


cdef inline void discard_for_lexbor(void* arena, void* memory, size_t size) noexcept nogil:
    arena_discard(<Arena*>arena, memory, size)


cdef inline void open_session(th_session* session, Arena* arena, size_t allowance) noexcept nogil:
    session.arena = arena
    session.allocate = allocate_for_lexbor
    session.discard = discard_for_lexbor
    session.allowance = allowance
