"""The authors that a page only shows."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from ..._values.dates import read_date
from ..._values.text import collapse, folded, words
from .._editorial import BYLINE, CAPTION, DATE, NAME, PERSON_ICON, ROW, beside, innermost, lines_below, piece_of
from ..page import PageView, outermost
from ..visible import marks
from ..visible.outline import TextSpan, VisibleElement
from .given_names import GIVEN_NAMES
from .people import distinct, is_known_person, leading_names, looks_like_name, split_names
from .wording import AFTER, BY, CREDIT, HINT, LABELS, POSTING

_NOT_THE_PIECE = marks.ELSEWHERE | marks.BREADCRUMBS | CAPTION
_NOT_ITS_MARGIN = _NOT_THE_PIECE & ~(marks.FOOTER | marks.ASIDE)  # a piece's own footer or margin holds its byline
# Bytes of text around the heading in which a byline needs no class to be known, and the longest line that can be one.
_ABOVE, _BELOW = 200, 900
_LINE = 200
_GAP = 4  # bytes: room for a divider on a line of its own
_SIGNATURE = 80  # bytes: a name with its date
# Where a label is. The nearer, the less plainly it has to say that an author follows.
_ON_PAGE, _IN_PIECE, _BY_HEADING, _IN_BYLINE = range(4)
_PROFILE = re.compile(
    r"/(?:authors?|autor(?:en|es|e|i|in|innen|zy)?|auteurs?|writers?|journalists?|contributors?|columnists?|by|yazar)"
    r"/[^/?#]"
)
# These lead also to the people of whom a piece tells.
_PERSON_PAGE = re.compile(r"/(?:(?:profiles?|profil|people|staff|team|redaktion|users?|members?)/|@)([^/?#]+)|^mailto:")
_PIECES = re.compile(r"[\n\x1f|·•]| [-–—] ")
_BEFORE_LABEL = re.compile(r"(?:^|[\d,.|·•–—/)\n\x1f-]|[\d ][ap]\.?m\.?|\d ?(?:uhr|h))$", re.IGNORECASE)
_SET_OFF = re.compile(r"\)?[ \x1f]?[:：/／]|\x1f|\n")
_UNSPACED = "\u2e80"  # from here on, the scripts in which a label needs no colon
_BEFORE_ROLE = re.compile(r"(?:^|[\s=\[(\x1f])([가-힣]{2,4})\x1f?$")
_ENDS_BYLINE = re.compile(r"\W|$")
_DATED = re.compile(r"\d{4}|\d[./:]\d\d")
_FOR_A_PAPER = re.compile(r"^\S+ \S+ (?:for|für|pour|para) ")
_ABOUT = re.compile(r"(?:about|über|à propos de|sobre|acerca de|over|om) ", re.IGNORECASE)
_BESIDE_DATE = re.compile(r"[\x1f|·•,/]| [-–—] |(?<=\d) (?=\D)|(?<=Uhr) ")
_LABELLED = re.compile(r"\D*:")  # as something else: "Photo:", "Contact:"
_SIGNED = re.compile(r"[.!?“”\"»«][ \x1f]+[(\[]([^()\[\]]+)[)\]]$")


def has_signed_comments(page: PageView) -> bool:
    return any(element.holds & BYLINE for element in page.visible.elements(marks.COMMENTS))


class Bylines:
    def __init__(self, page: PageView, heading: VisibleElement | None) -> None:
        self.page = page
        self.visible = page.visible
        self.heading = heading
        self.start, self.end = (max(heading.start - _ABOVE, 0), heading.end + _BELOW) if heading else (0, 0)

    def clear(self) -> list[str]:
        """The names that are marked or labelled by the heading."""
        return next(filter(None, self._near()), [])

    def faint(self) -> list[str]:
        """The first of each kind further down, and then names that only their place shows to be an author's."""
        return next(filter(None, self._far()), [])

    def _near(self) -> Iterator[list[str]]:
        visible, heading, start, end = self.visible, self.heading, self.start, self.end
        if heading is None:
            return
        yield self._run(beside(visible, heading, BYLINE, _NOT_THE_PIECE, start, end))
        yield _profiles(visible.elements(marks.LINK, _NOT_THE_PIECE, start, end, _LINE))
        below = lines_below(visible, heading, _NOT_THE_PIECE, end, longest=_LINE, holding=LABELS)
        for line in below + visible.lines(start, heading.start, _NOT_THE_PIECE, longest=_LINE, holding=LABELS):
            yield self._labelled(line, _BY_HEADING)

    def _far(self) -> Iterator[list[str]]:
        visible, heading = self.visible, self.heading
        marked = visible.elements(BYLINE, _NOT_THE_PIECE)
        yield self._run([element for element in marked if element.start >= self.end])
        # A property that belongs to no item is in no format, but still says what it is.
        for element in marked:
            if not element.size and element.get("itemprop") == "author":
                for holder in (element, *element.elements(NAME)[:1]):
                    yield distinct(split_names(collapse(holder.get("content") or ""), self.page.language))
        if piece := piece_of(heading):
            yield self._run(piece.elements(BYLINE, _NOT_ITS_MARGIN))
            yield _profiles(piece.elements(marks.LINK, _NOT_ITS_MARGIN, _LINE))
        if heading:
            yield from self._unlabelled(heading)
        start = heading.end if heading else 0
        for line in visible.lines(start, outside=_NOT_THE_PIECE & ~marks.FOOTER, longest=_LINE, holding=LABELS):
            is_own = piece is not None and piece.start <= line.start < piece.end
            if is_own or not line.element.within & marks.FOOTER:
                yield self._labelled(line, _IN_PIECE if is_own else _ON_PAGE)
        if piece and heading:
            yield from self._signatures(heading, piece)

    def _run(self, elements: list[VisibleElement]) -> list[str]:
        """The names in the first byline and in those that follow at once. Later ones belong to teasers."""
        found: list[str] = []
        reached = 0
        for element in outermost(filter(self._is_byline, elements)):
            if found and element.start > reached + len(", and "):
                break
            found += self._names_in(element)
            reached = element.end
        # Beside whole names, a single word is a section or a role.
        return distinct(name for name in found if " " in name) or distinct(found)

    def _is_byline(self, element: VisibleElement) -> bool:
        """Not a wrapper of the whole piece, with a class such as "author-ada"."""
        is_wrapper = element.marks & (marks.BODY | marks.ARTICLE) or (self.heading and element.contains(self.heading))
        return element.size > 0 and not is_wrapper

    def _names_in(self, byline: VisibleElement) -> list[str]:
        """From the innermost elements that mark a name, or else the links, or else the text."""
        single: list[str] = []
        for inner in (NAME, BYLINE, marks.LINK):
            elements = byline.elements(inner, marks.COMMENTS | marks.BREADCRUMBS | marks.TIME, _LINE)
            leaves = innermost([element for element in elements if element.size])
            if inner == marks.LINK:  # the others lead to sections, comments and social networks
                profiles = [element for element in leaves if _is_profile(element)]
                leaves = profiles or (leaves if not byline.holds & DATE and len(leaves) == 1 else [])
            found = _valid(
                [name for element in leaves for name in split_names(_first_piece(element), self.page.language)]
            )
            if any(" " in name for name in found):
                return found
            single = single or found
        return single or self._names_in_text(byline)

    def _names_in_text(self, byline: VisibleElement) -> list[str]:
        text = self.visible.raw_text(byline.start, min(byline.end, byline.start + _LINE))
        if found := self._introduced(text, _IN_BYLINE):
            return found
        least_words = 1 if byline.size <= _LINE and "\n" not in text else 2
        pieces = [piece for written in _PIECES.split(text) if (piece := collapse(written).strip(" ,:"))]
        for piece in pieces:
            about = _ABOUT.match(piece)
            names, is_whole = leading_names(piece[about.end() :] if about else piece, self.page.language)
            # A note on the author starts with the name.
            is_bare = (is_whole or _FOR_A_PAPER.search(piece)) and not piece.endswith(".")
            if names and (is_known_person(names[0]) or (is_bare and looks_like_name(names[0], least_words))):
                return distinct(names)
        return []

    def _labelled(self, line: TextSpan, place: int) -> list[str]:
        names = self._introduced(line.raw_text, place, line.after(_SIGNATURE, across=True))
        # "By Christmas" may well be a subheading.
        is_subheading = len(names) == 1 and " " not in names[0] and line.element.within & marks.HEADING
        return [] if is_subheading and not _DATED.search(line.text) else self._trimmed(names, line)

    def _trimmed(self, names: list[str], line: TextSpan) -> list[str]:
        """Without a section or a paper that follows the last name in an element of its own."""
        if not names or names[-1].count(" ") < 2 or (index := line.raw_text.find(names[-1])) < 0:
            return names
        start = line.start + len(line.raw_text[:index].encode())
        end = start + len(names[-1].encode())
        cut = min(self.visible.element_at(start).end, end)
        if (last := self.visible.element_at(end - 1).start) > start:
            cut = min(cut, last)
        return [*names[:-1], own] if " " in (own := self.visible.text(start, cut)) else names

    def _introduced(self, line: str, place: int, below: str = "") -> list[str]:
        """The names that go with a label in a line. They may be on the line `below`."""
        for kind, start, end in LABELS.search(line.replace("\x1f", " ")):
            before, after = line[:start].rstrip(" "), line[end:] + below
            if kind == AFTER:
                signed = _BEFORE_ROLE.search(before) if place >= _IN_PIECE and _ENDS_BYLINE.match(after) else None
                return [signed[1]] if signed else []
            is_posting = bool(before) and POSTING.kinds(before) != 0
            is_placed = is_posting or _BEFORE_LABEL.search(before[-8:]) is not None
            if kind == BY:
                is_label = is_posting or (is_placed and place >= _BY_HEADING) or (place == _IN_PIECE and not before)
            elif kind != CREDIT:
                is_unspaced = line[start] >= _UNSPACED and line[start - 1 : start] in ("", " ", "（", "(")
                is_set_off = place == _IN_BYLINE or (is_unspaced and place == _BY_HEADING) or _SET_OFF.match(after)
                is_label = bool(is_set_off) and (is_placed or is_unspaced)
            else:
                is_label = True
            names, is_whole = leading_names(after.removeprefix(")"), self.page.language) if is_label else ([], False)
            if not names:
                continue
            is_dated = is_posting or _DATED.search(line) is not None
            if kind == HINT:
                is_sure = False
            elif place == _IN_BYLINE or is_posting:
                is_sure = is_whole or not names[0].islower()
            elif kind == BY:  # "Von Bad Ems nach Mainz" names nobody, nor does "Por favor"
                is_alone = not before and (line[start:end].lower() in ("by", "von") or not names[0].islower())
                is_sure = place == _BY_HEADING and is_whole and (" " in names[0] or is_dated or is_alone)
            else:
                is_sure = is_whole or (is_dated and is_placed and not names[0].islower())
            if is_sure or is_known_person(names[0]):
                return distinct(names)
        return []

    def _unlabelled(self, heading: VisibleElement) -> Iterator[list[str]]:
        """A name that is after a person's icon, leads to a person's page, or is beside the heading or the date."""
        visible, language, title = self.visible, self.page.language, folded(heading.text)
        for icon in visible.elements(PERSON_ICON, _NOT_THE_PIECE, heading.end, self.end, longest=0):
            names, is_whole = leading_names(visible.raw_text(icon.start, icon.start + _SIGNATURE), language)
            yield names if is_whole else []
        for link in visible.elements(marks.LINK, _NOT_THE_PIECE, heading.end, heading.end + _BELOW // 2, _SIGNATURE):
            if person := _PERSON_PAGE.search(link.get("href") or ""):
                is_named = is_known_person(link.text) or folded(link.text) == folded(person[1] or "")
                holder = link.parent or link
                is_prose = holder.marks & marks.PARAGRAPH and holder.size > _LINE // 2
                yield _valid([link.text]) if is_named and not is_prose and folded(link.text) not in title else []
        lines = visible.lines(self.start, heading.start, _NOT_THE_PIECE, longest=_LINE // 2)[-2:]
        lines += lines_below(visible, heading, _NOT_THE_PIECE, self.end, longest=_LINE // 2)
        named = [line for line in lines if not GIVEN_NAMES.isdisjoint(words(line.raw_text))]
        dateline = next(filter(self._is_dated, lines), None) if named else None
        for line in named:
            is_by_date = dateline and dateline.start - _GAP <= line.end and line.start <= dateline.end + _GAP
            is_by_heading = heading.start - 1 <= line.end and line.start <= heading.end + 1
            if (is_by_date or is_by_heading) and not line.element.within & marks.HEADING:
                yield self._trimmed(self._known_people(line.raw_text, title, bool(is_by_date)), line)

    def _is_dated(self, line: TextSpan) -> bool:
        text = line.raw_text.replace("\x1f", " ")
        return bool(_DATED.search(text) and read_date(text, self.page.language, short_years=True))

    def _known_people(self, raw_text: str, title: str, is_by_date: bool = False) -> list[str]:
        """The parts of a line that are wholly names, and not those of whom the title tells."""
        if GIVEN_NAMES.isdisjoint(words(raw_text)) or _LABELLED.match(raw_text):
            return []
        found: list[str] = []
        for part in map(str.strip, _BESIDE_DATE.split(raw_text)):
            if is_by_date and part.istitle() and part.lower() in GIVEN_NAMES and part != "Jan":  # also a month
                found.append(part)
            elif is_known_person(" ".join(part.split()[:3])) or is_known_person(" ".join(part.split()[:2])):
                names, is_whole = leading_names(part, self.page.language)
                found += names if is_whole else []
        return [] if any(folded(name.split()[-1]) in title for name in found) else distinct(found)

    def _after_last_sentence(self, paragraph: TextSpan) -> list[str]:
        _, stop, ending = self.visible.raw_text(paragraph.end - _SIGNATURE, paragraph.end).rpartition(". ")
        return self._introduced(ending.lstrip("\x1f("), _IN_PIECE) if stop and LABELS.kinds(ending) else []

    def _signatures(self, heading: VisibleElement, piece: VisibleElement) -> Iterator[list[str]]:
        """A name at the end of the running text, or alone on the line after it."""
        paragraphs = self.visible.lines(heading.end, piece.end, _NOT_THE_PIECE, shortest=_LINE // 2)
        if not paragraphs:
            return
        yield self._after_last_sentence(paragraphs[0])  # a standfirst
        title = folded(heading.text)
        # Notices and teasers follow a piece, after some short lines.
        ends = [last for last, after in pairwise(paragraphs) if after.start > last.end + _SIGNATURE]
        for last in (*ends, paragraphs[-1]):
            ending = self.visible.raw_text(last.end - _SIGNATURE, last.end)
            if ending.endswith((")", "]")) and (signed := _SIGNED.search(ending)):
                yield self._known_people(signed[1], title)
            yield self._after_last_sentence(last)
            for line in self.visible.lines(last.end, min(last.end + _SIGNATURE, piece.end))[:1]:
                if line.ends_line and not line.element.within & (_NOT_THE_PIECE | marks.HEADING | marks.ITEM | ROW):
                    yield self._known_people(line.raw_text.strip("()"), title)


def _is_profile(link: VisibleElement) -> bool:
    href = link.get("href") or ""
    return "?author=" in href or _PROFILE.search(href) is not None


def _profiles(links: list[VisibleElement]) -> list[str]:
    """The first links that lead to an author's page."""
    found = [link for link in links if link.size and _is_profile(link)]
    pieces = [_first_piece(link) for link in found if link.start < found[0].end + _LINE // 4]
    return _valid([name for piece in pieces for name in split_names(piece, None, is_firm=True)])


def _first_piece(element: VisibleElement) -> str:
    """The text up to where a role or a place is joined to it, as in "Ada Byron<span>Editor</span>"."""
    piece = re.split(r"\n|(?<=\w)\x1f(?=\w\w\w)", element.raw_text, maxsplit=1)[0]
    return collapse((piece if " " in piece else element.raw_text).replace("\x1f", ""))


def _valid(names: list[str]) -> list[str]:
    trimmed = (name.strip(" ,/／") for name in names)
    return distinct(name for name in trimmed if looks_like_name(name, 1))
