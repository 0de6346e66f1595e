"""`check`, which takes a page through each group of rules."""

import os
import re
from collections.abc import Iterable

from .._base.errors import wrong_type
from .._base.limits import Limits
from .._extraction import read
from .._html.inputs import PageInput
from .._html.tree import Tree
from .._vocabulary.schemaorg import DOMAINS, SUCCESSORS
from . import _names
from ._collector import Collector, Selection
from ._consistency import check_consistency
from ._finding import Findings, Severity
from ._link_previews import check_canonical_links, check_meta_tags
from ._markup import Markup, Resource
from ._messages import quoted, revealed
from ._placeholders import check_id, check_placeholder
from ._rich_results import check_rich_results
from ._spelling import distance
from ._types import assign_type_sets, type_of
from ._values import check_value, value_check
from ._visible import check_visible_page

_JSON_LD_NAME = re.compile(r"[^?]*\.json-?ld(?:\.gz)?(?:$|[?#])", re.IGNORECASE)
_JSON_LD_TYPE = "application/ld+json"
# A media type that has both halves of JSON-LD's name, in either order, perhaps with a typo.
_NEAR_JSON_LD_TYPE = re.compile(r"json[\W_]{0,3}ld\b|\b[l1i]d.{0,6}json|/ld\b")
_GENERIC_TYPES = ("", "application/json", "text/json", "text/javascript", "application/javascript")
_SCHEMA_ORG_START = re.compile(rb'[\s\[]*\{\s*"@context"\s*:\s*"https?:[\\/]+(?:www\.)?schema\.org')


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
            check_rich_results(collector)
        tags = markup.meta_tags()
        check_meta_tags(collector, tags)
        check_canonical_links(collector)
        check_visible_page(collector, tags)
        if not (markup.resources or markup.has_json_ld or tags or is_malformed):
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
    return any(isinstance(name, str | os.PathLike) and _JSON_LD_NAME.match(os.fsdecode(name)) for name in names)


def _check_syntax(collector: Collector) -> bool:
    """Report what could not be read as it is written, and return whether there is any."""
    markup = collector.markup
    for message, format, offset, is_error, item in markup.problems:
        if item is None:
            collector.add(offset, "syntax", "error" if is_error else "warning", revealed(message), format)
        else:
            collector.add(offset, "dangling-reference", "warning", revealed(message), format, type_of(item))
    is_malformed = bool(markup.problems)
    for host, format, offset in markup.other_hosts:
        if _is_typo_for_schema_org(host.lower()):
            message = f'{quoted(host)} is another site, so this markup is not read; did you mean "schema.org"?'
            collector.add(offset, "syntax", "error", message, format)
            is_malformed = True
    for written, start, has_id, offset in markup.other_json_scripts():
        if _is_meant_as_json_ld(written.partition(";")[0].strip().lower(), start, has_id):
            what = f"of type {quoted(written)}" if written else "with no type"
            message = f'a script {what} is not read as JSON-LD; did you mean "{_JSON_LD_TYPE}"?'
            collector.add(offset, "syntax", "error", message, "json_ld")
            is_malformed = True
    return is_malformed


def _is_typo_for_schema_org(host: str) -> bool:
    return host == "schema.com" or (abs(len(host) - len("schema.org")) <= 1 and distance(host, "schema.org", 1) == 1)


def _is_meant_as_json_ld(media_type: str, start: bytes, has_id: bool) -> bool:
    if media_type == _JSON_LD_TYPE:
        return False
    if _NEAR_JSON_LD_TYPE.search(media_type):
        return b"@context" in start or b"@type" in start
    # Plain JSON with an id is there for one of the page's own scripts to read.
    return media_type in _GENERIC_TYPES and not has_id and _SCHEMA_ORG_START.match(start) is not None


def _check_vocabulary(collector: Collector, node: Resource) -> None:
    for written in node.types:
        _names.check_type(collector, written)
    if not node.types:
        _names.check_untyped(collector, node)
    if node.suspect_id:
        check_id(collector, node)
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
        allowed = value_check(name)
        if allowed.has_text_rule or statement.form != "text":
            check_value(collector, statement, allowed)


def _check_for_other_markup(collector: Collector) -> None:
    """Report a page that has no schema.org markup if it has no other structured data either."""
    markup = collector.markup
    if markup.is_json_ld_file:
        collector.add(0, "syntax", "error", "the file has no JSON-LD object", "json_ld")
    elif collector.selection.wants("no-markup", "note") and not _has_other_format(markup.tree):
        collector.add(0, "no-markup", "note", "the page has no structured data", "html")


def _has_other_format(tree: Tree) -> bool:
    return bool(
        read(tree, "opengraph", None)
        or read(tree, "dublin_core", None)
        or read(tree, "microdata", None)
        or read(tree, "rdfa", None)
        or read(tree, "microformats", None)
    )
