"""The columns that each class of record has, in terms that belong to no one library.

This is the one definition of each table. `frames`, the command's files and `read_dask` all derive theirs from it, and
it from the records' fields, so a new field is a new column everywhere.
"""

from __future__ import annotations

import sys
import typing
from collections.abc import Callable
from dataclasses import fields
from datetime import date, datetime, timedelta
from decimal import Decimal
from operator import attrgetter
from types import SimpleNamespace
from typing import Any, NamedTuple, TypeAlias, cast, get_args, get_origin, get_type_hints

from .._base.aliases import JSONValue
from .._base.record import Record
from .._base.records import FORMATS, Literal, StructuredData

# The kind of a value whose shape is up to the page. It is kept as JSON text, so that the column's type is not.
# A value that is of this class is such text already, in UTF-8.
JSON = bytes


class ListOf(NamedTuple):
    member: Kind


class Struct(NamedTuple):
    columns: tuple[Column, ...]


Kind: TypeAlias = type | ListOf | Struct  # the type is JSON or one of _SCALARS


class Column(NamedTuple):
    name: str
    kind: Kind
    read: Callable[[Any], Any]


_SCALARS = (str, bool, int, float, Decimal, date, datetime, timedelta)
_HINT_NAMES = {"JSONValue": JSONValue, **{scalar.__name__: scalar for scalar in _SCALARS}}


def columns_of(cls: type[Record], hints: dict[str, object] | None = None) -> tuple[Column, ...]:
    """A column for each field, typed by its annotation or by `hints`, after those that `_LEADING` gives the class."""
    annotated = SimpleNamespace(__annotations__={field.name: field.type for field in fields(cls)})
    hints = {**get_type_hints(annotated, vars(sys.modules[cls.__module__]), _HINT_NAMES), **(hints or {})}
    columns = list(_LEADING.get(cls.__name__, ()))
    settled = {column.name for column in columns} | _LEFT_OUT.get(cls.__name__, set())
    for name in (name for name in cls.__dataclass_fields__ if name not in settled):
        if name == "sources":
            columns.append(
                _field(name, Struct(tuple(_source(other) for other in cls.__dataclass_fields__ if other != name)))
            )
        else:
            columns.append(_field(name, JSON if name in FORMATS and cls is StructuredData else kind_of(hints[name])))
    return tuple(columns)


def kind_of(hint: Any) -> Kind:
    options = [option for option in get_args(hint) if option is not type(None)]
    if get_origin(hint) is typing.Literal:
        return kind_of(type(options[0]))
    if get_origin(hint) is list:
        member = kind_of(options[0])
        return JSON if member is JSON else ListOf(member)
    if len(options) == 1 and len(get_args(hint)) == 2 and get_origin(hint) is not dict:
        return kind_of(options[0])
    if hint in _SCALARS:
        return cast(type, hint)
    is_record = get_origin(hint) is None and isinstance(hint, type) and issubclass(hint, Record)
    return Struct(columns_of(hint)) if is_record else JSON


def with_floats(kind: Kind) -> Kind:
    """The kind with floats for decimals, which pandas has none of."""
    if isinstance(kind, ListOf):
        return ListOf(with_floats(kind.member))
    if isinstance(kind, Struct):
        return Struct(tuple(column._replace(kind=with_floats(column.kind)) for column in kind.columns))
    return float if kind is Decimal else kind


def _field(name: str, kind: Kind = str) -> Column:
    return Column(name, kind, attrgetter(name))


def _name(*keys: str) -> Column:
    return Column("name", str, lambda item: next(filter(None, map(item.text, keys)), None))


def _of_literal(name: str) -> Column:
    return Column(name, str, lambda statement: getattr(statement.object, name, None))


def _source(name: str) -> Column:
    return Column(name, str, lambda sources: sources.get(name))


_PROPERTIES = _field("properties", JSON)
_STATEMENT = (
    _field("subject"),
    _field("predicate"),
    Column("object", str, lambda statement: getattr(statement.object, "value", statement.object)),
    Column("is_literal", bool, lambda statement: isinstance(statement.object, Literal)),
    _of_literal("language"),
    _of_literal("datatype"),
)
# These two go by a class's name, so that one table does not import the modules of all the others.
# Only an item that is the value of a property has these, and that is never a row.
_LEFT_OUT: dict[str, set[str]] = {"MicroformatItem": {"value", "html"}}
# The classes whose tables start with more, or other, than their fields.
_LEADING: dict[str, tuple[Column, ...]] = {
    "Entity": (_field("types", ListOf(str)), _field("id"), _name("name"), _PROPERTIES, _field("format")),
    "MicrodataItem": (_field("type"), _field("id"), _name("name"), _PROPERTIES),
    "RdfaItem": (
        _field("type", ListOf(str)),
        _field("resource"),
        _name("https://schema.org/name", "http://schema.org/name", "name"),
        _PROPERTIES,
    ),
    "MicroformatItem": (
        _field("type", ListOf(str)),
        _field("id"),
        _name("name"),
        _PROPERTIES,
        _field("children", JSON),
    ),
    "Triple": _STATEMENT,
    "Quad": _STATEMENT,
}
