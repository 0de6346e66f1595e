"""Lets vocabularies be written as Python dicts and read without the GIL."""

cimport cython

from .span cimport absent
from .table cimport table_get, table_slot
from .work cimport Work, Workspace, allocate, keep_str, unmetered_workspace

cdef Workspace shared = unmetered_workspace()  # lookups are made at import and last as long as the process


@cython.final
cdef class Lookup:
    def __cinit__(self, dict entries not None):
        cdef Span* value
        with cython.critical_section(shared):  # two threads can each be importing a module
            for name, text in entries.items():
                value = <Span*>allocate(&shared.work, sizeof(Span))
                value[0] = keep_str(&shared.work, text)
                table_slot(&shared.work, &self.table, keep_str(&shared.work, name))[0] = value


cdef Span look_up(const Table* table, Span key) noexcept nogil:
    cdef Work unmetered  # the keys are ours, so a page cannot make them collide
    unmetered.spent = 0
    unmetered.budget = <size_t>-1
    cdef Span* value = <Span*>table_get(&unmetered, table, key)
    return value[0] if value != NULL else absent()
