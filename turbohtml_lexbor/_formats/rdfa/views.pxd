from ..._base.span cimport Span
from ..._base.value cimport Value
from ..._base.work cimport Work
from ..._html.page cimport Page

# `base` is the effective base, and `base_url` the caller's.
cdef Value* collect_triples(Work* work, const Page* page, Span base, Span base_url) except NULL nogil
cdef Value* collect_rdfa(Work* work, const Page* page, Span base, Span base_url) except NULL nogil
