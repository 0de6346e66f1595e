# The expanded document, in the order that the page has it. Everything here is inline.

from ...._base.span cimport Span
from ...._base.work cimport Work, allocate
from ..keywords cimport Keyword
from ..reader cimport Json

cdef enum ItemKind:
    NODE  # a JSON object, or a graph object that a container implies
    REFERENCE  # a string that stands for a node, as a type does
    VALUE
    JSON_LITERAL
    LIST

cdef struct Item

cdef struct Items:
    Item* first
    Item* last

# A property of a node, or its @type, @graph or @included, with the values that one key gives it.
cdef struct Entry:
    Keyword keyword
    bint is_reverse
    Span iri  # absent for a keyword, and for a key that is kept though it has no IRI
    Span name  # the key
    const Json* source  # whose key that is
    Items values
    Entry* next

cdef struct Entries:
    Entry* first
    Entry* last

cdef struct Item:
    ItemKind kind
    unsigned int keywords  # the set of those that its object has
    const Json* source  # the object, or the scalar or array that it was made of
    const Json* value  # a value's own; a node's or a reference's id as written, or NULL
    Span iri  # a node's or a reference's id, or a value's datatype; or absent
    Span tag  # a value's language or a node's index; or absent
    Entries entries  # a node's. A list has one, for its members
    Item* next


cdef inline Item* new_item(Work* work, ItemKind kind, const Json* source) except NULL nogil:
    cdef Item* item = <Item*>allocate(work, sizeof(Item))
    item.kind = kind
    item.source = source
    return item


cdef inline Items only(Item* item) noexcept nogil:
    """None, if the item is NULL."""
    return Items(item, item)


cdef inline void extend(Items* items, Items more) noexcept nogil:
    if more.first == NULL:
        return
    if items.first == NULL:
        items.first = more.first
    else:
        items.last.next = more.first
    items.last = more.last


cdef inline void link_entry(Item* item, Entry* entry) noexcept nogil:
    if item.entries.first == NULL:
        item.entries.first = entry
    else:
        item.entries.last.next = entry
    item.entries.last = entry


cdef inline Entry* add_entry(
    Work* work, Item* item, Keyword keyword, const Json* source, Items values
) except NULL nogil:
    cdef Entry* entry = <Entry*>allocate(work, sizeof(Entry))
    entry.keyword = keyword
    entry.name = source.key
    entry.source = source
    entry.values = values
    link_entry(item, entry)
    return entry
