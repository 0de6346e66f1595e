"""One run of the command: from its inputs, through the threads, to its output."""

import argparse
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import chain
from typing import Any

from .._document import checked_formats
from ..crawl._extract import has_address, size_of
from ..crawl._failures import describe
from ..crawl._pool import checked_threads, map_in_batches
from ..crawl._progress import Progress
from ..crawl._read import read_sources
from ..crawl._records import Page
from ..crawl._sources import STANDARD_INPUT, Source, find_sources
from ..crawl._tables import FormatsTable, SummaryTable, Table
from ..crawl._text import printable
from ..crawl._writers import JSONLinesWriter, Writer, open_writer
from ._arguments import WrongCall

_ERRORS_SHOWN = 10


def tell(message: str) -> None:
    if sys.stderr is not None:  # print would fall back on standard output, among the rows
        print(f"turbohtml: {printable(message)}", file=sys.stderr, flush=True)


def run(options: argparse.Namespace) -> int:
    """Do what the options ask, and return the number of pages that failed."""
    table: Table
    if options.summary:
        table = SummaryTable(options.summary, options.base_url, options.limits)
    else:
        table = FormatsTable(checked_formats(options.formats), options.base_url, options.limits)
    pages = _pages(options)
    shows_counts = sys.stderr is not None and sys.stderr.isatty() and not options.quiet
    prints_to_terminal = options.output is None and sys.stdout.isatty()

    with ExitStack() as stack:
        writer = _writer(options.output, table, stack)
        # What a pipe leads to, such as jq or less, may be writing to the same terminal.
        is_live = shows_counts and (options.output is not None or prints_to_terminal or sys.stdout.seekable())
        progress = Progress(table.sought, sys.stderr, live=is_live)
        stack.callback(progress.clear)

        def work(page: Page) -> tuple[Any, list[str], str | None]:
            row, found = table.read(page)
            try:
                return writer.encode(row), found, row["error"]
            except Exception as failure:  # under raised limits, items can nest deeper than Python recurses
                error = f"{page.source}: its metadata cannot be written ({describe(failure)})"
                return writer.encode(table.failed_row(page.url, error)), [], error

        threads = checked_threads(options.threads)
        for batch in stack.enter_context(closing(map_in_batches(work, pages, threads, size_of))):
            if prints_to_terminal:
                progress.clear()
            writer.write([encoded for encoded, _, _ in batch])
            if options.output is None:
                sys.stdout.buffer.flush()
            for _, found, error in batch:
                progress.count(found, error)
                if error is not None and progress.errors <= _ERRORS_SHOWN and not options.quiet:
                    progress.clear()
                    tell(error)
            progress.draw()

    if progress.errors > _ERRORS_SHOWN and not options.quiet:
        tell(f"and {progress.errors - _ERRORS_SHOWN:,} more: see the output's error field")
    if shows_counts:
        progress.sum_up()
    return progress.errors


def _pages(options: argparse.Namespace) -> Iterator[Page]:
    sources = chain.from_iterable([_sources(name) for name in options.inputs])
    pages = read_sources(sources, options.limits, options.timeout)
    # One address cannot stand for several files: then `url` stays the path, so that their rows can be told apart.
    [name, *others] = options.inputs
    if options.base_url is None or others or os.path.isdir(name) or not (name == "-" or os.path.exists(name)):
        return pages
    return (page if has_address(page) else replace(page, url=options.base_url) for page in pages)


def _sources(name: str) -> Iterator[Source]:
    try:
        return iter([STANDARD_INPUT]) if name == "-" else find_sources([name])
    except ImportError:
        raise
    except Exception as error:  # each fsspec file system has exceptions of its own
        raise WrongCall(f"{name}: {describe(error)}") from error


def _writer(path: str | None, table: Table, stack: ExitStack) -> Writer:
    if path is None:
        # As bytes, since JSON is UTF-8 whatever the locale.
        return JSONLinesWriter(sys.stdout.buffer, indented=sys.stdout.isatty())
    try:
        return stack.enter_context(open_writer(path, table))
    except OSError as error:
        raise WrongCall(f"cannot write {path}: {describe(error)}") from error
