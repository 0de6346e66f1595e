"""A cursor over an archive's decompressed content."""

import re
from collections.abc import Callable, Iterator

MAX_HEADER_BYTES = 1 << 20
NO_END = 1 << 62
_STEP_BYTES = 4096  # most headers are shorter
_BLANK_LINE = re.compile(rb"\n\r?\n")
_NOT_SPACE = re.compile(rb"\S")


class Cursor:
    """No method reads past the position `end`, or waits for a chunk that it does not need.

    `on_bytes`, if it is set, gets all the bytes that the cursor passes.
    """

    def __init__(self, chunks: Iterator[bytes], position: int = 0, end: int = NO_END) -> None:
        self.position, self.end = position, end
        self.on_bytes: Callable[[memoryview], object] | None = None
        self._chunks, self._rest = chunks, memoryview(b"")

    def peek(self, size: int) -> bytes:
        """Return the next few bytes, which stay to be taken."""
        size = min(size, self.end - self.position)
        while len(self._rest) < size and (chunk := next(self._chunks, None)) is not None:
            self._rest = memoryview(bytes(self._rest) + chunk)
        return bytes(self._rest[:size])

    def skip_spaces(self) -> bool:
        """Skip white space, and return whether anything follows it."""
        while ahead := self._ahead(_STEP_BYTES):
            found = _NOT_SPACE.search(ahead)
            self._advance(found.start() if found else len(ahead))
            if found:
                return True
        return False

    def take_header(self) -> bytes:
        """Take the bytes through the next blank line. If there is none, stop just past `MAX_HEADER_BYTES`."""
        header = bytearray()
        while len(header) <= MAX_HEADER_BYTES and (ahead := self._ahead(_STEP_BYTES)):
            before = len(header)
            header += ahead
            if blank := _BLANK_LINE.search(header, max(0, before - 2)):
                self._advance(blank.end() - before)
                return bytes(header[: blank.end()])
            self._advance(len(ahead))
        return bytes(header)

    def take(self, size: int) -> bytes:
        pieces, end = [], self.position + size
        while ahead := self._ahead(end - self.position):
            pieces.append(self._advance(len(ahead)))
        return b"".join(pieces)

    def skip_rest(self) -> int:
        """Go to `end`, and return how many bytes are missing on the way."""
        while ahead := self._ahead(NO_END):
            self._advance(len(ahead))
        return self.end - self.position

    def _ahead(self, size: int) -> memoryview:
        """Return what is at hand of the next `size` bytes, which is empty only at the end."""
        size = max(0, min(size, self.end - self.position))
        while size and not self._rest and (chunk := next(self._chunks, None)) is not None:
            self._rest = memoryview(chunk)
        return self._rest[:size]

    def _advance(self, size: int) -> memoryview:
        passed, self._rest = self._rest[:size], self._rest[size:]
        self.position += size
        if self.on_bytes:
            self.on_bytes(passed)
        return passed
