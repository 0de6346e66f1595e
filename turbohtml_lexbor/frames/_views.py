"""The table of schema.org views: a column for each property of their type, which holds its first value."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from decimal import Decimal

from .._base.record import plain_value
from ..schemaorg import View
from ..schemaorg._ranges import range_of
from ..schemaorg._view import Property
from ._columns import JSON, Column
from ._text import to_json

_KINDS: dict[tuple[str, ...], type] = {
    (kind.__name__,): kind for kind in (bool, int, float, Decimal, date, datetime, timedelta)
}


def common_class(rows: Sequence[object]) -> type[View]:
    """The most specific class that all the views among the rows have."""
    classes = [*dict.fromkeys(type(row) for row in rows if isinstance(row, View))]
    return next(base for base in classes[0].__mro__ if all(issubclass(cls, base) for cls in classes))


def view_columns(cls: type[View]) -> tuple[Column, ...]:
    """The last has every value of every property, also of those that only a row's own subtype has."""
    names = sorted(cls._properties, key=lambda name: (name != "name", name))
    return (
        Column("type", str, lambda view: type(view).__name__),
        Column("id", str, lambda view: view.entity.id),
        *(_column(cls._properties[name]) for name in names),
        Column("properties", JSON, View.to_dict),
    )


def _column(property: Property) -> Column:
    if kind := _KINDS.get(range_of(property.name, property.domain).types):
        return Column(property.name, kind, property.__get__)
    return Column(property.name, str, lambda view: _text(property.__get__(view)))


def _text(value: object) -> str | None:
    """A column has one type, so a property that allows several is text. A thing is its name, its url, or else JSON."""
    if isinstance(value, View):
        return value.entity.text("name") or value.entity.text("url") or to_json(value.to_dict())
    return None if value is None else str(plain_value(value))
