"""The one pipeline: sources, then a job and a writer on threads. Every public function that extracts calls `run`."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Mapping
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, TypedDict

from .._base.limits import Limits
from .._base.record import rough_size
from ._inputs.head import REDIRECTS
from ._inputs.http import Settings, checked_count, checked_settings
from ._inputs.inputs import Inputs, Paths
from ._inputs.opening import Opener
from ._inputs.sources import Source
from ._inputs.spool import Spool
from ._jobs.job import Job, checked_job
from ._jobs.pool import map_in_batches, usable_cores
from ._outputs.writers import Writer
from ._pages.captures import Pending, ResumePoint
from ._pages.unpack import find_pages
from ._progress import Progress
from ._records import Result

if TYPE_CHECKING:
    from ..audit import Baseline


class JobOptions(TypedDict, total=False):
    formats: Iterable[str] | None
    base_url: str | None
    limits: Limits | None
    locale: str | None
    selectors: Mapping[str, str] | None
    severity: str | None
    ignore: Iterable[str] | None
    baseline: Baseline | None
    threads: int | None


class Options(JobOptions, total=False):
    urls: Paths
    storage_options: Mapping[str, Any] | None
    timeout: float
    connections: int
    per_host: int
    retries: int
    headers: Mapping[str, str] | None


class Plan(NamedTuple):
    """What a run is to do, with every argument checked."""

    sources: Iterable[Source]
    job: Job
    settings: Settings = Settings()
    threads: int = 1


class Done(NamedTuple):
    """A finished page: its part of the output, any error in that, and the point after it."""

    part: Any
    error: str | None
    point: ResumePoint
    result: Result[Any] | None  # if the caller asked to keep it
    is_read: bool
    found: Iterable[str]
    size: int


def checked_threads(threads: int | None) -> int:
    return usable_cores() if threads is None else checked_count("threads", threads, 1)


def make_plan(paths: Paths, kind: str | type, **options: Any) -> tuple[Plan, Inputs]:
    settings = checked_settings(**{name: options.pop(name) for name in Settings._fields if name in options})
    threads = checked_threads(options.pop("threads", None))
    urls, storage_options = options.pop("urls", ()), options.pop("storage_options", None)
    job = checked_job(kind, **options)
    inputs = Inputs(paths, urls, storage_options, json_ld=job.name == "findings")
    return Plan(inputs, job._replace(is_one_file=inputs.is_one_file), settings, threads), inputs


def run(
    plan: Plan,
    writer: Writer,
    progress: Progress,
    *,
    start: ResumePoint | None = None,
    spool: Spool | None = None,
    keep_results: bool = False,
    on_idle: Callable[[], None] | None = None,
    log: Callable[[str], None] | None = None,
) -> Generator[Done, None, None]:
    """Yield each page as it is finished and counted, in order. `on_idle` is called when no more are ready just now."""
    limit = plan.job.limits.max_input_bytes
    with closing(Opener(plan.settings, limit, spool, log)) as opener:
        pages, process = find_pages(plan.sources, opener, start), partial(_process, writer, keep_results)
        with closing(map_in_batches(process, pages, plan.threads, _size_of)) as batches:
            for batch in batches:
                point = None
                for done in filter(None, batch):
                    progress.count(done.is_read, done.error is not None, done.found)
                    point = done.point
                    yield done
                if on_idle:
                    on_idle()
                if point and progress.is_shown:
                    progress.draw(point.number + (point.offset / point.version.length if point.version.length else 0))


def _process(writer: Writer, keep_result: bool, pending: Pending) -> Done | None:
    if (page := pending.page(writer.job.limits.max_input_bytes)) is None:
        return None
    result, part, error = writer.process(page, pending.point.number, is_plain=keep_result)
    kept = result if keep_result else None
    size = len(part) if isinstance(part, bytes) and kept is None else rough_size([part, kept])
    if page.status in REDIRECTS and error is None:
        return Done(part, None, pending.point, kept, False, ["redirects"], size)
    return Done(part, error, pending.point, kept, result.error is None, writer.job.found(result.data), size)


def _size_of(held: Done | Pending | None) -> int:
    if isinstance(held, Pending):
        return len(held.capture.body if held.capture else held.source.page.html if held.source.page else "")
    return held.size if held else 0


def results(plan: Plan, progress: Progress) -> Generator[Result[Any], None, None]:
    """Yield each page's result, and leave the totals in place of the progress bar."""
    is_complete = False
    try:
        with closing(run(plan, Writer(plan.job), progress)) as pages:
            yield from (done.part for done in pages)
        is_complete = True
    finally:
        progress.finish(is_complete)
