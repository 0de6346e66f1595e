cimport cython

from ..._base.span cimport Span
from ..._base.table cimport Lookup, Table
from ..._base.url cimport Resolver, resolve
from ..._base.value cimport Value
from ..._base.work cimport Buffer, Work, Workspace
from ..._html.lexbor cimport Node
from ..._html.page cimport Page

# What an element's classes and link types make it.

cdef enum Prefix:
    P, U, DT, E, TAG

cdef struct Property:
    Prefix prefix
    Span name

# A set of classic vocabularies is a mask, with a bit for each.
cdef struct Classes:
    Buffer types  # Spans: the microformats2 root classes
    unsigned int classic  # the classic roots
    bint has_own_root  # a root is written on the element, not only implied by a vocabulary
    Buffer properties

cdef struct Vocabularies:
    Table roots  # classic root class -> its entry in `types`, whose index is its bit
    Table mappings  # class -> Mappings
    Table rel_mappings
    Span[32] types
    const Table* utility_words
    # class="p-a p-a" gives one value, link types keep their case and come before classes, and a root that a mapping
    # names applies even to an element that has one.
    bint as_mf2py


@cython.final
cdef class VocabularySet:
    cdef Vocabularies vocabularies
    cdef Workspace memory
    cdef Lookup utility_words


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

cdef struct Mf2Reader

# The steps in which parsers of microformats differ. The specification's are in values.pxi.
cdef struct Mf2Rules:
    const Vocabularies* vocabularies
    bint follows_includes
    bint promotes_deep_items  # an item that would be nested too deeply is left for the top level
    Resolver resolve
    int (*implied_text)(Mf2Reader* reader, Node* element, Span* out) except -1 nogil
    Value* (*image)(Mf2Reader* reader, Item* item, Node* element) except <Value*>1 nogil
    # NULL where the element gives no value.
    Value* (*property_value)(Mf2Reader* reader, Item* item, Node* element, Prefix prefix) except <Value*>1 nogil
    # The finished item as a Value. `role` is the property that it is a value of, or NULL.
    Value* (*finish)(Mf2Reader* reader, Item* item, const Property* role) except NULL nogil

cdef struct Mf2Reader:
    Work* work
    const Page* page
    Span base
    const Mf2Rules* rules
    Table ids
    Classes scratch  # for the rules

cdef Value* read_microformats(Work* work, const Page* page, Span base, const Mf2Rules* rules) except NULL nogil

# Return the item's types, sorted, as a list.
cdef Value* type_list(Mf2Reader* reader, const Item* item) except NULL nogil


# Return a dict with the mf2 document's `rels` and `rel-urls`.
cdef Value* collect_rels(Work* work, const Page* page, Span base) except NULL nogil


# The attribute from which each kind of element gives a property's value. Each is absent if the element has none.

cdef Span text_source(Node* element) noexcept nogil
cdef Span link_source(Node* element) noexcept nogil
cdef Span date_source(Node* element) noexcept nogil

# Return an <abbr>'s title, or the value of <data> or <input>.
cdef Span machine_source(Node* element) noexcept nogil

# Return whether an attribute of this name holds one URL, which embedded markup resolves.
cdef bint is_url_attribute(Span name) noexcept nogil

# Set `out` to the last segment of a path, with its percent escapes decoded.
cdef int tag_in(Work* work, Span path, Span* out) except -1 nogil


# Return the top-level items, as records.
cdef Value* collect_microformats(Work* work, const Page* page, Span base) except NULL nogil

# Do the same, for readers of text alone: the `html` of each e- property is left empty.
cdef Value* collect_without_markup(Work* work, const Page* page, Span base) except NULL nogil


cdef inline Node* element_of_item(const Value* record) noexcept nogil:
    return <Node*>record.text.data


cdef inline bint has_own_properties(const Value* record) noexcept nogil:
    """Return whether any property has a class of its own, and is not merely implied."""
    return record.text.length


# Give a microformats2 item the name, photo and url that its markup implies. Calling it again changes nothing.
cdef int add_implied(Mf2Reader* reader, Item* item) except -1 nogil


# The dates and times that the value class pattern recognises.

# The parts of a time as written, without their separators. All but the hour can be absent.
cdef struct Clock:
    Span hour
    Span minute
    Span second
    Span fraction
    Span meridiem
    Span zone

# Return the length of a leading YYYY-MM-DD or YYYY-DDD, or 0.
cdef size_t date_length(Span text) noexcept nogil

cdef bint is_zone(Span text) noexcept nogil
cdef bint read_clock(Span text, Clock* clock) noexcept nogil

# Read a date, then T or a space, then a time.
cdef bint read_date_and_clock(Span text, Span* date, Clock* clock) noexcept nogil

cdef size_t hour_of_day(const Clock* clock) noexcept nogil

# Append a date as YYYY-MM-DD, and a zone without its colon.
cdef int append_date(Work* work, Buffer* out, Span date) except -1 nogil
cdef int append_zone(Work* work, Buffer* out, Span zone) except -1 nogil
