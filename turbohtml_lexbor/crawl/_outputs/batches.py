"""Rows as Arrow tables, for Parquet and for Dask."""

from typing import Any

from ...frames._libraries import arrow_schema, arrow_table
from ...frames._table import Row, Table


class Batches:
    def __init__(self, table: Table, kind: str) -> None:
        self._table, self._kind = table, kind
        self.schema, self.cells = arrow_schema(table, kind), table.rows

    def batch(self, rows: list[Row]) -> Any:
        return arrow_table(self._table, rows, self._kind)
