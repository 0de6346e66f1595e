"""Rows as Arrow record batches, for Parquet and for Dask."""

from typing import Any

from ..._base.extras import require
from ...frames._arrow import arrow_type
from ...frames._cells import cell
from .._records import Result
from .table import Row, Table


class Batches:
    def __init__(self, table: Table) -> None:
        self._arrow, self._table = require("pyarrow", "crawl"), table
        fields = [(column.name, arrow_type(self._arrow, column.kind)) for column in table.columns]
        self.schema = self._arrow.schema(fields, metadata=table.metadata)

    def cells(self, result: Result[Any]) -> list[Row]:
        kinds = [column.kind for column in self._table.columns]
        return [list(map(cell, kinds, row)) for row in self._table.rows(result)]

    def batch(self, rows: list[Row]) -> Any:
        """A table of these rows of cells. Not a `RecordBatch`, in which a column cannot hold 2 GB."""
        arrays = [self._arrow.array([row[n] for row in rows], field.type) for n, field in enumerate(self.schema)]
        return self._arrow.Table.from_arrays(arrays, schema=self.schema)
