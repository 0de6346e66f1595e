"""JSON-LD to quads on the real pages: how ours differ from PyLD's, and the time beside PyLD and pyoxigraph.

Every side starts from a parsed page and has schema.org's context in memory. The peers are handed the text of only those
blocks that they can convert. pyoxigraph is at its best with the terms that a block uses inlined, so it gets that.
"""

import statistics
import time
import warnings
from collections.abc import Callable
from typing import Any

from pyld import jsonld

import turbohtml_lexbor as turbohtml
from tests.support import corpus
from tests.support.json_ld_peers import blocks_of, differences, oxigraph_quads, pyld_dataset, with_terms_inlined

ROUNDS = 5


def converts(convert: Callable[[], object]) -> bool:
    try:
        convert()
    except (ValueError, SyntaxError, jsonld.JsonLdError):
        return False
    return True


def contenders(pages: list[corpus.Page]) -> dict[str, Callable[[], None]]:
    documents = [(turbohtml.parse(page.html), page.url) for page in pages]
    texts = [(text, page.url) for page in pages for text in blocks_of(page)]
    texts = [block for block in texts if converts(lambda block=block: pyld_dataset(*block))]
    inlined = [(with_terms_inlined(text), url) for text, url in texts]
    inlined = [block for block in inlined if converts(lambda block=block: oxigraph_quads(*block))]

    def each(convert: Callable[[Any, str], object], inputs: list[tuple[Any, str]]) -> Callable[[], None]:
        def run() -> None:
            for source, url in inputs:
                convert(source, url)

        return run

    return {
        "turbohtml": each(lambda document, url: document.graph(url, formats=["json_ld"]).quads, documents),
        "pyoxigraph": each(oxigraph_quads, inlined),
        "PyLD": each(pyld_dataset, texts),
    }


def main() -> None:
    pages = corpus.pages(corpus.default_folder())
    print("| `errors` | Difference from PyLD | Blocks |\n| --- | --- | --- |")
    for errors in ("skip", "repair"):
        for kind, count in differences(pages, errors).most_common():
            print(f"| {errors} | {kind} | {count} |")

    warnings.simplefilter("ignore")
    runs = contenders(pages)
    times: dict[str, list[float]] = {name: [] for name in runs}
    for _ in range(ROUNDS):
        for name, run in runs.items():
            start = time.process_time()
            run()
            times[name].append((time.process_time() - start) / len(pages))
    print("\n| JSON-LD to quads | CPU ms a page | Times ours |\n| --- | --- | --- |")
    for name, taken in times.items():
        ratio = statistics.median(theirs / ours for theirs, ours in zip(taken, times["turbohtml"], strict=True))
        print(f"| {name} | {statistics.median(taken) * 1000:.3f} | {ratio:.1f} |")


if __name__ == "__main__":
    main()
