"""Durations as pages write them."""

from __future__ import annotations

from datetime import timedelta
from functools import cache

from .locales import by_word, conventions
from .patterns import pattern
from .text import letter_runs, lowered

_SECONDS = (604800, 86400, 3600, 60, 1)
# Abbreviations that cooks write and CLDR does not list for every language that uses them.
_CUSTOMARY = "| j dagar dage | u t st hs saat giờ ч час | m mn mnt dk perc |"
_HALF = frozenset(["half", "demi", "demie", "media", "meia", "mezza", "mezzo", "半", "반"])
_FOREVER = 10**9  # seconds: some thirty years, which is a template's slip

_NUMBER = r"\d+(?:[.,]\d+)?"
_DATE_PART = rf"(?:({_NUMBER})y)?(?:({_NUMBER})m)?(?:({_NUMBER})w)?(?:({_NUMBER})d)?"
_TIME_PART = rf"(?:({_NUMBER})h)?(?:({_NUMBER})m)?(?:({_NUMBER})s)?"
_ISO = pattern(rf"(?a)p(?=.){_DATE_PART}(?:t(?=.){_TIME_PART})?")
# Sites leave out the T, or leave it with nothing after it. Only after days or hours does that keep "M" clear.
_LOOSE_ISO = pattern(rf"(?a)p(?:0+y)?(?:0+m)?(?:({_NUMBER})w)?(?:({_NUMBER})d)?(?:t|(?<=d)|(?={_NUMBER}h)){_TIME_PART}")
_CLOCK = pattern(r"(?:pt)?(\d\d?):([0-5]\d)(?::([0-5]\d))?(?: ?(?:h|hrs?|hours?|std\.?))?")
_PART = pattern(rf"(?<!\d)(?:(?:(\d+) )?(\d)[/⁄]([1-9])|({_NUMBER}))(?!\d)(\D*)")
_VULGAR_FRACTION = pattern(r"(?<=\d)(?=[¼-¾⅐-⅞])")
_BEFORE_FRACTION = pattern(r"(?<=\d)(?:-| (?:and|und|et|y|e|&) )(?=\d/\d)")  # "1-1/2"
_ONE_HOUR = pattern(r"\b(half )?(?<!of )(?:an|one) (?=h(?:ou)?r\b)")  # unlike "a quarter of an hour"
_DIGIT = pattern(r"\d")
_RANGE_OR_NEGATIVE = pattern(r"(?:^|^pt?|\d ?)[-–−~] ?\d")


def is_iso_duration(text: str) -> bool:
    """Whether the text is a duration in ISO 8601's syntax."""
    return text.isupper() and _ISO.fullmatch(text.lower()) is not None


def read_duration(text: str, locale: str | None = None) -> timedelta | None:
    """The length of time in "PT1H30M", "1 hr 30 min", "1½ hours", "1:30" or "90", which is minutes.

    A range is None, and so are months and years, which have no fixed length.
    """
    if text[:2] == "PT" and text[-1] == "M" and text[2:-1].isdecimal():
        seconds: float | None = float(text[2:-1]) * 60
    else:
        seconds = _seconds(lowered(text if text.isascii() else _VULGAR_FRACTION.sub(" ", text)).strip(), locale)
    return timedelta(seconds=round(seconds)) if seconds is not None and seconds < _FOREVER else None


def _number(text: str | None) -> float:
    return float(text.replace(",", ".")) if text else 0.0


def _total(amounts: tuple[str | None, ...], units: tuple[int, ...]) -> float:
    return sum(_number(amount) * unit for amount, unit in zip(amounts, units, strict=True))


def _seconds(text: str, locale: str | None) -> float | None:
    if found := _ISO.fullmatch(text):
        return None if _number(found[1]) or _number(found[2]) else _total(found.groups()[2:], _SECONDS)
    for syntax, units in ((_LOOSE_ISO, _SECONDS), (_CLOCK, _SECONDS[2:])):
        if (found := syntax.fullmatch(text)) and found.lastindex:
            return _total(found.groups(), units)
    text = _BEFORE_FRACTION.sub(" ", text) if "/" in text else text
    if _RANGE_OR_NEGATIVE.search(text) or (text[:1] == "p" and text[1:2].isdigit()):
        return None
    text = _ONE_HOUR.sub(lambda found: "0.5 " if found[1] else "1 ", text)
    parts = _PART.findall(text)
    if len(parts) == 1 and parts[0][3] == text:
        return _number(text) * 60
    known = _units(conventions(locale).language)
    lead = _DIGIT.split(text, 1)[0].rpartition(":")[2]
    if any(len(word) > 2 and known.get(word) == 3600 for word in letter_runs(lead)):
        return None  # "two hours and 20 minutes" is not 20 minutes
    total, previous = 0.0, None
    for whole, numerator, denominator, number, after in parts:
        names = letter_runs(after)
        unit = 60 if not names and previous == 3600 else _unit(names, known)  # "1h30"
        if unit is None or (previous is not None and unit >= previous):
            return None
        amount = _number(number) if number else _number(whole) + int(numerator) / int(denominator)
        if names and (not _HALF.isdisjoint(names) or names[0][-1] in _HALF):  # "1 hour and a half"
            amount += 0.5
        total += unit * amount
        previous = unit
    return None if previous is None else total


def _unit(names: list[str], known: dict[str, int]) -> int | None:
    """The unit with which the words after a number start. Some have two words, and some scripts have no spaces."""
    if not names:
        return None
    keys = ["".join(names[:2]), names[0]]
    if names[0] > "\u0e00":
        keys += [names[0][:length] for length in range(8, 0, -1)]
    return next((known[key] for key in keys if key in known), None)


@cache
def _units(language: str) -> dict[str, int]:
    from .._vocabulary.cldr.durations import COMMON_UNITS, UNITS

    tables = (_CUSTOMARY, COMMON_UNITS, UNITS["en"], UNITS.get(language, ""))  # the last wins
    return {word: unit for table in tables for word, unit in by_word(table, _SECONDS).items()}
