"""A cursor over an archive's decompressed content."""

import re
from collections.abc import Callable, Iterator

MAX_HEADER_BYTES = 1 << 20
NO_END = 1 << 62
_BLANK_LINE = re.compile(rb"\n\r?\n")
_NOT_SPACE = re.compile(rb"\S")


class Cursor:
    """No method reads past the position `end`, or waits for a chunk that it does not need.

    `on_bytes`, if it is set, gets all the bytes that the cursor passes.
    """

    def __init__(self, chunks: Iterator[bytes], position: int = 0, end: int = NO_END) -> None:
        self.position, self.end = position, end
        self.on_bytes: Callable[[memoryview], object] | None = None
        self._chunks, self._chunk, self._at = chunks, b"", 0

    def peek(self, size: int) -> bytes:
        """Return the next few bytes, which stay to be taken."""
        size = min(size, self.end - self.position)
        while len(self._chunk) - self._at < size and (chunk := next(self._chunks, None)) is not None:
            self._chunk, self._at = self._chunk[self._at :] + chunk, 0
        return self._chunk[self._at : self._at + size]

    def skip_spaces(self) -> bool:
        """Skip white space, and return whether anything follows it."""
        while stop := self._stop(self.end):
            if found := _NOT_SPACE.search(self._chunk, self._at, stop):
                self._move_to(found.start())
                return True
            self._move_to(stop)
        return False

    def take_header(self) -> bytes:
        """Take the bytes through the next blank line. If there is none, stop just past `MAX_HEADER_BYTES`."""
        header, end = bytearray(), self.position + MAX_HEADER_BYTES + 1
        while stop := self._stop(end):
            start = self._at
            if header and (split := _BLANK_LINE.search(header[-2:] + self._chunk[start : min(start + 2, stop)])):
                blank_end = start + split.end() - len(header[-2:])
            else:
                blank_end = found.end() if (found := _BLANK_LINE.search(self._chunk, start, stop)) else 0
            self._move_to(blank_end or stop)
            header += self._chunk[start : self._at]
            if blank_end:
                break
        return bytes(header)

    def take(self, size: int) -> bytes:
        pieces, end = [], self.position + size
        while stop := self._stop(end):
            pieces.append(memoryview(self._chunk)[self._at : stop])
            self._move_to(stop)
        return b"".join(pieces)

    def skip_rest(self) -> int:
        """Go to `end`, and return how many bytes are missing on the way."""
        while stop := self._stop(self.end):
            self._move_to(stop)
        return self.end - self.position

    def _stop(self, end: int) -> int:
        """Return the index in the chunk at which the bytes before this position stop, or 0 if there are none."""
        if (wanted := (end if end < self.end else self.end) - self.position) <= 0:
            return 0
        while self._at == len(self._chunk):
            if (chunk := next(self._chunks, None)) is None:
                return 0
            self._chunk, self._at = chunk, 0
        return stop if (stop := self._at + wanted) < len(self._chunk) else len(self._chunk)

    def _move_to(self, index: int) -> None:
        if self.on_bytes:
            self.on_bytes(memoryview(self._chunk)[self._at : index])
        self.position += index - self._at
        self._at = index
