"""From a page to its findings: one pass over its nodes for the vocabulary, and one for the rich results."""

from .._base.errors import wrong_type
from .._base.limits import Limits
from .._html.inputs import PageInput
from .._vocabulary.schemaorg import DOMAINS, SUCCESSORS
from . import _names
from ._finding import Finding
from ._kinds import assign_kinds, type_of
from ._markup import Markup, Node
from ._ranges import check_value, range_of
from ._report import Report
from ._rich_results import check_rich_results
from ._text import printable


def check(
    page: PageInput,
    *,
    base_url: str | None = None,
    rich_results: bool = True,
    encoding: str | None = None,
    limits: Limits | None = None,
) -> list[Finding]:
    """What is wrong with the schema.org markup in a page's JSON-LD, Microdata and RDFa, in page order.

    `base_url` is the page's address, by which an absolute `@id` is known to be local. `rich_results=False` leaves out
    Google's rules, and checks only against the vocabulary. `encoding` and `limits` are as for `parse`.
    """
    if not isinstance(rich_results, bool):
        raise wrong_type("rich_results", "a bool", rich_results)
    markup = Markup(page, base_url, encoding, limits)
    report = Report(markup)
    try:
        for message, format, offset, is_grave, item in markup.faults:
            if item is None:
                report.add(offset, "syntax", "error" if is_grave else "warning", printable(message), format)
            else:
                report.add(offset, "dangling-reference", "warning", printable(message), format, type_of(item))
        assign_kinds(markup)
        for node in markup.nodes:
            _check_vocabulary(report, node)
        if rich_results:
            check_rich_results(report, markup.tree.base_url)
        return report.findings()
    finally:
        markup.release()


def _check_vocabulary(report: Report, node: Node) -> None:
    for written in node.types:
        _names.check_type(report, written)
    kind, carried = node.kind, None
    for statement in node.statements:
        name = statement.name
        if statement.is_incidental:
            continue
        if name not in kind.properties:
            if name not in DOMAINS:
                _names.check_unknown_property(report, statement)
                continue
            if not kind.is_open:
                carried = _names.carried_properties(node) if carried is None else carried
                _names.check_misplaced_property(report, statement, carried)
        if name in SUCCESSORS:
            _names.check_superseded_property(report, statement)
        allowed = range_of(name)
        if allowed.has_text_rule or statement.form != "text":
            check_value(report, statement, allowed)
