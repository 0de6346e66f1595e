"""What marks the parts of a written piece on the visible page: its title, byline, date and lists."""

from __future__ import annotations

from itertools import pairwise
from typing import Any

from .visible import marks
from .visible.outline import Outline, TextSpan, VisibleElement

_CLOSE = 250  # bytes of text: room for a standfirst
_NEAR = 4  # levels up from the heading
_MARGINS = marks.ASIDE | marks.RELATED | marks.HEADER | marks.FOOTER

TITLE, KICKER, ANNOTATION, DATE, PUBLISHED = marks.TITLE, marks.KICKER, marks.ANNOTATION, marks.DATE, marks.PUBLISHED
UPDATED, BYLINE, NAME, CAPTION, ROW = marks.UPDATED, marks.BYLINE, marks.NAME, marks.CAPTION, marks.ROW
INGREDIENTS, INSTRUCTIONS, PROPERTY = marks.INGREDIENTS, marks.INSTRUCTIONS, marks.PROPERTY
PERSON_ICON, MARKING, TAGS_ONLY = marks.PERSON_ICON, marks.EDITORIAL, marks.TAGS_ONLY


def innermost(elements: list[VisibleElement]) -> list[VisibleElement]:
    """Of elements in tree order, those that hold none of the others."""
    return [element for element, after in pairwise(elements) if not element.contains(after)] + elements[-1:]


def _is_own_margin(element: VisibleElement, start: int, heading: VisibleElement) -> bool:
    """An aside just under a heading is its own, unless it lists other pieces."""
    if element.distance > _NEAR or not heading.end <= start < heading.end + _CLOSE:
        return False
    margin = element.closest(_MARGINS)
    return margin is None or not margin.holds & marks.HEADING or element.distance <= 2


def beside(
    visible: Outline, heading: VisibleElement, wanted: int, outside: int, start: int, end: int
) -> list[VisibleElement]:
    """The marked elements in a range around a heading."""
    elements = visible.elements(wanted, outside & ~_MARGINS, start, end)
    return [
        element
        for element in elements
        if not element.within & outside or _is_own_margin(element, element.start, heading)
    ]


def lines_below(visible: Outline, heading: VisibleElement, outside: int, end: int, **sieve: Any) -> list[TextSpan]:
    """The lines under a heading that pass a sieve of `Outline.lines`."""
    lines = visible.lines(heading.end, end, outside & ~_MARGINS, **sieve)
    return [
        line for line in lines if not line.element.within & outside or _is_own_margin(line.element, line.start, heading)
    ]


def piece_of(heading: VisibleElement | None) -> VisibleElement | None:
    """The element that holds a heading and the text under it, but not the rest of the page."""
    element = heading
    while heading and element and not element.marks & marks.BODY:
        if element.marks & marks.ARTICLE or element.end > heading.end + 2 * _CLOSE:
            article = element.closest(marks.ARTICLE)
            return article or element
        element = element.parent
    return None
