"""The columns of each class of record, in terms that belong to no one library.

They follow from the record's fields, so a new field is a new column in every frame and file.
"""

from __future__ import annotations

import json
import typing
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import fields, is_dataclass
from datetime import date, datetime, timedelta
from decimal import Decimal
from functools import cache
from importlib import import_module
from operator import attrgetter, methodcaller
from types import SimpleNamespace
from typing import Any, NamedTuple, TypeAlias, cast, get_args, get_origin, get_type_hints

from .._base.aliases import JSONValue
from .._base.record import Record, plain_value
from .._base.records import Literal, StructuredData
from ._encoding import to_json

UTC_SUFFIX = "_utc"
# A record's column is renamed where the page has one of that name, such as `url`, which is where the page came from.
RENAMED = {"url": "canonical_url", "error": "own_error", "status": "own_status"}


class JSON:
    """The type of a value whose shape is up to the page. It is kept as JSON text, so that the column has one type."""


class JSONObject(JSON):
    """The type of a mapping, which is kept as JSON text too. A dotted path can select one of its keys."""


class Instant:
    """The type of a time in UTC. A column of type `datetime` has the date and time that the page states, in no zone."""


class ListOf(NamedTuple):
    member: ColumnType


class Struct(NamedTuple):
    """The type of a nested record, or with `is_dict` of a dict whose keys are known and whose values need no checks."""

    columns: tuple[Column, ...]
    is_dict: bool = False


ColumnType: TypeAlias = type | ListOf | Struct  # a plain type is one of the three classes above, or one of _SCALARS


class Column(NamedTuple):
    name: str
    type: ColumnType
    read: Callable[[Any], Any]


class Layout(NamedTuple):
    """The columns of a class. `prepare` turns a list of its records into what the columns read, one for each.

    It makes them one at a time, since the garbage collector would double the time of a table that kept them all.
    """

    columns: Sequence[Column]
    prepare: Callable[[list[Any]], Iterator[Any]] = iter


_SCALARS = (str, bool, int, float, Decimal, date, datetime, timedelta)
_HINT_NAMES = {"JSONValue": JSONValue, **{scalar.__name__: scalar for scalar in _SCALARS}}
# The mappings of a summary whose keys are its other fields, and the type of their values.
_BY_FIELD = {"sources": str, "confidence": float}


def record_layout(cls: type[Record], paths: Sequence[str] | None) -> Layout:
    """Return the layout of a class of records, with all its columns or those that dotted paths name."""
    if not is_dataclass(cls):  # there is no record to tell the class by, so every cell is null
        return Layout([_field(path) for path in dict.fromkeys(paths or ())])
    columns = _columns_of(cast(Any, cls))
    if paths is not None:
        columns = with_instants(_select(cls, columns, path) for path in paths)
    return Layout(columns, _entity_rows if cls.__name__ == "Entity" and _PROPERTIES in columns else iter)


def with_instants(columns: Iterable[Column]) -> tuple[Column, ...]:
    """Return each column once, and after them a `_utc` column for each time."""
    by_name = {column.name: column for column in columns}
    for name, column in list(by_name.items()):
        if column.type is datetime:
            by_name.setdefault(name + UTC_SUFFIX, Column(name + UTC_SUFFIX, Instant, column.read))
    return tuple(by_name.values())


def unknown_column(cls: type, path: str, index: int, choices: Iterable[str]) -> ValueError:
    """Return the error for a dotted path whose step at `index` is none of `choices`."""
    from difflib import get_close_matches

    steps, by_lower_case = path.split("."), {choice.lower(): choice for choice in sorted(choices)}
    if close := get_close_matches(steps[index].lower(), by_lower_case, 1):
        advice = f"Did you mean {'.'.join([*steps[:index], by_lower_case[close[0]], *steps[index + 1 :]])!r}?"
    elif not by_lower_case:
        advice = f"{'.'.join(steps[:index])!r} has no parts."
    elif len(by_lower_case) <= 40:
        advice = f"The choices for {steps[index]!r} are {', '.join(by_lower_case.values())}."
    else:
        advice = f"See https://schema.org/{steps[index - 1] if index else cls.__name__}."
    return ValueError(f"{cls.__name__} has no column {path!r}. {advice}")


