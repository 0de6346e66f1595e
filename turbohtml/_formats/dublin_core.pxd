from turbohtml._base.value cimport Value
from turbohtml._base.work cimport Work
from turbohtml._html.page cimport Page

cdef Value* collect_dublin_core(Work* work, const Page* page) except NULL nogil
