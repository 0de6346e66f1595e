from .._base.span cimport Span
from .._base.work cimport Buffer, Work
from .lexbor cimport Node

cdef enum Descendants:
    ALL_TEXT  # the DOM's textContent
    VISIBLE_TEXT  # without descendant <script> and <style>
    CHILD_TEXT  # the text nodes directly in the element

# Set `out` to an element's text. It borrows from the tree where there is a single text node.
cdef int text_content(Work* work, Node* element, Descendants which, Span* out) except -1 nogil

# Text that is gathered piece by piece, and copied only once there are two.
cdef struct Gathered:
    Span text
    Buffer copy

cdef Gathered new_gathered() noexcept nogil
cdef int gather(Work* work, Gathered* gathered, Span piece) except -1 nogil
