from .._base.span cimport Span
from .._base.work cimport Buffer, Work
from .lexbor cimport Node

cdef struct Style

# Writes an element's attributes, each after a space. `is_outermost` marks an element with no written parent.
ctypedef int (*AttributeWriter)(
    Work* work, Buffer* out, Node* element, const Style* style, bint is_outermost
) except -1 nogil

# Writes a text node that is not in a script or style.
ctypedef int (*TextWriter)(Work* work, Buffer* out, Node* node, const Style* style) except -1 nogil

cdef enum Syntax:
    HTML  # the HTML Standard's fragment serialisation
    XML  # all text escaped, and <name/> for an element with no children
    XHTML  # HTML, but with <br/> and a literal no-break space

cdef struct Style:
    Syntax syntax
    AttributeWriter write_attributes  # NULL for the attributes as they are
    TextWriter write_text  # NULL for the text as it is
    void* context  # the writers' own
    bint without_templates

cdef int append_outer(Work* work, Buffer* out, Node* node, const Style* style) except -1 nogil
cdef int append_inner(Work* work, Buffer* out, Node* element, const Style* style) except -1 nogil

# For the writers.
cdef int append_attributes(Work* work, Buffer* out, Node* element, const Style* style) except -1 nogil
cdef int append_attribute(Work* work, Buffer* out, Span name, Span value, const Style* style) except -1 nogil
cdef int append_escaped(Work* work, Buffer* out, Span text, bint quotes, const Style* style) except -1 nogil


cdef inline Style plain_style(Syntax syntax) noexcept nogil:
    cdef Style style
    style.syntax = syntax
    style.write_attributes = NULL
    style.write_text = NULL
    style.context = NULL
    style.without_templates = False
    return style
