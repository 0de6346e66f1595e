"""Fit the summaries' ranker, and score it by cross-validation over sites: `python -m scripts.fit_summaries`.

Each table of weights is a conditional logit over a page's candidates and "none", pulled towards the priors in
summary_priors.tsv. It learns from the real labels, from the same pages with their metadata hidden, and from the
tests' small examples. Only real labels are scored, each by weights that were fitted without its site.
"""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
from scipy import optimize, sparse

from tests.support import corpus
from tests.support.markup import ld
from tests.support.summary_examples import all_examples
from tests.support.summary_scores import (
    FIELDS,
    SUMMARY_OF,
    SURE,
    Field,
    Score,
    comparable,
    fold_of,
    labelled_pages,
    score,
    site,
)
from turbohtml_lexbor import schema
from turbohtml_lexbor._summaries import ranker
from turbohtml_lexbor._summaries.explain import search
from turbohtml_lexbor._summaries.pool import BASE_RATE, Pool
from turbohtml_lexbor._summaries.ranker import Model

Weights = dict[str, dict[str, int]]

FOLDS = 5
PULL = 1.0  # of a weight towards its prior, or towards 0: the inverse of the prior's variance
LEAST_SITES = 4  # on which a feature with no prior must occur, unless an example has it
HIDDEN_WEIGHT = 0.3  # of a page whose metadata is hidden, against a page as it is
UNREACHED_WEIGHT = 0.3  # of a stage after the one at which the search stops
EXAMPLE_WEIGHT = 0.1  # of an example at first. It grows by half in each round that gets the example wrong.
LEAST_ROUNDS, MOST_ROUNDS = 3, 20
MARGIN = 0.05  # by which an example must clear a threshold, so that rounding the weights cannot fail it
PRESENCE = "product page"
RECORDED = {PRESENCE, "name", *(scored.name for scored in FIELDS), "mpn"}
HIDDEN_FIELDS = ("published", "authors", "price", "currency", "availability", "sku", "brand")

METADATA = re.compile(
    rb"""(?isx) <script[^>]*ld\+json.*?</script>
    | <meta[^>]*(?:date|time|author|creator|byl|price|product|availability|brand|twitter:(?:label|data)|itemprop)[^>]*>
    | \s(?:itemprop|itemtype|typeof)=(?:"[^"]*"|'[^']*'|[^\s>]*) | \sitemscope\b | \bh-?(?:entry|news|product)\b"""
)
HEADER = """# The weights of the summaries' ranker, in log odds. scripts/fit_summaries.py writes this file.
# They are fitted to the public labelled pages that docs/development.md credits, and to the tests' examples.
# table\tweight\tfeature
"""


@dataclass
class Search:
    """One field of one page: its candidates at each stage, and the values that are right. No value means "none"."""

    field: str
    model: Model
    stages: list[Pool]
    accepted: list[Any]
    weight: float
    page: corpus.Page | None  # None for an example
    is_real: bool = False
    markup: str = ""  # of an example

    def is_right(self, value: Any) -> bool:
        return (value if self.field == PRESENCE else comparable(self.field, value)) in self.accepted


def read_priors() -> Weights:
    """Read the priors. A line may name several tables, with commas between them."""
    priors: Weights = defaultdict(dict)
    for tables, weights in ranker.read_weights(
        Path(__file__).with_name("summary_priors.tsv").read_text("utf-8")
    ).items():
        for table in tables.split(","):
            priors[table] |= weights
    return dict(priors)


def use(weights: Weights) -> None:
    ranker.WEIGHTS.update(weights)


def category_markup(names: list[str]) -> Iterator[str]:
    """Yield the ways in which shops declare a product on a category page. The labelled ones happen to have none."""

    def product(name: str, **more: object) -> dict[str, object]:
        return {"@type": "Product", "name": name, **more}

    offer = {"@type": "Offer", "price": "19.00", "priceCurrency": "USD"}
    members = [product(f"Model {letter} {names[0]}", sku=letter, offers=offer) for letter in "ABCD"]
    yield ld(product(names[0], offers={"@type": "AggregateOffer", "lowPrice": 9, "highPrice": 99, "offerCount": 24}))
    yield ld(product(names[0], aggregateRating={"ratingValue": 4.5, "reviewCount": 120}))
    yield ld(*members)
    yield ld({"@type": "ItemList", "itemListElement": members})
    yield ld(product("Featured item", sku="A", url="/products/featured", offers=offer))
    yield '<meta property="og:type" content="product">'


