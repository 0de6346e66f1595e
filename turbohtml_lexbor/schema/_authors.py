"""The names of a page's authors."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from .._things import Node
from .._vocabulary.schemaorg import family
from ._bylines import has_signed_comments, shown_authors
from ._fields import names
from ._names import INTRODUCTION, distinct, split_names
from ._page import Reading
from ._titles import Titles

_METAS = """article:author author authors og:article:author og:author og:authors article:authors article:author_name
    article.author author_name citation_authors parsely-author sailthru.author cxenseparse:author byl byline"""
_LISTING_METAS = tuple(_METAS.split())
# Each of these is one person, often with the surname first.
_SINGLE_METAS = (
    "citation_author",
    "dc.creator",
    "dcterms.creator",
    "dc.creator.personalname",
    "bepress_citation_author",
)
_ALL_METAS = (*_LISTING_METAS[:2], *_SINGLE_METAS, *_LISTING_METAS[2:])
_AGENTS = family("Person") | family("Organization")
_HOLDERS = family("WebPage") | family("Article")


def authors(page: Reading, nodes: Iterable[Node], titles: Titles) -> Iterator[tuple[list[str], str]]:
    """The authors that each source gives, best first."""
    for index, node in enumerate(nodes):
        found = _of_node(page, node, "author")
        # hAtom takes every author within the entry, and so those of its comments too.
        if not (node.format == "microformats" and len(found) > 1 and has_signed_comments(page)):
            yield found, node.format
        yield _of_node(page, node, "creator"), node.format
        if index == 0:
            yield _by_address(page, node), node.format
    # Templates put the site's own name in the author meta of every page, so a byline goes before that.
    site: list[tuple[list[str], str]] = []
    for found, source in _of_page(page):
        if found and all(map(titles.is_site, found)):
            site.append((found, source))
        else:
            yield found, source
    yield shown_authors(page, titles.box), "html"
    yield from site


def _of_page(page: Reading) -> Iterator[tuple[list[str], str]]:
    for key in page.present(_ALL_METAS):
        if found := list(page.metas(key)):
            is_one = key in _SINGLE_METAS
            yield distinct(name for text, _ in found for name in split_names(text, page.language, is_one)), found[0][1]
    # Twitter's cards have two free fields, each with its label.
    for number in "12":
        if (label := page.meta(f"twitter:label{number}")) and INTRODUCTION.fullmatch(label + " "):
            yield distinct(split_names(page.meta(f"twitter:data{number}") or "", page.language)), "opengraph"
    for format in ("json_ld", "microdata"):
        for node in page.find(format, _HOLDERS):
            if node.parent is None and "author" in node.properties and _is_own(page, node):
                yield _of_node(page, node, "author"), format
                break


def _is_own(page: Reading, node: Node) -> bool:
    url = node.text("url")
    return url is None or not page.addresses or page.is_own(url)


def _of_node(page: Reading, node: Node, role: str) -> list[str]:
    if role not in node.properties:
        return []
    things = node.nodes(role)
    found = [text for text, _ in names([node], role)]
    if any("Person" not in thing.types and thing.types for thing in things):  # "Smith and Sons Ltd" is one
        return distinct(name for text in found for name in split_names(text, None, is_one=True, is_firm=True))
    is_one = bool(things) or len(found) > 1
    return distinct(name for text in found for name in split_names(text, page.language, is_one))


def _by_address(page: Reading, node: Node) -> list[str]:
    """The authors that are given only by an address, which another node has beside its name."""
    addresses = [
        *node.texts("author"),
        *(url for thing in node.nodes("author") for url in thing.texts("url", "sameAs")),
    ]
    if not addresses:
        return []
    people = page.find(node.format, _AGENTS)
    known = {
        url.rstrip("/"): name for one in people if (name := one.text("name")) for url in one.texts("url", "sameAs")
    }
    return distinct(known[url.rstrip("/")] for url in addresses if url.rstrip("/") in known)


def read_authors(lines: list[str]) -> list[str]:
    """The names in the lines that a selector matched."""
    return distinct(name for line in lines for name in split_names(line, None))
