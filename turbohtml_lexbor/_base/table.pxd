# A hash table from spans to pointers. A zeroed Table is empty. Keys are borrowed, not copied.

cimport cython

from .span cimport Span, absent
from .work cimport Work

cdef struct Entry:
    Span key
    size_t hash
    void* value

cdef struct Table:
    Entry* entries
    size_t capacity
    size_t count

# Return the slot of the key's value, which holds NULL for a new key. It is valid until the next call.
cdef void** table_slot(Work* work, Table* table, Span key) except NULL nogil

# Make room in an empty table for this many keys, so that it need not grow by steps.
cdef int table_reserve(Work* work, Table* table, size_t count) except -1 nogil

cdef void* table_get(Work* work, const Table* table, Span key) except <void*>1 nogil


cdef inline Table new_table() noexcept nogil:
    cdef Table table
    table.entries = NULL
    table.capacity = table.count = 0
    return table


cdef inline int table_add(Work* work, Table* table, Span key) except -1 nogil:
    """Use the table as a set: 1 if the key is new, 0 if it was there."""
    cdef void** slot = table_slot(work, table, key)
    cdef bint is_new = slot[0] == NULL
    slot[0] = table
    return is_new


@cython.final
cdef class Lookup:
    """A dict of strings, made once, that nogil code can read through `table`."""
    cdef Table table


# Return the value for `key` in a Lookup's table, or an absent span.
cdef Span look_up(const Table* table, Span key) noexcept nogil
