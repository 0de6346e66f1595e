from ..._base.span cimport Span
from ..._base.work cimport Work
from .reader cimport Json

# Set `out` to a value's text by RFC 8785. Its keys must be settled.
cdef int canonical_json(Work* work, const Json* root, Span* out) except -1 nogil
