"""The ranker, which chooses among a field's candidates by the fitted weights of their features."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from .._entities import Node
from .pool import Entry, Pool
from .visible.outline import VisibleElement

WEIGHTS_FILE = Path(__file__).with_name("weights.tsv")


class Embedded(NamedTuple):
    """A value in a script's JSON."""

    path: tuple[str | int, ...]
    value: object
    offset: int  # of the script in the page


# Where a value occurs: a node's property, a meta's name or "<title>", an element, a script, or nowhere in the markup.
Origin = tuple[Node, str] | str | VisibleElement | Embedded | None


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


def choose(model: Model, stages: Iterable[Pool]) -> tuple[Pool | None, Entry | None, float]:
    """Rank the pool after each stage of a search until one candidate is sure, or the stages end.

    Return that pool, its best candidate if it is likely enough, and the confidence. Of equals, the first wins.
    """
    pool, best = None, 0.0
    for pool in stages:
        found = pool.probabilities(WEIGHTS[model.table]) if pool else [0.0]
        if (best := max(found)) >= model.sure:
            break
    return pool, list(pool.values())[found.index(best)] if pool and best >= model.least else None, best


def reported(probability: float) -> float:
    """Round a probability down to three places, so that a field's never sum to over 1 and none is a certainty."""
    return min(int(1000 * probability), 999) / 1000
