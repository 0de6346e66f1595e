from .._base.span cimport Span
from .._base.table cimport Table
from .._base.work cimport Work
from .lexbor cimport Node
from .page cimport Page

# Fill `page` from `document`, marking its elements. The notes are allocated from `work`.
cdef int walk(Work* work, Page* page, Node* document) except -1 nogil

# The first element with an id, or NULL. `ids` starts empty and is filled on first use, since few pages need it.
cdef Node* element_by_id(Work* work, const Page* page, Table* ids, Span wanted) except <Node*>1 nogil

# Set `out` to `base_url` as refined by <base href>. With no base_url, that is absent, or an absolute <base href>
# if `trust_page`.
cdef int effective_base(Work* work, const Page* page, Span base_url, bint trust_page, Span* out) except -1 nogil
