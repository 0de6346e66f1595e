"""Dates as pages write them."""

from __future__ import annotations

from datetime import datetime, timedelta, timezone
from functools import cache
from typing import TYPE_CHECKING

from .locales import Conventions, by_word, conventions
from .patterns import pattern
from .text import letter_runs, lowered
from .times import at_time, on_day

if TYPE_CHECKING:
    from collections.abc import Iterator
    from re import Match

    _Day = tuple[int, int, int, int, str]  # where it starts in the text, year, month, day, and the text with its time

# What people write and CLDR does not list.
_CUSTOMARY_MONTHS = "| fevrier | maerz mrz | | | | | aout | sept setiembre | | | decembre"
_ORDINALS = "st nd rd th of the er o a e ª º ое го"
_THAI_ERAS = (["ค", "ศ"], ["พ", "ศ"])
_BUDDHIST_ERA = 543  # years ahead, in Thailand
_YEAR_BEFORE_ERA = {"令和": 2018, "平成": 1988, "昭和": 1925, "民國": 1911, "民国": 1911}  # in Japan and Taiwan

_ISO = pattern(
    r"(?a)(\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?)?(?:(Z)|([+-])(\d\d)(?::?([0-5]\d))?)?"
)
_YEAR = r"(?P<year>[12]\d{3})"
_GAP = r"\D{1,40}"  # room for the longest name of a month, with its prepositions
_SHORT_GAP = r"\D{1,12}"
_CLOCK = r"\d\d:\d\d:\d\d(?: [a-z]{3,4}| [+-]\d{4})?"
_YEAR_FIRST = pattern(
    rf"(?<!\d){_YEAR} ?[-/.年년] ?(?P<month>\d\d?) ?[-/.月월] ?(?P<day>\d\d?)(?!\d)[日일号]?"
    r"|^(?P<compact>[12]\d{7})(?=$|t|\d{4}$|\d{6}$)"
)
_YEAR_LAST = pattern(
    r"(?<![\d.])(?P<first>\d\d?) ?(?P<mark>[-/.]) ?(?P<second>\d\d?) ?(?P=mark) ?"
    r"(?P<year>[12]\d{3}|\d\d(?![.,/-]\d))(?!\d)"
)
_NUMBERED_MONTH = pattern(rf"(?<!\d)(?P<day>\d\d?) (?:tháng|thg) (?P<month>\d\d?)(?:,| năm)? {_YEAR}(?!\d)")
# Each is a look-ahead, so that a match with no month in it does not use up the start of one that has.
_DAY_NAME_YEAR = pattern(rf"(?<![\d:])(?=(?P<day>\d\d?)(?P<name>{_GAP}){_YEAR}(?P<end>)(?!\d))")
_NAME_DAY_YEAR = pattern(
    rf"(?<!\d)(?=(?P<day>\d\d?)(?P<gap>{_SHORT_GAP})(?:(?P<clock>{_CLOCK}) )?{_YEAR}(?P<end>)(?!\d))"
)
_YEAR_NAME_DAY = pattern(rf"(?<!\d)(?={_YEAR}(?P<name>{_GAP})(?P<day>\d\d?)(?P<end>)(?![\d:]))")
_YEAR_DAY_NAME = pattern(rf"(?<!\d)(?={_YEAR}(?P<gap>{_SHORT_GAP})(?P<day>\d\d?)(?P<name>{_GAP})(?P<end>))")
_YEAR_OF_ERA = pattern(rf"({'|'.join(_YEAR_BEFORE_ERA)}) ?(\d{{1,3}}|元)(?= ?年)")
_CLIPPED_YEAR = pattern(r"(?:(?<= )['’]|(?<=\d-[a-z]{3}-)(?<!\d{3}-[a-z]{3}-))(\d\d)(?!\w)")  # "Mar 9 '24", "09-Mar-24"
_HAS_YEAR = pattern(r"[12]\d{3}|\d[./-]\d\d")
_DIGITS = pattern(r"\d")
_PATH_DATE = pattern(
    r"[/_-]((?:19|20)\d\d)([/-])(\d\d?|(?<=/)[a-z]{3})\2(\d\d?)(?:/|$|\.[a-z])"
    r"|/((?:19|20)\d\d)(-?)(\d\d)\6(\d\d)[/_.-]"
)
_AFTER_DATE = 80  # characters: room for the longest time with its zone


class _Calendar:
    """The words of dates in one language, then in English, and then those on which all languages agree."""

    def __init__(self, language: str) -> None:
        from .._vocabulary.cldr.calendar import COMMON_FILLERS, COMMON_MONTHS, FILLERS, MONTHS

        tables = (_CUSTOMARY_MONTHS, COMMON_MONTHS, MONTHS["en"], MONTHS.get(language, ""))  # the last wins
        self.months = {word: month for table in tables for word, month in by_word(table, (*range(1, 13),)).items()}
        self.fillers = frozenset(f"{_ORDINALS} {COMMON_FILLERS} {FILLERS.get(language, '')}".split())
        self.own_fillers = frozenset(FILLERS.get(language, "").split())

    def month(self, words: list[str]) -> int | None:
        """The month that the words are, with nothing else but fillers."""
        # A filler of one language can be part of a name in another: "ก.ค." has the "ค" of "ค.ศ.".
        spellings = ([word for word in words if word not in fillers] for fillers in (self.fillers, self.own_fillers))
        keys = ["".join(spelling) for spelling in (words, *spellings)]
        if words[-2:] in _THAI_ERAS:
            keys.append("".join(words[:-2]))
        return next(filter(None, map(self.months.get, keys)), None)

    def is_filler(self, text: str) -> bool:
        return self.fillers.issuperset(letter_runs(text))


