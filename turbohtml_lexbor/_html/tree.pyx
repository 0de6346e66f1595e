"""`Tree`, which owns a parsed page, and `Element`, which is the Python view of one of its nodes."""

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_KIND
from libc.string cimport memcpy

from .._base.arena cimport arena_allocate, arena_release
from .._base.bounds cimport raise_limit, raise_no_memory, set_bounds
from .._base.span cimport Span, after, before, borrow_str, byte, is_letter, span, starts_with, to_str
from .._base.url cimport checked_base_url
from .._base.work cimport Buffer, Workspace, contents, new_buffer, new_workspace, pointer_count
from .dom cimport (
    HTML, VISIBLE_TEXT, Position, Style, append_outer, element_offset, index_page, locate as find_position, plain_style,
    text_content,
)
from .encoding cimport (
    ASCII, CUT_SHORT, INVALID, LXB_ENCODING_UTF_16BE, LXB_ENCODING_UTF_16LE, LXB_ENCODING_UTF_8,
    LXB_ENCODING_WINDOWS_1252, VALID, ascii_prefix, check_utf8, declared_by_meta, decode, encode_units, encoding_by_id,
    encoding_by_label, keeps_ascii, other_file_kind, prescan, take_byte_order_mark,
)
from .lexbor cimport Attr, Node
from .page cimport (
    CHARSET, CONTENT, HTTP_EQUIV, attribute, attribute_name, first_attr, is_element, next_attr, node_at, value_of,
)
from .parser cimport WHOLE_PAGE, Parsed, needed_bytes, parse_html, tag_name
from .selectors cimport Matcher, new_matcher

from .._base.errors import LimitError, NotHTMLError, wrong_type
from .._base.limits import Limits, limits_or_default
from .._display import element_repr
from .inputs import ParsedPage, read_source, refuse_mhtml, refuse_name
from .python_codecs import codec_name, is_overruled

cdef extern from "Python.h":
    bint PyUnicode_IS_ASCII(object text)

cdef extern from "_base/platform.h":
    bint TH_SANITIZE

cdef enum:
    MHTML_HEAD = 8192  # characters, within which its header ends


cdef byte* reserve(Work* work, size_t size) except NULL nogil:
    cdef byte* memory = <byte*>arena_allocate(&work.arena, size)
    if memory == NULL:
        raise_no_memory()
    return memory


cdef inline bint reads_as_is(Encoding* encoding, Validity validity) noexcept nogil:
    return keeps_ascii(encoding) if validity == ASCII else validity == VALID and encoding.encoding == LXB_ENCODING_UTF_8


cdef int to_utf8(Work* work, Span data, Encoding* encoding, Validity validity, Span* html) except -1 nogil:
    html[0] = data
    if not reads_as_is(encoding, validity):
        html.data = reserve(work, 3 * data.length + 16)
        html.length = decode(encoding, data, <byte*>html.data)
    return 0


cdef Encoding* declared_in_tree(const Page* page) noexcept nogil:
    cdef size_t index
    cdef Node* meta
    cdef Encoding* found
    for index in range(pointer_count(&page.metas)):
        meta = node_at(&page.metas, index)
        found = declared_by_meta(attribute(meta, CHARSET), attribute(meta, HTTP_EQUIV), attribute(meta, CONTENT))
        if found != NULL:
            return found
    return NULL


