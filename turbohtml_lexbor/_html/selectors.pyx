"""CSS selection, on lexbor's selectors. This module links them."""

cimport cython

from .._base.bounds cimport raise_no_memory
from .._base.span cimport Span, borrow_str, byte, to_str
from .._base.work cimport Buffer, Workspace, contents, new_buffer, new_workspace
from .guard cimport (
    TH_FINISHED, TH_FIRST_OWN_OUTCOME, open_guard, th_guard, th_guard_install, th_guard_leave, th_guard_run,
)
from .lexbor cimport Attr, Node
from .page cimport FLAG_BITS, first_attr, is_element, next_attr, value_of
from .parser cimport attribute_name, tag_name
from .positions cimport element_offset
from .serialize cimport HTML, Style, append_outer, plain_style
from .text cimport VISIBLE_TEXT, text_content
from .tree cimport Tree

from .._base.errors import wrong_type

cdef extern from "lexbor/css/css.h" nogil:
    ctypedef struct lxb_css_parser_t:
        int status

    ctypedef struct lxb_css_selector_list_t:
        pass

    ctypedef struct lexbor_array_t:
        void** list
        size_t length

    lxb_css_parser_t* lxb_css_parser_create()
    int lxb_css_parser_init(lxb_css_parser_t*, void* tokenizer)
    lxb_css_selector_list_t* lxb_css_selectors_parse(lxb_css_parser_t*, const byte* data, size_t length)
    int lexbor_array_init(lexbor_array_t*, size_t size)
    int lexbor_array_push(lexbor_array_t*, void*)

cdef extern from "lexbor/selectors/selectors.h" nogil:
    ctypedef struct lxb_selectors_t:
        pass

    ctypedef unsigned int lxb_status_t
    ctypedef unsigned int Specificity "lxb_css_selector_specificity_t"
    ctypedef lxb_status_t (*lxb_selectors_cb_f)(Node*, Specificity, void*) noexcept nogil

    enum:
        LXB_SELECTORS_OPT_MATCH_FIRST

    lxb_selectors_t* lxb_selectors_create()
    int lxb_selectors_init(lxb_selectors_t*)
    void lxb_selectors_opt_set(lxb_selectors_t*, int options)
    int lxb_selectors_find(lxb_selectors_t*, Node* root, const lxb_css_selector_list_t*, lxb_selectors_cb_f, void*)

cdef extern from "_html/combinators.h" nogil:
    ctypedef struct th_plan:
        pass

    bint th_needs_plan(const lxb_css_selector_list_t*)
    th_plan* th_plan_create(lxb_css_selector_list_t*, size_t elements, unsigned int order_shift)
    void th_keep_subjects(lxb_css_selector_list_t*)
    bint th_plan_matches(th_plan*, Node* element)

cdef enum:
    BAD_SELECTOR = TH_FIRST_OWN_OUTCOME
    LONGEST_SELECTOR = 16384  # lexbor's time and stack grow with nesting

cdef struct Query:
    Span css
    Node* root
    size_t element_count
    bint only_first
    th_plan* plan  # NULL where lexbor's matches need no further test
    lexbor_array_t found

th_guard_install()


cdef lxb_status_t take_match(Node* node, Specificity specificity, void* context) noexcept nogil:
    cdef Query* query = <Query*>context
    if query.plan != NULL and not th_plan_matches(query.plan, node):
        return 0
    lexbor_array_push(&query.found, node)
    if query.only_first:
        th_guard_leave(TH_FINISHED)
    return 0


cdef lxb_css_selector_list_t* parse_selectors(Span css) noexcept nogil:
    cdef lxb_css_parser_t* parser = lxb_css_parser_create()
    lxb_css_parser_init(parser, NULL)
    cdef lxb_css_selector_list_t* parsed = lxb_css_selectors_parse(parser, css.data, css.length)
    if parsed == NULL or parser.status:
        th_guard_leave(BAD_SELECTOR)
    return parsed


cdef void run(void* context) noexcept nogil:
    """No allocation here can fail: see guard.h."""
    cdef Query* query = <Query*>context
    cdef lxb_css_selector_list_t* parsed = parse_selectors(query.css)
    query.plan = NULL
    if th_needs_plan(parsed):
        query.plan = th_plan_create(parse_selectors(query.css), query.element_count, FLAG_BITS)
        th_keep_subjects(parsed)
    cdef lxb_selectors_t* matcher = lxb_selectors_create()
    lxb_selectors_init(matcher)
    lxb_selectors_opt_set(matcher, LXB_SELECTORS_OPT_MATCH_FIRST)  # once for an element that matches twice
    lexbor_array_init(&query.found, 16)
    if lxb_selectors_find(matcher, query.root, parsed, take_match, query):
        th_guard_leave(BAD_SELECTOR)


