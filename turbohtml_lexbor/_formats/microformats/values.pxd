from ..._base.span cimport Span, byte, span
from ..._base.value cimport Value
from ..._base.work cimport Work
from ..._html.lexbor cimport Node
from ..._html.page cimport Page

# The top-level items, as records.
cdef Value* collect_microformats(Work* work, const Page* page, Span base) except NULL nogil

# The same, for readers of text alone: the `html` of each e- property is left empty.
cdef Value* collect_without_markup(Work* work, const Page* page, Span base) except NULL nogil


# An item's record has no text, and that span says where the item came from.
cdef inline void set_origin(Value* record, Node* element, bint has_own_properties) noexcept nogil:
    record.text = span(<const byte*>element, has_own_properties)


cdef inline Node* element_of_item(const Value* record) noexcept nogil:
    return <Node*>record.text.data


cdef inline bint has_own_properties(const Value* record) noexcept nogil:
    """Whether any property has a class of its own, and is not merely implied."""
    return record.text.length
