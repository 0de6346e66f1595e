"""A cursor over an archive's decompressed content.

FastWARC's own iterator copies each page three times while it holds the GIL, and says nothing of a record that is cut
short. So the content is divided here, by the lengths in its headers, and only the headers go to FastWARC.
"""

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.string cimport memcpy

from ..._base.span cimport Span, byte, is_space, span

cdef enum:
    LONGEST_HEADER = 1 << 20
    LONG_COPY = 1 << 16  # from here on, it pays to let go of the GIL

MAX_HEADER_BYTES = LONGEST_HEADER


@cython.final
cdef class Content:
    """No method reads past the position `end`, or waits for a chunk that it does not need."""

    cdef readonly long long position
    cdef public long long end
    cdef object chunks
    cdef bytes chunk
    cdef long long start  # the position of the chunk

    def __init__(self, chunks, long long position, long long end):
        self.chunks, self.chunk = chunks, b""
        self.position = self.start = position
        self.end = end

    cdef Span ahead(self) except *:
        """What is at hand of the bytes that come next. Empty only at the end."""
        while self.position < self.end and self.position == self.start + len(self.chunk):
            chunk = next(self.chunks, None)
            if chunk is None:
                break
            self.chunk, self.start = chunk, self.position
        return span(
            <const byte*>PyBytes_AS_STRING(self.chunk) + (self.position - self.start),
            max(0, min(self.end, self.start + len(self.chunk)) - self.position),
        )

    def peek(self, long long size) -> bytes:
        """The next few bytes, which stay to be taken."""
        size = min(size, self.end - self.position)
        while self.start + len(self.chunk) - self.position < size:
            chunk = next(self.chunks, None)
            if chunk is None:
                break
            self.chunk, self.start = self.chunk[self.position - self.start:] + chunk, self.position
        return self.chunk[self.position - self.start:self.position - self.start + size]

    def skip_spaces(self) -> bool:
        """Returns whether anything follows them."""
        cdef Span rest = self.ahead()
        cdef size_t index
        while rest.length:
            for index in range(rest.length):
                if not is_space(rest.data[index]):
                    return True
                self.position += 1
            rest = self.ahead()
        return False

    def take_header(self) -> bytes:
        """Through the next blank line. If there is none, to the end, or just past `MAX_HEADER_BYTES`."""
        cdef bytearray header = bytearray()
        cdef Span rest
        cdef size_t length, room = LONGEST_HEADER + 1
        cdef bint is_line_blank = False, is_whole = False
        cdef byte c
        while room and not is_whole:
            rest, length = self.ahead(), 0
            if rest.length == 0:
                break
            while length < min(rest.length, room) and not is_whole:
                c = rest.data[length]
                is_whole = is_line_blank and c == c'\n'
                is_line_blank = c == c'\n' or (is_line_blank and c == c'\r')
                length += 1
            header += rest.data[:length]
            self.position += length
            room -= length
        return bytes(header)

    def take(self, long long size) -> bytes:
        cdef size_t length, taken = 0, wanted = max(0, min(size, self.end - self.position))
        cdef bytes made = PyBytes_FromStringAndSize(NULL, wanted)
        cdef char* out = PyBytes_AS_STRING(made)
        cdef Span rest
        while taken < wanted:
            rest = self.ahead()
            length = min(rest.length, wanted - taken)
            if length == 0:
                return made[:taken]
            if length < LONG_COPY:
                memcpy(out + taken, rest.data, length)
            else:
                with nogil:
                    memcpy(out + taken, rest.data, length)
            taken += length
            self.position += length
        return made

    def skip_rest(self) -> int:
        """Go to `end`, and return how many bytes are missing on the way."""
        cdef Span rest = self.ahead()
        while rest.length:
            self.position += rest.length
            rest = self.ahead()
        return self.end - self.position
