"""extruct's Dublin Core extractor."""

from collections.abc import Iterator
from typing import Any

from ._compat.input import DEFAULT_ENCODING, load
from ._compat.overrides import is_overridden
from ._compat.tags import read_dublin_core
from .utils import parse_html

__all__ = ["DublinCoreExtractor", "get_lower_attrib"]


def get_lower_attrib(name: str) -> str:
    """Return what follows the last dot, in lower case."""
    return name.rpartition(".")[2].lower()


class DublinCoreExtractor:
    """An extractor that gives one object for a page, with its Dublin Core `namespaces`, `elements` and `terms`."""

    def extract(
        self, htmlstring: str | bytes, base_url: str | None = None, encoding: str | None = DEFAULT_ENCODING
    ) -> list[dict[str, Any]]:
        """Read a page's markup."""
        if is_overridden(self, "extract_items"):
            return list(self.extract_items(parse_html(htmlstring, encoding), base_url=base_url))
        return read_dublin_core(load(htmlstring, encoding))

    def extract_items(self, document: Any, base_url: str | None = None) -> Iterator[dict[str, Any]]:
        """Read an lxml tree or element."""
        yield from read_dublin_core(load(document))
