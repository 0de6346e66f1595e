"""A caller's records or results, checked and laid out as a table."""

import warnings
from collections.abc import Iterable, Sequence
from typing import Any

from .._base.errors import wrong_type
from .._base.record import Record
from ._table import RecordTable, Row, Table, misfits_message, records_of, tabulate_results


def tabulate(
    records: Iterable[object], record_class: type | None, columns: Iterable[str] | None, decimals: bool
) -> tuple[Table | RecordTable, list[Row]]:
    """Return the table of some records or of `crawl.Result`s, and its rows. None among records is a row of nulls."""
    if isinstance(records, str | bytes) or not isinstance(records, Iterable):
        raise wrong_type("records", "an iterable of records, such as a list", records)
    if record_class is not None and not isinstance(record_class, type):
        raise wrong_type("record_class", "a class or None", record_class)
    given: list[Any] = list(records)
    present = [record for record in given if record is not None]
    if present and _is_result(type(present[0])):
        _check_members(given, type(present[0]), allows_none=False)
        cls = _class_of([record for result in given for record in records_of(result)], record_class)
        return tabulate_results(given, cls, columns, decimals)
    cls = _class_of(given, record_class)
    table = RecordTable(cls, columns, decimals, sample=present)
    misfits: dict[int, list[str]] = {}
    rows = table.rows(present, misfits)
    if misfits:
        messages = [message for messages in misfits.values() for message in messages]
        warnings.warn(f"Some values were left null: {misfits_message(messages)}", stacklevel=3)
    if len(present) < len(given):
        filled, blank = iter(rows), [None] * len(table.columns)
        rows = [blank if record is None else next(filled) for record in given]
    return table, rows


def _is_result(cls: type) -> bool:
    return {"url", "data", "error"} <= getattr(cls, "__dataclass_fields__", {}).keys()


def _class_of(records: Sequence[Any], record_class: type | None) -> type[Record]:
    """Return the class whose table the records make, which is `Record` itself if nothing tells."""
    classes = [cls for cls in dict.fromkeys(map(type, records)) if cls is not type(None)]
    if record_class is not None and _is_result(record_class):
        record_class = None
    if not (record_class or classes):
        return Record
    if record_class is None and hasattr(classes[0], "_properties"):  # schema.org views have their common type
        views = [cls for cls in classes if hasattr(cls, "_properties")]
        record_class = next(base for base in views[0].__mro__ if all(issubclass(cls, base) for cls in views))
    record_class = record_class or classes[0]
    for base in record_class.__mro__:
        if issubclass(base, Record) and ("__dataclass_fields__" in vars(base) or "_properties" in vars(base)):
            _check_members(records, base, allows_none=True)
            return base
    raise TypeError(f"cannot make a table of {record_class.__name__}, which is not one of turbohtml's records")


def _check_members(records: Sequence[Any], cls: type, allows_none: bool) -> None:
    for index, record in enumerate(records):
        if not isinstance(record, cls) and not (allows_none and record is None):
            raise TypeError(
                f"a table takes records of one class, here {cls.__name__}, "
                f"but the one at index {index} is of class {type(record).__name__}"
            )
