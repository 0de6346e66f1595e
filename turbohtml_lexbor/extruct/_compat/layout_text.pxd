from ..._base.span cimport Span
from ..._base.work cimport Work
from ..._html.lexbor cimport Node

cdef int layout_text(Work* work, Node* element, Span* out) except -1 nogil
