"""What is asked of every page of a run."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from ..._base.arguments import checked_formats
from ..._base.errors import wrong_type
from ..._base.limits import Limits, limits_or_default
from ..._base.records import FORMATS
from ..._base.url import resolve_url
from .._failures import describe
from .._inputs.sources import is_web_address
from .._records import Page, Result
from .kinds import KINDS, Kind

_ADDRESS = re.compile(r"\s*[A-Za-z][A-Za-z0-9+.-]+://")

Reader = Callable[["Job", Page, str | None], Any]


class Job(NamedTuple):
    name: str
    formats: tuple[str, ...]
    base_url: str | None
    limits: Limits
    options: Mapping[str, Any]

    @property
    def kind(self) -> Kind:
        return KINDS[self.name]

    @property
    def counted(self) -> tuple[str, ...]:
        """The names under which finds are counted."""
        return self.kind.counted or self.formats

    def found(self, result: Result[Any]) -> Iterable[str]:
        return () if result.data is None else self.kind.found(self, result.data)

    def run(self, page: Page, read: Reader | None = None) -> Result[Any]:
        """The page's data, or else its error. An output may give a `read` that goes straight to its own bytes."""
        error = page.error
        if error is None:
            try:
                data = (read or self.kind.read)(self, page, page.url if has_address(page) else self.base_url)
                return Result(page.url, data, None, page.status, page.fetched)
            except Exception as failure:
                error = describe(failure)
        return failed(page, error)


def failed(page: Page, error: str) -> Result[Any]:
    return Result(page.url, None, f"{page.source}: {error}" if page.source else error, page.status, page.fetched)


def checked_job(
    kind: object, formats: Iterable[str] | None, base_url: str | None, limits: Limits | None, **options: object
) -> Job:
    """A job from a caller's arguments. What is wrong raises now, and not once for every page."""
    if not isinstance(kind, str):
        raise wrong_type("kind", "a str", kind)
    if kind not in KINDS:
        raise ValueError(f"{kind!r} is not a kind; kind takes {', '.join(KINDS)}")
    offered = KINDS[kind].formats
    names = offered if formats is None else checked_formats(formats, FORMATS)
    if formats is not None and not offered:
        raise ValueError(f"{kind} draws on every format, so it cannot go with formats")
    if not set(names) <= set(offered):
        raise ValueError(f"{kind} come only from the formats {', '.join(offered)}")
    options = {name: value for name, value in options.items() if value is not None}
    for name in options.keys() - set(KINDS[kind].options):
        takers = ", ".join(other for other in KINDS if name in KINDS[other].options)
        raise ValueError(f"{kind} cannot go with {name}: only {takers} can")
    job = Job(kind, names, checked_base_url(base_url), limits_or_default(limits), options)
    if options:
        job.kind.read(job._replace(limits=Limits()), Page(""), None)
    return job


def checked_base_url(base_url: str | None) -> str | None:
    resolve_url(base_url, "")
    return base_url


def has_address(page: Page) -> bool:
    """Whether the page's links are relative to its `url`, which they are not to a path or to a file's place on S3."""
    if page.url is None:
        return False
    if not isinstance(page.url, str):
        raise wrong_type("a page's url", "a str or None", page.url)
    return is_web_address(page.url) or (page.url != page.source and _ADDRESS.match(page.url) is not None)