def page_searches(page: corpus.Page) -> Iterator[Search]:
    kind = SUMMARY_OF[page.kind]
    fields = search(page.html, kind, RECORDED, page.url)
    searches = fields.searches
    labels = {scored.name: accepted for scored in FIELDS if (accepted := scored.accepted(page))}
    if page.kind == "product" and "name" in page.labels:
        labels["name"] = [comparable("name", name) for name in page.labels["name"]]
    for name in labels.keys() & searches.keys():
        yield Search(name, *searches[name], labels[name], HIDDEN_WEIGHT if name == "name" else 1, page, name != "name")

    if page.kind != "recipe":
        shop = searches if kind == "product" else search(page.html, "product", RECORDED, page.url).searches
        # A review that declares what it reviews may fairly be said to have a product.
        if PRESENCE in shop and (kind == "product" or "declares a product" not in shop[PRESENCE][1][0][True].features):
            weight = {"product": 1, "listing": 2}.get(page.kind, HIDDEN_WEIGHT)
            yield Search(PRESENCE, *shop[PRESENCE], [True] * (page.kind == "product"), weight, page)

    for markup in category_markup(fields.page.headings[:1] or [fields.page.title]) if page.kind == "listing" else ():
        if stages := search(page.html + markup.encode(), kind, RECORDED, page.url).searches.get(PRESENCE):
            yield Search(PRESENCE, *stages, [], HIDDEN_WEIGHT, page)

    declared = [name for name in HIDDEN_FIELDS if fields.sources.get(name, "html") not in ("html", "embedded_json")]
    if declared and page.kind != "recipe":
        hidden = search(METADATA.sub(b"", page.html), kind, RECORDED, page.url).searches
        for name in declared if page.kind != "listing" else ():
            if name in hidden:
                accepted = labels.get(name) or [comparable(name, fields.values[name])]
                yield Search(name, *hidden[name], accepted, HIDDEN_WEIGHT, page)
        if PRESENCE in hidden:
            yield Search(PRESENCE, *hidden[PRESENCE], [True] * (page.kind == "product"), HIDDEN_WEIGHT, page)


def example_searches() -> Iterator[Search]:
    for example in all_examples():
        searches = search(example.html, example.kind, RECORDED, example.url, locale=example.locale).searches
        if PRESENCE in searches:
            yield Search(
                PRESENCE,
                *searches[PRESENCE],
                [True] * bool(example.fields),
                EXAMPLE_WEIGHT / 10,
                None,
                markup=example.html,
            )
        for name, value in example.fields.items():
            if name in searches:
                accepted = [] if value in (None, []) else [comparable(name, value)]
                yield Search(name, *searches[name], accepted, EXAMPLE_WEIGHT, None, markup=example.html)


