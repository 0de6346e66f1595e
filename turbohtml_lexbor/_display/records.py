"""What every view reads from a record, and the small pieces of wording that they share."""

from typing import Any

LONGEST_TEXT = 400  # characters
LONGEST_NAME = 80
_MOST_VALUES_READ = 50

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
    if hasattr(record, "_properties"):
        return _properties_of(record)
    return {name: getattr(record, name) for name in record.__dataclass_fields__}


def _properties_of(view: Any) -> dict[str, Any]:
    """Return the properties that a schema.org view shows in place of its one field, in the page's order.

    A long list is shown as the entity has it. Reading it would take time for every view that refers to this one.
    """
    written, shown = view.entity.properties, {}
    for name in written if len(written) <= len(view._properties) else view._properties:
        if name in written and name in view._properties:
            is_long = len(written[name]) > _MOST_VALUES_READ
            if values := written[name] if is_long else list(view._properties[name].values(view)):
                shown[name] = values[0] if len(values) == 1 else values
    return shown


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
