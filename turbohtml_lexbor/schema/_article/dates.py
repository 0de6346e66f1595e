"""When an article was published and changed."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from datetime import datetime

from ..._things import Node
from ..._values.dates import date_in_path, read_date
from ..._vocabulary.schemaorg import family
from .._editorial import CAPTION, DATE, PUBLISHED, UPDATED, beside, piece_of
from .._fields import Fields, texts
from .._lazy import lazy
from .._page import Reading
from .._titles import Titles
from .._visible import marks
from .._visible.outline import Box
from .._visible.phrases import Phrases

_PUBLISHED_NAMES = """article:published_time og:article:published_time og:published_time article:published
    article:published_date article:publishedtime dcterms.issued dc.date.issued dcterms.created dc.date.created dc.date
    dcterms.date citation_publication_date citation_date citation_online_date datepublished date pubdate og:pubdate
    publishdate publish-date publish_date published_time published_date published-date published_at publication_date
    publication-date parsely-pub-date sailthru.date cxenseparse:recs:publishtime cxenseparse:publishtime
    article.published article.created originalpublicationdate prism.publicationdate creation_date created"""
_MODIFIED_NAMES = """article:modified_time og:article:modified_time og:updated_time article:modified dcterms.modified
    dc.date.modified datemodified article.updated last-modified lastmod"""
_PUBLISHED_METAS, _MODIFIED_METAS = tuple(_PUBLISHED_NAMES.split()), tuple(_MODIFIED_NAMES.split())
_PAGES = family("WebPage") | {"CreativeWork", "Blog", "Review", "Recipe"}

_LABELS = Phrases({
    PUBLISHED: """published, posted, created, original, originally, release date, veröffentlicht, erstellt, erschienen,
        publiziert, geschrieben am, verfasst am, pressemitteilung vom, meldung vom, publié, mis en ligne, publicad*,
        pubblicat*, gepubliceerd, geplaatst, publicerad, publisert, udgivet, julkaistu, opublikowan*, dodano,
        publikováno, vydáno, опубликован*, yayınlan*, 公開日, 投稿日, 发布, 發布, 입력""",
    UPDATED: """update*, modified, edited, revised, aktualisiert, aktualisierung, geändert, änderung, bearbeitet,
        mis à jour, mise à jour, modifié, actualizad*, actualización, atualizad*, aggiorna*, bijgewerkt, gewijzigd,
        uppdaterad, oppdatert, opdateret, päivitetty, aktualizacja, zaktualizowan*, aktualizováno, frissítve,
        обновлен*, güncelle*, 更新, 수정""",
})  # fmt: skip
# A date that only its class calls updated. Themes give that class to a post's only date, for hAtom's sake.
_CHANGED = UPDATED | DATE
_NOT_THE_PIECE = marks.ELSEWHERE | marks.BREADCRUMBS | marks.HEADER | CAPTION
_DATELINE = 160  # bytes: a longer line is running text, whose dates are those of what it tells
_ABOVE, _BELOW = 200, 1200  # bytes of text around the heading in which a dateline needs no class to be known
_LABEL = 40  # bytes before a date in which its label is
_DATE_AND_LABEL = 60
_BETWEEN_WORDS = re.compile(r"\n|(?<=\w)\x1f(?=\w)")
_YEAR = re.compile(r"\d{4}|\d\d[./]\d\d[./]\d\d")
# How a press release opens: "Leeds, 9 March 2024 - ".
_PLACE_AND_DAY = re.compile(
    r"\(?(?:[^\W\d]+(?:[ /-][^\W\d]+)?(?:, | \()|(?=\d))((?:\S+ ){0,3}?\S*\d{4})(?:\)|[.:]| [-–—|])"
)
_DAY_OR_MONTH_FIRST = re.compile(r"(?:0?[1-9]|1[0-2])/(?:0?[1-9]|1[0-2])/\d{4}")
_EPOCH = ((1970, 1, 1), (1969, 12, 31))  # how an unset timestamp prints


class Dates:
    def __init__(self, page: Reading, titles: Titles) -> None:
        self.page = page
        self.titles = titles

    def read(self, text: str, short_years: bool = False) -> datetime | None:
        is_iso = text[4:5] == "-"
        found = read_date(text, None if is_iso else self.page.locale or self.page.language, short_years=short_years)
        return None if found is None or (found.year < 1971 and found.timetuple()[:3] in _EPOCH) else found

    def fill(self, fields: Fields, subject: Iterable[Node]) -> None:
        page = self.page
        fields.fill(
            "published",
            self._read_declared,
            texts(subject, "datePublished"),
            page.metas(*_PUBLISHED_METAS),
            texts(subject, "dateCreated"),
            texts(self._web_pages(), "datePublished"),
        )
        modified = texts(subject, "dateModified"), page.metas(*_MODIFIED_METAS)
        fields.fill("modified", self.read, *modified, texts(self._web_pages(), "dateModified"))
        if fields.is_open("published"):
            fields.set("published", self._best_shown, "html")
            fields.set("modified", next((day for day, kind in self._shown if kind & UPDATED), None), "html")

    def _read_declared(self, text: str) -> datetime | None:
        """Servers write 01/02/2024 in their own order, whatever the page's language. What the page shows settles it."""
        if "/" in text and not self.page.locale and _DAY_OR_MONTH_FIRST.match(text):
            shown = self._best_shown
            for reading in (read_date(text, "en-US"), read_date(text, "en-GB")):
                if shown and reading and reading.date() == shown.date():
                    return reading
        return self.read(text)

    def _web_pages(self) -> Iterator[Node]:
        for format in ("json_ld", "microdata"):
            yield from (node for node in self.page.find(format, _PAGES) if node.parent is None)

    @lazy
    def _best_shown(self) -> datetime | None:
        """The permalink's day, at the time that is shown for it if one is, and else the best that is shown."""
        shown = [day for day, kind in self._shown if kind != UPDATED]
        for _, path, _ in self.page.addresses:
            if linked := date_in_path(path):
                marked = (day for day, kind in self._shown if kind == PUBLISHED or day.date() == linked.date())
                return next(marked, linked)
        return next(iter(shown), None)

    @lazy
    def _shown(self) -> list[tuple[datetime, int]]:
        """The first date that is labelled as of publication, the first that has no label, and the first update."""
        best: dict[int, datetime] = {}
        for is_near, found in ((True, self._near()), (False, self._far())):
            for day, kind in found:
                best.setdefault(kind, day)
                # Further down, the dates after the first are those of other pieces.
                if PUBLISHED in best or (not is_near and not kind & UPDATED):
                    break
            if PUBLISHED in best or DATE in best or (is_near and _CHANGED in best):
                break
        return [(best[kind], kind) for kind in (PUBLISHED, DATE, _CHANGED, UPDATED) if kind in best]

    def _near(self) -> Iterator[tuple[datetime, int]]:
        """Around the heading: marked dates below it and above it, and then lines that are little more than a date."""
        visible, heading = self.page.visible, self.titles.box
        if heading is None:
            return
        ranges = (heading.start, heading.end + _BELOW), (max(heading.start - _ABOVE, 0), heading.start)
        for start, end in ranges:
            boxes = beside(visible, heading, DATE | PUBLISHED | UPDATED, _NOT_THE_PIECE, start, end)
            yield from self._marked(
                sorted((box for box in boxes if box.size <= _DATELINE), key=lambda box: box.distance)
            )
        for start, end in ((heading.end, ranges[0][1]), ranges[1]):
            for line in visible.lines(start, end, _NOT_THE_PIECE):
                is_whole = line.starts_line and line.ends_line
                if is_whole and line.end - line.start <= _DATELINE and _is_dateline(text := _spaced(line.seamed)):
                    yield from self._labelled(text, DATE)
        for line in visible.lines(heading.end, heading.end + _BELOW // 2, _NOT_THE_PIECE & ~marks.RELATED):
            if opening := _PLACE_AND_DAY.match(visible.text(line.start, min(line.end, line.start + _DATE_AND_LABEL))):
                yield from self._labelled(opening[1], DATE)

    def _far(self) -> Iterator[tuple[datetime, int]]:
        visible, heading = self.page.visible, self.titles.box
        # A piece's own footer holds its date.
        if piece := piece_of(heading):
            yield from self._marked(piece.boxes(DATE | PUBLISHED, _NOT_THE_PIECE & ~marks.FOOTER, _DATELINE))
        start = heading.start if heading else 0
        outside = _NOT_THE_PIECE if heading else _NOT_THE_PIECE & ~marks.HEADER
        yield from self._marked(visible.boxes(PUBLISHED, outside, longest=_DATELINE))
        for label in visible.find(_LABELS, outside & ~marks.RELATED, start):
            if label.kind == PUBLISHED and len(label.before(_DATELINE)) < _LABEL:
                yield from self._labelled(label.text + _spaced(label.after(_DATE_AND_LABEL)), DATE)
        yield from self._marked(visible.boxes(DATE | UPDATED, outside, start, longest=_DATELINE))
        for line in visible.lines(start, outside=outside):
            is_short = line.end - line.start <= _DATE_AND_LABEL
            if is_short and _is_dateline(text := line.text) and not line.box.within & (marks.LINK | marks.ITEM):
                yield from self._labelled(text, DATE)

    def _marked(self, boxes: list[Box]) -> Iterator[tuple[datetime, int]]:
        for box in boxes:
            if not box.size and not box.marks & (marks.TIME | marks.ITEMPROP):
                continue
            if any(inner.get("datetime") for inner in box.boxes(marks.TIME)):
                continue  # its <time> comes next, and says more
            before = self.page.visible.seamed(box.start - _LABEL, box.start).rstrip().rpartition("\n")[2]
            labels = _LABELS.search(box.text)[:1] or _LABELS.search(re.split(r"\d", before)[-1])[-1:]
            marked = box.marks | (box.parent.marks if box.parent and box.parent.size <= _DATELINE else 0)
            if box.marks & PUBLISHED or (labels and labels[0][0] == PUBLISHED):
                kind = PUBLISHED
            else:
                kind = UPDATED if labels else _CHANGED if marked & UPDATED else DATE
            written = (self.read(text) for text in map(box.get, ("datetime", "content", "title")) if text)
            if day := next(filter(None, written), None):
                yield day, kind
            else:
                yield from self._labelled(_spaced(box.seamed), kind)

    def _labelled(self, text: str, kind: int) -> Iterator[tuple[datetime, int]]:
        """The date before any label, which is of the given kind, and the date after each label."""
        labels = _LABELS.search(text)
        starts = [(kind, 0), *((found, start) for found, start, _ in labels)]
        for (found, start), end in zip(starts, [*(start for _, start, _ in labels), len(text)], strict=True):
            if day := self.read(text[start:end].strip(), short_years=True):
                yield day, found


def _spaced(seamed: str) -> str:
    """With a space where two elements touch, except at punctuation."""
    return _BETWEEN_WORDS.sub(" ", seamed).replace("\x1f", "")


def _is_dateline(text: str) -> bool:
    """Not a sentence, which tells of some other day, nor a notice of copyright."""
    if not _YEAR.search(text) or "©" in text:
        return False
    is_sentence = text.endswith((".", "!", "?", "。")) and text.count(" ") > 4
    return not is_sentence or bool(_LABELS.kinds(text[:_LABEL]))
