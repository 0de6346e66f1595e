from .._graph.store cimport Statement, Store
from .._base.work cimport Work
from .addresses cimport Addresses
from .node cimport Allowance

# Each gives the nodes of a store that holds its format alone, as written.
cdef list json_ld_nodes(Store* store, Addresses addresses, Allowance allowance)
cdef list microdata_nodes(Store* store, Addresses addresses, Allowance allowance)
cdef list rdfa_nodes(Store* store, Addresses addresses, Allowance allowance)

# The name under which a node has the statement's value.
cdef str property_of(Work* work, const Statement* statement)
