"""The HTML in a WARC file. FastWARC parses the records and their headers; damage and size are watched for here."""

import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple

from ..._base.errors import LimitError
from ..._base.extras import require
from .._failures import Unreadable, describe
from .._inputs.responses import HTML_TYPES, in_utc, media_type
from .._inputs.signatures import looks_like_markup
from .._records import Page
from . import bodies
from .captures import Capture
from .compression import Members

_MAX_HEADER_BYTES = 1 << 20
_HEAD_BYTES = 4096  # read first: enough for most HTTP headers
_BUFFER_BYTES = 1 << 20  # so that FastWARC takes a page in one call
_STATUS_LINE = re.compile(rb"\s*(?=HTTP/\d)", re.IGNORECASE)
_BLANK_LINE = re.compile(rb"\n\r?\n")


class Start(NamedTuple):
    """A place from which the archive can be read anew: in the file, and in its decompressed content."""

    offset: int
    position: int


class _Header(NamedTuple):
    """What is kept of a record's WARC header."""

    url: str | None
    source: str
    fetched: datetime | None
    content_type: str
    identified_type: str
    is_response: bool
    is_partial: bool


class _Segments:
    """A record that goes on in `continuation` records. Its block is kept only as far as it could be a page."""

    def __init__(self, header: _Header) -> None:
        self.header, self.block = header, io.BytesIO()
        self.count = self.length = 0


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


