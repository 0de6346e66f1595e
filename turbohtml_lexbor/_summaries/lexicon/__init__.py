"""The words that pages put around a value, with a file for each language.

A line is `topic: phrase, phrase`, and goes on in indented lines. `{a|b} c` stands for "a c" and "b c". `Phrases`
describes `*` and spaces. Every language is read on every page, since pages mix languages and misstate their own.
"""

from __future__ import annotations

import re
from functools import cache
from itertools import product
from pathlib import Path

_ALTERNATIVES = re.compile(r"\{([^}]*)\}")


@cache
def _topics() -> dict[str, list[str]]:
    topics: dict[str, list[str]] = {}
    for path in sorted(Path(__file__).parent.glob("*.txt")):
        for line in path.read_text("utf-8").replace("\n    ", " ").splitlines():
            if line and not line.startswith("#"):
                topic, _, listed = line.partition(": ")
                topics.setdefault(topic, []).extend(listed.split(", "))
    return topics


def phrases(*topics: str) -> list[str]:
    """Return the phrases of some topics, in all languages."""
    found: list[str] = []
    for topic in topics:
        for phrase in _topics()[topic]:
            if "{" in phrase:
                found += map("".join, product(*(piece.split("|") for piece in _ALTERNATIVES.split(phrase))))
            else:
                found.append(phrase)
    return found
