"""An HTTP body as it was sent, made into the page: chunks joined and compression undone, within the size limit."""

import io
import re
import zlib
from collections.abc import Callable, Iterator

from .._base.extras import require
from ._failures import Unreadable
from ._streams import GZIP_SIGNATURE, INFLATE_BYTES, CutShort, chunks_of, join

HTML_TYPES = ("text/html", "application/xhtml+xml")

_CHUNK_HEADER = re.compile(rb"(?:\r?\n)?([0-9A-Fa-f]{1,16})[ \t]*(?:;[^\n]*)?\r?\n")
_MARKUP = re.compile(rb"(?:\xef\xbb\xbf)?\s*<[!?A-Za-z]")
_CHARSET = re.compile(r""";\s*charset\s*=\s*["']?([^\s;,"']+)""", re.IGNORECASE)


def media_type(content_type: str) -> str:
    return re.split("[;,]", content_type, maxsplit=1)[0].strip().lower()


def charset(content_type: str) -> str | None:
    found = _CHARSET.search(content_type)
    return found[1] if found else None


def looks_like_markup(body: bytes) -> bool:
    return _MARKUP.match(body) is not None


def codings(*headers: str) -> list[str]:
    """The codings that Content-Encoding and Transfer-Encoding headers name, in the order they were applied."""
    names = (name.strip().lower() for header in headers for name in header.split(","))
    return [name for name in names if name not in ("", "identity")]


def decode(body: bytes, applied: list[str], limit: int, *, partial: bool = False) -> bytes:
    """Undo the codings. `partial` says that the crawler cut the body short on purpose."""
    for name in reversed(applied):
        if not body:
            break
        try:
            if name not in _DECODERS:
                raise Unreadable(f"the body has the unknown encoding {name[:40]!r}")
            body = join(_DECODERS[name](body), limit, partial=partial)
        except Unreadable:
            # Many crawlers store the decoded body under the original headers, and servers name codings wrongly.
            if not looks_like_markup(body):
                raise
    return body


def _unchunk(body: bytes) -> Iterator[bytes]:
    # FastWARC's reader refuses the padded sizes and bare line feeds that servers send and browsers take.
    if not _CHUNK_HEADER.match(body):
        yield body  # the crawler joined the chunks, and left the header
        return
    position = 0
    while header := _CHUNK_HEADER.match(body, position):
        size = int(header[1], 16)
        if size == 0:
            return
        position = min(header.end() + size, len(body))
        yield body[header.end() : position]
    if len(body) - position > 20:  # more than a part of a chunk's header
        raise Unreadable("the chunked body is corrupt")
    raise CutShort("the chunked body is truncated")


def _inflate(body: bytes, window: int, name: str) -> Iterator[bytes]:
    stream = zlib.decompressobj(window)
    while not stream.eof:
        try:
            content = stream.decompress(body, INFLATE_BYTES)
        except zlib.error as error:
            raise Unreadable(f"the {name} body is corrupt") from error
        if not content and not stream.eof:
            raise CutShort(f"the {name} body is truncated")
        yield content
        body = stream.unconsumed_tail
        # Another member may follow. Anything else after the end is ignored, as browsers ignore it.
        if stream.eof and stream.unused_data.startswith(GZIP_SIGNATURE):
            body, stream = stream.unused_data, zlib.decompressobj(window)


def _gunzip(body: bytes) -> Iterator[bytes]:
    return _inflate(body, 16 + zlib.MAX_WBITS, "gzip")


def _deflate(body: bytes) -> Iterator[bytes]:
    # Servers send this coding both with and without RFC 1950's header.
    has_header = body[0] & 15 == 8 and int.from_bytes(body[:2], "big") % 31 == 0
    return _inflate(body, zlib.MAX_WBITS if has_header else -zlib.MAX_WBITS, "deflate")


def _brotli(body: bytes) -> Iterator[bytes]:
    brotli = require("brotli", "crawl")
    stream = brotli.Decompressor()
    while not stream.is_finished():
        try:
            content = stream.process(body, output_buffer_limit=INFLATE_BYTES)
        except brotli.error as error:
            raise Unreadable("the Brotli body is corrupt") from error
        if not content and not stream.is_finished():
            raise CutShort("the Brotli body is truncated")
        yield content
        body = b""


def _zstandard(body: bytes) -> Iterator[bytes]:
    return chunks_of(require("fastwarc.stream_io", "crawl").ZstdReader(io.BytesIO(body)))


_DECODERS: dict[str, Callable[[bytes], Iterator[bytes]]] = {
    "chunked": _unchunk,
    "gzip": _gunzip,
    "x-gzip": _gunzip,
    "deflate": _deflate,
    "br": _brotli,
    "zstd": _zstandard,
}
