# The selectors that look at one element alone, and lexbor's parsed form of a selector.

from libc.stdint cimport uintptr_t

from .._base.span cimport Span
from .._base.work cimport Work
from .lexbor cimport Node, lexbor_str_t
from .page cimport Page

cdef extern from "lexbor/css/css.h" nogil:
    ctypedef struct Selector "lxb_css_selector_t":
        int type
        int combinator  # that joins it to the one before
        lexbor_str_t name
        int match "u.attribute.match"
        int modifier "u.attribute.modifier"
        lexbor_str_t value "u.attribute.value"
        unsigned int pseudo "u.pseudo.type"
        void* argument "u.pseudo.data"
        Selector* next
        Selector* prev

    ctypedef struct SelectorList "lxb_css_selector_list_t":
        Selector* first
        Selector* last
        SelectorList* next

    enum:
        UNIVERSAL "LXB_CSS_SELECTOR_TYPE_ANY"
        BY_TAG "LXB_CSS_SELECTOR_TYPE_ELEMENT"
        BY_ID "LXB_CSS_SELECTOR_TYPE_ID"
        BY_CLASS "LXB_CSS_SELECTOR_TYPE_CLASS"
        BY_ATTRIBUTE "LXB_CSS_SELECTOR_TYPE_ATTRIBUTE"
        PSEUDO_CLASS "LXB_CSS_SELECTOR_TYPE_PSEUDO_CLASS"
        PSEUDO_FUNCTION "LXB_CSS_SELECTOR_TYPE_PSEUDO_CLASS_FUNCTION"

# A selector, with what can be worked out once for a page.
cdef struct Simple:
    const Selector* selector
    Span name
    uintptr_t tag
    bint folds_case  # of a class or an id; of an attribute's value, on HTML elements

cdef Simple prepare_simple(const Page* page, const Selector* selector) noexcept nogil
cdef int matches_simple(Work* work, const Page* page, const Simple* simple, Node* element) except -1 nogil

# The nearest sibling element, or NULL.
cdef Node* sibling_of(Work* work, Node* node, bint forward) except <Node*>1 nogil
