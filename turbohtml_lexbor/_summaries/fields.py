"""A summary's fields in the making, and the declared values that fill those which are not ranked."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import filterfalse
from typing import Any, TypeVar

from .._entities import Node
from .._values.numbers import read_rating
from .._values.text import is_url
from .page import PageView, SourcedText
from .pool import Entry, Pool
from .ranker import Model, choose, reported
from .selectors import lines_of, values_of

_Listed = TypeVar("_Listed", bound=str | Node)

SELECTOR = "selector"
IMAGE_METAS = ("og:image", "og:image:url", "og:image:secure_url", "twitter:image", "twitter:image:src")
DESCRIPTION_METAS = ("og:description", "twitter:description", "description", "dc.description", "dcterms.description")

_KEYWORD_METAS = ("article:tag", "news_keywords", "citation_keywords", "keywords", "dc.subject", "dcterms.subject")
_TERM_SEPARATOR = re.compile("[,;，、،]")
_NO_VALUE = re.compile(
    r"""(?i: | null | undefined | n/a | - | \[object[ ]object\] )
    | \{\{[^{}]{1,80}\}\} | \{%[^{}]{1,80}%\} | <%[^<>]{1,80}%>      # Liquid, Mustache, Jinja, ERB
    | [$#]?\{\$?[a-zA-Z_][\w.>-]*\}                                  # ${brand}, {$product->name}
    | \$[a-z_][\w.>-]{3,} | %%?[a-zA-Z_][\w.]+%%? | \[\[[\w. ]+\]\]  # $brandname, %%title%%, [[name]]""",
    re.VERBOSE,
).fullmatch


def read_text(text: str) -> str | None:
    """Return the text, unless it is a template's variable or what a template writes for nothing."""
    return None if _NO_VALUE(text) else str(text)


class Fields:
    """The arguments of a record. A field that has a selector is filled from nothing else."""

    def __init__(self, page: PageView, recorded: Collection[str] = ()) -> None:
        """For the fields in `recorded`, every stage of the search is run and is kept in `searches`."""
        self.page = page
        self.recorded = recorded
        self.searches: dict[str, tuple[Model, list[Pool]]] = {}
        self.values: dict[str, Any] = {}
        self.sources: dict[str, str] = {}
        self.confidence: dict[str, float] = {}

    def is_open(self, name: str) -> bool:
        """Return whether the page's own evidence may still fill a field."""
        return name not in self.values and name not in self.page.selections

    def set(self, name: str, value: object, source: str) -> None:
        """Fill a field, unless it is filled already or the value is empty."""
        is_empty = value is None or (isinstance(value, (list, dict)) and not value)
        if not is_empty and name not in self.values and (source == SELECTOR or name not in self.page.selections):
            self.values[name], self.sources[name] = value, source

    def fill(self, name: str, read: Callable[[str], object], *sources: Iterable[SourcedText]) -> None:
        """Fill a field from the first text that `read` accepts. A generator is run only if those before it fail."""
        if name in self.values:
            return
        if name in self.page.selections:
            selected = self.page.selected(name)
            sources = (((text.strip(), SELECTOR) for element in selected for text in values_of(element, name)),)
        for found in sources:
            for text, source in found:
                if not _NO_VALUE(text) and (value := read(text)) is not None:
                    self.values[name], self.sources[name] = value, source
                    return

    def choose(self, name: str, model: Model, stages: Iterable[Pool]) -> tuple[Entry | None, float]:
        """Return the best candidate, if one is likely enough, and the confidence in it."""
        if name in self.recorded:
            stages = [pool.snapshot() for pool in stages]
            self.searches[name] = model, stages
        return choose(model, stages)[1:]

    def rank(
        self, name: str, model: Model, stages: Iterable[Pool], read: Callable[[str], object] = str
    ) -> Entry | None:
        """Fill a field with its best candidate, and return that. `read` reads the text of a selected element."""
        if name in self.values or name in self.page.selections:
            self.fill(name, read)
            return None
        entry, confidence = self.choose(name, model, stages)
        if entry:
            self.values[name], self.sources[name] = entry.value, entry.source
            self.confidence[name] = reported(confidence)
        return entry

    def fill_list(
        self, name: str, sources: Iterable[tuple[Any, str]], read: Callable[[list[str]], object] = list
    ) -> None:
        """Fill a field with the first list that is not empty. `read` makes one from the lines of selected elements."""
        if name in self.page.selections:
            lines = [line for element in self.page.selected(name) for line in lines_of(element, name)]
            self.set(name, read(lines), SELECTOR)
        elif name not in self.values:
            for values, source in sources:
                if values:
                    self.values[name], self.sources[name] = values, source
                    return


