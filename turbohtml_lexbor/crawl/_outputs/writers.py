"""A writer for each kind of file. A file is a run of pieces that only grows, which is what lets a run be resumed."""

import codecs
import io
import json
import os
import zlib
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from hashlib import blake2b
from pathlib import Path
from typing import IO, Any

from ... import _extraction, _linked_data
from ..._base.extras import require
from ..._base.limits import Limits
from ...frames._encoding import to_json_bytes
from ...frames._libraries import arrow_schema, arrow_table
from ...frames._table import Row, Table
from ...frames._text import NumberText, spreadsheet_cell, to_json
from .._errors import describe
from .._jobs.job import Job, has_url, result_of
from .._jobs.kinds import Reader, public
from .._records import Page, Result

_ROW_GROUP_BYTES = 16 << 20
_GZIP_LEVEL = 4  # higher levels hold the run back


class Writer:
    """Turns each page into its part of the output, on any thread. In this base class the part is the `Result`.

    `pack` makes one piece of many parts, and `head` is the first piece. If the writer `converts`, the pieces are a
    draft, from which `convert` writes the real file at the end.
    """

    head = b""
    gathers = False  # whether small pieces are a waste
    keeps_errors = True  # whether a failed page leaves a trace in the file
    converts = False
    shortcut: Reader | None = None  # a quicker way from a page to what `encode` needs
    note: str | None = None  # something that the user should know of the finished file

    def __init__(self, job: Job) -> None:
        self.job = job

    def process(self, page: Page, number: int, is_plain: bool) -> tuple[Result[Any], Any, str | None]:
        """Return the result of a page from input `number`, its part, and any error in that.

        Unless the result `is_plain`, its data may be in a form that only this writer knows.
        """
        result = self.job.run(page, None if is_plain else self.shortcut)
        try:
            return result, *self.encode(result, page)
        except Exception as failure:  # under raised limits, items can nest deeper than Python recurses
            result = result_of(page, None, f"its metadata cannot be written ({describe(failure)})")
            return result, *self.encode(result, page)

    def encode(self, result: Result[Any], page: Page) -> tuple[Any, str | None]:
        url = self.job.url_in_table(page)
        return result if url == result.url else replace(result, url=url), result.error

    def pack(self, parts: list[Any]) -> bytes:
        return b"".join(parts)

    def convert(self, draft: IO[bytes], file: IO[bytes]) -> None:
        raise NotImplementedError


class _TableWriter(Writer):
    is_text = True

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self.table = Table(public(job.kind.record), job.columns, job.typed, self.is_text)
        if job.name == "structured_data" and job.columns is None:
            self.shortcut = _read_as_json

    def encode(self, result: Result[Any], page: Page) -> tuple[Any, str | None]:
        rows = self.table.rows(super().encode(result, page)[0])
        misfits = [f"{page.source}: {row[1]}" for row in rows if row[1] is not None]
        return self.encode_rows(rows), result.error or (misfits[0] if misfits else None)

    def encode_rows(self, rows: list[Row]) -> Any:
        return rows


def _read_as_json(page: Page, base_url: str | None, limits: Limits, formats: Iterable[str] | None = None) -> object:
    return _extraction.encoded_data(page.html, base_url, formats, page.encoding, "repair", limits)


class JSONLines(_TableWriter):
    def __init__(self, job: Job) -> None:
        super().__init__(job)
        members = [to_json(name).replace("%", "%%") + ": %b" for name in self.table.names]
        self._template = ("{" + ", ".join(members) + "}\n").encode()

    def encode_rows(self, rows: list[Row]) -> bytes:
        if self.job.name == "structured_data":  # most of whose cells are JSON already
            return self._template % tuple([cell if type(cell) is bytes else to_json_bytes(cell) for cell in rows[0]])
        return "".join([to_json(dict(zip(self.table.names, row, strict=True))) + "\n" for row in rows]).encode()


class CSV(_TableWriter):
    """This does not use the csv module, which before Python 3.12 cannot both quote all text and leave null bare."""

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self.head = self.encode_rows([self.table.names])

    def encode_rows(self, rows: list[Row]) -> bytes:
        return "".join([",".join(map(_csv_cell, row)) + "\r\n" for row in rows]).encode()


def _csv_cell(value: object) -> str:
    if value is None or value in ([], {}):
        return ""
    if isinstance(value, NumberText):
        return value
    if isinstance(value, int | float):
        return to_json(value).replace("null", "")
    # It is quoted, so that a spreadsheet which splits at semicolons does not find a formula in the middle of a cell.
    text = spreadsheet_cell(value) if isinstance(value, str) else to_json(value)
    return '"' + text.replace('"', '""') + '"'


