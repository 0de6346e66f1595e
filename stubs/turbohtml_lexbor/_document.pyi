from collections.abc import Iterable, Mapping
from typing import Any, NoReturn, TypedDict, final, type_check_only

from ._base.aliases import HTML, Errors, JSONValue
from ._base.limits import Limits
from ._base.records import Graph, MicrodataItem, MicroformatItem, Problem, RdfaItem, StructuredData, Triple
from ._html.selectors import Element
from ._html.tree import Tree

@type_check_only
class _RelURL(TypedDict, total=False):
    rels: list[str]
    text: str
    hreflang: str
    media: str
    title: str
    type: str

FORMATS: dict[str, str]
_MF2 = TypedDict("_MF2", {"items": list[dict[str, Any]], "rels": dict[str, list[str]], "rel-urls": dict[str, _RelURL]})

@final
class Document:
    @property
    def encoding(self) -> str | None: ...
    def structured_data(self, base_url: str | None = None, *, errors: Errors = "repair") -> StructuredData: ...
    def json_ld(self, *, errors: Errors = "repair") -> list[dict[str, JSONValue]]: ...
    def microdata(self, base_url: str | None = None) -> list[MicrodataItem]: ...
    def opengraph(self, base_url: str | None = None) -> dict[str, str]: ...
    def opengraph_tags(self, base_url: str | None = None) -> list[tuple[str, str]]: ...
    def rdfa(self, base_url: str | None = None) -> list[RdfaItem]: ...
    def rdfa_triples(self, base_url: str | None = None) -> list[Triple]: ...
    def graph(
        self,
        base_url: str | None = None,
        *,
        formats: Iterable[str] | None = None,
        contexts: Mapping[str, object] | None = None,
        errors: Errors = "repair",
        unify_schema_org: bool = False,
    ) -> Graph: ...
    def dublin_core(self) -> dict[str, str]: ...
    def microformats(self, base_url: str | None = None) -> list[MicroformatItem]: ...
    def mf2(self, base_url: str | None = None) -> _MF2: ...
    def select(self, css: str) -> list[Element]: ...
    def select_one(self, css: str) -> Element | None: ...
    def __reduce__(self) -> NoReturn: ...
    def _repr_html_(self) -> str: ...

def parse(html: Document | HTML, *, encoding: str | None = None, limits: Limits | None = None) -> Document: ...
def tree_of(document: Document) -> Tree: ...
def page_graph(
    page: Document | HTML,
    base_url: str | None = None,
    *,
    graph_name: str | None = None,
    blank_prefix: str = "b",
    formats: Iterable[str] | None = None,
    contexts: Mapping[str, object] | None = None,
    errors: Errors = "repair",
    unify_schema_org: bool = False,
    encoding: str | None = None,
    limits: Limits | None = None,
) -> Graph: ...
def page_nquads(
    page: Document | HTML,
    base_url: str | None = None,
    *,
    graph_name: str | None = None,
    blank_prefix: str = "b",
    formats: Iterable[str] | None = None,
    contexts: Mapping[str, object] | None = None,
    errors: Errors = "repair",
    unify_schema_org: bool = False,
    encoding: str | None = None,
    limits: Limits | None = None,
) -> tuple[bytes, int, list[Problem]]: ...
def checked_formats(formats: Iterable[str] | None) -> tuple[str, ...]: ...
def extract(
    html: Document | HTML,
    base_url: str | None,
    formats: Iterable[str] | None,
    encoding: str | None,
    errors: Errors,
    limits: Limits | None,
    as_json: bool = False,
) -> StructuredData: ...
