"""Small model-labelled pages, which are both regression tests of the summaries and training data for their ranker.

They carry what the real pages lack, such as rare labels and languages. No reported score includes them.
"""

import functools
import importlib
import itertools
from collections.abc import Callable, Iterator
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from tests.support import corpus
from turbohtml_lexbor import schema

CASES = corpus.json_lines(corpus.ROOT / "tests" / "summaries" / "summary-faults.jsonl")

_MODULES = ("article", "bylines", "summaries", "product", "shown_price", "recipe")
_TESTS: list[Callable[..., Iterator["Example"]]] = []


class Example:
    """A page with the values that some of its summary's fields must have. With none, it must have no summary."""

    def __init__(self, kind: str, html: str, url: str | None = None, locale: str | None = None, /, **fields: Any):
        self.kind, self.html, self.url, self.locale, self.fields = kind, html, url, locale, fields

    def check(self) -> None:
        record = getattr(schema, self.kind)(self.html, base_url=self.url, locale=self.locale)
        assert (record is not None) == bool(self.fields), f"got {record!r}"
        for name, expected in self.fields.items():
            found = getattr(record, name)
            if isinstance(found, Decimal) and isinstance(expected, str):
                found = str(found)
            elif isinstance(found, datetime) and type(expected) is date:
                found = found.date()
            assert found == expected, f"{name} is {found!r}, not {expected!r}"


def labelled(examples: Callable[..., Iterator[Example]]) -> Callable[..., None]:
    """Turn a generator of examples, which may be parametrized, into a test that checks them."""
    _TESTS.append(examples)

    def test(**arguments: Any) -> None:
        for example in examples(**arguments):
            example.check()

    return functools.update_wrapper(test, examples)


def all_examples() -> Iterator[Example]:
    for name in _MODULES:
        importlib.import_module(f"tests.summaries.test_{name}")
    for test in _TESTS:
        tables = []
        for mark in getattr(test, "pytestmark", ()):
            names, rows = mark.args
            tables.append(
                [{names: row} if isinstance(names, str) else dict(zip(names, row, strict=True)) for row in rows]
            )
        for rows in itertools.product(*tables):
            yield from test(**{name: value for row in rows for name, value in row.items()})
    for case in CASES:
        if case["call"] != "preview":
            fields = {} if case.get("has_record") is False else {case["field"]: case["expected"]}
            yield Example(case["call"], case["html"], case["base_url"], **fields)
