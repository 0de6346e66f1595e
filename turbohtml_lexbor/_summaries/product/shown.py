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
from .shop import CLOSE, CONDITION, LONGEST_LABEL, NEAR, UNRELATED, Shop, first_piece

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
    """Yield the images that are in a gallery, have the product's name for their text, or are large and by the heading."""
    title = frozenset(words(name))
    found = []
    for image in shop.marked(marks.IMAGE, UNRELATED | marks.FOOTER | marks.LOGO | marks.RATING):
        is_named = likeness(frozenset(words(image.get("alt") or "")), title) >= 0.6
        signs = is_named + bool(image.within & marks.GALLERY)
        is_near = shop.heading is not None and image.distance <= CLOSE
        if (
            (signs or is_near)
            and (is_named or shop.is_own(image, image.start))
            and (media := picture(shop.page, image))
        ):
            found.append((-signs, image.distance, image.order, media.url))
    yield from ((url, "html") for *_, url in sorted(found))


def _rating_elements(shop: Shop) -> list[VisibleElement]:
    near = shop.marked(marks.RATING, UNRELATED | marks.FOOTER, 2 * LONGEST_LABEL) if shop.heading else []
    near = [each for each in near if abs(each.start - shop.centre) <= NEAR // 3 and shop.is_own(each, each.start)]
    return sorted(near, key=lambda each: each.distance)


def shown_ratings(shop: Shop) -> Iterator[SourcedText]:
    """Yield the scores by the heading: in an element that is marked as a rating, or on a line such as "4.5 out of 5"."""
    for element in _rating_elements(shop):
        for text in filter(None, (element.get("aria-label"), element.get("title"), element.get("alt"), element.text)):
            if found := _SCORE.search(text[: 2 * LONGEST_LABEL]) or _BARE_SCORE.match(text):
                yield found[1], "html"
        yield from ((text, "html") for text in map(element.get, _SCORE_ATTRIBUTES) if text and len(text) < 5)
    for line in _lines_below(shop):
        if (found := _SCORE.search(line)) and (len(found[1]) > 2 or "star" in line or _REVIEWS.kinds(line)):
            yield found[1], "html"


def shown_review_counts(shop: Shop) -> Iterator[SourcedText]:
    """Yield the numbers by the heading that count reviews: "38 reviews", or "(38)" in a rating."""
    marked = [element.raw_text for element in _rating_elements(shop)]
    for text in (*marked, *_lines_below(shop)):
        for _, start, _ in _REVIEWS.search(text):
            if (found := _COUNT.search(text[:start])) and not _SCORE.search(text[max(start - 16, 0) : start] + "x"):
                yield found[1], "html"
    yield from ((found[1], "html") for found in map(_COUNT_IN_BRACKETS.search, marked) if found)


def _lines_below(shop: Shop) -> Iterator[str]:
    start = shop.heading.end if shop.heading else shop.visible.size
    for line in shop.visible.lines(start, start + NEAR // 5, UNRELATED, longest=LONGEST_LABEL, digits=1):
        if shop.is_own(line.element, line.start):
            yield line.raw_text.replace("\x1f", " ")


def shown_conditions(shop: Shop) -> Iterator[SourcedText]:
    return ((first_piece(text), "html") for text, _ in shop.labelled(CONDITION))
