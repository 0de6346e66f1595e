"""The URL that a page gives as its own."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from .._entities import Node
from .fields import IMAGE_METAS, texts
from .page import PageView, SourcedText, split_url

_IMAGE_ENDINGS = (".jpg", ".jpeg", ".png", ".gif", ".webp", ".avif", ".svg")
HOME_PATH = re.compile(r"(?:/[a-z]{2}(?:[-_][a-zA-Z]{2})?)?(?:/(?:index|home|default)\.\w+)?")  # in any language


def canonical_urls(page: PageView, main: Node | None) -> Iterator[SourcedText]:
    """Yield the subject's URL and then the page's. Outside JSON-LD an author's link often lands on `url`."""
    declared = texts([main] if main and main.format == "json_ld" else [], "url")
    return plausible(page, chain(declared, page.own_urls()))


def plausible(page: PageView, urls: Iterable[SourcedText]) -> Iterator[SourcedText]:
    """Yield the URLs that are not an image's, nor the home page's where the page says that it is another."""
    images = {url for key in page.present(IMAGE_METAS) for url in page.raw_metas(key)}
    is_inner = None
    for url, source in urls:
        host, path, query = split_url(url)
        is_image = path.lower().endswith(_IMAGE_ENDINGS) or url in images
        # A wiki's page about a file ends as the file does.
        if is_image and not (page.base_url and split_url(page.base_url)[1] == split_url(page.absolute(url))[1]):
            continue
        if host.partition(":")[0] in ("localhost", "127.0.0.1") and host not in (page.base_url or host):
            continue  # left from the site's development
        is_home = not query and HOME_PATH.fullmatch(path) is not None
        if is_home and is_inner is None:
            is_inner = _is_inner_page(page)
        if not (is_home and is_inner):
            yield url, source


def _is_inner_page(page: PageView) -> bool:
    """Judge by the canonical link, since a home page is fetched under many paths, or else by any of its URLs."""
    for url, _ in page.links("canonical"):
        _, path, query = split_url(url)
        return bool(query) or not HOME_PATH.fullmatch(path)
    return any((path.count("/") > 1 or "-" in path) and not HOME_PATH.fullmatch(path) for _, path, _ in page.urls)
