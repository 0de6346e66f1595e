# Places in a page. A place is kept as an offset into `Page.html`, which costs nothing, and becomes a line and a
# column only when someone asks.

from .._base.span cimport Span
from .._base.work cimport Buffer, Work
from .lexbor cimport Node
from .page cimport Page

cdef extern from *:
    const size_t NOWHERE "((size_t) -1)"  # the offset of what the page does not spell, such as an implied <body>

# Both count from 1, in characters of the decoded page. CRLF and a lone CR are each one line break.
cdef struct Position:
    size_t line
    size_t column

# The positions at regular steps through a page, as far as it has been asked about. It starts zeroed.
cdef struct Lines:
    Buffer marks

# How a script's text lies in the page, from which it differs where newlines and NUL were replaced.
cdef struct TextMap:
    const void* text
    size_t start  # the offset of the text's first byte
    size_t known  # how much of the text could be followed; the rest is placed where that ends
    Buffer shifts

# The offset of the `<` of an element's start tag, or NOWHERE.
cdef size_t element_offset(const Page* page, const Node* element) noexcept nogil

# Where the tag that starts at `at` ends, by the tokenizer's rules for quotes.
cdef size_t past_tag(Span html, size_t at) noexcept nogil

# `text` is all of the script's child text, untrimmed.
cdef int map_text(Work* work, const Page* page, const Node* script, Span text, TextMap* out) except -1 nogil

# The offset in the page of the byte that `at` points to in that text.
cdef size_t text_offset(const TextMap* text_map, const void* at) noexcept nogil

# Both are 0 for NOWHERE. Offsets may come in any order.
cdef int locate(Work* work, const Page* page, Lines* lines, size_t offset, Position* out) except -1 nogil
