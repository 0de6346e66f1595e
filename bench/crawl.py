"""Speed and memory of many pages: `python -m bench.crawl [FOLDER] [--quick]` prints a table.

Each figure comes from a process of its own, so that one's memory does not count against another. The command's
time includes starting Python, and Dask's leaves out starting the cluster.
"""

import argparse
import asyncio
import gzip
import json
import os
import platform
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bench.crawl_jobs import DASK_WORKERS, Figures
from tests.support import corpus
from tests.support.warc import warc_record

SERVERS, LATENCY = 16, 0.1


class Sizes(NamedTuple):
    archive_pages: int
    dask_archives: int
    extruct_pages: int
    urls: int
    rounds: int


FULL = Sizes(archive_pages=4000, dask_archives=4, extruct_pages=50, urls=2000, rounds=3)
QUICK = Sizes(archive_pages=40, dask_archives=0, extruct_pages=2, urls=4, rounds=1)


def capture(page: corpus.Page) -> bytes:
    """Return a request and its response, each in a gzip member of its own, as crawlers write them."""
    request = warc_record(b"GET / HTTP/1.1\r\nAccept: text/html\r\n\r\n", page.url, "request")
    response = warc_record(b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n" + page.html, page.url)
    return gzip.compress(request, 6) + gzip.compress(response, 6)


def measure(job: str, *arguments: object) -> Figures:
    started = time.perf_counter()
    call = [sys.executable, "-m", "bench.crawl_jobs", job, *map(str, arguments)]
    figures = Figures(*json.loads(subprocess.run(call, cwd=corpus.ROOT, stdout=subprocess.PIPE, check=True).stdout))
    return figures._replace(seconds=figures.seconds or time.perf_counter() - started)


def row(name: str, figures: Figures, note: str = "") -> str:
    memory = f"{figures.peak_bytes / 1e6:,.0f} MB" if figures.peak_bytes else ""
    return f"| {name} | {figures.pages:,} | {figures.rate:,.{0 if figures.rate >= 100 else 1}f} | {memory} | {note} |"


def processor() -> str:
    with suppress(OSError, IndexError):
        return Path("/proc/cpuinfo").read_text().split("model name")[1].splitlines()[0].strip("\t :")
    return platform.machine()


@contextmanager
def slow_servers(pages: Sequence[corpus.Page]) -> Iterator[list[int]]:
    """Give the ports of loopback servers that answer /N with page N, gzipped, after `LATENCY`."""
    head = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Encoding: gzip\r\nContent-Length: %d\r\n\r\n"
    answers = [head % len(body) + body for body in (gzip.compress(page.html, 6) for page in pages)]

    async def serve(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(asyncio.IncompleteReadError, ConnectionError):
            while request := await reader.readuntil(b"\r\n\r\n"):
                await asyncio.sleep(LATENCY)
                writer.write(answers[int(request.split()[1][1:]) % len(answers)])
        writer.close()

    loop = asyncio.new_event_loop()
    servers = [loop.run_until_complete(asyncio.start_server(serve, "127.0.0.1", 0)) for _ in range(SERVERS)]
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    try:
        yield [server.sockets[0].getsockname()[1] for server in servers]
    finally:
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        for server in servers:
            server.close()
        loop.close()


def downloads(pages: Sequence[corpus.Page], count: int, scratch: Path) -> list[Figures]:
    """Measure a list that takes the servers in turn, one sorted by server, and one ten times as long."""
    figures = []
    os.environ["no_proxy"] = "127.0.0.1"
    with slow_servers(pages) as ports:
        for total, order in ((count, list), (count, sorted), (10 * count, list)):
            urls = order(f"http://127.0.0.1:{ports[n % SERVERS]}/{n}\n" for n in range(total))
            (scratch / "urls.txt").write_text("".join(urls))
            figures.append(measure("command", total, "--urls", scratch / "urls.txt", "-o", scratch / "out.jsonl"))
    return figures


def report(folder: Path, sizes: Sizes, scratch: Path) -> list[str]:
    pages = corpus.pages(folder)
    # Pages from all over the folder, in whole passes where they fit, so that every run sees the same mix.
    pages = pages[:: max(1, len(pages) // sizes.archive_pages)]
    passes = max(1, sizes.archive_pages // len(pages))
    count = passes * len(pages)
    content = b"".join(map(capture, pages)) * passes
    archive, large = scratch / "pages.warc.gz", scratch / "large.warc.gz"
    archive.write_bytes(content)
    with large.open("wb") as file:
        file.writelines([content] * 10)
    copies = [scratch / f"copy-{n}.warc.gz" for n in range(sizes.dask_archives)]
    for copy in copies:
        os.link(archive, copy)

    def command(path: Path, pages: int, threads: int, output: str) -> Figures:
        (scratch / output).unlink(missing_ok=True)  # or the run would pay for deleting the last one's
        return measure("command", pages, path, f"--threads={threads}", "-o", scratch / output)

    def in_turns(*sides: Callable[[], Figures]) -> list[Figures]:
        """Return the fastest run of each side. They alternate, so that a busy spell does not fall on one alone."""
        turns = [[side() for side in sides] for _ in range(sizes.rounds)]
        return [max(runs, key=lambda figures: figures.rate) for runs in zip(*turns, strict=True)]

    # extruct would need minutes for them all. Taken at even steps through the sizes, a sample has the same mix.
    step = max(1, len(pages) // sizes.extruct_pages)
    sample = sorted(pages, key=lambda page: len(page.html))[step // 2 :: step]
    (scratch / "sample.warc.gz").write_bytes(b"".join(map(capture, sample)))
    rival = measure("extruct", len(sample), scratch / "sample.warc.gz")
    one, two = in_turns(*(partial(command, archive, count, threads, "out.jsonl") for threads in (1, 2)))
    tenfold = command(large, 10 * count, 2, "out.jsonl")
    parquet, quads = (command(archive, count, 2, name) for name in ("out.parquet", "out.nq"))
    mixed, grouped, many = downloads(pages, sizes.urls, scratch)
    dask = [measure("dask", scratch / "dask", *copies)] if copies else []
    alone, paired = in_turns(*(partial(measure, "memory", count, folder, threads) for threads in (1, 2)))

    def against_rival(figures: Figures) -> str:
        return f"{figures.rate / rival.rate:,.0f} times extruct"

    mean_kb = sum(len(page.html) for page in pages) / len(pages) / 1000
    return [
        "| Run | Pages | Pages a second | Peak memory | Note |",
        "| --- | ---: | ---: | ---: | --- |",
        row("`read_pages` and extruct", rival),
        row("command to JSON Lines, 1 thread", one, against_rival(one)),
        row("command to JSON Lines, 2 threads", two, f"{two.rate / one.rate:.2f} times 1 thread"),
        row("the same, WARC ten times as large", tenfold, f"memory {tenfold.peak_bytes / two.peak_bytes - 1:+.0%}"),
        row("command to Parquet, 2 threads", parquet, against_rival(parquet)),
        row("command to N-Quads, 2 threads", quads, against_rival(quads)),
        row(f"URLs on {SERVERS} servers, {LATENCY * 1000:.0f} ms away", mixed),
        row("the same, sorted by server", grouped),
        row("the same, ten times as many", many, f"memory {many.peak_bytes / mixed.peak_bytes - 1:+.0%}"),
        *(row(f"Dask to Parquet, {DASK_WORKERS} workers", figures) for figures in dask),
        row("`extract_many` in memory, 1 thread", alone),
        row("`extract_many` in memory, 2 threads", paired, f"{paired.rate / alone.rate:.2f} times 1 thread"),
        "",
        f"{len(pages):,} distinct pages of {mean_kb:,.0f} kB on average. {processor()}, {os.cpu_count()} cores, "
        f"{platform.system()}, Python {platform.python_version()}.",
    ]


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.crawl", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=corpus.default_folder(), help="a folder of pages")
    parser.add_argument(
        "--quick", action="store_true", help="few pages and no cluster: shows that it runs, not how fast"
    )
    options = parser.parse_args(argv)
    with tempfile.TemporaryDirectory() as scratch:
        print("\n".join(report(options.folder.resolve(), QUICK if options.quick else FULL, Path(scratch))))


if __name__ == "__main__":
    main()
