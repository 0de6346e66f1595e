"""A page as the reading thread hands it on. Any thread can do the decoding that is left."""

from datetime import datetime
from typing import NamedTuple

from ..._base.errors import Error
from .._errors import describe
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

    One that `needs_sniffing` is a page only if its content is HTML. `keys` identify the payload of a WARC record.
    A revisit has no body of its own, but the keys of the record that has.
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
    keys: tuple[str, ...] = ()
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
        html, error = b"", capture.error
        if error is None:
            try:
                html = bodies.decode(capture.body, capture.codings, limit, partial=capture.truncated)
            except (Error, MemoryError) as failure:
                error = describe(failure)
        if capture.needs_sniffing and not error and not looks_like_html(html):
            return None
        url, name, _, charset, _, status, fetched, truncated, *_ = capture
        given = None if source is STANDARD_INPUT else source.name
        relative_path = source.relative_path if url == source.name else None
        return Page(html, url, charset, name, error, status, fetched, given, truncated, relative_path)
