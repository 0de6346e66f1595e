"""extruct's RDFa extractor."""

from typing import Any, Literal, overload

from ._compat.compact import compact
from ._compat.input import DEFAULT_ENCODING, load
from ._compat.literals import normalise_literals
from ._compat.overrides import is_overridden, refuse_overrides
from ._compat.rdfa import read_rdfa
from ._compat.tree import Source
from .utils import parse_xmldom_html

__all__ = ["RDFaExtractor"]

FIXED_STEPS = ("_replaceNS", "_sort", "_fix_order")


def read(source: Source, base_url: str | None, expanded: bool = True) -> Any:
    nodes, has_datatypes, prefixes = read_rdfa(source, base_url, not expanded)
    if has_datatypes:
        normalise_literals(nodes)
    return nodes if expanded else compact(nodes, prefixes)


class RDFaExtractor:
    """An extractor that gives a page's RDFa as JSON-LD: a list of nodes, or one compact object without `expanded`."""

    @overload
    def extract(
        self,
        htmlstring: str | bytes,
        base_url: str | None = ...,
        encoding: str | None = ...,
        expanded: Literal[True] = ...,
    ) -> list[dict[str, Any]]: ...
    @overload
    def extract(
        self, htmlstring: str | bytes, base_url: str | None = ..., encoding: str | None = ..., expanded: bool = ...
    ) -> Any: ...
    def extract(
        self,
        htmlstring: str | bytes,
        base_url: str | None = None,
        encoding: str | None = DEFAULT_ENCODING,
        expanded: bool = True,
    ) -> Any:
        """Read a page's markup."""
        if is_overridden(self, "extract_items"):
            return self.extract_items(parse_xmldom_html(htmlstring, encoding), base_url=base_url, expanded=expanded)
        refuse_overrides(self, FIXED_STEPS)
        return read(load(htmlstring, encoding), base_url, expanded)

    def extract_items(self, document: Any, base_url: str | None = None, expanded: bool = True) -> Any:
        """Read an lxml tree or element."""
        refuse_overrides(self, FIXED_STEPS)
        return read(load(document), base_url, expanded)
