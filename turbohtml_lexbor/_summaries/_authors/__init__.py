"""The names of a page's authors."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..._entities import Node
from ..._values.text import folded
from ..._vocabulary.schemaorg import family
from ..fields import names
from ..page import PageView
from ..titles import Titles
from .bylines import Bylines, has_signed_comments
from .people import distinct, is_known_person, is_person, split_names
from .wording import ACCOUNTS, introduction_end

_METAS = """article:author author authors og:article:author og:author og:authors article:authors article:author_name
    article.author author_name author-name citation_authors parsely-author sailthru.author cxenseparse:author byl byline
    mrf:authors dc.author dcterms.author shareaholic:article_author_name autor auteur"""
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
_WEB_PAGES = family("WebPage")
_HOLDING = ("isPartOf", "mainEntityOfPage")
_PAGES = _WEB_PAGES | family("Article")
_HOLDERS = _PAGES | {"CreativeWork", "Review", "VideoObject", "PodcastEpisode"}

Authors = tuple[list[str], str]  # and the format that gave them


def authors(page: PageView, nodes: Iterable[Node], titles: Titles, trusts_nodes: bool = False) -> Iterator[Authors]:
    """The authors that each source gives, best first.

    Templates put the name of the site, an account or its designer on every page, so a byline goes before those.
    """
    doubtful: list[Authors] = []
    is_site = True
    for found, source, is_site_wide in _declared(page, nodes):
        if not found:
            continue
        if all(map(is_known_person, found)) or (trusts_nodes and not is_site_wide):
            yield found, source
        elif all(name.lower() in ACCOUNTS or titles.is_site(name) for name in found):
            doubtful.append((found, source))
        elif len(found) == 1 and " " not in found[0] and not is_site_wide:  # a login, or half of a name
            shown = Bylines(page, titles.element).clear()
            is_better = (shown and all(map(is_known_person, shown))) or _is_spelt_out(found[0], shown)
            yield (shown, "html") if is_better else (found, source)
        elif is_site_wide:
            doubtful.insert(0, (found, source))
            is_site = False
            break
        else:
            yield [name for name in found if not titles.is_site(name)], source
    bylines = Bylines(page, titles.element)
    shown = bylines.clear() or (bylines.faint() if is_site or not all(map(is_person, doubtful[0][0])) else [])
    if doubtful and shown:
        is_repeated = folded("".join(shown)) in folded("".join(doubtful[0][0]))
        if is_repeated or not (is_site or all(map(is_person, shown))):
            shown = []
    yield shown, "html"
    yield from doubtful


def _is_spelt_out(login: str, shown: list[str]) -> bool:
    return len(shown) == 1 and is_person(shown[0]) and folded(login) in folded(shown[0])


def _declared(page: PageView, nodes: Iterable[Node]) -> Iterator[tuple[list[str], str, bool]]:
    """The names in each place, its format, and whether a template may fill that place alike on every page."""
    for index, node in enumerate(nodes):
        found = _of_node(page, node, "author")
        # hAtom takes every author within the entry, and so those of its comments too.
        if not (node.format == "microformats" and len(found) > 1 and has_signed_comments(page)):
            yield found, node.format, False
        yield _of_node(page, node, "creator"), node.format, False
        if index == 0 and not found:
            yield _by_address(page, node), node.format, False
    for key in page.present(_ALL_METAS):
        if written := list(page.metas(key)):
            is_one = key in _SINGLE_METAS
            found = distinct(name for text, _ in written for name in _in_meta(page, text, is_one))
            yield found, written[0][1], key == "author"
    # Twitter's cards have two free fields, each with its label.
    for number in "12":
        if (label := page.meta(f"twitter:label{number}")) and introduction_end(f"{label}: ") > len(label):
            yield distinct(split_names(page.meta(f"twitter:data{number}") or "", page.language)), "opengraph", False
    for format in ("json_ld", "microdata"):
        for node in page.find(format, _HOLDERS):
            is_outer = node.parent is None or (
                node.role in _HOLDING and node.parent.parent is None and node.is_a(_WEB_PAGES)
            )
            if is_outer and "author" in node.properties and _is_own(page, node):
                yield _of_node(page, node, "author"), format, False
                break


def _in_meta(page: PageView, text: str, is_one: bool) -> list[str]:
    return [text] if is_one and text.count(",") == 1 and ";" not in text else split_names(text, page.language, is_one)


def _is_own(page: PageView, node: Node) -> bool:
    """A review or a video may be one of many on the page, and is its subject only if it has its title."""
    if not node.is_a(_PAGES) and node.text("headline", "name") not in page.title_parts:
        return False
    url = node.text("url")
    return url is None or not page.urls or page.is_own(url)


def _of_node(page: PageView, node: Node, role: str) -> list[str]:
    if role not in node.properties:
        return []
    things = node.nodes(role)
    found = [text for text, _ in names([node], role)]
    if any("Person" not in thing.types and thing.types for thing in things):  # "Smith and Sons Ltd" is one
        return distinct(name for text in found for name in split_names(text, None, is_one=True, is_firm=True))
    is_one = bool(things) or len(found) > 1
    return distinct(name for text in found for name in split_names(text, page.language, is_one))


def _by_address(page: PageView, node: Node) -> list[str]:
    """The authors that are given only by an address, which another node has beside its name."""
    if "author" not in node.properties:
        return []

    def addresses(thing: Node) -> list[str]:
        return [page.absolute(url).rstrip("/") for url in (*thing.texts("url", "sameAs"), thing.id) if url]

    wanted = [page.absolute(url).rstrip("/") for url in node.texts("author")]
    wanted += [url for thing in node.nodes("author") for url in addresses(thing)]
    known = {
        url: name for one in page.find(node.format, _AGENTS) if (name := one.text("name")) for url in addresses(one)
    }
    return distinct(known[url] for url in wanted if url in known)


def read_authors(lines: list[str]) -> list[str]:
    """The names in the lines that a selector matched."""
    return distinct(name for line in lines for name in split_names(line, None))
