"""`entities`: everything that a page describes, in one shape."""

from .._base.aliases import HTML
from .._base.limits import Limits
from .._document import Document
from .._things import Entity, Things


def entities(
    page: Document | HTML,
    type: str | None = None,
    *,
    base_url: str | None = None,
    encoding: str | None = None,
    limits: Limits | None = None,
) -> list[Entity]:
    """Everything with a type that the page describes in JSON-LD, Microdata, RDFa or microformats, nested ones too.

    `type` keeps those of one schema.org type, in any spelling, or of its subtypes: "Article" also finds a NewsArticle.
    References by `@id` are followed. With `base_url`, ids and URL values are absolute.
    """
    with Things(page, base_url, encoding, limits) as things:
        return things.entities(type)
