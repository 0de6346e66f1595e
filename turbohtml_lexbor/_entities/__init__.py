"""What a page describes, with schema.org's bare names: as nodes for the summaries, and as entities for callers."""

from .._base.errors import wrong_type
from .._base.limits import Limits
from .._display import RecordList
from .._html.inputs import PageInput
from .._vocabulary.schemaorg import type_name
from .entity import Entity
from .node import Node
from .page import ITEM_FORMATS, PageNodes, read_entities

__all__ = ["ITEM_FORMATS", "Entity", "Node", "PageNodes", "entities"]


def entities(
    page: PageInput,
    type: str | None = None,
    *,
    base_url: str | None = None,
    encoding: str | None = None,
    limits: Limits | None = None,
) -> RecordList[Entity]:
    """Return everything with a type that the page describes in JSON-LD, Microdata, RDFa or microformats, nested or not.

    `type` keeps those of one schema.org type, in any spelling, or of its subtypes: "Article" also finds a NewsArticle.
    References by `@id` are followed. With `base_url`, ids and URL values are absolute.
    """
    if type is not None and not isinstance(type, str):
        raise wrong_type("type", "a str or None", type)
    name = "Thing" if type is None else type_name(str.__str__(type))
    return RecordList(read_entities(page, name, base_url, encoding, limits))
