"""The authors that a page only shows."""

from __future__ import annotations

import re
from collections.abc import Iterator

from .._values.text import collapse
from ._editorial import BYLINE, CAPTION, DATE, NAME, beside, innermost, piece_of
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
_ENDS_WITH_YEAR = re.compile(r"\d{4}\W*$")
_AFTER_NAME = re.compile(r"[,(]| (?:on|in|at|for|under|am|um|unter|für|le|dans|el|en|op)\b(?! \w+ \w+$)| \d")
# Labels that mean an author wherever they stand.
_SIGNATURES = Phrases({
    1: """written by, posted by, story by, words by, geschrieben von, verfasst von, ein beitrag von,
        ein artikel von, écrit par, rédigé par, escrito por, scritto da, geschreven door, skrevet av, author, autor,
        autorin, auteur, text"""
})  # fmt: skip
_NOT_NAMES = Phrases({
    1: """about, more, all, follow, share, posts, articles, profile, contact, email, e mail, twitter, facebook,
        linkedin, instagram, website, subscribe, comment*, author*, autor*, auteur*, über, mehr, alle, kontakt,
        written, posted, published, updated, by, read, view, show, photo*, foto*, image*, bild*, getty, home, login,
        bio, news, stories, recent, latest, reporter"""
})  # fmt: skip


def shown_authors(page: Reading, heading: Box | None) -> list[str]:
    return next(filter(None, _candidates(page, heading)), [])


def has_signed_comments(page: Reading) -> bool:
    return any(box.holds & BYLINE for box in page.visible.boxes(marks.COMMENTS))


def _candidates(page: Reading, heading: Box | None) -> Iterator[list[str]]:
    """The byline by the heading, in each way that one is written, and then the first of each kind further down."""
    visible = page.visible
    start, end = (max(heading.start - _ABOVE, 0), heading.end + _BELOW) if heading else (0, 0)
    if heading:
        yield _run(page, beside(visible, heading, BYLINE, _NOT_THE_PIECE, start, end), heading)
        yield _profiles(visible.boxes(marks.LINK, _NOT_THE_PIECE, start, end, _LINE))
        for line in visible.lines(start, end, _NOT_THE_PIECE):
            if line.end - line.start <= _LINE and not heading.start <= line.start < heading.end:
                yield _introduced(page, line.seamed)
    yield _run(page, visible.boxes(BYLINE, _NOT_THE_PIECE, end), heading)
    # A property that belongs to no item is in no format, but still says what it is.
    unseen = (box for box in visible.boxes(BYLINE, _NOT_THE_PIECE, longest=0) if box.get("itemprop") == "author")
    yield next((distinct(split_names(collapse(box.get("content") or ""), page.language)) for box in unseen), [])
    # A piece's own footer or margin holds its byline.
    if piece := piece_of(heading):
        outside = _NOT_THE_PIECE & ~(marks.FOOTER | marks.ASIDE)
        yield _run(page, piece.boxes(BYLINE, outside), heading)
        yield _profiles(piece.boxes(marks.LINK, outside, _LINE))
    for label in visible.find(_SIGNATURES, _NOT_THE_PIECE & ~marks.FOOTER if piece else _NOT_THE_PIECE, start):
        is_own = not label.box.within & marks.FOOTER or (piece is not None and piece.start <= label.start < piece.end)
        if is_own and len(label.before(_LINE // 2).encode()) < _LINE // 2:
            yield _introduced(page, label.seamed + label.after(_LINE // 2, across=True))


def _profiles(links: list[Box]) -> list[str]:
    """The first links that lead to an author's page."""
    found = [link for link in links if link.size and _PROFILE.search(link.get("href") or "")]
    return _valid([_first_piece(link) for link in found if link.start < found[0].end + _LINE // 4], 1)


def _is_byline(box: Box, heading: Box | None) -> bool:
    """Not a wrapper of the whole piece, with a class such as "author-ada"."""
    return box.size > 0 and not box.marks & (marks.BODY | marks.ARTICLE) and not (heading and box.contains(heading))


def _run(page: Reading, boxes: list[Box], heading: Box | None) -> list[str]:
    """The names in the first byline and in those that follow at once. Later ones belong to teasers."""
    marked = outermost(box for box in boxes if _is_byline(box, heading))
    found: list[str] = []
    reached = 0
    for box in marked:
        if found and box.start > reached + len(", and "):
            break
        found += _names_in(page, box)
        reached = box.end
    # Beside whole names, a single word is a section or a role.
    return distinct(name for name in found if " " in name) or distinct(found)


def _first_piece(box: Box) -> str:
    """The text up to where a role or a place is joined to it, as in "Ada Byron<span>Editor</span>"."""
    piece = re.split(r"\n|(?<=\w)\x1f(?=\w\w\w)", box.seamed, maxsplit=1)[0]
    return collapse((piece if " " in piece else box.seamed).replace("\x1f", ""))


def _names_in(page: Reading, byline: Box) -> list[str]:
    """From the innermost elements that mark a name, or else the links, or else the text."""
    for inner in (NAME, BYLINE, marks.LINK):
        leaves = innermost(
            [box for box in byline.boxes(inner, marks.COMMENTS | marks.BREADCRUMBS | marks.TIME, _LINE) if box.size]
        )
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
    spaced = line.replace("\x1f", " ").replace("\n", " ")
    for place in _BY.finditer(line):
        if found := INTRODUCTION.match(spaced, place.start()):
            rest = line[found.end() :].lstrip().partition("\n")[0]
            # One word is a name only after a label that leaves no doubt.
            least_words = (
                1
                if len(found[0].split()) > 1 or ":" in found[0] or _ENDS_WITH_YEAR.search(spaced, 0, place.start())
                else 2
            )
            for text in (rest.replace("\x1f", ""), _PIECES.split(rest, 1)[0], _leading_name(rest)):
                if names := _valid(split_names(collapse(text).strip(" ,."), page.language), least_words):
                    return names
    return []


def _leading_name(text: str) -> str:
    """The capitalised words with which a text starts, if a mark or a word that leads to a date or a section follows."""
    head = _AFTER_NAME.split(text.replace("\x1f", " "), 1)
    return head[0] if len(head) > 1 else ""


def _valid(names: list[str], least_words: int) -> list[str]:
    trimmed = (name.strip(" ,/／") for name in names)
    return distinct(name for name in trimmed if looks_like_name(name, least_words) and not _NOT_NAMES.kinds(name))
