from ..._base.span cimport Span
from ..._base.value cimport Value
from ..._base.work cimport Work
from ..._graph.store cimport Store
from ..._html.page cimport Page

# Add the page's RDFa. `base_url` is the caller's. In a store that is `as_written`, each subject has one description,
# located at its first typeof, and a statement from rev is in that of its subject, like any other.
cdef int add_rdfa(Store* store, const Page* page, Span base_url) except -1 nogil


# `base` is the effective base, and `base_url` the caller's.
cdef Value* collect_triples(Work* work, const Page* page, Span base, Span base_url) except NULL nogil
cdef Value* collect_rdfa(Work* work, const Page* page, Span base, Span base_url) except NULL nogil
