# Which context is active in an object, and what its keys mean there.

from ..contexts.active cimport Context, Definition, Name
from ..processor cimport Processor
from ..reader cimport Json

cdef struct Scope:
    const Context* active
    const Context* for_types  # the one before the contexts that its types bring

# Section 5.1, steps 7 to 11. `property` is the definition of the term whose value the object is, or NULL.
cdef int enter_object(
    Processor* processor, const Context* active, const Definition* property, const Json* element, bint from_map,
    Scope* out
) except -1 nogil

# Steps 13.2 and 13.3, for the key of one of an object's members. Returns its definition, or NULL.
cdef const Definition* expand_key(
    Processor* processor, const Context* active, const Json* element, const Json* keyed, Name* out
) except <Definition*>1 nogil

# Whether an object has a key that expands to @value.
cdef int has_value_key(Processor* processor, const Context* active, const Json* element) except -1 nogil
