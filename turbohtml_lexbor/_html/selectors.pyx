"""Parse CSS selectors with lexbor, and match them against a page."""

cimport cython
from libc.stdint cimport uintptr_t

from .._base.bounds cimport raise_no_memory
from .._base.span cimport (
    Span, absent, after, before, between, borrow_str, byte, equals_folded, literal, next_token, same, span,
    to_lower, trim,
)
from .._base.work cimport Work, allocate, new_buffer, push, push_pointer, spend, top
from .guard cimport TH_FINISHED, open_guard, th_guard, th_guard_install, th_guard_run
from .lexbor cimport (
    LXB_DOM_NODE_TYPE_COMMENT, LXB_NS_HTML, LXB_TAG_A, LXB_TAG_AREA, LXB_TAG_INPUT, LXB_TAG_TEXTAREA, Attr,
    lexbor_str_t,
)
from .page cimport (
    attribute_name, class_of, first_attr, id_of, is_element, is_text, next_attr, text_of, tree_order, value_of,
)
from .parser cimport tag_id

cdef extern from "lexbor/css/css.h" nogil:
    """
    #define th_is_quirky(node) ((node)->owner_document->compat_mode == LXB_DOM_DOCUMENT_CMODE_QUIRKS)
    #define PSEUDO(name) LXB_CSS_SELECTOR_PSEUDO_CLASS_##name
    """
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
        ANY_LINK "PSEUDO(ANY_LINK)", BLANK "PSEUDO(BLANK)", CHECKED "PSEUDO(CHECKED)"
        DISABLED "PSEUDO(DISABLED)", EMPTY "PSEUDO(EMPTY)", ENABLED "PSEUDO(ENABLED)"
        FIRST_CHILD "PSEUDO(FIRST_CHILD)", LAST_CHILD "PSEUDO(LAST_CHILD)", ONLY_CHILD "PSEUDO(ONLY_CHILD)"
        FIRST_OF_TYPE "PSEUDO(FIRST_OF_TYPE)", LAST_OF_TYPE "PSEUDO(LAST_OF_TYPE)", ONLY_OF_TYPE "PSEUDO(ONLY_OF_TYPE)"
        LINK "PSEUDO(LINK)", OPTIONAL_ "PSEUDO(OPTIONAL)", REQUIRED "PSEUDO(REQUIRED)"
        PLACEHOLDER_SHOWN "PSEUDO(PLACEHOLDER_SHOWN)", READ_ONLY "PSEUDO(READ_ONLY)", READ_WRITE "PSEUDO(READ_WRITE)"
        ROOT "PSEUDO(ROOT)", CONTAINS "PSEUDO(FUNCTION_LEXBOR_CONTAINS)"

    enum:
        LXB_TAG_BUTTON, LXB_TAG_FIELDSET, LXB_TAG_LEGEND, LXB_TAG_OPTGROUP, LXB_TAG_OPTION, LXB_TAG_SELECT

    ctypedef struct Nth "lxb_css_selector_anb_of_t":
        long a "anb.a"
        long b "anb.b"
        SelectorList* of

    enum:
        SAME_ELEMENT "LXB_CSS_SELECTOR_COMBINATOR_CLOSE"
        DESCENDANT "LXB_CSS_SELECTOR_COMBINATOR_DESCENDANT"
        CHILD "LXB_CSS_SELECTOR_COMBINATOR_CHILD"
        NEXT_SIBLING "LXB_CSS_SELECTOR_COMBINATOR_SIBLING"
        COLUMN "LXB_CSS_SELECTOR_COMBINATOR_CELL"

    enum:
        IS "PSEUDO(FUNCTION_IS)", WHERE "PSEUDO(FUNCTION_WHERE)", NOT "PSEUDO(FUNCTION_NOT)", HAS "PSEUDO(FUNCTION_HAS)"
        NTH_CHILD "PSEUDO(FUNCTION_NTH_CHILD)", NTH_LAST_CHILD "PSEUDO(FUNCTION_NTH_LAST_CHILD)"
        NTH_OF_TYPE "PSEUDO(FUNCTION_NTH_OF_TYPE)", NTH_LAST_OF_TYPE "PSEUDO(FUNCTION_NTH_LAST_OF_TYPE)"

    ctypedef struct lxb_css_parser_t:
        int status
        void* log

    size_t lxb_css_log_length(void* log)
    lxb_css_parser_t* lxb_css_parser_create()
    int lxb_css_parser_init(lxb_css_parser_t*, void* tokenizer)
    SelectorList* lxb_css_selectors_parse(lxb_css_parser_t*, const byte* data, size_t length)


