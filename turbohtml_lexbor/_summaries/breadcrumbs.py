"""The trail from a site's home to the page."""

from __future__ import annotations

from collections.abc import Iterator

from .._entities import Node
from .._values.text import is_url
from .._vocabulary.schemaorg import family
from . import lexicon
from .fields import in_order, read_text
from .page import PageView, outermost
from .visible import marks
from .visible.outline import VisibleElement
from .visible.phrases import Phrases

_FORMATS = ("json_ld", "microdata", "rdfa")
_LIST, _STEP = frozenset(["BreadcrumbList"]), frozenset(["Breadcrumb"])
_PAGES = family("WebPage")
_DIVIDERS = str.maketrans(dict.fromkeys(">›»→❯〉＞|\\", "\n"))
_AROUND = " /·•-–—:\x1f"
_INTRODUCTIONS = Phrases({1: lexicon.phrases("breadcrumbs.introduction")})


def breadcrumbs(page: PageView) -> Iterator[tuple[list[str], str]]:
    """Yield the trail that each source gives, best first."""
    for format in _FORMATS:
        for trail in page.find(format, _LIST):
            yield _listed(trail), format
        # data-vocabulary.org, which came before schema.org, has an item for each step and none for the list.
        if steps := page.find(format, _STEP):
            yield [name for step in steps if (name := step.text("title", "name"))], format
        for node in page.find(format, _PAGES):
            for text in node.texts("breadcrumb"):
                if len(names := read_trail([text])) > 1:
                    yield names, format
    # A wrapper that is named after the trail may hold the whole page, or the trail and the heading.
    trails = (element for element in page.trails() if not element.holds & marks.H1 or element.marks & marks.LIST)
    for element in outermost(trails):
        yield _shown(element), "html"


def read_trail(lines: list[str]) -> list[str]:
    """Return the steps in the lines that a selector matched."""
    return _tidied("\n".join(lines).replace(" / ", "\n"))


def _listed(trail: Node) -> list[str]:
    entries = [entry for entry in trail.properties.get("itemListElement", ()) if not isinstance(entry, str)]
    names = (
        entry.text("name") or next((item.text("name") for item in entry.nodes("item")), None)
        for entry in in_order(entries)
    )
    return [str(name) for name in names if name and read_text(name) and not is_url(name)]


def _shown(trail: VisibleElement) -> list[str]:
    """Return the links of a trail, and the text between them, without its drop-down menus."""
    lists = [] if trail.marks & marks.LIST else trail.elements(marks.LIST)
    links = trail.elements(marks.LINK)
    holder = lists[0] if lists and links and lists[0].contains(links[0]) else trail
    pieces, reached = [], holder.start
    for element in outermost(holder.elements(marks.LINK | marks.LIST | marks.HIDDEN)):
        pieces.append(trail.outline.raw_text(reached, element.start).replace(" / ", "\n"))
        if element.marks & marks.LINK:
            pieces.append(element.text)
        reached = element.end
    pieces.append(trail.outline.raw_text(reached, holder.end).replace(" / ", "\n"))
    steps = _tidied("\n".join(pieces))
    return steps if len(steps) > 1 else []


def _tidied(text: str) -> list[str]:
    steps = [step.strip(_AROUND).replace("\x1f", "") for step in text.translate(_DIVIDERS).split("\n")]
    steps = [step for step in steps if any(map(str.isalnum, step))]
    for _, start, end in _INTRODUCTIONS.search(steps[0]) if steps else ():
        if start == 0:
            steps[0] = steps[0][end:].strip(_AROUND + "：")
    return list(filter(None, steps))
