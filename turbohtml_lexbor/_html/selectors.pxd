cimport cython

from .lexbor cimport Node
from .tree cimport Tree


@cython.final
cdef class Element:
    cdef Tree tree  # keeps the node alive
    cdef Node* node


cdef Element wrap(Tree tree, Node* node)
