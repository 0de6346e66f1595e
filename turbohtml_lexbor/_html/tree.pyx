"""From a caller's page to a walked tree: choose the encoding, decode, parse."""

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_KIND
from libc.string cimport memcpy

from .._base.arena cimport arena_allocate, arena_release
from .._base.bounds cimport raise_limit, raise_no_memory, set_bounds
from .._base.span cimport after, before, borrow_str, byte, is_letter, span, starts_with, to_str
from .._base.url cimport checked_base_url
from .._base.work cimport pointer_count
from .early_stop cimport WHOLE_PAGE, needed_bytes
from .encoding cimport (
    LXB_ENCODING_UTF_8, LXB_ENCODING_UTF_16BE, LXB_ENCODING_UTF_16LE, LXB_ENCODING_WINDOWS_1252, decode, encoding_by_id,
    encoding_by_label, keeps_ascii,
)
from .lexbor cimport Node
from .page cimport CHARSET, CONTENT, HTTP_EQUIV, attribute, node_at
from .parser cimport parse_html
from .positions cimport Position, locate as find_position
from .sniff cimport declared_by_meta, other_file_kind, prescan, take_byte_order_mark
from .utf8 cimport ASCII, CUT_SHORT, INVALID, VALID, ascii_prefix, check_utf8, encode_units
from .walk cimport walk

from .._base.errors import NotHTMLError, wrong_type
from .._base.limits import Limits, limits_or_default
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
        cdef size_t needed = needed_bytes(html, self.loading.wanted)
        cdef Node* document = parse_html(&self.work.arena, html, needed, &self.bounds, self.loading.builder)
        walk(&self.work, &self.page, document)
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
        if encoding == NULL and self.loading.prefer_utf8:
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


cdef Tree prepare(object html, object encoding, object limits, Loading loading):
    cdef Tree tree = Tree.__new__(Tree)
    check_encoding(encoding)
    tree.work.budget = <size_t>-1
    tree.loading = loading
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
    if not loading.any_bytes:
        refuse_other_file(tree)
    if encoding is not None and tree.unit_size == 0:
        take_encoding(tree, str.__str__(encoding))
    return tree


cdef Tree load(object html, object encoding, object limits, Loading loading):
    cdef Tree tree = prepare(html, encoding, limits, loading)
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
    cdef Loading loading = Loading(wanted=wanted, any_bytes=False, prefer_utf8=False, builder=NULL)
    cdef Tree tree
    url = None
    if isinstance(page, (bytes, str, bytearray, memoryview)):
        if isinstance(page, str) and "<" not in <str>page:
            refuse_name(page)
        tree = prepare(page, encoding, limits, loading)
    elif isinstance(page, ParsedPage):
        check_encoding(encoding)  # though there is nothing left to decode
        tree = <Tree?>page._tree
        if base_url is None and limits is None:
            return tree
        tree, url = share(tree, limits), tree.base_url
    else:
        html, url, charset = read_source(page, limits_or_default(limits).max_input_bytes)
        tree = prepare(html, charset if encoding is None else encoding, limits, loading)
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
    cdef Loading loading = Loading(wanted=WHOLE_PAGE, any_bytes=True, prefer_utf8=False, builder=NULL)
    cdef Tree tree = prepare(html, encoding, Limits(max_input_bytes=len(html) + 1), loading)
    cdef Span text, data = tree.input
    cdef Validity validity
    if tree.unit_size:
        return tree.source
    tree.choose_encoding(&data, &validity)
    to_utf8(&tree.work, data, tree.encoding, validity, &text)
    return to_str(text)
