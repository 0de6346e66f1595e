"""The names that the visible page may be giving as its authors'."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from ..._values.text import collapse, folded
from .. import lexicon
from ..page import innermost, outermost
from ..visible import marks
from ..visible.outline import TextSpan, VisibleElement
from ..visible.phrases import Phrases
from . import people
from .people import distinct, first_piece, is_person, leading_names, looks_like_name, split_names
from .piece import NEVER_OWN, SHORT_LINE, Piece

# Some names, the element and the offset at which they stand, how they were found, and the features of this occurrence.
Byline = tuple[list[str], VisibleElement, int, str, list[str]]

_OUTSIDE = NEVER_OWN | marks.BREADCRUMBS
_SIGNATURE = 80  # bytes: a name with its date
_MOST_PLACES = 8  # of each kind that are read in one range
_POSTING = Phrases({1: lexicon.phrases("author.posting")})  # A line that starts so tells how the piece was published.
_ABOUT = tuple(f"{phrase} " for phrase in lexicon.phrases("author.about"))
_LABELLED = {
    people.CREDIT: "follows words such as Written by",
    people.LABEL: "follows a label such as Author",
    people.BY: "follows By",
    people.HINT: "follows a label such as Interview",
}
_PROFILE = re.compile(
    r"/(?:authors?|autor(?:en|es|e|i|in|innen|zy)?|auteurs?|writers?|journalists?|contributors?|columnists?|by|yazar)"
    r"/[^/?#]|\?author="
)
_PERSON_PAGE = re.compile(r"/(?:(?:profiles?|profil|people|staff|team|redaktion|users?|members?)/|@)[^/?#]|^mailto:")
_ANY_PERSON = re.compile(f"{_PROFILE.pattern}|{_PERSON_PAGE.pattern}").search
_DIVIDER = re.compile(r"[\n\x1f|·•]| [-–—/] |(?<=\d),? (?=[^\W\d])|(?<=Uhr) ")
_BEFORE_LABEL = re.compile(r"(?:^|[\d,.|·•–—/)\n\x1f-]|[\d ][ap]\.?m\.?|\d ?(?:uhr|h))$", re.IGNORECASE)
_SET_OFF = re.compile(r"\)?[ \x1f]?[:：/／]|\x1f|\n")
_BEFORE_ROLE = re.compile(r"(?:^|[\s=\[(\x1f])([가-힣]{2,4})\x1f?$")
_DATED = re.compile(r"\d{4}|\d[./:]\d\d")
_SIGNED = re.compile(r"[.!?“”\"»«][ \x1f]+[(\[]([^()\[\]]+)[)\]]$")
_UNSPACED = "\u2e80"  # From here on are the scripts in which a label needs no colon.


def bylines(piece: Piece, start: int, end: int, *, is_near: bool) -> Iterator[Byline]:
    """Yield the names in a range that are marked, linked or labelled as an author's, or stand where one would."""
    visible = piece.page.visible
    outside = _OUTSIDE if is_near else _OUTSIDE | marks.RELATED
    yield from _marked(piece, visible.elements(marks.BYLINE, outside, start, end))
    body = piece.body if not is_near else None
    if is_near or body:
        first, last = (max(start, body.start), min(end, body.end)) if body else (start, end)
        links = visible.elements(marks.LINK, outside, first, last, _SIGNATURE)
        yield from _linked([link for link in links if _ANY_PERSON(link.get("href") or "")], is_near)
    count = 0
    for line in visible.lines(start, end, outside, longest=SHORT_LINE, holding=people.LABELS):
        for found, how, features in _introduced(piece, line.raw_text, line.after(_SIGNATURE, True), is_near=is_near):
            if " " not in found[0] and line.element.within & marks.HEADING and not _DATED.search(line.raw_text):
                continue  # "By Christmas" is a subheading.
            yield _without_suffix(piece, found, line), line.element, line.start, how, features
            count += 1
        if count > _MOST_PLACES:
            break
    if is_near:
        yield from _unlabelled(piece, start, end)
    elif body and start > body.start:
        yield from _signatures(piece, body)


def _marked(piece: Piece, elements: list[VisibleElement]) -> Iterator[Byline]:
    """Yield the names in each run of elements that are marked as a byline."""
    page, heading = piece.page, piece.page.heading
    runs: list[tuple[VisibleElement, list[str], list[str]]] = []
    reached = 0
    # A wrapper of the whole piece may have a class such as "author-ada".
    own = (
        each
        for each in elements
        if not (each.marks & (marks.BODY | marks.ARTICLE) or (heading and each.contains(heading)))
    )
    for element in outermost(own)[: 3 * _MOST_PLACES]:
        if not element.size:
            if element.get("itemprop") == "author":
                for holder in (element, *element.elements(marks.NAME)[:1]):
                    found = split_names(collapse(holder.get("content") or ""), page.language)
                    yield found, element, element.start, "is a stray author property", []
            continue
        found, features = _names_in(piece, element)
        if runs and element.start <= reached + len(", and "):
            runs[-1][1].extend(found)
        elif found:
            runs.append((element, found, features))
        else:
            continue
        reached = element.end
    for element, found, features in runs[:_MOST_PLACES]:
        # Beside whole names, a single word is a section or a role.
        yield [name for name in found if " " in name] or found, element, element.start, "is in a byline", features


