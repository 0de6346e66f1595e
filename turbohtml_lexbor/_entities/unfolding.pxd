from .._html.tree cimport Tree
from .addresses cimport Addresses

# An Entity for each of `roots`, which are among `nodes`.
cdef list unfold(Tree tree, Addresses addresses, list nodes, list roots)
