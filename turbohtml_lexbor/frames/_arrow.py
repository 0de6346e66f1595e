"""Columns in Arrow's types."""

from datetime import date, datetime, timedelta
from decimal import Decimal
from types import ModuleType
from typing import Any

from ._cells import DECIMAL_DIGITS, DECIMAL_PLACES
from ._columns import JSON, Kind, ListOf, Struct


def arrow_type(pa: ModuleType, kind: Kind) -> Any:
    if isinstance(kind, ListOf):
        return pa.list_(arrow_type(pa, kind.member))
    if isinstance(kind, Struct):
        return pa.struct([(column.name, arrow_type(pa, column.kind)) for column in kind.columns])
    return {
        str: pa.string(),
        JSON: pa.string(),
        bool: pa.bool_(),
        int: pa.int64(),
        float: pa.float64(),
        Decimal: pa.decimal128(DECIMAL_DIGITS, DECIMAL_PLACES),
        date: pa.date32(),
        datetime: pa.timestamp("us", "UTC"),
        timedelta: pa.duration("us"),
    }[kind]
