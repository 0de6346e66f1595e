"""A cursor over an archive's decompressed content.

FastWARC's own iterator copies each page three times while it holds the GIL, and says nothing of a record that is cut
short. So the content is divided here, by the lengths in its headers, and only the headers go to FastWARC.
"""

import re
from collections.abc import Iterator

MAX_HEADER_BYTES = 1 << 20
_HEADER_STEP = 2048  # enough for most headers
_BLANK_LINE = re.compile(rb"\n\r?\n")
_SPACES = re.compile(rb"\s*")


class Content:
    """No method reads past the position `end`, or waits for a chunk that it does not need."""

    def __init__(self, chunks: Iterator[bytes], position: int, end: int) -> None:
        self.position, self.end = position, end
        self._chunks, self._chunk, self._start = chunks, b"", position  # which is the position of the chunk

    def peek(self, size: int) -> bytes:
        """The next few bytes, which stay to be taken."""
        size, at = min(size, self.end - self.position), self.position - self._start
        while len(self._chunk) - at < size and (chunk := next(self._chunks, None)) is not None:
            self._chunk, self._start, at = self._chunk[at:] + chunk, self.position, 0
        return self._chunk[at : at + size]

    def skip_spaces(self) -> bool:
        """Returns whether anything follows them."""
        while self._has_more():
            spaces = _SPACES.match(self._chunk, self.position - self._start, self.end - self._start)
            assert spaces is not None
            self.position = self._start + spaces.end()
            if spaces.end() < len(self._chunk):
                return self.position < self.end
        return False

    def take_header(self) -> bytes:
        """Through the next blank line. If there is none, to the end, or a little past `MAX_HEADER_BYTES`."""
        header = bytearray()
        while len(header) <= MAX_HEADER_BYTES and self._has_more():
            at, known = self.position - self._start, len(header)
            header += self._chunk[at : at + min(_HEADER_STEP, self.end - self.position)]
            blank = _BLANK_LINE.search(header, max(0, known - 2))
            self.position += (blank.end() if blank else len(header)) - known
            if blank:
                return bytes(header[: blank.end()])
        return bytes(header)

    def take(self, size: int) -> bytes:
        end = min(self.end, self.position + size)
        parts: list[bytes | memoryview] = []
        while self.position < end and self._has_more():
            is_whole = self.position == self._start and len(self._chunk) <= end - self._start
            parts.append(
                self._chunk if is_whole else memoryview(self._chunk)[self.position - self._start : end - self._start]
            )
            self.position += len(parts[-1])
        return b"".join(parts)

    def skip_rest(self) -> int:
        """Go to `end`, and return how many bytes are missing on the way."""
        while self._has_more():
            self.position = min(self.end, self._start + len(self._chunk))
        return self.end - self.position

    def _has_more(self) -> bool:
        while self.position < self.end and self.position == self._start + len(self._chunk):
            if (chunk := next(self._chunks, None)) is None:
                return False
            self._chunk, self._start = chunk, self.position
        return self.position < self.end
