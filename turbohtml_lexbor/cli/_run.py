"""One run of the command: from its inputs, through the threads, to its output."""

import argparse
import os
import sys
from collections.abc import Iterable
from contextlib import ExitStack, closing
from functools import partial
from typing import Any, NamedTuple

from .. import __version__
from .._base.record import rough_size
from .._display import printable
from ..crawl._failures import Refusal, describe
from ..crawl._inputs.opening import Opener
from ..crawl._jobs.job import has_address
from ..crawl._jobs.pool import checked_threads, map_in_batches
from ..crawl._outputs import formats
from ..crawl._outputs.sinks import Sink, open_sink
from ..crawl._pages.captures import Capture, Place
from ..crawl._pages.unpack import captures_in
from ..crawl._progress import Progress, write_aside
from ..crawl._records import Page
from ._inputs import Inputs
from ._stdout import Signals, write_rows

_ERRORS_SHOWN = 10  # where the output has them all


class _Done(NamedTuple):
    part: Any
    size: int
    found: Iterable[str]
    error: str | None
    place: Place


def tell(message: str) -> None:
    write_aside(sys.stderr, f"turbohtml: {printable(message)}\n")


def run(options: argparse.Namespace, signals: Signals) -> Progress:
    """Do what the options ask, and return the counts."""
    shows_counts = sys.stderr is not None and sys.stderr.isatty() and not options.quiet
    prints_to_terminal = options.output is None and sys.stdout.isatty()
    # What a pipe leads to, such as jq or less, may be writing to the same terminal.
    is_live = shows_counts and (options.output is not None or prints_to_terminal or sys.stdout.seekable())
    progress = Progress(options.job.counted, sys.stderr, live=is_live)
    form = _format(options, prints_to_terminal)
    errors_shown = 0 if options.quiet else _ERRORS_SHOWN if form.keeps_errors else sys.maxsize

    with ExitStack() as stack:
        inputs = Inputs(options, stack)
        if options.output is None:
            sink = Sink(form, partial(write_rows, signals))
        else:
            sink = _file_sink(options, form, inputs, stack, shows_counts)
        if sink.counts is not None:
            progress.go_on_from(sink.counts)
        stack.callback(progress.clear)
        opener = stack.enter_context(closing(Opener(options.settings, options.job.limits.max_input_bytes, sink.spool)))
        work = partial(_work, form, _single_url(options))
        captures = captures_in(inputs, opener, sink.place)
        errors_before = progress.errors
        for batch in stack.enter_context(
            closing(map_in_batches(work, captures, checked_threads(options.threads), _size_of))
        ):
            if prints_to_terminal:
                progress.clear()
            for done in filter(None, batch):
                progress.count(done.found, done.error)
                sink.add(done.part, done.size, done.place, progress.counts)
                if done.error is not None and progress.errors - errors_before <= errors_shown:
                    progress.clear()
                    sink.pause()
                    tell(done.error)
            sink.pause()
            progress.draw()

    if (untold := progress.errors - min(progress.errors - errors_before, errors_shown)) and not options.quiet:
        where = "see the output's error field" if form.keeps_errors else "they failed before the interruption"
        tell(f"and {untold:,} more: {where}")
    if shows_counts:
        progress.sum_up()
    return progress


def _work(form: formats.Format, url: str | None, placed: tuple[Capture, Place]) -> _Done | None:
    capture, place = placed
    page = capture.decoded(form.job.limits.max_input_bytes)
    if page is None:
        return None
    name = page.url or url or page.source or ""
    if url is not None and not has_address(page):
        page = Page(page.html, url, page.encoding, page.source, page.error, page.status, page.fetched)
    result, part = form.process(page, name, place.number)
    return _Done(part, rough_size(part), form.job.found(result), result.error, place)


def _size_of(held: _Done | tuple[Capture, Place] | None) -> int:
    return 0 if held is None else held.size if isinstance(held, _Done) else len(held[0].page.html)


def _single_url(options: argparse.Namespace) -> str | None:
    """One address cannot stand for several files: then `url` stays the path, so that their rows can be told apart."""
    if len(options.inputs) != 1 or options.urls:
        return None
    [name] = options.inputs
    is_one_file = name == "-" or (os.path.exists(name) and not os.path.isdir(name))
    return options.base_url if is_one_file else None


def _format(options: argparse.Namespace, indented: bool) -> formats.Format:
    if options.output is None:
        return formats.Report(options.job) if options.check else formats.JSONLines(options.job, indented=indented)
    return formats.Parquet(options.job, typed=True) if options.typed else formats.BY_SUFFIX[options.suffix](options.job)


def _file_sink(
    options: argparse.Namespace, form: formats.Format, inputs: Inputs, stack: ExitStack, talks: bool
) -> Sink:
    digest, job = inputs.survey(options.output), options.job
    if digest is None and options.resume:
        raise Refusal("standard input and pipes can be read only once, so a run on them cannot be resumed")
    identity = {
        "the inputs": digest,
        "--as": job.name,
        "--formats": options.formats and job.formats,
        "--base-url": job.base_url,
        "--limit": job.limits.to_dict(),
        "--locale": options.locale,
        "--select": sorted(options.select),
        "--header": options.settings.headers,
        "--typed": options.typed,
        "--check": options.check,
        "turbohtml's version": __version__,
    }
    try:
        sink = stack.enter_context(open_sink(options.output, form, identity if digest else None, options.resume))
    except OSError as error:
        raise Refusal(f"cannot write {options.output}: {describe(error)}") from error

    def advise(failure: object, *_: object) -> None:
        if failure is not None and talks and digest and sink.counts:
            tell("to go on from here, give the same command with --resume")

    stack.push(advise)
    return sink
