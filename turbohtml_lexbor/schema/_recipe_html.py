"""The ingredients and instructions of a recipe that is written only in plain HTML, found by their headings."""

from __future__ import annotations

from functools import cached_property
from itertools import islice

from .._html.selectors import Element
from .._values.text import markup_lines, words
from ._near import following_siblings
from ._page import Reading

_INGREDIENTS = """ingredients, ingredient list, zutaten, ingrédients, ingredientes, ingredienti, ingrediënten,
    ingredienten, ingredienser, ingrediente, ingredience, składniki, suroviny, hozzávalók, ainekset, malzemeler,
    ингредиенты, υλικά, 材料, 재료"""
_INSTRUCTIONS = """instructions, cooking instructions, directions, method, preparation, steps, how to make,
    zubereitung, anleitung, préparation, étapes, preparación, elaboración, instrucciones, modo de preparo,
    preparação, preparazione, procedimento, bereiding, bereidingswijze, fremgangsmåde, fremgangsmåte,
    gör så här, przygotowanie, postup, elkészítés, приготовление, εκτέλεση, 作り方, 做法"""
_INGREDIENT_TITLES, _INSTRUCTION_TITLES = (
    tuple(" ".join(words(title)) + " " for title in titles.split(",")) for titles in (_INGREDIENTS, _INSTRUCTIONS)
)
_RANKS = {"h1": 1, "h2": 2, "h3": 3, "h4": 4, "h5": 5, "h6": 6}
_MOST_HEADINGS = 300
_MOST_PLAIN = 3000
_MOST_LINES = 150


def _title(element: Element) -> str:
    text = element.text.strip()
    return " ".join(words(text)) + " " if len(text) <= 60 else ""


def _under(heading: Element) -> list[str]:
    """The lines from a heading to the next of its rank: those of its lists, or if it has none, its paragraphs."""
    rank = _RANKS.get(heading.tag, 6)
    outer: Element | None = heading
    for _ in range(4):  # a heading is often wrapped, alone or with buttons
        if outer is None:
            break
        listed: list[str] = []
        paragraphs: list[str] = []
        for block in following_siblings(outer, _MOST_LINES):
            if _RANKS.get(block.tag, 7) <= rank or _title(block).startswith(_INSTRUCTION_TITLES):
                break
            items = [item for item in block.select("li")[:_MOST_LINES] if not item.select_one("li")]
            listed += filter(None, (" ".join(markup_lines(item.html)) for item in items))
            if block.tag == "p" or block.select_one("p"):
                paragraphs += markup_lines(block.html)
        if lines := listed or paragraphs:
            return lines if len(lines) <= _MOST_LINES else []
        outer = outer.parent
    return []


class Sections:
    def __init__(self, page: Reading) -> None:
        self.page = page

    @cached_property
    def _text(self) -> str:
        body = self.page.document.select_one("body")
        return body.text.casefold() if body else ""

    def _section(self, titles: tuple[str, ...]) -> list[str]:
        if not any(title.rstrip() in self._text for title in titles):
            return []
        # Many pages style a plain element as a heading. Such a one must say nothing else.
        found = self.page.document.select("h2, h3, h4, h5, h6, strong, b")[:_MOST_HEADINGS]
        headings = (element for element in found if _title(element).startswith(titles))
        if lines := next(filter(None, map(_under, islice(headings, 3))), None):
            return lines
        found = self.page.document.select("p, div, span, dt, legend")[:_MOST_PLAIN]
        headings = (element for element in found if not element.children and _title(element) in titles)
        return next(filter(None, map(_under, islice(headings, 3))), [])

    @cached_property
    def ingredients(self) -> list[str]:
        return self._section(_INGREDIENT_TITLES)

    @cached_property
    def instructions(self) -> list[str]:
        return self._section(_INSTRUCTION_TITLES)
