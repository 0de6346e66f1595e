"""The layout of a shop's page: where the product's name is, what is near it, and what is about other products."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator

from ..._values.text import folded, words
from .._lazy import lazy
from .._page import Reading, outermost, split_url
from .._subject import overlap
from .._visible import marks
from .._visible.outline import Box, Outline, Spot
from . import markup, wording

# Nothing of the product's own is in these. It may be in an <aside> or a card's footer, as a box with its buy button is.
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

    def __init__(self, page: Reading, visible: Outline) -> None:
        self.page = page
        self.visible = visible
        self.heading: Box | None = None

    def is_own(self, box: Box, offset: int) -> bool:
        return True


class Shop(View):
    """The whole page."""

    unrelated = UNRELATED

    def __init__(self, page: Reading, name: str | None) -> None:
        """`name` is the product's, if the metadata gives it."""
        super().__init__(page, page.visible)
        self.heading = self._heading(name)
        self._in_teaser: dict[Box, bool] = {}
        if self.heading and self.heading != page.heading:
            self.visible.centre_on(self.heading, marks.ELSEWHERE, marks.MAIN)

    def _heading(self, name: str | None) -> Box | None:
        """The main `<h1>`, unless another heading is clearly more like the product's name or the page's title."""
        main = self.page.heading
        if main and main.text == name:
            return main
        names = [frozenset(words(name))] if name else self.page.title_words

        def likeness(box: Box) -> float:
            own = frozenset(words(box.seamed))
            # One word of a long title, such as the shop's name or a category, is not the product's name.
            return max((overlap(own, other) for other in names if 4 * len(own) >= len(other)), default=0.0)

        # An <h1> in a link may be a teaser's, or the site's name.
        is_linked = main is not None and self._is_link_away(main)
        if main and not is_linked and (not names or likeness(main) >= _NAME_LIKENESS / 2):
            return main
        outside = UNRELATED | marks.FOOTER | marks.LOGO | marks.LINK
        others = outermost(self.visible.boxes(marks.HEADING | markup.NAME, outside, longest=LONGEST_NAME))
        others = [box for box in others if not (is_linked and box == main)]
        best = max(others, key=likeness, default=None)
        if best and likeness(best) >= _NAME_LIKENESS:
            return best
        if main and (not is_linked or not self._is_link_home(main)):
            return main
        # Older shops have no headings at all, and put the name in a cell or in bold.
        if names and self.visible.numbers(UNRELATED, beside=markup.signs()):
            lines = (line.box for line in self.visible.lines(outside=outside) if line.end - line.start <= LONGEST_NAME)
            if line := next(
                (box for box in lines if box.size <= LONGEST_NAME and likeness(box) >= _NAME_LIKENESS), None
            ):
                return line
        # Where every page has the shop's name for a title, only the markup tells.
        titles = outermost(box for box in self.visible.boxes(markup.TITLE, outside, longest=LONGEST_NAME) if box.size)
        return titles[0] if len(titles) == 1 and not titles[0].holds & marks.LINK else main

    def _links_of(self, heading: Box) -> list[Box]:
        """The link that all of a heading is."""
        outer = heading.closest(marks.LINK)
        return [outer] if outer else [link for link in heading.boxes(marks.LINK) if link.size == heading.size]

    def _is_link_away(self, heading: Box) -> bool:
        return any(map(self._leads_away, self._links_of(heading)))

    def _is_link_home(self, heading: Box) -> bool:
        return any(not split_url(link.get("href") or "")[1] for link in self._links_of(heading))

    def rings(self) -> Iterator[list[tuple[int, int]]]:
        """The stretches of text that each element round the heading adds, from the heading outwards."""
        box = self.heading
        if box is None:
            yield [(0, self.visible.size)]
            return
        start = end = box.start
        while box:
            if stretches := [(first, last) for first, last in ((box.start, start), (end, box.end)) if first < last]:
                yield stretches
            start, end, box = box.start, box.end, box.parent

    @lazy
    def _phrases(self) -> tuple[list[Spot], int]:
        """All of them, and their kinds together."""
        every, present = self.visible.find(wording.PHRASES, UNRELATED), 0
        for spot in every:
            present |= spot.kind
        return every, present

    def phrases(self, kinds: int) -> list[Spot]:
        """Where the page has any of these kinds of `wording`, in order."""
        every, present = self._phrases
        return [spot for spot in every if spot.kind & kinds] if present & kinds else []

    @lazy
    def _other_sections(self) -> list[int]:
        """The starts and ends, in turn, of the sections under headings such as "You may also like"."""
        edges: list[int] = []
        for spot in self.phrases(wording.OTHER_PRODUCTS):
            if spot.starts_line and not (edges and spot.start < edges[-1]) and not spot.box.within & marks.LINK:
                title_end = spot.end + len(spot.after(LONGEST_LABEL).encode())
                section: Box | None = spot.box
                while section and section.end <= title_end:
                    section = section.parent
                if section and not (self.heading and spot.start < self.heading.end <= section.end):
                    edges += [spot.start, section.end]
        return edges

    def is_own(self, box: Box, offset: int) -> bool:
        """Whether something at an offset is about the page's product, not about one that the page only points to."""
        return not self._is_in_teaser(box) and bisect_right(self._other_sections, offset) % 2 == 0

    def _is_in_teaser(self, start: Box) -> bool:
        climbed: list[Box] = []
        box: Box | None = start
        found = False
        while box and box.size <= _LONGEST_CARD and not (self.heading and box.contains(self.heading)):
            if box in self._in_teaser:
                found = self._in_teaser[box]
                break
            climbed.append(box)
            if box.holds & _CARD_PARTS and (found := self._is_teaser(box)):
                break
            box = box.parent
        self._in_teaser.update(dict.fromkeys(climbed, found))
        return found

    def _is_teaser(self, box: Box) -> bool:
        """Whether an element presents a product by a link to it, or as one of a row of like cards."""
        if box.marks & marks.LINK:
            return bool(box.size and box.holds & (marks.IMAGE | marks.HEADING | markup.NAME)) and self._leads_away(box)
        if box.marks & markup.PRICE:
            return False
        first = box.boxes(_CARD_PARTS)[:1]
        if not first or first[0].start > box.start + LONGEST_LABEL // 2:
            return False
        if not box.holds & markup.PRICE and not self.visible.numbers(0, box.start, box.end, beside=markup.signs()):
            return False
        if box.marks & marks.ITEM and first[0].marks & marks.LINK and first[0].start == box.start:
            return self._leads_away(first[0]) and not first[0].within & (markup.PRICE | marks.BUTTON)
        return any(other and self._are_alike(box, other) for other in (box.next, box.previous))

    def _are_alike(self, box: Box, other: Box) -> bool:
        parts = _CARD_PARTS | markup.PRICE
        return (
            box.holds & parts == other.holds & parts
            and box.tag == other.tag
            and other.size <= _LONGEST_CARD
            and (box.get("class") or "").split()[:1] == (other.get("class") or "").split()[:1]
            and not (self.heading and other.contains(self.heading))
            and bool(self.visible.numbers(0, other.start, other.end, beside=markup.signs()))
        )

    def _leads_away(self, link: Box) -> bool:
        href = (link.get("href") or "").strip()
        return bool(href) and not href.startswith(("#", "?", "javascript:")) and not self.page.is_own(href)

    @lazy
    def buy_buttons(self) -> list[Box]:
        """The controls that buy the page's own product, nearest first."""
        found = [
            box
            for box in self.visible.boxes(markup.BUY, UNRELATED)
            if box.tag in ("button", "input", "form") or (box.marks & marks.BUTTON and box.size <= LONGEST_LABEL)
        ]
        for spot in self.phrases(wording.BUY):
            if len(spot.before(LONGEST_LABEL)) + len(spot.after(LONGEST_LABEL)) < LONGEST_LABEL // 2:
                box = spot.box
                if box.tag == "input" or box.within & marks.BUTTON:
                    found.append(box.closest(marks.BUTTON) or box)
                elif box.size == spot.end - spot.start and (box.within & marks.LINK or self._is_drawn_button(spot)):
                    found.append(box)
        found = found or self._wordless_buttons() or self.controls(wording.ORDER, marks.BUTTON | markup.INPUT)
        innermost = [box for box in dict.fromkeys(found) if box.tag != "form" or not box.holds & marks.BUTTON] or found
        own = (box for box in innermost if not box.within & marks.FOOTER or box.distance < 3)
        return sorted((box for box in own if self.is_own(box, box.start)), key=_nearness)

    def _is_drawn_button(self, spot: Spot) -> bool:
        """Whether a plain element after the heading says "Add to basket", which only a control would."""
        is_near = self.heading is not None and 0 < spot.start - self.heading.end <= NEAR
        return is_near and spot.text.count(" ") >= 2 and not spot.box.within & (marks.HEADING | marks.PARAGRAPH)

    def controls(self, kinds: int, within: int) -> list[Box]:
        """The controls by the heading that say one of these kinds of `wording` and nothing else."""
        return [
            box
            for spot in (self.phrases(kinds) if self.heading else ())
            if self.heading and abs(spot.start - self.heading.end) <= NEAR
            if (box := spot.box).within & within and box.size == spot.end - spot.start
            if not box.within & (marks.HIDDEN | marks.FOOTER) and self.is_own(box, spot.start)
        ]

    @lazy
    def leads_to_seller(self) -> bool:
        """Whether the page is an advertisement or a price comparison, with a control such as "Contact seller"."""
        return bool(self.controls(wording.SELLER, marks.BUTTON | marks.LINK | markup.INPUT))

    def _wordless_buttons(self) -> list[Box]:
        """The icons and pictures after the heading whose attributes say that they buy."""
        found: list[Box] = []
        start = self.heading.end if self.heading else self.visible.size
        for box in self.visible.boxes(marks.BUTTON | marks.IMAGE | markup.INPUT, UNRELATED, start, start + NEAR, 0):
            if box.within & (marks.BUTTON | marks.LINK | markup.INPUT):
                label = box.get("aria-label") or box.get("alt") or box.get("title") or ""
                label = label or (box.get("src") or "").rpartition("/")[2]
                if 0 < len(label) <= LONGEST_LABEL // 2 and wording.PHRASES.kinds(label) & wording.BUY:
                    found.append(box)
        return found

    @lazy
    def names(self) -> set[str]:
        """The ways to write the shop's own name, folded."""
        sites = self.page.meta("og:site_name") or "", split_url(self.page.base_url or "")[0]
        return {folded(form) for site in sites for form in (site, site.partition(".")[0])}

    @lazy
    def properties(self) -> dict[str, list[Box]]:
        """The elements that have each `itemprop`."""
        found: dict[str, list[Box]] = {}
        for box in self.visible.boxes(marks.ITEMPROP):
            found.setdefault((box.get("itemprop") or "").lower(), []).append(box)
        return found

    def is_removable(self, price: Box) -> bool:
        """Whether a control beside a price takes its product off the page, as in a basket in any layout."""
        return any(
            spot.box.within & (marks.BUTTON | marks.LINK | markup.INPUT)
            and not spot.box.within & marks.HIDDEN
            and spot.box.size == spot.end - spot.start
            and abs(spot.start - price.start) <= LONGEST_LABEL
            and spot.box.distance <= price.distance
            for spot in self.phrases(wording.REMOVE)
        )

    @property
    def is_basket(self) -> bool:
        """Whether the heading is that of a page which lists products, such as "Your cart"."""
        text = self.heading.text if self.heading else ""
        return any(
            kind & wording.BASKET and start == 0 and not any(map(str.isalpha, text[end:].partition("(")[0]))
            for kind, start, end in wording.PHRASES.search(text)
        )


def _nearness(box: Box) -> tuple[int, int]:
    return box.distance, box.order
