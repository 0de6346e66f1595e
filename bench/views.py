"""What entities and typed views cost a call, a new process and a type checker: `python -m bench.views`."""

import gc
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from functools import partial
from operator import attrgetter
from pathlib import Path

from tests.support.corpus import ROOT
from turbohtml_lexbor import extract, schema, schemaorg

PAGE = ROOT / "docs" / "examples" / "whats-on.html"
RUNS = 21
FIRST_FIND = f"""
import time
page = open({str(PAGE)!r}, "rb").read()
start = time.perf_counter()
from turbohtml_lexbor import schemaorg
[event] = schemaorg.find(page, schemaorg.Event)
found = time.perf_counter()
assert event.name and event.startDate and event.offers.price
print(found - start, time.perf_counter() - start)
"""
PROGRAM = """
from turbohtml_lexbor import schemaorg
for event in schemaorg.find("", schemaorg.Event):
    print(event.startDate, event.all.performer)
"""


def cold_check(program: str, *checker: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "program.py").write_text(program)
        start = time.perf_counter()
        command = [sys.executable, "-m", *checker, "program.py"]
        subprocess.run(
            command, cwd=folder, env={**os.environ, "PYTHONPATH": str(ROOT)}, capture_output=True, check=True
        )
        return time.perf_counter() - start


def seconds(call: Callable[[], object], number: int) -> float:
    return min(timeit.repeat(call, "gc.enable()", time.process_time, 3, number, {"gc": gc})) / number


def festival(count: int) -> bytes:
    """Return a page on which a festival and each of its events refer to each other."""
    events = [{"@type": "Event", "@id": f"#{i}", "name": f"Gig {i}", "superEvent": {"@id": "#f"}} for i in range(count)]
    whole = {"@type": "Festival", "@id": "#f", "subEvent": [{"@id": event["@id"]} for event in events]}
    block = json.dumps({"@context": "https://schema.org", "@graph": [whole, *events]})
    return f'<script type="application/ld+json">{block}</script>'.encode()


def time_calls() -> None:
    for name, html in {PAGE.name: PAGE.read_bytes(), "500 events": festival(500), "50,000": festival(50_000)}.items():
        raw, *others = (
            seconds(partial(*call), 1 + 1_000_000 // len(html))
            for call in [
                (extract.structured_data, html),
                (schema.entities, html),
                (schemaorg.find, html, schemaorg.Event),
            ]
        )
        print(f"{name}: entities {others[0] / raw:.1f}, find {others[1] / raw:.1f} times structured_data's time")
    [event] = schemaorg.find(PAGE, schemaorg.Event)
    for path in ("name", "startDate", "offers.price", "all.performer"):
        print(f"event.{path}: {seconds(partial(attrgetter(path), event), 10_000) * 1e6:.2f} µs")


def main() -> None:
    time_calls()
    runs = [subprocess.check_output([sys.executable, "-c", FIRST_FIND], cwd=ROOT).split() for _ in range(RUNS)]
    found, read = (statistics.median(map(float, column)) * 1000 for column in zip(*runs, strict=True))
    print(f"The import and a first find: {found:.1f} ms (median of {RUNS} processes)")
    print(f"With a name, a date and a price read: {read:.1f} ms")
    for checker in (["mypy", "--strict"], ["pyright", "--pythonpath", sys.executable]):
        ours, bare = cold_check(PROGRAM, *checker), cold_check("print()", *checker)
        print(f"A cold {checker[0]} run: {ours:.1f} s, against {bare:.1f} s for an empty program")


if __name__ == "__main__":
    main()
