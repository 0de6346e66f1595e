"""The address that a page gives as its own."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain

from .._things import Node
from ._fields import IMAGE_METAS, texts
from ._page import Found, Reading, split_url

_IMAGE_ENDINGS = (".jpg", ".jpeg", ".png", ".gif", ".webp", ".avif", ".svg")


def own_addresses(page: Reading, main: Node | None) -> Iterator[Found]:
    """The subject's if it is JSON-LD, since elsewhere an author's link often lands on `url`, and then the page's."""
    declared = texts([main] if main and main.format == "json_ld" else [], "url")
    return plausible(page, chain(declared, page.own_urls()))


def plausible(page: Reading, addresses: Iterable[Found]) -> Iterator[Found]:
    """Without those of images, or of the site's home page where the page says that it is another."""
    image, is_inner = page.meta(*IMAGE_METAS), None
    for url, source in addresses:
        _, path, query = split_url(url)
        is_image = path.lower().endswith(_IMAGE_ENDINGS) or url == image
        # A wiki's page about a file ends as the file does.
        if is_image and not (page.base_url and split_url(page.base_url)[1] == split_url(page.absolute(url))[1]):
            continue
        if not path and not query and is_inner is None:
            is_inner = _is_inner_page(page)
        if path or query or not is_inner:
            yield url, source


def _is_inner_page(page: Reading) -> bool:
    """By the canonical link, since a home page is fetched under many paths; without one, by any of its addresses."""
    for url, _ in page.links("canonical"):
        return any(split_url(url)[1:])
    return any(path.count("/") > 1 or "-" in path for _, path, _ in page.addresses)
