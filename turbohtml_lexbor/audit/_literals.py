"""Validators for text that should be a date, a number, a URL and so on.

Each takes a text that is not blank, and returns what is wrong with it as the end of a sentence, or None.
"""

import re
from calendar import monthrange
from collections.abc import Callable

from .._values.currencies import is_currency
from .._values.durations import is_iso_duration
from .._vocabulary.schemaorg import local_name

Validator = Callable[[str], str | None]

_CLOCK = (
    r"(?:(?:[01]\d|2[0-3])(?::?[0-5]\d(?::?(?:[0-5]\d|60)(?:[.,]\d+)?)?)?|24:00(?::00)?)"
    r"(?:Z|[+-](?:[01]\d|2[0-3])(?::?[0-5]\d)?)?"
)
_TIME = re.compile(rf"(?=\d\d:|T)T?{_CLOCK}", re.ASCII)
# ISO 8601, down to a year alone. RFC 3339 allows a space for the T, and XML Schema a zone on a plain date.
_DATE = re.compile(
    rf"(?:[+-]\d{{0,2}})?(?P<year>\d{{4}})(?:-(?:0[1-9]|1[0-2])|-W(?:[0-4]\d|5[0-3])(?:-[1-7])?"
    rf"|(?P<dash>-?)(?P<month>0[1-9]|1[0-2])(?P=dash)(?P<day>0[1-9]|[12]\d|3[01])(?:[T ]{_CLOCK}|Z|[+-]\d\d:\d\d)?)?",
    re.ASCII,
)
NUMBER = re.compile(r"[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?", re.ASCII)
_INTEGER = re.compile(r"[+-]?\d+(?:\.0*)?", re.ASCII)
_SCHEME = re.compile(r"[a-zA-Z][a-zA-Z0-9+-]*:(?!\s)")
_WEB_URL = re.compile(
    r"(?:https?:)?//(?!https?:|https?//)(?:[^\s/?#@]*@)?"
    r"(?:\[[0-9a-f:.]+\]|[^\s/?#<>\"@:\[\]{}|^]+)(?::\d*)?(?:[/?#].*)?",
    re.DOTALL | re.IGNORECASE,
)
# A typo in "https://", or something before "://" that no scheme has.
_BROKEN_SCHEME = re.compile(r"(?:h+t*p*|t+p+)s*[:;]?//|[a-z0-9+.-]*[^a-z0-9+.:/?#-][^:/?#]*://", re.IGNORECASE)
# Such a URL is read as a path on the page's own site.
_HOST_ALONE = re.compile(r"www\.|(?:[a-z0-9-]+\.)+(?:com|org|net|edu|gov)(?:/|$)", re.IGNORECASE)
_NOT_A_PATH = re.compile(r"[\s<>\"]|^@|^(?:null|none|undefined|false|true|nan|n/a|array)$", re.IGNORECASE)
# schema.org allows the tickers of cryptocurrencies beside ISO 4217.
_TICKERS = frozenset("ADA BCH BNB BTC DOGE ETH LTC SOL USDC USDT XBT XMR XRP".split())


def date(text: str) -> str | None:
    """Validate a Date or a DateTime. Search engines accept either in place of the other."""
    found = _DATE.fullmatch(text)
    if not found:
        return "is not an ISO 8601 date, such as 2024-03-09 or 2024-03-09T18:30:00+01:00"
    day = found["day"]
    if day and day > "28" and int(day) > monthrange(int(found["year"]) % 400 + 400, int(found["month"]))[1]:
        return "is not a day of the calendar"
    return None


def time(text: str) -> str | None:
    return None if _TIME.fullmatch(text) else "is not an ISO 8601 time, such as 09:30"


def duration(text: str) -> str | None:
    return None if is_iso_duration(text) else "is not an ISO 8601 duration, such as PT1H30M"


def number(text: str) -> str | None:
    return None if NUMBER.fullmatch(text) else "is not a number, in digits with a dot for decimals"


def integer(text: str) -> str | None:
    return None if _INTEGER.fullmatch(text) else "is not a whole number, in digits alone"


def boolean(text: str) -> str | None:
    return None if local_name(text).lower() in ("true", "false", "1", "0") else "is not true or false"


def price(text: str) -> str | None:
    return None if NUMBER.fullmatch(text) else "is not a price, in digits with a dot for decimals and no currency"


def currency(text: str) -> str | None:
    if (text.isupper() and is_currency(text)) or text in _TICKERS:
        return None
    return "is not an ISO 4217 currency code, such as USD"


def url(text: str) -> str | None:
    """Validate an absolute or a relative URL."""
    if _WEB_URL.fullmatch(text):
        return None
    if _BROKEN_SCHEME.match(text):
        return "is not a URL"
    if _SCHEME.match(text):
        return "is not a URL" if text[:6].lower().startswith(("http:", "https:")) else None
    if _HOST_ALONE.match(text):
        return "is not a URL; it lacks https://"
    if text.startswith(("/", "./", "../")) and not text.startswith("//"):
        return None
    return "is not a URL" if _NOT_A_PATH.search(text) or text.startswith(("//", ":")) else None


def absolute_url(text: str) -> str | None:
    if text[:8].lower().startswith(("http://", "https://")):
        return url(text)
    return "is not an absolute URL, which starts with https://"


OF_DATA_TYPES: dict[str, Validator] = {
    "Boolean": boolean,
    "Date": date,
    "DateTime": date,
    "Duration": duration,
    "Float": number,
    "Integer": integer,
    "Number": number,
    "Time": time,
    "URL": url,
}
# These have Text in their range, but schema.org's definition of each says what the text must be.
OF_PROPERTIES: dict[str, Validator] = {
    **dict.fromkeys(["price", "lowPrice", "highPrice"], price),
    **dict.fromkeys(["priceCurrency", "currency", "salaryCurrency", "costCurrency", "discountCurrency"], currency),
}
