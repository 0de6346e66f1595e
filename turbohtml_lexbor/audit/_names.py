"""Whether types and properties are schema.org's, current, and in their place."""

from collections.abc import Container
from functools import cache

from .._vocabulary.schemaorg import DOMAINS, MEMBERS, PARENTS, SUCCESSORS
from ._kinds import type_of
from ._markup import Node, Statement
from ._report import Report
from ._spelling import Speller
from ._text import either, quoted

_SEARCH_COST = 128  # to the budget, for comparing one name with the vocabulary
_DOMAINS_NAMED = 4
# An action's placeholders, such as query-input: https://schema.org/docs/actions.html, part 4.
_ANNOTATIONS = ("input", "output")
# Google's spelling of xpath, which its speakable feature asks for.
_ALSO_KNOWN = {"xPath": "SpeakableSpecification"}


@cache
def _type_speller() -> Speller:
    return Speller(PARENTS)


@cache
def _property_speller() -> Speller:
    return Speller(DOMAINS)


def suggestion(
    report: Report, speller: Speller, written: str, preferred: frozenset[str] = frozenset(), end: str = ""
) -> str:
    """The end of a message that offers the nearest name, or nothing if none is near."""
    report.markup.spend(_SEARCH_COST)
    nearest = speller.nearest(written, preferred)
    return f'; did you mean "{nearest}{end}"?' if nearest else ""


def check_type(report: Report, written: Statement) -> None:
    name = written.name
    if name not in PARENTS:
        # A bare itemtype or typeof is of some vocabulary of the page's own.
        if written.form == "link" and not written.is_uncertain:
            what = "a member of an enumeration, not a type" if name in MEMBERS else "not a schema.org type"
            message = f"{quoted(name)} is {what}{suggestion(report, _type_speller(), name)}"
            report.add(written.value_offset, "unknown-type", "error", message, written.format, name)
    elif written.form == "text":
        message = f'"{name}" names no vocabulary; did you mean "https://schema.org/{name}"?'
        report.add(written.value_offset, "unknown-type", "error", message, written.format, name)
    elif name in SUCCESSORS:
        message = f"{name} is superseded by {SUCCESSORS[name]}"
        report.add(written.value_offset, "superseded", "warning", message, written.format, name)


def check_unknown_property(report: Report, statement: Statement) -> None:
    """For a name that is not in the vocabulary."""
    name, kind = statement.name, statement.subject.kind
    stem, _, annotation = name.rpartition("-")
    if annotation not in _ANNOTATIONS:
        stem = name
    if stem in DOMAINS or _ALSO_KNOWN.get(name) in kind.ancestors or statement.is_uncertain:
        return
    advice = suggestion(report, _property_speller(), stem, kind.properties, name[len(stem) :])
    report.on_name(statement, "unknown-property", "error", f"{quoted(name)} is not a schema.org property{advice}")


def check_superseded_property(report: Report, statement: Statement) -> None:
    message = f"{statement.name} is superseded by {SUCCESSORS[statement.name]}"
    report.on_name(statement, "superseded", "warning", message)


def check_misplaced_property(report: Report, statement: Statement, carried: Container[str]) -> None:
    """For a name that the subject's types do not have. `carried` are those that it takes from its holders."""
    domains = DOMAINS[statement.name]
    if domains and statement.name not in carried:
        owners = either([*domains[:_DOMAINS_NAMED], *["others"] * (len(domains) > _DOMAINS_NAMED)])
        message = f"{statement.name} is not a property of {type_of(statement.subject)}, but of {owners}"
        report.on_name(statement, "misplaced-property", "warning", message)


def carried_properties(node: Node) -> Container[str]:
    """A Role stands between a property and its value, and so repeats that property."""
    return {holder.name for holder in node.holders} if "Role" in node.kind.ancestors else ()
