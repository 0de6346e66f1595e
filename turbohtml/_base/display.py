"""Short text and HTML views of records."""

from typing import Any


def record_repr(record: Any) -> str:
    fields = ", ".join(f"{name}={getattr(record, name)!r}" for name in record.__match_args__)
    return f"{type(record).__name__}({fields})"
