"""When an article was published and changed."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta, timezone

from ..._entities import Node
from ..._values.dates import date_in_path, read_date
from ..._values.text import folded
from ..._vocabulary.schemaorg import family
from .._authors.wording import introduction_end
from .._editorial import CAPTION, DATE, PUBLISHED, ROW, UPDATED, beside, lines_below, piece_of
from ..cached import cached
from ..fields import Fields, texts
from ..page import PageView
from ..titles import Titles
from ..visible import marks
from ..visible.outline import VisibleElement
from ..visible.phrases import Phrases

_PUBLISHED_NAMES = """article:published_time og:article:published_time og:published_time article:published
    article:published_date article:publishedtime dcterms.issued dc.date.issued dcterms.created dc.date.created
    citation_publication_date citation_date citation_online_date datepublished pubdate og:pubdate
    publishdate publish-date publish_date published_time published_date published-date published_at publication_date
    publication-date parsely-pub-date sailthru.date cxenseparse:recs:publishtime cxenseparse:publishtime
    article.published article.created originalpublicationdate prism.publicationdate creation_date created
    article:publication_date article:publish_date og:publish_date og:release_date publish_time publishtime publisheddate
    publicationdate rnews:datepublished bt:pubdate dc.created dc.issued dcterms.available pdate"""
_MODIFIED_NAMES = """article:modified_time og:article:modified_time og:updated_time article:modified dcterms.modified
    dc.date.modified datemodified article.updated last-modified lastmod"""
_PUBLISHED_METAS, _MODIFIED_METAS = tuple(_PUBLISHED_NAMES.split()), tuple(_MODIFIED_NAMES.split())
# Servers also fill these with the day of the last change, or of the request.
_VAGUE_METAS = ("date", "dc.date", "dcterms.date")
_PAGES = family("WebPage") | {"CreativeWork", "Blog", "Review", "Recipe"}
_MEDIA = frozenset(["VideoObject", "AudioObject", "PodcastEpisode"])

_LABELS = Phrases({
    PUBLISHED: """published, posted, created, original, originally, release date, veröffentlicht, erstellt, erschienen,
        publiziert, geschrieben am, verfasst am, gepostet, eingestellt am, dieser beitrag wurde, dieser eintrag wurde,
        dieser artikel wurde, veröffentlichung, veröffentlichungsdatum, erscheinungsdatum, publication date, written on,
        posté, pressemitteilung vom, meldung vom, publié, mis en ligne, publicad*, pubblicat*, gepubliceerd, geplaatst,
        publicerad, publisert, udgivet, julkaistu, opublikowan*, dodano, publikováno, vydáno, опубликован*, yayınlan*,
        公開日, 投稿日, 发布, 發布, 입력""",
    UPDATED: """update*, modified, edited, revised, aktualisiert, aktualisierung, geändert, änderung, bearbeitet,
        mis à jour, mise à jour, modifié, actualizad*, actualización, atualizad*, aggiorna*, bijgewerkt, gewijzigd,
        uppdaterad, oppdatert, opdateret, päivitetty, aktualizacja, zaktualizowan*, aktualizováno, frissítve,
        обновлен*, güncelle*, 更新, 수정""",
})  # fmt: skip
# What a line calls a day on which something else happens.
_OCCASIONS = Phrases({
    1: """deadline, until, expires, valid, starts, ends, when, event date, born, died, today is, bis, anmeld*, *frist,
        termin, termine, wann, beginn, ende, gültig, geboren, gestorben, heute ist, abgerufen, retrieved, accessed,
        jusqu au, date limite, hasta, fino al"""
})  # fmt: skip
# A date that only its class calls updated. Themes give that class to a post's only date, for hAtom's sake.
_CHANGED = UPDATED | DATE
_NOT_THE_PIECE = marks.ELSEWHERE | marks.BREADCRUMBS | marks.HEADER | CAPTION
_DATELINE = 160  # bytes: a longer line is running text, whose dates are those of what it tells
_ABOVE, _BELOW = 200, 1200  # bytes of text around the heading in which a dateline needs no class to be known
_LABEL = 40  # bytes before a date in which its label is
_DATE_AND_LABEL = 60
_BETWEEN_WORDS = re.compile(r"\n|(?<=\w)\x1f(?=\w)")
_YEAR = re.compile(r"\d{4}|\d\d[./]\d\d[./]\d\d|^\d\d?\.\d\d?\.\d\d$")
# How a press release opens: "Leeds, 9 March 2024 - ".
_PLACE_AND_DAY = re.compile(
    r"\(?(?:[^\W\d]+(?:(?:[ /-]|, | am | an der )[^\W\d]+\.?){0,2}(?:, | \(| [-–—] )|(?=\d))"
    r"((?:\S+ ){0,3}?\S*\d{4})(?:\)|[.:]| ?[-–—|/]| \(|(?<=\d\.\d{4}) (?=[A-ZÄÖÜ]))"
)
_SIGNED = re.compile(r"[.!?“”\"»«] \((?:[^\d()]+, )?(\d\d?\. ?\d\d?\. ?\d{4})\)$")  # "(Ada Byron, 9.3.2024)"
_SHORT_DAY = re.compile(r"(\d\d?)\.(\d\d?)\.(\d\d)")
_MONTH_IN_PATH = re.compile(r"/((?:19|20)\d\d)/(0[1-9]|1[0-2])/")
_DAY_AND_SLUG = re.compile(r"/\d{4}[/-]\w{1,3}[/-]\d\d?[/_-][^/?]")
_WRITTEN = ("datetime", "content", "title", "data-date", "data-datetime", "data-time", "data-timestamp")
_REPUBLISHED = timedelta(days=90)  # longer than a draft waits
_DAY_OR_MONTH_FIRST = re.compile(r"(?:0?[1-9]|1[0-2])/(?:0?[1-9]|1[0-2])/\d{4}")
_EPOCH = ((1970, 1, 1), (1969, 12, 31))  # how an unset timestamp prints


class Dates:
    def __init__(self, page: PageView, titles: Titles) -> None:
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
        if "published" in fields.values and "published" not in page.selections:
            self._correct(fields)
        elif fields.is_open("published"):
            vague = next(
                ((day, source) for text, source in page.metas(*_VAGUE_METAS) if (day := self._read_declared(text))),
                None,
            )
            if vague and not any(kind == PUBLISHED and day.date() < vague[0].date() for day, kind in self._shown):
                fields.set("published", *vague)
            fields.set("published", self._best_shown, "html")
            fields.fill("published", self.read, texts(self._media(), "datePublished", "uploadDate"))
            fields.set("modified", next((day for day, kind in self._shown if kind & UPDATED), None), "html")

    def _correct(self, fields: Fields) -> None:
        """A declared time is better given in the site's own zone, or is only that on which the piece was saved anew."""
        declared: datetime = fields.values["published"]
        if declared.tzinfo == timezone.utc and 1 < declared.year < 9999:
            fields.values["published"] = next(self._in_own_zone(declared), declared)
        path = self.page.base_url or ""
        has_other_year = ("/20" in path or "/19" in path) and str(declared.year) not in path
        if has_other_year and _DAY_AND_SLUG.search(path) and (linked := date_in_path(path)):
            heading = self.titles.element
            near = self.page.visible.text(heading.start - _ABOVE, heading.end + _BELOW) if heading else ""
            is_shown = str(declared.year) in near
            if linked.date() + _REPUBLISHED < declared.date() and not is_shown:
                fields.values["published"], fields.sources["published"] = linked, "html"

    def _in_own_zone(self, instant: datetime) -> Iterator[datetime]:
        """An instant in the site's zone, if the page also has it so, and it is then on another day."""
        metas = (text for text, _ in self.page.metas(*_PUBLISHED_METAS) if not text.endswith(("Z", "+00:00")))
        written = [day for text in metas if (day := self.read(text)) and day.tzinfo]
        if not written and (instant.hour >= 21 or instant.hour < 8):  # when Europe or America has another day
            written = next(([day] for day, kind in self._near() if kind != UPDATED), [])
        for local in written:
            offset = _to_the_minute(local) - _to_the_minute(instant)
            is_zone = abs(offset) <= timedelta(hours=14) and not offset % timedelta(minutes=30)
            if is_zone and local.date() != instant.date() and local.utcoffset() in (None, offset):
                yield instant.astimezone(timezone(offset))

    def _media(self) -> list[Node]:
        """The video or the recording that has the page's title."""
        title = folded(self.titles.chosen)
        return [node for node in self.page.find("json_ld", _MEDIA) if folded(node.text("name") or "-") == title != ""]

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

    @cached
    def _best_shown(self) -> datetime | None:
        """The permalink's day, at the time that is shown for it if one is, and else the best that is shown."""
        shown = [day for day, kind in self._shown if kind != UPDATED]
        for _, path, _ in self.page.urls:
            # A number at the end of a path, or eight digits, may be only the piece's id.
            if (linked := date_in_path(path)) and (not shown or _DAY_AND_SLUG.search(path)):
                marked = (day for day, kind in self._shown if kind == PUBLISHED or day.date() == linked.date())
                return next(marked, linked)
        return next(iter(shown), None)

    @cached
    def _shown(self) -> list[tuple[datetime, int]]:
        """The first date that is labelled as of publication, the first that has no label, and the first update."""
        best: dict[int, datetime] = {}
        month = _MONTH_IN_PATH.search(self.page.base_url or "")
        for is_near, found in ((True, self._near()), (False, self._far())):
            for day, kind in found:
                # The address has the month of publication, and so rules out the days of other pieces and of events.
                if month and kind == DATE and abs(12 * (day.year - int(month[1])) + day.month - int(month[2])) > 1:
                    continue
                best.setdefault(kind, day)
                # Further down, the dates after the first are those of other pieces.
                if PUBLISHED in best or (not is_near and not kind & UPDATED):
                    break
            if PUBLISHED in best or DATE in best or (is_near and _CHANGED in best):
                break
        return [(best[kind], kind) for kind in (PUBLISHED, DATE, _CHANGED, UPDATED) if kind in best]

    def _near(self) -> Iterator[tuple[datetime, int]]:
        """Around the heading: marked dates below it and above it, and then lines that are little more than a date."""
        visible, heading = self.page.visible, self.titles.element
        if heading is None:
            return
        ranges = (heading.start, heading.end + _BELOW), (max(heading.start - _ABOVE, 0), heading.start)
        for start, end in ranges:
            elements = beside(visible, heading, DATE | PUBLISHED | UPDATED, _NOT_THE_PIECE, start, end)
            yield from self._marked(
                sorted(
                    (element for element in elements if element.size <= _DATELINE), key=lambda element: element.distance
                )
            )
        below = lines_below(visible, heading, _NOT_THE_PIECE, ranges[0][1], longest=_DATELINE, digits=4)
        for line in below + visible.lines(*ranges[1], _NOT_THE_PIECE, longest=_DATELINE, digits=4):
            if line.starts_line and line.ends_line and _is_dateline(text := _spaced(line.raw_text)):
                yield from self._labelled(text, DATE)
        for line in visible.lines(heading.end, heading.end + _BELOW // 2, _NOT_THE_PIECE & ~marks.RELATED, digits=5):
            if opening := _PLACE_AND_DAY.match(visible.text(line.start, min(line.end, line.start + _DATE_AND_LABEL))):
                yield from self._labelled(opening[1], DATE)

    def _far(self) -> Iterator[tuple[datetime, int]]:
        visible, heading = self.page.visible, self.titles.element
        # A piece's own footer holds its date.
        if piece := piece_of(heading):
            yield from self._marked(piece.elements(DATE | PUBLISHED, _NOT_THE_PIECE & ~marks.FOOTER, _DATELINE))
        start = heading.start if heading else 0
        outside = _NOT_THE_PIECE if heading else _NOT_THE_PIECE & ~marks.HEADER
        yield from self._marked(visible.elements(PUBLISHED, outside, longest=_DATELINE))
        for line in visible.lines(start, outside=outside & ~marks.RELATED, longest=3 * _DATELINE, holding=_LABELS):
            text = _spaced(
                line.raw_text + line.after(_DATE_AND_LABEL // 2, across=True) * (line.end - line.start < _LABEL)
            )
            kind, first, end = _LABELS.search(text)[0] if _LABELS.kinds(text) else (0, 0, 0)
            if kind == PUBLISHED and first < _LABEL:
                yield from self._labelled(text[first : end + _DATE_AND_LABEL], DATE)
        yield from self._marked(visible.elements(DATE | UPDATED, outside, start, longest=_DATELINE))
        for line in visible.lines(start, outside=outside, longest=_DATE_AND_LABEL, digits=5):
            is_listed = line.element.within & (marks.LINK | marks.ITEM | ROW)
            if not is_listed and _is_dateline(text := line.text):
                yield from self._labelled(text, DATE)
        for line in visible.lines(start, piece.end, outside, shortest=_DATELINE)[-1:] if piece else ():
            if signed := _SIGNED.search(visible.text(line.end - _DATE_AND_LABEL, line.end)):
                yield from self._labelled(signed[1], DATE)

    def _marked(self, elements: list[VisibleElement]) -> Iterator[tuple[datetime, int]]:
        for element in elements:
            if (
                not element.size
                and not element.marks & marks.TIME
                and not element.get("itemprop")
                and not element.get("datetime")
            ):
                continue
            if any(inner.get("datetime") for inner in element.elements(marks.TIME)):
                continue  # its <time> comes next, and says more
            before = self.page.visible.raw_text(element.start - _LABEL, element.start).rstrip().rpartition("\n")[2]
            labels = _LABELS.search(element.text)[:1] or _LABELS.search(re.split(r"\d", before)[-1])[-1:]
            if not labels and not element.marks & PUBLISHED and _OCCASIONS.kinds(before[-20:] + " " + element.text):
                continue
            marked = element.marks | (
                element.parent.marks if element.parent and element.parent.size <= _DATELINE else 0
            )
            if element.marks & PUBLISHED or (labels and labels[0][0] == PUBLISHED):
                kind = PUBLISHED
            else:
                kind = UPDATED if labels else _CHANGED if marked & UPDATED else DATE
            written = (self.read(text) for text in map(element.get, _WRITTEN) if text)
            if day := next(filter(None, written), None):
                yield day, kind
            else:
                yield from self._labelled(_spaced(element.raw_text), kind)

    def _labelled(self, text: str, kind: int) -> Iterator[tuple[datetime, int]]:
        """The date before any label, which is of the given kind, and the date after each label."""
        labels = _LABELS.search(text)
        starts = [(kind, 0), *((found, start) for found, start, _ in labels)]
        for (found, start), end in zip(starts, [*(start for _, start, _ in labels), len(text)], strict=True):
            piece = text[start:end].strip()
            if short := _SHORT_DAY.fullmatch(piece):  # which could be a version's number, if it were not all there is
                piece = ".".join(part.zfill(2) for part in short.groups())
            if day := self.read(piece, short_years=True):
                yield day, found


def _to_the_minute(moment: datetime) -> datetime:
    return moment.replace(second=0, microsecond=0, tzinfo=None)


def _spaced(raw_text: str) -> str:
    """With a space where two elements touch, except at punctuation."""
    return _BETWEEN_WORDS.sub(" ", raw_text).replace("\x1f", "")


def _is_dateline(text: str) -> bool:
    """Not a sentence, which tells of some other day, nor a notice of copyright or of an occasion."""
    if not _YEAR.search(text) or "©" in text or (_OCCASIONS.kinds(text) and not _LABELS.kinds(text)):
        return False
    is_sentence = text.endswith((".", "!", "?", "。")) and text.count(" ") > 4
    return not is_sentence or bool(_LABELS.kinds(text[:_LABEL])) or introduction_end(text) > 0
