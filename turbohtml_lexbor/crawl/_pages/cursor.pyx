"""A cursor over an archive's decompressed content. It is compiled, since it runs under the GIL for every record."""

cimport cython

from ..._base.span cimport byte, is_space

MAX_HEADER_BYTES = 1 << 20
NO_END = 1 << 62


@cython.final
cdef class Cursor:
    """No method reads past the position `end`, or waits for a chunk that it does not need.

    `on_bytes`, if it is set, gets all the bytes that the cursor passes.
    """

    cdef readonly long long position
    cdef public long long end
    cdef public object on_bytes
    cdef object chunks
    cdef bytes chunk
    cdef Py_ssize_t at  # the index in the chunk of the byte at `position`

    def __init__(self, chunks, position=0, end=NO_END):
        self.chunks, self.chunk, self.position, self.end = chunks, b"", position, end

    def peek(self, Py_ssize_t size) -> bytes:
        """Return the next few bytes, which stay to be taken."""
        size = min(size, self.end - self.position)
        while len(self.chunk) - self.at < size and (chunk := next(self.chunks, None)) is not None:
            self.chunk, self.at = self.chunk[self.at:] + chunk, 0
        return self.chunk[self.at:self.at + size]

    def skip_spaces(self) -> bool:
        """Skip white space, and return whether anything follows it."""
        cdef Py_ssize_t index, stop
        while stop := self.stop_before(self.end):
            index = self.at
            while index < stop and is_space(self.chunk[index]):
                index += 1
            self.move_to(index)
            if index < stop:
                return True
        return False

    def take_header(self) -> bytes:
        """Take the bytes through the next blank line. If there is none, stop just past `MAX_HEADER_BYTES`."""
        cdef long long end = self.position + MAX_HEADER_BYTES + 1
        cdef Py_ssize_t index, stop
        cdef byte current, last = 0, before_last = 0
        cdef bint is_whole = False
        cdef list pieces = []
        while not is_whole and (stop := self.stop_before(end)):
            index = self.at
            while index < stop and not is_whole:
                current = self.chunk[index]
                is_whole = current == c'\n' and (last == c'\n' or (last == c'\r' and before_last == c'\n'))
                before_last, last, index = last, current, index + 1
            pieces.append(self.chunk[self.at:index])
            self.move_to(index)
        return b"".join(pieces)

    def take(self, long long size) -> bytes:
        cdef long long end = self.position + size
        cdef list pieces = []
        while stop := self.stop_before(end):
            pieces.append(memoryview(self.chunk)[self.at:stop])
            self.move_to(stop)
        return b"".join(pieces)

    def skip_rest(self) -> int:
        """Go to `end`, and return how many bytes are missing on the way."""
        while stop := self.stop_before(self.end):
            self.move_to(stop)
        return self.end - self.position

    cdef Py_ssize_t stop_before(self, long long end) except -1:
        """Return the index in the chunk at which the bytes before this position stop, or 0 if there are none."""
        cdef long long wanted = min(end, self.end) - self.position
        if wanted <= 0:
            return 0
        while self.at == len(self.chunk):
            if (chunk := next(self.chunks, None)) is None:
                return 0
            self.chunk, self.at = chunk, 0
        return <Py_ssize_t>min(self.at + wanted, len(self.chunk))

    cdef int move_to(self, Py_ssize_t index) except -1:
        if self.on_bytes is not None:
            self.on_bytes(memoryview(self.chunk)[self.at:index])
        self.position += index - self.at
        self.at = index
        return 0
