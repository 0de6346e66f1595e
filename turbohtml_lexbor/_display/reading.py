"""What the views read from records and documents."""

from __future__ import annotations

from typing import Any

from .._base.errors import LimitError
from .._base.records import FORMATS, Problem, StructuredData


def is_record(value: object) -> bool:
    return hasattr(type(value), "__match_args__")


def fields_of(record: Any) -> dict[str, Any]:
    if hasattr(record, "_shown"):  # a view of schema.org, whose one field is not what its reader is after
        return dict(record._shown())
    return {name: getattr(record, name) for name in record.__match_args__}


def title_of(document: Any) -> str:
    """The start of the page's title, with whitespace collapsed, or nothing."""
    try:
        title = document.select_one("title:not(svg *)")
    except (LimitError, MemoryError):
        return ""
    return "" if title is None else text_of(title)


def text_of(element: Any) -> str:
    """The start of an element's text, with whitespace collapsed, or nothing where that is too much to read."""
    try:
        return " ".join(element.text.lstrip()[:4000].split())
    except (LimitError, MemoryError):
        return ""


def survey(document: Any) -> tuple[StructuredData, list[str]]:
    """A document's metadata, and the formats that could not be read, each of which also has a Problem."""
    try:
        return document.structured_data(), []
    except (LimitError, MemoryError, RecursionError):
        pass
    # One format past a limit should not hide the other five.
    found, problems = {}, []
    for name in FORMATS:
        try:
            found[name] = getattr(document, name)()
        except (LimitError, MemoryError, RecursionError) as error:
            problems.append(Problem(name, str(error) or type(error).__name__, False))
    return StructuredData(**found, problems=problems), [problem.format for problem in problems]


def counted(count: int, singular: str, plural: str = "") -> str:
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"
