"""extruct's microformats extractor."""

from collections.abc import Iterator
from typing import Any

from ._compat.input import DEFAULT_ENCODING, EmptyPageError, load
from ._compat.microformat import read_microformat

__all__ = ["MicroformatExtractor"]


class MicroformatExtractor:
    """Gives the `items` that mf2py finds in a page."""

    def extract(
        self, htmlstring: str | bytes, base_url: str | None = None, encoding: str | None = DEFAULT_ENCODING
    ) -> list[dict[str, Any]]:
        """From markup."""
        try:
            return read_microformat(load(htmlstring, encoding), base_url)
        except EmptyPageError:  # which only lxml minds, and mf2py does not go through that check
            return []

    def extract_items(self, html: str | bytes, base_url: str | None = None) -> Iterator[dict[str, Any]]:
        """From markup too: extruct takes no tree for this syntax."""
        yield from MicroformatExtractor.extract(self, html, base_url)
