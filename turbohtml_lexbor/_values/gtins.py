"""Global Trade Item Numbers."""

import re

# GS1 Digital Link: the application identifier 01, or its older short name, and the number, as segments of the path.
_DIGITAL_LINK = re.compile(r"(?i)https?://[^/?#]*(?:/[^?#]*?)?/(?:01|gtin)/([0-9]+)(?:[/?#]|$)")
_LABELLED = re.compile(r"(?i)(?:\(01\)|(?:gtin|ean|upc|isbn|jan)(?:-?(?:8|1[234]|a)(?=[ :]))?[ :#]*)([0-9][0-9 -]*)")


def read_gtin(text: str) -> str | None:
    """Return the 8, 12, 13 or 14 digits of a number that is bare, labelled, or in a GS1 Digital Link."""
    text = text.strip()
    if not text[:1].isdigit() and (found := _DIGITAL_LINK.match(text) or _LABELLED.fullmatch(text)):
        text = found[1]
    digits = "".join(text.split()).replace("-", "")
    is_gtin = len(digits) in (8, 12, 13, 14) and digits.isascii() and digits.isdigit() and digits.strip("0")
    return digits if is_gtin else None


def has_check_digit(gtin: str) -> bool:
    """Tell whether the last digit is right, by the GS1 General Specifications, 7.9.1."""
    return sum(int(digit) * (3 if index % 2 else 1) for index, digit in enumerate(reversed(gtin))) % 10 == 0
