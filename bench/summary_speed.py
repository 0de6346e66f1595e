"""Time each summary from bytes beside the rival's raw extraction of the same pages: `python -m bench.summary_speed`."""

import argparse
import json
import pickle
import statistics
import subprocess
import time
from pathlib import Path

from tests.support import corpus
from tests.support.summary_scores import SUMMARIES

RIVAL = {"imports": ["turbohtml"], "call": "turbohtml.parse(html).structured_data()", "setup": "", "repeats": 1}


def compare(kind: str, pages: list[corpus.Page], python: str, rounds: int) -> str:
    """A row of the table. The two sides take turns, since a machine's speed drifts."""
    summary = SUMMARIES[kind]
    command = [python, "-I", str(Path(__file__).with_name("worker.py"))]
    ours, theirs = [], []
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as rival:
        assert rival.stdin and rival.stdout
        rival.stdin.write(pickle.dumps({"bytes": [(page.html, page.url) for page in pages]}))
        for _ in range(rounds + 1):
            rival.stdin.write(json.dumps({**RIVAL, "input": "bytes"}).encode() + b"\n")
            rival.stdin.flush()
            theirs.append(sum(json.loads(rival.stdout.readline())["seconds"]))
            start = time.process_time()
            for page in pages:
                summary(page.html, base_url=page.url)
            ours.append(time.process_time() - start)
    del ours[0], theirs[0]  # which load the tables
    ratio = statistics.median(other / own for own, other in zip(ours, theirs, strict=True))
    own, other = (1000 * statistics.median(seconds) / len(pages) for seconds in (ours, theirs))
    return f"| `{summary.__name__}` | {len(pages)} | {own:.2f} | {other:.2f} | {ratio:.2f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=corpus.SHARED / "pages", help="labelled pages")
    parser.add_argument("--rival", default=corpus.ROOT / ".venv-rivals/bin/python", help="a Python that has the rival")
    parser.add_argument("--rounds", type=int, default=9)
    options = parser.parse_args()
    if not (options.folder / "index.jsonl").exists():
        raise SystemExit(f"{options.folder} has no index.jsonl of labelled pages")
    print("| Call | Pages | Ours, ms a page | `parse().structured_data()` of PyPI's turbohtml | Times as fast |")
    print("| --- | --- | --- | --- | --- |")
    for kind in SUMMARIES:
        if pages := [page for page in corpus.pages(options.folder) if page.kind == kind]:
            print(compare(kind, pages, str(options.rival), options.rounds))


if __name__ == "__main__":
    main()
