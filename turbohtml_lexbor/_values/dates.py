"""Dates as pages write them."""

import re
from datetime import datetime, timedelta, timezone, tzinfo

# English, German, French, Spanish, Portuguese, Italian, Dutch, Scandinavian, Polish, Turkish and Russian.
_MONTH_NAMES = (
    "january jan januar jänner janvier janv enero ene janeiro gennaio gen januari stycznia ocak января",
    "february feb februar février févr fév febrero fevereiro fev febbraio februari lutego şubat февраля",
    "march mar märz maerz mär mrz mars marzo março maart mrt marts marca mart марта",
    "april apr avril avr abril abr aprile kwietnia nisan апреля",
    "may mai mayo maio maggio mag mei maj maja mayıs мая",
    "june jun juni juin junio junho giugno giu czerwca haziran июня",
    "july jul juli juillet juil julio julho luglio lug lipca temmuz июля",
    "august aug août aout agosto ago augustus augusti sierpnia ağustos августа",
    "september sep sept septembre septiembre setiembre setembro settembre set września eylül сентября",
    "october oct oktober okt octobre octubre outubro out ottobre ott października ekim октября",
    "november nov novembre noviembre novembro listopada kasım ноября",
    "december dec dezember dez décembre déc diciembre dic dezembro dicembre desember grudnia aralık декабря",
)
_MONTHS = {name: number for number, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
# Hours east of UTC. Names that several zones share, such as IST, are left out; the American ones are RFC 5322's.
_ZONES = {
    "z": 0, "ut": 0, "utc": 0, "gmt": 0, "est": -5, "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8,
    "pdt": -7, "bst": 1, "cet": 1, "cest": 2, "mez": 1, "mesz": 2, "eet": 2, "eest": 3, "msk": 3, "jst": 9, "kst": 9,
    "aest": 10, "aedt": 11,
}  # fmt: skip
_DAY_FIRST = """ar bg ca cs da de el es et fi fr he hi hr id it nb nl nn no pl pt ro ru sk sl sr th tr uk vi en-au en-gb
    en-ie en-in en-nz"""
_DAY_FIRST_LANGUAGES = frozenset(_DAY_FIRST.split())

_LONGEST = 200
_YEAR = r"(?P<year>[12]\d{3})"
_NAME = r"(?P<name>[^\W\d_]{3,12})\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|º|\.)?"
_CLOCK = r"\d\d:\d\d:\d\d(?: [a-z]{3,4}| [+-]\d{4})?"
_DATES = [
    re.compile(pattern)
    for pattern in (
        rf"(?<!\d){_YEAR} ?[-/.年년] ?(?P<month>\d\d?) ?[-/.月월] ?(?P<day>\d\d?)(?!\d)[日일]?",
        rf"^{_YEAR}(?P<month>\d\d)(?P<day>\d\d)(?=$|t|\d{{4}}$|\d{{6}}$)",
        rf"(?<![\d:]){_DAY}[ -]?(?:de |of )?{_NAME},?[ -]?(?:del? )?{_YEAR}(?!\d)",
        rf"\b{_NAME} {_DAY},? (?:(?P<clock>{_CLOCK}) )?{_YEAR}(?!\d)",
        rf"(?<![\d.])(?P<first>\d\d?)(?P<mark>[-/.]) ?(?P<second>\d\d?)(?P=mark) ?{_YEAR}(?!\d)",
    )
]
_TIME = re.compile(
    r"[^\d+]{0,12}?(?P<hour>\d\d?)(?:[:h]|(?<=t\d\d)|(?<=^\d\d))(?P<minute>\d\d)"
    r"(?::?(?P<second>\d\d)(?:[.,](?P<fraction>\d+))?)? ?(?:(?P<half>[ap])\.?m\b\.?)?"
    r" ?(?P<zone>[a-z]{1,4}\b)? ?(?:(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?(?!\d))?"
)
_TIMESTAMP = re.compile(r"1\d{9}(?:\d{3})?")
_PATH_DATE = re.compile(r"[/_-]((?:19|20)\d\d)([/-])(\d\d?)\2(\d\d?)(?:/|$)|/((?:19|20)\d\d)(-?)(\d\d)\6(\d\d)[/_.-]")


def read_date(text: str, language: str | None = None) -> datetime | None:
    """The first date in a short text, with its time and zone if they follow. `language` settles 01/02/2024."""
    if len(text) > _LONGEST:
        return None
    text = text.lower()
    if _TIMESTAMP.fullmatch(text):
        return datetime.fromtimestamp(int(text[:10]), timezone.utc)
    matches = [
        found
        for pattern in _DATES
        for found in pattern.finditer(text)
        if "name" not in pattern.groupindex or found["name"] in _MONTHS
    ]
    if not matches:
        return None
    found = min(matches, key=re.Match.start)
    parts = found.groupdict()
    if "first" in parts:
        first, second = int(parts["first"]), int(parts["second"])
        day_first = _is_day_first(first, second, parts["mark"], language)
        if day_first is None:
            return None
        day, month = (first, second) if day_first else (second, first)
    else:
        day, month = int(parts["day"]), _MONTHS[parts["name"]] if "name" in parts else int(parts["month"])
    try:
        return _at_time(datetime(int(parts["year"]), month, day), parts.get("clock") or text[found.end() :])
    except ValueError:
        return None


def date_in_path(path: str) -> datetime | None:
    """The day in a permalink such as /2024/03/09/title."""
    found = _PATH_DATE.search(path)
    return read_date("-".join(found.group(1, 3, 4) if found[1] else found.group(5, 7, 8))) if found else None


def _is_day_first(first: int, second: int, mark: str, language: str | None) -> bool | None:
    if first > 12 or first == second:
        return True
    if second > 12:
        return False
    tag = (language or "").lower()
    if tag == "en-us":
        return False
    # No country's usual notation puts the month first with dots.
    if mark == "." or tag in _DAY_FIRST_LANGUAGES or tag.partition("-")[0] in _DAY_FIRST_LANGUAGES:
        return True
    return None


def _at_time(day: datetime, text: str) -> datetime:
    time = _TIME.match(text)
    # An offset straight after the date, as in 2024-03-09-05:00, is not a time of day.
    if not time or re.fullmatch(r"-\d\d:\d\d", text):
        return day
    hour = int(time["hour"])
    if time["half"] and hour <= 12:
        hour = hour % 12 + (12 if time["half"] == "p" else 0)
    microsecond = int((time["fraction"] or "")[:6].ljust(6, "0"))
    second = int(time["second"] or 0)
    return day.replace(
        hour=hour, minute=int(time["minute"]), second=second, microsecond=microsecond, tzinfo=_zone(time)
    )


def _zone(time: re.Match[str]) -> tzinfo | None:
    # "10:00 - 12:00" and "10:00 Uhr -3" have no offset.
    if time["sign"] and (not time["zone"] or time["zone"] in _ZONES):
        offset = timedelta(hours=int(time["hours"]), minutes=int(time["minutes"] or 0))
        return timezone(-offset if time["sign"] == "-" else offset)
    return timezone(timedelta(hours=_ZONES[time["zone"]])) if time["zone"] in _ZONES else None
