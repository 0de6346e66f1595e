"""Check that types and properties are in schema.org, are current, and are used on the right types."""

from collections.abc import Container
from functools import cache, lru_cache

from .._vocabulary.schemaorg import DOMAINS, MEMBERS, PARENTS, SUCCESSORS
from ._collector import Collector
from ._markup import Resource, Statement
from ._messages import listed, quoted
from ._spelling import LONGEST_NAME, Speller
from ._types import type_of

_MOST_SUGGESTIONS = 500  # for one page, since each takes a search of the vocabulary
_DOMAINS_NAMED = 4
# An action's placeholders, such as query-input: https://schema.org/docs/actions.html, part 4.
_ANNOTATIONS = ("input", "output")
# Google's spelling of xpath, which its speakable feature asks for.
_ALSO_KNOWN = {"xPath": "SpeakableSpecification"}


_nearest = lru_cache(2 * _MOST_SUGGESTIONS)(Speller.nearest)  # a site's template repeats its typo on every page


@cache
def _type_speller() -> Speller:
    return Speller(PARENTS)


@cache
def _property_speller() -> Speller:
    return Speller(DOMAINS)


def suggestion(
    collector: Collector, speller: Speller, written: str, preferred: frozenset[str] = frozenset(), end: str = ""
) -> str:
    """Return the end of a message that offers the nearest name, or "" if none is near."""
    key, looked_up = (speller, written[: LONGEST_NAME + 1], preferred), collector.looked_up
    if len(looked_up) < _MOST_SUGGESTIONS:
        looked_up.add(key)
    nearest = _nearest(*key) if key in looked_up else None
    return f'; did you mean "{nearest}{end}"?' if nearest else ""


def check_type(collector: Collector, written: Statement) -> None:
    name = written.name
    if name not in PARENTS:
        # A bare itemtype or typeof is of some vocabulary of the page's own.
        if written.form == "link" and not written.is_uncertain:
            what = "a member of an enumeration, not a type" if name in MEMBERS else "not a schema.org type"
            message = f"{quoted(name)} is {what}{suggestion(collector, _type_speller(), name)}"
            collector.add(written.value_offset, "unknown-type", "error", message, written.format, name)
    elif written.form == "text":
        message = f'"{name}" names no vocabulary; did you mean "https://schema.org/{name}"?'
        collector.add(written.value_offset, "unknown-type", "error", message, written.format, name)
    elif name in SUCCESSORS:
        message = f"{name} is superseded by {SUCCESSORS[name]}"
        collector.add(written.value_offset, "superseded", "warning", message, written.format, name)


def check_untyped(collector: Collector, node: Resource) -> None:
    """Report a resource with no type if it is at the top of a JSON-LD block, where no property says what it is."""
    if node.format != "json_ld" or node.has_other_type or node.incoming or not node.is_top_level:
        return
    if node.statements and not node.statements[0].is_uncertain:
        # With an id, it may add to something that another page describes.
        message = "this JSON-LD object has no @type, so search engines ignore it"
        collector.add(node.offset, "unknown-type", "warning" if node.has_id else "error", message, "json_ld")


def check_unknown_property(collector: Collector, statement: Statement) -> None:
    """Report a property that is not in the vocabulary, unless it is a known extension."""
    name, type_set = statement.name, statement.subject.type_set
    stem, _, annotation = name.rpartition("-")
    if annotation not in _ANNOTATIONS:
        stem = name
    if stem in DOMAINS or _ALSO_KNOWN.get(name) in type_set.ancestors or statement.is_uncertain:
        return
    advice = suggestion(collector, _property_speller(), stem, type_set.properties, name[len(stem) :])
    collector.on_name(statement, "unknown-property", "error", f"{quoted(name)} is not a schema.org property{advice}")


def check_superseded_property(collector: Collector, statement: Statement) -> None:
    message = f"{statement.name} is superseded by {SUCCESSORS[statement.name]}"
    collector.on_name(statement, "superseded", "warning", message)


def check_misplaced_property(collector: Collector, statement: Statement, carried: Container[str]) -> None:
    """Report a property that the subject's types do not have, unless it is one of `carried_properties`."""
    domains = DOMAINS[statement.name]
    if domains and statement.name not in carried:
        owners = listed([*domains[:_DOMAINS_NAMED], *["others"] * (len(domains) > _DOMAINS_NAMED)])
        message = f"{statement.name} is not a property of {type_of(statement.subject)}, but of {owners}"
        collector.on_name(statement, "misplaced-property", "warning", message)


def carried_properties(node: Resource) -> Container[str]:
    """Return the properties that a Role repeats, since it stands between such a property and its value."""
    return {statement.name for statement in node.incoming} if "Role" in node.type_set.ancestors else ()
