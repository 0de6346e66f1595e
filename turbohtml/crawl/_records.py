"""What goes into a run, and what comes out."""

from dataclasses import dataclass

from turbohtml._base.records import StructuredData


class _Shown:
    def __repr__(self) -> str:
        from turbohtml._base.display import record_repr

        return record_repr(self)

    def _repr_html_(self) -> str:
        from turbohtml._base.display import record_html

        return record_html(self)


@dataclass(frozen=True, repr=False)
class Page(_Shown):
    """A page's markup, its address (for a file, the path), and the charset from its HTTP header.

    `source` names the file or archive record that it came from, and begins any error about it. `error` is set, and
    `html` is empty, where `read_pages` could not read the page or the rest of an archive.
    """

    html: str | bytes
    url: str | None = None
    encoding: str | None = None
    source: str | None = None
    error: str | None = None


@dataclass(frozen=True, repr=False)
class Result(_Shown):
    """What came of one page: its `data`, or else an `error`."""

    url: str | None
    data: StructuredData | None
    error: str | None = None


# Pickles name the public module, so they outlive a move of this one.
Page.__module__ = Result.__module__ = "turbohtml.crawl"
