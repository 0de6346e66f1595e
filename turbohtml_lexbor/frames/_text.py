"""Page text made safe to write: valid JSON, valid UTF-8, no terminal controls and no spreadsheet formulas."""

import json
import math
import re
from decimal import Decimal

from .._base.record import plain_value
from .._display import CONTROL_CHARACTERS

_CONTROL = re.compile(f"[{CONTROL_CHARACTERS}]")
_CONTROL_IN_JSON = re.compile(f"[{CONTROL_CHARACTERS}](?<!\n)")  # a line feed there is part of the indentation
_SURROGATE = re.compile("[\ud800-\udfff]")
_FORMULA = re.compile(r"[\s\ufeff\u200b]*[=+\-@＝＋－＠]")


class NumberText(str):
    """The digits of a price, which a CSV file leaves unquoted."""


def _escape(found: re.Match[str]) -> str:
    # Escaped, a lone surrogate is valid JSON by the grammar, but Arrow, DuckDB and others refuse it.
    return "\ufffd" if _SURROGATE.match(found[0]) else f"\\u{ord(found[0]):04x}"


def _plain(value: object) -> object:
    if (plain := plain_value(value)) is value:
        raise TypeError(f"{type(value).__name__} cannot be written as JSON")
    return plain


_ON_ONE_LINE = json.JSONEncoder(ensure_ascii=False, allow_nan=False, check_circular=False, default=_plain)
_INDENTED = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=_plain, indent=2)


def to_json(value: object, *, indented: bool = False) -> str:
    encoder = _INDENTED if indented else _ON_ONE_LINE
    try:
        text = encoder.encode(value)
    except ValueError:
        text = encoder.encode(_with_writable_numbers(plain_value(value)))
    return text if text.isascii() and "\x7f" not in text else _CONTROL_IN_JSON.sub(_escape, text)


def _with_writable_numbers(value: object) -> object:
    if isinstance(value, dict):
        return {key: _with_writable_numbers(member) for key, member in value.items()}
    if isinstance(value, list):
        return [_with_writable_numbers(member) for member in value]
    if isinstance(value, float) and not math.isfinite(value):
        return None
    if isinstance(value, int):
        try:
            str(value)
        except ValueError:  # more digits than Python will write, or read back
            return str(Decimal(value))
    return value


def encodable(text: str) -> str:
    """Replace each lone surrogate, which JSON-LD can escape but UTF-8, and so Arrow, cannot hold."""
    if not text.isascii():
        try:
            text.encode()  # several times quicker than a search
        except UnicodeEncodeError:
            return _SURROGATE.sub("\ufffd", text)
    return text


def spreadsheet_cell(text: str) -> str:
    """Return the text without control characters, after an apostrophe if a spreadsheet would take it for a formula."""
    text = _CONTROL.sub(lambda found: " " if found[0].isspace() else "", encodable(text))
    return f"'{text}" if _FORMULA.match(text) else text
