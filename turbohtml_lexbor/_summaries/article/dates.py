"""The candidates for the day on which an article was published."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from datetime import date, datetime, time, timedelta, timezone

from ..._entities import Node
from ..._values.dates import date_in_path, read_date
from ..._vocabulary.schemaorg import family
from .. import lexicon
from ..features import METADATA_ONLY, NEAR_ONLY
from ..fields import texts
from ..metadata import format_of
from ..page import PageView, SourcedText
from ..pool import Pool, Scale
from ..ranker import Model, Origin
from ..visible import marks
from ..visible.outline import TextSpan, VisibleElement
from ..visible.phrases import Phrases
from .piece import NEVER_OWN, SHORT_LINE, Piece

PUBLISHED = Model("published", sure=0.9, least=0.2)

_PUBLISHED_METAS = """og:article:published_time og:published_time article:published article:published_date
    article:publishedtime dcterms.issued dc.date.issued dcterms.created dc.date.created citation_publication_date
    citation_date citation_online_date datepublished pubdate og:pubdate publishdate publish-date publish_date
    published_time published_date published-date published_at publication_date publication-date parsely-pub-date
    sailthru.date cxenseparse:recs:publishtime cxenseparse:publishtime article.published article.created
    originalpublicationdate prism.publicationdate creation_date created article:publication_date article:publish_date
    og:publish_date og:release_date publish_time publishtime publisheddate publicationdate rnews:datepublished
    bt:pubdate dc.created dc.issued dcterms.available pdate"""
_METAS = {
    "article:published_time": "is the article:published_time",
    **dict.fromkeys(_PUBLISHED_METAS.split(), "is in a meta for the day of publication"),
    # Servers also fill these with the day of the last change, or of the request.
    **dict.fromkeys(("date", "dc.date", "dcterms.date"), "is in a meta that is only called date"),
}
_META_NAMES = tuple(_METAS)
_MODIFIED_METAS = (
    "article:modified_time", "og:article:modified_time", "og:updated_time", "article:modified", "dcterms.modified",
    "dc.date.modified", "datemodified", "article.updated", "last-modified", "lastmod",
)  # fmt: skip
_OTHER_META = re.compile(
    r"(?!.*(?:modif|update|expir|valid|revis|end|start|event)).*(?:date|publish|time|created|upload)"
)
_PAGES = family("WebPage") | {"CreativeWork", "Blog", "Review", "Recipe"}
_WORKS = family("CreativeWork") - family("Comment") - family("Review") - {"ImageObject"}

_PUBLICATION, _UPDATE, _OCCASION = 1, 2, 4
_LABELS = Phrases({
    _PUBLICATION: lexicon.phrases("date.published"),
    _UPDATE: lexicon.phrases("date.updated"),
    _OCCASION: lexicon.phrases("date.occasion"),
})  # fmt: skip
_PUBLICATION_LABELS = Phrases({_PUBLICATION: lexicon.phrases("date.published")})
_LABELLED = {_PUBLICATION: "labelled as published", _UPDATE: "labelled as updated", _OCCASION: "labelled as an event"}
_ATTRIBUTES = ("datetime", "content", "title", "data-date", "data-datetime", "data-time", "data-timestamp")
_DATE_MARKS = marks.DATE | marks.PUBLISHED | marks.UPDATED

_HAS_YEAR = re.compile(r"(?:19|20|25)\d\d|\d[./]\d\d?[./]\d\d|[年'’]|\d\.?[- ]\w{3,9}\.?[- ]\d\d|[^\x00-\u065f\D]{4}")
_BETWEEN_WORDS = re.compile(r"\n|(?<=\w)\x1f(?=\w)")
_PLACE_AND_DAY = re.compile(  # how a press release opens: "Leeds, 9 March 2024 - "
    r"\(?(?:[^\W\d]+(?:(?:[ /-]|, | am | an der )[^\W\d]+\.?){0,2}(?:, | \(| [-–—] )|(?=\d))"
    r"((?:\S+ ){0,3}?\S*\d{4})(?:\)|[.:]| ?[-–—|/]| \(|(?<=\d\.\d{4}) (?=[A-ZÄÖÜ]))"
)
_SIGNED = re.compile(r"[.!?“”\"»«] \((?:[^\d()]+, )?(\d\d?\. ?\d\d?\. ?\d{4})\)$")  # "(Ada Byron, 9.3.2024)"
_SHORT_DAY = re.compile(r"(?:^|[,|·] )(\d\d?)\.(\d\d?)\.(\d\d)$")
_MONTH_IN_PATH = re.compile(r"/((?:19|20)\d\d)/(0[1-9]|1[0-2])/")
_DAY_AND_SLUG = re.compile(r"/\d{4}[/-]\w{1,3}[/-]\d\d?[/_-][^/?]")
_DAY_OR_MONTH_FIRST = re.compile(r"(?:0?[1-9]|1[0-2])/(?:0?[1-9]|1[0-2])/\d{4}")
# The languages and domains of sites far to the east of UTC, and the languages that are also written far to its west.
_EASTERN = ("ja", "ko", "zh", "th", "vi", "id", "ms", "hi", "bn", "en-au", "en-nz", "en-in")
_EASTERN_DOMAINS = (".au", ".nz", ".in", ".sg", ".ph", ".my", ".hk", ".tw")
_AMERICAN = ("en", "es", "pt", "fr")
_DATE_AND_LABEL = 60  # bytes
_MOST_PLACES = 12  # of each kind that are read at each stage

_ORDER = Scale("follows {} other date{s}", 1, 2, 4)
_LINE = Scale("on a line of {} characters", 24, 50, 100)
_SOURCES = Scale("occurs {} times", 2, 3, 5)
_RIVALS = Scale("is one of {} days", 2, 3, 6)


def read_day(page: PageView, text: str, short_years: bool = False) -> datetime | None:
    """Read a date by the page's conventions. The start of 1970 is how an unset timestamp prints."""
    found = read_date(text, None if text[4:5] == "-" else page.locale or page.language, short_years=short_years)
    return (
        None
        if found is None or (found.year < 1971 and date(1969, 12, 31) <= found.date() <= date(1970, 1, 1))
        else found
    )


