# Reading UTF-8 by the character, and the characters that are never written out as they are.

from .span cimport Span, byte
from .work cimport Buffer, Work, push, spend

cdef enum:
    REPLACEMENT_CHARACTER = 0xFFFD


cdef inline unsigned int next_character(Span text, size_t* at) noexcept nogil:
    """Read the character at `at` and move past it. JSON can escape a lone surrogate, which comes back as it is."""
    cdef unsigned int code = text.data[at[0]]
    cdef size_t _index, more = 3 if code >= 0xF0 else 2 if code >= 0xE0 else 1
    at[0] += 1
    if code < 0x80:
        return code
    if code < 0xC2 or more > text.length - at[0]:
        return REPLACEMENT_CHARACTER
    code &= 0x3F >> more
    for _index in range(more):
        code = code << 6 | text.data[at[0]] & 0x3F
        at[0] += 1
    return code


cdef inline bint is_surrogate(unsigned int code) noexcept nogil:
    return 0xD800 <= code <= 0xDFFF


cdef inline bint is_control(unsigned int code) noexcept nogil:
    """Whether a terminal or an editor acts on it: C0, C1, the line separators, and the bidirectional controls."""
    if code < 0xA0:
        return code < 32 or code >= 0x7F
    return code == 0x61C or code == 0x200E or code == 0x200F or 0x2028 <= code <= 0x202E or 0x2066 <= code <= 0x2069


cdef inline int append_hex(Work* work, Buffer* out, unsigned int number, size_t digits) except -1 nogil:
    cdef const char* alphabet = b"0123456789ABCDEF"
    cdef byte* written = <byte*>push(work, out, digits)
    cdef size_t index
    for index in range(digits):
        written[digits - 1 - index] = alphabet[number >> 4 * index & 15]
    return spend(work, digits)
