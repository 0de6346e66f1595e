"""Typed RDFa literals as rdflib gives them to extruct: numbers and booleans as Python's, others in a normal form."""

import datetime
import math
import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any

XSD = "http://www.w3.org/2001/XMLSchema#"

_LONGEST = 5000  # a longer literal stays as written

_DURATION = re.compile(
    r"(-?)P(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)W)?(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d+)?)S)?)?", re.ASCII
)


def _duration(text: str) -> str:
    found = _DURATION.fullmatch(text)
    if not found or text.endswith(("P", "T")):
        return text
    years, months, weeks, days, hours, minutes = (int(part or 0) for part in found.groups()[1:7])
    span = datetime.timedelta(weeks=weeks, days=days, hours=hours, minutes=minutes, seconds=float(found[8] or 0))
    seconds = f"{span.seconds % 60}.{span.microseconds:06}".rstrip("0").rstrip(".")
    calendar = [(years, "Y"), (months, "M"), (span.days, "D")]
    clock = [(span.seconds // 3600, "H"), (span.seconds // 60 % 60, "M"), (seconds, "S")]
    date, time = ("".join(f"{n}{unit}" for n, unit in parts if str(n) != "0") for parts in (calendar, clock))
    return f"{found[1]}P{date}{'T' if time else ''}{time}" if date or time else "P0D"


def _iso(text: str) -> str:
    return text[:-1] + "+00:00" if text.endswith("Z") else text  # Python 3.10 does not read Z


def _date(text: str) -> str:
    return datetime.date.fromisoformat(re.sub(r"(?<=\d{4}-\d\d-\d\d)[TZ+-].*", "", text)).isoformat()


def _decimal(text: str) -> str:
    number = Decimal(text)
    return f"{number:f}" if number.is_finite() and abs(number.adjusted()) < 1000 else text


def _double(text: str) -> float | str:
    return float(text) if math.isfinite(float(text)) else text


_INTEGERS = (
    "long int short byte nonNegativeInteger positiveInteger nonPositiveInteger negativeInteger "
    "unsignedLong unsignedInt unsignedShort unsignedByte"
)
_NORMAL_FORMS: dict[str, Callable[[str], Any]] = {
    "boolean": lambda text: text.lower() in ("1", "true"),
    "date": _date,
    "dateTime": lambda text: datetime.datetime.fromisoformat(_iso(text)).isoformat(),
    "decimal": _decimal,
    "double": _double,
    "float": lambda text: str(_double(text)),
    "integer": int,
    "normalizedString": lambda text: re.sub(r"[\t\n\r]", " ", text),
    "time": lambda text: datetime.time.fromisoformat(_iso(text)).isoformat(),
    "token": lambda text: re.sub(r"[\t\n\r ]+", " ", text.strip()),
    **dict.fromkeys(["duration", "dayTimeDuration", "yearMonthDuration"], _duration),
    **dict.fromkeys(_INTEGERS.split(), lambda text: str(int(text))),
}


def _normalise(literal: dict[str, Any]) -> None:
    datatype = literal.get("@type", "")
    convert = _NORMAL_FORMS.get(datatype.removeprefix(XSD)) if datatype.startswith(XSD) else None
    try:
        if convert is not None and len(literal["@value"]) <= _LONGEST:
            literal["@value"] = convert(literal["@value"])
    except (ValueError, ArithmeticError):
        pass  # text that is not of its type stays as written


def normalise_literals(nodes: list[dict[str, Any]]) -> None:
    """Rewrite the typed literals of expanded JSON-LD nodes in place."""
    for node in nodes:
        for key, values in node.items():
            if not key.startswith("@"):
                for value in values:
                    for member in value.get("@list", [value]):
                        _normalise(member)
