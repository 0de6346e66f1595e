"""The memory and the budget of one extraction."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals

from .arena cimport arena_discard, arena_release
from .span cimport borrow_str, to_lower

cdef enum:
    SIGNAL_INTERVAL = 1 << 24  # of the budget, which takes some tens of milliseconds to spend


@cython.final
cdef class Workspace:
    def __dealloc__(self):
        arena_release(&self.work.arena)


cdef Workspace new_workspace(const Bounds* bounds):
    cdef Workspace made = Workspace.__new__(Workspace)
    made.work.budget = bounds.extraction
    made.work.item_depth = bounds.item_depth
    return made


cdef Workspace unmetered_workspace():
    cdef Workspace made = Workspace.__new__(Workspace)
    made.work.budget = <size_t>-1
    return made


cdef Span keep_str(Work* work, str text) except *:
    cdef Buffer copy = new_buffer()
    append(work, &copy, borrow_str(text))
    return contents(&copy)


cdef int check_budget(Work* work) except -1 nogil:
    if work.spent > work.budget:
        raise_limit(b"max_extraction", work.budget)
    if work.spent > SIGNAL_INTERVAL:
        with gil:
            PyErr_CheckSignals()
    work.checkpoint = work.spent + min(work.budget - work.spent, <size_t>SIGNAL_INTERVAL)
    return 0


cdef int grow(Work* work, Buffer* buffer, size_t extra) except -1 nogil:
    cdef size_t capacity = max(buffer.length + extra, 2 * buffer.capacity, 32)
    spend(work, (capacity - buffer.capacity) // 4)
    cdef byte* data = <byte*>arena_allocate(&work.arena, capacity)
    if data == NULL:
        raise_no_memory()
    if buffer.length:
        memcpy(data, buffer.data, buffer.length)
    arena_discard(&work.arena, buffer.data, buffer.capacity)
    buffer.data = data
    buffer.capacity = capacity
    return 0


cdef int lower_case(Work* work, Span text, Span* out) except -1 nogil:
    cdef size_t index = 0
    cdef byte* copy
    out[0] = text
    while index < text.length and to_lower(text.data[index]) == text.data[index]:
        index += 1
    if index < text.length:
        copy = <byte*>allocate(work, text.length)
        for index in range(text.length):
            copy[index] = to_lower(text.data[index])
        out.data = copy
    return 0


cdef int concatenate(Work* work, Span first, Span second, Span* out) except -1 nogil:
    cdef Buffer joined = new_buffer()
    grow(work, &joined, first.length + second.length)
    append(work, &joined, first)
    append(work, &joined, second)
    out[0] = contents(&joined)
    return 0


cdef int append_number(Work* work, Buffer* buffer, size_t number, size_t least_digits) except -1 nogil:
    cdef byte[32] digits
    cdef size_t start = 32
    while start and (number or 32 - start < least_digits):
        start -= 1
        digits[start] = c'0' + number % 10
        number //= 10
    return append(work, buffer, span(&digits[0] + start, 32 - start))
