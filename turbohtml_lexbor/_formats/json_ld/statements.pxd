from cpython.object cimport PyObject

from ..._base.span cimport Span
from ..._graph.store cimport Store
from ..._html.page cimport Page

# Add the page's JSON-LD to the store. `base_url` is the caller's, and `contexts` is from `checked_contexts`, or
# NULL. Under STRICT a fault raises JSONLDError.
cdef int add_json_ld(
    Store* store, const Page* page, size_t max_depth, Span base_url, PyObject* contexts
) except -1 nogil

# Return the `contexts` argument of a public function, checked.
cdef dict checked_contexts(object contexts)
