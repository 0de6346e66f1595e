"""Whether a value is in its property's range, and whether a reference leads anywhere."""

from functools import cache

from .._vocabulary.schemaorg import DATA_TYPES, MEMBERS, PARENTS, RANGES, SUCCESSORS, family, local_name
from . import _literals
from ._kinds import type_of
from ._markup import Node, Statement
from ._names import suggestion
from ._report import Report
from ._spelling import Speller
from ._text import either, quoted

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
        self.takes_address = self.takes_url or "Text" in self.types or "Thing" in self.types
        self.takes_boolean = "Boolean" in self.types or "Text" in self.types or not self.types

        # Text may stand for a thing, though only its address can stand for an image.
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


def check_value(report: Report, statement: Statement, allowed: Range) -> None:
    node, form = statement.node, statement.form
    if node is not None:
        if not node.is_described:
            if statement.is_local and statement.text:
                _check_reference(report, statement, allowed)
        elif form != "link" or (statement.is_local and not allowed.takes_url):
            # Any other link is an address, even if the page also describes something under it.
            _check_node(report, statement, node, allowed)
            return
    if form == "boolean" and statement.name not in _literals.OF_PROPERTIES:
        if not allowed.takes_boolean:
            _outside_range(report, statement, statement.text, allowed)
    elif form == "number" and allowed.takes_url and not allowed.takes_any_text:
        _outside_range(report, statement, "a number", allowed)
    elif allowed.has_text_rule:
        _check_text(report, statement, allowed)


def _outside_range(report: Report, statement: Statement, found: str, allowed: Range) -> None:
    report.on_value(
        statement, "wrong-value", "error", f"{statement.name} takes {either([*allowed.types])}, not {found}"
    )


def _check_reference(report: Report, statement: Statement, allowed: Range) -> None:
    """For one into this page, where nothing is described under that name."""
    if allowed.takes_address and not (statement.form == "reference" and allowed.takes_nodes):
        return
    # A link may be to a part of the page that people read, as may the address of a page.
    is_address = statement.form == "link" or allowed.takes_address
    if not (is_address and report.markup.has_element(statement.text.partition("#")[2])):
        message = (
            f"{statement.name} refers to {quoted(statement.text, keep_end=True)}, which the page does not describe"
        )
        report.on_value(statement, "dangling-reference", "warning", message)


def _check_node(report: Report, statement: Statement, node: Node, allowed: Range) -> None:
    kind = node.kind
    if not allowed.types or not kind.ancestors.isdisjoint(allowed.types) or "Role" in kind.ancestors:
        return
    if allowed.takes_nodes:
        if not kind.is_open:
            _outside_range(report, statement, type_of(node) or "", allowed)
    elif allowed.takes_url and statement.text:
        return  # its id is the URL
    elif not kind.is_open:
        _outside_range(report, statement, type_of(node) or "", allowed)
    elif not (node.types or node.has_other_type):
        _outside_range(report, statement, "a node with properties", allowed)


def _check_text(report: Report, statement: Statement, allowed: Range) -> None:
    text = statement.text
    if not text:
        if not allowed.takes_any_text:
            report.on_value(statement, "wrong-value", "warning", f"{statement.name} is empty")
        return
    complaint = None
    if not allowed.takes_any_text:
        for form in allowed.forms:
            if (problem := form(text)) is None:
                return
            complaint = complaint or problem
    if allowed.enumerations:
        _check_member(report, statement, allowed)
    elif complaint:
        report.on_value(statement, "wrong-value", "error", f"{statement.name} {quoted(text)} {complaint}")


def _check_member(report: Report, statement: Statement, allowed: Range) -> None:
    text = statement.text
    name = local_name(text)
    if name in allowed.members:
        if name in SUCCESSORS:
            report.on_value(statement, "superseded", "warning", f"{name} is superseded by {SUCCESSORS[name]}")
        return
    if name == text:
        if allowed.takes_any_text or text.startswith(("http://", "https://")):  # of another vocabulary
            return
    elif allowed.takes_any_text and (name in PARENTS or name in MEMBERS):
        return
    advice = suggestion(report, _member_speller(statement.name), name)
    if not advice:
        advice = f", such as {either(sorted(allowed.members & MEMBERS.keys())[:_MEMBERS_NAMED])}"
    message = f"{statement.name} {quoted(text)} is not a member of {either(allowed.enumerations)}{advice}"
    report.on_value(statement, "wrong-value", "error", message)
