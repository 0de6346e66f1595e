"""Compare the drop-in with extruct on real pages. Prints the agreement for each syntax, and the pages that differ."""

import argparse
import codecs
import json
import logging
import warnings
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import extruct
import lxml.etree
import pytest

import turbohtml_lexbor as turbohtml
from tests.support import corpus
from turbohtml_lexbor import extruct as ours

MAY_HOLD_MORE = {"json-ld", "opengraph"}


def require_current_libxml2() -> None:
    """Skip a test that needs libxml2's tokenizer to follow the HTML Standard. lxml for Windows has an older one."""
    if lxml.etree.LIBXML_VERSION < (2, 14):
        pytest.skip("extruct's tree for malformed markup is another one before libxml2 2.14")


def canonical_graph(nodes: list[dict[str, Any]]) -> list[str]:
    """Expanded JSON-LD with no order, and with each blank node named after what surrounds it."""
    edges = [
        (node["@id"], key, value) for node in nodes for key, values in node.items() if key != "@id" for value in values
    ]
    names: dict[str, str] = {}

    def named(value: Any) -> Any:
        if isinstance(value, str):
            return names.get(value, "_:") if value.startswith("_:") else value
        if "@list" in value:
            return [named(member) for member in value["@list"]]
        return {"@id": named(value["@id"])} if "@id" in value else value

    for _ in range(4):
        around: dict[str, list[str]] = {}
        for subject, key, value in edges:
            around.setdefault(subject, []).append(json.dumps([key, named(value)], sort_keys=True))
            if isinstance(value, dict) and "@id" in value:
                around.setdefault(value["@id"], []).append(json.dumps([named(subject), key]))
        names = {name: f"_:{hash(tuple(sorted(facts)))}" for name, facts in around.items()}
    return sorted({json.dumps([named(subject), key, named(value)], sort_keys=True) for subject, key, value in edges})


def holds(found: Any, expected: Any) -> bool:
    """Whether all that is expected is there, in order, perhaps among more."""
    if isinstance(expected, dict) and isinstance(found, dict):
        return all(key in found and holds(found[key], value) for key, value in expected.items())
    if isinstance(expected, list) and isinstance(found, list):
        rest = iter(found)
        return all(any(holds(candidate, value) for candidate in rest) for value in expected)
    return bool(found == expected)


def agrees(syntax: str, found: list[Any], expected: list[Any]) -> bool:
    if syntax == "rdfa":
        return canonical_graph(found) == canonical_graph(expected)
    return holds(found, expected) if syntax in MAY_HOLD_MORE else found == expected


def finds_something(syntax: str, items: list[Any]) -> bool:
    return any(any(item.values()) for item in items) if syntax == "dublincore" else bool(items)


def as_given_to_extruct(html: bytes) -> bytes:
    """extruct garbles a page that is not UTF-8, where we follow its declaration, so it gets such a page recoded."""
    try:
        html.decode()
    except UnicodeDecodeError:
        return codecs.BOM_UTF8 + html.decode(turbohtml.parse(html).encoding or "", "replace").encode()
    return html


def extruct_results(page: corpus.Page, uniform: bool) -> dict[str, list[Any]]:
    """A syntax on which extruct fails is left out."""
    read = partial(extruct.extract, as_given_to_extruct(page.html), page.url, errors="ignore")
    try:
        return read(uniform=uniform)
    except KeyError:  # from making a failed syntax uniform
        return read(uniform=uniform, syntaxes=list(read()))


def compare(pages: list[corpus.Page], uniform: bool) -> Iterator[tuple[str, corpus.Page, bool]]:
    """(syntax, page, whether the two agree), wherever either finds something."""
    for page in pages:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            expected = extruct_results(page, uniform)
        for syntax, found in ours.extract(page.html, page.url, errors="ignore", uniform=uniform).items():
            theirs = expected.get(syntax, [])
            if finds_something(syntax, found) or finds_something(syntax, theirs):
                yield syntax, page, agrees(syntax, found, theirs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=corpus.default_folder())
    pages = corpus.pages(parser.parse_args().folder)
    logging.disable(logging.CRITICAL)
    counts: Counter[tuple[str, bool, bool]] = Counter()
    differing: dict[str, dict[str, None]] = {}
    for uniform in (False, True):
        for syntax, page, agreed in compare(pages, uniform):
            counts[syntax, uniform, agreed] += 1
            if not agreed:
                differing.setdefault(syntax, {})[page.name] = None

    def cell(syntax: str, uniform: bool) -> str:
        same, total = counts[syntax, uniform, True], counts[syntax, uniform, True] + counts[syntax, uniform, False]
        return f"{same} of {total} ({same / total:.1%})" if total else "none found"

    print("| Syntax | Pages that agree | With `uniform` |\n| --- | --- | --- |")
    for syntax in ours.SYNTAXES:
        print(f"| {syntax} | {cell(syntax, False)} | {cell(syntax, True)} |")
    for syntax, names in differing.items():
        print(f"\n{syntax} differs on:", *names, sep="\n  ")


if __name__ == "__main__":
    main()
