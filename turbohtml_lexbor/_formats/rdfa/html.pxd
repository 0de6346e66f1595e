from ..._base.span cimport Span
from ..._graph.store cimport Store
from ..._html.page cimport Page
from .engine cimport Host

cdef const Host* html_host() noexcept nogil

# Add the page's RDFa. `base_url` is the caller's. In a store that is `as_written`, each subject has one description,
# placed at its first typeof, and a statement from rev is in that of its subject, like any other.
cdef int add_rdfa(Store* store, const Page* page, Span base_url) except -1 nogil
