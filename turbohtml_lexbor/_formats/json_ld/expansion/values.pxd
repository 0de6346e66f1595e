# The steps of expansion that need no stack: scalars, types, language maps, and the keys of index maps.

from ..contexts.active cimport Context, Definition
from ..processor cimport Processor
from ..reader cimport Json
from .items cimport Item, Items

# Value Expansion, section 5.3, for a term's definition, which may be NULL. NULL if the value is dropped.
cdef Item* expand_scalar(
    Processor* processor, const Context* active, const Definition* definition, const Json* value
) except <Item*>1 nogil

# Set a node's or a reference's id from a string.
cdef int set_id(Processor* processor, const Context* active, Item* item, const Json* written, int how) except -1 nogil

# Section 5.1, steps 13.4.4 and 13.7.
cdef int expand_types(Processor* processor, const Context* active, Json* written, Items* out) except -1 nogil
cdef int expand_language_map(Processor* processor, const Context* active, Json* written, Items* out) except -1 nogil

# Step 13.8.3.7: give the items that were found under a key of an index, id or type map what the key says of them.
cdef int apply_index(
    Processor* processor, const Context* active, const Definition* definition, const Json* keyed, Items* items
) except -1 nogil

# Steps 13.11 and 13.12: a list of the items, and a graph object for one.
cdef Item* list_of(Processor* processor, const Json* source, Items members) except NULL nogil
cdef Item* graph_of(Processor* processor, const Json* keyed, Item* item) except NULL nogil
