# Text and markup as mf2py gets them from Beautiful Soup.

from ..._base.span cimport Span
from ..._base.work cimport Work
from ..._html.lexbor cimport Node
from ..._html.page cimport Page

cdef enum Images:
    NO_IMAGES
    ALT_ONLY
    ALT_OR_ADDRESS

# urljoin, but a reference that starts with http:// or https:// is left alone.
cdef int join_url(Work* work, Span base, Span reference, Span* out) except -1 nogil

cdef int raw_text(Work* work, Node* element, Span* out) except -1 nogil
cdef int rendered_text(Work* work, Span base, Node* element, Images images, Span* out) except -1 nogil
cdef int inner_markup(Work* work, Span base, Node* element, Span* out) except -1 nogil
