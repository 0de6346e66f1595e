"""Lets vocabularies be written as Python dicts and read without the GIL."""

cimport cython

from turbohtml._base.span cimport absent, borrow_str, literal
from turbohtml._base.table cimport table_get, table_slot
from turbohtml._base.work cimport Work, Workspace, allocate, concatenate

cdef Workspace shared = Workspace.__new__(Workspace)  # lookups are made at import and last as long as the process
shared.work.budget = <size_t>-1


@cython.final
cdef class Lookup:
    def __cinit__(self, dict entries not None):
        cdef Span key
        cdef Span* value
        self.memory = shared
        for name, text in entries.items():
            value = <Span*>allocate(&shared.work, sizeof(Span))
            concatenate(&shared.work, borrow_str(name), literal(b""), &key)
            concatenate(&shared.work, borrow_str(text), literal(b""), value)
            table_slot(&shared.work, &self.table, key)[0] = value


cdef Span look_up(const Table* table, Span key) noexcept nogil:
    cdef Work unmetered  # the keys are ours, so a page cannot make them collide
    unmetered.spent = 0
    unmetered.budget = <size_t>-1
    cdef Span* value = <Span*>table_get(&unmetered, table, key)
    return value[0] if value != NULL else absent()
