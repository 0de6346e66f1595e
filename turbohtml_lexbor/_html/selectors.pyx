"""`Element` and `select`. This is the module that links lexbor's parser of CSS selectors."""

cimport cython

from .._base.bounds cimport raise_no_memory
from .._base.span cimport Span, borrow_str, byte, to_str
from .._base.work cimport Buffer, Workspace, contents, new_buffer, new_workspace, pointer_count
from .guard cimport TH_FINISHED, open_guard, th_guard, th_guard_install, th_guard_run
from .lexbor cimport Attr, Node
from .matching cimport find_matches
from .page cimport attribute_name, first_attr, is_element, next_attr, node_at, value_of
from .parser cimport tag_name
from .positions cimport element_offset
from .serialize cimport HTML, Style, append_outer, plain_style
from .simple_selectors cimport SelectorList
from .text cimport VISIBLE_TEXT, text_content
from .tree cimport Tree

from .._base.errors import LimitError, wrong_type
from .._display import element_repr

cdef extern from "lexbor/css/css.h" nogil:
    ctypedef struct lxb_css_parser_t:
        int status

    lxb_css_parser_t* lxb_css_parser_create()
    int lxb_css_parser_init(lxb_css_parser_t*, void* tokenizer)
    SelectorList* lxb_css_selectors_parse(lxb_css_parser_t*, const byte* data, size_t length)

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
    if parser.status:
        query.parsed = NULL


cdef list select_within(Tree tree, Node* root, object css, bint only_first):
    if not isinstance(css, str):
        raise wrong_type("css", "a str", css)
    if len(css) > LONGEST_SELECTOR:
        raise ValueError(f"the CSS selector {css[:40]!r}... is longer than {LONGEST_SELECTOR} characters")
    cdef Workspace space = new_workspace(&tree.bounds)
    cdef Query query = Query(borrow_str(<str>css), NULL)
    cdef Buffer found = new_buffer()
    cdef th_guard guard
    cdef bint is_valid
    open_guard(&guard, &space.work.arena, (<size_t>-1) // 2)
    # A plain search of the page is free, so that a low limit on extraction does not stop the simplest selector.
    space.work.budget += 4096 + tree.page.html.length + 8 * tree.page.element_count
    try:
        with nogil:
            if th_guard_run(&guard, parse_selectors, &query) != TH_FINISHED:
                raise_no_memory()
            is_valid = query.parsed != NULL and find_matches(
                &space.work, &tree.page, query.parsed, root, only_first, &found
            )
    except LimitError as error:
        raise LimitError(error.limit, tree.bounds.extraction) from None
    if not is_valid:
        raise ValueError(f"{css!r} is not a valid CSS selector, or uses a feature that lexbor lacks")
    return [wrap(tree, node_at(&found, index)) for index in range(pointer_count(&found))]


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
        try:
            text = self.text
        except (LimitError, MemoryError):
            text = ""
        return element_repr(self.tag, self.attrs, text)
