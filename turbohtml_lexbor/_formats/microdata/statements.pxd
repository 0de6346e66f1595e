from ..._base.span cimport Span
from ..._graph.store cimport Store
from ..._html.page cimport Page

# Add the page's Microdata. `base_url` is the caller's. Each item has one description.
cdef int add_microdata(Store* store, const Page* page, Span base_url) except -1 nogil
