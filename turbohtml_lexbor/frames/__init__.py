"""Records as pandas, Polars and Arrow tables, one row for each.

The columns and their types depend only on the class of the records, never on what the pages held. Prices are
floats, times are in UTC, and an item's `properties` are JSON text. A value that its column cannot hold is null.
"""

from __future__ import annotations

from collections.abc import Iterable
from datetime import date, datetime, timedelta
from decimal import Decimal
from types import ModuleType
from typing import TYPE_CHECKING, Any

from .._base.extras import require as _require
from . import _columns
from ._arrow import arrow_type as _arrow_type
from ._cells import DECIMAL_DIGITS as _DIGITS
from ._cells import DECIMAL_PLACES as _PLACES

if TYPE_CHECKING:
    import pandas
    import polars
    import pyarrow

    from .._base.record import Record
    from ._tabulate import Cells

__all__ = ["to_arrow", "to_pandas", "to_polars"]

_PANDAS_TYPES: dict[object, str] = {
    str: "string",
    _columns.JSON: "string",
    bool: "boolean",
    int: "Int64",
    float: "float64",
    date: "datetime64[us]",
    datetime: "datetime64[us]",
    timedelta: "timedelta64[us]",
}


def to_pandas(records: Iterable[Record | None], *, record_class: type[Record] | None = None) -> pandas.DataFrame:
    """A pandas DataFrame of records, such as summaries, entities or items, all of one class.

    None, as `schema.product` gives for a page with no product, is a row of nulls. Pass `record_class` to get the
    columns even when there is no record to tell the class by. Needs the `pandas` extra.
    """
    pd = _require("pandas", "pandas")
    table = _cells_of(records, record_class)
    series = {name: _pandas_series(pd, kind, cells) for name, kind, cells in table.columns}
    frame: pandas.DataFrame = pd.DataFrame(series, index=pd.RangeIndex(table.height))
    return frame


def to_polars(
    records: Iterable[Record | None], *, record_class: type[Record] | None = None, decimals: bool = False
) -> polars.DataFrame:
    """A Polars DataFrame of records, such as summaries, entities or items, all of one class.

    None, as `schema.product` gives for a page with no product, is a row of nulls. Pass `record_class` to get the
    columns even when there is no record to tell the class by. With `decimals`, prices are decimals and not floats.
    Needs the `polars` extra.
    """
    pl = _require("polars", "polars")
    table = _cells_of(records, record_class, decimals)
    series = [pl.Series(name, cells, dtype=_polars_type(pl, kind)) for name, kind, cells in table.columns]
    frame: polars.DataFrame = pl.DataFrame(series)
    return frame


def to_arrow(
    records: Iterable[Record | None], *, record_class: type[Record] | None = None, decimals: bool = False
) -> pyarrow.Table:
    """An Arrow Table of records, such as summaries, entities or items, all of one class.

    None, as `schema.product` gives for a page with no product, is a row of nulls. Pass `record_class` to get the
    columns even when there is no record to tell the class by. With `decimals`, prices are decimals and not floats,
    as in the command's `--typed` files. Needs the `arrow` extra.
    """
    pa = _require("pyarrow", "arrow")
    table = _cells_of(records, record_class, decimals)
    arrays = {name: pa.array(cells, type=_arrow_type(pa, kind)) for name, kind, cells in table.columns}
    frame: pyarrow.Table = pa.table(arrays)
    return frame


def _cells_of(records: Iterable[object], record_class: type | None, decimals: bool = False) -> Cells:
    from ._tabulate import tabulate  # which loads schema.org's classes, and the command needs only the columns

    return tabulate(records, record_class, decimals)


def _pandas_series(pd: ModuleType, kind: _columns.Kind, cells: list[Any]) -> Any:
    dtype = _PANDAS_TYPES.get(kind, "object")
    if kind not in (date, datetime, timedelta):
        return pd.Series(cells, dtype=dtype)
    # pandas 2 converts a list by way of nanoseconds, which overflow at 292 years.
    naive = [moment and moment.replace(tzinfo=None) for moment in cells] if kind is datetime else cells
    series = pd.Series(_require("numpy", "pandas").array(naive, dtype=dtype))
    return series.dt.tz_localize("UTC") if kind is datetime else series


def _polars_type(pl: ModuleType, kind: _columns.Kind) -> Any:
    if isinstance(kind, _columns.ListOf):
        return pl.List(_polars_type(pl, kind.member))
    if isinstance(kind, _columns.Struct):
        return pl.Struct({column.name: _polars_type(pl, column.kind) for column in kind.columns})
    return {
        str: pl.String,
        _columns.JSON: pl.String,
        bool: pl.Boolean,
        int: pl.Int64,
        float: pl.Float64,
        Decimal: pl.Decimal(_DIGITS, _PLACES),
        date: pl.Date,
        datetime: pl.Datetime("us", "UTC"),
        timedelta: pl.Duration("us"),
    }[kind]
