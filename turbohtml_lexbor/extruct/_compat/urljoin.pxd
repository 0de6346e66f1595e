from ..._base.span cimport Span
from ..._base.work cimport Work

# This is a Resolver that gives what urllib.parse.urljoin does. Where that would raise, it leaves the reference as
# written.
cdef int urljoin(Work* work, Span base, Span reference, Span* out) except -1 nogil
