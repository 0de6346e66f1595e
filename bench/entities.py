"""Time `schema.entities`: `python -m bench.entities [--against FOLDER]`.

FOLDER is a built checkout of another release, whose package is `turbohtml`. The two take turns on a few pages at a
time, so that they meet the same machine, and each figure is the best of the rounds.
"""

import argparse
import gc
import importlib
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from time import process_time
from types import ModuleType

from . import corpus

PAGES_IN_A_TURN = 20
ROUNDS = 5


def seconds(package: ModuleType, pages: Sequence[corpus.Page], parsed: bool) -> float:
    entities: Callable[..., object] = importlib.import_module(f"{package.__name__}.schema").entities
    sources = [package.parse(page.html) if parsed else page.html for page in pages]
    gc.collect()  # or one side would pay for the other's garbage
    start = process_time()
    for source, page in zip(sources, pages, strict=True):
        entities(source, base_url=page.url)
    return process_time() - start


def milliseconds(packages: Sequence[ModuleType], pages: Sequence[corpus.Page], parsed: bool) -> list[float]:
    """For a page, with each package."""
    totals = [0.0] * len(packages)
    for start in range(0, len(pages), PAGES_IN_A_TURN):
        turn = pages[start : start + PAGES_IN_A_TURN]
        rounds = [[seconds(package, turn, parsed) for package in packages] for _ in range(ROUNDS)]
        totals = [total + min(times) for total, *times in zip(totals, *rounds, strict=True)]
    return [1000 * total / len(pages) for total in totals]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", type=Path, metavar="FOLDER")
    parser.add_argument("--pages", type=Path, default=corpus.default_folder())
    arguments = parser.parse_args()
    packages = [importlib.import_module("turbohtml_lexbor")]
    if arguments.against:
        sys.path.insert(0, str(arguments.against))
        packages.append(importlib.import_module("turbohtml"))
    pages = corpus.pages(arguments.pages)
    for label, parsed in (("a parsed page", True), ("bytes", False)):
        ours, *others = milliseconds(packages, pages, parsed)
        compared = "".join(f", against {other:.3f} ms: {other / ours:.1f} times as fast" for other in others)
        print(f"entities from {label}, {len(pages)} pages: {ours:.3f} ms a page{compared}")


if __name__ == "__main__":
    main()
