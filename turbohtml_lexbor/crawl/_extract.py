"""`extract_many`: pages that the caller has, through a job."""

from __future__ import annotations

import sys
from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, overload

from .._base.aliases import HTML
from .._base.errors import wrong_type
from .._base.limits import Limits
from .._base.record import rough_size
from ._jobs.job import Job, checked_job
from ._jobs.pool import checked_threads, map_in_batches
from ._progress import Progress
from ._records import Page, Result

if TYPE_CHECKING:
    from typing import TypeAlias, TypedDict, TypeVar

    from typing_extensions import Unpack

    from .._base.records import Quad, StructuredData
    from ..audit import Finding
    from ..schema import Article, Entity, Preview, Product, Recipe

    _Data = TypeVar("_Data")
    _Pages: TypeAlias = Iterable[Page | str | bytes]
    _Results: TypeAlias = Generator[Result[_Data], None, None]

    class _Options(TypedDict, total=False):
        formats: Iterable[str] | None
        threads: int | None
        progress: bool
        base_url: str | None
        limits: Limits | None
        locale: str | None
        selectors: Mapping[str, str] | None


@overload
def extract_many(
    pages: _Pages, *, kind: Literal["structured_data"] = ..., **options: Unpack[_Options]
) -> _Results[StructuredData]: ...
@overload
def extract_many(pages: _Pages, *, kind: Literal["product"], **options: Unpack[_Options]) -> _Results[Product]: ...
@overload
def extract_many(pages: _Pages, *, kind: Literal["article"], **options: Unpack[_Options]) -> _Results[Article]: ...
@overload
def extract_many(pages: _Pages, *, kind: Literal["recipe"], **options: Unpack[_Options]) -> _Results[Recipe]: ...
@overload
def extract_many(pages: _Pages, *, kind: Literal["preview"], **options: Unpack[_Options]) -> _Results[Preview]: ...
@overload
def extract_many(
    pages: _Pages, *, kind: Literal["entities"], **options: Unpack[_Options]
) -> _Results[list[Entity]]: ...
@overload
def extract_many(pages: _Pages, *, kind: Literal["quads"], **options: Unpack[_Options]) -> _Results[list[Quad]]: ...
@overload
def extract_many(
    pages: _Pages, *, kind: Literal["findings"], **options: Unpack[_Options]
) -> _Results[list[Finding]]: ...
@overload
def extract_many(pages: _Pages, *, kind: str, **options: Unpack[_Options]) -> _Results[Any]: ...
def extract_many(
    pages: Iterable[Page | str | bytes],
    *,
    formats: Iterable[str] | None = None,
    threads: int | None = None,
    progress: bool = False,
    base_url: str | None = None,
    limits: Limits | None = None,
    kind: str = "structured_data",
    locale: str | None = None,
    selectors: Mapping[str, str] | None = None,
) -> Generator[Result[Any], None, None]:
    """A `Result` for each page, in order. A bad page gives one with an `error`, and the run goes on.

    `kind` says what a result's `data` is: "structured_data", "product", "article", "recipe" or "preview", or a list of
    "entities", "quads" or "findings". `formats` narrows the first, and quads. `locale` and `selectors` are as for
    `schema.product`. URLs resolve against a page's `url` if that is absolute, and else against `base_url`.

    `pages` may be endless: each thread runs at most 32 pages, or about 16 MB of pages and results, ahead. An exception
    from `pages` itself comes after the results before it. `threads` defaults to the usable cores. They take turns to
    read `pages`, so an input that is tied to its thread, such as a `sqlite3` cursor, needs `threads=1`, which starts
    none. Ctrl-C, or closing the iterator, stops them. `progress` writes a running count to standard error.
    """
    if isinstance(pages, HTML) or not (isinstance(pages, Iterable) or hasattr(pages, "__getitem__")):
        raise wrong_type("pages", "an iterable of pages, such as a list or read_pages(path)", pages)
    job = checked_job(kind, formats, base_url, limits, locale=locale, selectors=selectors)
    return _results(job, iter(pages), checked_threads(threads), progress)


def _results(job: Job, pages: Iterator[object], threads: int, shows: bool) -> Generator[Result[Any], None, None]:
    with closing(map_in_batches(partial(_result, job), pages, threads, _size_of)) as batches:
        if not shows:
            for batch in batches:
                yield from batch
            return
        progress = Progress(job.counted, sys.stderr, live=True)
        try:
            for batch in batches:
                for result in batch:
                    progress.count(job.found(result), result.error)
                    progress.draw()
                    yield result
        finally:
            progress.sum_up()


def _result(job: Job, page: object) -> Result[Any]:
    if isinstance(page, Page):
        return job.run(page)
    if isinstance(page, HTML):
        return job.run(Page(page if isinstance(page, str | bytes) else bytes(page)))
    return Result(None, None, str(wrong_type("a page", "a Page, a str or bytes", page)))


def _size_of(held: object) -> int:
    if isinstance(held, Result):
        return rough_size(held.data)
    html = held.html if isinstance(held, Page) else held
    return len(html) if isinstance(html, HTML) else 0
