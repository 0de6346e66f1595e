# Reading UTF-8 by the character, and the characters that are never written out as they are.

from .span cimport Span, byte
from .work cimport Buffer, Work, push, spend

cdef enum:
    REPLACEMENT_CHARACTER = 0xFFFD


cdef inline unsigned int next_character(Span text, size_t* at) noexcept nogil:
    """Read the character at `at` and move past it.

    A byte that starts no character is read as U+FFFD. A lone surrogate, which JSON can escape, is returned as it is.
    """
    cdef unsigned int code = text.data[at[0]]
    cdef size_t index, more = 3 if code >= 0xF0 else 2 if code >= 0xE0 else 1
    at[0] += 1
    if code < 0x80:
        return code
    if not 0xC2 <= code <= 0xF4 or more > text.length - at[0]:
        return REPLACEMENT_CHARACTER
    code &= 0x3F >> more
    for index in range(at[0], at[0] + more):
        if text.data[index] & 0xC0 != 0x80:
            return REPLACEMENT_CHARACTER
        code = code << 6 | text.data[index] & 0x3F
    if (more == 2 and code < 0x800) or (more == 3 and not 0x10000 <= code <= 0x10FFFF):
        return REPLACEMENT_CHARACTER
    at[0] += more
    return code


cdef inline bint is_surrogate(unsigned int code) noexcept nogil:
    return 0xD800 <= code <= 0xDFFF


cdef inline bint is_control(unsigned int code) noexcept nogil:
    """Return whether a terminal or an editor acts on it: C0, C1, line separators and bidirectional controls."""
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
