"""The header of an HTTP response or a WARC record. It is compiled, since it runs under the GIL for every record."""

cimport cython
from cpython.unicode cimport PyUnicode_DecodeUTF8

from ..._base.span cimport Span, after, before, borrow_str, byte_at, contains, find, span, starts_with_folded, trim

import re

cdef object STATUS_LINE = re.compile(rb"\s*HTTP/\S+\s+(\d{3})\b([^\r\n]*)", re.IGNORECASE)
cdef object RANGE = re.compile(r"bytes[ =]*(\d{1,18})-\d+/(\d{1,18})?")
cdef object FOLD = re.compile(r"\r?\n[ \t]+")

REDIRECTS = (301, 302, 303, 307, 308)


@cython.final
cdef class Head:
    """The start line and the fields, read as leniently as browsers do. Names are asked for in lower case."""

    cdef readonly object status
    cdef bytes text

    def __init__(self, bytes text not None=b""):
        line = STATUS_LINE.match(text)
        self.text, self.status = text, int(line[1]) if line else None

    def first(self, str name not None) -> str:
        cdef Span rest = span(self.text, len(self.text))
        return next_value(&rest, borrow_str(name)) or ""

    def joined(self, str name not None) -> str:
        cdef Span rest = span(self.text, len(self.text))
        cdef list values = []
        while (value := next_value(&rest, borrow_str(name))) is not None:
            values.append(value)
        return ",".join(values)

    def length(self) -> int | None:
        """Return the Content-Length, if that is a number."""
        length = self.first("content-length")
        return int(length) if length.isdecimal() and len(length) < 19 else None

    def location(self) -> str:
        """Return where the response redirects to, if it does."""
        return self.first("location") if self.status in REDIRECTS else ""

    def error(self) -> str | None:
        """Return the status line, if the status is not one of success."""
        if self.status is None or 200 <= self.status < 300:
            return None
        reason = STATUS_LINE.match(self.text)[2].decode(errors="replace")
        return " ".join(["HTTP", str(self.status), *reason.split()])[:200]

    def extent(self) -> tuple[int, int | None]:
        """Return the offset of the body in the whole resource, and the length of the whole if it is given."""
        if self.status == 206 and (part := RANGE.match(self.first("content-range"))):
            return int(part[1]), int(part[2]) if part[2] else None
        return 0, self.length()

    def is_cut_short(self, body_length) -> bool:
        """Tell whether the header promises more than this body, or says that it is a part."""
        if (whole := self.extent()[1]) is None:
            return self.status == 206
        return body_length < whole and not self.first("transfer-encoding")


cdef str next_value(Span* rest, Span name):
    """Return the value of the next field with this name, or None, and leave `rest` at the end of that field."""
    cdef size_t colon, end
    while (end := find(rest[0], c'\n')) < rest.length:
        rest[0] = after(rest[0], end + 1)
        colon = name.length if starts_with_folded(rest[0], <const char*>name.data) else 0
        while colon and byte_at(rest[0], colon) == c' ':
            colon += 1
        if colon and byte_at(rest[0], colon) == c':':
            rest[0] = after(rest[0], colon + 1)
            return take_value(rest)
    return None


cdef str take_value(Span* rest):
    cdef size_t end = find(rest[0], c'\n')
    while byte_at(rest[0], end + 1) in b" \t":  # a line that begins with white space goes on with the one above
        end += 1 + find(after(rest[0], end + 1), c'\n')
    cdef Span value = trim(before(rest[0], end))
    rest[0] = after(rest[0], end)
    text = PyUnicode_DecodeUTF8(<const char*>value.data, value.length, "surrogateescape")
    return FOLD.sub(" ", text) if contains(value, c'\n') else text
