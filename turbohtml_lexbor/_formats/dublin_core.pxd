from .._base.value cimport Value
from .._base.work cimport Work
from .._html.page cimport Page

cdef Value* collect_dublin_core(Work* work, const Page* page) except NULL nogil
