cimport cython

from turbohtml._base.limits cimport Bounds, Limits
from turbohtml._base.span cimport Span
from turbohtml._base.work cimport Work
from turbohtml._html.encoding cimport Encoding
from turbohtml._html.page cimport Page
from turbohtml._html.parser cimport TreeBuilder

# A zeroed Loading gives the whole page, as the HTML Standard reads it.
cdef struct Loading:
    bint metas_only  # nothing but <meta> and <base> elements will be read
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
    cdef Work work
    cdef Loading loading
    cdef object source
    cdef Span input  # the source's bytes or code units
    cdef int unit_size  # 0 for bytes
    cdef bint is_ascii

    # Does nothing the second time.
    cdef int parse(self) except -1 nogil

    cdef int parse_str(self) except -1 nogil
    cdef int parse_bytes(self) except -1 nogil
    cdef int build(self, Span html) except -1 nogil


# Check the arguments of a public function. The caller parses, and can go on working before it retakes the GIL.
cdef Tree prepare(object html, object encoding, Limits limits, Loading loading)

# Prepare and parse.
cdef Tree load(object html, object encoding, Limits limits, Loading loading)
