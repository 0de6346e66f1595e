from ..._base.span cimport Span
from ..._base.value cimport Value
from ..._base.work cimport Work
from ..._html.page cimport Page

# A dict with the mf2 document's `rels` and `rel-urls`.
cdef Value* collect_rels(Work* work, const Page* page, Span base) except NULL nogil