# Type, class, id and attribute selectors, and the pseudo-classes that hold no other selector.

# A selector, with what can be worked out once for a page.
cdef struct Simple:
    const Selector* selector
    Span name
    uintptr_t tag
    bint folds_case  # of a class or an id; of an attribute's value, on HTML elements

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


cdef int is_disabled(Work* work, Node* control) except -1 nogil:
    """A <fieldset> disables the controls outside its first <legend>, and an <optgroup> its options."""
    cdef bint is_choice = control.local_name in (LXB_TAG_OPTION, LXB_TAG_OPTGROUP)
    cdef uintptr_t group = LXB_TAG_OPTGROUP if is_choice else LXB_TAG_FIELDSET
    cdef Node* node = control
    while is_element(node.parent):
        spend(work, 1)
        if node.parent.local_name == group and has(work, node.parent, b"disabled"):
            if node.local_name != LXB_TAG_LEGEND or not is_outermost(work, node, False, True):
                return True
        node = node.parent
    return has(work, control, b"disabled")


cdef int has_type(Work* work, Node* element, const char* types) except -1 nogil:
    """Return whether the element is an <input> of one of these types."""
    return element.local_name == LXB_TAG_INPUT and has_word(
        literal(types), value_of(named(work, first_attr(element), literal(b"type"))), True
    )


cdef int is_editable(Work* work, Node* element) except -1 nogil:
    cdef Span setting
    if element.local_name in (LXB_TAG_INPUT, LXB_TAG_TEXTAREA):
        return not (
            has_type(work, element, b"button checkbox color file hidden image radio range reset submit")
            or has(work, element, b"readonly") or is_disabled(work, element)
        )
    while is_element(element):
        spend(work, 1)
        setting = value_of(named(work, first_attr(element), literal(b"contenteditable")))
        if setting.data != NULL:
            return not equals_folded(setting, b"false")
        element = element.parent
    return False


cdef int is_in_state(Work* work, unsigned int state, Node* element) except -1 nogil:
    """Follow "Pseudo-classes" in the HTML Standard. Nobody is using the page, so :hover and its like never match."""
    cdef uintptr_t tag = element.local_name
    cdef bint is_field = tag in (LXB_TAG_INPUT, LXB_TAG_SELECT, LXB_TAG_TEXTAREA)
    if state in (LINK, ANY_LINK):
        return tag in (LXB_TAG_A, LXB_TAG_AREA) and has(work, element, b"href")
    if state in (DISABLED, ENABLED):
        is_field |= tag in (LXB_TAG_BUTTON, LXB_TAG_FIELDSET, LXB_TAG_OPTGROUP, LXB_TAG_OPTION)
        return is_field and is_disabled(work, element) == (state == DISABLED)
    if state in (REQUIRED, OPTIONAL_):
        return is_field and has(work, element, b"required") == (state == REQUIRED)
    if state in (READ_WRITE, READ_ONLY):
        return is_editable(work, element) == (state == READ_WRITE)
    if state == PLACEHOLDER_SHOWN and tag in (LXB_TAG_INPUT, LXB_TAG_TEXTAREA) and has(work, element, b"placeholder"):
        return element.first_child == NULL and value_of(named(work, first_attr(element), literal(b"value"))).length == 0
    if state == CHECKED and tag == LXB_TAG_OPTION:
        return has(work, element, b"selected")
    return state == CHECKED and has_type(work, element, b"checkbox radio") and has(work, element, b"checked")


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


cdef inline int matches_simple(Work* work, const Page* page, const Simple* simple, Node* element) except -1 nogil:
    """Most elements fail on their tag, so that is tried without a call."""
    if simple.selector.type == BY_TAG:
        return element.local_name == simple.tag
    return matches_other(work, page, simple, element)


cdef int matches_other(Work* work, const Page* page, const Simple* simple, Node* element) except -1 nogil:
    cdef const Selector* selector = simple.selector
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


