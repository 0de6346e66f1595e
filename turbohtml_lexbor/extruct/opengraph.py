"""extruct's OpenGraph extractor."""

from collections.abc import Iterator
from typing import Any

from ._compat.input import DEFAULT_ENCODING, load
from ._compat.overrides import is_overridden, refuse_overrides
from ._compat.quirks import OPENGRAPH_NAMESPACES
from ._compat.tags import declared_namespaces, read_opengraph
from .utils import parse_html

__all__ = ["OpenGraphExtractor"]

FIXED_STEPS = ("get_namespaces",)

_OG_NAMESPACES = OPENGRAPH_NAMESPACES  # under extruct's name, since programs add their own to it


class OpenGraphExtractor:
    """An extractor that gives a page's OpenGraph tags, as `namespace` and a list of `properties`."""

    def extract(
        self, htmlstring: str | bytes, base_url: str | None = None, encoding: str | None = DEFAULT_ENCODING
    ) -> list[dict[str, Any]]:
        """Read a page's markup."""
        if is_overridden(self, "extract_items"):
            return list(self.extract_items(parse_html(htmlstring, encoding), base_url=base_url))
        refuse_overrides(self, FIXED_STEPS)
        return read_opengraph(load(htmlstring, encoding, ["opengraph"]))

    def extract_items(self, document: Any, base_url: str | None = None) -> Iterator[dict[str, Any]]:
        """Read an lxml tree or element."""
        refuse_overrides(self, FIXED_STEPS)
        yield from read_opengraph(load(document))

    def get_namespaces(self, element: Any) -> dict[str, str]:
        """Return what an lxml element's `prefix` attribute declares."""
        return declared_namespaces(element.get("prefix", ""))
