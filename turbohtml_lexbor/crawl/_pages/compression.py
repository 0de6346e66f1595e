"""Every compression, behind one loop over its members (in Zstandard and LZ4, its frames).

The libraries' file readers cannot tell where a member starts, which is how a WARC record is addressed, and
FastWARC's hold the GIL and take a file that is cut short for a whole one.
"""

import re
import sys
import zlib
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, Protocol

from ..._base.extras import require
from .._chores import Chore, helpers
from .._failures import CutShort, Unreadable
from .._inputs import signatures

_STEP_BYTES = 256 << 10  # the most that one call may give. ISA-L allocates this much for each
_HELD_BYTES = 1 << 20  # a member up to this size passes its checksum before any of it is used
_CHORE_BYTES = 4 << 20  # after which a chore leaves the rest of its block to the reader
_MAX_BLOCKS_AHEAD = 32  # one reader cannot feed more threads than this
_PADDING = re.compile(rb"\0*")


class _Decompressor(Protocol):
    """As the standard library's for bzip2, xz and Zstandard."""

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
    """By ISA-L, which takes under half of zlib's time."""
    isal = require("isal.igzip_lib", "crawl")
    return Codec("gzip", partial(isal.IgzipDecompressor, flag=isal.DECOMP_GZIP), signatures.GZIP + b"\x08")


def zstandard_with(dictionary: bytes) -> Codec:
    zstd = _zstd()
    return ZSTANDARD._replace(new=partial(zstd.ZstdDecompressor, zstd.ZstdDict(dictionary, is_raw=True)))


_Inflated = list[tuple[int, list[bytes]]]  # for each member, where it ends in its block, and its content
_Block = tuple[bytes, Chore[_Inflated] | None]


class Members:
    """The content of a series of members, which start at `offset` in their file and `position` in its content.

    With `in_archive`, anything but padding between members is damage; otherwise it ends them, as it does in a browser.
    With `ahead`, the other threads of the pool decompress what comes next.
    """

    def __init__(
        self,
        chunks: Iterator[bytes],
        codec: Codec,
        offset: int = 0,
        position: int = 0,
        *,
        in_archive: bool = False,
        ahead: bool = False,
    ) -> None:
        self._codec, self._position, self._in_archive = codec, position, in_archive
        self._blocks = _blocks_ahead(chunks, codec) if ahead else ((chunk, None) for chunk in chunks)
        self._block, self._at, self._block_offset = b"", 0, offset
        self._starts: deque[tuple[int, int]] = deque(maxlen=16)  # of the latest members: in the content, in the file

    def member_at(self, position: int) -> int | None:
        """The offset in the file of the member that starts at this position in the content, if one does."""
        for start, offset in reversed(self._starts):
            if start <= position:
                return offset if start == position else None
        return None

    def __iter__(self) -> Iterator[bytes]:
        while True:
            if self._at == len(self._block):
                if (block := self._next_block()) is None:
                    return
                for end, pieces in block[1].result() if block[1] else ():
                    self._starts.append((self._position, self._block_offset + self._at))
                    self._at, self._position = end, self._position + sum(map(len, pieces))
                    yield from pieces
            elif self._starts and not self._in_archive and not self._is_at_member():
                return
            elif self._starts and self._block[self._at] == 0:
                self._at = _PADDING.match(self._block, self._at).end()  # type: ignore[union-attr]
            else:
                yield from self._member()

    def _is_at_member(self) -> bool:
        signature, head = self._codec.signature, self._block[self._at : self._at + 4]
        if signature == signatures.ZSTANDARD and any(each.startswith(head) for each in signatures.SKIPPABLE_FRAMES):
            return True
        return signature is not None and signature.startswith(head[: len(signature)])

    def _next_block(self) -> _Block | None:
        block = next(self._blocks, None)
        self._block_offset += len(self._block)
        self._block, self._at = block[0] if block else b"", 0
        return block

    def _member(self) -> Iterator[bytes]:
        name, offset = self._codec.name, self._block_offset + self._at
        what = f"the {name} member at byte {offset}" if self._in_archive else f"the {name} data"
        self._starts.append((self._position, offset))
        member, content = self._codec.new(), b""
        held: list[bytes] = []
        held_bytes = 0
        while not member.eof:
            fed = memoryview(b"")
            if not content or (member.needs_input and len(content) < _STEP_BYTES):
                while self._at == len(self._block):
                    if (block := self._next_block()) is None:
                        yield from held
                        raise CutShort(f"{what} is truncated: it ends at byte {self._block_offset}")
                    if block[1]:
                        block[1].cancel()  # what looked like the start of a member was not one
                fed = memoryview(self._block)[self._at : self._at + self._codec.feed_bytes]
                self._at += len(fed)
            try:
                content = member.decompress(fed, _STEP_BYTES)
            except MemoryError:
                raise
            except Exception as error:  # each library has its own
                raise Unreadable(f"{what} is corrupt") from error
            if content:
                if held_bytes >= _HELD_BYTES:
                    yield from held
                    held, held_bytes = [], 0
                held.append(content)
                held_bytes += len(content)
                self._position += len(content)
        self._at -= len(member.unused_data or b"")
        yield from held

    def whole_members(self) -> _Inflated:
        """The sound members with which the first chunk begins. Whatever is wrong after them, the reader will find."""
        found: _Inflated = []
        self._next_block()
        with suppress(Unreadable):
            while self._at < len(self._block) and self._is_at_member():
                pieces = []
                for piece in self._member():
                    if self._position > _CHORE_BYTES:
                        return found
                    pieces.append(piece)
                found.append((self._at, pieces))
        return found


def _blocks_ahead(chunks: Iterator[bytes], codec: Codec) -> Iterator[_Block]:
    """The chunks, cut anew where a member seems to start, each with the chore of decompressing it.

    Nothing says where a member ends, and its signature can also occur inside one. So a chore's result is used only if
    the reader arrives at its block between two members, and is then what the reader would have got itself.
    """
    signature = codec.signature or b""
    waiting: deque[_Block] = deque()
    rest = b""

    def add(block: bytes) -> None:
        pool = helpers()
        is_likely = pool is not None and block.startswith(signature)
        waiting.append((block, pool.offer(Members(iter([block]), codec).whole_members) if pool and is_likely else None))

    try:
        for chunk in chunks:
            pool = helpers()
            cut = chunk.rfind(signature) if pool else -1
            cut = cut if cut > 0 else len(chunk)
            add(b"".join([rest, memoryview(chunk)[:cut]]) if pool or rest else chunk)
            rest = chunk[cut:]
            while len(waiting) > (min(pool.count + 1, _MAX_BLOCKS_AHEAD) if pool else 0):
                yield waiting.popleft()
    except Unreadable:
        yield from (*waiting, (rest, None))  # what was read before the failure comes first
        raise
    yield from (*waiting, (rest, None))
