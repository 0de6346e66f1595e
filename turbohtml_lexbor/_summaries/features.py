"""The features that all fields share: where on the visible page a value stands. A feature is its own plain name."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable

from .page import PageView
from .pool import Flags, Scale
from .visible import marks
from .visible.outline import TextSpan, VisibleElement

METADATA_ONLY = ("the metadata settles it",)  # the context of a search's first stage
NEAR_ONLY = ("the text near the heading settles it",)

_SURROUNDINGS = {
    marks.NAVIGATION: "in a menu",
    marks.HEADER: "in a header",
    marks.FOOTER: "in a footer",
    marks.ASIDE: "in a sidebar",
    marks.RELATED: "among related items",
    marks.COMMENTS: "among comments",
    marks.DIALOG: "in a dialog",
    marks.BREADCRUMBS: "in the breadcrumbs",
    marks.HIDDEN: "hidden",
    marks.LINK: "in a link",
    marks.ITEM: "in a list",
    marks.ROW: "in a table",
    marks.HEADING: "in a heading",
    marks.BOLD: "in bold",
    marks.ARTICLE: "in an <article> without the heading",
    marks.FORM: "in a form",
}


_BELOW = Scale("{} bytes of text below the heading", 40, 150, 400, 1200, 4000)
_ABOVE = Scale("{} bytes of text above the heading", 60, 200, 800)
_LEVELS = Scale("{} levels of markup from the heading", 2, 3, 5, 7)
_surroundings = Flags(_SURROUNDINGS)


def position(page: PageView, element: VisibleElement, offset: int) -> list[str]:
    """Return the features of a position in the visible text, which is in `element`."""
    heading = page.heading
    if heading is None:
        return ["on a page without a heading", *_surroundings(element.within)]
    if offset >= heading.end:
        place = _BELOW(offset - heading.end)
    else:
        place = _ABOVE(heading.start - offset) if offset < heading.start else "in the main heading"
    return [place, _LEVELS(element.distance), *_surroundings(element.within)]


class OtherSections:
    """The sections that are about other pages, by titles such as "You may also like". `in` tests an offset."""

    _LONGEST_TITLE = 80  # bytes

    def __init__(self, page: PageView, titles: Iterable[TextSpan]) -> None:
        self._edges: list[int] = []  # their starts and ends, in turn
        heading = page.heading
        for title in titles:
            if title.starts_line and title.start not in self and not title.element.within & marks.LINK:
                title_end = title.end + len(title.after(self._LONGEST_TITLE).encode())
                section: VisibleElement | None = title.element
                while section and section.end <= title_end:
                    section = section.parent
                if section and not (heading and title.start < heading.end <= section.end):
                    self._edges += [title.start, section.end]

    def __contains__(self, offset: int) -> bool:
        return bisect_right(self._edges, offset) % 2 == 1
