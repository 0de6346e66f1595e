from ..._base.table cimport Table
from .expansion.items cimport Items
from .processor cimport Processor

# Add the statements of an expanded document to the store. `labels` holds the page's labelled blank nodes.
cdef int add_statements(Processor* processor, Table* labels, Items document) except -1 nogil
