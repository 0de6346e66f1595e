"""A preview's images, videos and icons."""

from __future__ import annotations

import re
from collections.abc import Iterable

from ... import _extraction
from ..._entities import Node
from ..._values.text import clean
from ..fields import IMAGE_METAS, read_text, urls
from ..page import PageView
from .body_image import body_image, read_pixels
from .records import Media

_VIDEO_METAS = ("og:video", "og:video:url", "og:video:secure_url", "twitter:player:stream", "twitter:player")
_ICON_RELATIONS = ("icon", "apple-touch-icon", "apple-touch-icon-precomposed")
_IMAGE_PROPERTIES = ("image", "primaryImageOfPage", "thumbnailUrl")
_SIZE = re.compile(r"(?a)(\d{1,5})[xX×](\d{1,5})")


def _properties(*roots: str) -> dict[str, tuple[str, str]]:
    """Map each meta of some kinds of medium to its kind and its field. The kind's own meta starts a new medium."""
    fields = {"": "url", ":url": "url", ":src": "url", ":secure_url": "secure_url"}
    fields |= {f":{name}": name for name in ("width", "height", "alt", "type")}
    return {root + ending: (root, field) for root in roots for ending, field in fields.items()}


_IMAGE_TAGS = _properties("og:image", "twitter:image")
_VIDEO_TAGS = _properties("og:video", "twitter:player:stream", "twitter:player")
_VIDEO_TAGS["twitter:player:stream:content_type"] = ("twitter:player:stream", "type")
_IMAGE_KEYS, _VIDEO_KEYS = tuple(_IMAGE_TAGS), tuple(_VIDEO_TAGS)


def images(page: PageView, nodes: Iterable[Node], reads_body: bool) -> tuple[list[Media], str]:
    """Return the images of the first source that has any, and the format of that source."""
    if page.present(IMAGE_METAS) and (found := _tagged(page, _IMAGE_TAGS, _IMAGE_KEYS)):
        return found, "opengraph"
    for node in nodes:
        if found := _declared(page, node):
            return found, node.format
    for text, source in page.links("image_src"):
        if url := _read_url(page, text):
            return [Media(url)], source
    image = body_image(page) if reads_body else None
    return [image] if image else [], "html"


def videos(page: PageView) -> list[Media]:
    return _tagged(page, _VIDEO_TAGS, _VIDEO_KEYS) if page.present(_VIDEO_METAS) else []


def icons(page: PageView) -> list[Media]:
    """Return the icons, with touch icons last. One that holds several sizes has the largest."""
    found: dict[str, Media] = {}
    for relation in _ICON_RELATIONS:
        for link in page.link_tags(relation):
            if (url := _read_url(page, link.get("href", "").strip())) and url not in found:
                sizes = [(int(width), int(height)) for width, height in _SIZE.findall(link.get("sizes", ""))]
                width, height = max(sizes) if sizes else (None, None)
                found[url] = Media(url, width or None, height or None, None, link.get("type", "").strip() or None)
    return list(found.values())


def _read_url(page: PageView, text: str) -> str | None:
    return page.read_url(text) if read_text(text) else None


def _tagged(page: PageView, tags: dict[str, tuple[str, str]], keys: tuple[str, ...]) -> list[Media]:
    """Read OpenGraph's structured properties, where a size or a type describes the URL before it."""
    written = [(key, text) for key in page.present(keys) for text in page.raw_metas(key)]
    if len(written) > len(dict(written)):  # Only a tag that is repeated needs the order of the page.
        ordered = [tag for tag in _extraction.read(page.tree, "opengraph_tags", None) if tag[0] in tags]
        written = ordered if len(ordered) >= len(written) else written
    groups: dict[str, list[dict[str, str]]] = {}
    for key, text in written:
        root, field = tags[key]
        text, group = clean(text), groups.setdefault(root, [{}])
        if field in ("url", "secure_url") and group[-1].get(field, text) != text:
            group.append({})
        group[-1].setdefault(field, text)
    found: dict[str, dict[str, str]] = {}
    for root in sorted(groups, key=keys.index):
        for medium in groups[root]:
            if url := _read_url(page, medium.get("url", "")) or _read_url(page, medium.get("secure_url", "")):
                found[url] = medium | found.get(url, {})
    return [
        Media(url, read_pixels(each.get("width")), read_pixels(each.get("height")), read_text(each.get("alt", "")),
              read_text(each.get("type", "")))
        for url, each in found.items()
    ]  # fmt: skip


def _declared(page: PageView, node: Node) -> list[Media]:
    """Return a node's images, with what any ImageObject says of them."""
    described = {image.text("contentUrl", "url"): image for image in node.nodes(*_IMAGE_PROPERTIES)}
    found: dict[str, Media] = {}
    for text, _ in urls([node], *_IMAGE_PROPERTIES):
        if (url := _read_url(page, text)) and url not in found:
            if (image := described.get(text)) is None:
                found[url] = Media(url)
            else:
                width, height = read_pixels(image.text("width")), read_pixels(image.text("height"))
                found[url] = Media(url, width, height, image.text("caption"), image.text("encodingFormat"))
    return list(found.values())