def texts(nodes: Iterable[Node], *properties: str) -> Iterator[SourcedText]:
    """Yield the texts of the nodes' properties."""
    for node in nodes:
        for text in node.texts(*properties):
            yield text, node.format


def names(nodes: Iterable[Node], *properties: str) -> Iterator[SourcedText]:
    """Yield the names of what the properties point to, whether that is a text or a node."""
    for node in nodes:
        for value in dict.fromkeys(node.values(*properties)):
            name = node.clean(value) if isinstance(value, str) else _name_of(value)
            if name and not is_url(name):
                yield name, node.format


def urls(nodes: Iterable[Node], *properties: str) -> Iterator[SourcedText]:
    """Yield the URLs of what the properties point to, whether that is a text or a node."""
    for node in nodes:
        for value in dict.fromkeys(node.values(*properties)):
            if url := node.clean(value) if isinstance(value, str) else _url_of(value):
                yield url, node.format


def _name_of(node: Node) -> str | None:
    name = node.text("name", "legalName", "fn") or " ".join(node.texts("givenName")[:1] + node.texts("familyName")[:1])
    # Some plug-ins put a whole Person where its name belongs.
    return name or node.text("alternateName") or next((inner.text("name") for inner in node.nodes("name")), None)


def _url_of(node: Node) -> str | None:
    url = node.text("contentUrl", "url")
    if url is None and node.id and node.format != "microformats" and not node.id.startswith("_:"):
        return None if "#" in node.id else node.id
    return url


def split_terms(written: Iterable[str]) -> list[str]:
    """Return what commas and semicolons set apart in some texts, each once."""
    return list(filterfalse(_NO_VALUE, dict.fromkeys(map(str.strip, _TERM_SEPARATOR.split(",".join(written))))))


def terms(nodes: Iterable[Node], name: str) -> Iterator[tuple[list[str], str]]:
    """Yield each node's keywords or categories, which pages write as a list or as one text with commas."""
    for node in nodes:
        if name in node.properties:
            yield split_terms([text for text, _ in names([node], name)]), node.format


def keywords(page: PageView, nodes: Iterable[Node]) -> Iterator[tuple[list[str], str]]:
    yield from terms(nodes, "keywords")
    for key in page.present(_KEYWORD_METAS):
        if found := list(page.metas(key)):
            yield split_terms([text for text, _ in found]), found[0][1]


def in_order(entries: list[_Listed]) -> list[_Listed]:
    """Sort a list's entries by their positions, if each has one."""
    positions = [(entry.text("position") or "x") if isinstance(entry, Node) else "x" for entry in entries]
    digits = "".join(positions)
    if not digits.isascii() or not digits.isdigit():
        return entries
    keys = zip(map(len, positions), positions, range(len(entries)), strict=True)
    return [entries[index] for _, _, index in sorted(keys)]


def ratings(nodes: Iterable[Node]) -> Iterator[Node]:
    for node in nodes:
        yield from node.nodes("aggregateRating")


def read_score(text: str) -> float | None:
    """Read a rating. Templates write 0 for what nobody has rated."""
    return read_rating(text) or None


def declared_images(page: PageView, nodes: Iterable[Node]) -> Iterator[SourcedText]:
    yield from urls(nodes, "image", "photo", "thumbnailUrl")
    yield from page.metas(*IMAGE_METAS)
    yield from page.links("image_src")
