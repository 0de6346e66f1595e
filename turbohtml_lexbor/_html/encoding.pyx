"""The labels and decoders of the WHATWG Encoding Standard, from lexbor. They allocate nothing.

Runs of ASCII are copied past the decoder. Why it is safe: where `keeps_ascii` holds, a decoder that is between
characters has no state, and gives each ASCII byte as it is.
"""

from libc.stdint cimport uint32_t
from libc.string cimport memcpy

from .._base.span cimport after, byte_at, equals_folded, is_digit, is_one_of, put_code_point, span, to_lower, trim
from .shortcuts cimport PLAIN, shortcuts
from .utf8 cimport ascii_prefix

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
