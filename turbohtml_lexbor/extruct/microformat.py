"""extruct's microformats extractor."""

from collections.abc import Iterator
from typing import Any

from ._compat.input import DEFAULT_ENCODING, EmptyPageError, load
from ._compat.microformat import read_microformat
from ._compat.overrides import is_overridden

__all__ = ["MicroformatExtractor"]


def _read(html: str | bytes, base_url: str | None, encoding: str | None) -> list[dict[str, Any]]:
    try:
        return read_microformat(load(html, encoding), base_url)
    except EmptyPageError:  # which only lxml minds, and mf2py does not go through that check
        return []


class MicroformatExtractor:
    """An extractor that gives the `items` that mf2py finds in a page."""

    def extract(
        self, htmlstring: str | bytes, base_url: str | None = None, encoding: str | None = DEFAULT_ENCODING
    ) -> list[dict[str, Any]]:
        """Read a page's markup."""
        if is_overridden(self, "extract_items"):
            return list(self.extract_items(htmlstring, base_url=base_url))
        return _read(htmlstring, base_url, encoding)

    def extract_items(self, html: str | bytes, base_url: str | None = None) -> Iterator[dict[str, Any]]:
        """Read markup too, since extruct takes no tree for this syntax."""
        yield from _read(html, base_url, DEFAULT_ENCODING)
