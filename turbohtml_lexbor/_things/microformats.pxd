from .._base.value cimport Value
from .._base.work cimport Work
from .._html.page cimport Page
from .node cimport Allowance

# The nodes of the records that `collect_without_markup` gave.
cdef list microformat_nodes(Work* work, const Page* page, const Value* items, Allowance allowance)
