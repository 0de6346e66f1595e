"""The caller's `selectors`, which say where on the page a field is."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from .._base.errors import wrong_type
from .._base.record import Record
from .visible.marks import IMAGE, LINK
from .visible.outline import VisibleElement

# Fields that hold records or say where the others came from, so that no element's text could give them.
_COMPOSITE = frozenset(["sources", "confidence", "offers", "ingredient_groups", "instruction_groups"])
_URL_FIELDS = frozenset(["image", "images", "url", "pdf_url"])
_URL_ATTRIBUTES = ("content", "href", "data-src", "src")


def checked_selectors(selectors: Mapping[Any, str] | None, record: type[Record] | None) -> Mapping[str, str]:
    if selectors is None or record is None:
        return {}
    if not isinstance(selectors, Mapping):
        raise wrong_type("selectors", "a dict from a field's name to a CSS selector, or None", selectors)
    fields = [name for name in record.__dataclass_fields__ if name not in _COMPOSITE]
    for name, css in selectors.items():
        if name not in fields:
            raise ValueError(f"selectors cannot give {name!r} of {record.__name__}; it takes {', '.join(fields)}")
        if not isinstance(css, str):
            raise wrong_type(f"selectors[{name!r}]", "a str", css)
    return selectors


def values_of(element: VisibleElement, field: str = "") -> Iterator[str]:
    """Yield what an element may stand for. What is written for machines comes before what is shown."""
    if field in _URL_FIELDS:
        yield from filter(None, map(element.get, _URL_ATTRIBUTES))
        if element.tag in ("a", "img", "link", "meta", "source"):
            return
        if inner := element.elements(LINK if field.endswith("url") else IMAGE):
            yield from (url for child in inner for url in map(child.get, _URL_ATTRIBUTES) if url)
            return
    else:
        yield from filter(None, (element.get("content"), element.get("datetime")))
        if element.tag in ("input", "data", "meter", "meta"):
            yield element.get("value") or ""
    yield element.text
    if not element.size:
        yield from filter(None, map(element.get, ("href", "alt", "title", "aria-label")))


def lines_of(element: VisibleElement, field: str) -> list[str]:
    """Return the entries that an element gives to a list: its URLs, or its lines, or else its one value."""
    if field in _URL_FIELDS:
        images = element.elements(IMAGE) or [element]
        return [url for image in images if (url := next(values_of(image, field), "").strip())]
    return element.lines or [text for text in values_of(element, field) if text][:1]
