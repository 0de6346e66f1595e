"""Time each summary from bytes beside the peers that do its job: `python -m bench.summary_speed`."""

import argparse
import json
import pickle
import statistics
import subprocess
import time
from pathlib import Path

from tests.support import corpus
from turbohtml_lexbor import schema

# For each kind of page: our summary, and each peer's name, imports and call.
RACES = {
    "web": (
        schema.article,
        [
            ("PyPI's turbohtml, `parse().article()`", ["turbohtml"], "turbohtml.parse(html).article()"),
            ("trafilatura, `extract_metadata`", ["trafilatura"], "trafilatura.extract_metadata(html, default_url=url)"),
        ],
    ),
    "recipe": (
        schema.recipe,
        [
            (
                "recipe-scrapers, generic mode",
                ["recipe_scrapers"],
                "recipe_scrapers.SchemaScraperFactory.generate(html, url).to_json()",
            )
        ],
    ),
    # No peer chooses a product, so this one only reads the markup that a product would be chosen from.
    "product": (
        schema.product,
        [("PyPI's turbohtml, `parse().structured_data()`", ["turbohtml"], "turbohtml.parse(html).structured_data()")],
    ),
}


def race(kind: str, pages: list[corpus.Page], python: str, rounds: int) -> None:
    """Print a row for each peer. The sides take turns, since a machine's speed drifts."""
    summary, peers = RACES[kind]
    command = [python, "-I", str(Path(__file__).with_name("worker.py"))]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as worker:
        assert worker.stdin and worker.stdout
        worker.stdin.write(pickle.dumps({"bytes": [(page.html, page.url) for page in pages]}))
        for name, imports, call in peers:
            job = {"imports": imports, "call": call, "setup": "", "repeats": 1, "input": "bytes", "threads": 0}
            ours, theirs = [], []
            for _ in range(rounds + 1):
                worker.stdin.write(json.dumps(job).encode() + b"\n")
                worker.stdin.flush()
                theirs.append(sum(json.loads(worker.stdout.readline())["seconds"]))
                start = time.process_time()
                for page in pages:
                    summary(page.html, base_url=page.url)
                ours.append(time.process_time() - start)
            del ours[0], theirs[0]  # which load the tables
            ratio = statistics.median(other / own for own, other in zip(ours, theirs, strict=True))
            own, other = (1000 * statistics.median(seconds) / len(pages) for seconds in (ours, theirs))
            print(f"| `{summary.__name__}` | {len(pages)} | {own:.2f} | {name} | {other:.2f} | {ratio:.2f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=corpus.SHARED / "pages", help="labelled pages")
    parser.add_argument("--rival", default=corpus.ROOT / ".venv-rivals/bin/python", help="a Python that has the peers")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    if not (options.folder / "index.jsonl").exists():
        raise SystemExit(f"{options.folder} has no index.jsonl of labelled pages")
    print("| Call | Pages | Ours, ms a page | Peer | Its ms a page | Times as fast |")
    print("| --- | --- | --- | --- | --- | --- |")
    for kind in RACES:
        if pages := [page for page in corpus.pages(options.folder) if page.kind == kind]:
            race(kind, pages, str(options.rival), options.rounds)


if __name__ == "__main__":
    main()
