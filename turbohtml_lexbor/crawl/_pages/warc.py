"""Divide a WARC file into records, join their segments, and locate any damage."""

import io
from collections.abc import Iterator
from typing import NamedTuple

from .._errors import ReadError
from .._inputs.head import Head
from .._inputs.signatures import WARC
from .captures import Capture
from .compression import Members
from .cursor import NO_END, Cursor
from .records import BlockDigest, capture_in, longest_block

_SEGMENTS_COST = 4096  # the bytes that an unfinished record counts for, beside its block


class Start(NamedTuple):
    """A point from which the archive can be read anew: in the file, and in its decompressed content."""

    offset: int
    position: int


class _Segments:
    """A record that goes on in `continuation` records. Its block is kept only as far as it could be a page."""

    def __init__(self, warc: Head, source: str) -> None:
        self.warc, self.source, self.block = warc, source, io.BytesIO()
        self.count = self.length = 0
        self.is_truncated = False


class Archive:
    """One WARC file, whose content `chunks` has from `position` on. `members` is its compression, if it has any."""

    def __init__(self, chunks: Iterator[bytes], members: Members | None, position: int, name: str, limit: int) -> None:
        self._cursor, self._members, self._name, self._limit = Cursor(chunks, position), members, name, limit
        self._has_checksums = members is not None and members.codec.name == "gzip"  # in LZ4 and Zstandard, optional
        self._unfinished: dict[str, _Segments] = {}
        self._unfinished_bytes = 0

    def __iter__(self) -> Iterator[tuple[Capture, Start | None]]:
        """Yield each capture, with its record's start if reading can begin there. Damage raises `ReadError`."""
        cursor, where, byte = self._cursor, "at", f"byte {self._cursor.position}"
        try:
            while cursor.skip_spaces():
                if not WARC.startswith(cursor.peek(len(WARC))):
                    raise ReadError("what follows is not a record")
                position = cursor.position
                offset = position if self._members is None else self._members.member_at(position)
                where = "in the record at"
                byte = f"byte {position} of the decompressed data" if offset is None else f"byte {offset}"
                start = None if offset is None or self._unfinished else Start(offset, position)
                captures = self._read_record(f"{self._name}, record at {byte}")
                where = "after the record at"
                for capture in captures:
                    yield capture, start
                    start = None
        except ReadError as error:
            yield from ((capture, None) for capture in self._give_up(0))
            raise ReadError(f"the archive is damaged {where} {byte}: {error}") from error
        yield from ((capture, None) for capture in self._give_up(0))

    def _read_record(self, source: str) -> list[Capture]:
        cursor = self._cursor
        warc = Head(text := cursor.take_header())
        if (length := warc.length()) is None or not text.endswith((b"\n\r\n", b"\n\n")):
            raise ReadError("its header is corrupt or truncated")
        cursor.end = cursor.position + length

        kind, captures = warc.first("warc-type").lower(), []
        is_checked = kind in ("response", "resource", "continuation") and not self._has_checksums
        digest = BlockDigest.of(warc) if is_checked else None
        cursor.on_bytes = digest.update if digest else None
        name = warc.first("warc-segment-origin-id" if kind == "continuation" else "warc-record-id")
        if kind == "continuation":
            captures = self._continue(name, warc)
        elif kind in ("response", "resource") and warc.first("warc-segment-number"):
            captures = self._give_up_on(name)
            self._unfinished[name] = _Segments(warc, source)
            captures += self._continue(name, warc)
        elif kind in ("response", "resource", "revisit"):
            captures = [capture_in(warc, source, cursor, self._limit)]
        if missing := cursor.skip_rest():
            raise ReadError(f"it is truncated, {missing} bytes short of its length")
        cursor.end, cursor.on_bytes = NO_END, None
        if digest and not digest.matches():  # whatever its type is said to be, since the damage may be there
            error = "the record is damaged: it does not match its WARC-Block-Digest"
            return [capture._replace(error=error) for capture in captures or self._give_up_on(name)]
        return captures

    def _continue(self, name: str, warc: Head) -> list[Capture]:
        segments, cursor, most = self._unfinished.get(name), self._cursor, longest_block(self._limit)
        if segments is None:  # its first part, in another file, has had its row
            return []
        if warc.first("warc-segment-number") != str(segments.count + 1):
            return self._give_up_on(name)
        segments.count += 1
        segments.length += cursor.end - cursor.position
        segments.is_truncated |= bool(warc.first("warc-truncated"))
        self._unfinished_bytes += segments.block.write(cursor.take(min(most - segments.block.tell(), NO_END)))
        return [self._join(name)] if warc.first("warc-segment-total-length") else self._give_up(2 * most)

    def _join(self, name: str) -> Capture:
        segments = self._unfinished.pop(name)
        self._unfinished_bytes -= segments.block.tell()
        block = Cursor(iter([segments.block.getvalue()]), 0, segments.length)
        capture = capture_in(segments.warc, segments.source, block, self._limit)
        return capture._replace(truncated=capture.truncated or segments.is_truncated)

    def _give_up_on(self, name: str) -> list[Capture]:
        if name not in self._unfinished or ((capture := self._join(name)).needs_sniffing and not capture.body):
            return []
        error = "the record is in segments, and the next is not in this archive: join the files, as with cat"
        return [capture._replace(error=error)]

    def _give_up(self, most_bytes: int) -> list[Capture]:
        """Give up on the oldest unfinished records, until the rest take less than this much memory."""
        captures = []
        while self._unfinished and self._unfinished_bytes + _SEGMENTS_COST * len(self._unfinished) > most_bytes:
            captures += self._give_up_on(next(iter(self._unfinished)))
        return captures
