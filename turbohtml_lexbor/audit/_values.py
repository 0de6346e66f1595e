"""Check that a value is in its property's range, and that a reference leads somewhere."""

from functools import cache

from .._vocabulary.ranges import range_of
from .._vocabulary.schemaorg import MEMBERS, PARENTS, SUCCESSORS, family, local_name
from . import _literals
from ._collector import Collector
from ._markup import Resource, Statement
from ._messages import listed, quoted
from ._names import suggestion
from ._spelling import Speller
from ._types import type_of

_MEDIA = family("MediaObject")
_MEMBERS_NAMED = 3


class ValueCheck:
    """How one property's values are checked, which follows from its range."""

    def __init__(self, name: str) -> None:
        self.range = range_of(name)
        types, data_types = self.range.types, self.range.data_types
        self.takes_nodes = len(data_types) < len(types)
        self.takes_url = "URL" in types
        self.takes_iri = self.takes_url or "Text" in types or "Thing" in types
        self.takes_boolean = "Boolean" in types or "Text" in types or not types

        # Text may stand for a thing, though only its URL can stand for an image. An open enumeration counts as a thing.
        things = set(types).difference(data_types, self.range.closed_enumerations)
        self.validators = [_literals.OF_DATA_TYPES[each] for each in data_types if each in _literals.OF_DATA_TYPES]
        self.takes_any_text = (
            len(self.validators) < len(data_types) or not types or bool(things - _MEDIA if self.takes_url else things)
        )
        if name in _literals.OF_PROPERTIES:
            self.validators, self.takes_any_text = [_literals.OF_PROPERTIES[name]], False
        elif "Duration" in types and not {"Text", "Number"} & {*types}:
            self.takes_any_text = False  # the thing would be a QuantitativeValue, which no reader finds in text
        self.has_text_rule = not self.takes_any_text or bool(self.range.closed_enumerations)


value_check = cache(ValueCheck)  # only ever of the vocabulary's own properties


@cache
def _member_speller(name: str) -> Speller:
    return Speller(range_of(name).members)


def check_value(collector: Collector, statement: Statement, allowed: ValueCheck) -> None:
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


def _outside_range(collector: Collector, statement: Statement, found: str, allowed: ValueCheck) -> None:
    message = f"{statement.name} takes {listed(allowed.range.types)}, not {found}"
    collector.on_value(statement, "wrong-value", "error", message)


def _check_reference(collector: Collector, statement: Statement, allowed: ValueCheck) -> None:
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


def _check_node(collector: Collector, statement: Statement, node: Resource, allowed: ValueCheck) -> None:
    ancestors, types = node.type_set.ancestors, allowed.range.types
    if not types or not ancestors.isdisjoint(types) or "Role" in ancestors:
        return
    if allowed.takes_url and statement.text and not allowed.takes_nodes:
        return  # its id is the URL
    if not node.type_set.is_open:
        _outside_range(collector, statement, type_of(node) or "", allowed)
    elif not (allowed.takes_nodes or node.types or node.has_other_type):
        _outside_range(collector, statement, "a node with properties", allowed)


def _check_text(collector: Collector, statement: Statement, allowed: ValueCheck) -> None:
    text = statement.text
    if not text:
        if not allowed.takes_any_text:
            collector.on_value(statement, "wrong-value", "warning", f"{statement.name} is empty")
        return
    complaint = None
    if not allowed.takes_any_text:
        for validate in allowed.validators:
            if (problem := validate(text)) is None:
                return
            complaint = complaint or problem
    if allowed.range.closed_enumerations:
        _check_member(collector, statement, allowed)
    elif complaint:
        collector.on_value(statement, "wrong-value", "error", f"{statement.name} {quoted(text)} {complaint}")


def _check_member(collector: Collector, statement: Statement, allowed: ValueCheck) -> None:
    text = statement.text
    name = local_name(text)
    if name in allowed.range.members:
        if name in SUCCESSORS:
            collector.on_value(statement, "superseded", "warning", f"{name} is superseded by {SUCCESSORS[name]}")
        return
    if name == text:
        if allowed.takes_any_text or _literals.absolute_url(text) is None:  # of another vocabulary
            return
    elif allowed.takes_any_text and (name in PARENTS or name in MEMBERS):
        return
    meant = allowed.range.read_member(text)
    if meant in allowed.range.members:
        advice = f'; did you mean "{meant}"?'
    else:
        advice = suggestion(collector, _member_speller(statement.name), name)
    if not advice:
        advice = f", such as {listed(sorted(allowed.range.members & MEMBERS.keys())[:_MEMBERS_NAMED])}"
    message = f"{statement.name} {quoted(text)} is not a member of {listed(allowed.range.closed_enumerations)}{advice}"
    collector.on_value(statement, "wrong-value", "error", message)
