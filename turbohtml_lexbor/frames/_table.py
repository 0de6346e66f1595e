"""The one table of each class of record, from which frames, the command's files and Dask's partitions are all made.

A table of pages has the record's columns between those that tell of the page. Its columns begin with those that
earlier releases wrote, in their order. Raise `VERSION` when a column changes its type or meaning.
"""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import chain
from operator import attrgetter
from typing import Any

from .._base.errors import wrong_type
from .._base.record import Record
from .._base.records import StructuredData
from ._cells import MisfitError, cell_or_null, misfit_message, text_converter, typed_converter
from ._columns import RENAMED, UTC_SUFFIX, Column, ColumnType, Instant, Layout, ListOf, Struct, record_layout

VERSION = 3

Row = list[Any]

_PAGE_TYPES = {"url": str, "error": str, "status": int, "fetched": Instant, "input": str, "truncated": bool}
_PAGE_COLUMNS = [Column(name, type, attrgetter(name)) for name, type in _PAGE_TYPES.items()]
# In a summary or a StructuredData, `status` and `fetched` follow the last column of version 1.
_LAST_OF_VERSION_1 = ("sources", "dublin_core")
_MOST_MISFITS = 3  # named in one message


class RecordTable:
    """The columns of a class of records, and the conversion of records into rows.

    `columns` are dotted paths, or None for the class's own. With `decimals`, prices are exact decimals and not floats.
    With `text`, cells are for JSON Lines and CSV. `sample` are schema.org views by which to choose the columns.
    """

    def __init__(
        self,
        record_class: type[Record],
        columns: Iterable[str] | None = None,
        decimals: bool = False,
        text: bool = False,
        sample: Sequence[Any] = (),
    ) -> None:
        own, self._prepare = _layout(record_class, _checked_paths(columns), sample)
        if text and columns is None:  # as in `to_dict`
            own = [column for column in own if (record_class, column.name) != (StructuredData, "problems")]
        if not (decimals or text):
            own = [column._replace(type=_with_floats(column.type)) for column in own]
        self.columns: Sequence[Column] = own
        self._converter = text_converter if text else typed_converter
        self._parts = [(column.read, self._converter(column.type)) for column in own]

    def rows(self, records: list[Any], misfits: dict[int, list[str]]) -> list[Row]:
        """Return a row for each record. A value that does not fit is null, and `misfits` tells why by row index."""
        rows, parts = list[Row](), self._parts
        for record in self._prepare(records) if records else ():
            try:
                rows.append([None if (value := read(record)) is None else convert(value) for read, convert in parts])
            except MisfitError:
                found = misfits[len(rows)] = []
                rows.append([self._cell(column, record, found) for column in self.columns])
        return rows

    def _cell(self, column: Column, record: Any, misfits: list[str]) -> Any:
        value = None
        try:
            value = column.read(record)
            return None if value is None else self._converter(column.type)(value)
        except MisfitError as misfit:
            if value is not None and isinstance(column.type, ListOf | Struct):
                return cell_or_null(column.type, value, column.name, misfits)
            # Text that cannot be read as a time is reported once for its two columns.
            name = column.name.removesuffix(UTC_SUFFIX) if value is None else column.name
            if (message := misfit_message(name, misfit.args[0])) not in misfits:
                misfits.append(message)
            return None


class Table:
    """The table of the results of many pages, with the arguments of `RecordTable`. Threads can share one."""

    def __init__(
        self,
        record_class: type[Record],
        columns: Iterable[str] | None = None,
        decimals: bool = False,
        text: bool = False,
        sample: Sequence[Any] = (),
    ) -> None:
        paths = _checked_paths(columns)
        if paths is not None:  # the page's columns are always there
            members = {*getattr(record_class, "__dataclass_fields__", ()), *getattr(record_class, "_properties", ())}
            of_page = _PAGE_TYPES.keys() - members
            paths = [path for path in paths if path not in of_page]
        self._records = RecordTable(record_class, paths, decimals, text, sample)
        own = [column._replace(name=RENAMED.get(column.name, column.name)) for column in self._records.columns]
        if paths is not None or _is_schemaorg(record_class):
            self._cut = len(own)
        else:
            self._cut = next((n + 1 for n, column in enumerate(own) if column.name in _LAST_OF_VERSION_1), 0)
        self.columns: Sequence[Column] = self._joined(_PAGE_COLUMNS, own)
        self.names = [column.name for column in self.columns]
        converter = text_converter if text else typed_converter
        self._page_parts = [(column.read, converter(column.type)) for column in _PAGE_COLUMNS]
        # A page that failed has empty formats, so that a reader of JSON need not test for null.
        is_formats = record_class is StructuredData
        self._blank = self._records.rows([StructuredData()], {}) if is_formats else [[None] * len(own)]

    def rows(self, result: Any) -> list[Row]:
        """Return a row for each record of a `crawl.Result`, or one row if its `data` is None.

        A value that does not fit its column is null, and the row's `error` says so.
        """
        page = [None if (value := read(result)) is None else convert(value) for read, convert in self._page_parts]
        data, misfits = result.data, dict[int, list[str]]()
        own = self._blank if data is None else self._records.rows(data if isinstance(data, list) else [data], misfits)
        rows = [self._joined(page, cells) for cells in own]
        for index, messages in misfits.items():
            rows[index][1] = "; ".join(filter(None, [page[1], misfits_message(messages)]))
        return rows

    def _joined(self, page: list[Any], own: list[Any]) -> list[Any]:
        url, error, status, fetched, input, truncated = page
        return [url, error, *own[: self._cut], status, fetched, *own[self._cut :], input, truncated]


def misfits_message(messages: list[str]) -> str:
    rest = len(messages) - _MOST_MISFITS
    return "; ".join(messages[:_MOST_MISFITS]) + (f"; and {rest:,} more" if rest > 0 else "")


def tabulate_results(
    results: Iterable[Any], record_class: type[Record], columns: Iterable[str] | None = None, decimals: bool = False
) -> tuple[Table, list[Row]]:
    """Return the table of a frame, and its rows. For a schema.org type, the things found decide the columns."""
    sample = []
    if columns is None and _is_schemaorg(record_class):
        results = list(results)
        sample = [view for result in results for view in records_of(result)]
    table = Table(record_class, columns, decimals, sample=sample)
    return table, list(chain.from_iterable(map(table.rows, results)))


def records_of(result: Any) -> list[Any]:
    return result.data if isinstance(result.data, list) else [] if result.data is None else [result.data]


def _is_schemaorg(cls: type) -> bool:
    return hasattr(cls, "_properties")


def _layout(cls: type[Record], paths: list[str] | None, sample: Sequence[Any]) -> Layout:
    if not _is_schemaorg(cls):
        return record_layout(cls, paths)
    from ._schemaorg import view_layout  # which loads the vocabulary and the rich-result rules

    return view_layout(cls, paths, sample)


def _checked_paths(columns: Iterable[str] | None) -> list[str] | None:
    if columns is None:
        return None
    if isinstance(columns, str | bytes) or not isinstance(columns, Iterable):
        raise wrong_type("columns", "a list of names, such as ['name', 'offers.price']", columns)
    paths = list(columns)
    for path in paths:
        if not isinstance(path, str):
            raise wrong_type("a column's name", "a str", path)
    return paths


def _with_floats(type: ColumnType) -> ColumnType:
    if isinstance(type, ListOf):
        return ListOf(_with_floats(type.member))
    if isinstance(type, Struct):
        return type._replace(columns=tuple(part._replace(type=_with_floats(part.type)) for part in type.columns))
    return float if type is Decimal else type
