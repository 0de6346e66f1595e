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
    cdef Encoding* encoding  # NULL for a str
    cdef Work work
    cdef object source

    cdef int build(self, Span html, const Loading* loading) except -1 nogil
    cdef int load_str(self, str html, size_t max_size, const Loading* loading) except -1
    cdef int load_bytes(self, Span data, Encoding* given, const Loading* loading) except -1 nogil


# Check the arguments of a public function and parse the page, without the GIL.
cdef Tree load(object html, object encoding, Limits limits, const Loading* loading)
