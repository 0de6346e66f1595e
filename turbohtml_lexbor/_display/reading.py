"""What the views read from records and documents."""

from __future__ import annotations

from typing import Any

# Each format's name in code, and its name for people.
FORMAT_TITLES = {
    "json_ld": "JSON-LD",
    "microdata": "Microdata",
    "opengraph": "OpenGraph",
    "microformats": "Microformats",
    "rdfa": "RDFa",
    "dublin_core": "Dublin Core",
}


def is_record(value: object) -> bool:
    return hasattr(type(value), "__dataclass_fields__")


def fields_of(record: Any) -> dict[str, Any]:
    if hasattr(record, "_shown"):  # a view of schema.org, whose one field is not what its reader is after
        return dict(record._shown())
    return {name: getattr(record, name) for name in record.__dataclass_fields__}


def start_of(text: str) -> str:
    """Return the start of a text, with whitespace collapsed."""
    return " ".join(text.lstrip()[:4000].split())


def counted(count: int, singular: str, plural: str = "") -> str:
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"
