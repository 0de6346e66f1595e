"""Read an entity's values as the types that their property allows."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from .._base.url import starts_like_url
from .._entities import Entity
from .._vocabulary.ranges import family_of_any, range_of
from .._vocabulary.schemaorg import DOMAINS, PARENTS, ancestors, family, properties_of
from ._scalars import Owner, duration_of, read_exactly, read_loosely
from ._value_types import value_types

# Where a page leaves the type of a thing open, the first of these that the property allows is the likeliest.
_LIKELIEST = (
    "Brand Person Organization Offer Place Product ImageObject VideoObject Answer ListItem GeoCoordinates "
    "MonetaryAmount QuantitativeValue HowToStep CreativeWork"
).split()
_LIKELIER_AN_ORGANIZATION = frozenset(
    "bookingAgent broker copyrightHolder funder hiringOrganization merchant offeredBy organizer provider publishedBy "
    "publisher sdPublisher seller sponsor vendor".split()
)
# Where a label has its text.
_LABEL_TEXTS = ("text", "name", "termCode", "codeValue", "alternateName")
# Text in place of one of these is what it says, as well as its name.
_CONTENTS = {"AggregateRating": "ratingValue", "Answer": "text", "QuantitativeValue": "value", "Rating": "ratingValue"}
# JSON's booleans, by which templates say that there is no image or author.
_NO_THING = ("false", "true")
_ROLES = family("Role")
_SPECIFIC_TYPES = frozenset(PARENTS) - {"Thing"}

# The values that a reader found in a nested entity, by the entity's identity. Any number of references can lead to one
# large entity, which is then read only once.
Memo = dict[tuple["ValueReader", int, bool], list[object]]


class ValueReader:
    """Reads one property. `make_view` takes the name of a type and an entity."""

    def __init__(self, name: str, domain: str, make_view: Callable[[str, Entity], object]) -> None:
        self.name = name
        self.make_view = make_view
        self.range = range_of(name)
        self.allowed = allowed = value_types(name, domain)
        self.thing_types = family_of_any(allowed.things)
        self.enumeration_types = family_of_any(allowed.enumerations)
        self.label_types = family_of_any(allowed.labels) | self.enumeration_types
        self.is_url_only = self.range.types == ("URL",)
        # Most properties take any text as it stands.
        self.is_plain_text = allowed.has_text and not (allowed.scalars or allowed.enumerations or self.is_url_only)

    def values(self, entity: Entity, memo: Memo, *, in_role: bool = False) -> Iterator[object]:
        """Yield the values that can be read, in the page's order."""
        owner, roles = Owner(entity), set()
        for value in entity.properties.get(self.name, ()):
            if isinstance(value, str):
                if (found := self.from_text(value, owner)) is not None:
                    yield found
                continue
            key = self, id(value), in_role
            if key in roles:  # a role's values come once, however often it is referred to
                continue
            if key not in memo:
                if self.name in value.properties and not in_role and self.is_role(value):
                    memo[key] = list(self.values(value, memo, in_role=True))
                else:
                    memo[key] = [] if (found := self.from_entity(value)) is None else [found]
            if len(memo[key]) > 1:
                roles.add(key)
            yield from memo[key]

    def is_role(self, entity: Entity) -> bool:
        """A Role stands between a thing and its values, and has those values under the same name."""
        return self.name not in properties_of("Role") and not _ROLES.isdisjoint(entity.types)

    def from_text(self, text: str, owner: Owner) -> object:
        allowed = self.allowed
        if allowed.enumerations and (member := self.range.read_member(text)):
            return member
        for scalar in allowed.scalars:
            # Where text may stay text, it is converted only if nothing of it is lost.
            value = read_exactly(scalar, text) if allowed.has_text else read_loosely(scalar, text, owner, self.name)
            if value is not None:
                return value
        if allowed.has_text:
            return None if self.is_url_only and text in _NO_THING else text
        if not allowed.things or text in _NO_THING:
            return None
        # Where a URL is expected, either sign of one will do.
        signs = starts_like_url(text), len(text.split(None, 1)) < 2
        name = "url" if (any(signs) if allowed.has_url else all(signs)) else "name"
        is_virtual = name == "url" and "VirtualLocation" in allowed.things
        type = "VirtualLocation" if is_virtual else _best_fit(self, frozenset([name]))
        properties: dict[str, list[str | Entity]] = {name: [text]}
        if name == "name" and type in _CONTENTS:
            properties[_CONTENTS[type]] = [text]
        return self.make_view(type, Entity([], None, properties, owner.entity.format))

    def from_entity(self, entity: Entity) -> object:
        allowed = self.allowed
        if type := own_type(entity, self.thing_types):
            return self.make_view(type, entity)
        is_untyped = _SPECIFIC_TYPES.isdisjoint(entity.types)
        if allowed.enumerations and (is_untyped or not self.enumeration_types.isdisjoint(entity.types)):
            for text in filter(None, [entity.id, entity.text("name")]):
                if member := self.range.read_member(text):
                    return member
        if "timedelta" in allowed.scalars and "QuantitativeValue" not in allowed.things:
            return duration_of(entity)
        if allowed.things and is_untyped:
            return self.make_view(_best_fit(self, frozenset(entity.properties.keys() & DOMAINS.keys())), entity)
        is_label = (
            allowed.has_text and self.label_types and (is_untyped or not self.label_types.isdisjoint(entity.types))
        )
        if is_label and (label := next(filter(None, map(entity.text, _LABEL_TEXTS)), None)):
            return label
        if allowed.has_text and allowed.has_url:
            return entity.text("url") or (None if (entity.id or "").startswith("_:") else entity.id)
        return None


def own_type(entity: Entity, wanted: frozenset[str]) -> str | None:
    """Return the entity's first type among `wanted`, or a subtype of that which it also has."""
    chosen = None
    for name in entity.types:
        if name in wanted and (chosen is None or chosen in ancestors(name)):
            chosen = name
    return chosen


@lru_cache(256)  # bounded, since pages choose the keys
def _best_fit(reader: ValueReader, properties: frozenset[str]) -> str:
    """Return the allowed type that has most of these properties. A tie goes to the likeliest."""
    subtypes = {domain for name in properties for domain in DOMAINS[name]} & reader.thing_types
    order = ["Organization", *_LIKELIEST] if reader.name in _LIKELIER_AN_ORGANIZATION else _LIKELIEST
    candidates = _in_order(reader.allowed.things, order) + _in_order(tuple(subtypes), _LIKELIEST)
    return max(candidates, key=lambda type: len(properties & properties_of(type)))


def _in_order(types: tuple[str, ...], order: list[str]) -> list[str]:
    return sorted(types, key=lambda type: ([*order, type].index(type), len(ancestors(type)), type))
