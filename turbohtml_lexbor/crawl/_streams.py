"""Bytes as an iterator of chunks, so that no step holds more than it must and a limit can stop any of them."""

import zlib
from collections import deque
from collections.abc import Iterator
from functools import cache
from itertools import chain
from typing import IO, Any

from .._base.errors import LimitError
from ._failures import Unreadable, describe

GZIP_SIGNATURE = b"\x1f\x8b"
READ_BYTES = 128 << 10
INFLATE_BYTES = 1 << 20


class CutShort(Unreadable):
    """The data ends early. What came before the end is sound."""


def chunks_of(file: IO[bytes]) -> Iterator[bytes]:
    # read1 gives what a pipe or a socket has now, where read would wait for the full count.
    read = getattr(file, "read1", file.read)
    try:
        while chunk := read(READ_BYTES):
            yield chunk
    except Exception as error:  # each file system has exceptions of its own
        raise Unreadable(describe(error)) from error


def peek(chunks: Iterator[bytes], size: int) -> tuple[bytes, Iterator[bytes]]:
    """The first `size` bytes, or all if there are fewer, and the chunks again from their start."""
    head = b""
    while len(head) < size and (chunk := next(chunks, None)) is not None:
        head += chunk
    return head[:size], chain([head] if head else [], chunks)


def join(chunks: Iterator[bytes], limit: int, *, partial: bool = False) -> bytes:
    """All the bytes, if they are within the limit. With `partial`, it is no error that they end early."""
    kept = []
    size = 0
    try:
        for chunk in chunks:
            size += len(chunk)
            if size > limit:
                raise LimitError("max_input_bytes", limit)
            kept.append(chunk)
    except CutShort:
        if not partial:
            raise
    return b"".join(kept)


@cache
def _inflater() -> Any:
    """ISA-L where it is installed: like zlib it releases the GIL, and it takes well under half the time."""
    try:
        from isal import isal_zlib
    except ImportError:
        return zlib
    return isal_zlib


class Gunzip:
    """The content of a series of gzip members.

    The gzip module cannot tell where a member starts, which is how a WARC record is addressed. FastWARC's own reader
    can, but it holds the GIL and takes a file that is cut short for a whole one.
    """

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = chunks
        self._starts: deque[tuple[int, int]] = deque(maxlen=16)  # of the latest members: in the content, in the file

    def member_at(self, position: int) -> int | None:
        """The offset in the file of the member that starts at this position in the content, if one does."""
        return next((offset for start, offset in reversed(self._starts) if start == position), None)

    def __iter__(self) -> Iterator[bytes]:
        library = _inflater()
        position = taken = 0
        rest = b""
        while True:
            rest = rest.lstrip(b"\0")  # padding may follow a member
            if not rest:
                rest = next(self._chunks, b"")
                taken += len(rest)
                if not rest:
                    return
                continue
            offset = taken - len(rest)
            self._starts.append((position, offset))
            member = library.decompressobj(16 + zlib.MAX_WBITS)
            held = b""  # kept back, so that a member of ordinary size has passed its checksum before any of it is used
            while not member.eof:
                try:
                    content = member.decompress(rest, INFLATE_BYTES)
                except library.error as error:
                    raise Unreadable(f"the gzip member at byte {offset} is corrupt") from error
                position += len(content)
                if len(held) >= INFLATE_BYTES and content:
                    yield held
                    held = b""
                held += content
                rest = member.unused_data if member.eof else member.unconsumed_tail
                if not rest and not member.eof and len(content) < INFLATE_BYTES:
                    rest = next(self._chunks, b"")
                    taken += len(rest)
                    if not rest:
                        if held:
                            yield held
                        raise CutShort(f"the gzip member at byte {offset} is truncated: the data ends at byte {taken}")
            if held:
                yield held
