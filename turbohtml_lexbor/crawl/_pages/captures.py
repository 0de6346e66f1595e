"""A page as the reading thread hands it on: what is left to do, any thread can."""

from typing import NamedTuple

from ..._base.errors import Error
from .._failures import describe
from .._inputs.responses import Version
from .._inputs.signatures import looks_like_markup
from .._records import Page
from . import bodies


class Place(NamedTuple):
    """Where a run goes on after a page: open input `number` at `offset`, and pass over the first `given` captures.

    `position` is that offset in the decompressed content, and `version` is the input's.
    """

    number: int = 0
    offset: int = 0
    position: int = 0
    given: int = 0
    version: Version = Version()


class Capture(NamedTuple):
    """`page.html` is the body as it was sent. If its type `is_unknown`, it is a page only if it begins with markup."""

    page: Page
    codings: tuple[str, ...] = ()
    is_partial: bool = False
    is_unknown: bool = False

    def decoded(self, limit: int) -> Page | None:
        page = self.page
        assert isinstance(page.html, bytes)
        if self.codings:
            try:
                html, error = bodies.decode(page.html, self.codings, limit, partial=self.is_partial), None
            except (Error, MemoryError) as failure:
                html, error = b"", describe(failure)
            page = Page(html, page.url, page.encoding, page.source, error, page.status, page.fetched)
        assert isinstance(page.html, bytes)
        return None if self.is_unknown and not page.error and not looks_like_markup(page.html) else page
