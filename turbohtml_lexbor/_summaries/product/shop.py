"""The layout of a shop's page: where the product's name is, what is near it, and what is about other products."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator

from ..._values.text import folded
from ..cached import cached
from ..page import PageView, split_url
from ..visible import marks
from ..visible.outline import Outline, TextSpan, VisibleElement
from . import markup, wording

# Nothing of the product's own is in these. It may be in an <aside> or a card's footer, as a element with its buy button is.
UNRELATED = marks.NAVIGATION | marks.COMMENTS | marks.DIALOG | marks.BREADCRUMBS | marks.RELATED | marks.HEADER
LONGEST_NAME = 400  # bytes. More text than this is a description.
LONGEST_LABEL = 80  # bytes, of the words that can belong to one value
NEAR = 1500  # bytes of text from the heading or the buy button: about a screenful
CLOSE = 2  # levels from the heading
_LONGEST_CARD = 800  # bytes. A teaser has a name, a price, and at most a few lines more.
_CARD_PARTS = marks.LINK | marks.IMAGE | marks.HEADING
_NAME_LIKENESS = 0.6


class View:
    """Some of what a page shows, all of which is about the product."""

    unrelated = 0  # the marks of what to pass over

    def __init__(self, page: PageView, visible: Outline) -> None:
        self.page = page
        self.visible = visible
        self.heading: VisibleElement | None = None

    def is_own(self, element: VisibleElement, offset: int) -> bool:
        return True


class Shop(View):
    """The whole page."""

    unrelated = UNRELATED

    def __init__(self, page: PageView, name: str | None) -> None:
        """`name` is the product's, if the metadata gives it."""
        super().__init__(page, page.visible)
        self.heading = page.heading
        self._in_teaser: dict[VisibleElement, bool] = {}

    def rings(self) -> Iterator[list[tuple[int, int]]]:
        """The stretches of text that each element round the heading adds, from the heading outwards."""
        element = self.heading
        if element is None:
            yield [(0, self.visible.size)]
            return
        start = end = element.start
        while element:
            if stretches := [
                (first, last) for first, last in ((element.start, start), (end, element.end)) if first < last
            ]:
                yield stretches
            start, end, element = element.start, element.end, element.parent

    @cached
    def _phrases(self) -> tuple[list[TextSpan], int]:
        """All of them, and their kinds together."""
        every, present = self.visible.find(wording.PHRASES, UNRELATED), 0
        for span in every:
            present |= span.kind
        return every, present

    def phrases(self, kinds: int) -> list[TextSpan]:
        """Where the page has any of these kinds of `wording`, in order."""
        every, present = self._phrases
        return [span for span in every if span.kind & kinds] if present & kinds else []

    @cached
    def _other_sections(self) -> list[int]:
        """The starts and ends, in turn, of the sections under headings such as "You may also like"."""
        edges: list[int] = []
        for span in self.phrases(wording.OTHER_PRODUCTS):
            if span.starts_line and not (edges and span.start < edges[-1]) and not span.element.within & marks.LINK:
                title_end = span.end + len(span.after(LONGEST_LABEL).encode())
                section: VisibleElement | None = span.element
                while section and section.end <= title_end:
                    section = section.parent
                if section and not (self.heading and span.start < self.heading.end <= section.end):
                    edges += [span.start, section.end]
        return edges

    def is_own(self, element: VisibleElement, offset: int) -> bool:
        """Whether something at an offset is about the page's product, not about one that the page only points to."""
        return not self._is_in_teaser(element) and bisect_right(self._other_sections, offset) % 2 == 0

    def _is_in_teaser(self, start: VisibleElement) -> bool:
        climbed: list[VisibleElement] = []
        element: VisibleElement | None = start
        found = False
        while element and element.size <= _LONGEST_CARD and not (self.heading and element.contains(self.heading)):
            if element in self._in_teaser:
                found = self._in_teaser[element]
                break
            climbed.append(element)
            if element.holds & _CARD_PARTS and (found := self._is_teaser(element)):
                break
            element = element.parent
        self._in_teaser.update(dict.fromkeys(climbed, found))
        return found

    def _is_teaser(self, element: VisibleElement) -> bool:
        """Whether an element presents a product by a link to it, or as one of a row of like cards."""
        if element.marks & marks.LINK:
            return bool(
                element.size and element.holds & (marks.IMAGE | marks.HEADING | marks.NAME)
            ) and self._leads_away(element)
        if element.marks & marks.PRICE:
            return False
        first = element.elements(_CARD_PARTS)[:1]
        if not first or first[0].start > element.start + LONGEST_LABEL // 2:
            return False
        if not element.holds & marks.PRICE and not self.visible.numbers(
            0, element.start, element.end, beside=markup.signs()
        ):
            return False
        if element.marks & marks.ITEM and first[0].marks & marks.LINK and first[0].start == element.start:
            return self._leads_away(first[0]) and not first[0].within & (marks.PRICE | marks.BUTTON)
        return any(other and self._are_alike(element, other) for other in (element.next, element.previous))

    def _are_alike(self, element: VisibleElement, other: VisibleElement) -> bool:
        parts = _CARD_PARTS | marks.PRICE
        return (
            element.holds & parts == other.holds & parts
            and element.tag == other.tag
            and other.size <= _LONGEST_CARD
            and (element.get("class") or "").split()[:1] == (other.get("class") or "").split()[:1]
            and not (self.heading and other.contains(self.heading))
            and bool(self.visible.numbers(0, other.start, other.end, beside=markup.signs()))
        )

    def _leads_away(self, link: VisibleElement) -> bool:
        href = (link.get("href") or "").strip()
        return bool(href) and not href.startswith(("#", "?", "javascript:")) and not self.page.is_own(href)

    @cached
    def buy_buttons(self) -> list[VisibleElement]:
        """The controls that buy the page's own product, nearest first."""
        found = [
            element
            for element in self.visible.elements(marks.BUY, UNRELATED)
            if element.tag in ("button", "input", "form")
            or (element.marks & marks.BUTTON and element.size <= LONGEST_LABEL)
        ]
        for span in self.phrases(wording.BUY):
            if len(span.before(LONGEST_LABEL)) + len(span.after(LONGEST_LABEL)) < LONGEST_LABEL // 2:
                element = span.element
                if element.tag == "input" or element.within & marks.BUTTON:
                    found.append(element.closest(marks.BUTTON) or element)
                elif element.size == span.end - span.start and (
                    element.within & marks.LINK or self._is_drawn_button(span)
                ):
                    found.append(element)
        found = found or self._wordless_buttons() or self.controls(wording.ORDER, marks.BUTTON | marks.INPUT)
        innermost = [
            element for element in dict.fromkeys(found) if element.tag != "form" or not element.holds & marks.BUTTON
        ] or found
        own = (element for element in innermost if not element.within & marks.FOOTER or element.distance < 3)
        return sorted((element for element in own if self.is_own(element, element.start)), key=_nearness)

    def _is_drawn_button(self, span: TextSpan) -> bool:
        """Whether a plain element after the heading says "Add to basket", which only a control would."""
        is_near = self.heading is not None and 0 < span.start - self.heading.end <= NEAR
        return is_near and span.text.count(" ") >= 2 and not span.element.within & (marks.HEADING | marks.PARAGRAPH)

    def controls(self, kinds: int, within: int) -> list[VisibleElement]:
        """The controls by the heading that say one of these kinds of `wording` and nothing else."""
        return [
            element
            for span in (self.phrases(kinds) if self.heading else ())
            if self.heading and abs(span.start - self.heading.end) <= NEAR
            if (element := span.element).within & within and element.size == span.end - span.start
            if not element.within & (marks.HIDDEN | marks.FOOTER) and self.is_own(element, span.start)
        ]

    @cached
    def leads_to_seller(self) -> bool:
        """Whether the page is an advertisement or a price comparison, with a control such as "Contact seller"."""
        return bool(self.controls(wording.SELLER, marks.BUTTON | marks.LINK | marks.INPUT))

    def _wordless_buttons(self) -> list[VisibleElement]:
        """The icons and pictures after the heading whose attributes say that they buy."""
        found: list[VisibleElement] = []
        start = self.heading.end if self.heading else self.visible.size
        for element in self.visible.elements(
            marks.BUTTON | marks.IMAGE | marks.INPUT, UNRELATED, start, start + NEAR, 0
        ):
            if element.within & (marks.BUTTON | marks.LINK | marks.INPUT):
                label = element.get("aria-label") or element.get("alt") or element.get("title") or ""
                label = label or (element.get("src") or "").rpartition("/")[2]
                if 0 < len(label) <= LONGEST_LABEL // 2 and wording.PHRASES.kinds(label) & wording.BUY:
                    found.append(element)
        return found

    @cached
    def names(self) -> set[str]:
        """The ways to write the shop's own name, folded."""
        sites = self.page.meta("og:site_name") or "", split_url(self.page.base_url or "")[0]
        return {folded(form) for site in sites for form in (site, site.partition(".")[0])}

    @cached
    def properties(self) -> dict[str, list[VisibleElement]]:
        """The elements that have each `itemprop`."""
        found: dict[str, list[VisibleElement]] = {}
        for element in self.visible.elements(marks.PROPERTY):
            found.setdefault((element.get("itemprop") or "").lower(), []).append(element)
        return found

    def is_removable(self, price: VisibleElement) -> bool:
        """Whether a control beside a price takes its product off the page, as in a basket in any layout."""
        return any(
            span.element.within & (marks.BUTTON | marks.LINK | marks.INPUT)
            and not span.element.within & marks.HIDDEN
            and span.element.size == span.end - span.start
            and abs(span.start - price.start) <= LONGEST_LABEL
            and span.element.distance <= price.distance
            for span in self.phrases(wording.REMOVE)
        )

    @property
    def is_basket(self) -> bool:
        """Whether the heading is that of a page which lists products, such as "Your cart"."""
        text = self.heading.text if self.heading else ""
        return any(
            kind & wording.BASKET and start == 0 and not any(map(str.isalpha, text[end:].partition("(")[0]))
            for kind, start, end in wording.PHRASES.search(text)
        )


def _nearness(element: VisibleElement) -> tuple[int, int]:
    return element.distance, element.order
