"""The candidates for a page's authors. A candidate is a whole list of names."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from ..._entities import Node
from ..._values.text import folded
from ..._vocabulary.schemaorg import family
from .. import lexicon
from ..features import METADATA_ONLY, NEAR_ONLY
from ..fields import Fields, names
from ..metadata import format_of
from ..page import title_pieces
from ..pool import Pool, Scale
from ..ranker import Model, Origin
from .bylines import bylines
from .people import (
    COMMON_WORDS,
    ORGANIZATIONS,
    ROLES,
    declared_names,
    distinct,
    introduction_end,
    is_person,
    read_authors,
)
from .piece import Piece

AUTHORS = Model("authors", sure=0.7, least=0.2)

# Each of these metas is one person, often with the surname first.
_SINGLE_METAS = (
    "citation_author",
    "dc.creator",
    "dcterms.creator",
    "dc.creator.personalname",
    "bepress_citation_author",
)
_LISTING_METAS = """authors og:article:author og:author og:authors article:authors article:author_name article.author
    author_name author-name citation_authors parsely-author sailthru.author cxenseparse:author byl byline mrf:authors
    dc.author dcterms.author shareaholic:article_author_name autor auteur"""
_METAS = {
    "article:author": "is the article:author",
    "author": "is the author meta",
    **dict.fromkeys(_SINGLE_METAS, "is in a scholarly author meta"),
    **dict.fromkeys(_LISTING_METAS.split(), "is in another author meta"),
}
_META_NAMES = tuple(_METAS)
_ACCOUNTS = frozenset(lexicon.phrases("author.account"))
_AGENTS = family("Person") | family("Organization")
_PAGES = family("WebPage") | family("Article")
_WORKS = _PAGES | {"CreativeWork", "Review", "VideoObject", "PodcastEpisode"}
_NAME_KEYS = frozenset(["author", "authors", "authorname", "byline", "name", "displayname", "fullname"])
_DOMAIN = re.compile(r"\bwww\.|\.(?:com|org|net|de)\b")
_MOST_NODES = 8
_MOST_COMPARED = 40  # candidates

_COUNT = Scale("has {} names", 2, 3, 5)
_SOURCES = Scale("occurs {} times", 2, 3, 5)
_ORDER = Scale("follows {} other byline{s}", 1, 2, 4)


def fill_authors(fields: Fields, piece: Piece, subject: Iterable[Node], kind: str) -> None:
    """Fill the authors of an "article" or a "recipe"."""
    if "authors" in piece.page.selections:
        fields.fill_list("authors", (), read_authors)
    else:
        fields.rank("authors", AUTHORS, _Search(piece, subject, kind).candidates())


class _Search:
    def __init__(self, piece: Piece, subject: Iterable[Node], kind: str) -> None:
        self.piece = piece
        self.page = piece.page
        self.subject = subject
        self.kind = kind
        self.pool = Pool()
        self._shown: dict[frozenset[str], int] = {}  # the order of the candidates on the visible page

    def candidates(self) -> Iterator[Pool]:
        """Search the metadata, then the text near the heading, then the rest and the scripts."""
        self._add_declared()
        if not any("looks like a login" in entry.features for entry in self.pool.values()):
            yield self._compared(METADATA_ONLY)
        start, end = self.piece.near
        self._add_shown(start, end, is_near=True)
        yield self._compared(NEAR_ONLY)
        self._add_shown(end, self.page.visible.size, is_near=False)
        self._add_shown(0, start, is_near=False)
        self._add_embedded()
        self._add_owner()
        yield self._compared(())

    def _add(self, found: list[str], source: str, origin: Origin, how: str, own: Sequence[str] = ()) -> None:
        found = distinct(found)
        if len(found) > 1:
            found = [name for name in found if not self._names_site(folded(name))] or found[:1]
        if found:
            key = frozenset(map(folded, found))
            features = (how,) if key in self.pool else (how, *self._describe(found))
            entry = self.pool.add(key, found, source, origin, features, own)
            if " " in found[0] and " " not in entry.value[0]:
                entry.value = found  # "Ada Byron" spells out the login "ada.byron".

    def _names_site(self, key: str) -> bool:
        return any(len(site) > 4 or site == key for site in filter(key.__contains__, self.page.site_keys))

    def _describe(self, found: list[str]) -> list[str]:
        name = found[0]
        key, parts = folded(name), name.lower().split()
        features = [_COUNT(len(found))]
        if key in self.page.site_keys:
            features.append("is the site's name")
        elif self._names_site(key):
            features.append("contains the site's name")
        if name.lower() in _ACCOUNTS:
            features.append("is an account such as admin")
        elif all(map(is_person, found[:_MOST_NODES])):
            features.append("has the shape of a person's name" if len(parts) < 4 else "is a long name")
        elif len(parts) == 1 and name < "\u0590":
            features.append("is one word" if name.isalpha() and not name.islower() else "looks like a login")
        elif not ROLES.isdisjoint(parts):
            features.append("contains a role")
        elif not ORGANIZATIONS.isdisjoint(parts):
            features.append("names an organization")
        elif name < "\u0590":
            features.append("is too long or odd for a name")
        if not COMMON_WORDS.isdisjoint(parts):
            features.append("contains a common word")
        if _DOMAIN.search(name):
            features.append("contains a domain name")
        if name.isupper():
            features.append("is in capitals")
        if self.page.title_words and parts[-1] in self.page.title_words[0] and key not in self.page.site_keys:
            features.append("is named in the title")
        return features

    def _add_declared(self) -> None:
        page = self.page
        for node in self.subject:
            self._add_property(node, "author", f"is the {self.kind}'s author")
            self._add_property(node, "creator", "is the declared creator")
            if self.pool:
                break
        for key in page.present(_META_NAMES):
            found = []
            for text, _ in page.metas(key):
                is_inverted = key in _SINGLE_METAS and text.count(",") == 1 and ";" not in text
                found += [text] if is_inverted else declared_names(text, page)
            self._add(found, format_of(key), key, _METAS[key])
        for key in page.present(("twitter:label1", "twitter:label2")):  # A card has two free fields, each with a label.
            label, data = page.meta(key) or "", key.replace("label", "data")
            if introduction_end(f"{label}: ") > len(label):
                found = declared_names(page.meta(data) or "", page)
                self._add(found, "opengraph", data, "is the author on the Twitter card")
        for format in () if self.pool else ("json_ld", "microdata"):
            for node in page.find(format, _WORKS)[:_MOST_NODES]:
                if "author" in node.properties and self._is_the_page(node):
                    self._add_property(node, "author", "is the author of the web page")

    def _is_the_page(self, node: Node) -> bool:
        """Return whether a work stands for the page. A review or a video does so only if it has the page's title."""
        page = self.page
        if node.parent is not None and node.role not in ("isPartOf", "mainEntityOfPage"):
            return False
        if not node.is_a(_PAGES) and node.text("headline", "name") not in page.title_parts:
            return False
        url = node.text("url")
        return url is None or not page.urls or page.is_own(url)

    def _add_property(self, node: Node, name: str, how: str) -> None:
        if name not in node.properties:
            return
        written = [text for text, _ in names((node,), name)] or self._by_url(node, name)
        is_firm = any(agent.types and "Person" not in agent.types for agent in node.nodes(name))
        # "Smith and Sons Ltd" is one name.
        found = [each for text in written for each in declared_names(text, self.page, is_firm=is_firm)]
        if node.format == "microformats":  # hAtom takes every author within the entry, and so its comments' too.
            how = "is an hAtom author" if len(found) == 1 else "is the list of all hAtom authors"
        self._add(found, node.format, (node, name), "is a declared organization" if is_firm else how)

    def _by_url(self, node: Node, name: str) -> list[str]:
        """Return the authors that are given only by a URL, which another node has beside its name."""

        def urls_of(agent: Node) -> list[str]:
            return [self.page.absolute(url).rstrip("/") for url in (*agent.texts("url", "sameAs"), agent.id) if url]

        wanted = [self.page.absolute(url).rstrip("/") for url in node.texts(name)]
        wanted += [url for agent in node.nodes(name) for url in urls_of(agent)]
        agents = self.page.find(node.format, _AGENTS)
        known = {url: text for agent in agents if (text := agent.text("name")) for url in urls_of(agent)}
        return [known[url] for url in wanted if url in known]

    def _add_shown(self, start: int, end: int, *, is_near: bool) -> None:
        found = [byline for byline in bylines(self.piece, start, end, is_near=is_near) if byline[0]]
        for people, element, offset, how, features in sorted(found, key=lambda byline: byline[2]):
            if "has no label" not in features:
                order = self._shown.setdefault(frozenset(map(folded, people)), len(self._shown))
                features = [*features, _ORDER(order)]
            self._add(people, "html", element, how, features + self.piece.describe(element, offset))

    def _add_owner(self) -> None:
        """Add the person after whom the site is named, as a personal blog is."""
        page = self.page
        host = folded(page.urls[-1][0].rpartition(".")[0]) if page.urls else ""
        for name in dict.fromkeys((page.meta("og:site_name") or "", *title_pieces(page.title)[-1:])):
            parts = name.lower().split()
            if (
                len(parts) == 2
                and name.istitle()
                and is_person(name)
                and COMMON_WORDS.isdisjoint(parts)
                and parts[0] in host
            ):
                is_whole = folded(name) in host
                self._add(
                    [name],
                    "html",
                    "<title>",
                    "names the site" if is_whole else "names the site, whose host has its first name",
                )

    def _add_embedded(self) -> None:
        def holder(path: tuple[str | int, ...]) -> tuple[str | int, ...]:
            keys = [index for index, key in enumerate(path) if "author" in str(key).lower() or "byline" in str(key)]
            return path[: keys[-1] + 1] if keys else path

        named = [
            (found, features)
            for found, features in self.piece.embedded(authors=True)
            if isinstance(found.value, str)
            and (isinstance(found.path[-1], int) or folded(found.path[-1]) in _NAME_KEYS)
        ]
        for index, (_, group) in enumerate(groupby(named, lambda each: holder(each[0].path))):
            members = list(group)
            if index < _MOST_NODES:
                people = [name for found, _ in members for name in declared_names(str(found.value), self.page)]
                self._add(people, "embedded_json", members[0][0], "is in embedded JSON", members[0][1])

    def _compared(self, context: tuple[str, ...]) -> Pool:
        pool = self.pool
        pool.context = context
        if len(pool) == 1:
            (only,) = pool.values()
            only.comparisons = (_SOURCES(len(only.mentions)),)
            return pool
        keys = [
            (key, "".join(map(folded, entry.value)), entry) for key, entry in pool.items() if isinstance(key, frozenset)
        ]
        for key, joined, entry in keys:
            features = {_SOURCES(len(entry.mentions))}
            for other_key, other_joined, other in keys[:_MOST_COMPARED]:
                if key < other_key:
                    features.add("lacks some names of another candidate")
                elif key > other_key:
                    features.add("adds names to another candidate")
                elif other is not entry and joined in other_joined:
                    features.add("is another candidate with fewer words")
                elif other is not entry and other_joined in joined:
                    features.add("is another candidate with more words")
            entry.comparisons = tuple(features)
        return pool
