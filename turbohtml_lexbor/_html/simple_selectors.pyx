"""Type, class, id and attribute selectors, and the pseudo-classes that hold no other selector."""

from .._base.span cimport (
    absent, after, before, between, equals_folded, literal, next_token, same, span, to_lower, trim,
)
from .._base.work cimport spend
from .lexbor cimport (
    LXB_DOM_NODE_TYPE_COMMENT, LXB_NS_HTML, LXB_TAG__LAST_ENTRY, LXB_TAG_A, LXB_TAG_AREA, LXB_TAG_INPUT, LXB_TAG_LINK,
    LXB_TAG_TEXTAREA, Attr,
)
from .page cimport attribute_name, class_of, first_attr, id_of, is_element, is_text, next_attr, text_of, value_of
from .parser cimport tag_id

cdef extern from "lexbor/css/css.h" nogil:
    """
    #define th_is_quirky(node) ((node)->owner_document->compat_mode == LXB_DOM_DOCUMENT_CMODE_QUIRKS)
    #define PSEUDO(name) LXB_CSS_SELECTOR_PSEUDO_CLASS_##name
    """
    bint th_is_quirky(const Node* node)

    ctypedef struct Contains "lxb_css_selector_contains_t":
        lexbor_str_t text "str"
        bint insensitive

    enum:
        EQUAL "LXB_CSS_SELECTOR_MATCH_EQUAL"
        WORD "LXB_CSS_SELECTOR_MATCH_INCLUDE"
        DASHED "LXB_CSS_SELECTOR_MATCH_DASH"
        PREFIX "LXB_CSS_SELECTOR_MATCH_PREFIX"
        SUFFIX "LXB_CSS_SELECTOR_MATCH_SUFFIX"
        SUBSTRING "LXB_CSS_SELECTOR_MATCH_SUBSTRING"
        LXB_CSS_SELECTOR_MODIFIER_UNSET, LXB_CSS_SELECTOR_MODIFIER_I

    enum:
        ACTIVE "PSEUDO(ACTIVE)", ANY_LINK "PSEUDO(ANY_LINK)", BLANK "PSEUDO(BLANK)", CHECKED "PSEUDO(CHECKED)"
        DISABLED "PSEUDO(DISABLED)", EMPTY "PSEUDO(EMPTY)", ENABLED "PSEUDO(ENABLED)", FOCUS "PSEUDO(FOCUS)"
        FIRST_CHILD "PSEUDO(FIRST_CHILD)", LAST_CHILD "PSEUDO(LAST_CHILD)", ONLY_CHILD "PSEUDO(ONLY_CHILD)"
        FIRST_OF_TYPE "PSEUDO(FIRST_OF_TYPE)", LAST_OF_TYPE "PSEUDO(LAST_OF_TYPE)", ONLY_OF_TYPE "PSEUDO(ONLY_OF_TYPE)"
        HOVER "PSEUDO(HOVER)", LINK "PSEUDO(LINK)", OPTIONAL_ "PSEUDO(OPTIONAL)", REQUIRED "PSEUDO(REQUIRED)"
        PLACEHOLDER_SHOWN "PSEUDO(PLACEHOLDER_SHOWN)", READ_ONLY "PSEUDO(READ_ONLY)", READ_WRITE "PSEUDO(READ_WRITE)"
        ROOT "PSEUDO(ROOT)", CONTAINS "PSEUDO(FUNCTION_LEXBOR_CONTAINS)"

    enum:
        LXB_TAG_BUTTON, LXB_TAG_FIELDSET, LXB_TAG_OPTGROUP, LXB_TAG_OPTION, LXB_TAG_SELECT

# "Case-sensitivity of selectors" in the HTML Standard.
cdef Span FOLDED_VALUES = literal(
    b"accept accept-charset align alink axis bgcolor charset checked clear codetype color compact declare defer dir "
    b"direction disabled enctype face frame hreflang http-equiv lang language link media method multiple nohref "
    b"noresize noshade nowrap readonly rel rev rules scope scrolling selected shape target text type valign valuetype "
    b"vlink"
)


cdef inline bint alike(Span a, Span b, bint folded) noexcept nogil:
    cdef size_t index
    if a.length != b.length or not folded:
        return same(a, b)
    for index in range(a.length):
        if to_lower(a.data[index]) != to_lower(b.data[index]):
            return False
    return True


