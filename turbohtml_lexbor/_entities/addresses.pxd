cimport cython

from .._base.span cimport Span
from .._base.work cimport Workspace
from .._html.tree cimport Tree


@cython.final
cdef class Addresses:
    cdef Workspace space
    cdef Span base  # absent if the caller gave none

    cpdef str absolute(self, url)


cdef Addresses addresses_in(Tree tree, Span base_url)
