"""A table's rows as a pandas, Polars or Arrow table. Each function needs only its own library."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime, timedelta
from decimal import Decimal
from types import ModuleType
from typing import Any

from .._base.extras import require
from .._base.version import VERSION as PACKAGE_VERSION
from ._cells import DECIMAL_DIGITS, DECIMAL_PLACES
from ._columns import JSON, Column, ColumnType, Instant, JSONObject, ListOf, Struct
from ._table import VERSION, RecordTable, Row, Table

_PANDAS_TYPES: dict[ColumnType, str] = {
    str: "string",
    JSON: "string",
    JSONObject: "string",
    bool: "boolean",
    int: "Int64",
    float: "float64",
    date: "datetime64[us]",
    datetime: "datetime64[us]",
    Instant: "datetime64[us]",
    timedelta: "timedelta64[us]",
}


def arrow_schema(table: Table | RecordTable, kind: str | None = None) -> Any:
    """Return a table's Arrow schema. With the name of its `kind`, the schema has the metadata of a file."""
    pa = require("pyarrow", "arrow")
    schema = pa.schema([(column.name, _arrow_type(pa, column.type)) for column in table.columns])
    metadata = {"turbohtml.schema_version": str(VERSION), "turbohtml.kind": kind, "turbohtml.version": PACKAGE_VERSION}
    return schema if kind is None else schema.with_metadata(metadata)


def arrow_table(table: Table | RecordTable, rows: Sequence[Row], kind: str | None = None) -> Any:
    """Return the rows as an Arrow `Table`. It is not a `RecordBatch`, in which a column cannot hold 2 GB."""
    pa, schema = require("pyarrow", "arrow"), arrow_schema(table, kind)
    arrays = [pa.array(cells, field.type) for field, (_, cells) in zip(schema, _by_column(table, rows), strict=True)]
    return pa.Table.from_arrays(arrays, schema=schema)


def pandas_frame(table: Table | RecordTable, rows: Sequence[Row]) -> Any:
    pd = require("pandas", "pandas")
    series = {column.name: _pandas_series(pd, column.type, cells) for column, cells in _by_column(table, rows)}
    return pd.DataFrame(series, index=pd.RangeIndex(len(rows)), copy=False)


def polars_frame(table: Table | RecordTable, rows: Sequence[Row]) -> Any:
    pl = require("polars", "polars")
    try:
        return pl.from_arrow(arrow_table(table, rows))  # five to ten times as fast for lists and structs
    except ImportError:
        schema = {column.name: _polars_type(pl, column.type) for column in table.columns}
        return pl.DataFrame([list(map(_decoded, row)) for row in rows], schema, orient="row")


def _decoded(cell: object) -> object:
    return cell.decode() if isinstance(cell, bytes) else cell


def _by_column(table: Table | RecordTable, rows: Sequence[Row]) -> Iterator[tuple[Column, Sequence[Any]]]:
    return zip(table.columns, zip(*rows, strict=True) if rows else [()] * len(table.columns), strict=True)


def _arrow_type(pa: ModuleType, type: ColumnType) -> Any:
    if isinstance(type, ListOf):
        return pa.list_(_arrow_type(pa, type.member))
    if isinstance(type, Struct):
        return pa.struct([(column.name, _arrow_type(pa, column.type)) for column in type.columns])
    if type is str or issubclass(type, JSON):
        return pa.string()
    return {
        bool: pa.bool_(),
        int: pa.int64(),
        float: pa.float64(),
        Decimal: pa.decimal128(DECIMAL_DIGITS, DECIMAL_PLACES),
        date: pa.date32(),
        datetime: pa.timestamp("us"),
        Instant: pa.timestamp("us", "UTC"),
        timedelta: pa.duration("us"),
    }[type]


def _pandas_series(pd: ModuleType, type: ColumnType, cells: Sequence[Any]) -> Any:
    dtype = _PANDAS_TYPES.get(type, "object")
    if type in (JSON, JSONObject):
        try:
            pa = require("pyarrow", "arrow")
        except ImportError:
            return pd.Series(list(map(_decoded, cells)), dtype=dtype)
        return pd.Series(pd.StringDtype().__from_arrow__(pa.array(cells, pa.large_string())))
    if type not in (date, datetime, Instant, timedelta):
        return pd.Series(cells, dtype=dtype)
    # pandas 2 converts a list by way of nanoseconds, which overflow at 292 years.
    naive = [moment and moment.replace(tzinfo=None) for moment in cells] if type is Instant else cells
    series = pd.Series(require("numpy", "pandas").array(naive, dtype=dtype))
    return series.dt.tz_localize("UTC") if type is Instant else series


def _polars_type(pl: ModuleType, type: ColumnType) -> Any:
    if isinstance(type, ListOf):
        return pl.List(_polars_type(pl, type.member))
    if isinstance(type, Struct):
        return pl.Struct({column.name: _polars_type(pl, column.type) for column in type.columns})
    if issubclass(type, JSON):
        return str
    # Polars takes the other Python types as they are, with times in microseconds.
    return {Decimal: pl.Decimal(DECIMAL_DIGITS, DECIMAL_PLACES), Instant: pl.Datetime("us", "UTC")}.get(type, type)
