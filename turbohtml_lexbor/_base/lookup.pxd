cimport cython

from .span cimport Span
from .table cimport Table


@cython.final
cdef class Lookup:
    """A dict of strings, made once, that nogil code can read through `table`."""
    cdef Table table


# The value for `key` in a Lookup's table, or an absent span.
cdef Span look_up(const Table* table, Span key) noexcept nogil