_calendar = cache(_Calendar)


def read_iso_date(text: str) -> datetime | None:
    """The date, or date and time, that the whole text is in ISO 8601's extended format."""
    found = _ISO.fullmatch(text)
    if not found:
        return None
    year, month, day, hour, minute, second, fraction, is_utc, sign, hours, minutes = found.groups()
    try:
        start = datetime(int(year), int(month), int(day))
        if not hour:
            return start
        offset = timedelta(hours=int(hours or 0), minutes=int(minutes or 0))
        zone = timezone(-offset if sign == "-" else offset) if is_utc or sign else None
        return on_day(start, int(hour), int(minute), int(second or 0), fraction or "", zone)
    except (ValueError, OverflowError):
        return None


def _is_usual_iso(text: str) -> bool:
    """Whether the text has a shape that `datetime.fromisoformat` reads alike in every version of Python."""
    shape = text.encode().translate(_DIGITS_AS_ZERO) if len(text) <= 29 and text.isascii() else b""
    return shape in _USUAL_SHAPES and text[0] in "12" and text[11:13] != "24"


_DIGITS_AS_ZERO = bytes.maketrans(b"123456789-", b"000000000+")
_USUAL_SHAPES = (
    b"0000+00+00",
    *(b"0000+00+00T00:00:00" + zone for zone in (b"", b"Z", b".000Z", b"+00:00", b".000+00:00")),
)


def read_date(text: str, locale: str | None = None, *, short_years: bool = False) -> datetime | None:
    """The first date in a text, with its time and zone if they follow.

    `locale` settles 01/02/2024, and a month's name on which languages differ. With `short_years`, 09.03.24 is a date.
    """
    if _is_usual_iso(text):
        try:
            return datetime.fromisoformat(text.replace("Z", "+00:00"))
        except ValueError:
            pass  # a leap second, or no date at all
    if text[:1] == "1" and len(text) in (10, 13) and text.isascii() and text.isdigit():
        return datetime.fromtimestamp(int(text[:10]), timezone.utc)
    if text[:1] in "12" and (found := read_iso_date(text)) and found.year < 2400:
        return found
    text = lowered(text)
    if "年" in text:
        text = _YEAR_OF_ERA.sub(lambda found: str(_YEAR_BEFORE_ERA[found[1]] + int(found[2].replace("元", "1"))), text)
    if short_years and ("-" in text or "'" in text or "’" in text):
        text = _CLIPPED_YEAR.sub(lambda found: str(_full_year(found[1])), text)
    if not _HAS_YEAR.search(text):
        return None
    place = conventions(locale)
    first = min(_days(text, place, short_years), default=None)
    if first is None:
        return None
    _, year, month, day, rest = first
    if year >= 2400 and (place.language == "th" or any("\u0e00" < char < "\u0e80" for char in text)):
        year -= _BUDDHIST_ERA
    elif year < 1500 and place.language in ("fa", "ar", "ps"):
        return None  # of the Hijri calendars
    try:
        return at_time(datetime(year, month, day), rest, place.language)
    except (ValueError, OverflowError):
        return None


def _days(text: str, place: Conventions, short_years: bool) -> Iterator[_Day]:
    """The first date of each shape. One whose order is in doubt has the month 0, so that a later one is not taken."""

    def rest(end: int) -> str:
        return text[end : end + _AFTER_DATE]

    if found := _YEAR_FIRST.search(text):
        digits = found["compact"]
        year, month, day = (digits[:4], digits[4:6], digits[6:]) if digits else found.group("year", "month", "day")
        yield found.start(), int(year), int(month), int(day), rest(found.end())
        if found.start() == 0:
            return
    for found in _YEAR_LAST.finditer(text):
        if len(found["year"]) == 4 or (short_years and place.date_order != "ymd" and len(found[0]) == 8):
            yield found.start(), _full_year(found["year"]), *_month_and_day(found, place), rest(found.end())
            if found.start() == 0:
                return
            break
    if "th" in text and (found := _NUMBERED_MONTH.search(text)):
        yield found.start(), int(found["year"]), int(found["month"]), int(found["day"]), rest(found.end())
    calendar = _calendar(place.language)
    for shape in (_DAY_NAME_YEAR, _NAME_DAY_YEAR, _YEAR_NAME_DAY, _YEAR_DAY_NAME):
        for found in shape.finditer(text):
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
                if start == 0:
                    return
                break


def _full_year(digits: str) -> int:
    year = int(digits)
    return year + (0 if year > 99 else 2000 if year < 70 else 1900)


def _month_and_day(found: Match[str], place: Conventions) -> tuple[int, int]:
    first, second = int(found["first"]), int(found["second"])
    if first > 12 or first == second:
        return second, first
    if second > 12 or place.date_order == "mdy":
        return first, second
    # No country's usual notation has the month first with dots, and of those with a decimal comma only Canada does.
    has_comma = place.decimal == "," and place.territory != "CA"
    is_day_first = found["mark"] == "." or place.date_order == "dmy" or has_comma
    return (second, first) if is_day_first else (0, 0)


def date_in_path(path: str) -> datetime | None:
    """The day in a permalink such as /2024/03/09/title."""
    found = _PATH_DATE.search(path)
    return read_date("-".join(found.group(1, 3, 4) if found[1] else found.group(5, 7, 8))) if found else None