def _names_in(piece: Piece, byline: VisibleElement) -> tuple[list[str], list[str]]:
    """Read a byline's innermost elements that mark a name, or else its links, or else its text."""
    language = piece.page.language
    single: list[str] = []
    features = ["in a note on the author"] if byline.size > SHORT_LINE else []
    for inner in (marks.NAME, marks.BYLINE, marks.LINK):
        leaves = byline.elements(inner, marks.COMMENTS | marks.BREADCRUMBS | marks.TIME, SHORT_LINE)
        leaves = innermost([leaf for leaf in leaves if leaf.size])
        if inner == marks.LINK:  # The others lead to sections, comments and social networks.
            profiles = [leaf for leaf in leaves if _PROFILE.search(leaf.get("href") or "")]
            leaves = profiles or (leaves if not byline.holds & marks.DATE and len(leaves) == 1 else [])
        found = [name.strip(" ,/／") for leaf in leaves for name in split_names(first_piece(leaf.raw_text), language)]
        found = list(filter(looks_like_name, found))
        if any(" " in name for name in found):
            return found, [*features, "in an element of its own"]
        single = single or found
    if single:
        return single, [*features, "in an element of its own"]
    text = piece.page.visible.raw_text(byline.start, min(byline.end, byline.start + SHORT_LINE))
    for found, _, more in _introduced(piece, text, "", is_near=True):
        return found, features + more
    weak: tuple[list[str], list[str]] = [], []
    for part in filter(None, (written.strip(" ,:") for written in _DIVIDER.split(text))):
        found, is_whole = leading_names(part.partition(" ")[2] if part.lower().startswith(_ABOUT) else part, language)
        if found and is_person(found[0]):
            return found, [*features, "fills its part of the line" if is_whole else "runs on into other words"]
        if found and is_whole and not weak[0] and "\n" not in text and not part.endswith("."):
            weak = found, [*features, "fills its part of the line"]
    return weak


def _linked(links: list[VisibleElement], is_near: bool) -> Iterator[Byline]:
    """Yield the names in each run of links to an author's page, and by the heading, to any person's."""
    runs: list[tuple[VisibleElement, list[str], str]] = []
    reached = 0
    for link in links:
        href = (link.get("href") or "") if link.size else ""
        if _PROFILE.search(href):
            how = "links to an author's page"
        elif is_near and _PERSON_PAGE.search(href):
            how = "links to a person's page"
        else:
            continue
        found = list(filter(looks_like_name, split_names(first_piece(link.raw_text), None, is_firm=True)))
        if runs and runs[-1][2] == how and link.start <= reached + len(", and "):
            runs[-1][1].extend(found)
        elif found and len(runs) < _MOST_PLACES:
            runs.append((link, found, how))
        else:
            continue
        reached = link.end
    for link, found, how in runs:
        holder = link.parent
        is_prose = holder is not None and holder.marks & marks.PARAGRAPH and holder.size > SHORT_LINE // 2
        yield found, link, link.start, how, ["in running text"] if is_prose else ["in an element of its own"]


def _introduced(piece: Piece, line: str, below: str, *, is_near: bool) -> Iterator[tuple[list[str], str, list[str]]]:
    """Yield the names that go with the first label in a line that has any. They may be on the line `below`."""
    for kind, start, end in people.LABELS.search(line.replace("\x1f", " ")):
        before = line[:start].rstrip(" ")
        after = line[end:] if before.endswith("-") else line[end:] + below
        if kind == people.AFTER:
            if not after[:1].isalnum() and (signed := _BEFORE_ROLE.search(before)):
                yield [signed[1]], "precedes a word such as reporter", ["fills its part of the line"]
            return
        is_posting = bool(before) and _POSTING.kinds(before) != 0
        is_placed = is_posting or _BEFORE_LABEL.search(before[-8:]) is not None
        if kind in (people.LABEL, people.HINT):
            is_unspaced = line[start] >= _UNSPACED and line[start - 1 : start] in ("", " ", "（", "(")
            if not ((is_unspaced and is_near) or ((is_placed or is_unspaced) and _SET_OFF.match(after))):
                continue
        elif kind not in _LABELLED or (kind == people.BY and not (is_posting or not before or (is_placed and is_near))):
            continue
        found, is_whole = leading_names(after.removeprefix(")"), piece.page.language)
        if found and kind == people.BY and " " not in found[0] and not is_posting:
            # "Por favor" and "Von Berlin nach Hamburg" name nobody, but "By ada" and "Von dpa" do.
            is_plain = line[start:end].lower() in ("by", "von") or not found[0].islower()
            found = found if is_whole and is_plain else []
        if found and (is_whole or not found[0].islower()):
            features = ["fills its part of the line" if is_whole else "runs on into other words"]
            if is_posting or _DATED.search(line):
                features.append("on a line that tells of the posting" if is_posting else "on a line with a date")
            if kind == people.BY and line[start:end].lower() not in ("by", "von"):
                features.append("after a By that is also a common preposition")
            yield found, _LABELLED[kind], features
            return