# Match parsed selectors, in time that grows with the page times the selector and is charged to the budget.
#
# lexbor's own matcher needs its own attributes, searches afresh from every element, and cannot be stopped. Here a
# selector becomes a graph of tests. A search is a loop in that graph: "an ancestor is T" is "the parent is S", where S
# is "T, or the parent is S". A test that several elements can lead to remembers its answer for each.

cdef enum Kind:
    SIMPLE
    ALL_OF  # its parts
    ANY_OF
    NONE_OF
    COUNTED  # among the siblings that pass its part, if it has one
    AT_PARENT  # the rest: that element passes its part
    AT_PREVIOUS
    AT_NEXT
    AT_FIRST_CHILD

cdef enum:
    BLOCK = 512  # answers made room for at a time, so that a search within one element does not pay for the page

cdef enum Answer:
    NO, YES, UNKNOWN

cdef struct Test:
    Kind kind
    Simple simple
    Test* part  # the first
    Test* last_part
    Test* next  # among the parts of another
    bint remembers
    unsigned char** answers  # in blocks by tree order, each made on first use

# A list of selectors that has yet to become the parts of a test.
cdef struct Waiting:
    Test* test
    const SelectorList* selectors
    bint is_relative

# A test that is under way.
cdef struct Frame:
    Test* test
    Node* element
    Test* part  # the next to try
    Node* sibling  # the one being counted
    long count


cdef Test* new_test(Work* work, Kind kind, Test* part) except NULL nogil:
    cdef Test* test = <Test*>allocate(work, sizeof(Test))
    test.kind = kind
    test.part = test.last_part = part
    return test


cdef void add_part(Test* test, Test* part) noexcept nogil:
    if test.part == NULL:
        test.part = part
    else:
        test.last_part.next = part
    test.last_part = part


cdef Test* joined(Work* work, int combinator, Test* other, bint forward) except NULL nogil:
    """The test that an element which passes `other` stands before this one, or after it, as the combinator says."""
    cdef Kind sideways = AT_NEXT if forward else AT_PREVIOUS, deeper = AT_FIRST_CHILD if forward else AT_PARENT
    cdef Test* search
    if combinator == NEXT_SIBLING:
        return new_test(work, sideways, other)
    search = new_test(work, ANY_OF, other)
    search.remembers = True
    if combinator == DESCENDANT:
        add_part(search, new_test(work, deeper, search))
    if forward or combinator not in (DESCENDANT, CHILD):
        add_part(search, new_test(work, sideways, search))
    return new_test(work, deeper if combinator in (DESCENDANT, CHILD) else sideways, search)


cdef Test* list_test(Work* work, Buffer* waiting, Kind kind, void* selectors, bint is_relative) except NULL nogil:
    cdef Test* test = new_test(work, kind, NULL)
    (<Waiting*>push(work, waiting, sizeof(Waiting)))[0] = Waiting(test, <const SelectorList*>selectors, is_relative)
    return test


cdef Test* selector_test(Work* work, const Page* page, Buffer* waiting, const Selector* selector) except NULL nogil:
    cdef Test* test
    cdef int function = selector.pseudo if selector.type == PSEUDO_FUNCTION else -1
    if function in (IS, WHERE, HAS, NOT):
        return list_test(work, waiting, NONE_OF if function == NOT else ANY_OF, selector.argument, function == HAS)
    test = new_test(work, SIMPLE, NULL)
    test.simple = prepare_simple(page, selector)
    if function in (NTH_CHILD, NTH_LAST_CHILD, NTH_OF_TYPE, NTH_LAST_OF_TYPE):
        test.kind, test.remembers = COUNTED, True
        if function in (NTH_CHILD, NTH_LAST_CHILD) and (<Nth*>selector.argument).of != NULL:
            test.part = list_test(work, waiting, ANY_OF, (<Nth*>selector.argument).of, False)
    return test


