"""The ranker, which gives each candidate for a field the probability that it is right.

A candidate's score is the sum of its features' weights, and the probabilities are a softmax over the scores and a
"none" that scores 0. Weights are whole hundredths and the exponential is a table, so every platform agrees to the bit.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from itertools import accumulate, repeat
from math import fsum
from operator import mul
from pathlib import Path
from typing import Any, NamedTuple

from .._entities import Node
from .visible.outline import VisibleElement

WEIGHTS_FILE = Path(__file__).with_name("weights.tsv")
BASE_RATE = "is a candidate at all"  # the feature that every candidate has

_DECAY = list(accumulate(repeat(0.9900498337491681, 2000), mul, initial=1.0))  # exp(-n / 100)
_ZEROS = repeat(0)


class Embedded(NamedTuple):
    """A value in a script's JSON."""

    path: tuple[str | int, ...]
    value: object
    offset: int  # of the script in the page


# Where a value occurs: a node's property, a meta's name or "<title>", an element, a script, or nowhere in the markup.
Origin = tuple[Node, str] | str | VisibleElement | Embedded | None
Mention = tuple[Sequence[str], str, Origin]  # one occurrence: its own features, its format and its origin


class Entry:
    """A candidate value, with all its occurrences.

    Its `features` add up over the occurrences, as agreeing sources do. Of the features that describe the surroundings
    of one occurrence, only those of the best occurrence count. `comparisons` hold it against the other candidates.
    """

    __slots__ = ("comparisons", "features", "mentions", "value")

    def __init__(self, value: Any, features: set[str], mentions: list[Mention]) -> None:
        self.value = value
        self.features = features
        self.mentions = mentions
        self.comparisons: Sequence[str] = ()

    @property
    def source(self) -> str:
        """The format of the first occurrence, which is the most trusted."""
        return self.mentions[0][1]


class Pool(dict[Hashable, Entry]):
    """A field's candidates, by a key that equal values share. `context` has the features that they all have."""

    context: tuple[str, ...] = ()

    def add(
        self, key: Hashable, value: Any, source: str, origin: Origin, shared: Iterable[str], own: Sequence[str] = ()
    ) -> Entry:
        """Add an occurrence of a value. `shared` features go to the value, and `own` ones to this occurrence."""
        entry = self.get(key)
        if entry is None:
            entry = self[key] = Entry(value, set(shared), [(own, source, origin)])
        else:
            entry.features.update(shared)
            entry.mentions.append((own, source, origin))
        return entry

    def snapshot(self) -> Pool:
        """Return a copy that later occurrences do not change."""
        pool = copy(self)
        for key, entry in self.items():
            pool[key] = Entry(entry.value, set(entry.features), list(entry.mentions))
            pool[key].comparisons = tuple(entry.comparisons)
        return pool


@dataclass(frozen=True)
class Model:
    """How a field is ranked. Fields with one `table` share its weights."""

    table: str
    sure: float = 0.9  # At this confidence the later, slower stages of the search are left out.
    least: float = 0.3  # Below this confidence the field stays empty.


def read_weights(text: str) -> dict[str, dict[str, int]]:
    """Read the lines `table, weight, feature` into weights in hundredths, by table and feature."""
    tables: dict[str, dict[str, int]] = {}
    for line in text.splitlines():
        if line and not line.startswith("#"):
            table, weight, feature = line.split("\t")
            tables.setdefault(table, {})[feature] = round(100 * float(weight))
    return tables


WEIGHTS = read_weights(WEIGHTS_FILE.read_text("utf-8"))


def probabilities(model: Model, pool: Pool) -> list[float]:
    """Return the probability of each candidate, in the pool's order."""
    weight = WEIGHTS[model.table].get
    common = sum(map(weight, pool.context, _ZEROS), weight(BASE_RATE, 0))
    scores = []
    for entry in pool.values():
        score = sum(map(weight, entry.features, _ZEROS), common) + sum(map(weight, entry.comparisons, _ZEROS))
        if len(entry.mentions) == 1:
            scores.append(score + sum(map(weight, entry.mentions[0][0], _ZEROS)))
        else:
            scores.append(score + max([sum(map(weight, own, _ZEROS)) for own, _, _ in entry.mentions]))
    scores.append(0)
    top, last = max(scores), len(_DECAY) - 1
    odds = [_DECAY[min(top - score, last)] for score in scores]
    total = fsum(odds)
    return [each / total for each in odds[:-1]]


def choose(model: Model, stages: Iterable[Pool]) -> tuple[Pool, Entry | None, float]:
    """Rank the pool after each stage of a search until one candidate is sure, or the stages end.

    Return that pool, its best candidate if it is likely enough, and the confidence. Of equals, the first wins.
    """
    pool, found, best = Pool(), [], 0.0
    for pool in stages:
        found = probabilities(model, pool) if pool else []
        best = max(found, default=0.0)
        if best >= model.sure:
            break
    return pool, list(pool.values())[found.index(best)] if best >= model.least else None, best


def best_mention(model: Model, entry: Entry) -> Mention:
    """Return the occurrence whose features count."""
    weight = WEIGHTS[model.table].get
    return max(entry.mentions, key=lambda mention: sum(map(weight, mention[0], _ZEROS)))


def reported(probability: float) -> float:
    """Round a probability down to three places, so that a field's never sum to over 1 and none is a certainty."""
    return min(int(1000 * probability), 999) / 1000
