"""The conversion of a value into the cell of a column, for typed tables and for text files."""

import math
from collections.abc import Callable
from datetime import date, datetime, timedelta, timezone
from decimal import Context, Decimal
from typing import Any

from .._base.record import plain_value
from .._display import printable
from ._columns import JSON, ColumnType, Instant, JSONObject, ListOf, Struct
from ._encoding import encodable, to_json, to_json_bytes
from ._text import NumberText

# Arrow gives a product the digits of both factors and one more, counts an integer as 19, and stops at 38.
DECIMAL_DIGITS, DECIMAL_PLACES = 18, 6
_DECIMALS, _SMALLEST = Context(prec=DECIMAL_DIGITS, traps=[]), Decimal(1).scaleb(-DECIMAL_PLACES)
_INT64_MAX = 2**63 - 1
_LONGEST_DURATION = timedelta(microseconds=_INT64_MAX)
_LONGEST_QUOTE = 40  # characters of a value in a message

Converter = Callable[[Any], Any]


class MisfitError(ValueError):
    """A column cannot hold the value that is this error's argument."""


def typed_converter(type: ColumnType) -> Converter:
    """Return the function from a value, which is not None, to its cell in a frame or a Parquet file.

    The cell of a JSON column is in UTF-8. JSON inside a list or a struct is a `str`.
    """
    return _json_bytes if type in (JSON, JSONObject) else _converter(type)


def _converter(type: ColumnType) -> Converter:
    if isinstance(type, ListOf):
        convert = _converter(type.member)
        return lambda members: list(map(convert, members))
    if not isinstance(type, Struct):
        return _TYPED[type]
    if type.is_dict:
        return dict.fromkeys(column.name for column in type.columns).__or__
    parts = [(column.name, column.read, _converter(column.type)) for column in type.columns]
    return lambda record: {
        name: None if (value := read(record)) is None else convert(value) for name, read, convert in parts
    }


def text_converter(type: ColumnType) -> Converter:
    """Return the function from a value to its cell in JSON Lines or CSV. Nested values are left to `to_json`."""
    return _TEXT.get(type, _unchanged)


def cell_or_null(type: ColumnType, value: Any, path: str, misfits: list[str]) -> Any:
    """Convert as `typed_converter` does, but put None for each part that does not fit, and describe it in `misfits`."""
    if value is None:
        return None
    if isinstance(type, ListOf):
        return [cell_or_null(type.member, member, path, misfits) for member in value]
    if isinstance(type, Struct):
        return {
            column.name: cell_or_null(column.type, column.read(value), f"{path}.{column.name}", misfits)
            for column in type.columns
        }
    try:
        return _TYPED[type](value)
    except MisfitError:
        misfits.append(misfit_message(path, value))
        return None


def misfit_message(path: str, value: object) -> str:
    text = str(Decimal(value) if isinstance(value, int) else value)  # str() refuses an int of many digits
    return f"{printable(text[:_LONGEST_QUOTE])}{'...' * (len(text) > _LONGEST_QUOTE)} does not fit the column {path}"


def _unchanged(value: object) -> object:
    return value


def _json_bytes(value: object) -> bytes:
    return value if isinstance(value, bytes) else to_json_bytes(value)  # bytes are JSON already, from `encoded_data`


def _integer(number: int) -> int:
    if abs(number) > _INT64_MAX:
        raise MisfitError(number)
    return number


def _float(number: float | Decimal) -> float:
    try:
        nearest = float(number)
    except (OverflowError, ValueError):
        raise MisfitError(number) from None
    if not math.isfinite(nearest):
        raise MisfitError(number)
    return nearest


def _decimal(number: Decimal | float) -> Decimal:
    """Round away only the error of a page's own binary arithmetic, as in 19.989999999999998."""
    rounded = _DECIMALS.quantize(Decimal(str(number)), _SMALLEST)
    if not rounded.is_finite() or not math.isclose(rounded, number, rel_tol=1e-14):
        raise MisfitError(number)
    return rounded


def _instant(moment: datetime) -> datetime | None:
    try:
        return None if moment.utcoffset() is None else moment.astimezone(timezone.utc)
    except OverflowError:
        raise MisfitError(moment) from None


def _duration(duration: timedelta) -> timedelta:
    if not -_LONGEST_DURATION <= duration <= _LONGEST_DURATION:
        raise MisfitError(duration)
    return duration


_TYPED: dict[ColumnType, Converter] = {
    str: encodable,
    JSON: to_json,
    JSONObject: to_json,
    bool: bool,
    int: _integer,
    float: _float,
    Decimal: _decimal,
    date: _unchanged,
    datetime: lambda moment: moment.replace(tzinfo=None),
    Instant: _instant,
    timedelta: _duration,
}
_TEXT: dict[ColumnType, Converter] = {
    float: _float,
    Decimal: lambda number: NumberText(plain_value(number)),
    date: plain_value,
    datetime: plain_value,
    Instant: lambda moment: plain_value(_instant(moment)),
    timedelta: plain_value,
}