@cython.final
cdef class Tree:
    def __dealloc__(self):
        arena_release(&self.work.arena)

    cdef int parse(self) except -1 nogil:
        if self.page.document != NULL:
            return 0
        return self.parse_bytes() if self.unit_size == 0 else self.parse_str()

    cdef int build(self, Span html) except -1 nogil:
        # lexbor would read a byte order mark as text, which ends the head.
        while starts_with(html, b"\xef\xbb\xbf"):
            html = after(html, 3)
        if TH_SANITIZE:  # a terminator or spare room would hide a read past the end
            html.data = <const byte*>memcpy(reserve(&self.work, html.length), html.data, html.length)
        cdef size_t needed = needed_bytes(html, self.options.wanted)
        cdef Parsed parsed
        parse_html(&self.work.arena, html, needed, &self.bounds, self.options.builder, &parsed)
        index_page(&self.work, &self.page, parsed)
        self.page.html = html
        return 0

    cpdef tuple locate(self, size_t offset):
        """The line and the column of an offset in the page, or None twice."""
        cdef Position position
        with cython.critical_section(self):
            find_position(&self.work, &self.page, &self.lines, offset, &position)
        return (position.line, position.column) if position.line else (None, None)

    def encoding_name(self) -> str | None:
        """Return the lower-case name of the encoding that the bytes were read in, or None for a str."""
        return (<const char*>self.encoding.name).decode().lower() if self.encoding != NULL else self.codec

    cdef int parse_str(self) except -1 nogil:
        # Not PyUnicode_AsUTF8, which would leave a copy on the caller's string and refuse lone surrogates.
        cdef Span text = self.input
        cdef byte* encoded
        if not self.is_ascii:
            encoded = reserve(&self.work, min(self.unit_size + 1, 4) * text.length)
            text = span(encoded, encode_units(text.data, text.length, self.unit_size, encoded))
            if text.length > self.bounds.input_bytes:
                raise_limit(b"max_input_bytes", self.bounds.input_bytes)
        return self.build(text)

    cdef bint choose_encoding(self, Span* data, Validity* validity) noexcept nogil:
        """Set `self.encoding` and `validity`, take any byte order mark off `data`, and return whether it is certain."""
        cdef Encoding* encoding = take_byte_order_mark(data)
        validity[0] = check_utf8(data[0])
        cdef bint looks_like_utf8 = validity[0] == VALID or validity[0] == CUT_SHORT
        if encoding == NULL:
            encoding = self.encoding
        if encoding == NULL and self.options.prefer_utf8:
            if validity[0] == ASCII or validity[0] == VALID:
                encoding = encoding_by_id(LXB_ENCODING_UTF_8)
            looks_like_utf8 = check_utf8(before(data[0], min(data.length, ascii_prefix(data[0]) + 4))) != INVALID
        cdef bint is_certain = encoding != NULL
        if encoding == NULL:
            encoding = prescan(data[0])
        if encoding == NULL:
            encoding = encoding_by_id(LXB_ENCODING_UTF_8 if looks_like_utf8 else LXB_ENCODING_WINDOWS_1252)
        self.encoding = encoding
        return is_certain

    cdef int parse_bytes(self) except -1 nogil:
        cdef Span html, data = self.input
        cdef Validity validity
        cdef bint is_certain = self.choose_encoding(&data, &validity)
        cdef Encoding* encoding = self.encoding
        to_utf8(&self.work, data, encoding, validity, &html)
        self.build(html)
        if is_certain or encoding.encoding in (LXB_ENCODING_UTF_16BE, LXB_ENCODING_UTF_16LE):
            return 0

        # "Changing the encoding while parsing": the first real <meta> overrules a guess, and the prescan too.
        cdef Encoding* declared = declared_in_tree(&self.page)
        if declared == NULL or declared == encoding:
            return 0
        self.encoding = declared
        if not (reads_as_is(declared, validity) and reads_as_is(encoding, validity)):
            arena_release(&self.work.arena)
            to_utf8(&self.work, data, declared, validity, &html)
            self.build(html)
        return 0


cdef int check_encoding(object label) except -1:
    if label is not None and not isinstance(label, str):
        raise wrong_type("encoding", "a str or None", label)
    return 0


cdef int take_str(Tree tree, str html) except -1:
    tree.source = html
    tree.input = span(<const byte*>PyUnicode_DATA(html), len(html))
    tree.unit_size = PyUnicode_KIND(html)
    tree.is_ascii = PyUnicode_IS_ASCII(html)
    return 0


cdef int take_encoding(Tree tree, str label) except -1:
    """An unknown label counts as none, as it does in an HTTP header."""
    if not label.isascii():
        return 0
    tree.encoding = encoding_by_label(borrow_str(label))
    if tree.encoding == NULL:  # such as utf_8 and windows_1252
        dashed = label.replace("_", "-")
        tree.encoding = encoding_by_label(borrow_str(dashed))
    if tree.encoding != NULL:
        return 0
    cdef str codec = codec_name(label)
    if codec is not None:
        tree.encoding = encoding_by_label(borrow_str(codec))
        if tree.encoding == NULL and not is_overruled(tree.source, codec):
            tree.codec = codec
            take_str(tree, tree.source.decode(codec, "replace"))
    return 0


cdef int refuse_other_file(Tree tree) except -1:
    """Raise `NotHTMLError` if the input is plainly not a page."""
    cdef const char* kind = other_file_kind(tree.input) if tree.unit_size == 0 else NULL
    if kind != NULL:
        raise NotHTMLError(f"the input is not HTML but {kind.decode()}")
    if tree.input.length and is_letter(tree.input.data[0]):
        head = tree.source[:MHTML_HEAD]
        refuse_mhtml(head.encode(errors="replace") if tree.unit_size else head)
    return 0


cdef Tree prepare(object html, object encoding, object limits, ParseOptions options):
    cdef Tree tree = Tree.__new__(Tree)
    check_encoding(encoding)
    tree.work.budget = <size_t>-1
    tree.options = options
    if isinstance(html, str):
        take_str(tree, str.__str__(html))
    else:
        if type(html) is not bytes:
            html = memoryview(html)
            set_bounds(&tree.bounds, limits, html.nbytes)
            html = html.tobytes()  # the tree points into its input, which must not change
        tree.source = html
        tree.input = span(<const byte*>PyBytes_AS_STRING(html), len(<bytes>html))
    set_bounds(&tree.bounds, limits, tree.input.length)
    if not options.any_bytes:
        refuse_other_file(tree)
    if encoding is not None and tree.unit_size == 0:
        take_encoding(tree, str.__str__(encoding))
    return tree


