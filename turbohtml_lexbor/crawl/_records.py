"""The records that go into a run and come out of it."""

from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Any, Generic

from .._base.record import Record, exported_by
from .._base.records import StructuredData
from .._html.tree import decode_page

if TYPE_CHECKING:
    from typing_extensions import TypeVar

    Data = TypeVar("Data", covariant=True, default=StructuredData)
else:
    from typing import TypeVar

    Data = TypeVar("Data", covariant=True)


@exported_by("crawl")
@dataclass(frozen=True, repr=False)
class Page(Record):
    """A page's markup, its URL (for a file, the path), and the charset from its HTTP header.

    `source` names the file or archive record that it came from, and begins any error about it. `error` is set, and
    `html` is empty, where `read_pages` could not read the page or the rest of an archive. `status` is the HTTP status,
    and `fetched` the date of the response or the WARC record, in UTC. A file has neither. `input` is the URL, file or
    archive that was given, less any password. `truncated` says that the archive or the server cut the page short.
    `relative_path` is a file's path inside the folder that was given. `to_dict()` gives `html` as text.
    """

    html: str | bytes
    url: str | None = None
    encoding: str | None = None
    source: str | None = None
    error: str | None = None
    status: int | None = None
    fetched: datetime | None = None
    input: str | None = None
    truncated: bool = False
    relative_path: str | None = None

    def _exported(self) -> dict[str, Any]:
        return super()._exported() | {"html": decode_page(self.html, self.encoding)}


@exported_by("crawl")
@dataclass(frozen=True, repr=False)
class Result(Record, Generic[Data]):
    """The outcome for one page: its `data`, or else an `error`. The other fields are the page's.

    Both `data` and `error` are None for a page that was read and has no product, article or recipe. A page that
    is only an obstacle has an `error`, and keeps its preview. An archived redirect has the data of an empty page.
    """

    url: str | None
    data: Data | None
    error: str | None = None
    status: int | None = None
    fetched: datetime | None = None
    input: str | None = None
    truncated: bool = False
