"""Amounts that a recipe's metadata gives in parts."""

from __future__ import annotations

from ..._entities import Node

# UN/CEFACT's codes for the units of a kitchen.
_UNITS = {
    "GRM": "g", "KGM": "kg", "MGM": "mg", "MLT": "ml", "CLT": "cl", "DLT": "dl", "LTR": "l", "ONZ": "oz", "LBR": "lb",
    "OZA": "fl oz", "G21": "cup", "G24": "tbsp", "G25": "tsp", "E14": "kcal", "KJO": "kJ", "SEC": "s", "MIN": "min",
    "HUR": "h", "DAY": "d", "C62": "", "H87": "", "EA": "",
}  # fmt: skip


def amount_of(node: Node) -> str:
    """The number or range that a node gives, with its unit. Empty if it gives none."""
    number = node.text("value", "amount", "quantity") or "-".join(node.texts("minValue", "maxValue"))
    code = node.text("unitCode") or ""
    unit = node.text("unitText", "unit") or _UNITS.get(code, code)
    return f"{number} {unit}".strip() if number else ""
