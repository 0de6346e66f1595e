"""What the typed views cost a new process, and a type checker with no cache: `python -m bench.views`."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.support.corpus import ROOT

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


def main() -> None:
    runs = [subprocess.check_output([sys.executable, "-c", FIRST_FIND], cwd=ROOT).split() for _ in range(RUNS)]
    found, read = (statistics.median(map(float, column)) * 1000 for column in zip(*runs, strict=True))
    print(f"The import and a first find: {found:.1f} ms (median of {RUNS} processes)")
    print(f"With a name, a date and a price read: {read:.1f} ms")
    for checker in (["mypy", "--strict"], ["pyright", "--pythonpath", sys.executable]):
        ours, bare = cold_check(PROGRAM, *checker), cold_check("print()", *checker)
        print(f"A cold {checker[0]} run: {ours:.1f} s, against {bare:.1f} s for an empty program")


if __name__ == "__main__":
    main()
