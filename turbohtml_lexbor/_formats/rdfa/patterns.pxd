from ..._graph.store cimport Store

# Property copying, among the statements from index `start` on.
cdef int copy_patterns(Store* store, size_t start) except -1 nogil