cdef int add_complex(Work* work, const Page* page, Buffer* waiting, Waiting task) except -1 nogil:
    """Add the first of a list's selectors, from the compound that is furthest from the element being tested."""
    cdef const Selector* selector = task.selectors.last if task.is_relative else task.selectors.first
    cdef const Selector* beyond
    cdef Test* compound = new_test(work, ALL_OF, NULL)
    cdef Test* rest = NULL
    cdef int combinator
    while selector != NULL:
        add_part(compound, selector_test(work, page, waiting, selector))
        beyond = selector.prev if task.is_relative else selector.next
        if task.is_relative:
            combinator = selector.combinator if beyond != NULL or selector.combinator != SAME_ELEMENT else DESCENDANT
        else:
            combinator = beyond.combinator if beyond != NULL else NEXT_SIBLING
        if combinator == COLUMN:
            return False
        if combinator != SAME_ELEMENT:
            if rest != NULL:
                add_part(compound, rest)
            if beyond == NULL and not task.is_relative:
                rest = compound
            else:
                rest, compound = joined(work, combinator, compound, task.is_relative), new_test(work, ALL_OF, NULL)
        selector = beyond
    if rest != NULL:
        add_part(task.test, rest)
    return True


cdef Test* compile(Work* work, const Page* page, const SelectorList* selectors) except <Test*>1 nogil:
    cdef Buffer waiting = new_buffer()
    cdef Test* whole = list_test(work, &waiting, ANY_OF, <void*>selectors, False)
    cdef Waiting task
    while waiting.length:
        task = (<Waiting*>top(&waiting, sizeof(Waiting)))[0]
        waiting.length -= sizeof(Waiting)
        while task.selectors != NULL:
            if not add_complex(work, page, &waiting, task):
                return NULL
            task.selectors = task.selectors.next
    return whole


cdef inline Node* step(Work* work, Node* element, Kind kind) except <Node*>1 nogil:
    cdef Node* node = element.parent if kind == AT_PARENT else element.first_child
    if kind in (AT_PREVIOUS, AT_NEXT):
        return sibling_of(work, element, kind == AT_NEXT)
    if node == NULL or is_element(node):
        return node
    return NULL if kind == AT_PARENT else sibling_of(work, node, True)