class Archive:
    """One WARC file, whose content `chunks` has from `position` on. `members` is its compression, if it has any."""

    def __init__(self, chunks: Iterator[bytes], members: Members | None, position: int, name: str, limit: int) -> None:
        self._warc = require("fastwarc.warc", "crawl")
        self._chunks, self._members, self._position, self._name, self._limit = chunks, members, position, name, limit
        self._most_bytes = 2 * limit + _MAX_HEADER_BYTES  # a coding's framing can make a body longer than its page
        self._unfinished: dict[str, _Segments] = {}
        self._unfinished_bytes = 0

    def __iter__(self) -> Iterator[tuple[Capture, Start | None]]:
        """Each capture, with its record's start if reading can begin there. Damage raises `Unreadable`."""
        records = self._warc.ArchiveIterator(
            _File(self._chunks),
            parse_http=False,
            stream_detect=False,
            max_header_len=_MAX_HEADER_BYTES,
            buffer_size=_BUFFER_BYTES,
        )
        where, start = "in", "its first record"
        try:
            for record in records:
                position = self._position + record.stream_pos
                offset = position if self._members is None else self._members.member_at(position)
                byte = f"byte {position} of the decompressed data" if offset is None else f"byte {offset}"
                where, start = "in", f"the record at {byte}"
                is_start = offset is not None and not self._unfinished
                captures = self._read(record, f"{self._name}, record at {byte}")
                where = "after"
                for capture in captures:
                    yield capture, Start(offset or 0, position) if is_start else None
                    is_start = False
        except (Unreadable, OSError) as error:
            yield from ((capture, None) for capture in self._give_up(0))
            reason = str(error) if isinstance(error, Unreadable) else f"the data is corrupt or truncated ({error})"
            raise Unreadable(f"the archive is damaged {where} {start}: {reason}") from error
        yield from ((capture, None) for capture in self._give_up(0))

    def _read(self, record: Any, source: str) -> list[Capture]:
        """Read a record to its end, since FastWARC says nothing of one that is cut short."""
        headers, reader, length = record.headers, record.reader, record.content_length
        if not headers.get("Content-Length", "").isdigit():
            raise Unreadable("its header is corrupt or truncated")
        kind, missing = headers.get("WARC-Type", "").lower(), length

        def read(size: int) -> bytes:
            nonlocal missing
            part: bytes = reader.read(size) if size else b""
            missing -= len(part)
            return part

        captures = []
        if kind == "continuation":
            captures = self._continue(headers.get("WARC-Segment-Origin-ID", ""), headers, read, length)
        elif kind in ("response", "resource"):
            header = _header(record, source, kind)
            if "WARC-Segment-Number" in headers:
                captures = self._give_up_on(name := headers.get("WARC-Record-ID", ""))
                self._unfinished[name] = _Segments(header)
                captures += self._continue(name, headers, read, length)
            else:
                captures = self._capture(header, read, length)
        if missing := missing - record.consume():
            raise Unreadable(f"it is truncated, {missing} bytes short of its length")
        return captures

    def _continue(self, name: str, headers: Any, read: Callable[[int], bytes], length: int) -> list[Capture]:
        segments = self._unfinished.get(name)
        if segments is None:  # its first part, in another file, has had its row
            return []
        if headers.get("WARC-Segment-Number", "").strip() != str(segments.count + 1):
            return self._give_up_on(name)
        segments.count += 1
        segments.length += length
        self._unfinished_bytes += segments.block.write(read(min(length, self._most_bytes - segments.block.tell())))
        if "WARC-Truncated" in headers:
            segments.header = segments.header._replace(is_partial=True)
        if "WARC-Segment-Total-Length" not in headers:
            return self._give_up(2 * self._most_bytes)
        return self._joined(name)

    def _joined(self, name: str) -> list[Capture]:
        segments = self._unfinished.pop(name)
        self._unfinished_bytes -= segments.block.tell()
        segments.block.seek(0)
        return self._capture(segments.header, segments.block.read, segments.length)

    def _give_up_on(self, name: str) -> list[Capture]:
        error = "the record is in segments, and the next is not in this archive: join the files, as with cat"
        pages = [capture.page for capture in self._joined(name)] if name in self._unfinished else []
        return [Capture(Page(b"", page.url, None, page.source, error, page.status, page.fetched)) for page in pages]

    def _give_up(self, most_bytes: int) -> list[Capture]:
        """Give up on the oldest unfinished records, until the rest take less than this much memory."""
        captures = []
        while self._unfinished and self._unfinished_bytes + _HEAD_BYTES * len(self._unfinished) > most_bytes:
            captures += self._give_up_on(next(iter(self._unfinished)))
        return captures

    def _capture(self, header: _Header, read: Callable[[int], bytes], length: int) -> list[Capture]:
        """The page in a record's block, if it has one."""
        url, source, fetched, content_type = header[:4]
        status, codings = None, bodies.codings()
        body = read(min(length, _HEAD_BYTES))
        unread = length - len(body)
        says_http = content_type.lower().startswith("application/http")
        content_type = "" if says_http else content_type
        # The block is believed before its WARC type, which may be missing or wrong.
        has_header = _STATUS_LINE.match(body) or (says_http and header.is_response and not looks_like_markup(body))
        while has_header:
            if not _BLANK_LINE.search(body, 1):
                body += read(more := min(unread, _MAX_HEADER_BYTES))
                unread -= more
            try:
                http, body = self._http_header(body.lstrip())
            except OSError as error:
                return [
                    Capture(Page(b"", url, None, source, f"the HTTP header cannot be read ({error})", None, fetched))
                ]
            status, content_type = http.status_code, ",".join(http.get_multiple("Content-Type"))
            codings = bodies.codings(*http.get_multiple("Content-Encoding"), *http.get_multiple("Transfer-Encoding"))
            has_header = None
            if status is not None and status < 200:  # an interim response comes before the real one
                body += read(more := min(unread, max(0, _HEAD_BYTES - len(body))))
                unread -= more
                has_header = _STATUS_LINE.match(body)

        declared, charset = media_type(content_type)
        declared = declared or media_type(header.identified_type)[0]
        is_unknown = declared is None or (declared == "application/octet-stream" and status is None)
        if not is_unknown and declared not in HTML_TYPES:
            return []
        if len(body) + unread > (self._most_bytes - _MAX_HEADER_BYTES // 2 if codings else self._limit):
            if is_unknown and not codings and not looks_like_markup(body):
                return []
            error = describe(LimitError("max_input_bytes", self._limit))
            return [Capture(Page(b"", url, None, source, error, status, fetched))]
        page = Page(body + read(unread), url, charset, source, None, status, fetched)
        return [Capture(page, codings, header.is_partial, is_unknown)]

    def _http_header(self, block: bytes) -> tuple[Any, bytes]:
        """The HTTP header with which the block begins, and what follows it."""
        end = blank.end() if (blank := _BLANK_LINE.search(block)) else len(block)
        message = self._warc.WarcRecord()
        message.set_bytes_content(block[:end])
        message.is_http = True
        message.parse_http(auto_decode="none", max_header_len=_MAX_HEADER_BYTES, quirks_mode=True)
        return message.http_headers, block[end:]


def _header(record: Any, source: str, kind: str) -> _Header:
    headers, fetched = record.headers, None
    with suppress(ValueError, OverflowError, AttributeError):  # a date that is missing or wrong
        fetched = in_utc(record.record_date)
    return _Header(
        headers.get("WARC-Target-URI", "").removeprefix("<").removesuffix(">") or None,  # WARC 1.0 allows brackets
        source,
        fetched,
        headers.get("Content-Type", ""),
        headers.get("WARC-Identified-Payload-Type", ""),
        kind == "response",
        "WARC-Truncated" in headers,
    )
