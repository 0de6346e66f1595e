"""`read_pages` and `extract_many`: from paths to pages, and from pages to results."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Iterator, Mapping, Sized
from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal, overload

from .._base.aliases import HTML
from .._base.errors import wrong_type
from .._base.limits import Limits, limits_or_default
from .._base.passwords import without_passwords
from ._inputs.http import CONNECTIONS, PER_HOST, RETRIES, TIMEOUT, checked_settings
from ._inputs.inputs import Inputs, Paths, path_names
from ._inputs.opening import Opener
from ._inputs.sources import Source
from ._jobs.job import checked_job
from ._pages.unpack import find_pages
from ._pipeline import JobOptions, Plan, checked_threads, results
from ._progress import Progress
from ._records import Page, Result

if TYPE_CHECKING:
    from typing import TypeAlias, TypeVar

    from typing_extensions import Unpack

    from .._base.records import Quad, StructuredData
    from ..audit import Baseline, Finding
    from ..schema import Article, Entity, Preview, Product, Recipe
    from ..schemaorg import View

    _Data = TypeVar("_Data")
    _View = TypeVar("_View", bound=View)
    _Pages: TypeAlias = Iterable[Page | str | bytes]
    _Results: TypeAlias = Generator[Result[_Data], None, None]

    class _Options(JobOptions, total=False):
        progress: bool


def read_pages(
    *paths: Paths,
    urls: Paths = (),
    limits: Limits | None = None,
    timeout: float = TIMEOUT,
    storage_options: Mapping[str, Any] | None = None,
    connections: int = CONNECTIONS,
    per_host: int = PER_HOST,
    retries: int = RETRIES,
    headers: Mapping[str, str] | None = None,
) -> Iterator[Page]:
    """Yield the pages in HTML files, in WARC and WACZ archives and at URLs, one at a time and in order.

    A path is a file, a folder, a glob, an http(s) URL or an fsspec URL, or a list of those. `urls` names files that
    list more URLs. A path that means no file raises `FileNotFoundError` at once, except that a download or a remote
    archive is not looked for until its turn. A page that cannot be read, and the damage that ends an archive, each
    come as a `Page` with an `error`.

    `limits.max_input_bytes` applies while decompressing, and `storage_options` go to fsspec. URLs are downloaded
    `connections` at once, at most `per_host` from one host and port, with the `headers` and up to `retries` more
    tries. `timeout` is the seconds that each page has in all, and the longest silence in an archive's download.
    """
    limit = limits_or_default(limits).max_input_bytes
    opener = Opener(checked_settings(timeout, connections, per_host, retries, headers), limit)
    return _pages(Inputs([name for path in paths for name in path_names(path)], urls, storage_options), opener)


def _pages(inputs: Inputs, opener: Opener) -> Iterator[Page]:
    with closing(opener):
        for pending in find_pages(inputs, opener):
            if (page := pending.page(opener.limit)) is not None:
                yield page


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
def extract_many(
    pages: _Pages, *, kind: Literal["products"], **options: Unpack[_Options]
) -> _Results[list[Product]]: ...
@overload
def extract_many(pages: _Pages, *, kind: type[_View], **options: Unpack[_Options]) -> _Results[list[_View]]: ...
@overload
def extract_many(pages: _Pages, *, kind: str, **options: Unpack[_Options]) -> _Results[Any]: ...
def extract_many(
    pages: Iterable[Page | str | bytes],
    *,
    kind: str | type = "structured_data",
    formats: Iterable[str] | None = None,
    threads: int | None = None,
    progress: bool = False,
    base_url: str | None = None,
    limits: Limits | None = None,
    locale: str | None = None,
    selectors: Mapping[str, str] | None = None,
    severity: str | None = None,
    ignore: Iterable[str] | None = None,
    baseline: Baseline | None = None,
) -> Generator[Result[Any], None, None]:
    """Yield a `Result` for each page, in order. A bad page gives one with an `error`, and the run goes on.

    `kind` says what a result's `data` is: "structured_data", "product", "article", "recipe" or "preview", or a list of
    "products", "entities", "quads", "findings", or the things of a schema.org type such as "Event". `formats` narrows
    the first, and quads. `locale` and `selectors` are as for `schema.product`, and `severity` and `ignore` as for
    `audit.check`. Findings that are in the `baseline` are left out. URLs resolve against a page's `url` if that is
    absolute, and otherwise against `base_url`, joined with the page's path inside the folder that it came from.

    `pages` may be endless: each thread runs at most 32 pages, or about 16 MB of pages and results, ahead. An exception
    from `pages` itself comes after the results before it. `threads` defaults to the usable cores. They take turns to
    read `pages`, so an input that is tied to its thread, such as a `sqlite3` cursor, needs `threads=1`, which starts
    none. Ctrl-C, or closing the iterator, stops them. `progress` shows a running count.
    """
    if isinstance(pages, HTML) or not (isinstance(pages, Iterable) or hasattr(pages, "__getitem__")):
        raise wrong_type("pages", "an iterable of pages, such as a list or read_pages(path)", pages)
    options: dict[str, Any] = {"locale": locale, "selectors": selectors, "severity": severity, "ignore": ignore}
    job = checked_job(kind, formats=formats, base_url=base_url, limits=limits, baseline=baseline, **options)
    plan = Plan((Source("", "", page=_as_page(page)) for page in pages), job, threads=checked_threads(threads))
    return results(plan, Progress(progress, len(pages) if isinstance(pages, Sized) else None))


def _as_page(page: object) -> Page:
    if isinstance(page, HTML):
        return Page(page if isinstance(page, str | bytes) else bytes(page))
    if not isinstance(page, Page):
        return Page("", error=str(wrong_type("a page", "a Page, a str or bytes", page)))
    names = {"url": page.url, "source": page.source, "input": page.input}
    for field, value in {"html": page.html, **names}.items():
        if not isinstance(value, HTML if field == "html" else str | None):
            expected = "a str or bytes" if field == "html" else "a str or None"
            return Page("", error=str(wrong_type(f"a page's {field}", expected, value)))
    cleaned: dict[str, Any] = {field: without_passwords(name) for field, name in names.items() if name and "@" in name}
    return replace(page, **cleaned) if cleaned else page
