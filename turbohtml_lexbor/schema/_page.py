"""A page as the summaries see it. Each part is read when it is first needed."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property

from .._base.aliases import HTML
from .._base.errors import LimitError, wrong_type
from .._base.limits import Limits
from .._base.url import resolve_url
from .._document import Document, parse
from .._html.selectors import Element
from .._values.text import clean, decode_references, words
from ._graph import Node, from_items, from_json_ld

ITEM_FORMATS = ("json_ld", "microdata", "rdfa", "microformats")  # most trusted first
_OPENGRAPH_PREFIXES = ("og:", "twitter:", "article:", "book:", "profile:", "music:", "video:", "product:")
_MOST_ELEMENTS = 40  # that one query reads: nested matches repeat each other's text
_LONGEST_BASE = 2048  # each relative URL repeats it
_SCHEME = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]{0,30}:")
_IGNORED_IN_URL = re.compile(r"[\x00- ]+")
_URL_PARTS = re.compile(r"(?:[a-z]+:)?(?://(?:www\.)?([^/?#]*))?([^?#]*)(\?[^#]*)?", re.IGNORECASE)
_LANGUAGE = re.compile(r"[a-zA-Z]{2,3}(?:[-_][a-zA-Z0-9]{2,8}){0,3}")

Found = tuple[str, str]  # a text, and the format that gave it


def split_url(url: str) -> tuple[str, str, str]:
    """The host without "www.", the path without a final slash, and the query."""
    parts = _URL_PARTS.match(url)
    assert parts  # every part is optional
    return (parts[1] or "").lower(), parts[2].rstrip("/"), parts[3] or ""


def read_language(text: str) -> str | None:
    return text.replace("_", "-") if _LANGUAGE.fullmatch(text) else None


class Reading:
    """One reading of a page, which keeps what it has found."""

    def __init__(
        self, page: Document | HTML, base_url: str | None, encoding: str | None, limits: Limits | None
    ) -> None:
        if not isinstance(page, (Document, HTML)):
            raise wrong_type("page", "a Document, str or bytes", page)
        resolve_url(base_url, "")  # checks it, even for a page with no URLs
        self.document = parse(page, encoding=encoding, limits=limits)
        self.base_url = base_url
        self._nodes: dict[str, list[Node]] = {}

    def read_nodes(self, format: str) -> list[Node]:
        if format == "json_ld":
            return from_json_ld(self.document.json_ld(), self.absolute)
        return from_items(getattr(self.document, format)(self.base_url), format, self.absolute)

    def nodes(self, format: str) -> list[Node]:
        """A format's nodes in document order; none if it is beyond the limits, since another may have the answer."""
        if format not in self._nodes:
            try:
                self._nodes[format] = self.read_nodes(format)
            except LimitError:
                self._nodes[format] = []
        return self._nodes[format]

    def select(self, css: str) -> list[Element]:
        return self.document.select(css)[:_MOST_ELEMENTS]

    @cached_property
    def _head(self) -> dict[str, list[Element]]:
        """The elements that belong in the head, wherever they are. One query, as each walks the whole tree."""
        found: dict[str, list[Element]] = {"meta": [], "link": [], "title": [], "base": [], "h1": []}
        for element in self.document.select("meta, link, title, base, h1"):
            found[element.tag].append(element)
        return found

    @cached_property
    def _metas(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for element in self._head["meta"]:
            attrs = element.attrs
            if content := attrs.get("content"):
                for key in {attrs.get("property"), attrs.get("name"), attrs.get("http-equiv")}:
                    if key:
                        found.setdefault(key.strip().lower(), []).append(content)
        return found

    def metas(self, *keys: str) -> Iterator[Found]:
        """The contents of the metas with these names, in the order of the names and then of the page."""
        for key in keys:
            for content in self._metas.get(key, ()):
                if text := clean(content):
                    is_dublin_core = key.startswith(("dc.", "dcterms."))
                    is_opengraph = key.startswith(_OPENGRAPH_PREFIXES)
                    yield text, "opengraph" if is_opengraph else "dublin_core" if is_dublin_core else "html"

    def meta(self, *keys: str) -> str | None:
        return next((text for text, _ in self.metas(*keys)), None)

    @cached_property
    def _links(self) -> list[tuple[list[str], str]]:
        every = (element.attrs for element in self._head["link"])
        return [(attrs.get("rel", "").lower().split(), attrs.get("href", "").strip()) for attrs in every]

    def links(self, *relations: str) -> Iterator[Found]:
        for relation in relations:
            yield from ((href, "html") for rel, href in self._links if href and relation in rel)

    @cached_property
    def title(self) -> str:
        for element in self._head["title"][:_MOST_ELEMENTS]:
            if element.parent and element.parent.tag in ("head", "body", "div", "header"):  # an SVG has titles too
                return clean(element.text)
        return ""

    @cached_property
    def headings(self) -> list[str]:
        """The text of each `<h1>`."""
        return [text for element in self._head["h1"][:10] if (text := clean(element.text))]

    @cached_property
    def main_heading(self) -> Element | None:
        """The `<h1>` that shares most words with the page's title."""
        title = set(words(f"{self.title} {self.meta('og:title') or ''}"[:1000]))
        candidates = self._head["h1"][:10]
        return max(candidates, key=lambda h1: len(title.intersection(words(h1.text.strip()[:500]))), default=None)

    def languages(self) -> Iterator[Found]:
        root = self.document.select_one("html")
        attrs = root.attrs if root else {}
        yield (attrs.get("lang") or attrs.get("xml:lang") or "").strip(), "html"
        yield from self.metas("content-language", "og:locale", "dc.language", "dcterms.language", "language")

    @cached_property
    def language(self) -> str | None:
        return next(filter(None, (read_language(text) for text, _ in self.languages())), None)

    def own_urls(self) -> Iterator[Found]:
        yield from self.links("canonical")
        yield from self.metas("og:url", "twitter:url")

    @cached_property
    def addresses(self) -> list[tuple[str, str, str]]:
        """The parts of each URL that the page goes by."""
        urls = [self.absolute(url) for url, _ in list(self.own_urls())[:4]]
        return [split_url(url[:_LONGEST_BASE]) for url in (*urls, self.base_url) if url]

    def is_own(self, url: str) -> bool:
        host, path, query = split_url(self.absolute(url))
        return any(
            path == own_path
            and (host == own_host or not host or not own_host)
            and (query == own_query or not own_query)
            for own_host, own_path, own_query in self.addresses
        )

    @cached_property
    def _base(self) -> str | None:
        href = next((element.attrs["href"] for element in self._head["base"] if "href" in element.attrs), "")
        refined = resolve_url(self.base_url, href.strip())
        is_usable = refined.lower().startswith(("http://", "https://")) and len(refined) <= _LONGEST_BASE
        return refined if is_usable else self.base_url

    def absolute(self, url: str) -> str:
        if self.base_url is None or _SCHEME.match(url):
            return url
        try:
            return resolve_url(self._base, url)
        except ValueError:  # the page's own base is malformed
            return resolve_url(self.base_url, url)

    def read_url(self, text: str) -> str | None:
        """A URL for a summary. People put these in links, so it is never a script."""
        url = self.absolute(decode_references(text))
        scheme = _SCHEME.match(_IGNORED_IN_URL.sub("", url))
        if scheme and scheme[0].lower() not in ("http:", "https:") and not url.startswith("data:image/"):
            own_scheme = self.base_url and self.base_url.startswith(scheme[0])
            return url if own_scheme else None
        return url
