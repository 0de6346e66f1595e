"""The kinds of result. Adding one is a row in `KINDS` and an overload of `extract_many`."""

from collections.abc import Callable, Iterable
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from ... import _extraction, _linked_data
from ..._base.errors import PACKAGE
from ..._base.record import Record
from ..._base.records import FORMATS, GRAPH_FORMATS
from ..._document import parse
from .._records import Page

if TYPE_CHECKING:
    from .job import Job


class Kind(NamedTuple):
    """`record` is the class of a row, by its public name. A result is a list of them if `is_many`, or else one or None.

    `formats` are those that a caller can choose from, and `options` the keywords that a caller can pass on.
    `counted` are the names under which finds are counted, if those are not the formats or the kind's own.
    """

    record: str
    read: Callable[["Job", Page, str | None], Any]
    found: Callable[["Job", Any], Iterable[str]]
    is_many: bool = False
    formats: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    counted: tuple[str, ...] = ()

    @property
    def record_class(self) -> type[Record]:
        record_class: type[Record] = _public(self.record)
        return record_class


def _public(name: str) -> Any:
    """Imported on first use, since most runs need only one of them."""
    module, _, attribute = f"{PACKAGE}.{name}".rpartition(".")
    return getattr(import_module(module), attribute)


def _by(function: str) -> Callable[["Job", Page, str | None], Any]:
    def read(job: "Job", page: Page, base_url: str | None) -> Any:
        document = parse(page.html, encoding=page.encoding, limits=job.limits)
        return _public(function)(document, base_url=base_url, **job.options)

    return read


def _structured_data(job: "Job", page: Page, base_url: str | None) -> Any:
    return _extraction.structured_data(page.html, base_url, job.formats, page.encoding, "repair", job.limits)


def _quads(job: "Job", page: Page, base_url: str | None) -> Any:
    return _linked_data.page_graph(
        page.html, base_url, formats=job.formats, encoding=page.encoding, limits=job.limits
    ).quads


_NOTHING: tuple[object, ...] = (b"[]", b"{}", [], {})


def _formats_found(job: "Job", data: Any) -> Iterable[str]:
    return [name for name in job.formats if getattr(data, name) not in _NOTHING]


def _any_found(job: "Job", data: Any) -> Iterable[str]:
    return job.counted if getattr(data, "sources", data) else ()


def _severities_found(job: "Job", findings: Any) -> Iterable[str]:
    return {f"{finding.severity}s" for finding in findings}


def _summary(name: str, *options: str) -> Kind:
    return Kind(f"schema.{name.title()}", _by(f"schema.{name}"), _any_found, options=options, counted=(name,))


KINDS = {
    "structured_data": Kind("StructuredData", _structured_data, _formats_found, formats=tuple(FORMATS)),
    "product": _summary("product", "locale", "selectors"),
    "article": _summary("article", "locale", "selectors"),
    "recipe": _summary("recipe", "locale", "selectors"),
    "preview": _summary("preview"),
    "entities": Kind("schema.Entity", _by("schema.entities"), _any_found, True, counted=("entities",)),
    "quads": Kind("Quad", _quads, _any_found, True, GRAPH_FORMATS, counted=("quads",)),
    "findings": Kind(
        "audit.Finding", _by("audit.check"), _severities_found, True, counted=("errors", "warnings", "notes")
    ),
}
