"""What every view reads from a record, and the small pieces of wording that they share."""

from typing import Any

LONGEST_TEXT = 400  # characters
LONGEST_NAME = 80

# Each format's name in code, and its name for people.
FORMAT_TITLES = {
    "json_ld": "JSON-LD",
    "microdata": "Microdata",
    "opengraph": "OpenGraph",
    "microformats": "Microformats",
    "rdfa": "RDFa",
    "dublin_core": "Dublin Core",
}


def source_title(source: str) -> str:
    """Return the name for people of a format, or of another source of a summary's field."""
    return "HTML" if source == "html" else FORMAT_TITLES.get(source, source)


def is_record(value: object) -> bool:
    return hasattr(type(value), "__dataclass_fields__")


def fields_of(record: Any) -> dict[str, Any]:
    """Return a record's fields, or the properties that a schema.org view shows in their place."""
    if hasattr(record, "_shown"):
        return dict(record._shown())
    return {name: getattr(record, name) for name in record.__dataclass_fields__}


def is_empty(value: object) -> bool:
    return value is None or (isinstance(value, (str, list, tuple, dict)) and not value)


def formats_of(data: Any) -> dict[str, Any]:
    """Return each format of a `StructuredData`, with every value of a repeated OpenGraph or Dublin Core key."""
    formats = {name: getattr(data, name) for name in FORMAT_TITLES}
    return {
        name: {key: data.repeats.get(key, value) for key, value in found.items()} if isinstance(found, dict) else found
        for name, found in formats.items()
    }


def position_text(format: str, line: int | None) -> str:
    return f"{source_title(format)}, line {line}" if line else source_title(format)


def start_of(text: str) -> str:
    """Return the start of a text, with whitespace collapsed."""
    return " ".join(text.lstrip()[:4000].split())


def shortened(text: str, characters: int) -> str:
    return text[:characters] + "…" * (len(text) > characters)


def counted(count: int, singular: str, plural: str = "") -> str:
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"


def percent(probability: float) -> str:
    """Write a probability as a whole percentage, which is 100% only for a certainty."""
    return f"{min(probability, 0.99) if probability < 1 else probability:.0%}"
