"""The ingredients and instructions in a recipe's metadata."""

from __future__ import annotations

from ..._entities import Node
from ..._values.text import clean_lines
from ..fields import in_order
from ..page import PageView
from ..records import Group
from ..visible import marks
from .groups import Grouping, grouped

_PARTS = ("itemListElement", "step", "steps", "item")
# UN/CEFACT's codes for the units of a kitchen.
_UNITS = {
    "GRM": "g", "KGM": "kg", "MGM": "mg", "MLT": "ml", "CLT": "cl", "DLT": "dl", "LTR": "l", "ONZ": "oz", "LBR": "lb",
    "OZA": "fl oz", "G21": "cup", "G24": "tbsp", "G25": "tsp", "E14": "kcal", "KJO": "kJ", "SEC": "s", "MIN": "min",
    "HUR": "h", "DAY": "d", "C62": "", "H87": "", "EA": "",
}  # fmt: skip


def amount_of(node: Node) -> str:
    """Return the number or range that a node gives with its unit, or "" if it gives none."""
    number = node.text("value", "amount", "quantity") or "-".join(node.texts("minValue", "maxValue"))
    code = node.text("unitCode") or ""
    unit = node.text("unitText", "unit") or _UNITS.get(code, code)
    return f"{number} {unit}".strip() if number else ""


def declared_groups(page: PageView, recipe: Node, name: str, seen: set[Node]) -> list[Group]:
    """Return the entries of a list property. A named section or list among them is a group.

    `seen` has the lists that were read before, to which many descriptions of a recipe may refer.
    """
    values = recipe.properties.get(name, [])
    if len(values) == 1 and isinstance(values[0], str):
        # A lone text holds the whole list. Among several, a line end is just the markup's layout.
        return grouped(_split(page, recipe.format, values[0]))
    if not (nodes := recipe.nodes(name)):
        return grouped([str(text) for text in recipe.texts(name)])
    if len(nodes) == len(values) and all(node.types == ["HowToStep"] and "text" in node.properties for node in nodes):
        steps = [node.text("text") for node in nodes]
        if all(steps):
            return grouped([str(step) for step in steps])
    grouping = Grouping()
    seen.add(recipe)
    # Each entry is a value to read, or the title that holds again once a section is over.
    stack: list[str | Node | tuple[str | None]] = [*reversed(values)]
    title = None
    while stack:
        value = stack.pop()
        if isinstance(value, str):
            grouping.add_written(str(recipe.clean(value)))
        elif isinstance(value, tuple):
            grouping.start(title := value[0])
        elif value not in seen:
            seen.add(value)
            properties = value.properties
            is_section = "HowToSection" in value.types
            text = value.text("text")
            parts = (
                [] if text and "HowToStep" in value.types else [p for key in _PARTS for p in properties.get(key, ())]
            )
            if (is_section or (parts and "ItemList" in value.types)) and (own := value.text("name")):
                if parts or text:
                    stack.append((title,))
                grouping.start(title := str(own))
            if parts:
                stack += reversed(in_order(parts))
            elif text or not is_section:
                grouping.add_written(str(text or _entry(value)))
    return grouping.groups


def _split(page: PageView, format: str, text: str) -> list[str]:
    """Split a whole list into lines. Where the text is an element's, only its markup shows where they end."""
    if format != "json_ld" and any(map(str.isalnum, text)):
        squeezed = "".join(text.split())
        size = len(squeezed.encode(errors="replace"))
        # An element's text has at most a separator beside each character.
        for element in page.visible.elements(marks.INGREDIENTS | marks.INSTRUCTIONS | marks.PROPERTY, longest=3 * size):
            if element.size >= size and "".join(element.raw_text.split()) == squeezed:
                if len(lines := element.lines) > 1:
                    return lines
                break
    return clean_lines(text, format == "json_ld")


def _entry(node: Node) -> str:
    required = node.text("requiredQuantity") or next(map(amount_of, node.nodes("requiredQuantity")), "")
    if amount := required or amount_of(node):
        return f"{amount} {node.text('name') or ''}".strip()
    return node.text("description", "name") or ""
