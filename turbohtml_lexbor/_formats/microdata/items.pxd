from ..._base.span cimport Span, byte, span
from ..._base.table cimport Table
from ..._base.value cimport Value
from ..._base.work cimport Buffer, Work
from ..._html.lexbor cimport Node
from ..._html.page cimport Page

# An item that is being read.
cdef struct Item:
    Node* element
    Value* properties
    Buffer property_elements
    size_t done  # how many of those have been read

cdef struct ItemReader

# The steps in which readers of Microdata differ. The HTML Standard's are in items.pyx.
cdef struct ItemRules:
    # Add to the item's own property elements those that its itemref names.
    int (*follow_references)(ItemReader* reader, Item* item, Span references) except -1 nogil
    # The value of a property element, or NULL for an item that is to be read.
    Value* (*property_value)(ItemReader* reader, Node* element) except <Value*>1 nogil
    Value* (*finish)(ItemReader* reader, Item* item) except NULL nogil
    bint repeats_names  # itemprop="a a" gives two values

cdef struct ItemReader:
    Work* work
    const Page* page
    Span base
    const ItemRules* rules
    void* context  # the rules' own
    Table ids
    Buffer open_items

cdef ItemReader new_reader(Work* work, const Page* page, Span base, const ItemRules* rules) noexcept nogil
cdef Value* read_item(ItemReader* reader, Node* element) except NULL nogil

# Append the elements with itemprop under `root`, in tree order, without entering other items.
cdef int find_properties(Work* work, Node* root, Buffer* found) except -1 nogil

# Return the attribute that holds an element's URL or machine-readable value, or NAME_COUNT if its text does.
cdef int value_attribute(Node* element, bint* is_url) noexcept nogil

# Put property elements in tree order, each once, and without the item's own element.
cdef int sort_properties(Work* work, Buffer* found, Node* item) except -1 nogil

# Set `text` to the value of a property element that is no item, with a URL not yet resolved. Absent if the element
# lacks the attribute for it. Unless `is_strict`, any element may have `content`, and scripts are not text.
cdef int written_value(Work* work, Node* element, bint is_strict, Span* text, bint* is_url) except -1 nogil

# Return the items that are not another's property, in tree order. One with an itemprop that no item takes is among
# them.
cdef int find_top_level(Work* work, const Page* page, Buffer* found) except -1 nogil

# Return the top-level items, as records.
cdef Value* collect_microdata(Work* work, const Page* page, Span base) except NULL nogil


cdef inline Span pointer_key(Node** element) noexcept nogil:
    """Return an element as a table's key."""
    return span(<const byte*>element, sizeof(Node*))