class Table:
    """The searches that share a table of weights, as a matrix with a row for each occurrence of each candidate."""

    def __init__(self, searches: list[Search], priors: dict[str, int]) -> None:
        self.searches = searches
        self.unmet: list[int] = []  # the examples that the last fit got wrong
        rows: list[set[str]] = []
        entry_starts, pool_starts, is_right, owners = [], [], [], []
        self.sites: dict[str, set[str | None]] = defaultdict(set)
        for index, each in enumerate(searches):
            start = len(rows)
            for pool in filter(None, each.stages):
                pool_starts.append(len(entry_starts))
                owners.append(index)
                for entry in pool.values():
                    entry_starts.append(len(rows))
                    is_right.append(each.is_right(entry.value))
                    shared = {BASE_RATE, *pool.context, *entry.features, *entry.comparisons}
                    rows += [shared.union(own) for own in dict.fromkeys(tuple(own) for own, _, _ in entry.mentions)]
            for feature in set().union(*rows[start:]):
                self.sites[feature].add(site(each.page) if each.page else None)
        self.features = sorted({*self.sites, *priors})
        columns = {feature: index for index, feature in enumerate(self.features)}
        indices = [sorted(map(columns.__getitem__, row)) for row in rows]
        ends = np.cumsum([0, *map(len, indices)])
        self.matrix = sparse.csr_matrix((np.ones(ends[-1]), np.concatenate(indices), ends), (len(rows), len(columns)))
        self.priors = priors
        self.entry_starts, self.pool_starts = np.array(entry_starts), np.array(pool_starts)
        self.entry_of_row = np.repeat(np.arange(len(entry_starts)), np.diff([*entry_starts, len(rows)]))
        self.pool_of_entry = np.repeat(np.arange(len(pool_starts)), np.diff([*pool_starts, len(entry_starts)]))
        self.is_right, self.owners = np.array(is_right, float), np.array(owners)
        self.none_is_right = np.add.reduceat(self.is_right, self.pool_starts) == 0

    def fit(self, held_out: set[str]) -> dict[str, int]:
        """Fit without some sites. Each round fixes every candidate's best occurrence, which makes it convex."""
        prior = np.array([self.priors.get(feature, 0) / 100 for feature in self.features])
        seen = [self.sites[feature] - held_out for feature in self.features]
        is_kept = np.array(
            [f in self.priors or None in s or len(s) >= LEAST_SITES for f, s in zip(self.features, seen, strict=True)]
        )
        importance = np.array(
            [0 if each.page and site(each.page) in held_out else each.weight for each in self.searches]
        )
        weights, is_reached = prior.copy(), np.ones(len(self.owners), bool)
        for done in range(1, MOST_ROUNDS + 1):
            matrix = self.best_rows(weights)[:, is_kept]
            pools = importance[self.owners] * np.where(is_reached, 1, UNREACHED_WEIGHT)
            arguments = matrix, pools, prior[is_kept]
            weights[is_kept] = optimize.minimize(
                self.loss, weights[is_kept], arguments, "L-BFGS-B", jac=True, options={"ftol": 1e-8}
            ).x
            is_reached, wrong = self.simulate(weights)
            self.unmet = [index for index in wrong if self.searches[index].page is None]
            if not self.unmet and done >= LEAST_ROUNDS:
                break
            importance[self.unmet] *= 1.5
        rounded = {feature: round(100 * weight) for feature, weight in zip(self.features, weights, strict=True)}
        return {feature: weight for feature, weight in rounded.items() if weight}

    def best_rows(self, weights: Any) -> Any:
        order = np.lexsort((-(self.matrix @ weights), self.entry_of_row))
        return self.matrix[order[self.entry_starts]]

    def loss(self, weights: Any, matrix: Any, pools: Any, prior: Any) -> tuple[float, Any]:
        """Return the negative log likelihood with its penalty, and the gradient."""
        odds = np.exp(np.clip(matrix @ weights, -50, 50))
        total = 1 + np.add.reduceat(odds, self.pool_starts)
        right = self.none_is_right + np.add.reduceat(odds * self.is_right, self.pool_starts)
        each = self.pool_of_entry
        slope = pools[each] * odds * (1 / total[each] - self.is_right / right[each])
        change = weights - prior
        return pools @ np.log(total / right) + PULL * change @ change / 2, matrix.T @ slope + PULL * change

    def simulate(self, weights: Any) -> tuple[Any, list[int]]:
        """Return which stages the searches reach, and the searches that end wrong or only just right."""
        odds = np.exp(np.clip(self.best_rows(weights) @ weights, -50, 50))
        chances = odds / (1 + np.add.reduceat(odds, self.pool_starts))[self.pool_of_entry]
        rights = np.maximum.reduceat(chances * self.is_right, self.pool_starts)
        wrongs = np.maximum.reduceat(chances * (1 - self.is_right), self.pool_starts)
        is_reached, settled, is_wrong = [], set(), {}
        for owner, right, wrong in zip(self.owners, rights, wrongs, strict=True):
            is_reached.append(owner not in settled)
            if owner not in settled:
                each = self.searches[owner]
                least, sure = each.model.least, each.model.sure
                is_wrong[owner] = right < max(wrong, least) + MARGIN if each.accepted else wrong > least - MARGIN
                if right >= sure or wrong >= sure - MARGIN * (each.page is None):
                    settled.add(owner)
        return np.array(is_reached), [owner for owner, found in is_wrong.items() if found]


def write(weights: Weights) -> None:
    lines = [
        f"{table}\t{weight / 100:+.2f}\t{feature}\n"
        for table in sorted(weights)
        for feature, weight in sorted(weights[table].items(), key=lambda pair: (-pair[1], pair[0]))
    ]
    ranker.WEIGHTS_FILE.write_text(HEADER + "".join(lines), "utf-8", newline="\n")


def ours(kind: str, page: corpus.Page) -> Any:
    return getattr(schema, kind)(page.html, base_url=page.url)


def trafilatura(_: str, page: corpus.Page) -> Any:
    from trafilatura import extract_metadata

    found = extract_metadata(page.html, default_url=page.url)
    return SimpleNamespace(title=found.title, published=found.date, authors=found.author)


