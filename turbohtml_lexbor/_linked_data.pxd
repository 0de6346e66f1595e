from cpython.object cimport PyObject

from ._graph.store cimport Format, Store
from ._html.tree cimport Tree

# Add the statements of one format of a parsed page. `contexts` is NULL or the result of `checked_contexts`.
cdef int add_statements(Store* store, Tree tree, Format format, PyObject* contexts) except -1 nogil
