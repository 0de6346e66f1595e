from .._base.span cimport Span
from .._base.table cimport Table
from .._base.work cimport Buffer, Work
from .lexbor cimport Node
from .page cimport Page
from .parser cimport Parsed

# Fill `page` from a new tree, and number and flag its elements. The lists are allocated from `work`.
cdef int index_page(Work* work, Page* page, Parsed parsed) except -1 nogil

# The first element with an id, or NULL. `ids` starts empty and is filled on first use, since few pages need it.
cdef Node* element_by_id(Work* work, const Page* page, Table* ids, Span wanted) except <Node*>1 nogil

# Set `out` to `base_url` as refined by <base href>. With no base_url, that is absent, or an absolute <base href>
# if `trust_page`.
cdef int effective_base(Work* work, const Page* page, Span base_url, bint trust_page, Span* out) except -1 nogil

cdef enum Descendants:
    ALL_TEXT  # the DOM's textContent
    VISIBLE_TEXT  # without descendant <script> and <style>
    CHILD_TEXT  # the text nodes directly in the element

# Set `out` to an element's text. It borrows from the tree where there is a single text node.
cdef int text_content(Work* work, Node* element, Descendants which, Span* out) except -1 nogil

# Text that is gathered piece by piece, and copied only once there are two.
cdef struct TextBuilder:
    Span text
    Buffer copy

cdef TextBuilder new_text_builder() noexcept nogil
cdef int add_text(Work* work, TextBuilder* builder, Span piece) except -1 nogil

# A source position is kept as an offset into `Page.html`, which costs nothing, and becomes a line and a column only
# when someone asks.

cdef extern from *:
    const size_t NOWHERE "((size_t) -1)"  # the offset of what the page does not contain, such as an implied <body>

# Both count from 1, in characters of the decoded page. CRLF and a lone CR are each one line break.
cdef struct Position:
    size_t line
    size_t column

# The positions at regular steps through a page, as far as it has been asked about. It starts zeroed.
cdef struct Lines:
    Buffer marks

# From `offset` on, a rewritten text lies at `source` plus its distance from that offset. They are kept in order.
cdef struct Shift:
    size_t offset
    size_t source

# Where a byte of a rewritten text came from.
cdef size_t source_offset(const Buffer* shifts, size_t offset) noexcept nogil

# How a script's text lies in the page, from which it differs where newlines and NUL were replaced.
cdef struct TextMap:
    const void* text
    size_t start  # the offset of the text's first byte
    size_t known  # how much of the text could be followed; the rest is placed where that ends
    Buffer shifts  # whose sources count from `start`

# The offset of the `<` of an element's start tag, or NOWHERE.
cdef size_t element_offset(const Page* page, const Node* element) noexcept nogil

# `text` is all of the script's child text, untrimmed.
cdef int map_text(Work* work, const Page* page, const Node* script, Span text, TextMap* out) except -1 nogil

# The offset in the page of the byte that `at` points to in that text.
cdef size_t text_offset(const TextMap* text_map, const void* at) noexcept nogil

# Both are 0 for NOWHERE. Offsets may come in any order.
cdef int locate(Work* work, const Page* page, Lines* lines, size_t offset, Position* out) except -1 nogil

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
