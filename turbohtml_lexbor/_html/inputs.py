"""The things that a caller may pass as a page, and how each gives its markup, URL and charset.

The HTTP libraries are known by their attributes alone, so none of them is imported.
"""

import os
import re
from typing import Any, NamedTuple, Protocol, TypeAlias

from .._base.aliases import HTML
from .._base.errors import NotHTMLError, wrong_type
from .._base.url import base_url_from
from .truncation import without_unfinished_tail


class ParsedPage:
    """The base of `Document`, by which the readers below it recognise a page that is already parsed."""

    __slots__ = ("_tree",)


class BinaryFile(Protocol):
    """An open file, or a response of `urllib`."""

    def read(self, size: int, /) -> bytes: ...


class _Response(Protocol):
    @property
    def url(self) -> object: ...
    @property
    def headers(self) -> Any: ...


class ResponseWithContent(_Response, Protocol):
    """A response of requests or httpx."""

    @property
    def content(self) -> bytes | None: ...


class ResponseWithBody(_Response, Protocol):
    """A response of Scrapy, or web-poet's `HttpResponse`."""

    @property
    def body(self) -> Any: ...  # bytes, which pyright cannot see through web-poet's converter


class PageWithHTML(Protocol):
    """A `crawl.Page`, or web-poet's `BrowserResponse`."""

    @property
    def url(self) -> object: ...
    @property
    def html(self) -> Any: ...  # str or bytes


PageInput: TypeAlias = (
    ParsedPage | HTML | os.PathLike[str] | BinaryFile | ResponseWithContent | ResponseWithBody | PageWithHTML
)


class Source(NamedTuple):
    """A page's markup, with the base URL and the charset that came with it."""

    html: HTML
    url: str | None = None
    charset: str | None = None


_READ_SIZE = 1 << 20
_URL = re.compile(r"(?:(?:https?|ftp|file)://|www\.)[^\s<>]+", re.IGNORECASE)
_FILE_NAME = re.compile(r"[^<>\n]*\.(?:[xsm]?html?|mht)(?:\.gz)?", re.IGNORECASE)
_LONGEST_NAME = 8192
# A mail header that declares a multipart message, which is how a browser starts a page saved as a single file.
_MHTML = re.compile(rb"(?:[\w-]+:[^\n]*\n(?:[ \t][^\n]*\n)*){0,20}Content-Type:\s*multipart/related", re.IGNORECASE)


def read_source(page: Any, max_bytes: int) -> Source:
    """Return the markup of a path, a file, a response or a `crawl.Page`. A file is read to just past `max_bytes`."""
    if isinstance(page, os.PathLike):
        with open(page, "rb") as file:
            return Source(_read(file, max_bytes))
    page = getattr(page, "response", page) if not hasattr(page, "headers") else page  # web-poet's AnyResponse
    if isinstance(error := getattr(page, "error", None), str):
        raise NotHTMLError(f"the page could not be read: {error}")
    # A response may have `html` too, as a parsed tree, so its bytes are asked for first.
    for attribute in ("content", "body", "html"):
        if isinstance(markup := getattr(page, attribute, None), HTML) and _has_url(page):
            if getattr(page, "truncated", None) is True and isinstance(markup, str | bytes):
                markup = without_unfinished_tail(markup)
            return Source(markup, _url_of(page), _charset_of(page))
    if callable(getattr(page, "read", None)) and isinstance(page.read(0), bytes):
        return Source(_read(page, max_bytes), _url_of(page), _charset_of(page))
    raise wrong_type("the page", "a Document, str, bytes, path, binary file or HTTP response", page)


def _read(file: BinaryFile, max_bytes: int) -> bytes:
    chunks, size = [], 0
    while size <= max_bytes and (chunk := file.read(_READ_SIZE)):
        chunks.append(chunk)
        size += len(chunk)
    return b"".join(chunks)


def _has_url(page: object) -> bool:
    """The class is asked first, since reading the property may raise: see `_url_of`."""
    return hasattr(type(page), "url") or hasattr(page, "url")


def _url_of(page: object) -> str | None:
    try:
        url = getattr(page, "url", None)
    except RuntimeError:  # httpx, for a response that was made with no request
        return None
    return None if url is None else base_url_from(str(url))


def _charset_of(page: object) -> str | None:
    """Return the charset that the header names. A response's own `encoding` may be a default, such as Latin-1."""
    if (headers := getattr(page, "headers", None)) is None:
        charset = getattr(page, "encoding", None)
        return charset if isinstance(charset, str) else None
    content_type = headers.get("Content-Type") or ""
    return charset_in(content_type.decode("latin-1") if isinstance(content_type, bytes) else content_type)


def charset_in(content_type: str) -> str | None:
    """Return the charset of a Content-Type header. Some libraries join repeated headers with commas."""
    found = re.search(r""";\s*charset\s*=\s*["']?([^\s"';,]+)""", content_type, re.IGNORECASE)
    return found[1] if found else None


def refuse_name(text: str) -> None:
    """Raise `NotHTMLError` for a `str` that names a page, where its markup was meant."""
    if len(text) > _LONGEST_NAME:
        return
    if _URL.fullmatch(text := text.strip()):
        raise NotHTMLError("the input is a URL, not HTML. Download the page, and pass the response or its bytes")
    if _FILE_NAME.fullmatch(text):
        raise NotHTMLError(f"the input is the name of a file, not HTML. Pass pathlib.Path({text!r}) to read that file")


def refuse_mhtml(head: bytes) -> None:
    """Raise `NotHTMLError` for the start of an MHTML file, whose HTML is encoded as mail is."""
    if _MHTML.match(head):
        raise NotHTMLError("the input is not HTML but an MHTML file: save the page as HTML")