def _without_suffix(piece: Piece, found: list[str], line: TextSpan) -> list[str]:
    """Drop a section or a paper that follows the last name in an element of its own."""
    visible = piece.page.visible
    if found[-1].count(" ") < 2 or (index := line.raw_text.find(found[-1])) < 0:
        return found
    start = line.start + len(line.raw_text[:index].encode())
    end = start + len(found[-1].encode())
    cut = min(visible.element_at(start).end, end)
    if (last := visible.element_at(end - 1).start) > start:
        cut = min(cut, last)
    return [*found[:-1], own] if " " in (own := visible.text(start, cut)) else found


def _unlabelled(piece: Piece, start: int, end: int) -> Iterator[Byline]:
    """Yield a name that follows a person's icon, or is beside the heading or the first date."""
    page, heading = piece.page, piece.page.heading
    if heading is None:
        return
    for icon in page.visible.elements(marks.PERSON_ICON, _OUTSIDE, start, end, 0)[:_MOST_PLACES]:
        found, is_whole = leading_names(page.visible.raw_text(icon.start, icon.start + _SIGNATURE), page.language)
        if is_whole:
            yield found, icon, icon.start, "follows a person's icon", []
    outside = _OUTSIDE | marks.HEADING
    lines = page.visible.lines(start, heading.start, outside, longest=SHORT_LINE // 2)[-2:]
    lines += page.visible.lines(heading.end, end, outside, longest=SHORT_LINE // 2)[:_MOST_PLACES]
    dateline = next((line for line in lines if _DATED.search(line.raw_text)), None)
    for line in lines:
        is_by_date = dateline is not None and dateline.start - 4 <= line.end and line.start <= dateline.end + 4
        is_by_heading = heading.start - 1 <= line.end and line.start <= heading.end + 1
        if (is_by_date or is_by_heading) and (found := _bare_names(piece, line.raw_text)):
            how = "stands beside the date" if is_by_date else "stands beside the heading"
            yield _without_suffix(piece, found, line), line.element, line.start, how, ["has no label"]


def _bare_names(piece: Piece, raw: str) -> list[str]:
    """Return the first part of a line that is wholly people's names, unless a label says that they are not authors."""
    if ":" in raw and not any(map(str.isdigit, raw.partition(":")[0])):
        return []
    for part in _DIVIDER.split(raw):
        if (part := part.strip(" ,"))[:1].isupper() and " " in part:
            found, is_whole = leading_names(part, piece.page.language)
            if is_whole and found and is_person(found[0]) and folded(found[0]) in folded(part[: len(found[0])]):
                return found
    return []


def _signatures(piece: Piece, body: VisibleElement) -> Iterator[Byline]:
    """Yield a name at the end of the running text, or alone on the line after it."""
    page = piece.page
    assert page.heading  # A body is found from the heading.
    visible, outside = page.visible, marks.ELSEWHERE | marks.CAPTION
    paragraphs = visible.lines(page.heading.end, body.end, outside, SHORT_LINE // 2)
    # Notices and teasers follow a piece, after some short lines.
    ends = [last for last, after in pairwise(paragraphs) if after.start > last.end + _SIGNATURE]
    for last in dict.fromkeys((*paragraphs[:1], *ends[-_MOST_PLACES:], *paragraphs[-1:])):
        ending = visible.raw_text(last.end - _SIGNATURE, last.end)
        if ending.endswith((")", "]")) and (signed := _SIGNED.search(ending)):
            yield _bare_names(piece, signed[1]), last.element, last.end, "signs the text", ["has no label"]
        _, stop, sentence = ending.rpartition(". ")
        for found, how, features in _introduced(piece, sentence.lstrip("\x1f("), "", is_near=False) if stop else ():
            yield found, last.element, last.end, how, [*features, "ends a paragraph"]
        for line in visible.lines(last.end, min(last.end + _SIGNATURE, body.end))[:1]:
            if line.ends_line and not line.element.within & (outside | marks.HEADING | marks.ITEM | marks.ROW):
                found = _bare_names(piece, line.raw_text.strip("()"))
                how = "signs the text" if last is paragraphs[-1] else "follows a paragraph"
                yield distinct(found), line.element, line.start, how, ["has no label"]
