"""From the origin of a value to its source position and an excerpt."""

from __future__ import annotations

import re

from .._entities import Node
from .._html.tree import Element, select
from .._values.text import collapse
from .page import PageView
from .ranker import Embedded, Origin
from .visible.outline import VisibleElement

Location = tuple[int | None, int | None, str]  # a line, a column and an excerpt

_LONGEST_EXCERPT = 120  # characters
_CONTEXT = 40  # bytes of visible text on each side of a short element
_PRICE_PROPERTIES = ("price", "lowPrice", "minPrice")


def locate(page: PageView, origin: Origin, value: object) -> Location:
    """Return where a value occurs. One that is read from the URL or inferred has no position."""
    if isinstance(origin, VisibleElement):
        before = origin.outline.raw_text(origin.start - _CONTEXT, origin.start).rpartition("\n")[2]
        after = origin.outline.raw_text(origin.end, origin.end + _CONTEXT).partition("\n")[0]
        text = origin.outline.raw_text(origin.start, min(origin.end, origin.start + 4 * _LONGEST_EXCERPT))
        return _at(origin.source, (before + text + after).replace("\x1f", "") if text else None)
    if isinstance(origin, Embedded):
        line, column = page.tree.locate(origin.offset)
        return line, column, _cut(f"{'.'.join(map(str, origin.path))}: {origin.value}")
    if isinstance(origin, tuple):
        return _in_node(page, *origin)
    if origin == "<title>":
        return _at(next(iter(select(page.tree, "title:not(svg *)", True)), None), page.title)
    if isinstance(origin, str):
        return _at(page.meta_elements()[origin][0], None)
    return None, None, _cut(page.base_url or page.root_language or str(value))


def _in_node(page: PageView, node: Node, name: str) -> Location:
    if name == "price":
        holders = [node, *node.nodes("priceSpecification")]
        pairs = ((holder, key) for holder in holders for key in _PRICE_PROPERTIES if key in holder.properties)
        node, name = next(pairs, (node, name))
    written = node.text(name) or next((inner.text("name") for inner in node.nodes(name)), None) or ""
    element = page.graph.element(node)
    css = f'[itemprop~="{name}" i], [property~="{name}" i], [property$=":{name}" i]'
    if element and node.format in ("microdata", "rdfa") and (own := element.select_one(css)):
        return _at(own, None)
    line, column = page.graph.position(node)
    if element and node.format == "json_ld" and line is not None and element.line is not None:
        lines = element.text.split("\n")
        key = re.compile(rf'"{name}"\s*:')
        for index in range(max(line - element.line, 0), len(lines)):
            if found := key.search(lines[index]):
                # On the script's first line the text starts at an unknown column, so the node's own must do.
                line, column = (element.line + index, found.start() + 1) if index else (line, column)
                break
    return line, column, _cut(f"{name}: {written}")


def _at(element: Element | None, text: str | None) -> Location:
    """Return an element's position, with a text or else its markup."""
    if element is None:
        return None, None, _cut(text or "")
    return element.line, element.column, _cut(text or element.html)


def _cut(text: str) -> str:
    text = collapse(text[: 8 * _LONGEST_EXCERPT])
    return text if len(text) <= _LONGEST_EXCERPT else text[: _LONGEST_EXCERPT - 1] + "…"
