"""What the first bytes of a page say about it, before it is decoded."""

from libc.string cimport memcmp

from .._base.span cimport (
    absent, after, before, byte, byte_at, equals_folded, find, find_text, is_letter, is_space, literal, starts_with,
    starts_with_folded, trim_start,
)
from .encoding cimport (
    LXB_ENCODING_UTF_8, LXB_ENCODING_UTF_16BE, LXB_ENCODING_UTF_16LE, LXB_ENCODING_WINDOWS_1252,
    LXB_ENCODING_X_USER_DEFINED, encoding_by_id, encoding_by_label,
)

cdef struct Signature:
    const char* magic
    size_t length
    const char* kind

cdef Signature[13] SIGNATURES = [
    Signature(b"\x1f\x8b\x08", 3, b"gzip data: decompress it first"),
    Signature(b"\x28\xb5\x2f\xfd", 4, b"Zstandard data: decompress it first"),
    Signature(b"\xfd7zXZ\x00", 6, b"xz data: decompress it first"),
    Signature(b"BZh91AY&SY", 10, b"bzip2 data: decompress it first"),
    Signature(b"PK\x03\x04", 4, b"a ZIP archive"),
    Signature(b"%PDF-", 5, b"a PDF document"),
    Signature(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", 8, b"a Microsoft Office document"),
    Signature(b"\x89PNG\r\n\x1a\n", 8, b"a PNG image"),
    Signature(b"\xff\xd8\xff", 3, b"a JPEG image"),
    Signature(b"GIF87a", 6, b"a GIF image"),
    Signature(b"GIF89a", 6, b"a GIF image"),
    Signature(b"\x7fELF", 4, b"an ELF executable"),
    Signature(b"OggS\x00", 5, b"an Ogg media file"),
]


cdef inline bint has_magic(Span data, size_t offset, const char* magic, size_t length) noexcept nogil:
    return data.length >= offset + length and memcmp(data.data + offset, magic, length) == 0


cdef const char* other_file_kind(Span data) noexcept nogil:
    cdef size_t index
    for index in range(sizeof(SIGNATURES) // sizeof(Signature)):
        if has_magic(data, 0, SIGNATURES[index].magic, SIGNATURES[index].length):
            return SIGNATURES[index].kind
    if has_magic(data, 0, b"RIFF", 4) and has_magic(data, 8, b"WEBPVP8", 7):
        return b"a WebP image"
    if has_magic(data, 0, b"\x00\x00\x00", 3) and has_magic(data, 4, b"ftyp", 4):
        return b"an MP4 or AVIF media file"
    return NULL


cdef Encoding* take_byte_order_mark(Span* data) noexcept nogil:
    cdef int found
    if starts_with(data[0], b"\xef\xbb\xbf"):
        found = LXB_ENCODING_UTF_8
    elif starts_with(data[0], b"\xff\xfe"):
        found = LXB_ENCODING_UTF_16LE
    elif starts_with(data[0], b"\xfe\xff"):
        found = LXB_ENCODING_UTF_16BE
    else:
        return NULL
    data[0] = after(data[0], 3 if found == LXB_ENCODING_UTF_8 else 2)
    return encoding_by_id(found)


cdef Encoding* declared(Span label) noexcept nogil:
    """The encoding that a label in the page's own ASCII stands for."""
    cdef Encoding* found = encoding_by_label(label)
    if found != NULL and found.encoding in (LXB_ENCODING_UTF_16BE, LXB_ENCODING_UTF_16LE):
        return encoding_by_id(LXB_ENCODING_UTF_8)
    if found != NULL and found.encoding == LXB_ENCODING_X_USER_DEFINED:
        return encoding_by_id(LXB_ENCODING_WINDOWS_1252)
    return found


cdef Span quoted(Span text) noexcept nogil:
    """What stands between the leading quote and its match. Absent if there is no such pair."""
    cdef byte quote = byte_at(text, 0)
    if quote not in b"\"'" or find(after(text, 1), quote) == text.length - 1:
        return absent()
    return before(after(text, 1), find(after(text, 1), quote))


cdef Span label_in_content(Span content) noexcept nogil:
    """The algorithm for extracting a character encoding from a meta element."""
    cdef size_t length = 0
    while content.length:
        if not starts_with_folded(content, b"charset"):
            content = after(content, 1)
            continue
        content = trim_start(after(content, 7))
        if byte_at(content, 0) == c'=':
            content = trim_start(after(content, 1))
            if byte_at(content, 0) in b"\"'":
                return quoted(content)
            while length < content.length and not is_space(content.data[length]) and content.data[length] != c';':
                length += 1
            return before(content, length)
    return absent()


cdef Encoding* declared_by_meta(Span charset, Span http_equiv, Span content) noexcept nogil:
    cdef Encoding* found = declared(charset)
    if found == NULL and equals_folded(http_equiv, b"content-type"):
        return declared(label_in_content(content))
    return found


cdef bint next_attribute(Span* rest, Span* name, Span* value) noexcept nogil:
    """The prescan's "get an attribute". False at the tag's `>`, or with `rest` emptied if the tag never ends."""
    cdef Span text = rest[0]
    cdef size_t length = 1
    while text.length and (is_space(text.data[0]) or text.data[0] == c'/'):
        text = after(text, 1)
    rest[0] = text
    if text.length == 0 or text.data[0] == c'>':
        return False
    while length < text.length and not is_space(text.data[length]) and text.data[length] not in b"/=>":
        length += 1
    name[0] = before(text, length)
    value[0] = literal(b"")
    text = trim_start(after(text, length))
    if byte_at(text, 0) == c'=':
        text = trim_start(after(text, 1))
        if byte_at(text, 0) in b"\"'":
            value[0] = quoted(text)
            length = value.length + 2 if value.data != NULL else text.length
        else:
            length = 0
            while length < text.length and not is_space(text.data[length]) and text.data[length] != c'>':
                length += 1
            value[0] = before(text, length)
        text = after(text, length)
    rest[0] = text
    return True


cdef Encoding* read_meta(Span* rest) noexcept nogil:
    cdef Span name, value, charset = absent(), http_equiv = absent(), content = absent()
    while next_attribute(rest, &name, &value):
        if charset.data == NULL and equals_folded(name, b"charset"):
            charset = value
        elif http_equiv.data == NULL and equals_folded(name, b"http-equiv"):
            http_equiv = value
        elif content.data == NULL and equals_folded(name, b"content"):
            content = value
    return declared_by_meta(charset, http_equiv, content) if rest.length else NULL


cdef Encoding* in_xml_declaration(Span data) noexcept nogil:
    data = trim_start(data)
    if not starts_with(data, b"<?xml"):
        return NULL
    data = before(data, find(data, c'>'))
    data = after(data, find_text(data, b"encoding"))
    data = trim_start(after(data, min(data.length, 8)))
    return declared(quoted(trim_start(after(data, 1)))) if byte_at(data, 0) == c'=' else NULL


cdef Encoding* prescan(Span data) noexcept nogil:
    cdef Span name, value, head = before(data, min(data.length, 1024)), rest = head
    cdef Encoding* found
    cdef byte second
    # No page in an ASCII-based encoding starts with these, so they serve beyond the Standard's `<?x`.
    if data.length >= 4 and has_magic(data, 0, b"<\x00", 2) and data.data[2] and not data.data[3]:
        return encoding_by_id(LXB_ENCODING_UTF_16LE)
    if data.length >= 4 and has_magic(data, 0, b"\x00<\x00", 3) and data.data[3]:
        return encoding_by_id(LXB_ENCODING_UTF_16BE)
    while True:
        rest = after(rest, find(rest, c'<'))
        if rest.length == 0:
            return in_xml_declaration(head)
        second = byte_at(rest, 1)
        if starts_with(rest, b"<!--"):
            rest = after(rest, 2 + find_text(after(rest, 2), b"-->"))
        elif starts_with_folded(rest, b"<meta") and (is_space(byte_at(rest, 5)) or byte_at(rest, 5) == c'/'):
            rest = after(rest, 5)
            found = read_meta(&rest)
            if found != NULL:
                return found
        elif is_letter(second) or (second == c'/' and is_letter(byte_at(rest, 2))):
            while rest.length and not is_space(rest.data[0]) and rest.data[0] != c'>':
                rest = after(rest, 1)
            while next_attribute(&rest, &name, &value):
                pass
        elif second in b"!/?":
            rest = after(rest, find(rest, c'>'))
        else:
            rest = after(rest, 1)
