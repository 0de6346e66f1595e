"""A kind's table: its record's columns, as `frames` defines them, between those that tell of the page.

Every later release must read these files: add columns at the end, and raise the version if one changes its meaning.
"""

from collections.abc import Callable
from datetime import datetime
from decimal import Decimal
from operator import attrgetter
from typing import Any

from ... import __version__
from ..._base.record import plain_value
from ..._base.records import StructuredData
from ...frames._columns import JSON, Column, Kind, ListOf, Struct, columns_of
from .._jobs.job import Job
from .._records import Result

Row = list[Any]

_RENAMED = {"url": "canonical_url"}  # `url` is the address that the page came from
_BEFORE = (Column("url", str, attrgetter("url")), Column("error", str, attrgetter("error")))
_AFTER = (Column("status", int, attrgetter("status")), Column("fetched", datetime, attrgetter("fetched")))
# `status` and `fetched` follow the first release's columns, if any, so that a new field moves no other column.
_LAST_OF_FIRST_RELEASE = ("sources", "dublin_core")


class Table:
    """Version 2 if `typed`. In version 1, prices and times are text, and all that nests is JSON but a list of texts."""

    def __init__(self, job: Job, typed: bool = False) -> None:
        self.metadata = {
            "turbohtml.schema_version": "2" if typed else "1",
            "turbohtml.kind": job.name,
            "turbohtml.version": __version__,
        }
        record_class, self._is_many = job.kind.record_class, job.kind.is_many
        own = [column._replace(name=_RENAMED.get(column.name, column.name)) for column in columns_of(record_class)]
        if not typed:
            own = [column for column in own if column.name != "problems"]
        cut = next((n + 1 for n, column in enumerate(own) if column.name in _LAST_OF_FIRST_RELEASE), 0)
        parts = [(_BEFORE, True), (own[:cut], False), (_AFTER, True), (own[cut:], False)]
        laid_out = [(column if typed else _as_version_1(column), of_page) for part, of_page in parts for column in part]
        self.columns = [column for column, _ in laid_out]
        self._readers = [(column.read, of_page) for column, of_page in laid_out]
        self._blank = StructuredData() if record_class is StructuredData else None

    def rows(self, result: Result[Any]) -> list[Row]:
        """A page's rows. One that failed has a row in every table."""
        if result.data is None:
            return [self._row(result, self._blank)]
        return [self._row(result, record) for record in (result.data if self._is_many else [result.data])]

    def _row(self, result: Result[Any], record: object) -> Row:
        return [
            read(result) if of_page else None if record is None else read(record) for read, of_page in self._readers
        ]


class NumberText(str):
    """The digits of a decimal, which a CSV file leaves unquoted."""


_AS_TEXT: dict[Kind, Callable[[Any], str]] = {
    Decimal: lambda number: NumberText(plain_value(number)),
    datetime: datetime.isoformat,
}


def _as_version_1(column: Column) -> Column:
    kind: Kind = column.kind
    if kind in (str, bool, int, float, JSON, ListOf(str)):
        return column
    if isinstance(kind, ListOf | Struct):
        return column._replace(kind=JSON)
    return Column(column.name, str, _as_text(column.read, _AS_TEXT.get(kind, plain_value)))


def _as_text(read: Callable[[Any], Any], text: Callable[[Any], str]) -> Callable[[Any], str | None]:
    return lambda record: None if (value := read(record)) is None else text(value)
