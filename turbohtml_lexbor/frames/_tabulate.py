"""A caller's records, checked and laid out column by column."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from .._base.errors import wrong_type
from .._base.record import Record
from .._base.records import StructuredData
from ..schemaorg import View
from ._cells import cell
from ._columns import Column, Kind, columns_of, with_floats
from ._views import common_class, view_columns


class Cells(NamedTuple):
    height: int
    columns: list[tuple[str, Kind, list[Any]]]


def tabulate(records: Iterable[object], record_class: type | None, decimals: bool = False) -> Cells:
    """The records' cells, column by column. None gives a row of nulls."""
    if isinstance(records, (str, bytes)) or not isinstance(records, Iterable):
        raise wrong_type("records", "an iterable of records, such as a list", records)
    if record_class is not None and not isinstance(record_class, type):
        raise wrong_type("record_class", "a class or None", record_class)
    rows = list(records)
    columns = []
    for name, exact, read in _columns_for(rows, record_class):
        kind = exact if decimals else with_floats(exact)
        columns.append((name, kind, [None if row is None else cell(kind, read(row)) for row in rows]))
    return Cells(len(rows), columns)


def _columns_for(rows: list[Any], record_class: type | None) -> tuple[Column, ...]:
    first = next((row for row in rows if row is not None), None)
    if record_class is None:
        if first is None:
            return ()
        record_class = common_class(rows) if isinstance(first, View) else type(first)
    bases = [base for base in record_class.__mro__ if issubclass(base, Record)]
    known = next((base for base in bases if "__dataclass_fields__" in vars(base) or issubclass(base, View)), None)
    if known is None:
        raise TypeError(f"cannot make a table of {record_class.__name__}, which is not one of turbohtml's records")
    for index, row in enumerate(rows):
        if row is not None and not isinstance(row, known):
            raise TypeError(
                f"a table takes records of one class, here {known.__name__}, "
                f"but the one at index {index} is of class {type(row).__name__}"
            )
    if issubclass(known, View):
        return view_columns(known)
    is_result = bool(getattr(known, "__parameters__", None))
    return columns_of(known, {"data": _class_of_data(rows)} if is_result else None)


def _class_of_data(results: list[Any]) -> object:
    """A `crawl.Result` is generic, so only its values tell its kind."""
    values = [result.data for result in results if result is not None and result.data is not None]
    if values and isinstance(values[0], list):
        return list[next((type(value[0]) for value in values if value), str)]  # type: ignore[misc]
    return type(values[0]) if values else StructuredData
