"""`parse` and `Document`, which has a method for every job.

The graph, the summaries and the checker have large tables, so each is imported by the method that first needs it.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NoReturn, TypedDict, TypeVar, cast, final

from . import _display, _extraction
from ._base.aliases import Errors, JSONValue
from ._base.errors import LimitError
from ._base.limits import Limits
from ._base.records import FORMATS, Graph, MicrodataItem, MicroformatItem, Problem, RdfaItem, StructuredData, Triple
from ._display import RecordList
from ._embedded_json import embedded_json
from ._html.inputs import PageInput, ParsedPage
from ._html.tree import Element, Tree, open_page, select

if TYPE_CHECKING:
    from ._entities import Entity
    from ._summaries.explain import SummaryKind
    from ._summaries.preview.records import Preview
    from ._summaries.records import Article, ArticleField, Candidate, Product, ProductField, Recipe, RecipeField
    from .audit import Findings, Severity
    from .schemaorg import View

    SchemaView = TypeVar("SchemaView", bound=View)


class _RelURL(TypedDict, total=False):
    rels: list[str]
    text: str
    hreflang: str
    media: str
    title: str
    type: str


_MF2 = TypedDict("_MF2", {"items": list[dict[str, Any]], "rels": dict[str, list[str]], "rel-urls": dict[str, _RelURL]})


def parse(
    html: PageInput, base_url: str | None = None, *, encoding: str | None = None, limits: Limits | None = None
) -> Document:
    """Parse a page, to read its metadata and select its elements.

    The page is a `str`, `bytes`, a path, a binary file, a `crawl.Page`, or a response of requests, httpx, Scrapy or
    web-poet. A response supplies `base_url` and `encoding` unless they are given. With a base URL, the URLs in every
    result are absolute. A `Document` is not parsed again, but takes the new `base_url` and `limits`.

    Bytes are decoded by the first of: a byte order mark; `encoding`, which is an HTTP charset or the name of a Python
    codec; the page's own declaration; UTF-8 if they are valid as that; windows-1252.

    Raises `LimitError` for a page beyond `limits`, and `NotHTMLError` for another kind of file, or for a `str` that is
    only a URL or a file's name.
    """
    document = object.__new__(Document)
    document._tree = open_page(html, base_url, encoding, limits)
    return document


@final
class Document(ParsedPage):
    """A parsed page, from `parse`. It is read-only, so threads can share it.

    A method's `base_url` defaults to the document's, and its `limits` to those that the page was parsed under.
    """

    __module__ = __package__
    __slots__ = ()
    _tree: Tree

    def __init__(self) -> None:
        raise TypeError("a Document comes from turbohtml.parse")

    @property
    def base_url(self) -> str | None:
        """The page's URL, as given to `parse` or taken from the response, or None."""
        return self._tree.base_url

    @property
    def encoding(self) -> str | None:
        """The lower-case WHATWG name of the encoding that the bytes were read in, or None for a str.

        An encoding that only Python has, such as cp437, has Python's name.
        """
        return self._tree.encoding_name()

    # Summaries

    def product(
        self,
        *,
        base_url: str | None = None,
        limits: Limits | None = None,
        locale: str | None = None,
        selectors: Mapping[ProductField, str] | None = None,
    ) -> Product | None:
        """Return the page's main product, or None. `schema.product` describes the keywords."""
        from ._summaries.product import product

        return product(self, base_url=base_url, limits=limits, locale=locale, selectors=selectors)

    def products(
        self, *, base_url: str | None = None, limits: Limits | None = None, locale: str | None = None
    ) -> RecordList[Product]:
        """Return every product that the page declares, as a category page does."""
        from ._summaries.product import products

        return products(self, base_url=base_url, limits=limits, locale=locale)

    def article(
        self,
        *,
        base_url: str | None = None,
        limits: Limits | None = None,
        locale: str | None = None,
        selectors: Mapping[ArticleField, str] | None = None,
    ) -> Article | None:
        """Return the page's main article, or None. `schema.article` describes the keywords."""
        from ._summaries.article import article

        return article(self, base_url=base_url, limits=limits, locale=locale, selectors=selectors)

    def recipe(
        self,
        *,
        base_url: str | None = None,
        limits: Limits | None = None,
        locale: str | None = None,
        selectors: Mapping[RecipeField, str] | None = None,
    ) -> Recipe | None:
        """Return the page's main recipe, or None. `schema.recipe` describes the keywords."""
        from ._summaries.recipe import recipe

        return recipe(self, base_url=base_url, limits=limits, locale=locale, selectors=selectors)

    def preview(self, *, base_url: str | None = None, limits: Limits | None = None) -> Preview:
        """Return what a link to the page should show."""
        from ._summaries.preview import preview

        return preview(self, base_url=base_url, limits=limits)

    def explain(
        self,
        kind: SummaryKind,
        field: str,
        *,
        base_url: str | None = None,
        limits: Limits | None = None,
        locale: str | None = None,
        selectors: Mapping[Any, str] | None = None,
    ) -> RecordList[Candidate]:
        """Return every candidate for a ranked field of a summary, as in `explain("product", "price")`.

        The best comes first, and is the summary's answer if it has one. Each has its confidence, its source position
        and its reasons. A field that is not ranked raises `ValueError`, which lists those that are.
        """
        from ._summaries.explain import explain

        return explain(self, kind, field, base_url, limits, locale, selectors)

    # schema.org

    def entities(
        self, type: str | None = None, *, base_url: str | None = None, limits: Limits | None = None
    ) -> RecordList[Entity]:
        """Return everything with a type that the page describes in any format, or only `type` and its subtypes."""
        from ._entities import entities

        return entities(self, type, base_url=base_url, limits=limits)

    def find(
        self, cls: type[SchemaView], *, base_url: str | None = None, limits: Limits | None = None
    ) -> RecordList[SchemaView]:
        """Return a typed view of everything of one class of `schemaorg`, such as `schemaorg.Event`, or its subtypes."""
        from .schemaorg import find

        return find(self, cls, base_url=base_url, limits=limits)

    def check(
        self,
        *,
        base_url: str | None = None,
        rich_results: bool = True,
        severity: Severity = "note",
        ignore: Iterable[str] = (),
        limits: Limits | None = None,
    ) -> Findings:
        """Return what is wrong with the page's markup, in page order. `audit.check` describes the keywords."""
        from .audit import check

        return check(
            self, base_url=base_url, rich_results=rich_results, severity=severity, ignore=ignore, limits=limits
        )

    def graph(
        self,
        base_url: str | None = None,
        *,
        formats: Iterable[str] | None = None,
        contexts: Mapping[str, object] | None = None,
        errors: Errors = "repair",
        unify_schema_org: bool = False,
    ) -> Graph:
        """Return the page's JSON-LD, Microdata and RDFa as one RDF dataset. Nothing is ever fetched.

        `formats` takes some of "json_ld", "microdata" and "rdfa". OpenGraph's `property` tags arrive as RDFa.
        `contexts` maps the URL of a JSON-LD context to its JSON text or value. schema.org's is built in.
        With `errors="strict"` the specifications hold to the letter, and a bad block raises `JSONLDError`. With "skip"
        that block is a `Problem`. "repair" also reads what sites mean, and adds a `Problem` for each such reading.
        `unify_schema_org` writes every form of that namespace as `https://schema.org/`.
        """
        from ._linked_data import page_graph

        return page_graph(
            self, base_url, formats=formats, contexts=contexts, errors=errors, unify_schema_org=unify_schema_org
        )

    # The formats as written

    def structured_data(self, base_url: str | None = None, *, errors: Errors = "repair") -> StructuredData:
        """Return all six formats, with the problems met. `errors` is as for `json_ld`."""
        return _extraction.structured_data(self, base_url, None, None, errors, None)

    def json_ld(self, *, errors: Errors = "repair") -> list[dict[str, JSONValue]]:
        """Return the objects in the JSON-LD blocks.

        For an invalid block, "repair" fixes what has one sensible reading and skips the rest, "skip" skips it, and
        "strict" raises `JSONLDError`. `structured_data().problems` tells what was repaired or skipped.
        """
        return _extraction.structured_data(self, None, ("json_ld",), None, errors, None).json_ld

    def microdata(self, base_url: str | None = None) -> list[MicrodataItem]:
        """Return the top-level Microdata items."""
        return _extraction.read(self._tree, "microdata", base_url)

    def opengraph(self, base_url: str | None = None) -> dict[str, str]:
        """Return the OpenGraph and Twitter card tags by lower-case key. Of repeats, the last that is not blank wins."""
        return _extraction.read(self._tree, "opengraph", base_url)

    def opengraph_tags(self, base_url: str | None = None) -> list[tuple[str, str]]:
        """Return every OpenGraph and Twitter card tag, in order."""
        return _extraction.read(self._tree, "opengraph_tags", base_url)

    def rdfa(self, base_url: str | None = None) -> list[RdfaItem]:
        """Return the typed RDFa resources, nested as Microdata items are."""
        return _extraction.read(self._tree, "rdfa", base_url)

    def rdfa_triples(self, base_url: str | None = None) -> list[Triple]:
        """Return the page's RDF graph, by RDFa 1.1 Core and HTML+RDFa."""
        return _extraction.read(self._tree, "rdfa_triples", base_url)

    def dublin_core(self) -> dict[str, str]:
        """Return the `dc.` and `dcterms.` metas by lower-case name."""
        return _extraction.read(self._tree, "dublin_core", None)

    def microformats(self, base_url: str | None = None) -> list[MicroformatItem]:
        """Return the top-level microformats, classic ones included."""
        return _extraction.read(self._tree, "microformats", base_url)

    def mf2(self, base_url: str | None = None) -> _MF2:
        """Return the microformats2 JSON document: `items`, `rels` and `rel-urls`."""
        items = [item.to_dict() for item in self.microformats(base_url)]
        return cast(_MF2, {"items": items, **_extraction.read(self._tree, "rels", base_url)})

    def embedded_json(self) -> dict[str, JSONValue]:
        """Return the application state in the page's scripts. No script is run.

        A JSON script, such as `__NEXT_DATA__`, is under its id or name, or else its position, as in "script[3]".
        A literal that is assigned to a variable, directly or through `JSON.parse`, is under the variable's name without
        "window.", and the last assignment wins. Literals that are pushed, as to `dataLayer`, make a list. A member that
        only running the script would give is None. Empty literals, and scalars inside functions, are left out.
        """
        return embedded_json(self._tree)

    # Elements

    def select(self, css: str) -> list[Element]:
        """Return the elements that match a CSS selector, in tree order. A bad selector raises `ValueError`."""
        return select(self._tree, css, False)

    def select_one(self, css: str) -> Element | None:
        """Return the first element that matches a CSS selector, or None."""
        return next(iter(select(self._tree, css, True)), None)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Document cannot be pickled; pickle the page's bytes, or its structured_data()")

    def __repr__(self) -> str:
        return _display.document_repr(_title(self), *_readable_data(self))

    def _repr_html_(self) -> str:
        return _display.document_html(_title(self), self.encoding, *_readable_data(self))


def _title(document: Document) -> str:
    """Return the page's title for a view, which must not raise."""
    try:
        title = document.select_one("title:not(svg *)")
        return "" if title is None else title.text
    except (LimitError, MemoryError):
        return ""


def _readable_data(document: Document) -> tuple[StructuredData, list[str]]:
    """Return the metadata for a view, and the formats that could not be read, each of which also has a `Problem`."""
    try:
        return document.structured_data(), []
    except (LimitError, MemoryError, RecursionError):
        pass
    # One format past a limit should not hide the other five.
    found, problems = {}, []
    for name in FORMATS:
        try:
            found[name] = getattr(document, name)()
        except (LimitError, MemoryError, RecursionError) as error:
            problems.append(Problem(name, str(error) or type(error).__name__, False))
    return StructuredData(**found, problems=problems), [problem.format for problem in problems]
