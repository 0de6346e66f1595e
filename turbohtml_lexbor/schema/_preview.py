"""`preview`: what a link to the page should show."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from .._base.aliases import HTML
from .._base.limits import Limits
from .._document import Document
from .._vocabulary.schemaorg import family
from ._fields import DESCRIPTION_METAS, IMAGE_METAS, Fields, read_text, texts, urls
from ._graph import Node
from ._page import Reading
from ._records import Preview
from ._subject import Subject
from ._titles import site_names

_SUBJECTS = frozenset().union(*map(family, ("Article", "Product", "HowTo", "Event", "WebPage", "Book", "Movie")))


def preview(
    page: Document | HTML, *, base_url: str | None = None, encoding: str | None = None, limits: Limits | None = None
) -> Preview:
    """The title, description, image and icon for a link to the page.

    OpenGraph comes first, since it is written for this, then the page's main entity and plain HTML.
    With `base_url`, URLs are absolute.
    """
    source = Reading(page, base_url, encoding, limits)
    subject = cache(lambda: Subject(source, _SUBJECTS, ("image", "description")))

    def nodes() -> Iterator[Node]:
        yield from subject()

    fields = Fields(source)
    titles = source.metas("og:title", "twitter:title")
    fields.fill("title", read_text, titles, texts(nodes(), "headline", "name"), [(source.title, "html")])
    fields.fill(
        "title", read_text, source.metas("dc.title", "dcterms.title"), ((text, "html") for text in source.headings)
    )
    fields.fill("description", read_text, source.metas(*DESCRIPTION_METAS), texts(nodes(), "description"))
    images = urls(nodes(), "image", "primaryImageOfPage", "thumbnailUrl")
    fields.fill("image", source.read_url, source.metas(*IMAGE_METAS), images, source.links("image_src"))
    fields.fill("url", source.read_url, source.metas("og:url"), source.own_urls(), texts(nodes(), "url"))
    fields.fill("site_name", read_text, site_names(source))
    fields.fill("icon", source.read_url, source.links("icon", "apple-touch-icon", "apple-touch-icon-precomposed"))
    return Preview(**fields.values, sources=fields.sources)