cdef Tree load(object html, object encoding, object limits, ParseOptions options):
    cdef Tree tree = prepare(html, encoding, limits, options)
    with nogil:
        tree.parse()
    return tree


cdef Tree share(Tree parsed, object limits):
    """Return a new tree that has the nodes of a parsed one. With None for `limits`, it keeps that one's."""
    cdef Tree tree = Tree.__new__(Tree)
    tree.bounds = parsed.bounds
    if limits is not None:
        set_bounds(&tree.bounds, limits, parsed.input.length)
    # The owner of the memory, and no chain of trees, which would be freed by recursion.
    tree.source = parsed.source if isinstance(parsed.source, Tree) else parsed
    tree.work.budget = <size_t>-1
    tree.input = parsed.input
    tree.page = parsed.page
    tree.encoding = parsed.encoding
    tree.codec = parsed.codec
    return tree


cdef Tree prepare_page(object page, object base_url, object encoding, object limits, Wanted wanted):
    cdef ParseOptions options = ParseOptions(wanted=wanted, any_bytes=False, prefer_utf8=False, builder=NULL)
    cdef Tree tree
    url = None
    if isinstance(page, (bytes, str, bytearray, memoryview)):
        if isinstance(page, str) and "<" not in <str>page:
            refuse_name(page)
        tree = prepare(page, encoding, limits, options)
    elif isinstance(page, ParsedPage):
        check_encoding(encoding)  # though there is nothing left to decode
        tree = <Tree?>page._tree
        if base_url is None and limits is None:
            return tree
        tree, url = share(tree, limits), tree.base_url
    else:
        html, url, charset = read_source(page, limits_or_default(limits).max_input_bytes)
        tree = prepare(html, charset if encoding is None else encoding, limits, options)
    tree.base_url = url if base_url is None else base_url
    tree.base = checked_base_url(tree.base_url)
    return tree


cpdef Tree open_page(object page, object base_url, object encoding, object limits):
    cdef Tree tree = prepare_page(page, base_url, encoding, limits, WHOLE_PAGE)
    if tree.page.document == NULL:
        with nogil:
            tree.parse()
    return tree


def decode_page(html, encoding) -> str:
    """Return a page as text, decoded as `parse` would begin to. It accepts any bytes, of any size."""
    cdef ParseOptions options = ParseOptions(wanted=WHOLE_PAGE, any_bytes=True, prefer_utf8=False, builder=NULL)
    cdef Tree tree = prepare(html, encoding, Limits(max_input_bytes=len(html) + 1), options)
    cdef Span text, data = tree.input
    cdef Validity validity
    if tree.unit_size:
        return tree.source
    tree.choose_encoding(&data, &validity)
    to_utf8(&tree.work, data, tree.encoding, validity, &text)
    return to_str(text)


cdef enum:
    MOST_KEPT_MATCHERS = 32

cdef list select_within(Tree tree, Node* root, object css, bint only_first):
    """A search within one element may have to look far outside it, as `tr:nth-child(odd) td` does within a row. The
    tree then keeps the matcher, so that the searches within the other rows find those answers ready."""
    if not isinstance(css, str):
        raise wrong_type("css", "a str", css)
    css = str.__str__(css)
    cdef Matcher matcher
    with cython.critical_section(tree):
        matcher = tree.matchers.pop(css, None) if tree.matchers is not None else None
    cdef bint was_kept = matcher is not None
    cdef Workspace space = matcher.space if was_kept else new_workspace(&tree.bounds)
    # A plain search of the page is free, so that a low limit on extraction does not stop the simplest selector.
    space.work.budget = tree.bounds.extraction + 4096 + tree.page.html.length + 8 * tree.page.element_count
    space.work.spent = 0
    try:
        if not was_kept:
            matcher = new_matcher(space, &tree.page, css)
        with nogil:
            matcher.search(root, only_first)
    except LimitError as error:
        raise LimitError(error.limit, tree.bounds.extraction) from None
    found = [wrap(tree, node_at(&matcher.found, index)) for index in range(pointer_count(&matcher.found))]
    with cython.critical_section(tree):
        tree.selector_work += space.work.spent
        if is_element(root) and (was_kept or space.work.spent > 2048 + 32 * matcher.searched):
            keep_matcher(tree, css, matcher)
    return found


cdef int keep_matcher(Tree tree, str css, Matcher matcher) except -1:
    if tree.matchers is None:
        tree.matchers = {}
    if len(tree.matchers) >= MOST_KEPT_MATCHERS:
        del tree.matchers[next(iter(tree.matchers))]
    tree.matchers[css] = matcher
    return 0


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
