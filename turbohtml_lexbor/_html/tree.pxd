cimport cython

from .._base.bounds cimport Bounds
from .._base.span cimport Span
from .._base.work cimport Work
from .dom cimport Lines
from .encoding cimport Encoding, Validity
from .lexbor cimport Node
from .page cimport Page
from .parser cimport TreeBuilder, Wanted

# A zeroed ParseOptions gives the whole page, as the HTML Standard reads it.
cdef struct ParseOptions:
    Wanted wanted
    bint any_bytes  # no NotHTMLError
    # Valid UTF-8 is that whatever the page declares, and so is an undeclared page whose first non-ASCII bytes are.
    bint prefer_utf8
    TreeBuilder builder


@cython.final
cdef class Tree:
    """Owns a page's memory, and the input that its tree points into."""
    cdef Page page
    cdef Bounds bounds
    cdef Encoding* encoding  # NULL for a str; until the parse, the one that the caller gave
    cdef str codec  # the name of one that only Python has, which has made the bytes a str
    cdef Work work
    cdef ParseOptions options
    cdef object source
    cdef Span input  # the source's bytes or code units
    cdef int unit_size  # 0 for bytes
    cdef bint is_ascii
    cdef Lines lines
    cdef dict matchers  # by selector, least recently used first: see `select_within`
    cdef readonly size_t selector_work  # what all searches have spent, which tests count
    cdef readonly object base_url  # a str or None
    cdef Span base  # borrowed from `base_url`

    # Does nothing the second time.
    cdef int parse(self) except -1 nogil

    cpdef tuple locate(self, size_t offset)

    cdef bint choose_encoding(self, Span* data, Validity* validity) noexcept nogil
    cdef int parse_str(self) except -1 nogil
    cdef int parse_bytes(self) except -1 nogil
    cdef int build(self, Span html) except -1 nogil


# Parse a str or bytes in the way that `options` says.
cdef Tree load(object html, object encoding, object limits, ParseOptions options)

# Take any `PageInput`, with the other arguments of a public function. The caller calls `parse`, and so can go on
# working before it retakes the GIL.
cdef Tree prepare_page(object page, object base_url, object encoding, object limits, Wanted wanted)

# Prepare and parse the whole page.
cpdef Tree open_page(object page, object base_url, object encoding, object limits)


@cython.final
cdef class Element:
    cdef Tree tree  # keeps the node alive
    cdef Node* node


cdef Element wrap(Tree tree, Node* node)
