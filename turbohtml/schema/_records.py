"""The records that `turbohtml.schema` returns."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any, get_type_hints


def _plain(value: object) -> Any:
    if isinstance(value, _Record):
        return value.to_dict()
    if isinstance(value, list):
        return [_plain(member) for member in value]
    if isinstance(value, dict):
        return {key: _plain(member) for key, member in value.items()}
    if isinstance(value, Decimal):
        return format(value, "f")
    if isinstance(value, datetime):
        return value.isoformat()
    if isinstance(value, timedelta):
        return _iso_duration(value)
    return value


def _iso_duration(duration: timedelta) -> str:
    minutes, seconds = divmod(round(duration.total_seconds()), 60)
    parts = zip((*divmod(minutes, 60), seconds), "HMS", strict=True)
    return "PT" + ("".join(f"{amount}{unit}" for amount, unit in parts if amount) or "0S")


class _Record:
    def to_dict(self) -> dict[str, Any]:
        """The fields in a form that `json.dumps` accepts: prices as text, dates and durations as ISO 8601 text."""
        return {name: _plain(value) for name, value in vars(self).items()}

    def __repr__(self) -> str:
        from turbohtml._base import display

        return display.record_repr(self)

    def _repr_html_(self) -> str:
        from turbohtml._base import display

        return display.record_html(self)


@dataclass(frozen=True, repr=False)
class Entity(_Record):
    """A thing that a page describes, in one shape whichever format it was written in.

    `types` and the keys of `properties` are bare schema.org names, such as "Product"; those of other vocabularies
    stay as written. `format` is "json_ld", "microdata", "rdfa" or "microformats".
    """

    types: list[str] = field(default_factory=list)
    id: str | None = None
    properties: dict[str, list[str | Entity]] = field(default_factory=dict)
    format: str = ""

    def get(self, name: str) -> str | Entity | None:
        """The first value of a property, or None."""
        return next(iter(self._values(name)), None)

    def get_all(self, name: str) -> list[str | Entity]:
        """Every value of a property, as a new list."""
        return list(self._values(name))

    def text(self, name: str) -> str | None:
        """The first value of a property that is text, or None."""
        return next((value for value in self._values(name) if isinstance(value, str)), None)

    def item(self, name: str) -> Entity | None:
        """The first value of a property that is an entity, or None."""
        return next((value for value in self._values(name) if isinstance(value, Entity)), None)

    def _values(self, name: str) -> list[str | Entity]:
        if not isinstance(name, str):
            raise TypeError(f"name must be a str, not {type(name).__name__}")
        return self.properties.get(name, [])


@dataclass(frozen=True, repr=False)
class Offer(_Record):
    """One way to buy a product. For a range of prices, `price` is the lowest and `high_price` the highest."""

    price: Decimal | None = None
    currency: str | None = None
    availability: str | None = None
    sku: str | None = None
    url: str | None = None
    seller: str | None = None
    high_price: Decimal | None = None


@dataclass(frozen=True, repr=False)
class Product(_Record):
    """The product that a page is about. `sources` maps each filled field to the format that gave it."""

    name: str | None = None
    price: Decimal | None = None
    currency: str | None = None
    availability: str | None = None
    sku: str | None = None
    gtin: str | None = None
    brand: str | None = None
    image: str | None = None
    url: str | None = None
    description: str | None = None
    rating: float | None = None
    review_count: int | None = None
    offers: list[Offer] = field(default_factory=list)
    sources: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, repr=False)
class Article(_Record):
    """The article on a page. A date has a time zone only if the page gives one.

    `sources` maps each filled field to the format that gave it.
    """

    title: str | None = None
    authors: list[str] = field(default_factory=list)
    published: datetime | None = None
    modified: datetime | None = None
    publisher: str | None = None
    description: str | None = None
    image: str | None = None
    url: str | None = None
    language: str | None = None
    sources: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, repr=False)
class Recipe(_Record):
    """The recipe on a page. `sources` maps each filled field to the format that gave it."""

    title: str | None = None
    authors: list[str] = field(default_factory=list)
    ingredients: list[str] = field(default_factory=list)
    instructions: list[str] = field(default_factory=list)
    total_time: timedelta | None = None
    prep_time: timedelta | None = None
    cook_time: timedelta | None = None
    yields: str | None = None
    image: str | None = None
    rating: float | None = None
    sources: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, repr=False)
class Preview(_Record):
    """What a link to a page should show. `sources` maps each filled field to the format that gave it."""

    title: str | None = None
    description: str | None = None
    image: str | None = None
    url: str | None = None
    site_name: str | None = None
    icon: str | None = None
    sources: dict[str, str] = field(default_factory=dict)


# Pickles name the public module, so they outlive a move of this one. `typing.get_type_hints` would then look for
# the names in these annotations there, so they are evaluated first.
for _class in (Entity, Offer, Product, Article, Recipe, Preview):
    _class.__annotations__ = get_type_hints(_class)
    _class.__module__ = "turbohtml.schema"
