"""Read durations as pages write them."""

from __future__ import annotations

import re
from datetime import timedelta
from functools import cache

from .._vocabulary.cldr.durations import COMMON_UNITS, UNITS
from .locales import by_word, conventions
from .text import letter_runs, lowered

_SECONDS = (604800, 86400, 3600, 60, 1)
# Abbreviations that cooks write and CLDR does not list for every language that uses them.
_CUSTOMARY = "| j dagar dage | u t st hs saat giờ ч час | m mn mnt dk perc |"
_HALF = frozenset(["half", "demi", "demie", "media", "meia", "mezza", "mezzo", "半", "반"])
_FOREVER = 10**9  # seconds: some thirty years, which is a template's slip

_NUMBER = r"\d+(?:[.,]\d+)?"
_DATE_PART = rf"(?:({_NUMBER})y)?(?:({_NUMBER})m)?(?:({_NUMBER})w)?(?:({_NUMBER})d)?"
_TIME_PART = rf"(?:({_NUMBER})h)?(?:({_NUMBER})m)?(?:({_NUMBER})s)?"
_ISO = re.compile(rf"(?a)p(?=.){_DATE_PART}(?:t(?=.){_TIME_PART})?")
# Sites leave out the T, or leave it with nothing after it. Only after days or hours does that keep "M" clear.
_LOOSE_ISO = re.compile(
    rf"(?a)p(?:0+y)?(?:0+m)?(?:({_NUMBER})w)?(?:({_NUMBER})d)?(?:t|(?<=d)|(?={_NUMBER}h)){_TIME_PART}"
)
_CLOCK = re.compile(r"(?:pt)?(\d\d?):([0-5]\d)(?::([0-5]\d))?(?: ?(?:h|hrs?|hours?|std\.?))?")
_PART = re.compile(rf"(?<!\d)(?:(?:(\d+) )?(\d)[/⁄]([1-9])|({_NUMBER}))(?!\d)(\D*)")
_VULGAR_FRACTION = re.compile(r"(?<=\d)(?=[¼-¾⅐-⅞])")
_BEFORE_FRACTION = re.compile(r"(?<=\d)(?:-| (?:and|und|et|y|e|&) )(?=\d/\d)")  # "1-1/2"
_ONE_HOUR = re.compile(r"\b(half )?(?<!of )(?:an|one) (?=h(?:ou)?r\b)")  # unlike "a quarter of an hour"
# Chinese puts a measure word, and any half, before the unit: "1个半小时", "半小时". So do "半時間" and "반 시간".
_MEASURE_WORD = re.compile(
    r"""(?: (?<!\d) (\d{1,3}|[一两兩二三四五六七八九十]) [ ]? )?
    (?: [个個]? (半|반[ ]?) )? [个個]?
    (小[时時] | [钟鐘][头頭] | 時間 | 시간)""",
    re.VERBOSE,
)
_HAN_DIGITS = dict(zip("一二三四五六七八九十", range(1, 11), strict=True)) | {"两": 2, "兩": 2}
_DIGIT = re.compile(r"\d")
_RANGE_OR_NEGATIVE = re.compile(r"(?:^|^pt?|\d ?)[-–−~] ?\d")


def is_iso_duration(text: str) -> bool:
    """Tell whether the text is a duration in ISO 8601's syntax."""
    return text.isupper() and _ISO.fullmatch(text.lower()) is not None


def read_duration(text: str, locale: str | None = None) -> timedelta | None:
    """Return the length of time in "PT1H30M", "1 hr 30 min", "1½ hours", "1:30" or "90", which is minutes.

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
    text = text if text.isascii() else _MEASURE_WORD.sub(_plain_hours, text)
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


def _plain_hours(found: re.Match[str]) -> str:
    whole, half, unit = found.groups("")
    before = found.string[found.start() - 1 : found.start()]
    if not (whole or half) or before in _HAN_DIGITS or before == "几":  # a longer numeral, or "some"
        return found[0]
    return f"{_HAN_DIGITS.get(whole, whole or 0)}{'.5' if half else ''}{'小时' if unit[0] in '钟鐘' else unit}"


def _unit(names: list[str], known: dict[str, int]) -> int | None:
    """Return the unit that starts the words after a number. Some have two words, and some scripts have no spaces."""
    if not names:
        return None
    keys = ["".join(names[:2]), names[0]]
    if names[0] > "\u0e00":
        keys += [names[0][:length] for length in range(8, 0, -1)]
    return next((known[key] for key in keys if key in known), None)


@cache
def _units(language: str) -> dict[str, int]:
    tables = (_CUSTOMARY, COMMON_UNITS, UNITS["en"], UNITS.get(language, ""))  # the last wins
    return {word: unit for table in tables for word, unit in by_word(table, _SECONDS).items()}
