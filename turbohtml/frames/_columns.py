"""The columns that each class of record has, and their cells, in terms that belong to no one library."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from datetime import datetime, timedelta, timezone
from decimal import Decimal
from operator import attrgetter
from typing import Any, NamedTuple, get_args, get_origin, get_type_hints

from turbohtml._base.errors import wrong_type
from turbohtml._base.records import (
    FORMATS,
    Literal,
    MicrodataItem,
    MicroformatItem,
    Problem,
    RdfaItem,
    StructuredData,
    Triple,
)
from turbohtml.schema import Article, Entity, Offer, Preview, Product, Recipe


@dataclass(frozen=True)
class ListOf:
    member: Kind


@dataclass(frozen=True)
class Struct:
    columns: tuple[Column, ...]


Kind = type | ListOf | Struct  # the type is a key of _CELLS


class Column(NamedTuple):
    name: str
    kind: Kind
    read: Callable[[Any], Any]


class Table(NamedTuple):
    height: int
    columns: list[tuple[str, Kind, list[Any]]]


def tabulate(records: Iterable[object], record_class: type | None) -> Table:
    """The records' cells, column by column. None gives a row of nulls."""
    if isinstance(records, (str, bytes)) or not isinstance(records, Iterable):
        raise wrong_type("records", "an iterable of records, such as a list", records)
    if record_class is not None and not isinstance(record_class, type):
        raise wrong_type("record_class", "a class or None", record_class)
    rows = list(records)
    record_class = record_class or next((type(row) for row in rows if row is not None), None)
    if record_class is None:
        return Table(len(rows), [])
    known = next((base for base in record_class.__mro__ if base in _COLUMNS), None)
    if known is None:
        names = ", ".join(sorted(known.__name__ for known in _COLUMNS))
        raise TypeError(f"cannot make a table of {record_class.__name__}; the records must be one of {names}")
    for index, row in enumerate(rows):
        if row is not None and not isinstance(row, known):
            raise TypeError(
                f"a table takes records of one class, here {known.__name__}, "
                f"but the one at index {index} is of class {type(row).__name__}"
            )
    return Table(
        len(rows),
        [
            (name, kind, [None if row is None else _cell(kind, read(row)) for row in rows])
            for name, kind, read in _COLUMNS[known]
        ],
    )


def _cell(kind: Kind, value: Any) -> Any:
    if value is None:
        return None
    if isinstance(kind, ListOf):
        return [_cell(kind.member, member) for member in value]
    if isinstance(kind, Struct):
        return {column.name: _cell(column.kind, column.read(value)) for column in kind.columns}
    return _CELLS[kind](value)


_SURROGATE = re.compile("[\ud800-\udfff]")
_INT64_MAX = 2**63 - 1
_LONGEST_DURATION = timedelta(microseconds=_INT64_MAX)


def _text(text: str) -> str:
    # JSON-LD can escape half of a surrogate pair, which UTF-8, and so Arrow, cannot hold.
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def _float(number: float | Decimal) -> float | None:
    try:
        nearest = float(number)
    except (OverflowError, ValueError):
        return None
    return nearest if math.isfinite(nearest) else None


def _instant(moment: datetime) -> datetime | None:
    # A column has one zone. UTC for a time that has none keeps the date and hour that the page wrote.
    if moment.utcoffset() is None:
        return moment.replace(tzinfo=timezone.utc)
    try:
        return moment.astimezone(timezone.utc)
    except OverflowError:
        return None


_CELLS: dict[type, Callable[[Any], Any]] = {
    str: _text,
    bool: bool,
    int: lambda number: number if abs(number) <= _INT64_MAX else None,
    float: _float,
    datetime: _instant,
    timedelta: lambda duration: duration if -_LONGEST_DURATION <= duration <= _LONGEST_DURATION else None,
}


def _field(name: str, kind: Kind = str) -> Column:
    return Column(name, kind, attrgetter(name))


def _json_field(name: str) -> Column:
    """A field whose shape is up to the page, as JSON text, so that the column's type is not."""

    def read(record: object) -> str:
        return json.dumps(getattr(record, name), default=lambda nested: nested.to_dict(), ensure_ascii=False)

    return Column(name, str, read)


def _name(*keys: str) -> Column:
    return Column("name", str, lambda item: next(filter(None, map(item.text, keys)), None))


def _of_literal(name: str) -> Column:
    return Column(name, str, lambda triple: getattr(triple.object, name, None))


def _source(name: str) -> Column:
    return Column(name, str, lambda sources: sources.get(name))


def _summary_columns(summary: type) -> tuple[Column, ...]:
    """A column for each field, typed by its annotation."""
    hints = get_type_hints(summary)
    names = [field.name for field in fields(summary) if field.name != "sources"]
    columns = [_field(name, _kind(hints[name])) for name in names]
    if "sources" in hints:
        columns.append(_field("sources", Struct(tuple(map(_source, names)))))
    return tuple(columns)


def _kind(hint: Any) -> Kind:
    if get_origin(hint) is list:
        return ListOf(_kind(get_args(hint)[0]))
    plain: type = next((option for option in get_args(hint) if option is not type(None)), hint)
    if plain is Decimal:
        return float  # a decimal column needs one scale for every price, and pandas has none of its own
    return plain if plain in _CELLS else Struct(_summary_columns(plain))


_PROBLEM = (_field("format"), _field("message"), _field("repaired", bool))
_PROPERTIES = _json_field("properties")
_COLUMNS: dict[type, tuple[Column, ...]] = {
    **{summary: _summary_columns(summary) for summary in (Product, Offer, Article, Recipe, Preview)},
    Entity: (_field("types", ListOf(str)), _field("id"), _name("name"), _PROPERTIES, _field("format")),
    MicrodataItem: (_field("type"), _field("id"), _name("name"), _PROPERTIES),
    RdfaItem: (
        _field("type", ListOf(str)),
        _field("resource"),
        _name("https://schema.org/name", "http://schema.org/name", "name"),
        _PROPERTIES,
    ),
    MicroformatItem: (_field("type", ListOf(str)), _field("id"), _name("name"), _PROPERTIES, _json_field("children")),
    Triple: (
        _field("subject"),
        _field("predicate"),
        Column("object", str, lambda triple: getattr(triple.object, "value", triple.object)),
        Column("is_literal", bool, lambda triple: isinstance(triple.object, Literal)),
        _of_literal("language"),
        _of_literal("datatype"),
    ),
    Problem: _PROBLEM,
    StructuredData: (*map(_json_field, FORMATS), _field("problems", ListOf(Struct(_PROBLEM)))),
}
