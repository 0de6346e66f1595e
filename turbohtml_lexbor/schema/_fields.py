"""Filling a summary's fields, each from the first source that has a readable value."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from .._things import Node
from .._values.numbers import read_rating
from .._values.text import is_url
from ._page import Found, Reading
from ._selectors import lines_of, values_of

_Value = TypeVar("_Value")

SELECTOR = "selector"
_PLACEHOLDERS = frozenset(["", "null", "undefined", "n/a", "-", "[object object]"])
_LONGEST_PLACEHOLDER = max(map(len, _PLACEHOLDERS))
IMAGE_METAS = ("og:image", "og:image:url", "og:image:secure_url", "twitter:image", "twitter:image:src")
DESCRIPTION_METAS = ("og:description", "twitter:description", "description", "dc.description", "dcterms.description")


def read_text(text: str) -> str | None:
    return str(text) if len(text) > _LONGEST_PLACEHOLDER or text.lower() not in _PLACEHOLDERS else None


class Fields:
    """The arguments of a record in the making. Candidates are generators, so a source is read only to fill a gap."""

    def __init__(self, page: Reading) -> None:
        self.page = page
        self.values: dict[str, Any] = {}
        self.sources: dict[str, str] = {}

    def is_open(self, name: str) -> bool:
        """Whether the page's own evidence may still fill a field. It never fills one that has a selector."""
        return name not in self.values and name not in self.page.selections

    def set(self, name: str, value: object, source: str) -> None:
        is_allowed = name not in self.values and (source == SELECTOR or name not in self.page.selections)
        if is_allowed and value is not None and value != [] and value != {}:
            self.values[name], self.sources[name] = value, source

    def fill(self, name: str, read: Callable[[str], object], *candidates: Iterable[Found]) -> None:
        if name in self.values:
            return
        if name in self.page.selections:
            candidates = (
                ((text.strip(), SELECTOR) for box in self.page.selected(name) for text in values_of(box, name)),
            )
        for found in candidates:
            for text, source in found:
                is_text = len(text) > _LONGEST_PLACEHOLDER or text.lower() not in _PLACEHOLDERS
                if is_text and (value := read(text)) is not None and value != []:
                    self.values[name], self.sources[name] = value, source
                    return

    def fill_list(
        self,
        name: str,
        candidates: Iterable[tuple[list[str], str]],
        read: Callable[[list[str]], object] = list,
    ) -> None:
        """`read` makes the field from the lines of the elements that a selector matches."""
        if name in self.values:
            return
        if name in self.page.selections:
            lines = [line for box in self.page.selected(name) for line in lines_of(box, name)]
            self.set(name, read(lines), SELECTOR)
            return
        for values, source in candidates:
            if values:
                self.set(name, values, source)
                return


def first(read: Callable[[str], _Value | None], found: Iterable[Found]) -> _Value | None:
    return next((value for text, _ in found if (value := read(text)) is not None), None)


def texts(nodes: Iterable[Node], *properties: str) -> Iterator[Found]:
    for node in nodes:
        for text in node.texts(*properties):
            yield text, node.format


def _texts_or_inner(
    nodes: Iterable[Node], properties: tuple[str, ...], inner: Callable[[Node], str | None]
) -> Iterator[Found]:
    for node in nodes:
        for value in dict.fromkeys(node.values(*properties)):
            if text := node.clean(value) if isinstance(value, str) else inner(value):
                yield text, node.format


def _name(node: Node) -> str | None:
    name = node.text("name", "legalName", "fn")
    return (
        name or " ".join(filter(None, (node.text("givenName"), node.text("familyName")))) or node.text("alternateName")
    )


def names(nodes: Iterable[Node], *properties: str) -> Iterator[Found]:
    """The names of what the properties point to, whether that is text or a node."""
    return (found for found in _texts_or_inner(nodes, properties, _name) if not is_url(found[0]))


def urls(nodes: Iterable[Node], *properties: str) -> Iterator[Found]:
    """The addresses of what the properties point to, whether that is text or a node."""

    def address(node: Node) -> str | None:
        is_address = node.id and not node.id.startswith("_:") and "#" not in node.id and node.format != "microformats"
        return node.text("contentUrl", "url") or (node.id if is_address else None)

    return _texts_or_inner(nodes, properties, address)


def ratings(nodes: Iterable[Node]) -> Iterator[Node]:
    for node in nodes:
        yield from node.nodes("aggregateRating")


def fill_rating(fields: Fields, nodes: Iterable[Node]) -> None:
    # Templates write 0 for what nobody has rated.
    fields.fill("rating", lambda text: read_rating(text) or None, texts(ratings(nodes), "ratingValue"))


def fill_image(fields: Fields, page: Reading, nodes: Iterable[Node]) -> None:
    own = urls(nodes, "image", "photo", "thumbnailUrl")
    fields.fill("image", page.read_url, own, page.metas(*IMAGE_METAS), page.links("image_src"))
