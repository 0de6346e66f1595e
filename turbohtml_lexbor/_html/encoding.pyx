"""Turn a page's bytes or code units into valid UTF-8: validate, sniff the encoding, and decode."""

from libc.stdint cimport uint16_t, uint32_t, uint8_t
from libc.string cimport memcmp, memcpy

from .._base.span cimport (
    absent, after, before, byte, byte_at, equals_folded, find, find_text, is_digit, is_letter, is_one_of, is_space,
    put_code_point, span, starts_with, starts_with_folded, to_lower, trim, trim_start,
)
from .parser cimport PLAIN, Scans, next_attribute, quoted, scans, shortcuts

# The passes over every byte that make sure lexbor is given valid UTF-8.
#
# Why the vector scans are safe: they pass over only whole characters that are valid, or copy only ASCII. Every fault,
# and every other character, is left to the loops here.

ctypedef fused Unit:
    uint8_t
    uint16_t
    uint32_t


cdef size_t ascii_prefix(Span data) noexcept nogil:
    return scans().find_non_ascii(data.data, data.data + data.length) - data.data


cdef inline size_t character_size(Span data) noexcept nogil:
    """The size that the leading non-ASCII character should have, or 0 if the bytes that are there are wrong."""
    cdef byte lead = data.data[0]
    cdef size_t index, size = 2 if lead < 0xE0 else 3 if lead < 0xF0 else 4
    cdef byte lowest = 0xA0 if lead == 0xE0 else 0x90 if lead == 0xF0 else 0x80
    cdef byte highest = 0x9F if lead == 0xED else 0x8F if lead == 0xF4 else 0xBF
    if not 0xC2 <= lead <= 0xF4:
        return 0
    for index in range(1, min(size, data.length)):
        if not lowest <= data.data[index] <= highest:
            return 0
        lowest, highest = 0x80, 0xBF
    return size


cdef Validity check_utf8(Span data) noexcept nogil:
    cdef size_t size, first = ascii_prefix(data), at = first
    cdef bint vector = shortcuts() != PLAIN
    if first == data.length:
        return ASCII
    while at < data.length:
        if vector and at >= 3:
            at = scans().skip_valid_utf8(data.data, at, data.length)
            vector = False
        if data.data[at] < 0x80:
            at += ascii_prefix(after(data, at))
            continue
        size = character_size(after(data, at))
        if size == 0:
            return INVALID
        if size > data.length - at:
            return CUT_SHORT if at > first else INVALID
        at += size
    return VALID


cdef inline size_t encode(const Unit* units, size_t count, byte* out) noexcept nogil:
    cdef size_t copied, index = 0, size = 0
    cdef bint vector = shortcuts() != PLAIN
    cdef const Scans* vectors = scans()
    while index < count:
        if vector and units[index] < 0x80:
            copied = vectors.copy_ascii(<const byte*>(units + index), count - index, sizeof(Unit), out + size)
            index += copied
            size += copied
            if index == count:
                break
        size += put_code_point(out + size, units[index])
        index += 1
    return size


cdef size_t encode_units(const void* units, size_t count, int unit_size, byte* out) noexcept nogil:
    if unit_size == 1:
        return encode(<const uint8_t*>units, count, out)
    if unit_size == 2:
        return encode(<const uint16_t*>units, count, out)
    return encode(<const uint32_t*>units, count, out)


# The labels and decoders of the WHATWG Encoding Standard, from lexbor. They allocate nothing.
#
# Runs of ASCII are copied past the decoder. Why it is safe: where `keeps_ascii` holds, a decoder that is between
# characters has no state, and gives each ASCII byte as it is.

cdef extern from "lexbor/encoding/encoding.h" nogil:
    """
    #define th_decode(decoder, data, end) (decoder)->encoding_data->decode((decoder), (data), (end))
    """
    ctypedef struct lxb_encoding_decode_t:
        size_t buffer_used

    enum:
        LXB_STATUS_OK

    Encoding* lxb_encoding_data(int encoding)
    Encoding* lxb_encoding_data_by_name(const byte* name, size_t length)
    int lxb_encoding_decode_init(lxb_encoding_decode_t*, Encoding*, uint32_t* out, size_t length)
    int lxb_encoding_decode_replace_set(lxb_encoding_decode_t*, const uint32_t* replacement, size_t length)
    int lxb_encoding_decode_finish(lxb_encoding_decode_t*)
    int th_decode(lxb_encoding_decode_t*, const byte** data, const byte* end)

cdef enum:
    PIECE = 64  # bytes given to the decoder at a time


cdef Encoding* encoding_by_id(int identifier) noexcept nogil:
    return lxb_encoding_data(identifier)


