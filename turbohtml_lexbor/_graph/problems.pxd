from .._html.tree cimport Tree
from .store cimport Store

# The store's faults as `Problem`s, in page order within each format.
cdef list problems_of(Tree tree, const Store* store)
