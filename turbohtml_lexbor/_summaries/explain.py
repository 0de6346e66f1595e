"""`explain`: every candidate for a summary's field, with the reasons for and against it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from typing import Any, Literal, NamedTuple

from .._base.limits import Limits
from .._base.record import Record
from .._display import RecordList
from .._html.inputs import PageInput
from . import article, product, recipe
from .fields import SELECTOR, Fields
from .origins import locate
from .page import PageView
from .pool import BASE_RATE, Entry, Pool
from .ranker import WEIGHTS, Model, choose, reported
from .records import Article, Candidate, Product, Recipe
from .visible import marks
from .visible.walk import MarkRules

SummaryKind = Literal["product", "article", "recipe"]


class _Summary(NamedTuple):
    read: Callable[[Fields], Record | None]
    record: type[Record]
    types: frozenset[str]
    rules: MarkRules
    ranked: tuple[str, ...]


_PRODUCT_FIELDS = ("name", "price", "currency", "availability", "sku", "gtin", "mpn", "brand")
_SUMMARIES = {
    "product": _Summary(product.read_product, Product, product.TYPES, marks.SHOP, _PRODUCT_FIELDS),
    "article": _Summary(
        article.read_article, Article, article.TYPES, marks.EDITORIAL, ("title", "authors", "published")
    ),
    "recipe": _Summary(recipe.read_recipe, Recipe, recipe.TYPES, marks.EDITORIAL, ("title", "authors", "ingredients")),
}


def search(
    page: PageInput,
    kind: str,
    recorded: Collection[str],
    base_url: str | None = None,
    limits: Limits | None = None,
    locale: str | None = None,
    selectors: Mapping[Any, str] | None = None,
) -> Fields:
    """Make a summary, and return its fields with the searches for those that are `recorded`."""
    read, record, types, rules, _ = _SUMMARIES[kind]
    view = PageView(
        page, base_url, None, limits, rules=rules, types=types, locale=locale, selectors=selectors, record=record
    )
    fields = Fields(view, recorded)
    read(fields)
    return fields


def explain(
    page: PageInput,
    kind: SummaryKind,
    field: str,
    base_url: str | None,
    limits: Limits | None,
    locale: str | None,
    selectors: Mapping[Any, str] | None,
) -> RecordList[Candidate]:
    """Return a field's candidates, best first. `Document.explain` describes them."""
    if not isinstance(kind, str) or kind not in _SUMMARIES:
        raise ValueError(f"kind must be 'product', 'article' or 'recipe', not {kind!r}")
    if field not in _SUMMARIES[kind].ranked:
        raise ValueError(
            f"{field!r} is not a ranked field of the {kind}; those are {', '.join(_SUMMARIES[kind].ranked)}"
        )
    fields = search(page, kind, [field], base_url, limits, locale, selectors)
    view, searches = fields.page, fields.searches
    if fields.sources.get(field) == SELECTOR:
        value = fields.values[field]
        selected = view.selected(field if field in view.selections else "price")[0]
        return RecordList([Candidate(value, 1.0, [SELECTOR], *locate(view, selected, value), {"is selected": 0.0})])
    if field not in searches or not searches[field][1]:
        return RecordList()
    model, stages = searches[field]
    settled, _, confidence = choose(model, stages)
    assert settled is not None
    ranked = sorted(
        zip(settled.probabilities(WEIGHTS[model.table]), settled.items(), strict=True), key=lambda each: -each[0]
    )
    found = [(probability, key, settled, entry) for probability, (key, entry) in ranked]
    last = stages[-1]
    if found and settled is not last:
        # The summary stopped at a sure candidate. The others share the doubt that it leaves.
        best = found[0]
        others = [
            each
            for each in zip(last.probabilities(WEIGHTS[model.table]), last.items(), strict=True)
            if each[1][0] != best[1]
        ]
        share = (1 - confidence) / max(sum(each[0] for each in others), 1 - confidence)
        others.sort(key=lambda each: -each[0])
        found = [best, *((probability * share, key, last, entry) for probability, (key, entry) in others)]
    return RecordList(
        _candidate(view, model, pool, entry, last.get(key, entry), each) for each, key, pool, entry in found
    )


def _candidate(page: PageView, model: Model, pool: Pool, entry: Entry, final: Entry, probability: float) -> Candidate:
    weights = WEIGHTS[model.table]
    own, _, origin = max(entry.mentions, key=lambda mention: sum(weights.get(name, 0) for name in mention[0]))
    features = {BASE_RATE, *pool.context, *entry.features, *entry.comparisons, *own} & weights.keys()
    reasons = {name: weights[name] / 100 for name in sorted(features, key=lambda name: (-abs(weights[name]), name))}
    sources = list(dict.fromkeys(source for _, source, _ in final.mentions))
    if entry.source != "html":
        origin = entry.mentions[0][2]
    return Candidate(entry.value, reported(probability), sources, *locate(page, origin, entry.value), reasons)
