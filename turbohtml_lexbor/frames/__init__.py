"""Records, or the results of `crawl.extract_many`, as pandas, Polars and Arrow tables.

The records are all of one class, such as summaries, entities, items or schema.org views. None, as `schema.product`
gives for a page with no product, is a row of nulls. Results give the table that the command writes, with each page's
`url` and `error`. A value that does not fit its column is null, and is reported in the row's `error`, or else by a
warning.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from . import _libraries, _tabulate

if TYPE_CHECKING:
    import pandas
    import polars
    import pyarrow

    from .._base.record import Record

__all__ = ["to_arrow", "to_pandas", "to_polars"]


def to_pandas(
    records: Iterable[Record | None],
    *,
    record_class: type[Record] | None = None,
    columns: Iterable[str] | None = None,
    decimals: bool = False,
) -> pandas.DataFrame:
    """Return a pandas DataFrame with a row for each record, or for each record of each `crawl.Result`.

    `columns` are names or dotted paths, such as "offers.price". With `decimals`, prices are `Decimal` objects and not
    floats. `record_class` gives the columns where there may be no record. This needs the `pandas` extra.
    """
    frame: pandas.DataFrame = _libraries.pandas_frame(*_tabulate.tabulate(records, record_class, columns, decimals))
    return frame


def to_polars(
    records: Iterable[Record | None],
    *,
    record_class: type[Record] | None = None,
    columns: Iterable[str] | None = None,
    decimals: bool = False,
) -> polars.DataFrame:
    """Return a Polars DataFrame with a row for each record, or for each record of each `crawl.Result`.

    `columns` are names or dotted paths, such as "offers.price". With `decimals`, prices are decimals and not floats.
    `record_class` gives the columns where there may be no record. This needs the `polars` extra.
    """
    frame: polars.DataFrame = _libraries.polars_frame(*_tabulate.tabulate(records, record_class, columns, decimals))
    return frame


def to_arrow(
    records: Iterable[Record | None],
    *,
    record_class: type[Record] | None = None,
    columns: Iterable[str] | None = None,
    decimals: bool = False,
) -> pyarrow.Table:
    """Return an Arrow Table with a row for each record, or for each record of each `crawl.Result`.

    `columns` are names or dotted paths, such as "offers.price". With `decimals`, prices are decimals and not floats.
    `record_class` gives the columns where there may be no record. This needs the `arrow` extra.
    """
    table: pyarrow.Table = _libraries.arrow_table(*_tabulate.tabulate(records, record_class, columns, decimals))
    return table
