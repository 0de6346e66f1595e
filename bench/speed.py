"""`make bench`: turbohtml beside its rivals, on the same pages in one run. docs/benchmarks.md has the method."""

import json
import os
import pickle
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pytest

from bench import chart
from tests.support import corpus

FOLDER = Path(os.environ.get("TURBOHTML_PAGES") or corpus.default_folder())
PAGES = [(page.html, page.url) for page in corpus.pages(FOLDER)]
RIVALS = str(corpus.ROOT / ".venv-rivals" / "bin" / "python")
URL = "https://example.com/"
SMALL = [(page.html, page.url) for page in corpus.pages(corpus.EXAMPLES)]
THREE = "syntaxes=['json-ld', 'microdata', 'opengraph']"


@dataclass(frozen=True)
class Call:
    python: str
    imports: tuple[str, ...]
    call: str
    input: str = "bytes"
    repeats: int = 1
    rounds: int = 7
    setup: str = ""
    threads: int = 0  # if set, the worker gives the wall-clock time with so many threads


def ours(call: str, input: str = "bytes", repeats: int = 1, setup: str = "") -> Call:
    imports = tuple(f"turbohtml_lexbor.{module}" for module in ("extruct", "schemaorg"))
    return Call(sys.executable, imports, f"turbohtml_lexbor.{call}", input, repeats, setup=setup)


def rival(call: str, input: str = "bytes", repeats: int = 1) -> Call:
    return Call(RIVALS, ("turbohtml",), f"turbohtml.{call}", input, repeats)


def extruct(arguments: str, rounds: int) -> Call:
    quiet = "import logging, warnings; logging.disable(); warnings.simplefilter('ignore')"
    return Call(RIVALS, ("extruct",), f"extruct.extract(html, {arguments})", rounds=rounds, setup=quiet)


ONE_CALL = ours("extract.structured_data(html)")
RIVAL = rival("parse(html).structured_data()")
EXTRUCT = extruct("url, errors='ignore'", rounds=1)
DROP_IN = ours("extruct.extract(html, url, errors='ignore')")
LEXBOR = Call(RIVALS, ("selectolax.lexbor",), "selectolax.lexbor.LexborHTMLParser(html)")
PLAIN = ours("parse(html)", setup="turbohtml_lexbor._html.parser.use_shortcuts('plain')")
TWO_FORMATS = ours("extract.structured_data(html, formats=['json_ld', 'opengraph'])")
# frostwork is told that the bytes are UTF-8, and gives the metas as two lists, so it has the less to do.
FROSTWORK = Call(
    RIVALS,
    ("frostwork", "json"),
    "scan(html)",
    setup="""
QUERIES = ['script[type="application/ld+json"]::text']
QUERIES += ['meta[property]::attr(property)', 'meta[property]::attr(content)']
def scan(html):
    for block in frostwork.extract(html, QUERIES, "utf-8")[0]:
        try:
            json.loads(block)
        except ValueError:
            pass
""",
)
PYPI = "PyPI's turbohtml"

# (what we run, what the other side runs): (our call, theirs)
COMPARISONS = {
    ("`extract.structured_data`, bytes", PYPI): (ONE_CALL, RIVAL),
    ("`extract.structured_data`, `str`", PYPI): (
        ours("extract.structured_data(html)", "str"),
        rival("parse(html).structured_data()", "str"),
    ),
    ("`parse().structured_data()`, bytes", PYPI): (ours("parse(html).structured_data()"), RIVAL),
    ("`extract.opengraph`, bytes", PYPI): (ours("extract.opengraph(html)"), rival("parse(html).opengraph()")),
    ("`extract.structured_data`, the ten example pages", PYPI): (
        ours("extract.structured_data(html)", "small", 500),
        rival("parse(html).structured_data()", "small", 500),
    ),
    ("JSON-LD and OpenGraph", "frostwork"): (TWO_FORMATS, FROSTWORK),
    ("drop-in, all syntaxes", "extruct"): (DROP_IN, EXTRUCT),
    ("drop-in, three syntaxes", "extruct"): (
        ours(f"extruct.extract(html, url, errors='ignore', {THREE})"),
        extruct(f"url, errors='ignore', {THREE}", rounds=3),
    ),
}

