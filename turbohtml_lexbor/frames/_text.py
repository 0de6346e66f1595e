"""Page text made safe to write: valid JSON, valid UTF-8, no terminal controls and no spreadsheet formulas."""

import json
import math
import re
from decimal import Decimal

from .._base.record import plain_value

# DEL, C1, the bidirectional controls, the Unicode line ends, and surrogates. JSON itself escapes C0.
_UNSAFE = "\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff"
_UNSAFE_IN_JSON = re.compile(f"[{_UNSAFE}]")
_UNSAFE_IN_TEXT = re.compile(f"[\x00-\x1f{_UNSAFE}]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_FORMULA = re.compile(r"[\s\ufeff\u200b]*[=+\-@＝＋－＠]")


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
    return text if text.isascii() and "\x7f" not in text else _UNSAFE_IN_JSON.sub(_escape, text)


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
    """JSON-LD can escape half of a surrogate pair, which UTF-8, and so Arrow, cannot hold."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def printable(text: str) -> str:
    """The text on one line, with each control character spelled out."""
    return _UNSAFE_IN_TEXT.sub(_escape, text)


def spreadsheet_cell(text: str) -> str:
    """The text without control characters, after an apostrophe if a spreadsheet would take it for a formula."""
    text = _UNSAFE_IN_TEXT.sub(lambda found: " " if found[0].isspace() else "", encodable(text))
    return f"'{text}" if _FORMULA.match(text) else text
