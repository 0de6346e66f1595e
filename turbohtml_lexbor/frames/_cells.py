"""A value as the cell of a column. One that the column cannot hold is null."""

import math
from collections.abc import Callable
from datetime import date, datetime, timedelta, timezone
from decimal import Context, Decimal
from typing import Any

from ._columns import JSON, Kind, ListOf, Struct
from ._text import encodable, to_json

# The most digits that every library's decimal has. Nine places keep a satoshi, and a price for each token.
DECIMAL_DIGITS, DECIMAL_PLACES = 38, 9
_DECIMALS, _SMALLEST = Context(prec=DECIMAL_DIGITS, traps=[]), Decimal(f"1e-{DECIMAL_PLACES}")
_INT64_MAX = 2**63 - 1
_LONGEST_DURATION = timedelta(microseconds=_INT64_MAX)


def cell(kind: Kind, value: Any) -> Any:
    if value is None:
        return None
    if isinstance(kind, ListOf):
        return [cell(kind.member, member) for member in value]
    if isinstance(kind, Struct):
        return {column.name: cell(column.kind, column.read(value)) for column in kind.columns}
    return _CELLS[kind](value)


def _float(number: float | Decimal) -> float | None:
    try:
        nearest = float(number)
    except (OverflowError, ValueError):
        return None
    return nearest if math.isfinite(nearest) else None


def _decimal(number: Decimal) -> Decimal | None:
    rounded = _DECIMALS.quantize(number, _SMALLEST)
    return rounded if rounded.is_finite() else None


def _instant(moment: datetime) -> datetime | None:
    # A column has one zone. UTC for a time that has none keeps the date and hour that the page wrote.
    if moment.utcoffset() is None:
        return moment.replace(tzinfo=timezone.utc)
    try:
        return moment.astimezone(timezone.utc)
    except OverflowError:
        return None


_CELLS: dict[type, Callable[[Any], Any]] = {
    str: encodable,
    JSON: lambda value: value if isinstance(value, JSON) else to_json(value),
    bool: bool,
    int: lambda number: number if abs(number) <= _INT64_MAX else None,
    float: _float,
    Decimal: _decimal,
    date: lambda day: day,
    datetime: _instant,
    timedelta: lambda duration: duration if -_LONGEST_DURATION <= duration <= _LONGEST_DURATION else None,
}
