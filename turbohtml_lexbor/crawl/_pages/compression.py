"""Decompress gzip, deflate, Brotli, LZ4 and Zstandard, in one loop over their members or frames.

The libraries' file readers cannot tell where a member starts, which is how a WARC record is located.
"""

import re
import sys
import zlib
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple, Protocol

from ..._base.extras import require
from .._errors import ReadError, TruncatedError
from .._inputs import signatures

_STEP_BYTES = 256 << 10  # the most that one call may give. ISA-L allocates this much for each
_HELD_BYTES = 1 << 20  # a member up to this size passes its checksum before any of it is used
_PADDING = re.compile(rb"\0+")


class _Decompressor(Protocol):
    """The interface of the standard library's decompressors for bzip2, xz and Zstandard."""

    @property
    def eof(self) -> bool: ...
    @property
    def needs_input(self) -> bool: ...
    @property
    def unused_data(self) -> bytes | None: ...
    def decompress(self, data: Any, max_length: int, /) -> bytes: ...


class Codec(NamedTuple):
    """`signature` begins each member, if there can be several. A decompressor copies what it is fed beyond its member,
    so `feed_bytes` keeps the time for many small members linear.
    """

    name: str
    new: Callable[[], _Decompressor]
    signature: bytes | None = None
    feed_bytes: int = 64 << 10


class _Zlib:
    def __init__(self, window: int) -> None:
        self._stream = zlib.decompressobj(window)

    def decompress(self, data: Any, max_length: int, /) -> bytes:
        stream = self._stream
        content = stream.decompress(stream.unconsumed_tail + data, max_length)
        self.eof, self.needs_input, self.unused_data = stream.eof, not stream.unconsumed_tail, stream.unused_data
        return content

    eof, needs_input, unused_data = False, True, b""


class _Brotli:
    def __init__(self) -> None:
        self._stream = require("brotli", "crawl").Decompressor()

    def decompress(self, data: Any, max_length: int, /) -> bytes:
        content: bytes = self._stream.process(data, output_buffer_limit=max_length)
        self.eof, self.needs_input = self._stream.is_finished(), self._stream.can_accept_more_data()
        return content

    eof, needs_input, unused_data = False, True, b""


def _zstd() -> Any:
    return require("compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd", "crawl")


GZIP = Codec("gzip", partial(_Zlib, 16 + zlib.MAX_WBITS), signatures.GZIP, 16 << 10)
ZLIB = Codec("deflate", partial(_Zlib, zlib.MAX_WBITS))
RAW_DEFLATE = Codec("deflate", partial(_Zlib, -zlib.MAX_WBITS))
BROTLI = Codec("Brotli", _Brotli)
LZ4 = Codec("LZ4", lambda: require("lz4.frame", "crawl").LZ4FrameDecompressor(), signatures.LZ4)
ZSTANDARD = Codec("Zstandard", lambda: _zstd().ZstdDecompressor(), signatures.ZSTANDARD)


def archive_gzip() -> Codec:
    """Return ISA-L's gzip, which takes under half of zlib's time."""
    isal = require("isal.igzip_lib", "crawl")
    return Codec("gzip", partial(isal.IgzipDecompressor, flag=isal.DECOMP_GZIP), signatures.GZIP)


def zstandard_with(dictionary: bytes) -> Codec:
    zstd = _zstd()
    return ZSTANDARD._replace(new=partial(zstd.ZstdDecompressor, zstd.ZstdDict(dictionary, is_raw=True)))


class Members:
    """The content of a series of members, which start at `offset` in their file and `position` in its content.

    With `in_archive`, anything but padding between members is damage; otherwise it ends them, as it does in a browser.
    """

    def __init__(
        self, chunks: Iterator[bytes], codec: Codec, offset: int = 0, position: int = 0, *, in_archive: bool = False
    ) -> None:
        self.codec = codec
        self._chunks, self._position, self._in_archive = chunks, position, in_archive
        self._chunk, self._at, self._chunk_offset = b"", 0, offset
        self._starts: deque[tuple[int, int]] = deque(maxlen=16)  # of the latest members: in the content, in the file

    def member_at(self, position: int) -> int | None:
        """Return the offset in the file of the member that starts at this position in the content, if one does."""
        for start, offset in reversed(self._starts):
            if start <= position:
                return offset if start == position else None
        return None

    def __iter__(self) -> Iterator[bytes]:
        while self._has_input():
            if self._starts and not self._in_archive and not self._is_at_member():
                return
            if self._starts and (padding := _PADDING.match(self._chunk, self._at)):
                self._at = padding.end()
            else:
                yield from self._member()

    def _is_at_member(self) -> bool:
        signature, head = self.codec.signature, self._chunk[self._at : self._at + 4]
        if signature == signatures.ZSTANDARD and any(each.startswith(head) for each in signatures.SKIPPABLE_FRAMES):
            return True
        return signature is not None and signature.startswith(head[: len(signature)])

    def _has_input(self) -> bool:
        while self._at == len(self._chunk):
            if (chunk := next(self._chunks, None)) is None:
                return False
            self._chunk_offset += len(self._chunk)
            self._chunk, self._at = chunk, 0
        return True

    def _member(self) -> Iterator[bytes]:
        name, offset = self.codec.name, self._chunk_offset + self._at
        what = f"the {name} member at byte {offset}" if self._in_archive else f"the {name} data"
        self._starts.append((self._position, offset))
        member, content = self.codec.new(), b""
        held: list[bytes] = []
        held_bytes = 0
        while not member.eof:
            fed = memoryview(b"")
            if not content or (member.needs_input and len(content) < _STEP_BYTES):
                if not self._has_input():
                    yield from held
                    raise TruncatedError(f"{what} is truncated: it ends at byte {self._chunk_offset + self._at}")
                fed = memoryview(self._chunk)[self._at : self._at + self.codec.feed_bytes]
                self._at += len(fed)
            try:
                content = member.decompress(fed, _STEP_BYTES)
            except MemoryError:
                raise
            except Exception as error:  # each library has its own
                raise ReadError(f"{what} is corrupt") from error
            if content:
                if held_bytes >= _HELD_BYTES:
                    yield from held
                    held, held_bytes = [], 0
                held.append(content)
                held_bytes += len(content)
                self._position += len(content)
        self._at -= len(member.unused_data or b"")
        yield from held
