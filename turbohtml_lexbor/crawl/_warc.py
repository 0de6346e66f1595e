"""The HTML responses in a WARC file. FastWARC parses the records; damage and size are watched for here."""

from collections.abc import Iterator
from typing import Any

from .._base.errors import Error, LimitError
from .._base.extras import require
from . import _http
from ._failures import Unreadable, describe
from ._records import Page
from ._streams import Gunzip

SIGNATURE = b"WARC/"
_MAX_HEADER_BYTES = 1 << 20


class _File:
    """Chunks, as the file that FastWARC wants."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = chunks
        self._chunk = b""
        self._used = self._position = 0

    def read(self, size: int) -> bytes:
        if self._used == len(self._chunk):
            self._chunk, self._used = next(self._chunks, b""), 0
        part = self._chunk[self._used : self._used + size]
        self._used += len(part)
        self._position += len(part)
        return part

    def tell(self) -> int:
        return self._position


def read_archive(chunks: Iterator[bytes], gunzip: Gunzip | None, name: str, limit: int) -> Iterator[Page]:
    """The pages in a decompressed archive. Damage ends them with an `Unreadable` that says where it is."""
    records = require("fastwarc.warc", "crawl").ArchiveIterator(
        _File(chunks), parse_http=False, stream_detect=False, max_header_len=_MAX_HEADER_BYTES
    )
    place = "in its first record"
    try:
        for record in records:
            start = _start(record.stream_pos, gunzip)
            place = f"in the record at {start}"
            page = _read_record(record, f"{name}, record at {start}", limit)
            place = f"after the record at {start}"
            if page is not None:
                yield page
    except (Unreadable, OSError) as error:
        reason = str(error) if isinstance(error, Unreadable) else f"the data is corrupt or truncated ({error})"
        raise Unreadable(f"the archive is damaged {place}: {reason}") from error


def _start(position: int, gunzip: Gunzip | None) -> str:
    offset = position if gunzip is None else gunzip.member_at(position)
    return f"byte {position} of the decompressed data" if offset is None else f"byte {offset}"


def _read_record(record: Any, source: str, limit: int) -> Page | None:
    """Read a record to its end, since FastWARC says nothing of one that is cut short."""
    headers = record.headers
    if not headers.get("Content-Length", "").isdigit():
        raise Unreadable("its header is corrupt or truncated")
    if headers.get("WARC-Type", "").lower() != "response" or not record.is_http:
        _finish(record, 0)
        return None
    url = headers.get("WARC-Target-URI", "").removeprefix("<").removesuffix(">") or None  # WARC 1.0 allows brackets
    try:
        record.parse_http(auto_decode="none", max_header_len=_MAX_HEADER_BYTES, quirks_mode=True)
    except OSError as error:
        record.consume()
        return Page(b"", url, None, source, f"the HTTP header cannot be read ({error})")

    content_type = record.http_headers.get("Content-Type", "")
    declared = _http.media_type(content_type or headers.get("WARC-Identified-Payload-Type", ""))
    if declared and declared not in _http.HTML_TYPES:
        _finish(record, 0)
        return None
    applied = _http.codings(
        *record.http_headers.get_multiple("Content-Encoding"), *record.http_headers.get_multiple("Transfer-Encoding")
    )
    # A coding's framing can make a body longer than its page.
    too_large = record.content_length > (2 * limit + 65536 if applied else limit)
    body = record.reader.read(min(1024, record.content_length) if too_large else record.content_length)
    _finish(record, len(body))
    try:
        if too_large:
            if not declared and not applied and not _http.looks_like_markup(body):
                return None
            raise LimitError("max_input_bytes", limit)
        html = _http.decode(body, applied, limit, partial="WARC-Truncated" in headers)
    except (Error, MemoryError) as error:
        return Page(b"", url, None, source, describe(error))
    return Page(html, url, _http.charset(content_type), source) if declared or _http.looks_like_markup(html) else None


def _finish(record: Any, already_read: int) -> None:
    length = record.content_length
    missing = length - already_read - record.consume()
    if missing:
        raise Unreadable(f"it is truncated, {missing} bytes short of its length")