def newspaper4k(_: str, page: corpus.Page) -> Any:
    from newspaper import Article

    found = Article(page.url, fetch_images=False)
    found.download(input_html=page.html, ignore_read_more=True)
    try:
        found.parse()
    except Exception:  # It has no answer for a page that it cannot read, or whose language needs another package.
        return None
    return SimpleNamespace(title=found.title, published=found.publish_date, authors=found.authors)


def cross_validate(
    tables: dict[str, Table], pages: list[corpus.Page]
) -> tuple[dict[Field, Score], Counter[tuple[str, bool]]]:
    """Return the scores, and how many pages of each kind have a product, by weights that never saw their sites."""
    scores: dict[Field, Score] = defaultdict(Score)
    products: Counter[tuple[str, bool]] = Counter()
    for fold in range(FOLDS):
        held = [page for page in pages if fold_of(page, FOLDS) == fold]
        use({name: table.fit(set(map(site, held))) for name, table in tables.items()})
        score(held, ours, scores)
        products.update((page.kind, ours("product", page) is not None) for page in held)
    return scores, products


def report(scores: dict[Field, Score], searches: list[Search], peers: dict[str, dict[Field, Score]]) -> None:
    print(
        "| Field | Pages | F1 | 95% interval | A candidate is right |",
        f"At {SURE} or more: pages, right |",
        *(f"{name} |" for name in peers),
    )
    print("| --- " * (6 + len(peers)) + "|")
    for scored in FIELDS:
        found = scores[scored]
        real = [
            each
            for each in searches
            if each.is_real and each.field == scored.name and each.page and SUMMARY_OF[each.page.kind] == scored.kind
        ]
        recall = sum(
            any(each.is_right(entry.value) for pool in each.stages for entry in pool.values()) for each in real
        )
        share, _, right = found.band(SURE)
        cells = [str(scored), len(found.answers), f"{found.f1:.3f}", "{:.2f}–{:.2f}".format(*found.interval())]
        cells += [f"{recall / len(found.answers):.0%}", f"{share:.0%}, {right:.1%}"] if real else ["", ""]
        cells += [f"{peer[scored].f1:.3f}" if scored in peer else "" for peer in peers.values()]
        print("|", " | ".join(map(str, cells)), "|")
    print("\n| Confidence | Answers | Mean confidence | Right |\n| --- | --- | --- | --- |")
    every = Score([answer for found in scores.values() for answer in found.answers])
    for low, high in ((0, 0.5), (0.5, 0.7), (0.7, 0.9), (0.9, 0.97), (0.97, 1)):
        share, mean, right = every.band(low, high)
        print(f"| {low} to {high} | {round(share * len(every.answers))} | {mean:.2f} | {right:.2f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help="write the weights that all the pages give")
    parser.add_argument("--peers", action="store_true", help="score trafilatura and newspaper4k too")
    parser.add_argument("--misses", nargs="+", default=[], metavar="FIELD", help='list errors, as of "article title"')
    options = parser.parse_args()
    if not (corpus.SHARED / "labelled").is_dir():
        raise SystemExit(f"{corpus.SHARED} lacks the labelled pages: see docs/development.md")
    pages, priors = labelled_pages(), read_priors()
    use(priors)  # One field's answer can be evidence for another, and must not depend on the last fit.
    searches = [each for page in pages for each in page_searches(page)] + list(example_searches())
    tables = {name: Table([each for each in searches if each.model.table == name], priors[name]) for name in priors}
    for name, table in tables.items() if options.write else ():
        print(f"Only their priors weigh these features of {name}:", sorted(priors[name].keys() - table.sites.keys()))

    scores, products = cross_validate(tables, pages)
    articles = [page for page in pages if page.kind == "web"]
    report(
        scores, searches, {peer.__name__: score(articles, peer) for peer in (trafilatura, newspaper4k) if options.peers}
    )
    print(
        "\nPages with a product:",
        ", ".join(
            f"{products[kind, True]} of {products[kind, True] + products[kind, False]} {kind}" for kind in SUMMARY_OF
        ),
    )
    for scored in (scored for scored in FIELDS if str(scored) in options.misses):
        for answer in (answer for answer in scores[scored].answers if not answer.is_right):
            label = answer.page.labels[scored.label]
            print(f"{scored}: {answer.page.name} {answer.value} ({answer.confidence}), not {label}")
    if options.write:
        write({name: table.fit(set()) for name, table in tables.items()})
        for each in (table.searches[index] for table in tables.values() for index in table.unmet):
            print(f"The weights barely meet or fail an example, where {each.field} is {each.accepted}: {each.markup}")


if __name__ == "__main__":
    main()
