# A span borrows a run of UTF-8. It has no terminator. NULL data means "absent", which differs from empty.
# Everything here is inline, so there is no module to import.

from cpython.unicode cimport PyUnicode_AsUTF8AndSize, PyUnicode_DecodeUTF8
from libc.stdlib cimport qsort
from libc.string cimport memchr, memcmp, strlen

ctypedef unsigned char byte

cdef struct Span:
    const byte* data
    size_t length


cdef inline Span span(const byte* data, size_t length) noexcept nogil:
    cdef Span made
    made.data = data
    made.length = length
    return made


cdef inline Span absent() noexcept nogil:
    return span(NULL, 0)


cdef inline Span literal(const char* text) noexcept nogil:
    return span(<const byte*>text, strlen(text))


cdef inline Span or_empty(Span text) noexcept nogil:
    return text if text.data != NULL else literal(b"")


cdef inline Span before(Span text, size_t offset) noexcept nogil:
    return span(text.data, offset)


cdef inline Span after(Span text, size_t offset) noexcept nogil:
    return span(text.data + offset, text.length - offset)


cdef inline Span between(Span text, size_t start, size_t end) noexcept nogil:
    return span(text.data + start, end - start)


cdef inline byte byte_at(Span text, size_t offset) noexcept nogil:
    """Return the byte at `offset`, or 0 past the end."""
    return text.data[offset] if offset < text.length else 0


cdef inline bint is_space(byte c) noexcept nogil:
    """HTML's ASCII whitespace."""
    return c <= 32 and (c == 32 or c == 10 or c == 9 or c == 13 or c == 12)


cdef inline bint is_digit(byte c) noexcept nogil:
    return c'0' <= c <= c'9'


cdef inline bint is_letter(byte c) noexcept nogil:
    return c'a' <= (c | 32) <= c'z'


cdef inline byte to_lower(byte c) noexcept nogil:
    return c | 32 if c'A' <= c <= c'Z' else c


cdef inline int hex_value(byte c) noexcept nogil:
    """Return the value of a hexadecimal digit, or -1."""
    if is_digit(c):
        return c - c'0'
    return (c | 32) - c'a' + 10 if c'a' <= (c | 32) <= c'f' else -1


cdef inline bint same(Span a, Span b) noexcept nogil:
    return a.length == b.length and (a.length == 0 or memcmp(a.data, b.data, a.length) == 0)


cdef inline int compare_spans(const void* left, const void* right) noexcept nogil:
    cdef Span a = (<const Span*>left)[0], b = (<const Span*>right)[0]
    cdef size_t shared = min(a.length, b.length)
    cdef int order = memcmp(a.data, b.data, shared) if shared else 0
    return order if order else (a.length > b.length) - (a.length < b.length)


cdef inline void sort_spans(Span* spans, size_t count) noexcept nogil:
    if count > 1:
        qsort(spans, count, sizeof(Span), compare_spans)


cdef inline bint equals(Span text, const char* expected) noexcept nogil:
    return same(text, literal(expected))


cdef inline bint starts_with(Span text, const char* prefix) noexcept nogil:
    cdef size_t length = strlen(prefix)
    return text.length >= length and memcmp(text.data, prefix, length) == 0


cdef inline bint ends_with(Span text, const char* suffix) noexcept nogil:
    cdef size_t length = strlen(suffix)
    return text.length >= length and memcmp(text.data + text.length - length, suffix, length) == 0


cdef inline bint starts_with_folded(Span text, const char* lower_prefix) noexcept nogil:
    cdef size_t index, length = strlen(lower_prefix)
    if text.length < length:
        return False
    for index in range(length):
        if to_lower(text.data[index]) != <byte>lower_prefix[index]:
            return False
    return True


cdef inline bint equals_folded(Span text, const char* lower_expected) noexcept nogil:
    return text.length == strlen(lower_expected) and starts_with_folded(text, lower_expected)


cdef inline size_t find(Span text, byte c) noexcept nogil:
    """Return the offset of the first `c`, or the length if there is none."""
    cdef const byte* found = <const byte*>memchr(text.data, c, text.length) if text.length else NULL
    return <size_t>(found - text.data) if found != NULL else text.length


cdef inline size_t find_text(Span text, const char* needle) noexcept nogil:
    """Return the offset of the first `needle`, which is short, or the length if there is none."""
    cdef size_t offset = find(text, needle[0])
    while offset < text.length and not starts_with(after(text, offset), needle):
        offset += 1 + find(after(text, offset + 1), needle[0])
    return offset


cdef inline size_t past_last(Span text, byte c) noexcept nogil:
    """Return the offset after the last `c`, or 0 if there is none."""
    cdef size_t offset = text.length
    while offset and text.data[offset - 1] != c:
        offset -= 1
    return offset


cdef inline bint contains(Span text, byte c) noexcept nogil:
    return find(text, c) < text.length


cdef inline Span trim_start(Span text) noexcept nogil:
    while text.length and is_space(text.data[0]):
        text = after(text, 1)
    return text


cdef inline Span trim(Span text) noexcept nogil:
    text = trim_start(text)
    while text.length and is_space(text.data[text.length - 1]):
        text.length -= 1
    return text


cdef inline bint next_token(Span* rest, Span* token) noexcept nogil:
    """Move the first whitespace-separated token of `rest` into `token`. False when none is left."""
    cdef Span text = trim_start(rest[0])
    cdef size_t length = 0
    if text.length == 0:
        return False
    while length < text.length and not is_space(text.data[length]):
        length += 1
    token[0] = before(text, length)
    rest[0] = after(text, length)
    return True


cdef inline bint has_token(Span tokens, Span wanted) noexcept nogil:
    cdef Span token = absent()
    while next_token(&tokens, &token):
        if same(token, wanted):
            return True
    return False


cdef inline bint is_one_of(Span word, const char* words) noexcept nogil:
    """Return whether `word` is in a space-separated list."""
    return has_token(literal(words), word)


cdef inline size_t put_code_point(byte* out, unsigned int code) noexcept nogil:
    """Write one code point as UTF-8 and return its size. A surrogate becomes U+FFFD."""
    if code < 0x80:
        out[0] = code
        return 1
    if code < 0x800:
        out[0] = 0xC0 | code >> 6
        out[1] = 0x80 | code & 63
        return 2
    if 0xD800 <= code <= 0xDFFF or code > 0x10FFFF:
        code = 0xFFFD
    if code < 0x10000:
        out[0] = 0xE0 | code >> 12
        out[1] = 0x80 | code >> 6 & 63
        out[2] = 0x80 | code & 63
        return 3
    out[0] = 0xF0 | code >> 18
    out[1] = 0x80 | code >> 12 & 63
    out[2] = 0x80 | code >> 6 & 63
    out[3] = 0x80 | code & 63
    return 4


cdef inline str to_str(Span text):
    return PyUnicode_DecodeUTF8(<const char*>text.data, text.length, "replace") if text.length else ""


cdef inline Span borrow_str(str text) except *:
    """Return the UTF-8 of a short string, valid for as long as the string lives."""
    cdef Py_ssize_t length = 0
    cdef const char* data = PyUnicode_AsUTF8AndSize(text, &length)
    return span(<const byte*>data, length)
