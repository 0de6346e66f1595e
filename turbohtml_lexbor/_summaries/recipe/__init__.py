"""`recipe`: the ingredients, steps and times of the page's recipe."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from datetime import timedelta

from ..._base.limits import Limits
from ..._entities import Node
from ..._html.inputs import PageInput
from ..._values.durations import read_duration
from ..._values.numbers import read_count
from ..._vocabulary.schemaorg import family, properties_of
from .._authors import authors, read_authors
from ..fields import (
    DESCRIPTION_METAS,
    SELECTOR,
    Fields,
    declared_images,
    keywords,
    ratings,
    read_score,
    read_text,
    split_terms,
    terms,
    texts,
)
from ..page import PageView, SourcedText
from ..records import Group, Recipe
from ..subject import Subject
from ..titles import Titles
from ..urls import canonical_urls
from ..visible.outline import VisibleElement
from .amounts import amount_of
from .declared import declared_groups
from .facts import COOK_TIME, PREP_TIME, TOTAL_TIME, YIELD, shown_facts
from .groups import flat, grouped
from .shown import Sections, shown_groups

_DIGITS = frozenset("0123456789")
_RECIPES = family("Recipe")
_INGREDIENTS = ("recipeIngredient", "ingredients", "recipeIngredients", "ingredient")
_INSTRUCTIONS = ("recipeInstructions", "step", "instructions")
_NUTRIENTS = frozenset(properties_of("NutritionInformation")) - frozenset(properties_of("Thing"))


def recipe(
    page: PageInput,
    *,
    base_url: str | None = None,
    encoding: str | None = None,
    limits: Limits | None = None,
    locale: str | None = None,
    selectors: Mapping[str, str] | None = None,
) -> Recipe | None:
    """The page's main recipe, with its gaps filled from the other formats and from plain HTML.

    A page that declares no recipe still has one if it shows ingredients with instructions, or in spoons and cups.
    Otherwise the result is None. With `base_url`, URLs are absolute.

    `locale`, such as "tr-TR", settles the words of a duration. `selectors` maps a field to a CSS selector, as in
    `{"ingredients": ".shopping li"}`. That field is then read from the elements, and is empty if nothing matches.
    """
    source = PageView(page, base_url, encoding, limits, locale=locale, selectors=selectors, record=Recipe)
    subject = Subject(source, _RECIPES, ("recipeIngredient", "recipeInstructions"))
    sections = Sections(lambda: source.visible)
    if subject.main is None and not source.has_selection and not sections.is_recipe:
        return None
    fields = Fields(source)
    titles = Titles(source)
    fields.fill("title", titles.own_part, texts(subject, "name", "headline"))
    if fields.is_open("title") and (title := titles.choose([])):
        fields.set("title", *title)
    fields.fill("title", read_text, texts(subject, "name", "headline"))
    fields.fill_list("authors", authors(source, subject, titles, trusts_nodes=True), read_authors)
    _fill_lines(fields, subject, sections, "ingredient", _INGREDIENTS)
    _fill_lines(fields, subject, sections, "instruction", _INSTRUCTIONS)
    _fill_facts(fields, subject)
    fields.fill("image", source.read_url, declared_images(source, subject))
    fields.fill("rating", read_score, texts(ratings(subject), "ratingValue"))
    fields.fill("description", read_text, texts(subject, "description"), source.metas(*DESCRIPTION_METAS))
    fields.fill("url", source.read_url, canonical_urls(source, subject.main))
    fields.fill_list("categories", terms(subject, "recipeCategory"), split_terms)
    fields.fill_list("cuisines", terms(subject, "recipeCuisine"), split_terms)
    fields.fill_list("keywords", keywords(source, subject), split_terms)
    _fill_nutrition(fields, subject)
    fields.fill("rating_count", read_count, texts(ratings(subject), "ratingCount", "reviewCount"))
    return Recipe(**fields.values, sources=fields.sources)


def _fill_lines(fields: Fields, subject: Subject, sections: Sections, kind: str, properties: tuple[str, ...]) -> None:
    """A list, and its groups."""
    page, name = fields.page, f"{kind}s"
    groups: list[Group] = []
    if name in page.selections:
        groups, source = grouped([line for element in page.selected(name) for line in _entries(element)]), SELECTOR
    else:
        seen: set[Node] = set()
        every = ((node, key) for node in subject for key in properties if key in node.properties)
        for node, key in every:
            if groups := declared_groups(page, node, key, seen):
                source = node.format
                break
        else:
            groups, source = getattr(sections, name), "html"
    lines = flat(groups)
    fields.set(name, lines, source)
    # schema.org has no way to group ingredients, so their headings are mostly on the page alone.
    is_flat = name == "ingredients" and source not in (SELECTOR, "html") and len(groups) == 1 and len(lines) > 1
    if is_flat and (shown := shown_groups(page, lines)):
        groups, source = shown, "html"
    fields.set(f"{kind}_groups", groups, source)


def _entries(element: VisibleElement) -> list[str]:
    """An item of a list or a row is one entry, however it is laid out. Anything else has one on each line."""
    if element.tag in ("li", "tr") or not element.size:
        return [element.text or element.get("content") or ""]
    return element.lines


def _fill_facts(fields: Fields, subject: Subject) -> None:
    """The times and the yield. Where the page declares its recipe, labels on it are more often those of teasers."""

    def shown(kind: int) -> Iterable[SourcedText]:
        return shown_facts(fields.page, kind) if subject.main is None else ()

    def duration(text: str) -> timedelta | None:
        return read_duration(text, None if text[:2] == "PT" else fields.page.locale or fields.page.language)

    # Templates write PT0M for a time that nobody entered.
    fields.fill("total_time", lambda text: duration(text) or None, _durations(subject, "totalTime"), shown(TOTAL_TIME))
    fields.fill("prep_time", duration, _durations(subject, "prepTime"), shown(PREP_TIME))
    fields.fill("cook_time", duration, _durations(subject, "cookTime", "performTime"), shown(COOK_TIME))
    fields.fill("yields", read_text, _yields(subject), shown(YIELD))
    if fields.is_open("total_time") and "prep_time" in fields.values and "cook_time" in fields.values:
        total = fields.values["prep_time"] + fields.values["cook_time"]
        fields.set("total_time", total or None, fields.sources["cook_time"])


def _durations(nodes: Iterable[Node], *properties: str) -> Iterator[SourcedText]:
    for node in nodes:
        yield from texts([node], *properties)
        for length in node.nodes(*properties):
            yield amount_of(length) or length.text("name") or "", node.format


def _yields(nodes: Iterable[Node]) -> Iterator[SourcedText]:
    for node in nodes:
        # Of ["4", "4 servings"], the second says more.
        written = sorted(node.texts("recipeYield", "yield"), key=_bareness)
        yield from ((text, node.format) for text in written if text != "0")
        for amount in node.nodes("recipeYield", "yield"):
            yield amount_of(amount), node.format


def _bareness(text: str) -> tuple[bool, bool]:
    return not text.strip("0123456789.,-– "), text.isdigit()


def _fill_nutrition(fields: Fields, subject: Subject) -> None:
    fields.fill_list("nutrition", (), _labelled_lines)
    for node in subject if fields.is_open("nutrition") else ():
        for facts in node.nodes("nutrition"):
            found = {}
            for name in facts.properties:
                if name in _NUTRIENTS:
                    text = facts.text(name) or next(map(amount_of, facts.nodes(name)), "")
                    # A template that has no figure still writes the unit.
                    if text and (name == "servingSize" or not _DIGITS.isdisjoint(text) or not text.isascii()):
                        found[name] = str(text)
            if found:
                fields.set("nutrition", found, node.format)
                return


def _labelled_lines(lines: list[str]) -> dict[str, str]:
    """The facts in lines such as "Fat: 3 g"."""
    parts = (line.partition(":") for line in lines)
    return {label.strip(): value.strip() for label, _, value in parts if value.strip()}
