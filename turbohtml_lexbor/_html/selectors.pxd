cimport cython

from .._base.work cimport Buffer, Workspace
from .lexbor cimport Node
from .page cimport Page


@cython.final
cdef class Matcher:
    """A selector that is compiled for one page, with the answers that it has worked out there. One thread uses it."""
    cdef Workspace space
    cdef const Page* page
    cdef void* test
    cdef Buffer frames
    cdef Buffer found  # the matches of the last search, in tree order
    cdef size_t searched  # how many elements that search tried

    # Search the descendants of `root`.
    cdef int search(self, Node* root, bint only_first) except -1 nogil


# Raises ValueError for a selector that is not valid. The matcher takes its memory and its budget from `space`.
cdef Matcher new_matcher(Workspace space, const Page* page, str css)
