"""The link preview: what a link to the page should show."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain
from operator import itemgetter

from ..._base.limits import Limits
from ..._entities import Node
from ..._html.inputs import PageInput
from ..._values.text import collapse, decode_references, is_url
from ..._vocabulary.schemaorg import family
from ..fields import DESCRIPTION_METAS, Fields, names, read_text, texts
from ..obstacles import find_obstacle, find_refresh
from ..page import PageView, SourcedText, read_language
from ..subject import Subject
from ..titles import site_names, title_metas
from ..urls import plausible
from . import media
from .records import Preview
from .same_site import may_stand_for

_SUBJECTS = frozenset().union(*map(family, ("Article", "Product", "HowTo", "Event", "WebPage", "Book", "Movie")))
_FEEDS = ("application/rss+xml", "application/atom+xml", "application/feed+json", "application/rdf+xml")
_OEMBED = ("application/json+oembed", "text/json+oembed", "text/xml+oembed", "application/xml+oembed")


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
    fields.fill("type", str, view.metas("og:type"))
    fields.fill("card", str.lower, view.metas("twitter:card"))
    fields.fill("language", read_language, view.languages())
    _fill_alternates(fields, view)

    if obstacle := find_obstacle(view):
        fields.set("obstacle", obstacle, "html")
    if (refresh := find_refresh(view)) and (obstacle or not refresh.needs_no_script):
        fields.set("redirect", refresh.url, "html")

    images, source = media.images(view, nodes, obstacle is None)
    if images:
        fields.set("image", images[0].url, source)
        fields.set("images", images, source)
    if icons := media.icons(view):
        fields.set("icon", icons[0].url, "html")
        fields.set("icons", icons, "html")
    if videos := media.videos(view):
        fields.set("videos", videos, "opengraph")
    return Preview(**fields.values, sources=fields.sources)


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
    if base_url and page.meta("og:url") == base_url:
        fields.set("url", base_url, "opengraph")
        return
    claims = chain(page.metas("og:url"), page.own_urls(), texts(nodes, "url"))
    if not base_url:
        fields.fill("url", page.read_url, plausible(page, claims))
    elif first := next(claims, None):
        for text, source in plausible(page, chain([first], claims)):
            if read_text(text) and (url := page.read_url(text)) and may_stand_for(url, base_url):
                fields.set("url", url, source)
                return
        fields.set("url", base_url, "html")


def _publishers(page: PageView, nodes: Iterable[Node]) -> Iterator[SourcedText]:
    yield from names(nodes, "publisher")
    yield from (found for found in page.metas("dc.publisher", "dcterms.publisher", "publisher") if not is_url(found[0]))


def _fill_alternates(fields: Fields, page: PageView) -> None:
    feeds, embeds = [], []
    for link in page.link_tags("alternate"):
        if "type" in link and (href := link.get("href", "").strip()):
            kind = link["type"].partition(";")[0].strip().lower()
            if kind in _FEEDS and (url := page.read_url(href)):
                feeds.append(url)
            elif kind in _OEMBED:
                embeds.append((_OEMBED.index(kind), href))
    if feeds:
        fields.set("feeds", list(dict.fromkeys(feeds)), "html")
    if embeds:
        fields.fill("oembed", page.read_url, [(href, "html") for _, href in sorted(embeds, key=itemgetter(0))])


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
            is_literal = written != text and written in page.visible.text(0, page.visible.size)
            yield written if is_literal else text, source
            break