cdef bint has_word(Span words, Span wanted, bint folded) noexcept nogil:
    cdef Span word = absent()
    while next_token(&words, &word):
        if alike(word, wanted, folded):
            return True
    return False


cdef int compare(Work* work, int match, Span value, Span wanted, bint folded) except -1 nogil:
    cdef size_t start
    if value.length < wanted.length:
        return False
    spend(work, (value.length if match in (WORD, SUBSTRING) else wanted.length) // 4)
    if match == EQUAL:
        return alike(value, wanted, folded)
    if match == DASHED:
        return alike(before(value, wanted.length), wanted, folded) and (
            value.length == wanted.length or value.data[wanted.length] == c'-'
        )
    if wanted.length == 0:
        return False
    if match == WORD:
        return has_word(value, wanted, folded)
    if match == PREFIX:
        return alike(before(value, wanted.length), wanted, folded)
    if match == SUFFIX:
        return alike(after(value, value.length - wanted.length), wanted, folded)
    for start in range(value.length - wanted.length + 1):
        if to_lower(value.data[start]) == to_lower(wanted.data[0]):
            spend(work, wanted.length // 8)
            if alike(between(value, start, start + wanted.length), wanted, folded):
                return True
    return False


cdef Attr* named(Work* work, Attr* attr, Span name) except <Attr*>1 nogil:
    """The first from `attr` on with a local name, so that `href` finds `xlink:href` in SVG."""
    while attr != NULL and not alike(after(attribute_name(attr), attr.name.prefix), name, True):
        spend(work, 1)
        attr = next_attr(attr)
    return attr


cdef inline int has(Work* work, Node* element, const char* name) except -1 nogil:
    return named(work, first_attr(element), literal(name)) != NULL


cdef Node* sibling_of(Work* work, Node* node, bint forward) except <Node*>1 nogil:
    while True:
        spend(work, 1)
        node = node.next if forward else node.prev
        if node == NULL or is_element(node):
            return node


cdef int is_outermost(Work* work, Node* element, bint forward, bint of_type) except -1 nogil:
    cdef Node* other = sibling_of(work, element, forward)
    while of_type and other != NULL and (other.local_name != element.local_name or other.ns != element.ns):
        other = sibling_of(work, other, forward)
    return other == NULL


cdef int is_empty(Work* work, Node* element, bint allows_spaces) except -1 nogil:
    cdef Node* child = element.first_child
    while child != NULL:
        spend(work, 1 + (text_of(child).length // 4 if allows_spaces and is_text(child) else 0))
        if child.type != LXB_DOM_NODE_TYPE_COMMENT and not (
            allows_spaces and is_text(child) and trim(text_of(child)).length == 0
        ):
            return False
        child = child.next
    return True


cdef int contains(Work* work, Node* element, const Contains* wanted) except -1 nogil:
    """lexbor's `:lexbor-contains()`, which looks in each child text."""
    cdef Span text = span(wanted.text.data, wanted.text.length)
    cdef Node* child = element.first_child
    while child != NULL:
        spend(work, 1)
        if is_text(child) and (text.length == 0 or compare(work, SUBSTRING, text_of(child), text, wanted.insensitive)):
            return True
        child = child.next
    return False


cdef int is_disabled(Work* work, Node* element) except -1 nogil:
    return (
        element.local_name >= LXB_TAG__LAST_ENTRY
        or element.local_name in (
            LXB_TAG_BUTTON, LXB_TAG_INPUT, LXB_TAG_SELECT, LXB_TAG_TEXTAREA, LXB_TAG_FIELDSET, LXB_TAG_OPTGROUP,
            LXB_TAG_OPTION,
        )
    ) and has(work, element, b"disabled")


cdef int is_checked(Work* work, Node* element) except -1 nogil:
    cdef Span kind
    if element.local_name == LXB_TAG_INPUT:
        kind = value_of(named(work, first_attr(element), literal(b"type")))
        return (equals_folded(kind, b"checkbox") or equals_folded(kind, b"radio")) and has(work, element, b"checked")
    if element.local_name == LXB_TAG_OPTION:
        return has(work, element, b"selected")
    return element.local_name >= LXB_TAG__LAST_ENTRY and has(work, element, b"checked")


cdef int is_in_state(Work* work, unsigned int state, Node* element) except -1 nogil:
    """Nobody is using the page, so a state is only what attributes say."""
    cdef uintptr_t tag = element.local_name
    cdef bint takes_text = tag in (LXB_TAG_INPUT, LXB_TAG_TEXTAREA)
    if state in (LINK, ANY_LINK):
        return (tag in (LXB_TAG_A, LXB_TAG_AREA) or (tag == LXB_TAG_LINK and state == LINK)) and has(
            work, element, b"href"
        )
    if state in (DISABLED, ENABLED):
        return is_disabled(work, element) == (state == DISABLED)
    if state in (REQUIRED, OPTIONAL_):
        return (takes_text or tag == LXB_TAG_SELECT) and has(work, element, b"required") == (state == REQUIRED)
    if state in (READ_WRITE, READ_ONLY):
        takes_text = takes_text and not has(work, element, b"readonly") and not is_disabled(work, element)
        return takes_text == (state == READ_WRITE)
    if state == PLACEHOLDER_SHOWN:
        return takes_text and has(work, element, b"placeholder")
    if state == CHECKED:
        return is_checked(work, element)
    if state == ACTIVE:
        return has(work, element, b"active")
    if state == FOCUS:
        return has(work, element, b"focus")
    return state == HOVER and has(work, element, b"hover")


cdef int has_pseudo_class(Work* work, const Page* page, unsigned int pseudo, Node* element) except -1 nogil:
    cdef bint of_type = pseudo in (FIRST_OF_TYPE, LAST_OF_TYPE, ONLY_OF_TYPE)
    if of_type or pseudo in (FIRST_CHILD, LAST_CHILD, ONLY_CHILD):
        return (pseudo in (LAST_CHILD, LAST_OF_TYPE) or is_outermost(work, element, False, of_type)) and (
            pseudo in (FIRST_CHILD, FIRST_OF_TYPE) or is_outermost(work, element, True, of_type)
        )
    if pseudo in (EMPTY, BLANK):
        return is_empty(work, element, pseudo == BLANK)
    return element == page.root if pseudo == ROOT else is_in_state(work, pseudo, element)


cdef Simple prepare_simple(const Page* page, const Selector* selector) noexcept nogil:
    cdef Simple made = Simple(selector, span(selector.name.data, selector.name.length), 0, th_is_quirky(page.document))
    if selector.type == BY_TAG:
        made.tag = tag_id(page.document, made.name)
    elif selector.type == BY_ATTRIBUTE:
        made.folds_case = selector.modifier == LXB_CSS_SELECTOR_MODIFIER_UNSET and has_word(
            FOLDED_VALUES, made.name, True
        )
    return made


cdef inline int matches_attribute(Work* work, const Simple* simple, Node* element) except -1 nogil:
    """In SVG two attributes can have one local name."""
    cdef const Selector* selector = simple.selector
    cdef Span wanted = span(selector.value.data, selector.value.length)
    cdef bint folded = (
        selector.modifier == LXB_CSS_SELECTOR_MODIFIER_I or (simple.folds_case and element.ns == LXB_NS_HTML)
    )
    cdef Attr* attr = named(work, first_attr(element), simple.name)
    while attr != NULL and wanted.data != NULL and not compare(work, selector.match, value_of(attr), wanted, folded):
        attr = named(work, next_attr(attr), simple.name) if element.ns != LXB_NS_HTML else NULL
    return attr != NULL


cdef int matches_simple(Work* work, const Page* page, const Simple* simple, Node* element) except -1 nogil:
    cdef const Selector* selector = simple.selector
    if selector.type == BY_TAG:
        return element.local_name == simple.tag
    if selector.type == BY_CLASS:
        return compare(work, WORD, class_of(element), simple.name, simple.folds_case)
    if selector.type == BY_ID:
        return compare(work, EQUAL, id_of(element), simple.name, simple.folds_case)
    if selector.type == BY_ATTRIBUTE:
        return matches_attribute(work, simple, element)
    if selector.type == PSEUDO_CLASS:
        return has_pseudo_class(work, page, selector.pseudo, element)
    if selector.type == PSEUDO_FUNCTION:
        return selector.pseudo == CONTAINS and contains(work, element, <const Contains*>selector.argument)
    return selector.type == UNIVERSAL
