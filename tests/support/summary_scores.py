"""Score summaries against the labels of the real pages. `scripts/fit_summaries.py` does so by cross-validation."""

import math
import random
import unicodedata
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any
from urllib.parse import urlsplit

from tests.support import corpus

SUMMARY_OF = {"product": "product", "listing": "product", "recipe": "recipe", "web": "article", "news": "article"}
SURE = 0.9


def labelled_pages() -> list[corpus.Page]:
    return corpus.pages(corpus.SHARED / "pages") + corpus.pages(corpus.SHARED / "labelled")


def site(page: corpus.Page) -> str:
    """Return the name that a site has under all its domains: "example" for shop.example.co.uk and example.de."""
    labels = urlsplit(page.url).netloc.split(".")[:-1]
    while len(labels) > 1 and labels[-1] in ("ac", "co", "com", "gov", "net", "org"):
        labels.pop()
    return labels[-1] if labels else ""


def fold_of(page: corpus.Page, folds: int) -> int:
    """Return the page's fold, which is that of all its site's pages."""
    return zlib.crc32(site(page).encode()) % folds


def letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def comparable(name: str, value: Any) -> Any:
    """Return the form in which a field's value is compared with a label, or None if it is empty."""
    if value is None or value == []:
        return None
    if name == "price":
        return Decimal(value)
    if name == "published":
        return str(value)[:10]
    if name == "authors":
        return frozenset(map(letters, value.split(";") if isinstance(value, str) else value))
    if name == "total_time":
        return value if isinstance(value, int | float) else value.total_seconds() / 60
    return letters(value if isinstance(value, str) else "".join(value))


@dataclass(frozen=True)
class Field:
    kind: str  # of the summary
    name: str
    label: str

    def __str__(self) -> str:
        return f"{self.kind} {self.name}"

    def accepted(self, page: corpus.Page) -> list[Any]:
        """Return the values that are right for a page, or none if it does not have this label."""
        label = page.labels.get(self.label) if SUMMARY_OF[page.kind] == self.kind else None
        if not label:
            return []
        values = label if page.kind == "product" else [label]
        if self.name == "currency":  # A sign such as "$" names no one currency.
            values = [code for code in values if len(code) == 3 and code.isascii() and code.isupper()]
        return [comparable(self.name, value) for value in values]


FIELDS = [
    Field("article", "title", "title"),
    Field("article", "published", "date"),
    Field("article", "authors", "author"),
    *(Field("product", name, name) for name in ("price", "currency", "availability", "sku", "brand", "gtin")),
    *(Field("recipe", name, name) for name in ("title", "ingredients", "total_time")),
]


@dataclass(frozen=True)
class Answer:
    page: corpus.Page
    value: Any  # None where there is no answer
    is_right: bool
    confidence: float | None


@dataclass
class Score:
    """One field's answers, for the pages that have its label."""

    answers: list[Answer] = field(default_factory=list)

    @property
    def f1(self) -> float:
        """Twice the right answers, over the answers given and the pages labelled."""
        given = sum(answer.value is not None for answer in self.answers)
        return 2 * sum(answer.is_right for answer in self.answers) / (given + len(self.answers) or 1)

    def interval(self, samples: int = 1000) -> tuple[float, float]:
        """Return the 95% interval of F1, by a bootstrap over sites."""
        sites: dict[str, list[int]] = defaultdict(lambda: [0, 0])
        for answer in self.answers:
            counts = sites[site(answer.page)]
            counts[0] += 2 * answer.is_right
            counts[1] += 1 + (answer.value is not None)
        choices, groups = random.Random(0).choices, [sites[name] for name in sorted(sites)]
        totals = ([*map(sum, zip(*choices(groups, k=len(groups)), strict=True))] for _ in range(samples))
        scores = sorted(right / total for right, total in totals)
        return scores[samples // 40], scores[-samples // 40]

    def band(self, low: float, high: float = math.inf) -> tuple[float, float, float]:
        """Return the share of pages whose confidence is in a range, their mean confidence, and the share right."""
        found = [(c, a.is_right) for a in self.answers if (c := a.confidence) is not None and low <= c < high]
        count = len(found) or math.nan
        return len(found) / len(self.answers), sum(c for c, _ in found) / count, sum(r for _, r in found) / count


def score(
    pages: Iterable[corpus.Page], summarize: Callable[[str, corpus.Page], Any], scores: dict[Field, Score] | None = None
) -> dict[Field, Score]:
    """Add each labelled page to the scores. `summarize` takes the kind of summary and the page."""
    scores = defaultdict(Score) if scores is None else scores
    for page in pages:
        wanted = {scored: accepted for scored in FIELDS if (accepted := scored.accepted(page))}
        summary = summarize(SUMMARY_OF[page.kind], page) if wanted else None
        for scored, accepted in wanted.items():
            value = getattr(summary, scored.name, None) or None
            confidence = getattr(summary, "confidence", {}).get(scored.name)
            scores[scored].answers.append(Answer(page, value, comparable(scored.name, value) in accepted, confidence))
    return scores