METHODS = """structured_data() json_ld() microdata() opengraph() opengraph_tags() rdfa() rdfa_triples() dublin_core()
microformats() mf2() embedded_json() graph() entities() find(turbohtml_lexbor.schemaorg.Thing) check() preview()
product() products() article() recipe() select('a[href]') select_one('body').text select_one('body').html""".split()
EVERY_CALL = [
    "parse(html, base_url=url)",
    *(f"parse(html, base_url=url).{method}" for method in METHODS),
    "parse(html, base_url=url).graph().to_nquads()",
    "extract.structured_data(html, url)",
    "extract.structured_data(html, url).to_dict()",
    "extract.microdata(html, url)",
    "extract.opengraph(html, url)",
    "extruct.extract(html, url, errors='ignore')",
    "extruct.extract(html, url, errors='ignore', uniform=True)",
    "extruct.extract(html, url, errors='ignore', return_html_node=True)",
]
THREADED_CALLS = [
    "parse(html)",
    "extract.structured_data(html, url)",
    "extruct.extract(html, url, errors='ignore')",
    *(f"parse(html, base_url=url).{method}()" for method in ("graph", "entities", "product", "article")),
]
ITEM = b"<p itemscope itemtype=https://schema.org/Thing><b itemprop=name>A thing</b></p>"
MEDIAN_PAGE = sorted((html for html, _ in PAGES), key=len)[len(PAGES) // 2]


class Worker:
    """A process of bench/worker.py."""

    def __init__(self, python: str, inputs: dict[str, list[tuple[Any, str]]]) -> None:
        command = [python, "-I", str(Path(__file__).with_name("worker.py"))]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.send(pickle.dumps(inputs))

    def send(self, data: bytes) -> None:
        assert self.process.stdin
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def run(self, call: Call) -> dict[str, Any]:
        assert self.process.stdout
        self.send(json.dumps(vars(call)).encode() + b"\n")
        answer: dict[str, Any] = json.loads(self.process.stdout.readline())
        return answer

    def __enter__(self) -> "Worker":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.communicate()


class Clock:
    """This process's CPU time plus what the workers report, so that pytest-benchmark times their calls alone."""

    reported = 0.0

    def __call__(self) -> float:
        return time.process_time() + self.reported


CLOCK = Clock()
CLOCK.__name__ = "worker_cpu_time"  # type: ignore[attr-defined]
INPUTS: dict[str, list[tuple[Any, str]]] = {"bytes": PAGES, "small": SMALL}
BEST: dict[Call, list[float]] = {}  # each page's seconds, in the call's fastest round


def run_round(worker: Worker, call: Call) -> None:
    seconds = worker.run(call)["seconds"]
    CLOCK.reported += sum(seconds) * call.repeats
    BEST[call] = min(BEST.get(call, seconds), seconds, key=sum)


def milliseconds(call: Call) -> float:
    return statistics.fmean(BEST[call]) * 1000


@pytest.mark.benchmark(timer=CLOCK)
@pytest.mark.parametrize(
    ("timed", "beside"),
    [*COMPARISONS.values(), (ONE_CALL, LEXBOR), (ONE_CALL, PLAIN)],
    ids=[*(name.replace("`", "") for name, _ in COMPARISONS), "beside lexbor", "beside no shortcuts"],
)
def test_speed(benchmark: Any, timed: Call, beside: Call) -> None:
    """pytest-benchmark lists our side. The other runs between its rounds, so both meet the same load."""
    rounds_left = iter(range(beside.rounds))
    with Worker(timed.python, INPUTS) as first, Worker(beside.python, INPUTS) as second:

        def run_other_side() -> None:
            if next(rounds_left, None) is not None:
                run_round(second, beside)

        benchmark.pedantic(lambda: run_round(first, timed), setup=run_other_side, rounds=timed.rounds)
    benchmark.extra_info["times as fast"] = milliseconds(beside) / milliseconds(timed)


def import_milliseconds(python: str, module: str) -> float:
    code = f"import time; start = time.process_time(); import {module}; print(time.process_time() - start)"
    return min(float(subprocess.check_output([python, "-I", "-c", code])) for _ in range(9)) * 1000


def first_call(call: Call, html: bytes | str, rounds: int = 1) -> tuple[float, float]:
    """(best milliseconds, peak megabytes of the first round) for one page in a new process."""
    with Worker(call.python, {"bytes": [(html, URL)]}) as worker:
        answers = [worker.run(call) for _ in range(rounds)]
    return min(answer["seconds"][0] for answer in answers) * 1000, answers[0]["peak"]


def table(*rows: tuple[object, ...]) -> str:
    lines = [rows[0], ("---",) * len(rows[0]), *rows[1:]]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines) + "\n"


def figure(number: float) -> str:
    return f"{number:.0f}" if number >= 100 else f"{number:.3g}"


def ratios() -> str:
    timings = {names: (milliseconds(first), milliseconds(second)) for names, (first, second) in COMPARISONS.items()}
    timings["`import`", "extruct"] = (
        import_milliseconds(sys.executable, "turbohtml_lexbor"),
        import_milliseconds(RIVALS, "extruct"),
    )
    rows = [(*names, figure(a), figure(b), f"{figure(b / a)}×") for names, (a, b) in timings.items()]
    return table(("Our call", "Against", "Ours, ms", "Theirs, ms", "Times as fast"), *rows)


