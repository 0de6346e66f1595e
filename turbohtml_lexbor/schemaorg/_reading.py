"""An entity's values, read as the types that their property allows."""

from __future__ import annotations

from functools import cache, lru_cache
from typing import TYPE_CHECKING

from .._entities import Entity
from .._vocabulary.schemaorg import DOMAINS, MEMBERS, PARENTS, RANGES, ancestors, family, local_name, properties_of
from ._ranges import Range, range_of
from ._scalars import Owner, duration_of, read_exactly, read_loosely
from ._view import View, class_for, class_named

if TYPE_CHECKING:
    from collections.abc import Iterator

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
# schema.org took several enumerations from GoodRelations, and pages still write their members with its namespace.
_GOOD_RELATIONS = "purl.org/goodrelations/v1#"


def read(entity: Entity, name: str, domain: str) -> Iterator[object]:
    """The values of the property `name` that can be read, in the page's order."""
    allowed, owner = range_of(name, domain), Owner(entity)
    for written in entity.properties.get(name, ()):
        for value in _past_role(written, name):
            if isinstance(value, str):
                found = _from_text(value, owner, name, allowed)
            else:
                found = _from_entity(value, name, allowed)
            if found is not None:
                yield found


def _past_role(value: str | Entity, name: str) -> list[str | Entity]:
    """A Role stands between a thing and its value, and has that value under the same name."""
    if isinstance(value, Entity) and name in value.properties and name not in properties_of("Role"):
        return value.properties[name] if _is_a(value, "Role") else [value]
    return [value]


def _is_a(entity: Entity, *types: str) -> bool:
    return any(not family(type).isdisjoint(entity.types) for type in types)


def _from_text(text: str, owner: Owner, name: str, allowed: Range) -> object:
    if allowed.enumerations and (member := _member(text, allowed.enumerations)):
        return member
    for scalar in allowed.scalars:
        # Where text may stay text, it is converted only if nothing of it is lost.
        value = read_exactly(scalar, text) if allowed.has_text else read_loosely(scalar, text, owner, name)
        if value is not None:
            return value
    if allowed.has_text:
        return None if text in _NO_THING and RANGES[name] == ("URL",) else text
    if not allowed.things or text in _NO_THING:
        return None
    is_address = _is_address(text, allowed.has_url)
    thing = Entity([], None, {"url" if is_address else "name": [text]}, owner.entity.format)
    if is_address and "VirtualLocation" in allowed.things:
        return class_named("VirtualLocation")(thing)
    view = _as_best_fit(thing, name, allowed)
    if not is_address and (content := _CONTENTS.get(type(view).__name__)):
        thing.properties[content] = [text]
    return view


def _is_address(text: str, is_expected: bool) -> bool:
    """Either its start or its being one word will do where an address is expected. Elsewhere it takes both."""
    signs = text[:8].lower().startswith(("http://", "https://", "/", "./", "../")), len(text.split(None, 1)) < 2
    return any(signs) if is_expected else all(signs)


def _from_entity(entity: Entity, name: str, allowed: Range) -> object:
    if allowed.things and (cls := class_for(entity, _families(allowed.things))):
        return cls(entity)
    is_untyped = not any(type in PARENTS and type != "Thing" for type in entity.types)
    if allowed.enumerations and (is_untyped or _is_a(entity, *allowed.enumerations)):
        for text in filter(None, [entity.id, entity.text("name")]):
            if member := _member(text, allowed.enumerations):
                return member
    if "timedelta" in allowed.scalars and "QuantitativeValue" not in allowed.things:
        return duration_of(entity)
    if allowed.things and is_untyped:
        return _as_best_fit(entity, name, allowed)
    labels = (*allowed.labels, *allowed.enumerations)
    is_label = allowed.has_text and labels and (is_untyped or _is_a(entity, *labels))
    if is_label and (label := next(filter(None, map(entity.text, _LABEL_TEXTS)), None)):
        return label
    if allowed.has_text and allowed.has_url:
        return entity.text("url") or (None if (entity.id or "").startswith("_:") else entity.id)
    return None


@cache
def _families(types: tuple[str, ...]) -> frozenset[str]:
    return frozenset[str]().union(*map(family, types))


def _as_best_fit(entity: Entity, name: str, allowed: Range) -> View:
    written = frozenset(entity.properties.keys() & DOMAINS.keys())
    return class_named(_best_fit(written, allowed.things, name in _LIKELIER_AN_ORGANIZATION))(entity)


@lru_cache(256)  # bounded, since pages choose the keys
def _best_fit(written: frozenset[str], types: tuple[str, ...], prefers_organization: bool) -> str:
    """Of the types and their subtypes, the one that has most of these properties, or the likeliest of several."""
    subtypes = {domain for property in written for domain in DOMAINS[property]} & _families(types)
    candidates = _likeliest_first(types, prefers_organization) + _likeliest_first(tuple(subtypes), False)
    return max(candidates, key=lambda type: len(written & properties_of(type)))


def _likeliest_first(types: tuple[str, ...], prefers_organization: bool) -> list[str]:
    order = ["Organization", *_LIKELIEST] if prefers_organization else _LIKELIEST
    return sorted(types, key=lambda type: ([*order, type].index(type), len(ancestors(type)), type))


def _member(text: str, enumerations: tuple[str, ...]) -> str | None:
    """The bare name of a member, from its address or from its name in any case and spacing."""
    _, is_borrowed, borrowed = text.partition(_GOOD_RELATIONS)
    name = borrowed if is_borrowed else local_name(text)
    members = _members(enumerations)
    is_open = is_borrowed or not members  # the release does not list what GoodRelations defines
    return members.get(_folded(name), name if is_open and name.isalnum() else None)


@cache
def _members(enumerations: tuple[str, ...]) -> dict[str, str]:
    types = _families(enumerations)
    members = {_folded(member): member for member, own in MEMBERS.items() if not types.isdisjoint(own)}
    # Pages leave out the word that only repeats the property's name: "Used", "Cancelled", "Online".
    return {
        key.removeprefix("event").removesuffix("condition").removesuffix("eventattendancemode"): member
        for key, member in members.items()
    } | members


def _folded(name: str) -> str:
    return name.lower().replace(" ", "").replace("_", "").replace("-", "")
