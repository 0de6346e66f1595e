from ..._base.span cimport Span
from ..._formats.microformats.reader cimport Item, Reader
from ..._html.lexbor cimport Node

# The joined values of the element's value-class children, or absent if it has none.
cdef int value_class_text(Reader* reader, Node* element, Span* out) except -1 nogil

# A dt- property's value, which is absent where value-class children hold no date or time.
cdef int date_value(Reader* reader, Item* item, Node* element, Span* out) except -1 nogil
