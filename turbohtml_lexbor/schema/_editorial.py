"""What marks the parts of a written piece on the visible page: its title, byline, date and lists."""

from __future__ import annotations

from itertools import pairwise

from ._visible import marks
from ._visible.outline import Box, Outline

_CLOSE = 250  # bytes of text: room for a standfirst

(
    TITLE, KICKER, ANNOTATION, DATE, PUBLISHED, UPDATED, BYLINE, NAME, CAPTION, INGREDIENTS, INSTRUCTIONS, ROW,
    PROPERTY,
) = marks.own(13)  # fmt: skip

MARKING = marks.marking(
    words={
        TITLE: "title, headline, titel, titre, titulo, titolo, ueberschrift",
        KICKER: """*kicker*, eyebrow, overline, topline, top line, roofline, strapline, pretitle, pre title, supertitle,
            super title, suptitle, surtitre, *dachzeile, spitzmarke, antetitulo, volanta, occhiello, chapeu, rubric,
            rubrik, category, label, badge, flag, tag, topic, section, prefix, sr only, visually hidden,
            screen reader*, headerlink, permalink, edit section""",
        DATE: "date, dates, dateline, datetime, *datum, fecha, timestamp, time, pubdate, postdate, dato, posted*",
        PUBLISHED: "publish*, publication date, pubdate, pub date, posted on, created, submitted",
        UPDATED: "update*, modified, lastmod, edited",
        BYLINE: "author*, autor*, auteur*, by line, writer, *forfatter*, skribent, verfasser, redakteur, signature",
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


def beside(visible: Outline, heading: Box, wanted: int, outside: int, start: int, end: int) -> list[Box]:
    """The marked boxes in a range around a heading. An aside that shares a near ancestor with it is its own."""
    boxes = visible.boxes(wanted, outside & ~(marks.ASIDE | marks.RELATED), start, end)
    close = range(heading.end, heading.end + _CLOSE)
    return [box for box in boxes if not box.within & outside or (box.distance <= 2 and box.start in close)]


def piece_of(heading: Box | None) -> Box | None:
    """The element that holds a heading and the text under it, but not the rest of the page."""
    box = heading
    while heading and box and not box.marks & marks.BODY:
        if box.marks & marks.ARTICLE or box.end > heading.end + 2 * _CLOSE:
            article = box.closest(marks.ARTICLE)
            return article or box
        box = box.parent
    return None
