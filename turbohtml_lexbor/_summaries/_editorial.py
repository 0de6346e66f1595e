"""What marks the parts of a written piece on the visible page: its title, byline, date and lists."""

from __future__ import annotations

from itertools import pairwise
from typing import Any

from ._visible import marks
from ._visible.outline import Box, Outline, Spot

_CLOSE = 250  # bytes of text: room for a standfirst
_NEAR = 4  # levels up from the heading
_MARGINS = marks.ASIDE | marks.RELATED | marks.HEADER | marks.FOOTER

(
    TITLE, KICKER, ANNOTATION, DATE, PUBLISHED, UPDATED, BYLINE, NAME, CAPTION, INGREDIENTS, INSTRUCTIONS, ROW,
    PROPERTY, PERSON_ICON,
) = marks.own(14)  # fmt: skip

MARKING = marks.marking(
    words={
        TITLE: "title, headline, titel, titre, titulo, titolo, ueberschrift",
        KICKER: """*kicker*, eyebrow, overline, topline, top line, roofline, strapline, pretitle, pre title, supertitle,
            super title, suptitle, surtitre, *dachzeile, spitzmarke, antetitulo, volanta, occhiello, chapeu, rubric,
            rubrik, category, label, badge, flag, tag, topic, section, prefix, sr only, visually hidden,
            *small, intro, pre head*, over title, overhead*, sub title, sub line, sub head*, untertitel,
            bovenkop, nadtitulek, nadtytul, screen reader*, headerlink, permalink, edit section""",
        DATE: "date, dates, dateline, datetime, *datum, fecha, timestamp, time, pubdate, postdate, dato, posted*",
        PUBLISHED: "publish*, publication date, pubdate, pub date, posted on, created, submitted",
        UPDATED: "update*, modified, lastmod, edited",
        BYLINE: """*author*, autor*, auteur*, by line, posted by, created by, written by, writer, journalist, reporter,
            contributor, creator, *forfatter*, skribent, verfasser, redakteur, signature, yazar""",
        PERSON_ICON: "fa user, icon user, user icon, icon person, glyphicon user, fa pencil",
        NAME: "name, fn, nom, nombre, nome",
        CAPTION: "caption, credit, credits, copyright, photo credit, quote, testimonial*, review, reviews",
        INGREDIENTS: "*ingredien*, zutaten*",
        INSTRUCTIONS: "*instruction*, direction*, method, preparation, steps, zubereitung*, bereiding*",
    },
    tags={KICKER: "small", ANNOTATION: "rt rp", CAPTION: "figcaption blockquote", ROW: "tr", DATE: "time"},
    attributes={PUBLISHED: "pubdate", DATE: "datetime", PROPERTY: "property"},
)
TAGS_ONLY = marks.tag_marking({ROW: "tr"})


def innermost(boxes: list[Box]) -> list[Box]:
    """Of boxes in tree order, those that hold none of the others."""
    return [box for box, after in pairwise(boxes) if not box.contains(after)] + boxes[-1:]


def _is_own_margin(box: Box, start: int, heading: Box) -> bool:
    """An aside just under a heading is its own, unless it lists other pieces."""
    if box.distance > _NEAR or not heading.end <= start < heading.end + _CLOSE:
        return False
    margin = box.closest(_MARGINS)
    return margin is None or not margin.holds & marks.HEADING or box.distance <= 2


def beside(visible: Outline, heading: Box, wanted: int, outside: int, start: int, end: int) -> list[Box]:
    """The marked boxes in a range around a heading."""
    boxes = visible.boxes(wanted, outside & ~_MARGINS, start, end)
    return [box for box in boxes if not box.within & outside or _is_own_margin(box, box.start, heading)]


def lines_below(visible: Outline, heading: Box, outside: int, end: int, **sieve: Any) -> list[Spot]:
    """The lines under a heading that pass a sieve of `Outline.lines`."""
    lines = visible.lines(heading.end, end, outside & ~_MARGINS, **sieve)
    return [line for line in lines if not line.box.within & outside or _is_own_margin(line.box, line.start, heading)]


def piece_of(heading: Box | None) -> Box | None:
    """The element that holds a heading and the text under it, but not the rest of the page."""
    box = heading
    while heading and box and not box.marks & marks.BODY:
        if box.marks & marks.ARTICLE or box.end > heading.end + 2 * _CLOSE:
            article = box.closest(marks.ARTICLE)
            return article or box
        box = box.parent
    return None
