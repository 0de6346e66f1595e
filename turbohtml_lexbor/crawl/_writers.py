"""Rows to JSON Lines, CSV and Parquet, in files that appear only when they are complete."""

import csv
import io
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, Protocol

from .._base.extras import require
from ._arrow import Batcher
from ._tables import Row, Table
from ._text import spreadsheet_cell, to_json

SUFFIXES = (".jsonl", ".jsonl.gz", ".parquet", ".csv")


class Writer(Protocol):
    def encode(self, row: Row) -> Any:
        """The part of the work that any thread may do."""

    def write(self, encoded: list[Any]) -> None: ...


class _Sink(Protocol):
    def write(self, data: bytes, /) -> int: ...


class JSONLinesWriter:
    def __init__(self, file: _Sink, *, indented: bool = False) -> None:
        self._file, self._indented = file, indented

    def encode(self, row: Row) -> bytes:
        return to_json(row, indented=self._indented).encode() + b"\n"

    def write(self, encoded: list[bytes]) -> None:
        self._file.write(b"".join(encoded))


class CSVWriter:
    def __init__(self, file: _Sink, table: Table) -> None:
        self._file, self._columns = file, list(table.columns)
        self.write([self.encode({name: name for name in self._columns})])

    def encode(self, row: Row) -> bytes:
        line = io.StringIO()
        # Quoted, so that a spreadsheet which splits at semicolons does not find a formula in the middle of a cell.
        csv.writer(line, quoting=csv.QUOTE_NONNUMERIC).writerow(self._cell(row[name]) for name in self._columns)
        return line.getvalue().encode()

    def write(self, encoded: list[bytes]) -> None:
        self._file.write(b"".join(encoded))

    @staticmethod
    def _cell(value: object) -> object:
        if isinstance(value, list | dict):
            return to_json(value) if value else None
        return spreadsheet_cell(value) if isinstance(value, str) else value


class ParquetWriter:
    def __init__(self, file: _Sink, table: Table) -> None:
        self._batcher = Batcher(table)
        self._parquet = require("pyarrow.parquet", "crawl").ParquetWriter(
            file, self._batcher.schema, compression="zstd", use_dictionary=False, write_statistics=["url", "error"]
        )

    def encode(self, row: Row) -> list[object]:
        return self._batcher.encode(row)

    def write(self, encoded: list[list[object]]) -> None:
        for cells in encoded:
            self._batcher.add(cells)
            if self._batcher.is_full:
                self._parquet.write_batch(self._batcher.take())

    def __enter__(self) -> "ParquetWriter":
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        with self._parquet:
            if failure is None and not self._batcher.is_empty:
                self._parquet.write_batch(self._batcher.take())


@contextmanager
def open_writer(path: str, table: Table) -> Iterator[Writer]:
    """A writer of the kind that the path's suffix, one of `SUFFIXES`, names."""
    name = path.lower()
    with ExitStack() as stack:
        file = stack.enter_context(_whole_or_absent(path))
        if name.endswith(".parquet"):
            yield stack.enter_context(ParquetWriter(file, table))
        elif name.endswith(".csv"):
            yield CSVWriter(file, table)
        elif name.endswith(".gz"):
            import gzip

            # No name or time in the header, so the same pages give the same bytes. Higher levels hold the run back.
            yield JSONLinesWriter(stack.enter_context(gzip.GzipFile("", "wb", 4, file, mtime=0)))
        else:
            yield JSONLinesWriter(file)


@contextmanager
def _whole_or_absent(path: str) -> Iterator[io.BufferedWriter]:
    path = os.path.realpath(path)
    if os.path.exists(path) and not os.path.isfile(path):
        with open(path, "wb") as file:  # a named pipe or a device must not be replaced, and a folder fails here
            yield file
        return
    folder, name = os.path.split(path)
    draft = os.path.join(folder, f".{name[:50]}.{os.urandom(4).hex()}.part")
    try:
        with open(draft, "xb") as file:
            with suppress(OSError):
                os.chmod(draft, os.stat(path).st_mode & 0o777)  # a private file stays private when it is replaced
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)
    except BaseException:
        with suppress(OSError):
            os.remove(draft)
        raise
