"""Check that a value is in its property's range, and that a reference leads somewhere."""

from functools import cache

from .._vocabulary.schemaorg import DATA_TYPES, MEMBERS, PARENTS, RANGES, SUCCESSORS, family, local_name
from . import _literals
from ._collector import Collector
from ._markup import Resource, Statement
from ._messages import listed, quoted
from ._names import suggestion
from ._spelling import Speller
from ._types import type_of

# Pages are meant to bring their own members to these, so they are things like any other.
_OPEN_ENUMERATIONS = frozenset(
    "BusinessEntityType BusinessFunction Enumeration QualitativeValue Specialty WarrantyScope".split()
)
_ENUMERATIONS = family("Enumeration") - _OPEN_ENUMERATIONS
_MEDIA = family("MediaObject")
_MEMBERS_NAMED = 3


class Range:
    """What one property takes."""

    def __init__(self, name: str) -> None:
        self.types = RANGES[name]
        self.enumerations = [each for each in self.types if each in _ENUMERATIONS]
        data_types = [each for each in self.types if each in DATA_TYPES]
        things = {*self.types} - {*data_types, *self.enumerations}
        self.takes_nodes = len(data_types) < len(self.types)
        self.takes_url = "URL" in self.types
        self.takes_iri = self.takes_url or "Text" in self.types or "Thing" in self.types
        self.takes_boolean = "Boolean" in self.types or "Text" in self.types or not self.types

        # Text may stand for a thing, though only its URL can stand for an image.
        self.forms = [_literals.OF_DATA_TYPES[each] for each in data_types if each in _literals.OF_DATA_TYPES]
        self.takes_any_text = (
            len(self.forms) < len(data_types) or not self.types or bool(things - _MEDIA if self.takes_url else things)
        )
        if name in _literals.OF_PROPERTIES:
            self.forms, self.takes_any_text = [_literals.OF_PROPERTIES[name]], False
        elif "Duration" in self.types and not {"Text", "Number"} & {*self.types}:
            self.takes_any_text = False  # the thing would be a QuantitativeValue, which no reader finds in text

        # Some enumerations have types for members, as PaymentMethod has CreditCard.
        kinds = frozenset[str]().union(*map(family, self.enumerations))
        self.members = frozenset(member for member, of in MEMBERS.items() if kinds and not kinds.isdisjoint(of))
        self.members |= kinds.difference(self.enumerations)
        self.has_text_rule = not self.takes_any_text or bool(self.enumerations)


range_of = cache(Range)  # only ever of the vocabulary's own properties


@cache
def _member_speller(name: str) -> Speller:
    return Speller(range_of(name).members)


def check_value(collector: Collector, statement: Statement, allowed: Range) -> None:
    node, form = statement.node, statement.form
    if node is not None:
        if not node.is_described:
            if statement.is_local and statement.text:
                _check_reference(collector, statement, allowed)
        elif form != "link" or (statement.is_local and not allowed.takes_url):
            # Any other link is a URL, even if the page also describes something under it.
            _check_node(collector, statement, node, allowed)
            return
    if form == "boolean" and statement.name not in _literals.OF_PROPERTIES:
        if not allowed.takes_boolean:
            _outside_range(collector, statement, statement.text, allowed)
    elif form == "number" and allowed.takes_url and not allowed.takes_any_text:
        _outside_range(collector, statement, "a number", allowed)
    elif allowed.has_text_rule:
        _check_text(collector, statement, allowed)


def _outside_range(collector: Collector, statement: Statement, found: str, allowed: Range) -> None:
    collector.on_value(
        statement, "wrong-value", "error", f"{statement.name} takes {listed([*allowed.types])}, not {found}"
    )


def _check_reference(collector: Collector, statement: Statement, allowed: Range) -> None:
    """Report a reference into this page, where nothing is described under that id."""
    if allowed.takes_iri and not (statement.form == "reference" and allowed.takes_nodes):
        return
    # A link may be to a part of the page that people read, as may the URL of a page.
    is_url = statement.form == "link" or allowed.takes_iri
    if not (is_url and collector.markup.has_element(statement.text.partition("#")[2])):
        message = (
            f"{statement.name} refers to {quoted(statement.text, keep_end=True)}, which the page does not describe"
        )
        collector.on_value(statement, "dangling-reference", "warning", message)


def _check_node(collector: Collector, statement: Statement, node: Resource, allowed: Range) -> None:
    type_set = node.type_set
    if not allowed.types or not type_set.ancestors.isdisjoint(allowed.types) or "Role" in type_set.ancestors:
        return
    if allowed.takes_nodes:
        if not type_set.is_open:
            _outside_range(collector, statement, type_of(node) or "", allowed)
    elif allowed.takes_url and statement.text:
        return  # its id is the URL
    elif not type_set.is_open:
        _outside_range(collector, statement, type_of(node) or "", allowed)
    elif not (node.types or node.has_other_type):
        _outside_range(collector, statement, "a node with properties", allowed)


def _check_text(collector: Collector, statement: Statement, allowed: Range) -> None:
    text = statement.text
    if not text:
        if not allowed.takes_any_text:
            collector.on_value(statement, "wrong-value", "warning", f"{statement.name} is empty")
        return
    complaint = None
    if not allowed.takes_any_text:
        for form in allowed.forms:
            if (problem := form(text)) is None:
                return
            complaint = complaint or problem
    if allowed.enumerations:
        _check_member(collector, statement, allowed)
    elif complaint:
        collector.on_value(statement, "wrong-value", "error", f"{statement.name} {quoted(text)} {complaint}")


def _check_member(collector: Collector, statement: Statement, allowed: Range) -> None:
    text = statement.text
    name = local_name(text)
    if name in allowed.members:
        if name in SUCCESSORS:
            collector.on_value(statement, "superseded", "warning", f"{name} is superseded by {SUCCESSORS[name]}")
        return
    if name == text:
        if allowed.takes_any_text or text.startswith(("http://", "https://")):  # of another vocabulary
            return
    elif allowed.takes_any_text and (name in PARENTS or name in MEMBERS):
        return
    advice = suggestion(collector, _member_speller(statement.name), name)
    if not advice:
        advice = f", such as {listed(sorted(allowed.members & MEMBERS.keys())[:_MEMBERS_NAMED])}"
    message = f"{statement.name} {quoted(text)} is not a member of {listed(allowed.enumerations)}{advice}"
    collector.on_value(statement, "wrong-value", "error", message)
