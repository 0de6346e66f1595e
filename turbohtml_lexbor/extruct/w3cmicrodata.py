"""extruct's Microdata extractor."""

import codecs
from typing import Any

from .._base.aliases import HTML
from ._compat.input import DEFAULT_ENCODING, load, root_of
from ._compat.microdata import read_microdata
from ._compat.tree import Source
from .utils import parse_html

__all__ = ["LxmlMicrodataExtractor", "MicrodataExtractor"]


def _as_lxml(html: Any, encoding: str | None) -> Any:
    """lxml's tree of the text that we would read."""
    if not isinstance(html, str):
        encoding = load(html, encoding).encoding or encoding or "UTF-8"
        try:
            codecs.lookup(encoding)
        except LookupError:  # one of the few WHATWG names that Python lacks
            encoding = {"windows-874": "cp874", "ISO-8859-8-I": "ISO-8859-8"}.get(encoding, "windows-1252")
        html = str(html, encoding, "replace")
    return root_of(parse_html(html.encode(errors="replace"), "UTF-8"))


def _attach_elements(items: list[dict[str, Any]], tree: Any) -> None:
    """Replace each `htmlNode`, which is a place in tree order, with the element there."""
    elements = list(root_of(tree).iter("*"))
    pending: list[Any] = [*items]
    while pending:
        value = pending.pop()
        if isinstance(value, list):
            pending += value
        elif isinstance(value, dict) and "htmlNode" in value:
            value["htmlNode"] = elements[value["htmlNode"]]
            pending += value.get("properties", {}).values()


class LxmlMicrodataExtractor:
    """Gives a page's Microdata items.

    Without `nested`, every item is listed, and refers to others by `iid`. With `strict`, a single type or value stays
    in its list. `add_text_content` and `add_html_node` add `textContent` and `htmlNode`, an lxml element.
    """

    def __init__(
        self, nested: bool = True, strict: bool = False, add_text_content: bool = False, add_html_node: bool = False
    ) -> None:
        self.nested = nested
        self.strict = strict
        self.add_text_content = add_text_content
        self.add_html_node = add_html_node

    def _read(self, source: Source, base_url: str | None) -> list[dict[str, Any]]:
        return read_microdata(source, base_url, self.nested, self.strict, self.add_text_content, self.add_html_node)

    def extract(
        self, htmlstring: str | bytes, base_url: str | None = None, encoding: str | None = DEFAULT_ENCODING
    ) -> list[dict[str, Any]]:
        """From markup."""
        if not self.add_html_node:
            return self._read(load(htmlstring, encoding), base_url)
        tree = _as_lxml(htmlstring, encoding) if isinstance(htmlstring, HTML) else htmlstring
        items = self._read(load(tree), base_url)
        _attach_elements(items, tree)
        return items

    def extract_items(self, document: Any, base_url: str | None) -> list[dict[str, Any]]:
        """From an lxml tree or element."""
        return LxmlMicrodataExtractor.extract(self, document, base_url)


MicrodataExtractor = LxmlMicrodataExtractor
