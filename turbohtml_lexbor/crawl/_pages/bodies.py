"""Decode an HTTP body: join its chunks and undo its compression, within the size limit."""

import re
from collections.abc import Callable, Iterable, Iterator

from .._errors import ReadError, TruncatedError
from .._inputs.chunks import join
from .._inputs.signatures import looks_like_markup
from . import compression

_MAX_CODINGS = 5  # as curl allows, since each can cost as much as the size limit
_CHUNK_HEADER = re.compile(rb"(?:\r?\n)?([0-9A-Fa-f]{1,16})[ \t]*(?:;[^\n]*)?\r?\n")


def codings(*headers: str) -> tuple[str, ...]:
    """Return the codings that Content-Encoding and Transfer-Encoding headers name, in the order they were applied."""
    names = ",".join(headers).lower().replace(",", " ").split()
    return tuple([name for name in names if name != "identity"])


def decode(body: bytes, applied: tuple[str, ...], limit: int, *, partial: bool = False) -> bytes:
    """Undo the codings. `partial` says that the crawler cut the body short on purpose."""
    if len(applied) > _MAX_CODINGS:
        raise ReadError(f"the body has more than {_MAX_CODINGS} encodings")
    for name in reversed(applied):
        if not body:
            break
        try:
            if name not in _DECODERS:
                raise ReadError(f"the body has the unknown encoding {name[:40]!r}")
            body = join(_DECODERS[name](body), limit, partial=partial)
        except ReadError:
            # Many crawlers store the decoded body under the original headers, and servers name codings wrongly.
            if not looks_like_markup(body):
                raise
    return body


def _unchunk(body: bytes) -> Iterator[bytes]:
    # This accepts the padded sizes and bare line feeds that servers send and browsers take.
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
        raise ReadError("the chunked body is corrupt")
    raise TruncatedError("the chunked body is truncated")


def _by(codec: compression.Codec) -> Callable[[bytes], Iterable[bytes]]:
    return lambda body: compression.Members(iter([body]), codec)


def _deflate(body: bytes) -> Iterable[bytes]:
    # Servers send this coding both with and without RFC 1950's header.
    has_header = body[0] & 15 == 8 and int.from_bytes(body[:2], "big") % 31 == 0
    return _by(compression.ZLIB if has_header else compression.RAW_DEFLATE)(body)


_DECODERS: dict[str, Callable[[bytes], Iterable[bytes]]] = {
    "chunked": _unchunk,
    "gzip": _by(compression.GZIP),
    "x-gzip": _by(compression.GZIP),
    "deflate": _deflate,
    "br": _by(compression.BROTLI),
    "zstd": _by(compression.ZSTANDARD),
}
