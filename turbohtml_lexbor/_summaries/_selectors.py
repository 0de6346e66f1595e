"""The caller's `selectors`, which say where on the page a field is."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from .._base.errors import wrong_type
from .._base.record import Record
from ._visible.marks import IMAGE, LINK
from ._visible.outline import Box

# Fields that hold records or say where the others came from, so that no element's text could give them.
_COMPOSITE = frozenset(["sources", "offers", "ingredient_groups", "instruction_groups"])
_ADDRESSES = frozenset(["image", "images", "url"])
_ADDRESS_ATTRIBUTES = ("content", "href", "data-src", "src")


def checked_selectors(selectors: Mapping[str, str] | None, record: type[Record] | None) -> Mapping[str, str]:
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


def values_of(box: Box, field: str = "") -> Iterator[str]:
    """What an element may stand for, best first. What is written for machines comes before what is shown."""
    if field in _ADDRESSES:
        yield from filter(None, map(box.get, _ADDRESS_ATTRIBUTES))
        if box.tag in ("a", "img", "link", "meta", "source"):
            return
        if inner := box.boxes(LINK if field == "url" else IMAGE):
            yield from (url for child in inner for url in map(child.get, _ADDRESS_ATTRIBUTES) if url)
            return
    else:
        yield from filter(None, (box.get("content"), box.get("datetime")))
        if box.tag in ("input", "data", "meter", "meta"):
            yield box.get("value") or ""
    yield box.text
    if not box.size:
        yield from filter(None, map(box.get, ("href", "alt", "title", "aria-label")))


def lines_of(box: Box, field: str) -> list[str]:
    """The entries that an element gives to a list: its addresses, or its lines, or else its one value."""
    if field in _ADDRESSES:
        images = box.boxes(IMAGE) or [box]
        return [url for image in images if (url := next(values_of(image, field), "").strip())]
    return box.lines or [text for text in values_of(box, field) if text][:1]
