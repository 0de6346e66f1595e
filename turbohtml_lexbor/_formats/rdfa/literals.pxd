from ..._base.span cimport Span
from .names cimport Names
from ..._html.lexbor cimport Node

# The XML Schema datatype whose lexical form the text has, as HTML+RDFa types <time>. Absent if there is none.
cdef Span time_datatype(Span text) noexcept nogil

# Set `out` to the content of an element as an XML literal, or as an HTML one.
cdef int markup_literal(Names* names, Node* element, bint as_xml, Span* out) except -1 nogil
