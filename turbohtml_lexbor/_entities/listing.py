"""`entities`: everything that a page describes, in one shape."""

from .._base.limits import Limits
from .._html.inputs import PageInput
from .entity import Entity
from .page import PageNodes


def entities(
    page: PageInput,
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
    with PageNodes(page, base_url, encoding, limits) as things:
        return things.entities(type)
