from ..._base.span cimport Span
from .names cimport Names
from ..._html.lexbor cimport Node

# Set `out` to the content of an element as an XML literal, or as an HTML one.
cdef int markup_literal(Names* names, Node* element, bint as_xml, Span* out) except -1 nogil
