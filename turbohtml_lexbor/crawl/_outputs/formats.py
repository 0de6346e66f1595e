"""The kinds of file. Each is a run of pieces that are only ever added to, which is what lets a run be resumed."""

import io
import json
import os
import zlib
from collections.abc import Callable
from typing import IO, Any

from ... import _extraction, _linked_data
from ..._base.extras import require
from ...frames._table import Row, Table
from ...frames._text import NumberText, spreadsheet_cell, to_json
from .._failures import describe
from .._jobs.job import Job, Reader, failed, has_address
from .._records import Page, Result
from .batches import Batches

_ROW_GROUP_BYTES = 16 << 20
_GZIP_LEVEL = 4  # higher levels hold the run back


class Format:
    """`encode` runs on any thread. `pack` makes one piece of many pages' parts, and `head` is the first piece.

    If there is a `convert`, the pieces are a draft, from which it writes the real file at the end.
    """

    head = b""
    gathers = False  # whether small pieces are a waste
    keeps_errors = True  # whether a failed page leaves a trace in the file
    convert: Callable[[IO[bytes], IO[bytes]], None] | None = None

    def __init__(self, job: Job) -> None:
        self.job = job

    def process(self, page: Page, name: str, number: int = 0) -> tuple[Result[Any], Any]:
        """A page's result and its part of the file. `name` is what to call it, and `number` is its input's."""
        result = self.job.run(page, self.reader(page, number))
        try:
            return result, self.encode(result, name)
        except Exception as failure:  # under raised limits, items can nest deeper than Python recurses
            result = failed(page, f"its metadata cannot be written ({describe(failure)})")
            return result, self.encode(result, name)

    def reader(self, page: Page, number: int) -> Reader | None:
        """A shorter way from a page to what `encode` needs, if there is one."""
        return None

    def encode(self, result: Result[Any], name: str) -> Any:
        raise NotImplementedError

    def pack(self, parts: list[Any]) -> bytes:
        return b"".join(parts)


def _read_as_json(job: Job, page: Page, base_url: str | None) -> object:
    return _extraction.encoded_data(page.html, base_url, job.formats, page.encoding, "repair", job.limits)


class JSONLines(Format):
    def __init__(self, job: Job, *, indented: bool = False) -> None:
        super().__init__(job)
        self._table, self._indented = Table(job.kind.record_class, text=True), indented
        self._names = [column.name for column in self._table.columns]
        self._template = ("{" + ", ".join(f'"{name}": %b' for name in self._names) + "}\n").encode()

    def reader(self, page: Page, number: int) -> Reader | None:
        return _read_as_json if self.job.name == "structured_data" and not self._indented else None

    def encode(self, result: Result[Any], name: str) -> bytes:
        rows = self._table.rows(result)
        if self.job.name == "structured_data" and not self._indented:
            return self._template % tuple([value if type(value) is bytes else _json_of(value) for value in rows[0]])
        objects = [dict(zip(self._names, row, strict=True)) for row in rows]
        return "".join([to_json(members, indented=self._indented) + "\n" for members in objects]).encode()


def _json_of(value: object) -> bytes:
    return b"null" if value is None else b"%d" % value if type(value) is int else to_json(value).encode()


class CSV(Format):
    """Not by the csv module, which before Python 3.12 cannot both quote all text and leave null bare."""

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self._table = Table(job.kind.record_class, text=True)
        self.head = self._line([column.name for column in self._table.columns]).encode()

    def encode(self, result: Result[Any], name: str) -> bytes:
        return "".join(map(self._line, self._table.rows(result))).encode()

    def _line(self, row: Row) -> str:
        return ",".join(map(self._cell, row)) + "\r\n"

    @staticmethod
    def _cell(value: object) -> str:
        if value is None or value in ([], {}):
            return ""
        if isinstance(value, NumberText):
            return value
        if isinstance(value, int | float):
            return to_json(value).replace("null", "")
        # Quoted, so that a spreadsheet which splits at semicolons does not find a formula in the middle of a cell.
        text = spreadsheet_cell(value) if isinstance(value, str) else to_json(value)
        return '"' + text.replace('"', '""') + '"'


