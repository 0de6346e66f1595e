"""Match parsed selectors, in time that grows with the page times the selector and is charged to the budget.

lexbor's own matcher needs its own attributes, searches afresh from every element, and cannot be stopped. Here a
selector becomes a graph of tests. A search is a loop in that graph: "an ancestor is T" is "the parent is S", where S is
"T, or the parent is S". A test that several elements can lead to remembers its answer for each.
"""

from .._base.work cimport allocate, new_buffer, push, push_pointer, spend, top
from .page cimport following, is_element, tree_order
from .simple_selectors cimport PSEUDO_FUNCTION, Selector, Simple, matches_simple, prepare_simple, sibling_of

cdef extern from "lexbor/css/css.h" nogil:
    """
    #define FUNCTION(name) LXB_CSS_SELECTOR_PSEUDO_CLASS_FUNCTION_##name
    """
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
        IS "FUNCTION(IS)", WHERE "FUNCTION(WHERE)", CURRENT "FUNCTION(CURRENT)", NOT "FUNCTION(NOT)"
        HAS "FUNCTION(HAS)", NTH_CHILD "FUNCTION(NTH_CHILD)", NTH_LAST_CHILD "FUNCTION(NTH_LAST_CHILD)"
        NTH_OF_TYPE "FUNCTION(NTH_OF_TYPE)", NTH_LAST_OF_TYPE "FUNCTION(NTH_LAST_OF_TYPE)"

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
    BLOCK = 4096  # answers made room for at a time, so that a search within one element does not pay for the page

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
    if function in (IS, WHERE, CURRENT, HAS, NOT):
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


cdef int find_matches(
    Work* work, const Page* page, const SelectorList* selectors, Node* root, bint only_first, Buffer* found
) except -1 nogil:
    cdef Test* whole = compile(work, page, selectors)
    cdef Test* each
    cdef Buffer frames = new_buffer()
    cdef Node* node = root.first_child
    while whole != NULL and node != NULL and not (only_first and found.length):
        each = whole.part if is_element(node) else NULL
        while each != NULL and not passes(work, page, &frames, each, node):
            each = each.next
        if each != NULL:
            push_pointer(work, found, node)
        node = following(node, root, True)
    return whole != NULL