cdef inline unsigned char* remembered(Work* work, const Page* page, Test* test, Node* element) except NULL nogil:
    """Where a test keeps its answer for an element, plus one."""
    cdef size_t block = tree_order(element) // BLOCK
    if test.answers == NULL:
        test.answers = <unsigned char**>allocate(work, (page.element_count // BLOCK + 1) * sizeof(void*))
    if test.answers[block] == NULL:
        test.answers[block] = <unsigned char*>allocate(work, min(<size_t>BLOCK, page.element_count - block * BLOCK))
    return test.answers[block] + tree_order(element) % BLOCK


cdef inline int begin(Work* work, const Page* page, Buffer* frames, Test* test, Node* element) except -1 nogil:
    """Give the answer, or UNKNOWN after pushing a frame."""
    cdef Test* part
    spend(work, 1)
    if test.kind >= AT_PARENT:
        element, test = step(work, element, test.kind), test.part
        if element == NULL:
            return NO
    if test.kind == SIMPLE:
        return matches_simple(work, page, &test.simple, element)
    cdef int known = remembered(work, page, test, element)[0] if test.remembers else 0
    if known:
        return known - 1
    part = test.part
    while test.kind == ALL_OF and part.kind == SIMPLE:  # where most elements fail, so it is done without a frame
        if not matches_simple(work, page, &part.simple, element):
            return NO
        spend(work, 1)
        part = part.next
        if part == NULL:
            return YES
    (<Frame*>push(work, frames, sizeof(Frame)))[0] = Frame(test, element, part, NULL, 0)
    return UNKNOWN


cdef inline bint is_nth(const Nth* nth, long count) noexcept nogil:
    """Whether `count` is an+b for some n from 0 on. Unsigned, since a and b can be any size."""
    cdef unsigned long above = <unsigned long>count - <unsigned long>nth.b
    if nth.a == 0 or count == nth.b:
        return count == nth.b
    if nth.a > 0:
        return count > nth.b and above % <unsigned long>nth.a == 0
    return count < nth.b and (0 - above) % (0 - <unsigned long>nth.a) == 0


cdef int count_on(Work* work, const Page* page, Frame* frame, int answer) except -1 nogil:
    """Answer for all the siblings at once. Returns UNKNOWN to have the test's part tried on `frame.sibling`."""
    cdef const Selector* selector = frame.test.simple.selector
    cdef bint forward = selector.pseudo in (NTH_CHILD, NTH_OF_TYPE)
    cdef bint of_type = selector.pseudo in (NTH_OF_TYPE, NTH_LAST_OF_TYPE)
    cdef Node* node = frame.sibling
    if node == NULL:
        node = frame.element.parent.first_child if forward else frame.element.parent.last_child
        node = node if is_element(node) else sibling_of(work, node, forward)
    while node != NULL:
        if frame.test.part != NULL and node != frame.sibling:
            frame.sibling = node
            return UNKNOWN
        if not of_type or (node.local_name == frame.element.local_name and node.ns == frame.element.ns):
            frame.count += answer != NO
            remembered(work, page, frame.test, node)[0] = 1 + (
                answer != NO and is_nth(<Nth*>selector.argument, frame.count)
            )
        node = sibling_of(work, node, forward)
    return remembered(work, page, frame.test, frame.element)[0] - 1


cdef inline int passes(Work* work, const Page* page, Buffer* frames, Test* test, Node* element) except -1 nogil:
    cdef int answer = begin(work, page, frames, test, element)
    cdef Frame* frame
    while frames.length:
        frame = <Frame*>top(frames, sizeof(Frame))
        test = frame.test
        if test.kind == COUNTED:
            answer = count_on(work, page, frame, answer)
            if answer == UNKNOWN:
                answer = begin(work, page, frames, test.part, frame.sibling)
                continue
        elif answer == (NO if test.kind == ALL_OF else YES):
            answer = test.kind == ANY_OF
        elif frame.part == NULL:
            answer = test.kind != ANY_OF
        else:
            test, frame.part = frame.part, frame.part.next
            answer = begin(work, page, frames, test, frame.element)
            continue
        if test.remembers:
            remembered(work, page, test, frame.element)[0] = 1 + answer
        frames.length -= sizeof(Frame)
    return answer


cdef enum:
    LONGEST_SELECTOR = 16384  # lexbor's time and stack grow with nesting

cdef struct Query:
    Span css
    SelectorList* parsed  # NULL for a bad selector

th_guard_install()


cdef void parse_selectors(void* context) noexcept nogil:
    """No allocation here can fail: see guard.h."""
    cdef Query* query = <Query*>context
    cdef lxb_css_parser_t* parser = lxb_css_parser_create()
    lxb_css_parser_init(parser, NULL)
    query.parsed = lxb_css_selectors_parse(parser, query.css.data, query.css.length)
    # Within `:is()` and its like, lexbor only logs an error, and leaves a tree that is not safe to read.
    if parser.status or lxb_css_log_length(parser.log):
        query.parsed = NULL


cdef Matcher new_matcher(Workspace space, const Page* page, str css):
    if len(css) > LONGEST_SELECTOR:
        raise ValueError(f"the CSS selector {css[:40]!r}... is longer than {LONGEST_SELECTOR} characters")
    cdef Matcher matcher = Matcher.__new__(Matcher)
    cdef Query query = Query(borrow_str(css), NULL)
    cdef th_guard guard
    matcher.space, matcher.page = space, page
    open_guard(&guard, &space.work.arena, (<size_t>-1) // 2)
    with nogil:
        if th_guard_run(&guard, parse_selectors, &query) != TH_FINISHED:
            raise_no_memory()
        if query.parsed != NULL:
            matcher.test = compile(&space.work, page, query.parsed)
    if matcher.test == NULL:
        raise ValueError(f"{css!r} is not a valid CSS selector, or uses a feature that lexbor lacks")
    return matcher


cdef size_t end_of_subtree(const Page* page, Node* root) noexcept nogil:
    """Return the index in tree order that follows the last element in `root`."""
    cdef Node* node = root.last_child
    while node != NULL:
        if is_element(node):
            root, node = node, node.last_child
        else:
            node = node.prev
    return tree_order(root) + 1 if is_element(root) else 0


@cython.final
cdef class Matcher:
    cdef int search(self, Node* root, bint only_first) except -1 nogil:
        cdef Work* work = &self.space.work
        cdef size_t start = tree_order(root) + 1 if is_element(root) else 0
        cdef Test* alternative
        cdef Node* element
        self.found.length = self.searched = 0
        for element in self.page.elements[start:end_of_subtree(self.page, root)]:
            self.searched += 1
            alternative = (<Test*>self.test).part
            while alternative != NULL and not passes(work, self.page, &self.frames, alternative, element):
                alternative = alternative.next
            if alternative != NULL:
                push_pointer(work, &self.found, element)
                if only_first:
                    break
        return 0