cdef list select_within(Tree tree, Node* root, object css, bint only_first):
    if not isinstance(css, str):
        raise wrong_type("css", "a str", css)
    if len(css) > LONGEST_SELECTOR:
        raise ValueError(f"the CSS selector {css[:40]!r}... is longer than {LONGEST_SELECTOR} characters")
    cdef Workspace space = new_workspace(&tree.bounds)
    cdef th_guard guard
    cdef Query query
    cdef int outcome
    query.css = borrow_str(<str>css)
    query.root = root
    query.element_count = tree.page.element_count
    query.only_first = only_first
    open_guard(&guard, &space.work.arena, (<size_t>-1) // 2)
    with nogil:
        outcome = th_guard_run(&guard, run, &query)
    if outcome == BAD_SELECTOR:
        raise ValueError(f"{css!r} is not a valid CSS selector, or uses a feature that lexbor lacks")
    if outcome != TH_FINISHED:
        raise_no_memory()
    return [wrap(tree, <Node*>query.found.list[index]) for index in range(query.found.length)]


def select(Tree tree not None, css, bint only_first) -> list[Element]:
    """The elements of the whole document that match."""
    return select_within(tree, tree.page.document, css, only_first)


cdef Element wrap(Tree tree, Node* node):
    cdef Element element = Element.__new__(Element, FROM_TREE)
    element.tree = tree
    element.node = node
    return element


cdef object FROM_TREE = object()


@cython.final
cdef class Element:
    """A read-only element of a `Document`, which it keeps alive. `select` and `select_one` make these."""

    def __cinit__(self, origin=None):
        if origin is not FROM_TREE:
            raise TypeError("an Element comes from Document.select or Document.select_one")

    @property
    def tag(self) -> str:
        """The tag name, in lower case for an HTML element."""
        return to_str(tag_name(self.node))

    @property
    def attrs(self) -> dict[str, str]:
        """The attributes, as a new dict. One written with no value has the empty string."""
        cdef Attr* attr = first_attr(self.node)
        cdef dict found = {}
        while attr != NULL:
            found[to_str(attribute_name(attr))] = to_str(value_of(attr))
            attr = next_attr(attr)
        return found

    @property
    def text(self) -> str:
        """The text in the element, with whitespace as written, leaving out descendant scripts and styles."""
        cdef Workspace space = new_workspace(&self.tree.bounds)
        cdef Span text
        with nogil:
            text_content(&space.work, self.node, VISIBLE_TEXT, &text)
        return to_str(text)

    @property
    def html(self) -> str:
        """The element as markup, its own tags included."""
        cdef Workspace space = new_workspace(&self.tree.bounds)
        cdef Buffer markup = new_buffer()
        cdef Style style = plain_style(HTML)
        with nogil:
            append_outer(&space.work, &markup, self.node, &style)
        return to_str(contents(&markup))

    @property
    def line(self) -> int | None:
        """The line of the start tag's `<`, from 1. None for an element that the page only implies."""
        return self.tree.locate(element_offset(&self.tree.page, self.node))[0]

    @property
    def column(self) -> int | None:
        """The column of that `<`, from 1, in characters."""
        return self.tree.locate(element_offset(&self.tree.page, self.node))[1]

    @property
    def parent(self) -> Element | None:
        """The parent element, or None for the root."""
        return wrap(self.tree, self.node.parent) if is_element(self.node.parent) else None

    @property
    def children(self) -> list[Element]:
        """The child elements."""
        cdef Node* child = self.node.first_child
        cdef list found = []
        while child != NULL:
            if is_element(child):
                found.append(wrap(self.tree, child))
            child = child.next
        return found

    def select(self, css: str) -> list[Element]:
        """The descendants that match a CSS selector, in tree order."""
        return select_within(self.tree, self.node, css, False)

    def select_one(self, css: str) -> Element | None:
        """The first descendant that matches a CSS selector, or None."""
        found = select_within(self.tree, self.node, css, True)
        return found[0] if found else None

    def __eq__(self, other):
        return self.node == (<Element>other).node if isinstance(other, Element) else NotImplemented

    def __hash__(self):
        return <size_t>self.node >> 4

    def __reduce__(self):
        raise TypeError("an Element cannot be pickled; keep its html, text or attrs")

    def __repr__(self):
        from .._display import element_repr

        return element_repr(self)
