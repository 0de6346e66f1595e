"""The characters that page text must not bring into a terminal, a message or a file, and how they are escaped."""

import re

# The inside of a regular expression's character class: C0, DEL, C1, the line separators and the bidirectional
# controls, as in `is_control` of `_base/characters.pxd`, and then the surrogates, which UTF-8 cannot encode.
CONTROL_CHARACTERS = "\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff"
_CONTROL = re.compile(f"[{CONTROL_CHARACTERS}]")


def printable(text: str) -> str:
    r"""Return the text on one line, with each control character written as Python would write it, such as `\x1b`."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)
