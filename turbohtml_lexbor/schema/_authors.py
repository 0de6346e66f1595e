"""The names of a page's authors."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from .._values.text import clean, is_url
from ._fields import names, read_text
from ._graph import Node
from ._near import is_within
from ._page import Found, Reading

_METAS = ("article:author", "author", "citation_author", "dc.creator", "dcterms.creator", "parsely-author", "byl")
_BYLINE = re.compile(
    r"(?:(?:(?:written|posted|recipe|words) )?by|von(?= \S+ \S)|par|por|door|author|autor|text(?=:)):? ", re.IGNORECASE
)
_BETWEEN_NAMES = re.compile(r",? (?:and|und|et|&) |[,;] ")
_BYLINES = 'a[rel~="author"], .author-name, .byline-name, .fn:is(.author > *), .author:is(.byline > *)'
_COMMENT = re.compile("comment|review")
_LONGEST = 300
_MOST = 200


def _split(byline: str) -> list[str]:
    if prefix := _BYLINE.match(byline):
        byline = byline[prefix.end() :]
    parts = _BETWEEN_NAMES.split(byline)
    # "Lovelace, Ada" and "Marks & Spencer" are one name each.
    return parts if all(2 <= len(part.split()) <= 4 for part in parts) else [byline]


def _listed(candidates: Iterable[Found], split: bool) -> tuple[list[str], str]:
    found = list(islice(candidates, _MOST))
    authors: dict[str, str] = {}
    for text, _ in found:
        if len(text) <= _LONGEST and read_text(text) and not is_url(text) and any(map(str.isalpha, text)):
            for name in _split(text) if split or _BYLINE.match(text) else [text]:
                authors.setdefault(name.casefold(), name)
    return list(authors.values()), found[0][1] if found else ""


def authors(page: Reading, nodes: Iterable[Node]) -> Iterator[tuple[list[str], str]]:
    """The authors that each source gives, best first."""
    for node in nodes:
        yield _listed(names([node], "author"), split=not node.nodes("author"))
        yield _listed(names([node], "creator"), split=False)
    for key in _METAS:
        yield _listed(page.metas(key), split=True)
    # Later bylines belong to comments and teasers.
    for element in page.select(_BYLINES)[:1]:
        if not is_within(element, ("aside",), _COMMENT, 6):
            yield _listed([(clean(element.text), "html")], split=True)
