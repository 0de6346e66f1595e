# The attribute from which each kind of element gives a property's value. Each is absent if the element has none.

from ..._base.span cimport Span
from ..._base.work cimport Work
from ..._html.lexbor cimport Node
from ..._html.page cimport Page

cdef Span text_source(Node* element) noexcept nogil
cdef Span link_source(Node* element) noexcept nogil
cdef Span date_source(Node* element) noexcept nogil

# An <abbr>'s title, or the value of <data> or <input>.
cdef Span machine_source(Node* element) noexcept nogil

# Whether an attribute of this name holds one URL, which embedded markup resolves.
cdef bint is_url_attribute(Span name) noexcept nogil

# Set `out` to the last segment of a path, with its percent escapes decoded.
cdef int tag_in(Work* work, Span path, Span* out) except -1 nogil
