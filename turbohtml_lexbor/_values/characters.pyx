"""Passes over the characters of a text, which the summaries make too often to leave to regular expressions."""

from cpython.unicode cimport (
    Py_UNICODE_ISALNUM, Py_UNICODE_ISSPACE, PyUnicode_DATA, PyUnicode_FromKindAndData, PyUnicode_FromObject,
    PyUnicode_KIND, PyUnicode_READ, PyUnicode_Substring, PyUnicode_WRITE,
)


cdef inline bint is_invisible(unsigned int c) noexcept:
    return c <= 0x08 or 0x0E <= c <= 0x1B or c in (0x7F, 0xAD, 0x200B, 0xFEFF) or 0xD800 <= c <= 0xDFFF


cdef inline bint is_shown(unsigned int c) noexcept:
    return 0x20 < c < 0x7F or not (Py_UNICODE_ISSPACE(c) or is_invisible(c))


cdef inline bint is_in_word(unsigned int c) noexcept:
    """Match what `\\w` does."""
    if c < 0x80:
        return (c | 0x20) - <unsigned int>0x61 < 26 or c - <unsigned int>0x30 < 10 or c == 0x5F
    return Py_UNICODE_ISALNUM(c)


cdef inline Py_ssize_t tidy_length(int kind, void* data, Py_ssize_t length) noexcept:
    """Measure the start of a text that has only shown characters, each with at most one plain space after it."""
    cdef unsigned int c, previous = 0x20
    cdef Py_ssize_t index
    for index in range(length):
        c = PyUnicode_READ(kind, data, index)
        # One test, and so no branch on each space.
        if (c - <unsigned int>0x20 >= 0x5F) | (c + previous == 0x40) and (c == 0x20 or not is_shown(c)):
            return index
        previous = c
    return length


cpdef str collapse(text):
    cdef str whole = PyUnicode_FromObject(text)
    cdef int kind = PyUnicode_KIND(whole)
    cdef void* data = PyUnicode_DATA(whole)
    cdef Py_ssize_t index, size = len(whole), length = 0
    if (tidy_length(1, data, size) if kind == 1 else tidy_length(kind, data, size)) == size:
        return whole[:-1] if size and PyUnicode_READ(kind, data, size - 1) == " " else whole
    cdef bytearray kept = bytearray(size * kind)
    cdef void* out = <char*>kept
    cdef bint follows_space = True
    cdef Py_UCS4 c
    for index in range(size):
        c = PyUnicode_READ(kind, data, index)
        if is_shown(c):
            PyUnicode_WRITE(kind, out, length, c)
            length, follows_space = length + 1, False
        elif not follows_space and Py_UNICODE_ISSPACE(c):
            PyUnicode_WRITE(kind, out, length, " ")
            length, follows_space = length + 1, True
    return PyUnicode_FromKindAndData(kind, out, length - (follows_space and length > 0))


def folded(text) -> str:
    """Return only the letters and digits, in one case, for telling whether two texts say the same."""
    cdef str whole = text.casefold()
    cdef int kind = PyUnicode_KIND(whole)
    cdef void* data = PyUnicode_DATA(whole)
    cdef bytearray kept = bytearray(len(whole) * kind)
    cdef void* out = <char*>kept
    cdef Py_ssize_t index, length = 0
    cdef Py_UCS4 c
    for index in range(len(whole)):
        c = PyUnicode_READ(kind, data, index)
        PyUnicode_WRITE(kind, out, length, c)
        length += is_in_word(c)
    return PyUnicode_FromKindAndData(kind, out, length)


def words(text) -> list[str]:
    """Return the runs of letters and digits, in one case."""
    cdef str whole = text.casefold()
    cdef int kind = PyUnicode_KIND(whole)
    cdef void* data = PyUnicode_DATA(whole)
    cdef Py_ssize_t index, start = 0, size = len(whole)
    cdef list found = []
    for index in range(size + 1):
        if index == size or not is_in_word(PyUnicode_READ(kind, data, index)):
            if start < index:
                found.append(PyUnicode_Substring(whole, start, index))
            start = index + 1
    return found


cpdef bint is_url(text) except -1:
    cdef str whole = PyUnicode_FromObject(text)
    if not whole or whole[0] not in "hHwW/":
        return False
    return whole[:8].lower().startswith(("http://", "https://", "//", "www."))
