"""The link preview: what a link to the page should show."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain

from ..._base.limits import Limits
from ..._entities import Node
from ..._html.inputs import PageInput
from ..._values.text import collapse, decode_references, is_url
from ..._vocabulary.schemaorg import family
from ..fields import DESCRIPTION_METAS, Fields, names, read_text, texts, urls
from ..obstacles import find_obstacle, find_refresh
from ..page import PageView, SourcedText, read_language
from ..subject import Subject
from ..titles import site_names, title_metas
from ..urls import plausible
from ..visible import marks
from .body_image import body_image
from .records import Media, Preview
from .same_site import may_stand_for
from .tags import icons_feeds_and_oembed, images_and_videos, read_pixels

_SUBJECTS = frozenset().union(*map(family, ("Article", "Product", "HowTo", "Event", "WebPage", "Book", "Movie")))
_LONGEST_PUBLISHER = 50  # characters: a longer meta is a legal notice
_IMAGE_PROPERTIES = ("image", "primaryImageOfPage", "thumbnailUrl")


def preview(
    page: PageInput, *, base_url: str | None = None, encoding: str | None = None, limits: Limits | None = None
) -> Preview:
    """Return the title, description, images and icons for a link to the page, and whether it is an obstacle.

    OpenGraph comes first, since it is written for this, then the page's main entity and plain HTML.
    With `base_url`, URLs are absolute, and `url` is never on another site.
    """
    view = PageView(page, base_url, encoding, limits)
    fields, nodes = Fields(view), _Subject(view)
    titles = title_metas(view, ("og:title", "twitter:title"))
    fields.fill("title", str, titles, texts(nodes, "headline", "name"), _plain_titles(view))
    fields.fill("description", str, _descriptions(view), texts(nodes, "description"))
    _fill_url(fields, view, nodes)
    fields.fill("site_name", str, site_names(view), _publishers(view, nodes))
    fields.fill("language", read_language, view.languages())

    obstacle, refresh = find_obstacle(view), find_refresh(view)
    images, videos = images_and_videos(view)
    images, image_source = (images, "opengraph") if images else _other_images(view, nodes, obstacle is None)
    icons, feeds, oembed = icons_feeds_and_oembed(view)
    values, sources = fields.values, fields.sources
    for name, value, source in (
        ("image", images and images[0].url, image_source),
        ("images", images, image_source),
        ("videos", videos, "opengraph"),
        ("type", read_text(view.meta("og:type") or ""), "opengraph"),
        ("card", read_text((view.meta("twitter:card") or "").lower()), "opengraph"),
        ("icon", icons and icons[0].url, "html"),
        ("icons", icons, "html"),
        ("feeds", feeds, "html"),
        ("oembed", oembed, "html"),
        ("obstacle", obstacle, "html"),
        ("redirect", refresh and (obstacle or not refresh.needs_no_script) and refresh.url, "html"),
    ):
        if value:
            values[name], sources[name] = value, source
    return Preview(**values, sources=sources)


class _Subject:
    """The nodes of the page's main entity. They are read only if the metas leave a gap."""

    def __init__(self, page: PageView) -> None:
        self._page = page
        self._nodes: Subject | None = None

    def __iter__(self) -> Iterator[Node]:
        if self._nodes is None:
            self._nodes = Subject(self._page, _SUBJECTS, ("image", "description"))
        return iter(self._nodes)


def _fill_url(fields: Fields, page: PageView, nodes: Iterable[Node]) -> None:
    """Take the URL that the page claims, or the base URL if that claim cannot be trusted."""
    base_url = page.base_url
    first = page.meta("og:url")
    if base_url and first and first.removesuffix("/") == base_url.removesuffix("/"):  # as on most pages
        fields.set("url", first, "opengraph")
        return
    claims = chain(page.metas("og:url"), page.own_urls(), texts(nodes, "url"))
    if not base_url:
        fields.fill("url", page.read_url, plausible(page, claims))
    elif claim := next(claims, None):
        for text, source in [claim] if claim[0] == base_url else plausible(page, chain([claim], claims)):
            if read_text(text) and (url := page.read_url(text)) and may_stand_for(url, base_url):
                fields.set("url", url, source)
                return
        fields.set("url", base_url, "html")


def _publishers(page: PageView, nodes: Iterable[Node]) -> Iterator[SourcedText]:
    # Choosing the main entity reads every format, which is wasted if nothing has a publisher.
    if any("publisher" in node.properties for format in ("json_ld", "microdata") for node in page.nodes(format)):
        yield from names(nodes, "publisher")
    for text, source in page.metas("dc.publisher", "dcterms.publisher", "publisher"):
        if len(text) <= _LONGEST_PUBLISHER and not is_url(text):
            yield text, source


def _other_images(page: PageView, nodes: Iterable[Node], reads_body: bool) -> tuple[list[Media], str]:
    """Return the images of a page whose metas name none, and their format."""
    for node in nodes:
        if found := _images_of(page, node):
            return found, node.format
    for text, source in page.links("image_src"):
        if url := read_text(text) and page.read_url(text):
            return [Media(url)], source
    image = body_image(page) if reads_body else None
    return [image] if image else [], "html"


def _images_of(page: PageView, node: Node) -> list[Media]:
    """Return a node's images, with what any ImageObject says of them."""
    described = {image.text("contentUrl", "url"): image for image in node.nodes(*_IMAGE_PROPERTIES)}
    found: dict[str, Media] = {}
    for text, _ in urls([node], *_IMAGE_PROPERTIES):
        if (url := read_text(text) and page.read_url(text)) and url not in found:
            if (image := described.get(text)) is None:
                found[url] = Media(url)
            else:
                width, height = read_pixels(image.text("width")), read_pixels(image.text("height"))
                found[url] = Media(url, width, height, image.text("caption"), image.text("encodingFormat"))
    return list(found.values())


def _plain_titles(page: PageView) -> Iterator[SourcedText]:
    # The heading shows whether a title was escaped twice by mistake.
    decoded = {decode_references(part) for part in page.title_parts} - page.title_parts if "&" in page.title else set()
    yield decode_references(page.title) if decoded and not decoded.isdisjoint(page.headings) else page.title, "html"
    yield from page.metas("dc.title", "dcterms.title")
    yield from ((text, "html") for text in page.headings)


def _descriptions(page: PageView) -> Iterator[SourcedText]:
    """Yield the description metas. Markup in one is kept if the page shows the same markup as text."""
    for key in page.present(DESCRIPTION_METAS):
        for text, source in page.metas(key):
            written = collapse(page.raw_metas(key)[0])
            yield written if written and written != text and _is_shown(page, written) else text, source
            break


def _is_shown(page: PageView, text: str) -> bool:
    outline = page.outline_by(marks.TAGS_ONLY)
    return text in outline.text(0, outline.size)
