"""The layout of a written piece on the visible page, which the searches for its date and its authors share."""

from __future__ import annotations

from collections.abc import Iterator

from ..._embedded_json import Keys, values_under
from ..._values.text import folded
from .. import lexicon
from ..cached import cached
from ..features import OtherSections, position
from ..page import PageView
from ..pool import Flags
from ..ranker import Embedded
from ..visible import marks
from ..visible.outline import VisibleElement
from ..visible.phrases import Phrases

NEVER_OWN = marks.NAVIGATION | marks.COMMENTS | marks.DIALOG | marks.CAPTION  # Nothing in these is a candidate.
SHORT_LINE = 200  # bytes. A longer line is running text.

_ABOVE, _BELOW = 300, 1200  # bytes of text around the heading that are near it
_MARGINS = marks.ASIDE | marks.RELATED
_LEAST_TEASER = 16  # bytes of other text in a link
_LEAST_BODY = 500  # bytes of text
_OTHER_PIECES = Phrases({1: lexicon.phrases("article.other_pieces")})
_KEYS = Keys([
    "datePublished", "publishedAt", "publishDate", "publishedDate", "publicationDate", "firstPublished", "pubDate",
    "firstPublishedAt", "publishTime", "publishedTime", "createdAt", "author", "authors", "authorName", "byline",
])  # fmt: skip
_marked = Flags({
    marks.TIME: "in a <time>",
    marks.DATE: "marked as a date",
    marks.PUBLISHED: "marked as published",
    marks.UPDATED: "marked as updated",
    marks.BYLINE: "marked as a byline",
    marks.DETAILS: "marked as the details of a post",
})  # fmt: skip


class Piece:
    def __init__(self, page: PageView) -> None:
        self.page = page

    @cached
    def near(self) -> tuple[int, int]:
        """The range of text around the heading, or without one, at the start of the content."""
        heading = self.page.heading
        if heading:
            return max(heading.start - _ABOVE, 0), heading.end + _BELOW
        start = next((each.start for each in self.page.visible.elements(marks.ARTICLE | marks.MAIN)), 0)
        return start, start + _BELOW

    @cached
    def body(self) -> VisibleElement | None:
        """The element that holds the heading and the text under it, but not the rest of the page."""
        heading = element = self.page.heading
        while heading and element and not element.marks & marks.BODY:
            if element.marks & marks.ARTICLE or element.end > heading.end + _LEAST_BODY:
                return element.closest(marks.ARTICLE) or element
            element = element.parent
        return None

    @cached
    def _near_sections(self) -> OtherSections:
        return OtherSections(self.page, self.page.visible.find(_OTHER_PIECES, NEVER_OWN, *self.near))

    @cached
    def _sections(self) -> OtherSections:
        return OtherSections(self.page, self.page.visible.find(_OTHER_PIECES, NEVER_OWN))

    def describe(self, element: VisibleElement, offset: int) -> list[str]:
        """Return the features of a position in the visible text."""
        features = position(self.page, element, offset)
        features += _marked(element.nearby_marks(SHORT_LINE) if element.size <= SHORT_LINE else 0)
        start, end = self.near
        is_near = start <= offset < end
        if not is_near and (body := self.body):
            features.append("further off in the piece" if body.start <= offset <= body.end else "outside the piece")
        is_by_heading = is_near and element.distance <= 1 and not element.within & marks.LINK
        if not is_by_heading and offset in (self._near_sections if is_near else self._sections):
            features.append("under a title such as Related articles")
        if element.within & _MARGINS and (margin := element.closest(_MARGINS)) and margin.holds & marks.HEADING:
            features.append("in a side box with its own heading")
        link = element.closest(marks.LINK) if element.within & marks.LINK else None
        if link and (link.holds & marks.HEADING or link.size > element.size + _LEAST_TEASER):
            features.append("in a teaser for another page")
        return features

    @cached
    def _embedded(self) -> list[tuple[str, Embedded, str | None]]:
        found = values_under(self.page.tree, _KEYS)
        return [(_own_keys(path), Embedded(path, value, offset), name) for path, value, name, offset in found]

    def embedded(self, *, authors: bool) -> Iterator[tuple[Embedded, list[str]]]:
        """Yield the authors or the dates in the scripts' JSON, with their features."""
        found = [each for each in self._embedded if ("author" in each[0] or "byline" in each[0]) == authors]
        title = folded(self.page.title + (self.page.heading.text if self.page.heading else ""))
        for index, (_, value, name) in enumerate(found):
            features = ["later in embedded JSON" if index else "first in embedded JSON"]
            if name and len(key := folded(name)) > 10:
                features.append("beside the title in embedded JSON" if key in title else "beside another title in JSON")
            yield value, features


def _own_keys(path: tuple[str | int, ...]) -> str:
    return " ".join([key for key in path if isinstance(key, str)][-2:]).lower()
