"""From a caller's str or bytes to a walked tree: choose the encoding, decode, parse."""

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_KIND
from libc.string cimport memcpy

from .._base.arena cimport arena_allocate, arena_release
from .._base.bounds cimport raise_limit, raise_no_memory, set_bounds
from .._base.span cimport after, before, borrow_str, byte, span, starts_with
from .._base.work cimport pointer_count
from .early_stop cimport needed_bytes
from .encoding cimport (
    LXB_ENCODING_UTF_8, LXB_ENCODING_UTF_16BE, LXB_ENCODING_UTF_16LE, LXB_ENCODING_WINDOWS_1252, decode, encoding_by_id,
    encoding_by_label, keeps_ascii,
)
from .lexbor cimport Node
from .page cimport CHARSET, CONTENT, HTTP_EQUIV, attribute, node_at
from .parser cimport parse_html
from .positions cimport Position, locate as find_position
from .sniff cimport declared_by_meta, other_file_kind, prescan, take_byte_order_mark
from .utf8 cimport ASCII, CUT_SHORT, INVALID, VALID, Validity, ascii_prefix, check_utf8, encode_units
from .walk cimport walk

from .._base.errors import NotHTMLError, wrong_type

cdef extern from "Python.h":
    bint PyUnicode_IS_ASCII(object text)

cdef extern from "_base/platform.h":
    bint TH_SANITIZE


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

    cdef str encoding_name(self):
        return (<const char*>self.encoding.name).decode() if self.encoding != NULL else self.codec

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

    cdef int parse_bytes(self) except -1 nogil:
        cdef Span html, data = self.input
        cdef Encoding* encoding = take_byte_order_mark(&data)
        cdef Validity validity = check_utf8(data)
        cdef bint looks_like_utf8 = validity == VALID or validity == CUT_SHORT
        if encoding == NULL:
            encoding = self.encoding
        if encoding == NULL and self.loading.prefer_utf8:
            if validity == ASCII or validity == VALID:
                encoding = encoding_by_id(LXB_ENCODING_UTF_8)
            looks_like_utf8 = check_utf8(before(data, min(data.length, ascii_prefix(data) + 4))) != INVALID
        cdef bint is_certain = encoding != NULL
        if encoding == NULL:
            encoding = prescan(data)
        if encoding == NULL:
            encoding = encoding_by_id(LXB_ENCODING_UTF_8 if looks_like_utf8 else LXB_ENCODING_WINDOWS_1252)
        self.encoding = encoding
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
    from .python_codecs import codec_name, is_overruled

    cdef str codec = codec_name(label)
    if codec is not None:
        tree.encoding = encoding_by_label(borrow_str(codec))
        if tree.encoding == NULL and not is_overruled(tree.source, codec):
            tree.codec = codec
            take_str(tree, tree.source.decode(codec, "replace"))
    return 0


cdef Tree prepare(object html, object encoding, object limits, Loading loading):
    cdef Tree tree = Tree.__new__(Tree)
    check_encoding(encoding)
    tree.work.budget = <size_t>-1
    tree.loading = loading
    if isinstance(html, str):
        take_str(tree, str.__str__(html))
        set_bounds(&tree.bounds, limits, tree.input.length)
        return tree

    if not isinstance(html, (bytes, bytearray, memoryview)):
        raise wrong_type("html", "a Document, str or bytes", html)
    if type(html) is not bytes:
        html = memoryview(html)
        set_bounds(&tree.bounds, limits, html.nbytes)
        html = html.tobytes()  # the tree points into its input, which must not change
    tree.source = html
    tree.input = span(<const byte*>PyBytes_AS_STRING(html), len(<bytes>html))
    set_bounds(&tree.bounds, limits, tree.input.length)
    cdef const char* kind = other_file_kind(tree.input)
    if kind != NULL and not loading.any_bytes:
        raise NotHTMLError(f"the input is not HTML but {kind.decode()}")
    if encoding is not None:
        take_encoding(tree, str.__str__(encoding))
    return tree


cdef Tree load(object html, object encoding, object limits, Loading loading):
    cdef Tree tree = prepare(html, encoding, limits, loading)
    with nogil:
        tree.parse()
    return tree


cdef Tree under_limits(Tree parsed, object encoding, object limits):
    check_encoding(encoding)  # though there is nothing left to decode
    if limits is None:
        return parsed
    cdef Tree tree = Tree.__new__(Tree)
    set_bounds(&tree.bounds, limits, parsed.input.length)
    # The owner of the memory, and no chain of trees, which would be freed by recursion.
    tree.source = parsed.source if isinstance(parsed.source, Tree) else parsed
    tree.input = parsed.input
    tree.page = parsed.page
    tree.encoding = parsed.encoding
    tree.codec = parsed.codec
    return tree
