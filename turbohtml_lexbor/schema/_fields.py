"""Where a summary's fields are found among nodes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from .._things import Node
from .._values.numbers import read_rating
from .._values.text import is_url
from ._filling import SELECTOR as SELECTOR
from ._filling import Fields as Fields
from ._filling import read_text as read_text
from ._filling import texts as texts
from ._filling import texts_or_inner
from ._page import Found, Reading

IMAGE_METAS = ("og:image", "og:image:url", "og:image:secure_url", "twitter:image", "twitter:image:src")
DESCRIPTION_METAS = ("og:description", "twitter:description", "description", "dc.description", "dcterms.description")


def _name(node: Node) -> str | None:
    name = node.text("name", "legalName", "fn")
    return (
        name or " ".join(filter(None, (node.text("givenName"), node.text("familyName")))) or node.text("alternateName")
    )


def names(nodes: Iterable[Node], *properties: str) -> Iterator[Found]:
    """The names of what the properties point to, whether that is text or a node."""
    return (found for found in texts_or_inner(nodes, properties, _name) if not is_url(found[0]))


def _address(node: Node) -> str | None:
    is_address = node.id and not node.id.startswith("_:") and "#" not in node.id and node.format != "microformats"
    return node.text("contentUrl", "url") or (node.id if is_address else None)


def urls(nodes: Iterable[Node], *properties: str) -> Iterator[Found]:
    """The addresses of what the properties point to, whether that is text or a node."""
    return texts_or_inner(nodes, properties, _address)


def ratings(nodes: Iterable[Node]) -> Iterator[Node]:
    for node in nodes:
        yield from node.nodes("aggregateRating")


def fill_rating(fields: Fields, nodes: Iterable[Node]) -> None:
    # Templates write 0 for what nobody has rated.
    fields.fill("rating", lambda text: read_rating(text) or None, texts(ratings(nodes), "ratingValue"))


def fill_image(fields: Fields, page: Reading, nodes: Iterable[Node]) -> None:
    own = urls(nodes, "image", "photo", "thumbnailUrl")
    fields.fill("image", page.read_url, own, page.metas(*IMAGE_METAS), page.links("image_src"))
