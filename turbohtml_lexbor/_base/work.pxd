# A Work is the memory and the budget of one extraction. Whatever is allocated from it lives until it is released.

cimport cython
from libc.string cimport memcpy, memset

from .arena cimport Arena, arena_allocate
from .bounds cimport Bounds, raise_limit, raise_no_memory
from .span cimport Span, byte, literal, or_empty, span

cdef struct Work:
    Arena arena
    size_t spent
    size_t output  # counted apart, against the same budget: a shared Value is cheap to make, but is built in each place
    size_t budget
    size_t checkpoint  # once more than this is spent, `check_budget` runs. It is at most the budget, and 0 at first.
    size_t item_depth

# Growable bytes: a string under construction, or an array or stack of structs. Growing moves the data.
cdef struct Buffer:
    byte* data
    size_t length
    size_t capacity


@cython.final
cdef class Workspace:
    """Owns a Work and releases it, however the extraction ends."""
    cdef Work work


cdef Workspace new_workspace(const Bounds* bounds)

# Return a Workspace with no budget, for the project's own tables and for work that no page controls.
cdef Workspace unmetered_workspace()

# Return a copy of a string's UTF-8 that lasts as long as the Work.
cdef Span keep_str(Work* work, str text) except *

# Raise if the budget is spent, or if a signal handler raises, as Ctrl-C's does.
cdef int check_budget(Work* work) except -1 nogil

cdef int grow(Work* work, Buffer* buffer, size_t extra) except -1 nogil

# Set `out` to `text` with ASCII letters in lower case. Copies only if one changes.
cdef int lower_case(Work* work, Span text, Span* out) except -1 nogil

cdef int concatenate(Work* work, Span first, Span second, Span* out) except -1 nogil
cdef int append_number(Work* work, Buffer* buffer, size_t number, size_t least_digits) except -1 nogil


cdef inline int spend(Work* work, size_t amount) except -1 nogil:
    """Charge the budget, whose unit is a byte copied. Any loop that a page can repeat must call this or `visit`."""
    work.spent += amount
    if work.spent > work.checkpoint:
        check_budget(work)
    return 0


cdef inline int visit(Work* work) except -1 nogil:
    """Charge for a step along pointers, which may miss the cache."""
    return spend(work, 8)


cdef inline int check_item_depth(Work* work, size_t depth) except -1 nogil:
    if depth > work.item_depth:
        raise_limit(b"max_item_depth", work.item_depth)
    return 0


cdef inline void* allocate(Work* work, size_t size) except NULL nogil:
    """Return zeroed memory, charged at half its size."""
    spend(work, size // 2)
    cdef void* memory = arena_allocate(&work.arena, size)
    if memory == NULL:
        raise_no_memory()
    return memset(memory, 0, size)


cdef inline Buffer new_buffer() noexcept nogil:
    cdef Buffer buffer
    buffer.data = NULL
    buffer.length = buffer.capacity = 0
    return buffer


cdef inline void* push(Work* work, Buffer* buffer, size_t size) except NULL nogil:
    """Add `size` uninitialised bytes, at least one, and return where they are."""
    if size > buffer.capacity - buffer.length:
        grow(work, buffer, size)
    buffer.length += size
    return buffer.data + buffer.length - size


cdef inline void* top(Buffer* buffer, size_t size) noexcept nogil:
    return buffer.data + buffer.length - size


cdef inline int push_pointer(Work* work, Buffer* buffer, void* pointer) except -1 nogil:
    (<void**>push(work, buffer, sizeof(void*)))[0] = pointer
    return 0


cdef inline size_t pointer_count(const Buffer* buffer) noexcept nogil:
    return buffer.length // sizeof(void*)


cdef inline void* pointer_at(const Buffer* buffer, size_t index) noexcept nogil:
    return (<void**>buffer.data)[index]


cdef inline int append(Work* work, Buffer* buffer, Span text) except -1 nogil:
    if text.length:
        spend(work, text.length)
        memcpy(push(work, buffer, text.length), text.data, text.length)
    return 0


cdef inline int append_literal(Work* work, Buffer* buffer, const char* text) except -1 nogil:
    return append(work, buffer, literal(text))


cdef inline int append_byte(Work* work, Buffer* buffer, byte c) except -1 nogil:
    (<byte*>push(work, buffer, 1))[0] = c
    return spend(work, 1)


cdef inline Span contents(const Buffer* buffer) noexcept nogil:
    """Return what the buffer holds, valid until it next grows."""
    return or_empty(span(buffer.data, buffer.length))