def declared_updates(page: PageView, subject: Iterable[Node]) -> Iterator[SourcedText]:
    yield from texts(subject, "dateModified")
    yield from page.metas(*_MODIFIED_METAS)
    yield from texts(_web_pages(page), "dateModified")


def _web_pages(page: PageView) -> Iterator[Node]:
    for format in ("json_ld", "microdata"):
        yield from (node for node in page.find(format, _PAGES) if node.parent is None)


class DateSearch:
    def __init__(self, piece: Piece, subject: Iterable[Node], modified: datetime | None) -> None:
        self.piece = piece
        self.page = piece.page
        self.subject = subject
        self.modified = modified.date() if modified else None
        self.pool = Pool()
        self._linked: datetime | None = None  # the day in the URL
        self._either: list[date] = []  # both readings of a declared date such as 01/02/2024
        self._seen = 0  # dates on the visible page
        self._updates: list[datetime] = []  # that the page labels as such

    def candidates(self) -> Iterator[Pool]:
        """Search the metadata and the URL, then the text near the heading, then the rest and the scripts."""
        self._add_declared()
        if len(self.pool) == 1 and not self._may_be_another_day(next(iter(self.pool.values())).value):
            yield self._compared(METADATA_ONLY)
        start, end = self.piece.near
        heading = self.page.heading
        for first, last in ((heading.start, end), (start, heading.start)) if heading else ((start, end),):
            self._add_shown(first, last, NEVER_OWN & ~marks.DIALOG, is_near=True)
        yield self._compared(NEAR_ONLY)
        outside = NEVER_OWN | marks.RELATED
        self._add_shown(end, self.page.visible.size, outside, is_near=False)
        self._add_shown(0, start, outside, is_near=False)
        self._add_remote()
        yield self._compared(())

    def _may_be_another_day(self, declared: datetime) -> bool:
        """Return whether a time is in UTC, at an hour when the site's country may be on another day."""
        if declared.tzinfo != timezone.utc or declared.time() == time.min or not 1 < declared.year < 9999:
            return False
        language = (self.page.language or "en").lower()
        if language.startswith(_EASTERN) or (self.page.urls and self.page.urls[-1][0].endswith(_EASTERN_DOMAINS)):
            return declared.hour >= 12
        return declared.hour >= 22 or (declared.hour < 7 and language.startswith(_AMERICAN))

    def shown_update(self) -> datetime | None:
        """Return the first date that the search found to be labelled as an update."""
        return self._updates[0] if self._updates else None

    def _add_declared(self) -> None:
        page = self.page
        for node in self.subject:
            self._add_property(node, "datePublished", "is the article's datePublished")
            if self.pool:
                break
        for key in page.present(_META_NAMES):
            self._add_text(page.meta(key), format_of(key), key, _METAS[key])
        if not self.pool:
            for node in self.subject:
                self._add_property(node, "dateCreated", "is the article's dateCreated")
            for node in _web_pages(page):
                self._add_property(node, "datePublished", "is the web page's datePublished")
        for _, path, _ in page.urls[-1:] + page.urls[:1]:
            if ("20" in path or "19" in path) and (linked := date_in_path(path)):
                # A number at the end of a path, or eight digits, may be only the piece's id.
                feature = "is the day in the permalink" if _DAY_AND_SLUG.search(path) else "is a number in the URL"
                self._linked = linked
                self.pool.add(linked.date(), linked, "html", None, (feature,))
                break

    def _add_property(self, node: Node, name: str, feature: str) -> None:
        for text in node.texts(name)[:_MOST_PLACES]:
            if self._add_text(text, node.format, (node, name), feature):
                break

    def _add_text(self, text: str | None, source: str, origin: Origin, feature: str) -> bool:
        if not text:
            return False
        day = read_day(self.page, text)
        if day:
            is_worded = not text[0].isdigit() and ":" not in text
            self.pool.add(
                day.date(), day, source, origin, (feature, "is declared in words") if is_worded else (feature,)
            )
        if "/" in text and not self.page.locale and _DAY_OR_MONTH_FIRST.match(text):
            # Servers write 01/02/2024 in their own order, whatever the page's language.
            self._either += [each.date() for each in (read_date(text, "en-US"), read_date(text, "en-GB")) if each]
        return day is not None

    def _add_remote(self) -> None:
        """Add the dates of other metas, of other works on the page, and of the scripts."""
        page = self.page
        others = [key for key in page.meta_names() if key not in _METAS and _OTHER_META.match(key[:_DATE_AND_LABEL])]
        for key in others[:_MOST_PLACES]:
            self._add_text(page.meta(key), format_of(key), key, "is in another meta for a date")
        for node in page.find("json_ld", _WORKS)[:_MOST_PLACES]:
            if node not in self.subject:
                is_titled = node.text("headline", "name") in page.title_parts
                feature = "is the date of a work with the page's title" if is_titled else "is the date of another work"
                self._add_property(
                    node, "datePublished" if "datePublished" in node.properties else "uploadDate", feature
                )
        if not self.pool and (pictured := date_in_path(page.meta("og:image") or "")):
            self.pool.add(pictured.date(), pictured, "opengraph", "og:image", ("is the day in the image's URL",))
        for index, (found, features) in enumerate(self.piece.embedded(authors=False)):
            if index < _MOST_PLACES and (day := read_day(page, str(found.value))):
                self.pool.add(day.date(), day, "embedded_json", found, ("is in embedded JSON",), features)

    def _add_shown(self, start: int, end: int, outside: int, *, is_near: bool) -> None:
        """Add the dates in a range: those of marked elements' attributes, of short lines, and of datelines."""
        visible = self.page.visible
        found: list[tuple[int, VisibleElement, datetime, list[str]]] = []
        for element in visible.elements(_DATE_MARKS, outside, start, end, SHORT_LINE)[: 3 * _MOST_PLACES]:
            if day := self._in_attributes(element):
                before = visible.raw_text(element.start - _DATE_AND_LABEL // 2, element.start).rstrip()
                labels = _LABELS.search(element.text)[:1] or _LABELS.search(re.split(r"[\d\n]", before)[-1])[-1:]
                features = ["written for machines", *(_LABELLED[kind] for kind, _, _ in labels if kind in _LABELLED)]
                found.append((element.start, element, day, features))
        lines = visible.lines(start, end, outside, digits=3, longest=SHORT_LINE if is_near else SHORT_LINE // 2)
        if not is_near:
            lines += visible.lines(start, end, outside, SHORT_LINE // 2 + 1, 2 * SHORT_LINE, 3, _PUBLICATION_LABELS)
        for line in [line for line in lines if _HAS_YEAR.search(line.raw_text)][: _MOST_PLACES // 2]:
            found += self._in_line(line)
        if is_near or (self.piece.body and start < self.piece.body.end):
            for line in visible.lines(start, end, outside, SHORT_LINE + 1, digits=5)[: 2 * _MOST_PLACES]:
                found += self._in_paragraph(line, is_near)
        found.sort(key=lambda each: each[0])
        last = None
        for offset, element, day, features in found:
            self._seen += last is not None and day.date() != last
            last = day.date()
            self._add_mention(element, day, [*features, _ORDER(self._seen), *self.piece.describe(element, offset)])
        self._seen += bool(found)

    def _add_mention(self, element: VisibleElement, day: datetime, features: list[str]) -> None:
        if _LABELLED[_UPDATE] in features:
            self._updates += [] if element.within & marks.ELSEWHERE else [day]
            if day.date() not in self.pool:
                return  # The day of an update is never taken for that of publication.
        elif day.day <= 12 and day.date() not in self.pool:
            swapped = self.pool.get(date(day.year, day.day, day.month))
            day = swapped.value if swapped and swapped.source != "html" else day  # 09.10.2024 may have its month first.
        entry = self.pool.add(day.date(), day, "html", element, (), features)
        if entry.value is self._linked:
            entry.value = day  # which may have a time

    def _in_attributes(self, element: VisibleElement) -> datetime | None:
        if not element.size and element.tag == "meta" and not element.get("itemprop"):
            return None  # It was read with the other metas.
        for text in map(element.get, _ATTRIBUTES):
            if text and (day := read_day(self.page, text[:_DATE_AND_LABEL])):
                return day
        return None

    def _in_line(self, line: TextSpan) -> Iterator[tuple[int, VisibleElement, datetime, list[str]]]:
        """Yield the date before any label on a line, and the date after each label."""
        raw = line.raw_text
        text = _BETWEEN_WORDS.sub(" ", raw).replace("\x1f", "") if "\x1f" in raw else raw
        features = [_LINE(len(text))]
        if text.endswith((".", "!", "?", "。")) and text.count(" ") > 4:
            features.append("in a sentence")
        if "©" in text:
            features.append("in a notice of copyright")
        labels = _LABELS.search(text)
        if not labels and len(text) < _DATE_AND_LABEL:  # The label may be on the line above, as a <dt> is.
            above = line.before(_DATE_AND_LABEL // 2, True).split("\n")[1:-1][-1:]
            if above and not any(map(str.isdigit, above[0])):
                labels = [(kind, 0, 0) for kind, _, _ in _LABELS.search(above[0])[:1]]
        starts = [(0, 0), *((kind, start) for kind, start, _ in labels)]
        for (kind, start), (_, end) in zip(starts, [*starts[1:], (0, len(text))], strict=True):
            part = text[start:end].strip()
            if short := _SHORT_DAY.search(part):  # which could be a version's number, if it followed a word
                part = ".".join(number.zfill(2) for number in short.groups())
            if len(part) > 5 and (day := read_day(self.page, part, short_years=True)):
                year = raw.find(str(day.year), start)
                offset = line.start + len(raw[: max(year, 0)].encode())
                own = [*features, _LABELLED[kind]] if kind in _LABELLED else features
                yield offset, self.page.visible.element_at(offset), day, [*own, "has a time"] if day.hour else own

    def _in_paragraph(self, line: TextSpan, is_near: bool) -> Iterator[tuple[int, VisibleElement, datetime, list[str]]]:
        visible = self.page.visible
        start = visible.text(line.start, line.start + _DATE_AND_LABEL) if is_near else ""
        if _PUBLICATION_LABELS.kinds(start[: _DATE_AND_LABEL // 2]) and (day := read_day(self.page, start)):
            yield line.start, line.element, day, ["opens the text as a dateline", _LABELLED[_PUBLICATION]]
        elif opening := _PLACE_AND_DAY.match(start):
            if day := read_day(self.page, opening[1]):
                yield line.start, line.element, day, ["opens the text as a dateline"]
        else:
            signed = _SIGNED.search(visible.text(line.end - _DATE_AND_LABEL, line.end))
            if signed and (day := read_day(self.page, signed[1])):
                yield line.end, line.element, day, ["signs the text"]

    def _compared(self, context: tuple[str, ...]) -> Pool:
        pool = self.pool
        pool.context = context
        if not pool:
            return pool
        days = [entry.value.date() for entry in pool.values()]
        month = _MONTH_IN_PATH.search(self.page.urls[-1][1]) if self.page.urls else None
        first = next(iter(pool.values()))
        for day, entry in zip(days, pool.values(), strict=True):
            entry.comparisons = features = [_SOURCES(len(entry.mentions)), _RIVALS(len(days))]
            if len(days) > 1:
                features += ["is the earliest day"] if day == min(days) else ["is the latest day"] * (day == max(days))
            if day == self.modified and first.source != "html" and (day - days[0]).days > 1:
                features.append("is the declared update of a piece that is declared to be older")
            elif self.modified and day >= self.modified:
                features.append("is the day of the last change" if day == self.modified else "is after the last change")
            if day in self._either:
                features.append("is a declared date whose day and month may be swapped")
            if day.year < 1995:
                features.append("is before the web")
            if month:
                is_same = abs(12 * (day.year - int(month[1])) + day.month - int(month[2])) <= 1
                features.append("is in the URL's month" if is_same else "is far from the URL's month")
            if first.source != "html":
                if entry.source not in ("html", "embedded_json") and day < days[0]:
                    features.append("is declared too, and is earlier")
                features += self._against_declared(entry.value, first.value) if entry is not first else ()
                if entry is not first and "is the declared time in the site's zone" in features:
                    offset = _to_the_minute(entry.value) - _to_the_minute(first.value)
                    entry.value = first.value.astimezone(timezone(offset))
        return pool

    def _against_declared(self, day: datetime, declared: datetime) -> list[str]:
        """Compare a day with the most trusted one, which may be in UTC where the site is on another day."""
        is_doubtful = declared.tzinfo == timezone.utc and 1 < declared.year < 9999
        offset = _to_the_minute(day) - _to_the_minute(declared)
        is_zone = abs(offset) <= timedelta(hours=14) and not offset % timedelta(minutes=30)
        if is_doubtful and is_zone and day.utcoffset() in (None, offset):
            return ["is the declared time in the site's zone"]
        apart = (day.date() - declared.date()).days
        if (
            self._may_be_another_day(declared)
            and apart == (1 if declared.hour >= 12 else -1)
            and day.time() == time.min
        ):
            return ["may be the declared day in the site's zone"]
        if is_doubtful and abs(apart) == 1 and day.time() != time.min:
            return ["is a day off the declared time, and no zone explains it"]
        return ["is after the declared day" if apart > 0 else "is before the declared day"]


def _to_the_minute(moment: datetime) -> datetime:
    return moment.replace(second=0, microsecond=0, tzinfo=None)
