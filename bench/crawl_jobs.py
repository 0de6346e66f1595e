"""The runs that bench/crawl.py starts as processes. It imports little, since the command is timed with its start-up."""

import json
import os
import resource
import sys
import time
import warnings
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

DASK_WORKERS = 2


class Figures(NamedTuple):
    pages: int
    seconds: float
    peak_bytes: int

    @property
    def rate(self) -> float:
        return self.pages / self.seconds


def peak_bytes() -> int:
    # Linux's ru_maxrss starts from the parent's size.
    with suppress(OSError):
        return int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) * 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def command_job(pages: str, *arguments: str) -> Figures:
    from turbohtml_lexbor import cli

    if cli.main(["--quiet", *arguments]) > 1:
        raise SystemExit("the command failed")
    return Figures(int(pages), 0, peak_bytes())  # timed from outside, with Python's start-up


def dask_job(output: str, *archives: str) -> Figures:
    from turbohtml_lexbor.crawl import read_dask

    distributed = import_module("distributed")
    local = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with (
        distributed.LocalCluster(n_workers=DASK_WORKERS, threads_per_worker=1, **local) as cluster,
        distributed.Client(cluster) as client,
    ):
        client.run(exec, "import dask.dataframe, turbohtml_lexbor.crawl")
        started = time.perf_counter()
        frame: Any = read_dask(archives)
        frame.to_parquet(output, write_index=False, overwrite=True)
        seconds = time.perf_counter() - started
        peak = peak_bytes() + sum(client.run(peak_bytes).values())
    return Figures(import_module("pyarrow.dataset").dataset(output).count_rows(), seconds, peak)


def extruct_job(pages: str, archive: str) -> Figures:
    import logging

    from turbohtml_lexbor.crawl import read_pages

    extruct = import_module("extruct")
    logging.disable()
    warnings.simplefilter("ignore")
    started = time.perf_counter()
    with open(os.devnull, "w") as output:
        for page in read_pages(archive):
            with suppress(Exception):  # a page that it gives up on still counts as done
                output.write(json.dumps(extruct.extract(page.html, base_url=page.url, errors="ignore")))
    return Figures(int(pages), time.perf_counter() - started, peak_bytes())


def memory_job(pages: str, folder: str, threads: str) -> Figures:
    from tests.support import corpus
    from turbohtml_lexbor.crawl import Page, extract_many

    loaded = [Page(page.html, page.url) for page in corpus.pages(Path(folder))]
    repeated = (loaded[n % len(loaded)] for n in range(int(pages)))
    started = time.perf_counter()
    count = sum(1 for _ in extract_many(repeated, threads=int(threads)))
    return Figures(count, time.perf_counter() - started, 0)


if __name__ == "__main__":
    print(json.dumps(globals()[f"{sys.argv[1]}_job"](*sys.argv[2:])))
