"""Choose a picture from the body of a page that declares none."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..._html.tree import Element, select
from ..._values.text import collapse, words
from ..fields import read_text
from ..page import PageView, likeness, split_url
from ..visible import marks
from ..visible.outline import Outline, VisibleElement
from ..visible.phrases import Phrases
from .records import Media
from .tags import read_pixels

# Where lazy loaders keep the real image, while `src` is a placeholder.
_LAZY_SOURCES = (
    "data-src", "data-lazy-src", "data-original", "data-lazy", "data-lazyload", "data-orig-src", "data-original-src",
    "data-actualsrc", "data-echo", "data-cfsrc", "data-url", "data-image", "nitro-lazy-src",
)  # fmt: skip
_SOURCE_SETS = ("data-srcset", "data-lazy-srcset", "srcset")
_CANDIDATE = re.compile(
    r"(?a)([^\s,](?:\S*[^\s,])?)(?:,|\s*(\d{1,5}(?:\.\d+)?)?[^,]*)"
)  # a URL, and its width or density
_LONGEST_SOURCE_SET = 8000
_IMAGE_FILE = re.compile(r"(?i)\.(?:jpe?g|png|gif|webp|avif)\b")
# Without a size, a GIF is mostly a rule or a bullet, and a script that takes an id is a counter.
_BEACON = re.compile(r"(?i)\.gif\Z|\A[^?]*(?:/|/(?:hit|tr|p|pixel|track|collect|count|piwik\.php|matomo\.php))\?")
_PLACEHOLDER, _DECORATION, _FEATURED = 1, 2, 4
_WORDS = Phrases(
    {
        _PLACEHOLDER: """*placeholder*, blank, spacer, pixel gif, pixel png, transparent gif, transparent png, 1x1,
            loading, loader, spinner, lazy gif, lazy png, lazyload gif, clear gif, empty gif, grey gif, no image,
            no pic, no photo, missing""",
        _DECORATION: """*logo*, icon, icons, favicon, avatar*, gravatar, sprite*, badge*, button*, btn, emoji, smiley*,
            smilies, flag, flags, arrow, banner ad, ad, ads, advert*, captcha, qr code, rating, star, stars, counter,
            svg, *swatch*, close""",
        _FEATURED: """featured, hero, wp post image, post thumbnail, main image, main img, main photo, product image,
            lead image, article image, cover""",
    }
)
_SMALLEST = 100  # pixels
_WIDEST = 4  # times the height, or the other way round: beyond that it is a banner or a rule
_LARGE = 300
_MOST_ABOVE, _MOST_BELOW = 8, 16  # the images before and after the heading that are compared
_AROUND_CONTENT = marks.ELSEWHERE | marks.LOGO | marks.BYLINE | marks.HIDDEN | marks.BREADCRUMBS


def body_image(page: PageView) -> Media | None:
    """Return the first picture of the content, preferring one that is featured, large or near the heading."""
    # An outline costs in proportion to its elements, so the part of the page that has the heading is tried first.
    content = _around_heading(page)
    if content and (image := _best_picture(page, page.outline_of(content))):
        return image
    return _best_picture(page, page.outline_by(marks.PICTURES)) if select(page.tree, "img", True) else None


def _around_heading(page: PageView) -> Element | None:
    """Return the innermost `<article>` or `<main>` around the first `<h1>`, if it has an image."""
    ancestor = page.first_h1()
    while ancestor and ancestor.tag not in ("article", "main"):
        ancestor = ancestor.parent
    return ancestor if ancestor and ancestor.select_one("img") else None


def _best_picture(page: PageView, outline: Outline) -> Media | None:
    heading = next((h1 for h1 in outline.elements(marks.H1) if h1.size and not page.is_logo(h1)), None)
    if centre := heading or next(iter(outline.elements(marks.MAIN) or outline.elements(marks.BODY)), None):
        outline.centre_on(centre, marks.ELSEWHERE, marks.MAIN)
    best, best_score = None, -1
    elements = outline.elements(marks.IMAGE, _AROUND_CONTENT)
    above = sum(element.order < heading.order for element in elements) if heading else 0
    for element in elements[max(above - _MOST_ABOVE, 0) : above + _MOST_BELOW]:
        if (image := picture(page, element)) and (score := _score(page, element, image, heading)) > best_score:
            best, best_score = image, score
    return best


def _score(page: PageView, element: VisibleElement, image: Media, heading: VisibleElement | None) -> int:
    """Score a picture. One below zero is not worth showing."""
    score = 2 * ((image.width or 0) >= _LARGE) + 2 * bool(_WORDS.kinds(element.get("class") or "") & _FEATURED)
    if image.alt and any(likeness(frozenset(words(image.alt[:300])), title) > 0.5 for title in page.title_words):
        score += 3
    if heading:
        score += 2 * (element.distance <= 3) + (element.order > heading.order)
    if element.closest(marks.ARTICLE | marks.MAIN):
        score += 1
    elif element.within & marks.HEADER:
        score -= 4
    if (link := element.closest(marks.LINK)) and page.leads_away(link):
        href = link.get("href") or ""
        if not _IMAGE_FILE.search(href):  # A teaser or an advertisement, unless the link enlarges the picture.
            score -= 9 if split_url(href)[1:] == ("", "") else 2
    return score


def picture(page: PageView, element: VisibleElement) -> Media | None:
    """Return what an `<img>` shows once it is loaded, unless that is small or a decoration."""
    width, height = read_pixels(element.get("width")), read_pixels(element.get("height"))
    if width == height == 1 and any(map(element.get, _LAZY_SOURCES)):  # the size of the placeholder
        width = height = None
    if min(width or _SMALLEST, height or _SMALLEST) < _SMALLEST:
        return None
    if width and height and max(width, height) > _WIDEST * min(width, height):
        return None
    alt = collapse(element.get("alt") or "")
    if _WORDS.kinds(f"{element.get('class') or ''}, {alt if len(alt) < 40 else ''}") & _DECORATION:
        return None
    for text in map(str.strip, _sources(element)):
        if read_text(text) and not text.startswith(("data:", "#")):
            kinds = _WORDS.kinds(" , ".join(text.partition("?")[0].rsplit("/", 2)[-2:]))
            if kinds & _DECORATION or (not width and not kinds & _PLACEHOLDER and _BEACON.search(text)):
                return None
            if not kinds & _PLACEHOLDER and (url := page.read_url(text)):
                return Media(url, width, height, alt or None)
    return None


def _sources(element: VisibleElement) -> Iterator[str]:
    """Yield the URLs that an `<img>` may load, the likeliest to be the real picture first."""
    assert element.source
    attributes = element.source.attrs
    yield from (attributes[name] for name in _LAZY_SOURCES if name in attributes)
    for name in _SOURCE_SETS:
        if name == "srcset":
            yield attributes.get("src", "")
        yield _largest(attributes.get(name, ""))
    if (parent := element.parent) and parent.tag == "picture" and (source := element.previous):
        yield _largest(source.get("data-srcset") or source.get("srcset") or "")
    for sibling in (element.next, element.previous):
        if (
            sibling
            and sibling.tag == "noscript"
            and sibling.source
            and (plain := sibling.source.select_one("img[src]"))
        ):
            yield plain.attrs["src"]


def _largest(source_set: str) -> str:
    candidates: list[tuple[str, str]] = _CANDIDATE.findall(source_set[:_LONGEST_SOURCE_SET])
    return max(candidates, key=lambda candidate: float(candidate[1] or 1))[0] if candidates else ""