class Parquet(_TableWriter):
    """A Parquet file is worthless without its footer, so the draft is a series of Arrow streams."""

    gathers = converts = True
    is_text = False

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self._arrow = require("pyarrow", "crawl")
        self._schema = arrow_schema(self.table, job.name)

    def pack(self, parts: list[list[Row]]) -> bytes:
        piece, ipc = io.BytesIO(), self._arrow.ipc
        options = ipc.IpcWriteOptions(compression="lz4", use_threads=False)
        with ipc.new_stream(piece, self._schema, options=options) as stream:
            stream.write_table(arrow_table(self.table, [row for rows in parts for row in rows]))
        return piece.getvalue()

    def convert(self, draft: IO[bytes], file: IO[bytes]) -> None:
        end, ipc = draft.seek(0, os.SEEK_END), self._arrow.ipc
        draft.seek(0)
        # The least and greatest of a long text are of no use to a query, and can be as long as the column.
        short = [field.name for field in self._schema if field.type.num_fields == 0 and field.type != "string"]
        with require("pyarrow.parquet", "crawl").ParquetWriter(
            file, self._schema, compression="zstd", use_dictionary=False, write_statistics=["url", "error", *short]
        ) as writer:
            while draft.tell() < end:
                group, size = [], 0
                while draft.tell() < end and size < _ROW_GROUP_BYTES:
                    group.append(ipc.open_stream(draft, options=ipc.IpcReadOptions(use_threads=False)).read_all())
                    size += group[-1].nbytes
                if (table := self._arrow.concat_tables(group)).num_rows:
                    writer.write_table(table)


class NQuads(Writer):
    """As in Web Data Commons, the graph of each statement is its page."""

    keeps_errors = False

    def process(self, page: Page, number: int, is_plain: bool) -> tuple[Result[Any], Any, str | None]:
        lines = self.job.run(page, partial(self._read, number))
        return self.job.run(page) if is_plain else lines, lines.data or b"", lines.error

    def _read(self, number: int, page: Page, base_url: str | None, limits: Limits, **options: Any) -> bytes:
        # Blank nodes are named after the page and not by a count, so that the files of separate runs can be joined.
        content = page.html if isinstance(page.html, bytes) else page.html.encode()
        marks = ascii((number, page.source, page.url, len(content), zlib.crc32(content)))
        name = self.job.url_in_table(page)
        if name and not has_url(page) and "://" not in name and name == page.source:
            name = Path(os.path.abspath(name)).as_uri()
        options |= {"graph_name": name, "blank_prefix": f"n{blake2b(marks.encode(), digest_size=12).hexdigest()}b"}
        options |= {"encoding": page.encoding, "limits": limits, "unify_schema_org": True}
        return _linked_data.page_nquads(page.html, base_url, **options)


class SARIF(Writer):
    """The log is one JSON value, so the draft has a line for each page."""

    converts = True

    def encode(self, result: Result[Any], page: Page) -> tuple[bytes, str | None]:
        findings = [finding.to_dict() for finding in result.data or ()]
        name = page.url or self.job.base_url or page.source
        return json.dumps([name, result.error, findings]).encode() + b"\n", result.error

    def convert(self, draft: IO[bytes], file: IO[bytes]) -> None:
        with public("audit.SarifWriter")(codecs.getwriter("utf-8")(file)) as writer:
            for name, error, findings in map(json.loads, draft):
                writer.write(name, [public("audit.Finding")(**fields) for fields in findings])
                if error is not None:
                    writer.fail(name, error)
        if writer.omitted:
            self.note = f"the log is as large as GitHub takes, so it lacks the {writer.omitted:,} least severe findings"


class _Gzipped(Writer):
    """Each piece is a gzip member, with no name or time in it, so the same pages give the same bytes."""

    gathers = True

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self.head = self.pack([])  # or a file with no rows would not be gzip

    def pack(self, parts: list[bytes]) -> bytes:
        stream = zlib.compressobj(_GZIP_LEVEL, wbits=16 + zlib.MAX_WBITS)
        return stream.compress(b"".join(parts)) + stream.flush()


class GzippedJSONLines(_Gzipped, JSONLines): ...


class GzippedNQuads(_Gzipped, NQuads): ...


BY_SUFFIX: dict[str, type[Writer]] = {
    ".jsonl": JSONLines,
    ".jsonl.gz": GzippedJSONLines,
    ".parquet": Parquet,
    ".csv": CSV,
    ".nq": NQuads,
    ".nq.gz": GzippedNQuads,
    ".sarif": SARIF,
}
# These files can hold only one kind.
KIND_BY_SUFFIX = {".nq": "quads", ".nq.gz": "quads", ".sarif": "findings"}
