"""Rows as Arrow record batches, for Parquet and for Dask."""

from typing import Any

from .. import __version__
from .._base.extras import require
from ._tables import SCHEMA_VERSION, Row, Table
from ._text import encodable, to_json

_BATCH_BYTES = 16 << 20
_BATCH_ROWS = 50_000


class Batcher:
    """Gathers encoded rows until they are worth a batch, which in Parquet is a row group."""

    def __init__(self, table: Table) -> None:
        self._arrow = arrow = require("pyarrow", "crawl")
        text = arrow.string()
        types = {"text": text, "json": text, "texts": arrow.list_(text), "float": arrow.float64(), "int": arrow.int64()}
        self._columns = table.columns
        self.schema = arrow.schema(
            [(name, types[kind]) for name, kind in self._columns.items()],
            metadata={
                "turbohtml.schema_version": str(SCHEMA_VERSION),
                "turbohtml.kind": table.kind,
                "turbohtml.version": __version__,
            },
        )
        self._rows: list[list[object]] = []
        self._bytes = 0

    def encode(self, row: Row) -> list[object]:
        return [_cell(row[name], kind) for name, kind in self._columns.items()]

    def add(self, cells: list[object]) -> None:
        self._rows.append(cells)
        self._bytes += sum(map(_size, cells))

    @property
    def is_empty(self) -> bool:
        return not self._rows

    @property
    def is_full(self) -> bool:
        return self._bytes >= _BATCH_BYTES or len(self._rows) >= _BATCH_ROWS

    def take(self) -> Any:
        rows, self._rows, self._bytes = self._rows, [], 0
        arrays = [self._arrow.array([row[n] for row in rows], field.type) for n, field in enumerate(self.schema)]
        return self._arrow.RecordBatch.from_arrays(arrays, schema=self.schema)


def _cell(value: Any, kind: str) -> object:
    if value is None:
        return None
    if kind == "json":
        return to_json(value).encode()
    if kind == "text":
        return encodable(value).encode()
    if kind == "texts":
        return [encodable(member).encode() for member in value]
    return None if kind == "int" and abs(value) >= 1 << 63 else value


def _size(cell: object) -> int:
    if isinstance(cell, list):
        return sum(map(len, cell))
    return len(cell) if isinstance(cell, bytes) else 8
