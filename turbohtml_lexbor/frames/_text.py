"""Page text made safe for a text file: valid JSON, no terminal controls and no spreadsheet formulas."""

import re

from .._display import CONTROL_CHARACTERS
from ._encoding import encodable, to_json

__all__ = ["NumberText", "spreadsheet_cell", "to_json"]

_CONTROL = re.compile(f"[{CONTROL_CHARACTERS}]")
_FORMULA = re.compile(r"[\s\ufeff\u200b]*[=+\-@＝＋－＠]")


class NumberText(str):
    """The digits of a price, which a CSV file leaves unquoted."""


def spreadsheet_cell(text: str) -> str:
    """Return the text without control characters, after an apostrophe if a spreadsheet would take it for a formula."""
    text = _CONTROL.sub(lambda found: " " if found[0].isspace() else "", encodable(text))
    return f"'{text}" if _FORMULA.match(text) else text
