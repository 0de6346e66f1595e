# Whitespace as Python's str.strip and \s see it. Everything here is inline, so there is no module to import.

from .span cimport Span, after, byte, byte_at


cdef inline size_t space_size(Span text) noexcept nogil:
    """Return the size in bytes of a leading whitespace character, or 0."""
    cdef byte first = byte_at(text, 0), second, third
    if first < 0xC2:
        return 9 <= first <= 13 or 28 <= first <= 32
    second, third = byte_at(text, 1), byte_at(text, 2)
    if first == 0xC2:
        return 2 if second == 0x85 or second == 0xA0 else 0
    if first == 0xE2 and second == 0x80:
        return 3 if third <= 0x8A or third == 0xA8 or third == 0xA9 or third == 0xAF else 0
    cdef unsigned int whole = first << 16 | second << 8 | third
    return 3 if whole == 0xE19A80 or whole == 0xE2819F or whole == 0xE38080 else 0


cdef inline Span strip_start(Span text) noexcept nogil:
    while space_size(text):
        text = after(text, space_size(text))
    return text


cdef inline Span strip_end(Span text) noexcept nogil:
    cdef size_t size = 1
    while size <= 3 and size <= text.length:
        if space_size(after(text, text.length - size)) == size:
            text.length -= size
            size = 1
        else:
            size += 1
    return text


cdef inline Span strip(Span text) noexcept nogil:
    return strip_end(strip_start(text))


cdef inline bint next_word(Span* rest, Span* word) noexcept nogil:
    cdef Span text = strip_start(rest[0])
    cdef size_t length = 0
    if text.length == 0:
        return False
    while length < text.length and not space_size(after(text, length)):
        length += 1
    word.data = text.data
    word.length = length
    rest[0] = after(text, length)
    return True
