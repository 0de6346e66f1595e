from ..._base.span cimport Span
from ..._base.table cimport Table
from ..._base.url cimport Resolver
from ..._base.value cimport Value
from ..._base.work cimport Buffer, Work
from .classes cimport Classes, Prefix, Property, Vocabularies
from ..._html.lexbor cimport Node
from ..._html.page cimport Page

cdef enum:
    # In Item.seen, beside a bit for each Prefix.
    NESTED_ROOT = 32
    IMPLIED_NAME = 64
    IMPLIED_URL = 128
    IMPLIED_DONE = 256

# A microformat that is being read, or has just been.
cdef struct Item:
    Node* element
    Classes classes  # of that element, as the item around it sees them
    unsigned int context  # the classic vocabularies in force for its descendants
    bint is_classic
    int seen
    Value* properties
    Value* children
    Value* name  # the first value of each of these two properties
    Value* url
    Prefix name_prefix
    Prefix url_prefix
    Span date  # for a later time that has none
    Buffer included  # the elements that the include pattern added
    Item* parent
    size_t depth

cdef struct Reader

# The steps in which parsers of microformats differ. The specification's are in values.pyx.
cdef struct Rules:
    const Vocabularies* vocabularies
    bint follows_includes
    bint promotes_deep_items  # an item that would be nested too deeply is left for the top level
    Resolver resolve
    int (*implied_text)(Reader* reader, Node* element, Span* out) except -1 nogil
    Value* (*image)(Reader* reader, Item* item, Node* element) except <Value*>1 nogil
    # NULL where the element gives no value.
    Value* (*property_value)(Reader* reader, Item* item, Node* element, Prefix prefix) except <Value*>1 nogil
    # The finished item as a Value. `role` is the property that it is a value of, or NULL.
    Value* (*finish)(Reader* reader, Item* item, const Property* role) except NULL nogil

cdef struct Reader:
    Work* work
    const Page* page
    Span base
    const Rules* rules
    Table ids
    Classes scratch  # for the rules

cdef Value* read_microformats(Work* work, const Page* page, Span base, const Rules* rules) except NULL nogil

cdef int add_value(Reader* reader, Item* item, Property role, Value* value) except -1 nogil

# The item's types, sorted, as a list.
cdef Value* type_list(Reader* reader, const Item* item) except NULL nogil
