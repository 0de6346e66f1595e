from .._base.span cimport Span
from .._base.table cimport Table
from .._base.value cimport Value
from .._base.work cimport Buffer, Work
from .._html.lexbor cimport Node
from .._html.page cimport Page

# An item that is being read.
cdef struct Item:
    Node* element
    Value* properties
    Buffer property_elements
    size_t done  # how many of those have been read

cdef struct Reader

# The steps in which readers of Microdata differ. The HTML Standard's are in microdata.pyx.
cdef struct Rules:
    # Add to the item's own property elements those that its itemref names.
    int (*follow_references)(Reader* reader, Item* item, Span references) except -1 nogil
    # The value of a property element, or NULL for an item that is to be read.
    Value* (*property_value)(Reader* reader, Node* element) except <Value*>1 nogil
    Value* (*finish)(Reader* reader, Item* item) except NULL nogil
    bint repeats_names  # itemprop="a a" gives two values

cdef struct Reader:
    Work* work
    const Page* page
    Span base
    const Rules* rules
    void* context  # the rules' own
    Table ids
    Buffer open_items

cdef Reader new_reader(Work* work, const Page* page, Span base, const Rules* rules) noexcept nogil
cdef Value* read_item(Reader* reader, Node* element) except NULL nogil

# Append the elements with itemprop under `root`, in tree order, without entering other items.
cdef int find_properties(Work* work, Node* root, Buffer* found) except -1 nogil

# The attribute that holds an element's URL or machine-readable value, or NAME_COUNT if its text does.
cdef int value_attribute(Node* element, bint* is_url) noexcept nogil

# The top-level items, as records.
cdef Value* collect_microdata(Work* work, const Page* page, Span base) except NULL nogil
