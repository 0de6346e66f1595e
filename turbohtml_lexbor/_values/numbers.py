"""Numbers, ratings and counts as pages write them."""

from __future__ import annotations

from decimal import Decimal

from .locales import conventions
from .patterns import pattern
from .text import Number as Number
from .text import normalized

# Digits with separators. A space or an apostrophe only ever stands between thousands.
NUMERAL = (
    r"(?:\d{1,3}(?:[ \xa0\u202f\u2009'’٬]\d{3}(?!\d))+(?:[.,٫]\d+)?"
    r"|(?:(?<![\w.,])[.,])?\d+(?:[.,٫٬]\d+|[，．][０-９]+)*)"
)
_SIGNED = pattern(rf"([-+−]?)({NUMERAL})")
_EXPONENT = pattern(r"[-+]?[0-9]+(?:\.[0-9]+)?[eE][-+]?[0-9]{1,3}")
_SEPARATOR = pattern(r"\D")
_GROUPED = pattern(r"[1-9]\d{0,2}(?:_\d{2,3})*_\d{3}")  # groups of two are Indian
_RATING = pattern(r"[^\d-]*(\d{1,3}(?:[.,]\d+)?)(?![\d.,]?\d|[eE])")


def is_plain(text: str) -> bool:
    """Whether the text is ASCII digits with at most a point between them."""
    whole, point, fraction = text.partition(".")
    return text.isascii() and whole.isdigit() and (not point or fraction.isdigit())


def numeral_value(numeral: str, thousands: str) -> Decimal | None:
    """The value of a match of `NUMERAL`. `thousands` has the separators that make "1.250" or "1,250" a whole number."""
    if not numeral.isascii():
        from .._vocabulary.cldr.locales import NATIVE_SYMBOLS

        if "٫" in numeral:
            thousands = ""
        numeral = normalized(numeral).translate(str.maketrans(NATIVE_SYMBOLS))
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
    """The separator that is not the locale's decimal one."""
    return {".": ",", ",": "."}.get(conventions(locale).decimal, otherwise) if locale else otherwise


def read_number(text: str, locale: str | None = None) -> Decimal | None:
    """The number that the whole text is. A point is a decimal point, unless the locale says that it is not."""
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
    """The score in "4.5", "4,5", "4.5/5" or "4.5 out of 5"."""
    found = _RATING.match(text.replace("٫", "."))
    return float(found[1].replace(",", ".")) if found else None


def read_count(text: str) -> int | None:
    """The count in "1,204" or "(38 reviews)"."""
    from .prices import read_amount

    amount = read_amount(text, "JPY")  # a count has no fraction either
    return int(amount) if amount is not None and amount == int(amount) else None
