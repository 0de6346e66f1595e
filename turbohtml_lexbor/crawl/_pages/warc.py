"""The records of a WARC file that may hold a page. Segments are joined here, and damage is located."""

import io
from collections.abc import Iterator
from datetime import datetime
from typing import Any, NamedTuple

from ..._base.extras import require
from .._failures import Unreadable
from .._inputs.responses import in_utc
from .._inputs.signatures import WARC
from .blocks import Header, capture_in, longest_block
from .captures import Capture
from .compression import Members
from .content import MAX_HEADER_BYTES, Content

_NO_END = 1 << 62
_SEGMENTS_COST = 4096  # the bytes that an unfinished record counts for, beside its block


class Start(NamedTuple):
    """A place from which the archive can be read anew: in the file, and in its decompressed content."""

    offset: int
    position: int


class _Segments:
    """A record that goes on in `continuation` records. Its block is kept only as far as it could be a page."""

    def __init__(self, header: Header) -> None:
        self.header, self.block = header, io.BytesIO()
        self.count = self.length = 0


class Archive:
    """One WARC file, whose content `chunks` has from `position` on. `members` is its compression, if it has any."""

    def __init__(self, chunks: Iterator[bytes], members: Members | None, position: int, name: str, limit: int) -> None:
        self._new_record = require("fastwarc.warc", "crawl").WarcRecord
        self._content, self._members, self._name, self._limit = Content(chunks, position, _NO_END), members, name, limit
        self._unfinished: dict[str, _Segments] = {}
        self._unfinished_bytes = 0

    def __iter__(self) -> Iterator[tuple[Capture, Start | None]]:
        """Each capture, with its record's start if reading can begin there. Damage raises `Unreadable`."""
        content, where, byte = self._content, "at", f"byte {self._content.position}"
        try:
            while content.skip_spaces():
                if not WARC.startswith(content.peek(len(WARC))):
                    raise Unreadable("what follows is not a record")
                position = content.position
                offset = position if self._members is None else self._members.member_at(position)
                where = "in the record at"
                byte = f"byte {position} of the decompressed data" if offset is None else f"byte {offset}"
                start = None if offset is None or self._unfinished else Start(offset, position)
                captures = self._read_record(byte)
                where = "after the record at"
                for capture in captures:
                    yield capture, start
                    start = None
        except Unreadable as error:
            yield from ((capture, None) for capture in self._give_up(0))
            raise Unreadable(f"the archive is damaged {where} {byte}: {error}") from error
        yield from ((capture, None) for capture in self._give_up(0))

    def _read_record(self, byte: str) -> list[Capture]:
        content, record = self._content, self._new_record()
        record.set_bytes_content(text := content.take_header())
        try:
            record.parse_warc_headers(max_header_len=MAX_HEADER_BYTES)
        except OSError as error:
            raise Unreadable(f"its header is corrupt or truncated ({error})") from error
        fields = {name.lower(): value for name, value in reversed(record.headers.items())}
        length = fields.get("content-length", "")
        if not (text.endswith(b"\n\r\n") and length.isascii() and length.isdigit() and len(length) < 19):
            raise Unreadable("its header is corrupt or truncated")
        content.end = content.position + int(length)

        kind, captures = fields.get("warc-type", "").lower(), []
        if kind == "continuation":
            captures = self._continue(fields.get("warc-segment-origin-id", ""), fields)
        elif kind in ("response", "resource"):
            url = fields.get("warc-target-uri", "")
            header = Header(
                (url[1:].removesuffix(">") if url.startswith("<") else url) or None,  # WARC 1.0 allows brackets
                f"{self._name}, record at {byte}",
                _date_of(record),
                fields.get("content-type", ""),
                fields.get("warc-identified-payload-type", ""),
                kind == "response",
                "warc-truncated" in fields,
            )
            if "warc-segment-number" in fields:
                captures = self._give_up_on(name := fields.get("warc-record-id", ""))
                self._unfinished[name] = _Segments(header)
                captures += self._continue(name, fields)
            else:
                captures = self._capture(header, content)
        if missing := content.skip_rest():
            raise Unreadable(f"it is truncated, {missing} bytes short of its length")
        content.end = _NO_END
        return captures

    def _capture(self, header: Header, block: Content) -> list[Capture]:
        capture = capture_in(header, block, self._new_record, self._limit)
        return [] if capture is None else [capture]

    def _continue(self, name: str, fields: dict[str, str]) -> list[Capture]:
        segments, content, most = self._unfinished.get(name), self._content, longest_block(self._limit)
        if segments is None:  # its first part, in another file, has had its row
            return []
        if fields.get("warc-segment-number") != str(segments.count + 1):
            return self._give_up_on(name)
        segments.count += 1
        segments.length += content.end - content.position
        self._unfinished_bytes += segments.block.write(content.take(min(most - segments.block.tell(), _NO_END)))
        if "warc-truncated" in fields:
            segments.header = segments.header._replace(is_partial=True)
        return self._joined(name) if "warc-segment-total-length" in fields else self._give_up(2 * most)

    def _joined(self, name: str) -> list[Capture]:
        segments = self._unfinished.pop(name)
        self._unfinished_bytes -= segments.block.tell()
        return self._capture(segments.header, Content(iter([segments.block.getvalue()]), 0, segments.length))

    def _give_up_on(self, name: str) -> list[Capture]:
        if name not in self._unfinished:
            return []
        header = self._unfinished[name].header
        error = "the record is in segments, and the next is not in this archive: join the files, as with cat"
        return [header.failed(error, capture.page.status) for capture in self._joined(name)]

    def _give_up(self, most_bytes: int) -> list[Capture]:
        """Give up on the oldest unfinished records, until the rest take less than this much memory."""
        captures = []
        while self._unfinished and self._unfinished_bytes + _SEGMENTS_COST * len(self._unfinished) > most_bytes:
            captures += self._give_up_on(next(iter(self._unfinished)))
        return captures


def _date_of(record: Any) -> datetime | None:
    try:
        return None if (date := record.record_date) is None else in_utc(date)
    except (ValueError, OverflowError):
        return None
