"""extruct's Microdata extractor."""

import codecs
from collections.abc import Mapping
from typing import Any

from .._base.aliases import HTML
from .._base.extras import require
from ._compat.input import DEFAULT_ENCODING, load, root_of
from ._compat.microdata import read_microdata
from ._compat.overrides import is_overridden, refuse_overrides
from ._compat.tree import Source
from .utils import parse_html

__all__ = ["LxmlMicrodataExtractor", "MicrodataExtractor"]

FIXED_STEPS = (
    "_xp_item",
    "_xp_prop",
    "get_docid",
    "_build_itemids",
    "_extract_item",
    "_extract_properties",
    "_extract_property_refs",
    "_extract_property",
    "_extract_property_value",
    "_extract_textContent",
)


def _as_lxml(html: HTML, encoding: str | None) -> Any:
    """Return lxml's tree of the text that the drop-in reads."""
    if not isinstance(html, str):
        encoding = encoding or "UTF-8"
        try:
            codecs.lookup(encoding)
        except LookupError:  # one of the few WHATWG names that Python lacks
            encoding = {"windows-874": "cp874", "iso-8859-8-i": "iso-8859-8"}.get(encoding.lower(), "windows-1252")
        html = str(html, encoding, "replace")
    return root_of(parse_html(html.encode(errors="replace"), "UTF-8"))


def _attach_elements(items: list[dict[str, Any]], elements: list[Any]) -> None:
    """Replace each `htmlNode`, which is an index in tree order, with that element."""
    pending: list[Any] = [*items]
    while pending:
        value = pending.pop()
        if isinstance(value, list):
            pending += value
        elif isinstance(value, dict) and "htmlNode" in value:
            value["htmlNode"] = elements[value["htmlNode"]]
            pending += value.get("properties", {}).values()


def read(
    extractor: "LxmlMicrodataExtractor", source: Source, page: Any, base_url: str | None, encoding: str | None
) -> list[dict[str, Any]]:
    """Return the items of `source`, which was loaded from `page`. lxml parses only a page that has some to point at."""
    options = extractor.nested, extractor.strict, extractor.add_text_content, extractor.add_html_node
    items = read_microdata(source, base_url, *options)
    if not extractor.add_html_node:
        return items
    require("lxml.html", "extruct")
    if items and not isinstance(page, HTML):
        _attach_elements(items, list(root_of(page).iter("*")))
    elif items:
        elements = list(_as_lxml(page, source.encoding or encoding).iter("*"))
        if len(elements) != source.element_count:  # libxml2 read the page otherwise, so take its tree for the items too
            items = read_microdata(load(elements[0]), base_url, *options)
        _attach_elements(items, elements)
    return items


class LxmlMicrodataExtractor:
    """An extractor that gives a page's Microdata items.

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

    def extract(
        self, htmlstring: str | bytes, base_url: str | None = None, encoding: str | None = DEFAULT_ENCODING
    ) -> list[dict[str, Any]]:
        """Read a page's markup."""
        if is_overridden(self, "extract_items"):
            return self.extract_items(parse_html(htmlstring, encoding), base_url)
        refuse_overrides(self, FIXED_STEPS)
        return read(self, load(htmlstring, encoding, ["microdata"]), htmlstring, base_url, encoding)

    def extract_items(self, document: Any, base_url: str | None) -> list[dict[str, Any]]:
        """Read an lxml tree or element."""
        refuse_overrides(self, FIXED_STEPS)
        return read(self, load(document), document, base_url, DEFAULT_ENCODING)

    def get_docid(self, node: Any, itemids: Mapping[Any, int]) -> int:
        """Return the number that `itemids` has for an element."""
        return itemids[node]


MicrodataExtractor = LxmlMicrodataExtractor
