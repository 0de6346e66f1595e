"""What is asked of every page of a run."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple
from urllib.parse import quote

from ..._base.arguments import checked_formats
from ..._base.errors import NotHTMLError, wrong_type
from ..._base.limits import Limits, limits_or_default
from ..._base.passwords import without_passwords
from ..._base.records import FORMATS
from ..._base.url import resolve_url
from ..._html.truncation import without_unfinished_tail
from ...frames._table import Table
from .._errors import UsageError, describe
from .._inputs.head import REDIRECTS
from .._inputs.signatures import is_web_url, looks_like_json
from .._records import Page, Result
from .kinds import KINDS, Kind, ObstacleError, Reader, kind_named, public

_ABSOLUTE_URL = re.compile(r"\s*[A-Za-z][A-Za-z0-9+.-]+://")


class Job(NamedTuple):
    """`options` go to the kind's reader. `columns` and `typed` shape its table.

    With `is_one_file`, `base_url` is the URL of the run's only page, and not that of a folder of pages.
    """

    name: str
    kind: Kind
    base_url: str | None
    limits: Limits
    options: Mapping[str, Any]
    columns: list[str] | None = None
    typed: bool = False
    is_one_file: bool = False

    def found(self, data: Any) -> Iterable[str]:
        """Return the names under which a page is counted."""
        if data is not None and self.kind.found:
            return self.kind.found(data)
        return [self.name] if getattr(data, "sources", data) else []

    def run(self, page: Page, read: Reader | None = None) -> Result[Any]:
        """Return the page's data or its error. A writer may give a `read` that goes straight to its own bytes."""
        if page.error is not None:
            return result_of(page, None, page.error)
        try:
            if page.status in REDIRECTS:  # whatever its body says, the page is at another URL
                page = replace(page, html=b"")
            elif page.status is not None and not 200 <= page.status < 300:
                return result_of(page, None, f"HTTP {page.status}")
            if page.source and self.name != "findings" and isinstance(page.html, bytes) and looks_like_json(page.html):
                raise NotHTMLError("the input is not HTML but JSON")
            if page.truncated:
                page = replace(page, html=without_unfinished_tail(page.html))
            return result_of(page, (read or self.kind.read)(page, self._base_url_of(page), self.limits, **self.options))
        except Exception as failure:
            return result_of(page, failure.data if isinstance(failure, ObstacleError) else None, describe(failure))

    def url_in_table(self, page: Page) -> str | None:
        """Return a row's `url`. The base URL cannot stand for several files, since their rows would look alike."""
        return self.base_url if self.is_one_file and self.base_url and not has_url(page) else page.url

    def _base_url_of(self, page: Page) -> str | None:
        if has_url(page):
            return page.url
        if self.base_url is None or page.relative_path is None:
            return self.base_url
        path = re.sub(r"\.(?:gz|zst|lz4)$", "", page.relative_path)
        folder = re.split("[?#]", self.base_url)[0].rstrip("/")
        return f"{folder}/{quote(path, safe='/?=&,;:@+', errors='replace')}"


def result_of(page: Page, data: Any, error: str | None = None) -> Result[Any]:
    error = f"{page.source}: {error}" if error is not None and page.source else error
    return Result(page.url, data, error, page.status, page.fetched, page.input, page.truncated)


def has_url(page: Page) -> bool:
    """Tell whether a page's links are relative to its `url`, which they are not to a path, whether local or on S3."""
    url = page.url or ""
    return is_web_url(url) or (url != page.source and _ABSOLUTE_URL.match(url) is not None)


def checked_job(
    kind: str | type = "structured_data",
    *,
    columns: Iterable[str] | None = None,
    typed: bool = False,
    formats: Iterable[str] | None = None,
    base_url: str | None = None,
    limits: Limits | None = None,
    **options: Any,
) -> Job:
    """Make a job from a caller's arguments. What is wrong raises now, and not once for every page."""
    name = kind.__name__ if isinstance(kind, type) and kind.__module__.endswith("schemaorg") else kind
    if not isinstance(name, str):
        raise wrong_type("kind", "a str or a class of schemaorg", name)
    chosen = kind_named(name := re.sub(r"^(?:schema:|https?://schema\.org/)", "", name))
    options = {key: value for key, value in {**options, "formats": formats}.items() if value is not None}
    for key in options.keys() - set(chosen.options):
        if not (takers := ", ".join(other for other in KINDS if key in KINDS[other].options)):
            raise TypeError(f"unexpected keyword argument {key!r}")
        raise UsageError(f"{name} cannot go with {key}: only {takers} can")
    try:
        if formats is not None:
            options["formats"] = checked_formats(formats, FORMATS)
            if not set(options["formats"]) <= set(chosen.formats):
                raise ValueError(f"{name} come only from the formats {', '.join(chosen.formats)}")
        elif options:
            options = {key: list(value) if isinstance(value, Iterator) else value for key, value in options.items()}
            chosen.read(Page(""), None, Limits(), **options)
        resolve_url(base_url, "")
        paths = None if columns is None else list(columns)
        if paths is not None:
            Table(public(chosen.record), columns if isinstance(columns, str) else paths)  # it refuses a str by name
    except ValueError as error:
        message = without_passwords(str(error))
        if message.startswith("StructuredData"):  # has no such column
            message += ' Other columns need a kind, such as "product" or "Event".'
        raise UsageError(message) from None
    base_url = base_url and without_passwords(base_url)
    return Job(name, chosen, base_url, limits_or_default(limits), options, paths, bool(typed))
