"""Score `turbohtml_lexbor.schema` against the labels of the real pages: `python -m tests.support.summary_scores`."""

import argparse
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from tests.support import corpus
from turbohtml_lexbor import schema

SUMMARIES: dict[str, Callable[..., Any]] = {"product": schema.product, "recipe": schema.recipe, "web": schema.article}
# The labels give a currency as the page shows it, and the library gives its code.
SIGNS = {"€": "EUR", "£": "GBP", "₹": "INR", "Rs": "INR", "₽": "RUB", "Kn": "HRK", "원~": "KRW"}
DOLLARS = ["USD", "CAD", "AUD", "NZD", "SGD", "HKD", "TWD", "MXN", "ARS", "CLP", "COP"]


def fold(text: str) -> str:
    return " ".join(text.casefold().split())


@dataclass(frozen=True)
class Field:
    """`value` takes a summary to what is compared, and `accepted` takes a label to the values that equal it."""

    name: str
    kind: str
    label: str
    value: Callable[[Any], object]
    accepted: Callable[[Any], list[Any]] = list


def currencies(label: list[str]) -> list[str]:
    return [code for sign in label for code in (DOLLARS if sign == "$" else [SIGNS.get(sign, sign)])]


def title(summary: Any) -> str | None:
    return fold(summary.title) if summary.title else None


def one_text(label: str) -> list[str]:
    return [fold(label)]


FIELDS = [
    Field("product price", "product", "price", lambda found: found.price, lambda label: [*map(Decimal, label)]),
    Field("product SKU", "product", "sku", lambda found: found.sku),
    Field("recipe title", "recipe", "title", title, one_text),
    Field("article title", "web", "title", title, one_text),
    Field("article date", "web", "date", lambda found: found.published and str(found.published.date()), one_text),
    Field("product currency", "product", "currency", lambda found: found.currency, currencies),
    Field("product availability", "product", "availability", lambda found: found.availability),
    Field("product brand", "product", "brand", lambda found: found.brand),
    Field("product GTIN", "product", "gtin", lambda found: found.gtin),
    Field(
        "recipe ingredients",
        "recipe",
        "ingredients",
        lambda found: [*map(fold, found.ingredients)] or None,
        lambda label: [[*map(fold, label)]],
    ),
    Field(
        "recipe total time",
        "recipe",
        "total_time",
        lambda found: found.total_time and found.total_time.total_seconds() / 60,
        lambda label: [label],
    ),
    Field("article authors", "web", "author", lambda found: fold("; ".join(found.authors)) or None, one_text),
]


# The least F1 on all the pages that the tests accept: what was measured, less about one page.
FLOORS = {
    "product price": 0.88,
    "product SKU": 0.81,
    "recipe title": 0.975,
    "article title": 0.88,
    "article date": 0.89,
    "product currency": 0.83,
    "product availability": 0.86,
    "product brand": 0.79,
    "product GTIN": 0.8,
    "recipe ingredients": 0.87,
    "recipe total time": 0.95,
    "article authors": 0.76,
}


@dataclass
class Score:
    true_positives: int = 0
    false_positives: int = 0
    false_negatives: int = 0
    misses: list[tuple[str, object, object]] = field(default_factory=list)

    @property
    def f1(self) -> float:
        return 2 * self.true_positives / (2 * self.true_positives + self.false_positives + self.false_negatives or 1)

    def add(self, url: str, value: object, accepted: list[Any]) -> None:
        if value is not None and value in accepted:
            self.true_positives += 1
        elif value is not None or accepted:
            self.false_positives += value is not None
            self.false_negatives += bool(accepted)
            self.misses.append((url, value, accepted))


def score(pages: Iterable[corpus.Page]) -> dict[str, Score]:
    """The score of each of `FIELDS`, by name."""
    scores = {scored.name: Score() for scored in FIELDS}
    for page in pages:
        if page.kind not in SUMMARIES:
            continue
        summary = SUMMARIES[page.kind](page.html, base_url=page.url)
        for scored in FIELDS:
            label = page.labels.get(scored.label)
            # Only on product pages does a missing label mean that the page has no such value.
            if scored.kind == page.kind and (label or page.kind == "product"):
                value = scored.value(summary) if summary else None
                scores[scored.name].add(page.url, value, scored.accepted(label) if label else [])
    return scores


def site(page: corpus.Page) -> str:
    """The name that a site has under all its domains: "example" for shop.example.co.uk and example.de."""
    labels = urlsplit(page.url).netloc.split(".")[:-1]
    while len(labels) > 1 and labels[-1] in ("ac", "co", "com", "gov", "net", "org"):
        labels.pop()
    return labels[-1] if labels else ""


def halves(pages: list[corpus.Page]) -> dict[str, list[corpus.Page]]:
    """The pages to work on, and those that are only scored. No site is in both."""
    working = {(page.kind, site(page)) for page in pages if zlib.crc32(urlsplit(page.url).netloc.encode()) % 2 == 0}
    return {
        "work": [page for page in pages if (page.kind, site(page)) in working],
        "held": [page for page in pages if (page.kind, site(page)) not in working],
    }


def print_scores(pages: list[corpus.Page]) -> None:
    whole = score(pages)
    sides = [score(side) for side in halves(pages).values()]
    print("| Field | F1 | Floor | Right | Wrong | Missed | Working half, held-out half |")
    print("| --- | --- | --- | --- | --- | --- | --- |")
    for scored in FIELDS:
        found = whole[scored.name]
        counts = f"{found.true_positives} | {found.false_positives} | {found.false_negatives}"
        split = ", ".join(f"{scores[scored.name].f1:.3f}" for scores in sides)
        print(f"| {scored.name} | {found.f1:.3f} | {FLOORS[scored.name]} | {counts} | {split} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=corpus.SHARED / "pages", help="labelled pages")
    parser.add_argument(
        "--misses",
        nargs="+",
        choices=[scored.name for scored in FIELDS],
        help="list fields' errors on the working half",
    )
    options = parser.parse_args()
    if not (options.folder / "index.jsonl").exists():
        raise SystemExit(f"{options.folder} has no index.jsonl of labelled pages")
    pages = corpus.pages(options.folder)
    if options.misses:
        scores = score(halves(pages)["work"])
        for name in options.misses:
            for url, value, accepted in scores[name].misses:
                print(f"{name}: {url}\n  found {value!r}\n  label {accepted!r}")
    else:
        print_scores(pages)


if __name__ == "__main__":
    main()