class Parquet(Format):
    """A Parquet file is worthless without its footer, so the draft is a series of Arrow streams."""

    gathers = True

    def __init__(self, job: Job, *, typed: bool = False) -> None:
        super().__init__(job)
        self.batches = Batches(Table(job.kind.record_class, decimals=typed), job.name)
        self.convert = self._convert
        self._arrow = require("pyarrow", "crawl")

    def reader(self, page: Page, number: int) -> Reader | None:
        return _read_as_json if self.job.name == "structured_data" else None

    def encode(self, result: Result[Any], name: str) -> list[Row]:
        return self.batches.cells(result)

    def pack(self, parts: list[list[Row]]) -> bytes:
        piece, ipc = io.BytesIO(), self._arrow.ipc
        options = ipc.IpcWriteOptions(compression="lz4", use_threads=False)
        with ipc.new_stream(piece, self.batches.schema, options=options) as stream:
            stream.write_table(self.batches.batch([row for rows in parts for row in rows]))
        return piece.getvalue()

    def _convert(self, draft: IO[bytes], file: IO[bytes]) -> None:
        end, schema, ipc = draft.seek(0, os.SEEK_END), self.batches.schema, self._arrow.ipc
        draft.seek(0)
        # The least and greatest of a long text are of no use to a query, and can be as long as the column.
        indexed = [
            "url",
            "error",
            *(field.name for field in schema if field.type.num_fields == 0 and field.type != "string"),
        ]
        with require("pyarrow.parquet", "crawl").ParquetWriter(
            file, schema, compression="zstd", use_dictionary=False, write_statistics=indexed
        ) as writer:
            while draft.tell() < end:
                group, size = [], 0
                while draft.tell() < end and size < _ROW_GROUP_BYTES:
                    group.append(ipc.open_stream(draft, options=ipc.IpcReadOptions(use_threads=False)).read_all())
                    size += group[-1].nbytes
                if (table := self._arrow.concat_tables(group)).num_rows:
                    writer.write_table(table)


class NQuads(Format):
    """As Web Data Commons writes a crawl: the graph of each statement is its page."""

    keeps_errors = False

    def reader(self, page: Page, number: int) -> Reader:
        from hashlib import blake2b

        def read(job: Job, page: Page, base_url: str | None) -> bytes:
            # From the page and not from a count, so that the files of separate runs can be joined.
            assert isinstance(page.html, bytes)
            marks = (number, page.source, page.url, len(page.html), zlib.crc32(page.html))
            identity = blake2b(ascii(marks).encode(), digest_size=12)
            return _linked_data.page_nquads(
                page.html,
                base_url,
                graph_name=_graph_name(page),
                blank_prefix=f"n{identity.hexdigest()}b",
                formats=job.formats,
                encoding=page.encoding,
                limits=job.limits,
            )[0]

        return read

    def encode(self, result: Result[bytes], name: str) -> bytes:
        return result.data or b""


def _graph_name(page: Page) -> str | None:
    if page.url is None or has_address(page) or page.url != page.source or "://" in page.url:
        return page.url
    from pathlib import Path

    return Path(os.path.abspath(page.url)).as_uri()


class Report(Format):
    """Findings, as a compiler prints its own."""

    keeps_errors = False

    def encode(self, result: Result[Any], name: str) -> bytes:
        from ...audit import finding_line

        return "".join([finding_line(name, finding) + "\n" for finding in result.data or ()]).encode()


class SARIF(Format):
    """The log is one JSON value, so the draft has a line for each page."""

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self.convert = self._convert

    def encode(self, result: Result[Any], name: str) -> bytes:
        return json.dumps([name, result.error, [finding.to_dict() for finding in result.data or ()]]).encode() + b"\n"

    def _convert(self, draft: IO[bytes], file: IO[bytes]) -> None:
        from codecs import getwriter

        from ...audit import Finding, SarifWriter

        with SarifWriter(getwriter("utf-8")(file)) as writer:
            for name, error, findings in map(json.loads, draft):
                writer.write(name, [Finding(**fields) for fields in findings])
                if error is not None:
                    writer.fail(name, error)


class Gzipped(Format):
    """Each piece is a gzip member, with no name or time in it, so the same pages give the same bytes."""

    gathers = True

    def __init__(self, inner: Format) -> None:
        super().__init__(inner.job)
        self._inner, self.keeps_errors = inner, inner.keeps_errors
        self.head = self.pack([inner.head])

    def process(self, page: Page, name: str, number: int = 0) -> tuple[Result[Any], Any]:
        return self._inner.process(page, name, number)

    def pack(self, parts: list[bytes]) -> bytes:
        stream = zlib.compressobj(_GZIP_LEVEL, wbits=16 + zlib.MAX_WBITS)
        return stream.compress(self._inner.pack(parts)) + stream.flush()


BY_SUFFIX: dict[str, Callable[[Job], Format]] = {
    ".jsonl": JSONLines,
    ".jsonl.gz": lambda job: Gzipped(JSONLines(job)),
    ".parquet": Parquet,
    ".csv": CSV,
    ".nq": NQuads,
    ".nq.gz": lambda job: Gzipped(NQuads(job)),
    ".sarif": SARIF,
}
