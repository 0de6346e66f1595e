"""What goes into a run, and what comes out."""

from .._base.record import Record, record
from .._base.records import StructuredData


@record(public="crawl")
class Page(Record):
    """A page's markup, its address (for a file, the path), and the charset from its HTTP header.

    `source` names the file or archive record that it came from, and begins any error about it. `error` is set, and
    `html` is empty, where `read_pages` could not read the page or the rest of an archive.
    """

    html: str | bytes
    url: str | None = None
    encoding: str | None = None
    source: str | None = None
    error: str | None = None


@record(public="crawl")
class Result(Record):
    """What came of one page: its `data`, or else an `error`."""

    url: str | None
    data: StructuredData | None
    error: str | None = None
