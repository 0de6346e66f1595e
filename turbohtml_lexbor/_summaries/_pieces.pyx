"""Taking short texts apart, which every summary does too often to leave to regular expressions."""

from cpython.unicode cimport Py_UNICODE_ISALPHA, PyUnicode_FromObject, PyUnicode_Substring

from .._values.characters cimport is_url


cdef inline bint is_letter(Py_UCS4 c) noexcept:
    return (<unsigned int>c | 0x20) - <unsigned int>0x61 < 26


cpdef tuple split_url(url):
    """The host without "www.", the path without a final slash, and the query."""
    cdef str text = PyUnicode_FromObject(url), host = ""
    cdef Py_ssize_t size = len(text), start = 0, end
    while start < size and is_letter(text[start]):
        start += 1
    start = start + 1 if 0 < start < size and text[start] == ":" else 0
    if start + 1 < size and text[start] == "/" and text[start + 1] == "/":
        end = start + 2
        while end < size and text[end] not in "/?#":
            end += 1
        host = PyUnicode_Substring(text, start + 2, end).lower()
        host, start = host[4:] if host.startswith("www.") else host, end
    end = start
    while end < size and text[end] not in "?#":
        end += 1
    cdef Py_ssize_t path_end = end, query_end = end
    while path_end > start and text[path_end - 1] == "/":
        path_end -= 1
    while query_end < size and text[query_end] != "#":
        query_end += 1
    return host, PyUnicode_Substring(text, start, path_end), PyUnicode_Substring(text, end, query_end)


cpdef str read_language(tag):
    """A language of two or three letters with up to three subtags, joined by hyphens. None for any other text."""
    cdef str text = PyUnicode_FromObject(tag)
    cdef Py_ssize_t subtags = 0, length = 0
    cdef Py_UCS4 c
    for c in text:
        if c in "-_" and length >= 2 and subtags < 3:
            subtags, length = subtags + 1, 0
        elif length < (8 if subtags else 3) and (is_letter(c) or (subtags and "0" <= c <= "9")):
            length += 1
        else:
            return None
    return None if length < 2 else text.replace("_", "-") if subtags else text


cdef inline bint is_ideograph(Py_UCS4 c) noexcept:
    return 0x3040 <= <unsigned int>c <= 0x9FFF


cdef inline Py_ssize_t separator_end(str title, Py_ssize_t start, Py_ssize_t size) noexcept:
    """Where a separator that starts here ends, or 0."""
    cdef Py_UCS4 c = title[start]
    cdef Py_ssize_t end = start + 1
    if c == " ":
        while end < size and end <= start + 3 and title[end] in "-–—|¦│·•⋆★»«›‹/\\~>:*+":
            end += 1
        if start + 1 < end < size and title[end] == " ":
            return end + 1
        end = start + 2
        c = title[start + 1] if start + 1 < size else c
        if c not in "|｜":
            return 0
    if c in "|｜":
        return end + (end < size and title[end] == " ")
    if c == ":":
        return end + 1 if end < size and title[end] == " " else 0
    if c in "_－-" and start > 0 and end < size and is_ideograph(title[start - 1]) and is_ideograph(title[end]):
        return end
    return 0


cpdef list title_pieces(text):
    """The parts of a title, and between each two their separator: a sign in spaces, a bar, a colon, a CJK dash."""
    cdef str title = PyUnicode_FromObject(text)
    cdef list pieces = []
    cdef Py_ssize_t size = len(title), start = 0, index = 0, end
    while index < size:
        end = separator_end(title, index, size)
        if end:
            pieces.append(PyUnicode_Substring(title, start, index))
            pieces.append(PyUnicode_Substring(title, index, end))
            start = end
        index = end or index + 1
    pieces.append(PyUnicode_Substring(title, start, size))
    return pieces


def listed_terms(texts) -> list[str]:
    """What commas and semicolons set apart in some texts, each once."""
    cdef dict found = {}
    cdef str text
    cdef Py_ssize_t index, start, size
    for each in texts:
        text = PyUnicode_FromObject(each)
        start, size = 0, len(text)
        for index in range(size + 1):
            if index == size or text[index] in ",;，、،":
                found[PyUnicode_Substring(text, start, index).strip()] = None
                start = index + 1
    return list(found)


def is_wording(name) -> bool:
    """Whether a text has a letter, and is no URL, e-mail address, handle or template."""
    cdef str text = PyUnicode_FromObject(name)
    cdef bint has_letter = False, has_space = False, has_at = False
    cdef Py_UCS4 c
    for c in text:
        if c == "{":
            return False
        has_letter = has_letter or Py_UNICODE_ISALPHA(c)
        has_space |= c == " "
        has_at |= c == "@"
    return has_letter and (has_space or not has_at) and not is_url(text)
