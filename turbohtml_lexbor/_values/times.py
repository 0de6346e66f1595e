"""Read times of day, and their zones."""

from __future__ import annotations

import re
from datetime import datetime, time, timedelta, timezone, tzinfo
from functools import cache

from .._vocabulary.cldr.calendar import HALF_DAYS
from .locales import by_word
from .text import letter_runs, lowered

# Hours east of UTC. Names that several zones share, such as IST, are left out; the American ones are RFC 5322's.
_ZONES = {
    "z": 0, "ut": 0, "utc": 0, "gmt": 0, "est": -5, "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8,
    "pdt": -7, "bst": 1, "cet": 1, "cest": 2, "mez": 1, "mesz": 2, "eet": 2, "eest": 3, "msk": 3, "jst": 9, "kst": 9,
    "aest": 10, "aedt": 11,
}  # fmt: skip

# Between a date and its time there is room for a weekday and a word such as "at", but not for a sentence.
_TIME = re.compile(
    r"(?P<before>[^\d+]{0,16}?)(?P<hour>\d\d?)"
    r"(?:(?:[:h時时点시] ?|(?<=t\d\d)|(?<=^\d\d)|\.(?=\d\d ?(?:uhr|uur|[ap]m\b))|(?<=kl\. \d\d)\.|(?<=klo \d\d)\.)"
    r"(?P<minute>\d\d)[分분]?(?::?(?P<second>\d\d)(?:[.,](?P<fraction>\d+))?)?|(?= ?[ap]\.?m\b))"
    r" ?(?:(?P<half>[ap])\.? ?m\b\.?)?"
    r" ?(?P<zone>[a-z]{1,4}\b)? ?(?:(?P<sign>[-+−])(?P<hours>\d\d?):?(?P<minutes>\d\d)?(?!\d))?"
)
_OFFSET = re.compile(r"[-−]\d\d:\d\d")


@cache
def _half_days(language: str) -> dict[str, int]:
    tables = (HALF_DAYS.get(each, "") for each in ("ja", "ko", "zh", language))
    return {word: hours for table in tables for word, hours in by_word(table, (0, 12)).items()}


def _half_day(found: re.Match[str], language: str) -> int | None:
    """Return the hours that a.m. or p.m. adds, in any language's words."""
    if found["half"]:
        return 12 if found["half"] == "p" else 0
    if not language and found.string.isascii():
        return None
    known = _half_days(language)
    before = letter_runs(found["before"])[-1:]
    after = letter_runs(found.string[found.end("minute") :][:16].lstrip(":0123456789"))
    keys = (*(word for word in before if not word.isascii()), "".join(after[:2]), "".join(after[:1]))
    return next((known[key] for key in keys if key in known), None)


def _zone(found: re.Match[str]) -> tzinfo | None:
    # "10:00 - 12:00" and "10:00 Uhr -3" have no offset.
    if found["sign"] and (not found["zone"] or found["zone"] in _ZONES):
        offset = timedelta(hours=int(found["hours"]), minutes=int(found["minutes"] or 0))
        return timezone(-offset if found["sign"] != "+" else offset)
    return timezone(timedelta(hours=_ZONES[found["zone"]])) if found["zone"] in _ZONES else None


def on_day(day: datetime, hour: int, minute: int, second: int, fraction: str, zone: tzinfo | None) -> datetime:
    """Return a day at a time. 24:00:00 starts the next day, and a leap second becomes the one before it."""
    microsecond = int(fraction[:6].ljust(6, "0")) if fraction else 0
    if (hour, minute, second, microsecond) == (24, 0, 0, 0):
        return day.replace(tzinfo=zone) + timedelta(days=1)
    second = 59 if second == 60 else second
    return datetime(day.year, day.month, day.day, hour, minute, second, microsecond, zone)


def at_time(day: datetime, text: str, language: str = "") -> datetime:
    """Return the day at the time, if any, that starts a lower-case text. An impossible time is a ValueError."""
    # An offset straight after the date, as in 2024-03-09-05:00, is not a time of day.
    found = None if not text or _OFFSET.fullmatch(text) else _TIME.match(text)
    if not found:
        return day
    hour = int(found["hour"])
    if hour <= 12 and (half := _half_day(found, language)) is not None:
        hour = hour % 12 + half
    return on_day(
        day, hour, int(found["minute"] or 0), int(found["second"] or 0), found["fraction"] or "", _zone(found)
    )


def read_time(text: str) -> time | None:
    """Return the time of day in "14:30", "14:30:00+01:00" or "2:30 pm"."""
    text = lowered(text).strip()
    found = _TIME.fullmatch(text)
    if not found or found["before"] not in ("", "t"):
        return None
    try:
        return at_time(datetime(2000, 1, 1), text).timetz()
    except ValueError:
        return None
