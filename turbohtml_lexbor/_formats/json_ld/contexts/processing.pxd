from ..processor cimport Processor
from ..reader cimport Json
from .active cimport Context, Definition

# How a scoped context applies, as bits.
cdef enum:
    OVERRIDES_PROTECTED = 1
    DOES_NOT_PROPAGATE = 2

# The context that comes of applying a block's `@context`, a term's scoped context, or schema.org's, to `active`.
cdef const Context* with_embedded(Processor* processor, const Context* active, Json* local) except NULL nogil
cdef const Context* with_scoped(
    Processor* processor, const Context* active, const Definition* definition, int how
) except NULL nogil
cdef const Context* with_schema_org(Processor* processor, const Context* active) except NULL nogil
