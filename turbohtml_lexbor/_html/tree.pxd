cimport cython

from .._base.bounds cimport Bounds
from .._base.span cimport Span
from .._base.work cimport Work
from .early_stop cimport Wanted
from .encoding cimport Encoding
from .page cimport Page
from .parser cimport TreeBuilder
from .positions cimport Lines

# A zeroed Loading gives the whole page, as the HTML Standard reads it.
cdef struct Loading:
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
    cdef Loading loading
    cdef object source
    cdef Span input  # the source's bytes or code units
    cdef int unit_size  # 0 for bytes
    cdef bint is_ascii
    cdef Lines lines

    # Does nothing the second time.
    cdef int parse(self) except -1 nogil

    cpdef tuple locate(self, size_t offset)

    cdef str encoding_name(self)

    cdef int parse_str(self) except -1 nogil
    cdef int parse_bytes(self) except -1 nogil
    cdef int build(self, Span html) except -1 nogil


# Check the arguments of a public function. The caller parses, and can go on working before it retakes the GIL.
cdef Tree prepare(object html, object encoding, object limits, Loading loading)

# Prepare and parse.
cdef Tree load(object html, object encoding, object limits, Loading loading)

# The same page, to be read within other limits. With None for those, it keeps the ones that it was parsed under.
cdef Tree under_limits(Tree parsed, object encoding, object limits)
