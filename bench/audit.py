"""Time `audit.check` from bytes beside npm's @adobe/structured-data-validator, and count the pages that raise.

Needs Node.js. The peer is installed under build/, and is handed the vocabulary, so that it fetches nothing.
The two sides take turns on a few pages at a time. The first round warms both up and does not count.
"""

import argparse
import json
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path

from tests.support import corpus
from turbohtml_lexbor import audit
from turbohtml_lexbor._vocabulary.schemaorg import DOMAINS, PARENTS, RANGES

PEER = ["@adobe/structured-data-validator@1.7.1", "@marbec/web-auto-extractor@2.2.1"]
PEER_FOLDER = corpus.ROOT / "build" / "audit-peer"
PAGES_IN_A_TURN = 20


def vocabulary() -> dict[str, object]:
    """The release, in the JSON-LD shape in which schema.org publishes it."""

    def named(names: tuple[str, ...]) -> list[dict[str, str]]:
        return [{"@id": f"schema:{name}"} for name in names]

    types = [
        {"@id": f"schema:{name}", "@type": "rdfs:Class", "rdfs:subClassOf": named(parents)}
        for name, parents in PARENTS.items()
    ]
    properties = [
        {
            "@id": f"schema:{name}",
            "@type": "rdf:Property",
            "schema:domainIncludes": named(DOMAINS[name]),
            "schema:rangeIncludes": named(RANGES[name]),
        }
        for name in DOMAINS
    ]
    return {"@graph": types + properties}


def our_turn(pages: list[corpus.Page]) -> dict[str, float]:
    findings = raised = 0
    start = time.process_time()
    for page in pages:
        try:
            findings += len(audit.check(page.html, base_url=page.url))
        except Exception:
            raised += 1
    return {"seconds": time.process_time() - start, "findings": findings, "raised": raised}


def measure(pages: list[corpus.Page], folder: Path, rounds: int) -> list[tuple[Counter[str], Counter[str]]]:
    """The totals of each round: ours, and the peer's."""
    files = [folder / "vocabulary.json", *(folder / f"{index}.html" for index in range(len(pages)))]
    for file, data in zip(files, [json.dumps(vocabulary()).encode(), *(page.html for page in pages)], strict=True):
        file.write_bytes(data)
    command = ["node", Path(__file__).with_name("audit_peer.mjs"), PEER_FOLDER, *files]
    totals = [(Counter[str](), Counter[str]()) for _ in range(rounds + 1)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as peer:
        for ours, theirs in totals:
            for start in range(0, len(pages), PAGES_IN_A_TURN):
                ours.update(our_turn(pages[start : start + PAGES_IN_A_TURN]))
                print([start, start + PAGES_IN_A_TURN], file=peer.stdin, flush=True)
                theirs.update(json.loads(peer.stdout.readline()))
    return totals[1:]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="?", type=Path, default=corpus.default_folder())
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    if not (PEER_FOLDER / "node_modules").is_dir():
        subprocess.run(["npm", "install", "--ignore-scripts", "--silent", "--prefix", PEER_FOLDER, *PEER], check=True)
    pages = corpus.pages(arguments.pages)
    with tempfile.TemporaryDirectory() as folder:
        totals = measure(pages, Path(folder), arguments.rounds)
    totals.sort(key=lambda pair: pair[1]["seconds"] / pair[0]["seconds"])
    ratios = [theirs["seconds"] / ours["seconds"] for ours, theirs in totals]
    print(f"| {len(pages)} pages | ms a page | Findings | Pages that raise |\n| --- | --- | --- | --- |")
    for name, total in zip(["audit.check", PEER[0]], totals[len(totals) // 2], strict=True):
        print(f"| {name} | {1000 * total['seconds'] / len(pages):.2f} | {total['findings']:,} | {total['raised']} |")
    print(f"\n{ratios[len(ratios) // 2]:.1f} times as fast in the median round ({ratios[0]:.1f} to {ratios[-1]:.1f}).")


if __name__ == "__main__":
    main()
