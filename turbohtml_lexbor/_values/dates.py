"""Read dates as pages write them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from datetime import datetime, timedelta, timezone
from functools import cache

from .._vocabulary.cldr.calendar import COMMON_FILLERS, COMMON_MONTHS, FILLERS, MONTHS
from .locales import Conventions, by_word, conventions
from .text import letter_runs, lowered
from .times import at_time, on_day

_Day = tuple[int, int, int, int, str]  # where it starts in the text, year, month, day, and the text with its time

# What people write and CLDR does not list.
_CUSTOMARY_MONTHS = "| fevrier | maerz mrz | | | | | aout | sept setiembre | | | decembre"
_ORDINALS = "st nd rd th of the er o a e ª º ое го"
_THAI_ERAS = (["ค", "ศ"], ["พ", "ศ"])
_BUDDHIST_ERA = 543  # years ahead, in Thailand
_YEAR_BEFORE_ERA = {"令和": 2018, "平成": 1988, "昭和": 1925, "民國": 1911, "民国": 1911}  # in Japan and Taiwan

_ISO = re.compile(
    r"""(\d{4}) (?: -(\d\d)-(\d\d) | -?W(\d\d)-?([1-7]) | -(\d{3}) )   # a calendar, week or ordinal date
    (?: (?:T|[ ](?=\d\d:)) (\d\d) (?: :?(\d\d) (?: :?(\d\d) (?:[.,](\d+))? )? )? )?
    (?: (Z) | ([-+−]) (\d\d) (?: :?([0-5]\d) )? )?""",
    re.ASCII | re.VERBOSE,
)
_YEAR = r"(?P<year>[12]\d{3})"
_GAP = r"\D{1,40}"  # room for the longest name of a month, with its prepositions
_SHORT_GAP = r"\D{1,12}"
_CLOCK = r"\d\d:\d\d:\d\d(?: [a-z]{3,4}| [+-]\d{4})?"
_YEAR_FIRST = re.compile(
    rf"(?<!\d){_YEAR} ?[-/.年년] ?(?P<month>\d\d?) ?[-/.月월] ?(?P<day>\d\d?)(?!\d)[日일号]?"
    r"|^(?P<compact>[12]\d{7})(?=$|t|\d{4}$|\d{6}$)"
)
_YEAR_LAST = re.compile(
    r"(?<![\d.])(?P<first>\d\d?) ?(?P<mark>[-/.]) ?(?P<second>\d\d?) ?(?P=mark) ?"
    r"(?P<year>[12]\d{3}|\d\d(?![.,/-]\d))(?!\d)"
)
_NUMBERED_MONTH = re.compile(rf"(?<!\d)(?P<day>\d\d?) (?:tháng|thg) (?P<month>\d\d?)(?:,| năm)? {_YEAR}(?!\d)")
# Each is a look-ahead, so that a match with no month in it does not use up the start of one that has.
_DAY_NAME_YEAR = re.compile(rf"(?<![\d:])(?=(?P<day>\d\d?)(?P<name>{_GAP}){_YEAR}(?P<end>)(?!\d))")
_NAME_DAY_YEAR = re.compile(
    rf"(?<!\d)(?=(?P<day>\d\d?)(?P<gap>{_SHORT_GAP})(?:(?P<clock>{_CLOCK}) )?{_YEAR}(?P<end>)(?!\d))"
)
_YEAR_NAME_DAY = re.compile(rf"(?<!\d)(?={_YEAR}(?P<name>{_GAP})(?P<day>\d\d?)(?P<end>)(?![\d:]))")
_YEAR_DAY_NAME = re.compile(rf"(?<!\d)(?={_YEAR}(?P<gap>{_SHORT_GAP})(?P<day>\d\d?)(?P<name>{_GAP})(?P<end>))")
_YEAR_OF_ERA = re.compile(rf"({'|'.join(_YEAR_BEFORE_ERA)}) ?(\d{{1,3}}|元)(?= ?年)")
_CLIPPED_YEAR = re.compile(
    r"(?:(?<= )['’]|(?<=\d-[a-z]{3}-)(?<!\d{3}-[a-z]{3}-))(\d\d)(?!\w)"
)  # "Mar 9 '24", "09-Mar-24"
_MAY_BE_CLIPPED = re.compile(r"[-'’]\d\d")
# "9. Mär 24" and "9 Mar 24, 14:05". Any word after it would make the year a count, as in "9 March 24 comments".
_DAY_NAME_SHORT_YEAR = re.compile(
    r"(?<![\d:.,–-])(\d\d?)\.? ?([^\W\d][^\s\d,]{1,11}) (\d\d)(?=\Z|[.,|]? ?(?:\Z|(?:[-–|] |at |um |à )?\d\d?:\d\d))"
)
_JOINING_DASH = re.compile(r"(?<=\d)[‐‑‒−](?=\d)")
_HAS_YEAR = re.compile(r"[12]\d{3}|\d[./-]\d\d")
_DIGITS = re.compile(r"\d")
_PATH_DATE = re.compile(
    r"[/_-]((?:19|20)\d\d)([/-])(\d\d?|(?<=/)[a-z]{3})\2(\d\d?)(?:/|$|\.[a-z])"
    r"|/((?:19|20)\d\d)(-?)(\d\d)\6(\d\d)[/_.-]"
)
# The usual forms in metadata, which `datetime.fromisoformat` reads alike in every version of Python.
_USUAL_ISO = re.compile(r"(?a)[12]\d{3}-\d\d-\d\d(?:T(?!24)\d\d:\d\d:\d\d(?:\.\d{3})?(?:Z|[+-]\d\d:\d\d)?)?")
# Every date has two numbers, or is one long one. This clears most short texts.
_MAY_BE_DATE = re.compile(r"\d(?:\D{1,60}\d\d|\d{7}|\d\D{1,60}\d|[年月]\d)")
_AFTER_DATE = 80  # characters: room for the longest time with its zone


class _Calendar:
    """The words of dates in one language, then in English, and then those on which all languages agree."""

    def __init__(self, language: str) -> None:
        tables = (_CUSTOMARY_MONTHS, COMMON_MONTHS, MONTHS["en"], MONTHS.get(language, ""))  # the last wins
        self.months = {word: month for table in tables for word, month in by_word(table, (*range(1, 13),)).items()}
        self.fillers = frozenset(f"{_ORDINALS} {COMMON_FILLERS} {FILLERS.get(language, '')}".split())
        self.own_fillers = frozenset(FILLERS.get(language, "").split())

    def month(self, words: list[str]) -> int | None:
        """Return the month that the words are, with nothing else but fillers."""
        if len(words) < 2:
            return self.months.get(words[0]) if words else None
        # A filler of one language can be part of a name in another: "ก.ค." has the "ค" of "ค.ศ.".
        variants = ([word for word in words if word not in fillers] for fillers in (self.fillers, self.own_fillers))
        keys = ["".join(variant) for variant in (words, *variants)]
        if words[-2:] in _THAI_ERAS:
            keys.append("".join(words[:-2]))
        return next(filter(None, map(self.months.get, keys)), None)

    def is_filler(self, text: str) -> bool:
        return self.fillers.issuperset(letter_runs(text))


_calendar = cache(_Calendar)


def read_iso_date(text: str) -> datetime | None:
    """Return the date, with any time, that the whole text is in ISO 8601."""
    found = _ISO.fullmatch(text)
    if not found:
        return None
    year, month, day, week, weekday, ordinal, hour, minute, second, fraction, is_utc, sign, hours, minutes = (
        found.groups()
    )
    try:
        if week:
            start = datetime.fromisocalendar(int(year), int(week), int(weekday))
        elif ordinal:
            start = datetime(int(year), 1, 1) + timedelta(days=int(ordinal) - 1)
            if start.year != int(year):
                return None
        else:
            start = datetime(int(year), int(month), int(day))
        if not hour:
            return start
        offset = timedelta(hours=int(hours or 0), minutes=int(minutes or 0))
        zone = timezone(offset if sign == "+" else -offset) if is_utc or sign else None
        return on_day(start, int(hour), int(minute or 0), int(second or 0), fraction or "", zone)
    except (ValueError, OverflowError):
        return None


def read_date(text: str, locale: str | None = None, *, short_years: bool = False) -> datetime | None:
    """Return the first date in a text, with its time and zone if they follow.

    `locale` settles 01/02/2024, and a month's name on which languages differ. With `short_years`, 09.03.24 is a date.
    """
    if text[:1] in "12":
        if _USUAL_ISO.fullmatch(text):
            try:
                return datetime.fromisoformat(text.replace("Z", "+00:00"))
            except ValueError:
                pass  # a leap second, or no date at all
        if len(text) in (10, 13) and text[0] == "1" and text.isascii() and text.isdigit():
            return datetime.fromtimestamp(int(text[:10]), timezone.utc)
        # Where years may be short the text is for people, to whom "2024-069" is a reference number.
        if not (short_years and len(text) == 8) and (found := read_iso_date(text)) and found.year < 2400:
            return found
    if not _MAY_BE_DATE.search(text):
        return None
    text = lowered(text)
    if not text.isascii():
        text = _YEAR_OF_ERA.sub(_year_of_era, text) if "年" in text else text
        text = _JOINING_DASH.sub("-", text)
    if short_years:
        text = (
            _CLIPPED_YEAR.sub(lambda found: str(_full_year(found[1])), text) if _MAY_BE_CLIPPED.search(text) else text
        )
    if not _HAS_YEAR.search(text):
        return _short_named_date(text, conventions(locale)) if short_years else None
    rules = conventions(locale)
    first = min(_days(text, rules, short_years), default=None)
    if first is None:
        return None
    _, year, month, day, rest = first
    if year >= 2400 and (rules.language == "th" or any("\u0e00" < char < "\u0e80" for char in text)):
        year -= _BUDDHIST_ERA
    elif year < 1500 and rules.language in ("fa", "ar", "ps"):
        return None  # of the Hijri calendars
    try:
        return at_time(datetime(year, month, day), rest, rules.language)
    except (ValueError, OverflowError):
        return None


def _days(text: str, rules: Conventions, short_years: bool) -> Iterator[_Day]:
    """Yield the first date of each shape. One whose order is in doubt has the month 0, so that no later one wins."""

    def rest(end: int) -> str:
        return text[end : end + _AFTER_DATE]

    first = len(_DIGITS.split(text, 1)[0])  # No date starts before the first digit, so one that starts there wins.
    if found := _YEAR_FIRST.search(text, first):
        digits = found["compact"]
        year, month, day = (digits[:4], digits[4:6], digits[6:]) if digits else found.group("year", "month", "day")
        yield found.start(), int(year), int(month), int(day), rest(found.end())
        if found.start() == first:
            return
    for found in _YEAR_LAST.finditer(text, first):
        if len(found["year"]) == 4 or (short_years and rules.date_order != "ymd" and len(found[0]) == 8):
            yield found.start(), _full_year(found["year"]), *_month_and_day(found, rules), rest(found.end())
            if found.start() == first:
                return
            break
    if "th" in text and (found := _NUMBERED_MONTH.search(text)):
        yield found.start(), int(found["year"]), int(found["month"]), int(found["day"]), rest(found.end())
    calendar = _calendar(rules.language)
    for shape in (_DAY_NAME_YEAR, _NAME_DAY_YEAR, _YEAR_NAME_DAY, _YEAR_DAY_NAME):
        for found in shape.finditer(text, first):
            parts = found.groupdict()
            if "gap" in parts and not calendar.is_filler(parts["gap"]):
                continue
            start = found.start()
            if shape is _NAME_DAY_YEAR:
                words = letter_runs(_DIGITS.split(text[max(start - 40, 0) : start])[-1])
                number = calendar.month(words[-1:]) or calendar.month(words[-2:])
            elif shape is _YEAR_DAY_NAME:
                number = calendar.month(letter_runs(parts["name"])[:1])
            else:
                number = calendar.month(letter_runs(parts["name"]))
            if number:
                # "2023 May 5, 2024" starts with some other year: a date that ends with its year goes first.
                start += _AFTER_DATE if shape in (_YEAR_NAME_DAY, _YEAR_DAY_NAME) else 0
                end = found.start("name" if shape is _YEAR_DAY_NAME else "end")
                yield start, int(parts["year"]), number, int(parts["day"]), parts.get("clock") or rest(end)
                if start == first:
                    return
                break


def _year_of_era(found: re.Match[str]) -> str:
    return str(_YEAR_BEFORE_ERA[found[1]] + int(found[2].replace("元", "1")))


def _short_named_date(text: str, rules: Conventions) -> datetime | None:
    found = _DAY_NAME_SHORT_YEAR.search(text) if rules.date_order != "ymd" else None
    month = found and _calendar(rules.language).month(letter_runs(found[2]))
    if not found or not month:
        return None
    try:
        return at_time(datetime(_full_year(found[3]), month, int(found[1])), text[found.end() :], rules.language)
    except (ValueError, OverflowError):
        return None


def _full_year(digits: str) -> int:
    year = int(digits)
    return year + (0 if year > 99 else 2000 if year < 70 else 1900)


def _month_and_day(found: re.Match[str], rules: Conventions) -> tuple[int, int]:
    first, second = int(found["first"]), int(found["second"])
    if first > 12 or first == second:
        return second, first
    if second > 12 or rules.date_order == "mdy":
        return first, second
    # No country's usual notation has the month first with dots, and of those with a decimal comma only Canada does.
    has_comma = rules.decimal == "," and rules.territory != "CA"
    is_day_first = found["mark"] == "." or rules.date_order == "dmy" or has_comma
    return (second, first) if is_day_first else (0, 0)


def date_in_path(path: str) -> datetime | None:
    """Return the day in a permalink such as /2024/03/09/title."""
    found = _PATH_DATE.search(path)
    return read_date("-".join(found.group(1, 3, 4) if found[1] else found.group(5, 7, 8))) if found else None
