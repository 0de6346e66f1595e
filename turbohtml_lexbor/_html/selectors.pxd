from .._base.span cimport Span
from .._base.work cimport Buffer, Work
from .lexbor cimport Node
from .page cimport Page

# Push the descendants of `root` that match on `found`, in tree order. False for selectors that cannot be matched.
cdef int find_matches(
    Work* work, const Page* page, Span css, Node* root, bint only_first, Buffer* found
) except -1 nogil
