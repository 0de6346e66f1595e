"""Read text as numbers, booleans, dates and durations. Each function returns None for what it cannot read."""

from datetime import date, datetime, timedelta
from decimal import Decimal
from functools import cached_property
from math import isfinite

from .._entities import Entity
from .._values.dates import read_date, read_iso_date
from .._values.durations import is_iso_duration, read_duration
from .._values.numbers import is_plain, read_count, read_number, read_rating, usual_arithmetic
from .._values.prices import read_amount
from .._values.times import read_time
from .._vocabulary.schemaorg import family, local_name

_BOOLEANS = {"true": True, "false": False}
_LOOSE_BOOLEANS = _BOOLEANS | {"yes": True, "no": False, "1": True, "0": False}
_RATINGS = ("ratingValue", "bestRating", "worstRating")
_DEGREES = ("latitude", "longitude")
# A player shows the length of these as minutes and seconds, where a cook's "1:30" is hours and minutes.
_PLAYED = family("MediaObject") | family("MusicRecording") | family("Clip") | family("Episode")
_FLOAT_DIGITS = 15  # what a float is sure to hold
# UN/CEFACT's codes, which unitCode takes, in seconds. Months and years have no fixed length.
_UNITS = {"SEC": 1, "MIN": 60, "HUR": 3600, "DAY": 86400, "WEE": 604800}


class Owner:
    """The entity whose values are read. What they depend on is looked up once for them all."""

    def __init__(self, entity: Entity) -> None:
        self.entity = entity

    @cached_property
    def currency(self) -> str | None:
        return self.entity.text("priceCurrency") or self.entity.text("currency")

    @cached_property
    def is_played(self) -> bool:
        return not _PLAYED.isdisjoint(self.entity.types)


def read_loosely(type: str, text: str, owner: Owner, name: str) -> object:
    """Read the text as people write a value of that type, for the property `name` of `owner`."""
    match type:
        case "int":
            count = read_count(text)
            return _whole(read_number(text)) if count is None else count
        case "float" if name in _RATINGS and not is_plain(text.removeprefix("-")):
            return read_rating(text)
        case "float":
            return _finite(read_number(text.replace(",", ".") if name in _DEGREES else text))
        case "Decimal":
            return _money(text, owner)
        case "bool":
            return _LOOSE_BOOLEANS.get(local_name(text).lower())
        case "datetime":
            return _moment(text)
        case "date":
            return _day(_moment(text))
        case "time":
            return read_time(text)
    minutes, _, seconds = text.partition(":")
    if minutes.isdecimal() and seconds.isdecimal() and owner.is_played:
        return read_duration(f"PT{minutes}M{seconds}S")
    return read_duration(text)


def read_exactly(type: str, text: str) -> object:
    """Read the text as that type only if it is nothing more, so that "007" and "2013/2015" can stay text."""
    digits = text.removeprefix("-")
    is_number = is_plain(digits) and len(digits) <= _FLOAT_DIGITS and not (digits[0] == "0" and digits[1:2].isdigit())
    match type:
        case "int":
            return int(text) if is_number and digits.isdigit() else None
        case "float":
            return float(text) if is_number else None
        case "Decimal":
            return Decimal(text) if is_number else None
        case "bool":
            return _BOOLEANS.get(local_name(text).lower())
        case "datetime":
            return read_iso_date(text)
        case "date":
            return _day(read_iso_date(text))
        case "time":
            return read_time(text)
    return read_duration(text) if is_iso_duration(text) else None


@usual_arithmetic()
def duration_of(quantity: Entity) -> timedelta | None:
    """Return the length of time in a QuantitativeValue."""
    value, code, unit = map(quantity.text, ("value", "unitCode", "unitText"))
    if value and code in _UNITS:
        amount = read_number(value)
        return None if amount is None else read_duration(f"PT{amount * _UNITS[code]:f}S")
    return read_duration(f"{value} {unit}") if value and unit else None


def _finite(number: Decimal | None) -> float | None:
    return float(number) if number is not None and isfinite(number) else None


def _whole(number: Decimal | None) -> int | None:
    return int(number) if number is not None and isfinite(number) and number == int(number) else None


def _money(text: str, owner: Owner) -> Decimal | None:
    size = text.removeprefix("-")  # a discount or a balance may be below zero
    if owner.entity.format == "json_ld" and is_plain(size):  # it may have been a JSON number, whose point is decimal
        return Decimal(text)
    is_negative = size != text and size[:1].isdigit()
    amount = read_amount(size if is_negative else text, owner.currency)
    return amount.copy_negate() if amount and is_negative else amount


def _moment(text: str) -> datetime | None:
    return read_date(text) or read_iso_date(text)  # the second takes any year, such as that of an ancient birth


def _day(moment: datetime | None) -> date | None:
    return moment.date() if moment else None
