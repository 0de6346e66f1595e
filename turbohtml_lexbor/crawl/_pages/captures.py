"""A page as the reading thread hands it on. Any thread can do the decoding that is left."""

from datetime import datetime
from typing import NamedTuple

from ..._base.errors import Error
from .._errors import describe
from .._inputs.head import Head
from .._inputs.http import Version
from .._inputs.signatures import looks_like_html
from .._inputs.sources import STANDARD_INPUT, Source
from .._records import Page
from . import bodies


class ResumePoint(NamedTuple):
    """Where a run goes on after a page: it opens input `number` at `offset`, and skips the first `skip` captures.

    `position` is that offset in the decompressed content, and `version` is the input's.
    """

    number: int = 0
    offset: int = 0
    position: int = 0
    skip: int = 0
    version: Version = Version()


class Capture(NamedTuple):
    """The fields of a `Page`, with the `body` as it was sent.

    One that `needs_sniffing` is a page only if its content is HTML. `record` is its WARC header, if it has one.
    A revisit has no body of its own.
    """

    url: str | None
    source: str
    body: bytes = b""
    charset: str | None = None
    error: str | None = None
    status: int | None = None
    fetched: datetime | None = None
    truncated: bool = False
    codings: tuple[str, ...] = ()
    needs_sniffing: bool = False
    record: Head | None = None
    is_revisit: bool = False


class Pending(NamedTuple):
    """What the reading thread found in a source, and the point after it."""

    source: Source
    capture: Capture | None
    point: ResumePoint

    def page(self, limit: int) -> Page | None:
        """Return the page, or None if the capture turns out not to be one."""
        source, capture, _ = self
        if capture is None:
            return source.page
        url, name, html, charset, error, status, fetched, truncated, codings, needs_sniffing, _, _ = capture
        if codings and error is None:
            try:
                html = bodies.decode(html, codings, limit, partial=truncated)
            except (Error, MemoryError) as failure:
                error = describe(failure)
        if needs_sniffing and not error and not looks_like_html(html):
            return None
        given = None if source is STANDARD_INPUT else source.name
        relative_path = source.relative_path if url == source.name else None
        return Page(b"" if error else html, url, charset, name, error, status, fetched, given, truncated, relative_path)
