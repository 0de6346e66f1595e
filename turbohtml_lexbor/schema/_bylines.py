"""The authors that a page only shows."""

from __future__ import annotations

import re
from collections.abc import Iterator

from .._values.text import collapse
from ._editorial import BYLINE, CAPTION, DATE, NAME, beside, innermost
from ._names import INTRODUCTION, distinct, looks_like_name, split_names
from ._page import Reading, outermost
from ._visible import marks
from ._visible.outline import Box
from ._visible.phrases import Phrases

_NOT_THE_PIECE = marks.ELSEWHERE | marks.BREADCRUMBS | CAPTION
# Bytes of text around the heading in which a byline needs no class to be known, and the longest line that can be one.
_ABOVE, _BELOW = 200, 900
_LINE = 200
_PROFILE = re.compile(r"/(?:authors?|autor(?:en|es|e|i|in)?|auteurs?|writers?|journalists?|contributors?|by)/[^/?#]")
_PIECES = re.compile(r"[\n\x1f|·•]| [-–—/] ")
_BY = re.compile(r"(?:^|(?<=[\d,.|·•–—-] )|(?<=\x1f)|(?<=[ap]m ))(?=[^\W\d])", re.IGNORECASE)
_NOT_NAMES = Phrases({
    1: """about, more, all, follow, share, posts, articles, profile, contact, email, e mail, twitter, facebook,
        linkedin, instagram, website, subscribe, comment*, author*, autor*, auteur*, über, mehr, alle, kontakt,
        written, posted, published, updated, by, read, view, show, photo*, foto*, image*, bild*, getty, home, login,
        bio, news, stories, recent, latest, reporter"""
})  # fmt: skip


def shown_authors(page: Reading, heading: Box | None) -> list[str]:
    return next(filter(None, _candidates(page, heading)), [])


def _candidates(page: Reading, heading: Box | None) -> Iterator[list[str]]:
    """The byline by the heading, in each way that one is written, and then the first that is marked further down."""
    visible = page.visible
    start, end = (max(heading.start - _ABOVE, 0), heading.end + _BELOW) if heading else (0, 0)
    if heading:
        yield _run(page, beside(visible, heading, BYLINE, _NOT_THE_PIECE, start, end), heading)
        links = visible.boxes(marks.LINK, _NOT_THE_PIECE, start, end, _LINE)
        profiles = [link for link in links if _PROFILE.search(link.get("href") or "") and link.size]
        yield _valid([_first_piece(link) for link in profiles if link.start < profiles[0].end + _LINE], 2)
        for line in visible.lines(start, end, _NOT_THE_PIECE):
            if line.end - line.start <= _LINE and not heading.start <= line.start < heading.end:
                yield _introduced(page, line.seamed)
    yield _run(page, visible.boxes(BYLINE, _NOT_THE_PIECE, end), heading)


def _is_byline(box: Box, heading: Box | None) -> bool:
    """Not a wrapper of the whole piece, with a class such as "author-ada"."""
    return box.size > 0 and not box.marks & (marks.BODY | marks.ARTICLE) and not (heading and box.contains(heading))


def _run(page: Reading, boxes: list[Box], heading: Box | None) -> list[str]:
    """The names in the first byline and in those that follow at once. Later ones belong to teasers."""
    marked = outermost(box for box in boxes if _is_byline(box, heading))
    found: list[str] = []
    reached = marked[0].end if marked else 0
    for box in marked:
        if box.start > reached + (len(" and ") + 2 if found else _LINE):
            break
        found += _names_in(page, box)
        reached = box.end if found else reached
    # Beside whole names, a single word is a section or a role.
    return distinct(name for name in found if " " in name) or distinct(found)


def _first_piece(box: Box) -> str:
    """The text up to where a role or a place is joined to it, as in "Ada Byron<span>Editor</span>"."""
    piece = re.split(r"\n|(?<=\w)\x1f(?=\w\w\w)", box.seamed, maxsplit=1)[0]
    return collapse((piece if " " in piece else box.seamed).replace("\x1f", ""))


def _names_in(page: Reading, byline: Box) -> list[str]:
    """From the innermost elements that mark a name, or else the links, or else the text."""
    for inner in (NAME, BYLINE, marks.LINK):
        leaves = innermost([box for box in byline.boxes(inner, marks.COMMENTS | marks.TIME, _LINE) if box.size])
        if inner == marks.LINK:  # the others lead to sections, comments and social networks
            profiles = [box for box in leaves if _PROFILE.search(box.get("href") or "")]
            leaves = profiles or (leaves if not byline.holds & DATE and len(leaves) == 1 else [])
        texts = (name for box in leaves for name in split_names(_first_piece(box), page.language))
        if found := _valid(list(texts), 1):
            return found
    text = byline.seamed if byline.size <= _LINE else page.visible.seamed(byline.start, byline.start + _LINE)
    if found := _introduced(page, text.replace("\n", "\x1f")):
        return found
    pieces = (collapse(piece).strip(" ,:") for piece in _PIECES.split(text))
    least_words = 1 if byline.size <= _LINE and "\n" not in text else 2
    every = (_valid(split_names(piece, page.language), least_words) for piece in pieces if piece)
    return next(filter(None, every), [])


def _introduced(page: Reading, line: str) -> list[str]:
    """The names after a word such as "By", which starts the line or follows a date or a divider."""
    spaced = line.replace("\x1f", " ")
    for place in _BY.finditer(line):
        if found := INTRODUCTION.match(spaced, place.start()):
            rest = line[found.end() :].lstrip()
            for text in (rest.replace("\x1f", ""), _PIECES.split(rest, 1)[0]):
                if names := _valid(split_names(collapse(text).strip(" ,."), page.language), 2):
                    return names
    return []


def _valid(names: list[str], least_words: int) -> list[str]:
    trimmed = (name.strip(" ,") for name in names)
    return distinct(name for name in trimmed if looks_like_name(name, least_words) and not _NOT_NAMES.kinds(name))
