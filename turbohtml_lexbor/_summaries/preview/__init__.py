"""`preview`: what a link to the page should show."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import chain

from ..._base.limits import Limits
from ..._entities import Node
from ..._html.inputs import PageInput
from ..._values.text import collapse, decode_references
from ..._vocabulary.schemaorg import family
from ..fields import DESCRIPTION_METAS, IMAGE_METAS, Fields, read_text, texts, urls
from ..page import PageView, SourcedText, read_language
from ..subject import Subject
from ..titles import site_names, title_metas
from ..urls import plausible
from .records import Preview

_SUBJECTS = frozenset().union(*map(family, ("Article", "Product", "HowTo", "Event", "WebPage", "Book", "Movie")))
_FEEDS = ("application/rss+xml", "application/atom+xml", "application/feed+json", "application/rdf+xml")
_OEMBED = ("application/json+oembed", "text/json+oembed", "text/xml+oembed", "application/xml+oembed")


def preview(
    page: PageInput, *, base_url: str | None = None, encoding: str | None = None, limits: Limits | None = None
) -> Preview:
    """The title, description, image and icon for a link to the page.

    OpenGraph comes first, since it is written for this, then the page's main entity and plain HTML.
    With `base_url`, URLs are absolute.
    """
    source = PageView(page, base_url, encoding, limits)
    subject = cache(lambda: Subject(source, _SUBJECTS, ("image", "description")))

    def nodes() -> Iterator[Node]:
        yield from subject()

    fields = Fields(source)
    titles = title_metas(source, ("og:title", "twitter:title"))
    fields.fill("title", read_text, titles, texts(nodes(), "headline", "name"), _plain_titles(source))
    fields.fill("description", read_text, _descriptions(source), texts(nodes(), "description"))
    images = urls(nodes(), "image", "primaryImageOfPage", "thumbnailUrl")
    fields.fill("image", source.read_url, source.metas(*IMAGE_METAS), images, source.links("image_src"))
    addresses = chain(source.metas("og:url"), source.own_urls(), texts(nodes(), "url"))
    fields.fill("url", source.read_url, plausible(source, addresses))
    fields.fill("site_name", read_text, site_names(source))
    fields.fill("icon", source.read_url, source.links("icon", "apple-touch-icon", "apple-touch-icon-precomposed"))
    fields.fill("type", read_text, source.metas("og:type"))
    fields.fill("language", read_language, source.languages())
    alternates = [(_media_type(link), link.get("href", "").strip()) for link in source.link_tags("alternate")]
    feeds = (source.read_url(href) for kind, href in alternates if href and kind in _FEEDS)
    fields.set("feeds", list(dict.fromkeys(filter(None, feeds))), "html")
    embeds = ((href, "html") for wanted in _OEMBED for kind, href in alternates if kind == wanted)
    fields.fill("oembed", source.read_url, embeds)
    return Preview(**fields.values, sources=fields.sources)


def _plain_titles(page: PageView) -> Iterator[SourcedText]:
    # The heading shows whether a title was escaped twice by mistake.
    decoded = {decode_references(part) for part in page.title_parts} - page.title_parts if "&" in page.title else set()
    yield decode_references(page.title) if decoded and not decoded.isdisjoint(page.headings) else page.title, "html"
    yield from page.metas("dc.title", "dcterms.title")
    yield from ((text, "html") for text in page.headings)


def _descriptions(page: PageView) -> Iterator[SourcedText]:
    """One that the page shows with its tags or references is about them."""
    for key in page.present(DESCRIPTION_METAS):
        for text, source in page.metas(key):
            written = collapse(page.raw_metas(key)[0])
            is_literal = written != text and written in page.visible.text(0, page.visible.size)
            yield written if is_literal else text, source
            break


def _media_type(link: dict[str, str]) -> str:
    return link.get("type", "").partition(";")[0].strip().lower()