cdef bint is_among(Span label, const char* lower_labels) noexcept nogil:
    cdef byte[16] lower
    cdef size_t index
    for index in range(min(label.length, sizeof(lower))):
        lower[index] = to_lower(label.data[index])
    return label.length <= sizeof(lower) and is_one_of(span(lower, label.length), lower_labels)


cdef Encoding* encoding_by_label(Span label) noexcept nogil:
    label = trim(label)
    if label.length == 0 or ascii_prefix(label) < label.length:
        return NULL
    cdef Encoding* found = lxb_encoding_data_by_name(label.data, label.length)
    if found != NULL:
        return found
    # The Standard's labels that lexbor lacks.
    if is_among(label, b"unicode11utf8 unicode20utf8 x-unicode20utf8"):
        return encoding_by_id(LXB_ENCODING_UTF_8)
    if is_among(label, b"csunicode iso-10646-ucs-2 ucs-2 unicode unicodefeff"):
        return encoding_by_id(LXB_ENCODING_UTF_16LE)
    return encoding_by_id(LXB_ENCODING_UTF_16BE) if equals_folded(label, b"unicodefffe") else NULL


cdef bint keeps_ascii(Encoding* encoding) noexcept nogil:
    return encoding.encoding not in (
        LXB_ENCODING_UTF_16BE, LXB_ENCODING_UTF_16LE, LXB_ENCODING_ISO_2022_JP, LXB_ENCODING_REPLACEMENT
    )


cdef inline size_t flush(lxb_encoding_decode_t* decoder, const uint32_t* points, byte* out) noexcept nogil:
    cdef size_t index, size = 0
    for index in range(decoder.buffer_used):
        size += put_code_point(out + size, points[index])
    decoder.buffer_used = 0
    return size


cdef size_t gb18030_size(Span data) noexcept nogil:
    """The bytes that make the leading character, or one error."""
    cdef byte second = byte_at(data, 1)
    if not 0x81 <= data.data[0] <= 0xFE or data.length == 1:
        return 1
    if not is_digit(second):
        return 2 if second >= 0x40 and second != 0x7F else 1
    if data.length > 2 and not 0x81 <= data.data[2] <= 0xFE:
        return 1
    return data.length if data.length < 4 else 4 if is_digit(data.data[3]) else 1


cdef size_t decode_gb18030(Encoding* encoding, Span data, byte* out) noexcept nogil:
    """A character at a time, since lexbor's decoder carries the bytes of one error into later characters."""
    cdef lxb_encoding_decode_t decoder
    cdef uint32_t[8] points
    cdef uint32_t replacement = 0xFFFD
    cdef const byte* at
    cdef size_t length, size = 0
    while data.length:
        length = ascii_prefix(data) if data.data[0] < 0x80 else 0
        if length:
            memcpy(out + size, data.data, length)
            size += length
        else:
            at, length = data.data, gb18030_size(data)
            lxb_encoding_decode_init(&decoder, encoding, points, 8)
            lxb_encoding_decode_replace_set(&decoder, &replacement, 1)
            th_decode(&decoder, &at, at + length)
            lxb_encoding_decode_finish(&decoder)
            size += flush(&decoder, points, out + size)
        data = after(data, length)
    return size


cdef size_t decode(Encoding* encoding, Span data, byte* out) noexcept nogil:
    cdef lxb_encoding_decode_t decoder
    cdef uint32_t[4 * PIECE] points
    cdef uint32_t replacement = 0xFFFD
    cdef const byte* at = data.data
    cdef const byte* end = data.data + data.length
    cdef const byte* piece_end
    cdef size_t run, size = 0
    cdef int status = LXB_STATUS_OK
    cdef bint copies_ascii = keeps_ascii(encoding) and shortcuts() != PLAIN
    if encoding.encoding == LXB_ENCODING_REPLACEMENT:
        return put_code_point(out, replacement) if data.length else 0
    if encoding.encoding in (LXB_ENCODING_GBK, LXB_ENCODING_GB18030):
        return decode_gb18030(encoding, data, out)
    lxb_encoding_decode_init(&decoder, encoding, points, 4 * PIECE)
    lxb_encoding_decode_replace_set(&decoder, &replacement, 1)
    while at < end:
        if copies_ascii and status == LXB_STATUS_OK:  # that is, between characters
            run = ascii_prefix(span(at, end - at))
            memcpy(out + size, at, run)
            size += run
            at += run
        piece_end = at + min(end - at, PIECE)
        if at < piece_end:
            status = th_decode(&decoder, &at, piece_end)
            at = piece_end
            size += flush(&decoder, points, out + size)
    lxb_encoding_decode_finish(&decoder)
    return size + flush(&decoder, points, out + size)


# What the first bytes of a page say about it, before it is decoded.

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
