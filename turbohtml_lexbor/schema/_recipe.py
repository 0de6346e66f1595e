"""`recipe`: the ingredients, steps and times of the page's recipe."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from datetime import timedelta

from .._base.aliases import HTML
from .._base.limits import Limits
from .._document import Document
from .._values.durations import read_duration
from .._values.text import clean_lines, markup_lines
from .._vocabulary.schemaorg import family
from ._authors import authors
from ._fields import Fields, fill_image, fill_rating, read_text, texts
from ._graph import Node
from ._page import Found, Reading
from ._recipe_html import Sections
from ._records import Recipe
from ._subject import Subject
from ._titles import Titles

_INGREDIENTS = ("recipeIngredient", "ingredients", "recipeIngredients", "ingredient")
_INSTRUCTIONS = ("recipeInstructions", "step", "instructions")
_BULLET = re.compile(r"^[-–•*▢] ")
_DOUBLE_BRACKETS = re.compile(r"\(\(([^()]*)\)\)")
_PARTS = ("itemListElement", "step", "steps", "item")


def recipe(
    page: Document | HTML, *, base_url: str | None = None, encoding: str | None = None, limits: Limits | None = None
) -> Recipe | None:
    """The page's main recipe, with its gaps filled from the other formats and from plain HTML.

    A page that declares no recipe still has one if it has headed sections of both ingredients and instructions.
    Otherwise the result is None. With `base_url`, URLs are absolute.
    """
    source = Reading(page, base_url, encoding, limits)
    subject = Subject(source, family("Recipe"), ("recipeIngredient", "recipeInstructions"))
    sections = Sections(source)
    if subject.main is None and not (sections.ingredients and sections.instructions):
        return None
    fields = Fields(source)
    titles = Titles(source)
    fields.fill("title", lambda name: str(titles.without_site(name)), texts(subject, "name", "headline"))
    fields.fill("title", titles.read, titles.of_page())
    fields.fill_list("authors", authors(source, subject))
    for name, properties in (("ingredients", _INGREDIENTS), ("instructions", _INSTRUCTIONS)):
        fields.fill_list(name, ((_lines(source, node, key), node.format) for node in subject for key in properties))
        if name not in fields.values:
            fields.set(name, getattr(sections, name), "html")
    fields.fill("total_time", _positive_duration, _durations(subject, "totalTime"))
    fields.fill("prep_time", read_duration, _durations(subject, "prepTime"))
    fields.fill("cook_time", read_duration, _durations(subject, "cookTime", "performTime"))
    if "prep_time" in fields.values and "cook_time" in fields.values:
        total = fields.values["prep_time"] + fields.values["cook_time"]
        fields.set("total_time", total or None, fields.sources["cook_time"])
    fields.fill("yields", read_text, _yields(subject))
    fill_image(fields, source, subject)
    fill_rating(fields, subject)
    return Recipe(**fields.values, sources=fields.sources)


def _positive_duration(text: str) -> timedelta | None:
    return read_duration(text) or None  # templates write PT0M for a time that nobody entered


def _durations(nodes: Iterable[Node], *properties: str) -> Iterator[Found]:
    for node in nodes:
        yield from texts([node], *properties)
        yield from texts(node.nodes(*properties), "value", "name")


def _yields(nodes: Iterable[Node]) -> Iterator[Found]:
    for node in nodes:
        # Of ["4", "4 servings"], the second says more.
        yield from sorted(texts([node], "recipeYield", "yield"), key=lambda found: found[0].isdigit())
        for amount in node.nodes("recipeYield", "yield"):
            yield " ".join(filter(None, (amount.text("value"), amount.text("unitText")))), node.format


def _lines(page: Reading, recipe: Node, name: str) -> list[str]:
    """The entries of a list property, with sections flattened."""
    lines: list[str] = []
    seen = {recipe}
    values = recipe.properties.get(name, [])
    stack = values[::-1]
    while stack:
        value = stack.pop()
        if isinstance(value, str):
            # A lone text holds the whole list. Among several, a line end is just the markup's layout.
            is_whole = len(values) == 1 and value is values[0]
            lines += _split(page, recipe.format, name, value) if is_whole else [str(recipe.clean(value))]
        elif value not in seen:
            seen.add(value)
            parts = [part for key in _PARTS for part in value.properties.get(key, ())]
            if parts and not ("HowToStep" in value.types and value.text("text")):
                stack += reversed(parts)
            elif "HowToSection" not in value.types or value.text("text"):
                lines.append(_entry(value))
    return [_tidy(line) for line in lines if any(map(str.isalnum, line))]


def _split(page: Reading, format: str, name: str, text: str) -> list[str]:
    """A whole list's lines. Where the text is an element's, only its markup shows where they end."""
    if format != "json_ld":
        css = f'[itemprop~="{name}"], [property$="{name}"], .e-instructions, .instructions'
        for element in page.select(css)[:5]:
            if "".join(element.text.split()) == "".join(text.split()):
                lines = markup_lines(element.html)
                if len(lines) > 1:
                    return lines
    return clean_lines(text, format == "json_ld")


def _tidy(line: str) -> str:
    """Without a list's bullet, or the brackets that a template put round a note that already had them."""
    return _DOUBLE_BRACKETS.sub(r"(\1)", _BULLET.sub("", line))


def _entry(node: Node) -> str:
    if "PropertyValue" in node.types:
        return " ".join(filter(None, map(node.text, ("value", "unitText", "name"))))
    return str(node.text("text", "description", "name") or "")
