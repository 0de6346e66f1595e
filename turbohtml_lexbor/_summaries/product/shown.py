"""A product's image, rating and condition, where only the visible page has them."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..._values.text import words
from .. import lexicon
from ..page import SourcedText, likeness
from ..preview.body_image import picture
from ..visible import marks
from ..visible.outline import VisibleElement
from ..visible.phrases import Phrases
from .shop import CLOSE, CONDITION, LONGEST_LABEL, MOST_PLACES, NEAR, UNRELATED, Shop, first_piece

_REVIEWS = Phrases({1: lexicon.phrases("rating.reviews")})
_OUT_OF = "|".join(map(re.escape, lexicon.phrases("rating.out_of")))
_SCORE = re.compile(
    rf"(?i)(?<![\d.,/])(\d(?:[.,]\d\d?)?|10) ?(?:(?:stars?|sterne?n?|étoiles?) )?(?:{_OUT_OF}) ?(5|10)(?![\d/])"
)
_BARE_SCORE = re.compile(r"\W{0,8}([0-5][.,]\d\d?)(?: stars?)?(?: ?[(|·]|$)")
_COUNT = re.compile(r"(?<![\d.,])(\d{1,3}(?:[.,]\d{3})+|\d+)[ \x1f]?$")
_COUNT_IN_BRACKETS = re.compile(r"\((\d[\d.,]*)\)")
_SCORE_ATTRIBUTES = ("data-rating", "data-score", "data-average-rating", "data-rating-value")


def shown_images(shop: Shop, name: str) -> Iterator[SourcedText]:
    """Yield the images that are in a gallery, have the product's name for their text, or are by the heading."""
    title = frozenset(words(name))
    found = []
    for image in shop.marked(marks.IMAGE, UNRELATED | marks.FOOTER | marks.LOGO | marks.RATING):
        is_named = likeness(frozenset(words(image.get("alt") or "")), title) >= 0.6
        signs = is_named + bool(image.within & marks.GALLERY)
        is_near = shop.heading is not None and image.distance <= CLOSE
        if signs or is_near:
            found.append((-signs, image.distance, image.order, is_named, image))
    for *_, is_named, image in sorted(found):
        if (media := picture(shop.page, image)) and (is_named or shop.is_own(image, image.start)):
            yield media.url, "html"


def shown_ratings(shop: Shop) -> tuple[Iterator[SourcedText], Iterator[SourcedText]]:
    """Return the scores and the counts of reviews by the heading: in elements marked as a rating, or on short lines."""
    if shop.heading is None:
        return iter(()), iter(())
    start, end, reach = shop.heading.start, shop.heading.end, NEAR // 3
    marked = shop.visible.elements(
        marks.RATING, UNRELATED | marks.FOOTER, start - reach, end + reach, 2 * LONGEST_LABEL
    )
    places = [(each, each.raw_text) for each in sorted(marked, key=lambda each: each.distance)[:MOST_PLACES]]
    lines = shop.visible.lines(end, end + NEAR // 5, UNRELATED, longest=LONGEST_LABEL, digits=1)
    places += [(line.element, line.raw_text) for line in lines]
    return _own(shop, _scores(places)), _own(shop, _counts(places))


def _own(shop: Shop, found: Iterator[tuple[str, VisibleElement]]) -> Iterator[SourcedText]:
    return ((text, "html") for text, element in found if shop.is_own(element, element.start))


def _scores(places: list[tuple[VisibleElement, str]]) -> Iterator[tuple[str, VisibleElement]]:
    for element, raw in places:
        line = raw.replace("\x1f", " ")
        if element.marks & marks.RATING:
            for text in filter(None, (element.get("aria-label"), element.get("title"), element.get("alt"), line)):
                if found := _SCORE.search(text[: 2 * LONGEST_LABEL]) or _BARE_SCORE.match(text):
                    yield found[1], element
            yield from ((text, element) for text in map(element.get, _SCORE_ATTRIBUTES) if text and len(text) < 5)
        elif (found := _SCORE.search(line)) and (len(found[1]) > 2 or "star" in line or _REVIEWS.kinds(line)):
            yield found[1], element  # unlike "Image 1 of 5"


def _counts(places: list[tuple[VisibleElement, str]]) -> Iterator[tuple[str, VisibleElement]]:
    """Yield the numbers that count reviews: "38 reviews", or else "(38)" in a rating."""
    for element, raw in places:
        for _, start, _ in _REVIEWS.search(raw):
            if (found := _COUNT.search(raw[:start])) and not _SCORE.search(raw[max(start - 16, 0) : start]):
                yield found[1], element
    for element, raw in places:
        if element.marks & marks.RATING and (found := _COUNT_IN_BRACKETS.search(raw)):
            yield found[1], element


def shown_conditions(shop: Shop) -> Iterator[SourcedText]:
    return ((first_piece(text), "html") for text, _ in shop.labelled(CONDITION))
