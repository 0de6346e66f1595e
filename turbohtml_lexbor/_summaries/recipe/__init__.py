"""`recipe`: the ingredients, steps and times of the page's recipe."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import timedelta
from functools import partial
from itertools import islice

from ..._base.limits import Limits
from ..._entities import Node
from ..._html.inputs import PageInput
from ..._values.durations import read_duration
from ..._values.numbers import read_count
from ..._values.text import words
from ..._vocabulary.schemaorg import family, properties_of
from ..article.authors import fill_authors
from ..article.piece import Piece
from ..features import METADATA_ONLY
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
from ..obstacles import find_obstacle
from ..page import PageView, SourcedText
from ..pool import Pool
from ..ranker import Model
from ..records import Group, Recipe, RecipeField
from ..subject import Subject
from ..titles import TITLE, title_candidates
from ..urls import canonical_urls
from ..visible.outline import VisibleElement
from .declared import amount_of, declared_groups
from .facts import COOK_TIME, PREP_TIME, TOTAL_TIME, YIELD, shown_facts
from .groups import flat, grouped
from .shown import Sections, shown_groups

TYPES = family("Recipe")
INGREDIENTS = Model("ingredients", sure=0.7, least=0.02)

_AMOUNT = re.compile(r"[\d¼-¾⅐-⅞]")
_DIGITS = frozenset("0123456789")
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
    selectors: Mapping[RecipeField, str] | None = None,
) -> Recipe | None:
    """Return the page's main recipe, with its gaps filled from the other formats and from plain HTML.

    A page that declares no recipe still has one if it shows ingredients with instructions, or in spoons and cups.
    Otherwise the result is None. With `base_url`, URLs are absolute.

    `locale`, such as "tr-TR", settles the words of a duration. `selectors` maps a field to a CSS selector, as in
    `{"ingredients": ".shopping li"}`. That field is then read from the elements, and is empty if nothing matches.
    """
    view = PageView(page, base_url, encoding, limits, types=TYPES, locale=locale, selectors=selectors, record=Recipe)
    return read_recipe(Fields(view))


def read_recipe(fields: Fields) -> Recipe | None:
    page = fields.page
    subject = Subject(page, TYPES, ("recipeIngredient", "recipeInstructions"))
    sections = Sections(lambda: page.visible)
    if not page.has_selection and (find_obstacle(page) or (subject.main is None and not sections.is_recipe)):
        return None
    fields.rank("title", TITLE, title_candidates(page, subject, "the recipe's name"))
    fill_authors(fields, Piece(page), subject, "recipe")
    _fill_ingredients(fields, subject, sections)
    if not _fill_selected(fields, "instruction"):
        groups, source, _ = next(_declared_lists(page, subject, _INSTRUCTIONS), None) or (
            sections.instructions,
            "html",
            None,
        )
        fields.set("instructions", flat(groups), source)
        fields.set("instruction_groups", groups, source)
    _fill_facts(fields, subject)
    fields.fill("image", page.read_url, declared_images(page, subject))
    fields.fill("rating", read_score, texts(ratings(subject), "ratingValue"))
    fields.fill("description", str, texts(subject, "description"), page.metas(*DESCRIPTION_METAS))
    fields.fill("url", page.read_url, canonical_urls(page, subject.main))
    fields.fill_list("categories", terms(subject, "recipeCategory"), split_terms)
    fields.fill_list("cuisines", terms(subject, "recipeCuisine"), split_terms)
    fields.fill_list("keywords", keywords(page, subject), split_terms)
    _fill_nutrition(fields, subject)
    fields.fill("rating_count", read_count, texts(ratings(subject), "ratingCount", "reviewCount"))
    return Recipe(**fields.values, sources=fields.sources, confidence=fields.confidence)


def _declared_lists(
    page: PageView, subject: Subject, properties: tuple[str, ...]
) -> Iterator[tuple[list[Group], str, tuple[Node, str] | None]]:
    seen: set[Node] = set()
    for node in subject:
        for name in properties:
            if name in node.properties and (groups := declared_groups(page, node, name, seen)):
                yield groups, node.format, (node, name)


def _fill_selected(fields: Fields, kind: str) -> bool:
    """Fill a list and its groups from the caller's selector, and return whether there is one."""
    page, name = fields.page, f"{kind}s"
    if name in page.selections:
        groups = grouped([line for element in page.selected(name) for line in _entries(element)])
        fields.set(name, flat(groups), SELECTOR)
        fields.set(f"{kind}_groups", groups, SELECTOR)
    return name in page.selections


