"""Keywords, categories and the like, which pages write as lists or as one text with commas."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from .._entities import Node
from ._fields import names, read_text
from ._page import Reading
from ._pieces import listed_terms

_METAS = ("article:tag", "news_keywords", "citation_keywords", "keywords", "dc.subject", "dcterms.subject")


def split_terms(texts: Iterable[str]) -> list[str]:
    """The terms in some texts, each once."""
    return list(filter(read_text, listed_terms(texts)))


def terms(nodes: Iterable[Node], name: str) -> Iterator[tuple[list[str], str]]:
    for node in nodes:
        if name in node.properties:
            yield split_terms([text for text, _ in names([node], name)]), node.format


def keywords(page: Reading, nodes: Iterable[Node]) -> Iterator[tuple[list[str], str]]:
    yield from terms(nodes, "keywords")
    for key in page.present(_METAS):
        if found := list(page.metas(key)):
            yield split_terms([text for text, _ in found]), found[0][1]
