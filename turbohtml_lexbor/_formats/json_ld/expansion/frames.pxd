from ..contexts.active cimport Context
from ..processor cimport Processor
from ..reader cimport Json
from .items cimport Items

# Set `out` to the expanded form of a document. It means nothing if the block has failed.
cdef int expand_document(Processor* processor, const Context* initial, Json* document, Items* out) except -1 nogil
