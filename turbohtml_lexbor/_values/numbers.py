"""Read numbers, ratings and counts as pages write them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal, DefaultContext, localcontext
from functools import cache

from .._vocabulary.cldr.currency_names import MAGNITUDES
from .._vocabulary.cldr.locales import NATIVE_SYMBOLS
from .locales import conventions
from .text import Number as Number
from .text import letter_runs, lowered, normalized

# Digits with separators. A space or an apostrophe only ever stands between thousands.
NUMERAL = (
    r"(?:\d{1,3}(?:[ \xa0\u202f\u2009'’٬]\d{3}(?!\d))+(?:[.,٫]\d+)?"
    r"|(?:(?<![\w.,])[.,])?\d+(?:[.,٫٬]\d+|[，．][０-９]+)*)"
)
_SIGNED = re.compile(rf"([-+−]?)({NUMERAL})")
_EXPONENT = re.compile(r"[-+]?[0-9]+(?:\.[0-9]+)?[eE][-+]?[0-9]{1,3}")
_SEPARATOR = re.compile(r"\D")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:_\d{2,3})*_\d{3}")  # groups of two are Indian
# These follow a number that is no amount: a percentage, cents or pence alone, a power or a fraction.
_SCALE = re.compile(r"\s?[%٪％‰¢]|p\b|[⁰¹²³⁴-⁹¼-¾⅐-⅞]|[eE][-+]?\d")
_NEXT_WORD = re.compile(r"\s?([^\W\d_][^\s\d]{0,19})")
_COUNT = re.compile(rf"\D*?(?<![-−])({NUMERAL})(?![.,]\d)\D*")
_LONGEST_COUNT = 20  # characters
_ASCII_SYMBOLS = str.maketrans(NATIVE_SYMBOLS)
_RATING = re.compile(r"[^\d-]*(\d{1,3}(?:[.,]\d+)?)(?![\d.,]?\d|[eE])")


@contextmanager
def usual_arithmetic() -> Iterator[None]:
    """Keep the precision and the traps of the caller's decimal context out of our sums."""
    with localcontext(DefaultContext):
        yield


def is_plain(text: str) -> bool:
    """Tell whether the text is ASCII digits with at most a point between them."""
    whole, point, fraction = text.partition(".")
    return text.isascii() and whole.isdigit() and (not point or fraction.isdigit())


def numeral_value(numeral: str, thousands: str) -> Decimal | None:
    """Return the value of a match of `NUMERAL`. With a separator in `thousands`, "1.250" or "1,250" is 1250."""
    if not numeral.isascii():
        if "٫" in numeral:
            thousands = ""
        numeral = normalized(numeral).translate(_ASCII_SYMBOLS)
    whole, fraction = numeral, ""
    last = max(numeral.rfind("."), numeral.rfind(","))
    if last >= 0 and numeral.count(numeral[last]) == 1:
        whole, fraction = numeral[:last], numeral[last + 1 :]
        if numeral[last] in thousands and len(fraction) == 3 and len(whole) <= 3 and whole.strip("0"):
            whole, fraction = whole + fraction, ""
    if whole and not whole.isdigit():
        whole = _SEPARATOR.sub("_", whole)
        if not _GROUPED.fullmatch(whole):
            return None
        whole = whole.replace("_", "")
    if fraction and not fraction.isdigit():
        return None
    return Decimal(f"{whole or 0}.{fraction}" if fraction else whole)


def thousands_of(locale: str | None, otherwise: str) -> str:
    """Return the separator that is not the locale's decimal one."""
    return {".": ",", ",": "."}.get(conventions(locale).decimal, otherwise) if locale else otherwise


def read_number(text: str, locale: str | None = None) -> Decimal | None:
    """Return the number that the whole text is. A point is a decimal point, unless the locale says otherwise."""
    if is_plain(text) and (not locale or isinstance(text, Number)):
        return Decimal(text)
    if _EXPONENT.fullmatch(text):
        return Decimal(text)
    found = _SIGNED.fullmatch(text.strip())
    value = found and numeral_value(found[2], "" if isinstance(text, Number) else thousands_of(locale, ","))
    if found is None or value is None:
        return None
    return value.copy_negate() if found[1] in ("-", "−") else value


def read_rating(text: str) -> float | None:
    """Return the score in "4.5", "4,5", "4.5/5" or "4.5 out of 5"."""
    found = _RATING.match(text.replace("٫", "."))
    return float(found[1].replace(",", ".")) if found else None


@cache
def _magnitudes(language: str) -> frozenset[str]:
    every = " ".join(MAGNITUDES.values()).split()
    clear = [word for word in every if len(word) > 4 or (not word.isascii() and (len(word) > 1 or word > "\u3000"))]
    return frozenset([*clear, *MAGNITUDES.get(language, "").split(), "k", "mio", "mln", "lakh", "crore"])


def is_scaled(text: str, end: int, locale: str | None) -> bool:
    """Tell whether something such as "%" or "million" follows the number that ends at `end`, and changes its value."""
    if _SCALE.match(text, end):
        return True
    if not (found := _NEXT_WORD.match(text, end)):
        return False
    word = found[1]
    word = word.lower() if word.isascii() and word.isalpha() else "".join(letter_runs(lowered(word))[:1])
    if len(word) == 1 and word.isascii():  # "1.5k" and "2M", but not the size in "$20 M"
        return found.start(1) == end and found[1][0] in "kKMB"
    known = _magnitudes(conventions(locale).language)
    return word in known or (word > "\u3000" and word[0] in known)


def read_count(text: str) -> int | None:
    """Return the count in "1,204" or "(38 reviews)". One that is rounded, as "1.2k" is, gives None."""
    found = _COUNT.fullmatch(text)
    if not found or len(found[1]) > _LONGEST_COUNT or is_scaled(text, found.end(1), None):
        return None
    value = numeral_value(found[1], "" if isinstance(text, Number) else ".,")
    return int(value) if value is not None and value == int(value) else None