def _fill_ingredients(fields: Fields, subject: Subject, sections: Sections) -> None:
    page = fields.page
    groups_of: dict[tuple[str, ...], list[Group]] = {}

    def candidates() -> Iterator[Pool]:
        """Search the metadata, and then the visible page."""
        pool = Pool()
        declared: list[str] = []
        for groups, source, origin in islice(_declared_lists(page, subject, _INGREDIENTS), 1):
            declared = flat(groups)
            groups_of[tuple(declared)] = groups
            pool.add(
                tuple(declared),
                declared,
                source,
                origin,
                ["is declared", _amounts(declared), *["is a single line"] * (len(declared) == 1)],
            )
        pool.context = METADATA_ONLY
        yield pool
        pool.context = ()
        if lines := flat(sections.ingredients):
            features = ["is shown", _amounts(lines)]
            if declared and lines != declared:
                is_fuller = len(lines) == len(declared) and all(map(_has_words_of, lines, declared))
                features.append(
                    "is the declared list with more words" if is_fuller else "differs from the declared list"
                )
            groups_of.setdefault(tuple(lines), sections.ingredients)
            pool.add(tuple(lines), lines, "html", sections.first_ingredient, features)
        yield pool

    if not _fill_selected(fields, "ingredient") and (entry := fields.rank("ingredients", INGREDIENTS, candidates())):
        groups, source = groups_of[tuple(entry.value)], entry.source
        # schema.org has no way to group ingredients, so their headings are mostly on the page alone.
        if (
            source != "html"
            and len(groups) == 1
            and len(entry.value) > 1
            and (shown := shown_groups(page, entry.value))
        ):
            groups, source = shown, "html"
        fields.set("ingredient_groups", groups, source)


def _amounts(lines: list[str]) -> str:
    return "has amounts" if 4 * len([*filter(_AMOUNT.search, lines)]) >= len(lines) else "has hardly any amounts"


def _has_words_of(line: str, part: str) -> bool:
    return set(words(part)) <= set(words(line))


def _entries(element: VisibleElement) -> list[str]:
    """Return a selected element's entries. A list's item or a row is one, and anything else has one on each line."""
    if element.tag in ("li", "tr") or not element.size:
        return [element.text or element.get("content") or ""]
    return element.lines


def _fill_facts(fields: Fields, subject: Subject) -> None:
    """Fill the times and the yield."""
    shown = partial(shown_facts, fields.page, is_declared=subject.main is not None)

    def duration(text: str) -> timedelta | None:
        return read_duration(text, None if text[:2] == "PT" else fields.page.locale or fields.page.language)

    # Templates write PT0M for a time that nobody entered.
    fields.fill("total_time", lambda text: duration(text) or None, _durations(subject, "totalTime"))
    fields.fill("prep_time", duration, _durations(subject, "prepTime"))
    fields.fill("cook_time", duration, _durations(subject, "cookTime", "performTime"))
    if fields.values.keys().isdisjoint(("total_time", "prep_time", "cook_time")):
        for name, kind in (("total_time", TOTAL_TIME), ("prep_time", PREP_TIME), ("cook_time", COOK_TIME)):
            fields.fill(name, duration, shown(kind))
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
    """Return the facts in lines such as "Fat: 3 g"."""
    parts = (line.partition(":") for line in lines)
    return {label.strip(): value.strip() for label, _, value in parts if value.strip()}