@cache
def _columns_of(cls: type[Record]) -> tuple[Column, ...]:
    """Return a column for each field, typed by its annotation, after those that `_LEADING` gives the class."""
    annotated = SimpleNamespace(__annotations__={field.name: field.type for field in fields(cls)})
    hints = get_type_hints(annotated, vars(import_module(cls.__module__)), _HINT_NAMES)
    columns = list(_LEADING.get(cls.__name__, ()))
    settled = {column.name for column in columns} | _LEFT_OUT.get(cls.__name__, set())
    for name in (name for name in hints if name not in settled):
        if name in _BY_FIELD and get_origin(hints[name]) is dict:
            keys = [Column(key, _BY_FIELD[name], methodcaller("get", key)) for key in hints if key not in _BY_FIELD]
            columns.append(_field(name, Struct(tuple(keys), is_dict=True)))
        elif hints[name] is Any:  # such as the value of a candidate
            columns.append(Column(name, str, _chained([attrgetter(name), _as_text])))
        elif cls is StructuredData and get_origin(hints[name]) is list and name != "problems":
            columns.append(_field(name, JSON))  # items nest to any depth
        else:
            columns.append(_field(name, _type_of(hints[name])))
    return with_instants(columns)


def _type_of(hint: Any) -> ColumnType:
    origin, options = get_origin(hint), [option for option in get_args(hint) if option is not type(None)]
    if origin is typing.Literal:
        return _type_of(type(options[0]))
    if origin is dict:
        return JSONObject
    if origin is list:
        member = _type_of(options[0])
        return JSON if member in (JSON, JSONObject) else ListOf(member)
    if len(options) == 1 and len(get_args(hint)) == 2:
        return _type_of(options[0])
    if hint in _SCALARS:
        return cast(type, hint)
    is_record = origin is None and isinstance(hint, type) and issubclass(hint, Record)
    return Struct(_columns_of(hint)) if is_record else JSON


def _select(cls: type, columns: Sequence[Column], path: str) -> Column:
    """Return the column that a dotted path names. A step into a list of records takes the first."""
    steps, readers = path.split("."), []
    for index, step in enumerate(steps):
        found = next((column for column in columns if step in (column.name, RENAMED.get(column.name))), None)
        if found is None:
            raise unknown_column(cls, path, index, (column.name for column in columns))
        readers.append(found.read)
        if index == len(steps) - 1:
            break
        if found.type is JSONObject:  # the rest is one key, which may have dots, as in `dublin_core.dc.title`
            return Column(path, str, _chained([*readers, _key(".".join(steps[index + 1 :])), _as_text]))
        inner = found.type
        if isinstance(inner, ListOf):
            inner = inner.member
            readers.append(lambda members: members[0] if members else None)
        columns = inner.columns if isinstance(inner, Struct) else ()
    assert found is not None
    return found if len(steps) == 1 else Column(path, found.type, _chained(readers))


def _chained(readers: list[Callable[[Any], Any]]) -> Callable[[Any], Any]:
    def read(value: Any) -> Any:
        for reader in readers:
            if (value := reader(value)) is None:
                break
        return value

    return read


def _key(key: str) -> Callable[[Any], Any]:
    return lambda mapping: (json.loads(mapping) if isinstance(mapping, bytes) else mapping).get(key)


def _as_text(value: object) -> str:
    return plain if isinstance(plain := plain_value(value), str) else to_json(plain)


def _entity_rows(entities: list[Any]) -> Iterator[SimpleNamespace]:
    """Export the entities together, since each alone is quadratic where they share nodes."""
    for entity, exported in zip(entities, type(entities[0])._to_dicts(entities), strict=True):
        yield SimpleNamespace(**exported, text=entity.text)


def _field(name: str, type: ColumnType = str) -> Column:
    return Column(name, type, attrgetter(name))


def _name(*keys: str) -> Column:
    return Column("name", str, lambda item: next(filter(None, map(item.text, keys)), None))


def _of_literal(name: str) -> Column:
    return Column(name, str, lambda statement: getattr(statement.object, name, None))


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
