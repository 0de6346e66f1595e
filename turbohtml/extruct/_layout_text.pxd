from turbohtml._base.span cimport Span
from turbohtml._base.work cimport Work
from turbohtml._html.lexbor cimport Node

cdef int layout_text(Work* work, Node* element, Span* out) except -1 nogil