def distribution() -> str:
    largest = max((html for html, _ in PAGES), key=len)
    size = sum(len(html) for html, _ in PAGES) / 1e6
    rows = []
    for name, call in [("turbohtml", ONE_CALL), ("the drop-in", DROP_IN), (PYPI, RIVAL), ("extruct", EXTRUCT)]:
        ordered = sorted(seconds * 1000 for seconds in BEST[call])
        marks = [statistics.median(ordered), ordered[len(ordered) * 99 // 100], size / sum(BEST[call])]
        rows.append((name, *map(figure, [*marks, first_call(call, largest)[1]])))
    header = ("Library", "Median page, ms", "99th percentile, ms", "MB/s", f"Peak MB on {len(largest) / 1e6:.1f} MB")
    return table(header, *rows)


def scaling() -> str:
    pages = {f"the median page × {count}": MEDIAN_PAGE * count for count in (1, 10, 100)}
    pages |= {f"{count:,} items": ITEM * count for count in (1000, 10_000, 100_000)}
    rows = []
    for name, html in pages.items():
        elapsed, peak = first_call(ONE_CALL, html, rounds=5)
        megabytes = len(html) / 1e6
        rows.append((name, *map(figure, [megabytes, elapsed, elapsed / megabytes, peak, peak / megabytes])))
    return table(("Page", "MB", "ms", "ms for each MB", "Peak MB", "Peak for each MB"), *rows)


def show(request: pytest.FixtureRequest, *lines: str) -> None:
    with request.config.pluginmanager.getplugin("capturemanager").global_and_fixture_disabled():
        print("\n", *lines, sep="\n")


def test_every_call(request: pytest.FixtureRequest) -> None:
    """Each call's mean milliseconds from bytes, in the fastest of three rounds. It needs no rival."""
    inputs = {**INPUTS, "long": [(MEDIAN_PAGE * 30, URL)], "dense": [(ITEM * 10_000, URL)]}
    rows = []
    with Worker(sys.executable, inputs) as worker:
        for expression in EVERY_CALL:
            calls = [ours(expression, "small", 20), *(ours(expression, name) for name in ("bytes", "long", "dense"))]
            best = [min(statistics.fmean(worker.run(call)["seconds"]) for _ in range(3)) for call in calls]
            rows.append((f"`{expression}`", *(figure(seconds * 1000) for seconds in best)))
    show(request, table(("Call, ms", "An example page", "A real page", "The median page × 30", "10,000 items"), *rows))


def test_threads(request: pytest.FixtureRequest) -> None:
    """Pages a second by the wall clock, in the fastest of five rounds.

    Run it under free-threaded Python too, with `PYTHON_GIL=0`, or importing lxml turns the GIL on.
    """
    counts = (1, os.cpu_count() or 1)
    rows = []
    with Worker(sys.executable, INPUTS) as worker:
        for expression in THREADED_CALLS:
            calls = [replace(ours(expression), threads=count) for count in counts]
            rounds = [[worker.run(call)["elapsed"] / call.threads for call in calls] for _ in range(5)]
            alone, together = (len(PAGES) / min(times) for times in zip(*rounds, strict=True))
            rows.append((f"`{expression}`", figure(alone), figure(together), f"{together / alone:.2f}×"))
    has_gil = getattr(sys, "_is_gil_enabled", lambda: True)()
    title = f"Pages a second, {'with' if has_gil else 'without'} the GIL"
    show(request, table((title, "1 thread", f"{counts[1]} threads", "Times as fast"), *rows))


@pytest.fixture(scope="module", autouse=True)
def report(request: pytest.FixtureRequest) -> Iterator[None]:
    yield
    if PLAIN not in BEST or request.session.testsfailed:
        return
    picture = corpus.ROOT / "build" / "speed.svg"
    groups = {
        "all formats": {
            "turbohtml": ONE_CALL,
            "turbohtml, as extruct": DROP_IN,
            f"{PYPI} (five formats)": RIVAL,
            "extruct": EXTRUCT,
        },
        "JSON-LD and OpenGraph": {"turbohtml": TWO_FORMATS, "frostwork": FROSTWORK},
    }
    rates = {job: {name: 1000 / milliseconds(call) for name, call in calls.items()} for job, calls in groups.items()}
    picture.write_text(chart.bars(rates), "utf-8")
    lines = [
        f"{len(PAGES)} pages from {FOLDER.name}, {sum(len(html) for html, _ in PAGES) / 1e6:.1f} MB\n",
        ratios(),
        distribution(),
        f"`extract.structured_data` takes {milliseconds(ONE_CALL) / milliseconds(LEXBOR):.2f} times as long as "
        f"lexbor's bare parse, and {milliseconds(ONE_CALL) / milliseconds(PLAIN):.2f} times as long as our own "
        "`parse` with no shortcuts.\n",
        scaling(),
        f"The chart is in {picture.relative_to(corpus.ROOT)}.",
    ]
    show(request, *lines)
