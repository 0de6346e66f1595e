from ..._base.span cimport Span
from .reader cimport Item, Reader
from ..._html.lexbor cimport Node

# Each sets `out` to an absent span where the pattern gives nothing.
cdef int text_by_value_class(Reader* reader, Item* item, Node* element, Span* out) except -1 nogil
cdef int date_by_value_class(Reader* reader, Item* item, Node* element, Span* out) except -1 nogil

# Give a lone time the item's earlier date, or else note the date that the value starts with.
cdef int share_date(Reader* reader, Item* item, Span* value) except -1 nogil
