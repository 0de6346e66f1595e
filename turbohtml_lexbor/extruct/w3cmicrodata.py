"""extruct's Microdata extractor."""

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


def _attach_elements(items: list[dict[str, Any]], elements: list[Any]) -> None:
    """Replace each `htmlNode`, which is an index in `elements`, with that element."""
    pending: list[Any] = [*items]
    while pending:
        value = pending.pop()
        if isinstance(value, list):
            pending += value
        elif isinstance(value, dict) and "htmlNode" in value:
            value["htmlNode"] = elements[value["htmlNode"]]
            pending += value.get("properties", {}).values()


def read(
    source: Source,
    page: Any,
    base_url: str | None,
    nested: bool = True,
    strict: bool = False,
    add_text: bool = False,
    add_node: bool = False,
) -> list[dict[str, Any]]:
    """Return the items of `source`, which was loaded from `page`. lxml parses only a page that has some to point at."""
    items = read_microdata(source, base_url, nested, strict, add_text, add_node)
    if not add_node:
        return items
    require("lxml.html", "extruct")
    if items and not isinstance(page, HTML):
        elements = root_of(page).iter("*")
        _attach_elements(items, [element for element in elements if "itemscope" in map(str.lower, element.attrib)])
    elif items:
        root = root_of(parse_html(source.markup, "UTF-8"))
        elements = root.xpath("/descendant::*[@itemscope]")  # lxml.html is slow to make an object for every element
        if len(elements) != source.item_count:  # libxml2 read the page otherwise, so take its tree for the items too
            items = read_microdata(load(root), base_url, nested, strict, add_text, add_node)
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
        return self.__read(htmlstring, base_url, encoding)

    def extract_items(self, document: Any, base_url: str | None) -> list[dict[str, Any]]:
        """Read an lxml tree or element."""
        return self.__read(document, base_url, None)

    def __read(self, page: Any, base_url: str | None, encoding: str | None) -> list[dict[str, Any]]:
        refuse_overrides(self, FIXED_STEPS)
        source = load(page, encoding, ["microdata"])
        return read(source, page, base_url, self.nested, self.strict, self.add_text_content, self.add_html_node)

    def get_docid(self, node: Any, itemids: Mapping[Any, int]) -> int:
        """Return the number that `itemids` has for an element."""
        return itemids[node]


MicrodataExtractor = LxmlMicrodataExtractor
