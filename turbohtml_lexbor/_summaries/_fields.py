"""Where a summary's fields are found among nodes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from .._entities import Node
from .._values.numbers import read_rating
from ._filling import SELECTOR as SELECTOR
from ._filling import Fields as Fields
from ._filling import names as names
from ._filling import read_text as read_text
from ._filling import texts as texts
from ._filling import urls as urls
from ._page import Reading

IMAGE_METAS = ("og:image", "og:image:url", "og:image:secure_url", "twitter:image", "twitter:image:src")
DESCRIPTION_METAS = ("og:description", "twitter:description", "description", "dc.description", "dcterms.description")


def ratings(nodes: Iterable[Node]) -> Iterator[Node]:
    for node in nodes:
        yield from node.nodes("aggregateRating")


def fill_rating(fields: Fields, nodes: Iterable[Node]) -> None:
    # Templates write 0 for what nobody has rated.
    fields.fill("rating", lambda text: read_rating(text) or None, texts(ratings(nodes), "ratingValue"))


def fill_image(fields: Fields, page: Reading, nodes: Iterable[Node]) -> None:
    own = urls(nodes, "image", "photo", "thumbnailUrl")
    fields.fill("image", page.read_url, own, page.metas(*IMAGE_METAS), page.links("image_src"))
