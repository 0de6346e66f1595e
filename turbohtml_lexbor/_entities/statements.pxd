from .._graph.store cimport Store
from .addresses cimport Addresses
from .node cimport Allowance

# Each gives the nodes of a store that holds its format alone, as written.
cdef list json_ld_nodes(Store* store, Addresses addresses, Allowance allowance)
cdef list microdata_nodes(Store* store, Addresses addresses, Allowance allowance)
cdef list rdfa_nodes(Store* store, Addresses addresses, Allowance allowance)
