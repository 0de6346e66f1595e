"""The columns that each class of record has, and their cells, in terms that belong to no one library."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from decimal import Decimal
from operator import attrgetter
from typing import Any, NamedTuple, cast, get_args, get_origin, get_type_hints

from .._base.aliases import JSONValue
from .._base.errors import wrong_type
from .._base.record import Record
from .._base.records import (
    Literal,
    MicrodataItem,
    MicroformatItem,
    RdfaItem,
    Triple,
)
from ..schema import Entity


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


class Cells(NamedTuple):
    height: int
    columns: list[tuple[str, Kind, list[Any]]]


def tabulate(records: Iterable[object], record_class: type | None) -> Cells:
    """The records' cells, column by column. None gives a row of nulls."""
    if isinstance(records, (str, bytes)) or not isinstance(records, Iterable):
        raise wrong_type("records", "an iterable of records, such as a list", records)
    if record_class is not None and not isinstance(record_class, type):
        raise wrong_type("record_class", "a class or None", record_class)
    rows = list(records)
    record_class = record_class or next((type(row) for row in rows if row is not None), None)
    if record_class is None:
        return Cells(len(rows), [])
    known = next((base for base in record_class.__mro__ if issubclass(base, Record) and "_fields" in vars(base)), None)
    if known is None:
        raise TypeError(f"cannot make a table of {record_class.__name__}, which is not one of turbohtml's records")
    for index, row in enumerate(rows):
        if row is not None and not isinstance(row, known):
            raise TypeError(
                f"a table takes records of one class, here {known.__name__}, "
                f"but the one at index {index} is of class {type(row).__name__}"
            )
    return Cells(
        len(rows),
        [
            (name, kind, [None if row is None else _cell(kind, read(row)) for row in rows])
            for name, kind, read in columns_of(known)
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


def columns_of(cls: type[Record]) -> tuple[Column, ...]:
    """A column for each field, typed by its annotation, after those that `_LEADING` gives the class."""
    hints = get_type_hints(cls, localns={"JSONValue": JSONValue})
    columns = list(_LEADING.get(cls, ()))
    settled = {column.name for column in columns} | _LEFT_OUT.get(cls, set())
    for name in (name for name in cls._fields if name not in settled):
        if name == "sources":
            columns.append(_field(name, Struct(tuple(_source(other) for other in cls._fields if other != name))))
        elif cls._fields[name].title or (kind := _kind(hints[name])) is None:
            columns.append(_json_field(name))
        else:
            columns.append(_field(name, kind))
    return tuple(columns)


def _kind(hint: Any) -> Kind | None:
    """None where the shape is up to the page."""
    if get_origin(hint) is list:
        member = _kind(get_args(hint)[0])
        return member and ListOf(member)
    options = [option for option in get_args(hint) if option is not type(None)]
    plain: Any = options[0] if len(options) == 1 else hint
    if plain is Decimal:
        return float  # a decimal column needs one scale for every price, and pandas has none of its own
    if plain in _CELLS:
        return cast(type, plain)
    return Struct(columns_of(plain)) if isinstance(plain, type) and issubclass(plain, Record) else None


_PROPERTIES = _json_field("properties")
# Only an item that is the value of a property has these, and that is never a row.
_LEFT_OUT: dict[type, set[str]] = {MicroformatItem: {"value", "html"}}
# The classes whose tables start with more, or other, than their fields.
_LEADING: dict[type, tuple[Column, ...]] = {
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
}
