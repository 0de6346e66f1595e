"""The layout of a shop's page: its buttons, its labels, and which parts are about other products."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache, reduce
from itertools import chain
from operator import attrgetter, or_
from typing import TypeVar

from ..._embedded_json import Keys, values_under
from ..._values.currencies import currency_signs
from ..._values.text import words
from .. import lexicon
from ..cached import cached
from ..features import OtherSections
from ..page import PageView, likeness, outermost
from ..ranker import Embedded
from ..visible import marks
from ..visible.outline import Outline, TextSpan, VisibleElement
from ..visible.phrases import Phrases

(
    BUY, ORDER, SELLER, REMOVE, BASKET, FREE, OTHER_PRODUCTS, LISTING,
    SKU, CODE, GTIN, MPN, MODEL, BRAND, MAKER, MADE_BY, CONDITION, AVAILABILITY,
    IN_STOCK, OUT_OF_STOCK, PRE_ORDER, BACK_ORDER, DISCONTINUED, ALERT, DISPATCH,
) = (1 << bit for bit in range(25))  # fmt: skip
_TOPICS = {
    BUY: "shop.buy", BUY | PRE_ORDER: "shop.buy_ahead", ORDER: "shop.order", SELLER: "shop.seller",
    REMOVE: "shop.remove", BASKET: "shop.basket", FREE: "shop.free", OTHER_PRODUCTS: "shop.other_products",
    LISTING: "shop.listing", SKU: "label.sku", CODE: "label.code", GTIN: "label.gtin", MPN: "label.mpn",
    MODEL: "label.model", MPN | MODEL: "label.part", BRAND: "label.brand", MAKER: "label.maker",
    MADE_BY: "label.made_by", CONDITION: "label.condition", AVAILABILITY: "label.availability", IN_STOCK: "stock.in",
    OUT_OF_STOCK: "stock.out", PRE_ORDER: "stock.pre_order", BACK_ORDER: "stock.back_order",
    DISCONTINUED: "stock.discontinued", ALERT: "stock.alert", DISPATCH: "stock.dispatch",
}  # fmt: skip
PHRASES = Phrases({kind: lexicon.phrases(topic) for kind, topic in _TOPICS.items()})

# Nothing of the product's own is in these. It may be in an <aside> or a card's footer, as a box with its buy button is.
UNRELATED = marks.NAVIGATION | marks.COMMENTS | marks.DIALOG | marks.BREADCRUMBS | marks.RELATED | marks.HEADER
LONGEST_LABEL = 80  # bytes, of the words that can belong to one value
NEAR = 1500  # bytes of text from the heading or the buy button: about a screenful
CLOSE = 2  # levels from the heading
MOST_PLACES = 24  # of one kind that are read on each side of the heading

LONG_NUMBER = re.compile(r"\d{6}")  # in a URL, where it is an id

_Place = TypeVar("_Place", TextSpan, VisibleElement)
_start = attrgetter("start")

_LONGEST_CARD = 800  # bytes. A teaser has a name, a price, and at most a few lines more.
_ENDING = 4  # bytes that a control may have besides its phrase
_CARD_PARTS = marks.LINK | marks.IMAGE | marks.HEADING
_CONTROLS = marks.BUTTON | marks.LINK | marks.INPUT
# After a label: its punctuation, and the rest of the line or else the next line.
_VALUE = re.compile(r"(\(s\)|[.)]?)([ \x1f\n]*[:：#=№][ \x1f\n:#№]*| [-–] |[\x1f\n ]|)[ \x1f\n]*([^\n]*)")
# Where the next label or remark on a line starts. An element's boundary inside a word is neither.
_NEXT_PIECE = re.compile(r"\x1f(?![a-z])| [|·•] |[;,] | \((?=[a-z])|(?: /)? [^\s:：]+ ?[:：]")
_NO_VALUES = frozenset(["button", "dt", "label", "th", "tr"])
_SIGN_WORDS = "euro* dollar* pound* peso* rupee* kron* руб* грив* ريال درهم ,- :-"
_EMBEDDED_KEYS = {
    "price": Keys(
        "price prices pricing saleprice currentprice finalprice offerprice sellingprice productprice".split()
    ),
    "currency": Keys("currency currencycode pricecurrency".split()),
    "availability": Keys("availability available isavailable instock isinstock stockstatus".split()),
    "sku": Keys("sku productsku".split()),
    "brand": Keys("brand brandname productbrand vendor manufacturer".split()),
}


@cache
def signs() -> Phrases:
    """Return what may be a currency beside a number. It is only a filter: `find_amounts` decides."""
    written = [sign for sign in sorted(currency_signs()) if len(sign) > 1 or not sign.isascii() or sign in "$r"]
    dotted = [" ".join(sign) for sign in written if len(sign) <= 3 and sign.isalpha() and not sign.isascii()]
    return Phrases({1: [*written, *dotted, *_SIGN_WORDS.split()]})


def size_of(text: str) -> int:
    """Return the bytes that a text takes in an outline."""
    return len(text) if text.isascii() else len(text.encode())


def first_piece(text: str) -> str:
    """Return the raw text after a label, up to the next label or remark."""
    return _NEXT_PIECE.split(text, 1)[0].replace("\x1f", "").strip()


class ProductText:
    """Some of what a page shows, all of which is about the product."""

    unrelated = 0  # the marks of what to pass over

    def __init__(self, page: PageView, visible: Outline) -> None:
        self.page = page
        self.visible = visible
        self.heading: VisibleElement | None = None

    def is_own(self, element: VisibleElement, offset: int) -> bool:
        return True


class Shop(ProductText):
    """The whole page."""

    unrelated = UNRELATED

    def __init__(self, page: PageView, is_declared: bool) -> None:
        """`is_declared` says whether the metadata has the product."""
        super().__init__(page, page.visible)
        self.heading = page.heading
        self.centre = self.heading.start if self.heading else 0
        self.is_declared = is_declared
        self._teasers: dict[int, bool] = {}  # by the order of the element

    def rings(self) -> Iterator[list[tuple[int, int]]]:
        """Yield the ranges of text that each element around the heading adds, from the heading outwards."""
        element = self.heading
        if element is None:
            yield [(0, self.visible.size)]
            return
        start = end = element.start
        while element:
            if ranges := [
                (first, last) for first, last in ((end, element.end), (element.start, start)) if first < last
            ]:
                yield ranges
            start, end, element = element.start, element.end, element.parent

    # Phrases and labels

    @cached
    def _phrases(self) -> tuple[dict[int, list[TextSpan]], int]:
        """The page's phrases by their kind, and all those kinds together."""
        found: dict[int, list[TextSpan]] = {}
        for span in self.visible.find(PHRASES, UNRELATED):
            found.setdefault(span.kind, []).append(span)
        return found, reduce(or_, found, 0)

    def has(self, kinds: int) -> bool:
        """Return whether the page has a phrase of some kinds."""
        return bool(self._phrases[1] & kinds)

    def phrases(self, kinds: int) -> list[TextSpan]:
        """Return the phrases of some kinds that are nearest to the heading, in page order."""
        by_kind, present = self._phrases
        if not present & kinds:
            return []
        lists = [self._nearest(by_kind[kind]) for kind in filter(kinds.__and__, by_kind)]
        return lists[0] if len(lists) == 1 else sorted(chain(*lists), key=_start)

    def marked(self, wanted: int, outside: int = UNRELATED, longest: int = 1 << 30) -> list[VisibleElement]:
        """Return the elements with some marks that are nearest to the heading, in page order."""
        return self._nearest(self.visible.elements(wanted, outside, longest=longest))

    def _nearest(self, found: list[_Place]) -> list[_Place]:
        if len(found) <= MOST_PLACES:
            return found
        middle = bisect_left(found, self.centre, key=_start)
        return found[max(middle - MOST_PLACES, 0) : middle + MOST_PLACES]

    def labelled(self, kinds: int) -> Iterator[tuple[str, TextSpan]]:
        """Yield the raw text after each label of some kinds, as in "Brand: Acme" or in a table's row."""
        for label in self.phrases(kinds):
            found = _VALUE.match(label.after(2 * LONGEST_LABEL, True))
            assert found  # Every part is optional.
            point, gap, value = found.groups()
            has_colon = bool(gap.strip()) or label.text.endswith("#")
            if not value or not (has_colon or ((gap or point) and _stands_as_label(label, point, gap))):
                continue
            offset = label.end + size_of(found[0][: found.start(3)])
            is_apart = "\n" in found[0] and not _is_cell_of(label.element, self.visible.element_at(offset))
            if not is_apart and self.is_own(label.element, label.start):
                yield value, label

    @cached
    def _properties(self) -> dict[str, list[VisibleElement]]:
        found: dict[str, list[VisibleElement]] = {}
        for element in self.visible.elements(marks.PROPERTY):
            found.setdefault((element.get("itemprop") or "").lower(), []).append(element)
        return found

    def stray_property(self, name: str) -> Iterator[tuple[str, VisibleElement]]:
        """Yield the value of an `itemprop` that no item owns, if all such agree."""
        values: dict[str, VisibleElement] = {}
        for element in outermost(self._properties.get(name.lower(), ()))[:MOST_PLACES]:
            owner = element.parent.closest(marks.ITEMSCOPE) if element.parent else None
            if not owner or owner.tag in ("html", "body") or "page" in (owner.get("itemtype") or "").lower():
                values.setdefault((element.get("content") or element.get("href") or element.text).strip(), element)
        if len(values) == 1:
            yield from values.items()

    # Embedded JSON

    def embedded(self, field: str) -> Iterator[tuple[Embedded, list[str]]]:
        """Yield a field's values in the scripts' JSON, with their features."""
        title = frozenset(words(self.heading.text if self.heading else self.page.title))
        found = values_under(self.page.tree, _EMBEDDED_KEYS[field], MOST_PLACES // 2)
        for index, (path, value, name, offset) in enumerate(found):
            features = ["later in embedded JSON" if index else "first in embedded JSON"]
            if name:
                is_alike = likeness(frozenset(words(name[: 4 * LONGEST_LABEL])), title) >= 0.75
                features.append("beside the product's name in JSON" if is_alike else "beside another name in JSON")
            yield Embedded(path, value, offset), features

    # Other products

    @cached
    def _other_sections(self) -> OtherSections:
        return OtherSections(self.page, self.phrases(OTHER_PRODUCTS))

    def is_own(self, element: VisibleElement, offset: int) -> bool:
        """Return whether something is about the page's product, and not about one that the page only points to."""
        for card in element.small_ancestors(_LONGEST_CARD, _CARD_PARTS):
            if card.order not in self._teasers:
                self._teasers[card.order] = self._is_teaser(card)
            if self._teasers[card.order]:
                return False
        return offset not in self._other_sections

    def _is_teaser(self, card: VisibleElement) -> bool:
        """Return whether an element presents a product by a link to it, or as one of a row of like cards."""
        if card.marks & marks.LINK:
            is_card = card.size and card.holds & (marks.IMAGE | marks.HEADING | marks.NAME | marks.TITLE)
            return bool(is_card) and self.page.leads_away(card)
        if card.marks & marks.PRICE:
            return False
        first = card.elements(_CARD_PARTS)[:1]
        if not first or first[0].start > card.start + LONGEST_LABEL // 2:
            return False
        if not card.holds & marks.PRICE and not self._has_amount(card):
            return False
        if card.marks & marks.ITEM and first[0].marks & marks.LINK and first[0].start == card.start:
            return self.page.leads_away(first[0]) and not first[0].within & (marks.PRICE | marks.BUTTON)
        return any(other and self._are_alike(card, other) for other in (card.next, card.previous))

    def _has_amount(self, element: VisibleElement) -> bool:
        return bool(self.visible.numbers(0, element.start, element.end, beside=signs()))

    def _are_alike(self, card: VisibleElement, other: VisibleElement) -> bool:
        parts = _CARD_PARTS | marks.PRICE
        return (
            card.holds & parts == other.holds & parts
            and card.tag == other.tag
            and other.size <= _LONGEST_CARD
            and (card.get("class") or "").split()[:1] == (other.get("class") or "").split()[:1]
            and not (self.heading and other.contains(self.heading))
            and self._has_amount(other)
        )

    # Controls

    @cached
    def buy_buttons(self) -> list[VisibleElement]:
        """The controls that buy the page's own product, nearest first."""
        found = [
            each
            for each in self.marked(marks.BUY)
            if each.marks & (marks.INPUT | marks.FORM) or (each.marks & marks.BUTTON and each.size <= LONGEST_LABEL)
        ]
        for span in self.phrases(BUY):
            if len(span.before(LONGEST_LABEL)) + len(span.after(LONGEST_LABEL)) < LONGEST_LABEL // 2:
                element = span.element
                if element.within & (marks.BUTTON | marks.INPUT):
                    found.append(element.closest(marks.BUTTON) or element)
                elif element.size == span.end - span.start and (element.within & marks.LINK or self._is_drawn(span)):
                    found.append(element)
        found = found or self._wordless_buttons() or self.controls(ORDER, marks.BUTTON | marks.INPUT)
        found = [each for each in dict.fromkeys(found) if each.tag != "form" or not each.holds & marks.BUTTON] or found
        own = (each for each in found if not each.within & marks.FOOTER or each.distance <= CLOSE)
        return sorted(
            (each for each in own if self.is_own(each, each.start)), key=lambda each: (each.distance, each.order)
        )

    @cached
    def buy_button(self) -> VisibleElement | None:
        """The nearest of `buy_buttons`."""
        return self.buy_buttons[0] if self.buy_buttons else None

    @property
    def alerts(self) -> list[VisibleElement]:
        """The buttons near the heading that offer an alert for when the product is back."""
        near = (span.element for span in self.phrases(ALERT) if abs(span.start - self.centre) <= NEAR)
        return [each for each in near if each.within & (marks.BUTTON | marks.INPUT) and not each.within & marks.HIDDEN]

    def _is_drawn(self, span: TextSpan) -> bool:
        """Return whether a plain element after the heading says "Add to basket", which only a button would."""
        is_near = self.heading is not None and 0 < span.start - self.heading.end <= NEAR
        return is_near and span.text.count(" ") >= 2 and not span.element.within & (marks.HEADING | marks.PARAGRAPH)

    def controls(self, kinds: int, within: int = _CONTROLS) -> list[VisibleElement]:
        """Return the controls by the heading that say a phrase of some kinds and nothing else."""
        return [
            element
            for span in self.phrases(kinds)
            if self.heading and abs(span.start - self.heading.end) <= NEAR
            if (element := span.element).within & within and element.size <= span.end - span.start + _ENDING
            if not element.within & (marks.HIDDEN | marks.FOOTER) and self.is_own(element, span.start)
        ]

    def _wordless_buttons(self) -> list[VisibleElement]:
        """Return the icons and pictures after the heading whose attributes say that they buy."""
        found: list[VisibleElement] = []
        start = self.heading.end if self.heading else self.visible.size
        icons = self.visible.elements(marks.BUTTON | marks.IMAGE | marks.INPUT, UNRELATED, start, start + NEAR, 0)
        for icon in icons[: 4 * MOST_PLACES]:
            if icon.within & _CONTROLS:
                label = icon.get("aria-label") or icon.get("alt") or icon.get("title") or ""
                label = label or (icon.get("src") or "").rpartition("/")[2]
                if 0 < len(label) <= LONGEST_LABEL // 2 and PHRASES.kinds(label) & BUY:
                    found.append(icon)
        return found


def _stands_as_label(label: TextSpan, point: str, gap: str) -> bool:
    """Return whether a phrase with no colon is a label: one that is nothing else, an abbreviation, or set apart."""
    if label.element.within & marks.LINK:
        return False
    if label.kind & (SKU | GTIN) or (label.kind & (CODE | MODEL) and point == "."):
        return True
    return label.starts_line and (gap != " " or label.element.end <= label.end + 1)


def _is_cell_of(label: VisibleElement, value: VisibleElement) -> bool:
    """Return whether the line under a label is its value, and not the next row after an empty cell, or the next tab."""
    if label.contains(value) or value.contains(label):
        return True
    while (outer := value.parent) and not outer.contains(label):
        value = outer
    if value.tag == "li":
        return value.next is None and (first := value.previous) is not None and first.previous is None
    return value.tag not in _NO_VALUES
