from .._base.value cimport Value
from .._base.work cimport Work
from .._html.page cimport Page
from .node cimport Allowance

# False if the page's classes show that no microformat has one of these types, which is far quicker than reading them.
cdef bint may_have_microformat(const Page* page, frozenset types) except -1

# The nodes of the records that `collect_without_markup` gave.
cdef list microformat_nodes(Work* work, const Page* page, const Value* items, Allowance allowance)
