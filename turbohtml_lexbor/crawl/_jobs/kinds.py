"""The kinds of result. Adding one takes a row in `KINDS` and an overload of `extract_many`.

The summaries, the checker and schema.org have large tables, so each is imported only by a run that needs it.
"""

from collections.abc import Callable, Iterable
from functools import partial
from importlib import import_module
from typing import Any, NamedTuple

from ... import _extraction, _linked_data
from ..._base.errors import PACKAGE, Error
from ..._base.limits import Limits
from ..._base.records import FORMATS, GRAPH_FORMATS
from ..._document import parse
from .._errors import UsageError
from .._inputs.head import REDIRECTS
from .._records import Page

# It takes the page, its base URL and the limits, and then the kind's options as keywords.
Reader = Callable[..., Any]


class Kind(NamedTuple):
    """`record` is the public name of a row's class, and `options` are the keywords that `read` takes.

    `formats` are those that a caller can choose from. `found` gives the names under which a page's data is counted.
    """

    record: str
    read: Reader
    options: tuple[str, ...] = ()
    formats: tuple[str, ...] = ()
    found: Callable[[Any], Iterable[str]] | None = None


class ObstacleError(Error):
    """The page is only a bot check, a wall or the like. `data` is its preview, if that was asked for."""

    data: Any = None


def public(name: str) -> Any:
    module, _, attribute = f"{PACKAGE}.{name}".rpartition(".")
    return getattr(import_module(module), attribute)


def _structured_data(page: Page, base_url: str | None, limits: Limits, formats: Iterable[str] | None = None) -> Any:
    return _extraction.structured_data(page.html, base_url, formats, page.encoding, "repair", limits)


def _quads(page: Page, base_url: str | None, limits: Limits, **options: Any) -> Any:
    options |= {"encoding": page.encoding, "limits": limits, "unify_schema_org": True}
    return _linked_data.page_graph(page.html, base_url, **options).quads


def _summary(method: str, page: Page, base_url: str | None, limits: Limits, **options: Any) -> Any:
    from ..._summaries.obstacles import obstacle_error

    document = parse(page.html, base_url, encoding=page.encoding, limits=limits)
    data = getattr(document, method)(**options)
    if (not data or getattr(data, "obstacle", None)) and (message := obstacle_error(document)):
        error = ObstacleError(message)
        error.data = data or None
        raise error
    return data


def _entities(page: Page, base_url: str | None, limits: Limits) -> Any:
    return parse(page.html, base_url, encoding=page.encoding, limits=limits).entities()


def _views(record: str, page: Page, base_url: str | None, limits: Limits) -> Any:
    return parse(page.html, base_url, encoding=page.encoding, limits=limits).find(public(record))


def _findings(page: Page, base_url: str | None, limits: Limits, baseline: Any = None, **options: Any) -> Any:
    if page.status in REDIRECTS:
        return []
    named = Page(page.html, None, page.encoding, page.source or page.url)  # its name may say that it is JSON-LD
    findings = public("audit.check")(named, base_url=base_url, limits=limits, **options)
    return findings if baseline is None else baseline.new(page.url or base_url or "standard input", findings)


def _formats_found(data: Any) -> Iterable[str]:
    # A format that is JSON already is empty if it has only its two brackets.
    return [name for name in FORMATS if len(value := getattr(data, name)) > (2 if type(value) is bytes else 0)]


def _severities_found(findings: Any) -> Iterable[str]:
    return {f"{finding.severity}s" for finding in findings}


_HINTS = ("locale", "selectors")

KINDS = {
    "structured_data": Kind("StructuredData", _structured_data, ("formats",), tuple(FORMATS), _formats_found),
    "product": Kind("schema.Product", partial(_summary, "product"), _HINTS),
    "article": Kind("schema.Article", partial(_summary, "article"), _HINTS),
    "recipe": Kind("schema.Recipe", partial(_summary, "recipe"), _HINTS),
    "preview": Kind("schema.Preview", partial(_summary, "preview")),
    "products": Kind("schema.Product", partial(_summary, "products"), ("locale",)),
    "entities": Kind("schema.Entity", _entities),
    "quads": Kind("Quad", _quads, ("formats",), GRAPH_FORMATS),
    "findings": Kind("audit.Finding", _findings, ("severity", "ignore", "baseline"), (), _severities_found),
}


def kind_named(name: str) -> Kind:
    """Return one of `KINDS`, or the kind that has a row for each thing of a schema.org type."""
    if name in KINDS:
        return KINDS[name]
    from difflib import get_close_matches

    from ..._vocabulary.schemaorg import PARENTS

    if name in PARENTS:
        return Kind(f"schemaorg.{name}", partial(_views, f"schemaorg.{name}"))
    known = {other.lower(): other for other in (*PARENTS, *KINDS)}
    hint = "".join(f" Did you mean {known[close]}?" for close in get_close_matches(name.lower(), known, 1, 0.8))
    raise UsageError(f"{name!r} is not a kind.{hint} The kinds are {', '.join(KINDS)} and each schema.org type")
