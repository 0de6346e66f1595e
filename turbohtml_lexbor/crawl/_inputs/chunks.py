"""Bytes as an iterator of chunks, so that no step holds more than it must and a limit can stop any of them."""

import io
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO

from ..._base.errors import LimitError
from .._errors import ReadError, TruncatedError, describe

READ_BYTES = 256 << 10


def chunks_of(file: IO[bytes]) -> Iterator[bytes]:
    # read1 gives what a pipe or a socket has now, where read would wait for the full count.
    read = getattr(file, "read1", file.read)
    try:
        while chunk := read(READ_BYTES):
            yield chunk
    except MemoryError:
        raise
    except Exception as error:  # each file system has exceptions of its own
        raise ReadError(describe(error)) from error


def peek(chunks: Iterator[bytes], size: int) -> tuple[bytes, Iterator[bytes]]:
    """Return the first chunks, joined until there are `size` bytes, and all the chunks again from their start."""
    joined = bytearray()
    while len(joined) < size and (chunk := next(chunks, None)) is not None:
        joined += chunk
    return (head := bytes(joined)), chain([head] if head else [], chunks)


def join(chunks: Iterable[bytes], limit: int, *, partial: bool = False) -> bytes:
    """Return all the bytes, if they are within the limit. With `partial`, it is no error that they end early."""
    kept = io.BytesIO()
    try:
        for chunk in chunks:
            if kept.tell() + len(chunk) > limit:
                raise LimitError("max_input_bytes", limit)
            kept.write(chunk)
    except TruncatedError:
        if not (partial and kept.tell()):
            raise
    return kept.getvalue()
