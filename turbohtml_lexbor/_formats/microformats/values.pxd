from ..._base.span cimport Span
from ..._base.value cimport Value
from ..._base.work cimport Work
from ..._html.page cimport Page

# The top-level items, as records.
cdef Value* collect_microformats(Work* work, const Page* page, Span base) except NULL nogil
