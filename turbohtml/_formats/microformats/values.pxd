from turbohtml._base.span cimport Span
from turbohtml._base.value cimport Value
from turbohtml._base.work cimport Work
from turbohtml._html.page cimport Page

# The top-level items, as records.
cdef Value* collect_microformats(Work* work, const Page* page, Span base) except NULL nogil
