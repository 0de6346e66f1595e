"""From pages to results, on threads."""

import re
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from typing import TypeVar

from .. import _document
from .._base.aliases import HTML
from .._base.errors import wrong_type
from .._base.limits import Limits, limits_or_default
from .._base.records import StructuredData
from .._base.url import resolve_url
from ._failures import describe
from ._pool import checked_threads, map_in_batches
from ._progress import Progress
from ._records import Page, Result
from ._sources import is_web_address

T = TypeVar("T")

_ADDRESS = re.compile(r"\s*[A-Za-z][A-Za-z0-9+.-]+://")


def extract_many(
    pages: Iterable[Page | str | bytes],
    *,
    formats: Iterable[str] | None = None,
    threads: int | None = None,
    progress: bool = False,
    base_url: str | None = None,
    limits: Limits | None = None,
) -> Generator[Result, None, None]:
    """A `Result` for each page, in order. A bad page gives one with an `error`, and the run goes on.

    `pages` may be endless: it is read only a little ahead of the results. `threads` defaults to the usable cores.
    The threads take turns to read `pages`, except that with `threads=1` all happens on the caller's. `progress`
    writes to standard error. URLs resolve against a page's `url` if that is absolute, and else against `base_url`.
    """
    if isinstance(pages, HTML) or not (isinstance(pages, Iterable) or hasattr(pages, "__getitem__")):
        raise wrong_type("pages", "an iterable of pages, such as a list or read_pages(path)", pages)
    names = _document.checked_formats(formats)
    work = partial(extract_page, formats=names, base_url=checked_base_url(base_url), limits=limits_or_default(limits))
    return _results(work, iter(pages), checked_threads(threads), names if progress else None)


def _results(
    work: Callable[[object], Result], pages: Iterator[object], threads: int, counted: tuple[str, ...] | None
) -> Generator[Result, None, None]:
    with closing(map_in_batches(work, pages, threads, size_of)) as batches:
        if counted is None:
            for batch in batches:
                yield from batch
            return
        progress = Progress(counted, sys.stderr, live=True)
        try:
            for batch in batches:
                for result in batch:
                    progress.count([name for name in counted if getattr(result.data, name, None)], result.error)
                    progress.draw()
                    yield result
        finally:
            progress.sum_up()


def checked_base_url(base_url: str | None) -> str | None:
    resolve_url(base_url, "")
    return base_url


def size_of(page: object) -> int:
    html = page.html if isinstance(page, Page) else page
    return len(html) if isinstance(html, HTML) else 0


def extract_page(page: object, formats: tuple[str, ...], base_url: str | None, limits: Limits) -> Result:
    if not isinstance(page, Page):
        if not isinstance(page, HTML):
            return Result(None, None, str(wrong_type("a page", "a Page, a str or bytes", page)))
        page = Page(page if isinstance(page, str | bytes) else bytes(page))

    def read(page: Page, base: str | None) -> StructuredData:
        return _document.extract(page.html, base, formats, page.encoding, "repair", limits)

    return Result(page.url, *attempt(read, page, base_url))


def attempt(read: Callable[[Page, str | None], T], page: Page, base_url: str | None) -> tuple[T | None, str | None]:
    """What `read` makes of the page and its base URL, or else the error."""
    error = page.error
    if error is None:
        try:
            return read(page, page.url if has_address(page) else base_url), None
        except Exception as failure:
            error = describe(failure)
    return None, f"{page.source}: {error}" if page.source else error


def has_address(page: Page) -> bool:
    """Whether the page's links are relative to its `url`, which they are not to a path or to a file's place on S3."""
    if page.url is None:
        return False
    if not isinstance(page.url, str):
        raise wrong_type("a page's url", "a str or None", page.url)
    return is_web_address(page.url) or (page.url != page.source and _ADDRESS.match(page.url) is not None)
