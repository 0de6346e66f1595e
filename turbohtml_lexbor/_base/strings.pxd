from cpython.unicode cimport PyUnicode_DATA, PyUnicode_New
from libc.string cimport memcpy

from .span cimport Span, byte, to_str

# A key, a type or the like, in ASCII. Those met lately, on any page, are reused with their hashes already worked out.
cdef object shared_name(Span text)


cdef inline bint is_ascii(Span text) noexcept nogil:
    cdef size_t index
    cdef byte high = 0
    for index in range(text.length):
        high |= text.data[index]
    return high < 0x80


cdef inline object ascii_str(Span text):
    if text.length < 2:  # Python has one object for each of these
        return to_str(text)
    made = PyUnicode_New(text.length, 127)
    memcpy(PyUnicode_DATA(made), text.data, text.length)
    return made
