"""`check`, which takes a page through each group of rules."""

import os
import re
from collections.abc import Iterable

from .. import _extraction
from .._base.errors import wrong_type
from .._base.limits import Limits
from .._display import printable
from .._html.inputs import PageInput
from .._vocabulary.schemaorg import DOMAINS, SUCCESSORS
from . import _names
from ._collector import Collector, Selection
from ._consistency import check_consistency
from ._finding import Findings, Severity
from ._link_previews import check_link_previews
from ._markup import Markup, Resource
from ._messages import quoted
from ._placeholders import check_placeholder
from ._ranges import check_value, range_of
from ._rich_results import check_rich_results
from ._types import assign_type_sets, type_of

_JSON_LD_NAME = re.compile(r"\.json-?ld(?:\.gz)?(?:$|[?#])", re.IGNORECASE)
_JSON_LD_TYPE = "application/ld+json"
# A media type that has both halves of JSON-LD's name, in either order, or has a typo in "json".
_MEANT_AS_JSON_LD = re.compile(r"json\W{0,3}ld\b|\bld\W{0,3}json|/ld\b", re.IGNORECASE)


def check(
    page: PageInput,
    *,
    base_url: str | None = None,
    rich_results: bool = True,
    severity: Severity = "note",
    ignore: Iterable[str] = (),
    encoding: str | None = None,
    limits: Limits | None = None,
) -> Findings:
    """Return what is wrong with a page's JSON-LD, Microdata, RDFa and link-preview tags, in page order.

    A `.jsonld` file, or any other input that is JSON, is checked as one JSON-LD block.

    `severity` is the least that is reported: "note", "warning" or "error". `ignore` lists findings to leave out, each
    as `CODE`, or as `CODE:NAME` with the name of a property, a type, or `Type.property`. `rich_results=False` leaves
    out Google's rules. `base_url` is the page's URL, by which an absolute `@id` is known to be local. `encoding` and
    `limits` are as for `parse`.
    """
    if not isinstance(rich_results, bool):
        raise wrong_type("rich_results", "a bool", rich_results)
    selection = Selection(severity, ignore)
    markup = Markup(page, base_url, encoding, limits, _is_named_json_ld(page))
    collector = Collector(markup, selection)
    try:
        is_malformed = _check_syntax(collector)
        assign_type_sets(markup)
        for node in markup.resources:
            _check_vocabulary(collector, node)
        check_consistency(collector)
        if rich_results:
            check_rich_results(collector, markup.tree.base_url)
        check_link_previews(collector)
        if not (markup.resources or markup.has_json_ld or is_malformed):
            _check_for_other_markup(collector)
        return collector.findings()
    finally:
        markup.release()


def _is_named_json_ld(page: object) -> bool:
    """Return whether a path, an open file or a `crawl.Page` has the name of a JSON-LD file."""
    if isinstance(page, str | bytes):
        return False
    names = [page, *(getattr(page, each, None) for each in ("name", "source"))]
    if hasattr(page, "html"):  # a response's `url` may raise
        names.append(getattr(page, "url", None))
    return any(isinstance(name, str | os.PathLike) and _JSON_LD_NAME.search(os.fsdecode(name)) for name in names)


def _check_syntax(collector: Collector) -> bool:
    """Report what could not be read as it is written, and return whether there is any."""
    markup = collector.markup
    for message, format, offset, is_error, item in markup.problems:
        if item is None:
            collector.add(offset, "syntax", "error" if is_error else "warning", printable(message), format)
        else:
            collector.add(offset, "dangling-reference", "warning", printable(message), format, type_of(item))
    is_malformed = bool(markup.problems)
    for written, offset in markup.unusual_script_types():
        if _MEANT_AS_JSON_LD.search(written) and written.partition(";")[0].strip().lower() != _JSON_LD_TYPE:
            message = f'a script of type {quoted(written)} is not read; did you mean "{_JSON_LD_TYPE}"?'
            collector.add(offset, "syntax", "error", message, "json_ld")
            is_malformed = True
    return is_malformed


def _check_vocabulary(collector: Collector, node: Resource) -> None:
    for written in node.types:
        _names.check_type(collector, written)
    if not node.types:
        _names.check_untyped(collector, node)
    type_set, carried, unknown = node.type_set, None, None
    for statement in node.statements:
        name = statement.name
        if statement.is_incidental:
            continue
        if name not in type_set.properties:
            if name not in DOMAINS:
                if unknown != (name, statement.name_offset):  # an array's values share their key
                    unknown = (name, statement.name_offset)
                    _names.check_unknown_property(collector, statement)
                continue
            if not type_set.is_open:
                carried = _names.carried_properties(node) if carried is None else carried
                _names.check_misplaced_property(collector, statement, carried)
        if name in SUCCESSORS:
            _names.check_superseded_property(collector, statement)
        if statement.may_be_placeholder:
            check_placeholder(collector, statement)
        allowed = range_of(name)
        if allowed.has_text_rule or statement.form != "text":
            check_value(collector, statement, allowed)


def _check_for_other_markup(collector: Collector) -> None:
    """Report a page that has no schema.org markup if it has no other structured data either."""
    markup = collector.markup
    if markup.is_json_ld_file:
        collector.add(0, "syntax", "error", "the file has no JSON-LD object", "json_ld")
    elif collector.selection.wants("no-markup", "note"):
        formats = ("opengraph", "dublin_core", "microdata", "rdfa", "microformats")
        if not any(_extraction.read(markup.tree, name, None) for name in formats):
            collector.add(0, "no-markup", "note", "the page has no structured data", "html")
