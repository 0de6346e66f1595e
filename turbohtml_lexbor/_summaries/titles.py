"""The candidates for an article's or a recipe's title, and for a product's name."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from .._entities import Node
from .._values.text import collapse, folded, is_url, words
from .._vocabulary.schemaorg import family
from . import lexicon
from .features import METADATA_ONLY
from .fields import names, read_text, texts
from .metadata import format_of
from .page import LONGEST_HEADING, PageView, SourcedText, likeness, outermost, title_pieces
from .pool import Pool, Scale
from .ranker import Model, Origin
from .visible import marks
from .visible.outline import VisibleElement

TITLE = Model("title", sure=0.6, least=0.05)
HEADLINE = "the article's headline"

_Declared = tuple[str, str, str, Origin]  # a title, the name of its kind, its format and its origin

_SITES, _ARTICLES = frozenset(["WebSite"]), family("Article")
_METAS = {
    "og:title": "og:title",
    "twitter:title": "twitter:title",
    **dict.fromkeys(("dc.title", "dcterms.title", "citation_title", "parsely-title", "title"), "another title meta"),
}
_META_NAMES = tuple(_METAS)
_GENERIC = frozenset(map(folded, lexicon.phrases("title.generic")))
_JOINED_LINES = re.compile(r"(?<=[a-zß-ÿ]{3})\x1f(?=[A-ZÀ-Þ]\w+ )")  # elements that a style puts on lines of their own
_BRACKETED = re.compile(r"[(\[（【]([^)\]）】]+)[)\]）】][ :–-]*(.+)|(.+?) ?[(\[（【]([^(\[（【]+)[)\]）】]")
_EXTRAS = marks.KICKER | marks.ANNOTATION | marks.HIDDEN | marks.BUTTON
_MOST_LABELS = 3  # parts at either end of a title that may name the site or a section
_MOST_HEADINGS = 12
_LONGEST_SITE = 40  # letters
_LONGEST_PROSE_TITLE = 400  # characters. An h-entry with no marked title takes all of its text as its name.

_WORDS = Scale("has {} words", 2, 3, 5, 16, 30)
_PLAIN_WORDS = Scale("is a confirmed title of {} words", 3, 6)
_IN_URL = Scale("shares {} tenths of its words with the URL", 1, 5, 8)
_LIKE_TITLE = Scale("is a heading that has {} tenths in common with the head's titles", 1, 4, 7)
_SOURCES = Scale("is given by {} sources", 2, 3, 4)


def site_names(page: PageView) -> Iterator[SourcedText]:
    """Yield the names that the site gives itself, best first."""
    yield from page.metas("og:site_name")
    for format in ("json_ld", "microdata"):
        yield from texts(page.find(format, _SITES), "name")
    yield from page.metas("application-name", "apple-mobile-web-app-title")
    yield from names(page.find("json_ld", _ARTICLES), "publisher")


def title_metas(page: PageView, keys: tuple[str, ...] = _META_NAMES) -> Iterator[SourcedText]:
    """Yield the first title in each kind of meta."""
    for key in page.present(keys):
        if text := _meta_title(page, key):
            yield text, format_of(key)


def _meta_title(page: PageView, key: str) -> str | None:
    """Return a meta's title. Markup in it is kept if the page shows the same markup as text."""
    text, written = page.meta(key), page.raw_metas(key)[0].strip()
    if text is None or written == text:
        return text
    is_in_title = "<" in written and written in page.title and not any(text in each for each in page.headings)
    return collapse(written) if is_in_title or written in page.headings else text


def heading_text(heading: VisibleElement) -> str:
    """Return a heading without its kicker, and without what is hidden or annotates it."""
    raw = heading.raw_text
    if heading.holds & _EXTRAS:
        # A kicker is the lesser part, at one end. What is larger is the title itself, whatever its class.
        extras = outermost(
            extra
            for extra in heading.elements(_EXTRAS)
            if extra.size and (2 * extra.size <= heading.size or extra.marks & marks.ANNOTATION)
        )
        whole, pieces, reached = raw.encode(), [], 0
        for extra in extras:
            is_at_an_end = extra.start <= heading.start + 1 or extra.end >= heading.end - 1
            if is_at_an_end or extra.marks & (marks.ANNOTATION | marks.HIDDEN):
                pieces.append(whole[reached : max(extra.start - heading.start, reached)])
                reached = extra.end - heading.start
        if pieces:
            raw = b"".join([*pieces, whole[reached:]]).decode(errors="ignore").strip(" :|\n\x1f") or raw
    return collapse(_JOINED_LINES.sub(" ", raw).replace("\x1f", "") if "\x1f" in raw else raw)


def title_candidates(page: PageView, subject: Iterable[Node], role: str) -> Iterator[Pool]:
    """Try the best declared title alone, then all of them with the `<h1>`s, and then the lesser headings.

    `role` says what the subject's name is to the page.
    """
    declared = _declared(page, subject, role)
    first = next(declared)
    if first[1] == role != HEADLINE and (named := _plain_name(page, first)):
        yield named
    headings = [element for element in page.heading_elements if 0 < element.size <= LONGEST_HEADING][:_MOST_HEADINGS]
    shown = [(element, text, folded(text)) for element in headings if (text := heading_text(element))]
    if plain := _plain_title(page, first, shown):
        yield plain

    search = _Search(page)
    search.add_declared([first, *declared], {key for _, _, key in shown})
    for index, (element, text, key) in enumerate(shown):
        order = "is the only <h1>" if len(shown) == 1 else "is a later <h1>" if index else "is the first of the <h1>s"
        search.add_heading(element, text, key, ["is an <h1>", order])
    yield search.compared(METADATA_ONLY)

    if main := page.heading:
        search.add_heading(main, text := heading_text(main), folded(text), ["is the main heading"])
    outside = marks.ELSEWHERE | marks.HIDDEN | marks.LOGO | marks.BREADCRUMBS
    lesser = outermost(page.visible.elements(marks.HEADING, outside, longest=LONGEST_HEADING))
    is_first = True
    for element in [element for element in lesser if element.size and not element.marks & marks.H1][:_MOST_HEADINGS]:
        key = folded(text := heading_text(element))
        if is_first and (element.holds & marks.TITLE or element.closest(marks.ARTICLE | marks.MAIN)):
            is_first = False
            search.add_heading(element, text, key, ["is the first lesser heading of the content"])
        elif key in search.pool:
            search.add_heading(element, text, key, [])
    yield search.compared(())


def _plain_name(page: PageView, declared: _Declared) -> Pool | None:
    """Return a product's or a recipe's declared name as the only candidate, unless it may include the site's."""
    text, kind, source, origin = declared
    key, pool = folded(text), Pool()
    if not read_text(text) or is_url(text) or len(title_pieces(text)) > 1 or key in _GENERIC:
        return None
    is_titled = key in folded(page.title) or key in folded(page.meta("og:title") or "")
    pool.add(
        key, str(text), source, origin, [f"is {kind}, in one piece", *["is a name that a title repeats"] * is_titled]
    )
    return pool


def _plain_title(page: PageView, declared: _Declared, shown: list[tuple[VisibleElement, str, str]]) -> Pool | None:
    """Return the best declared title as the only candidate, if an `<h1>` says it too. So it does on most pages."""
    text, kind, source, origin = declared
    key = folded(text)
    for element, heading, heading_key in shown:
        is_plain = heading_key == key and len(heading) == len(text) and not element.holds & (marks.LINK | marks.LOGO)
        if is_plain and kind != "the <title>" and key not in _GENERIC and read_text(heading) and not is_url(heading):
            features = [f"is {kind} and an <h1>", _PLAIN_WORDS(text.count(" ") + 1)]
            if kind != "og:title" and (shared := page.meta("og:title")):
                features.append("is confirmed by og:title" if key in folded(shared) else "differs from og:title")
            features.append("is confirmed by the <title>" if key in folded(page.title) else "differs from the <title>")
            if text.count(" ") <= 3 and key in page.site_keys:
                return None
            pool = Pool()
            pool.add(key, heading, source, origin, features)
            pool.add(key, heading, "html", element, ())
            return pool
    return None


def _declared(page: PageView, subject: Iterable[Node], role: str) -> Iterator[_Declared]:
    """Yield each declared title, best first."""
    for node in subject:
        found = [(text, name) for name in ("headline", "name") if (text := node.text(name))]
        if node.format == "microformats":
            body = node.text("articleBody")
            found = [pair for pair in found if len(pair[0]) < _LONGEST_PROSE_TITLE and not (body and body in pair[0])]
        found = [pair for pair in found if pair[0].count(" ") > 3 or folded(pair[0]) not in page.site_keys]
        if found and role != HEADLINE:
            found.reverse()
        for index, (text, name) in enumerate(found):
            yield text, "the subject's other name" if index else role, node.format, (node, name)
        if found:
            break
    for key in page.present(_META_NAMES):
        if title := _meta_title(page, key):
            yield title, _METAS[key], format_of(key), key
    yield page.title, "the <title>", "html", "<title>"


class _Search:
    def __init__(self, page: PageView) -> None:
        self.page = page
        self.pool = Pool()
        self._sites = page.site_keys
        self._path = frozenset(words(page.urls[0][1].replace("_", " "))) if page.urls else frozenset()
        self._declared_words: list[frozenset[str]] = []

    def add_declared(self, declared: Iterable[_Declared], heading_keys: set[str]) -> None:
        """Add each title whole, and the runs of its parts that may be the page's own title."""
        readings: dict[str, list[tuple[str, str, list[str]]]] = {}  # Most pages give one text several times.
        for text, kind, source, origin in declared:
            if text not in readings:
                readings[text] = self._readings(str(text), heading_keys) if read_text(text) and not is_url(text) else []
            for part, key, features in readings[text]:
                self._add(key, part, source, origin, [f"is {'part of ' if features else ''}{kind}", *features])

    def _readings(self, text: str, heading_keys: set[str]) -> list[tuple[str, str, list[str]]]:
        """Return the whole title and each run, with its key and the features of the cut that makes it."""
        found: list[tuple[str, str, list[str]]] = [(text, folded(text), [])]
        self._declared_words.append(frozenset(words(text)))
        has_bracket = (text[0] in "([（【" or text[-1] in ")]）】") and len(text) <= LONGEST_HEADING
        if has_bracket and (match := _BRACKETED.fullmatch(text)) and self._is_site(folded(match[1] or match[4])):
            found.append((match[2] or match[3], folded(match[2] or match[3]), ["is what the site's name leaves"]))
        pieces = title_pieces(text)
        if len(pieces) == 1:
            return found
        keys = [folded(piece) for piece in pieces[::2]]
        count, longest = len(keys), keys.index(max(keys, key=len))
        sites = [index for index, key in enumerate(keys) if self._is_site(key) or key in _GENERIC]
        for start in range(min(count, _MOST_LABELS + 1)):
            for end in range(count, max(start, count - _MOST_LABELS - 1), -1):
                key = "".join(keys[start:end])
                has_site = any(start <= index < end for index in sites)
                is_beside_site = start - 1 in sites or end in sites
                is_cut_off = is_beside_site and (start == 0 or start - 1 in sites) and (end == count or end in sites)
                is_likely = not has_site and (is_cut_off or start == 0 or end == start + 1 == longest + 1)
                if end - start < count and (is_likely or key in heading_keys):
                    features = ["has the title's longest part" if start <= longest < end else "lacks the longest part"]
                    if is_cut_off and not has_site:
                        features.append("is what the site's name leaves")
                    if start and start - 1 not in sites:
                        features.append(_CUT_BEFORE.get(pieces[2 * start - 1].strip(), "follows a bar"))
                    if end < count and end not in sites:
                        features.append(_CUT_AFTER.get(pieces[2 * end - 1].strip(), "precedes a bar"))
                        features.append(
                            "precedes a few words" if pieces[2 * end].count(" ") < 3 else "precedes a phrase"
                        )
                    found.append(("".join(pieces[2 * start : 2 * end - 1]).strip(), key, features))
        return found

    def add_heading(self, element: VisibleElement, text: str, key: str, features: list[str]) -> None:
        if (
            element.marks & marks.H1
            and element.within & marks.HEADER
            and not element.closest(marks.ARTICLE | marks.MAIN)
        ):
            features.append("is in the page's header")
        if not element.marks & marks.H1:
            features.append("is a lesser heading")
        if element.holds & marks.TITLE:
            features.append("is a heading that is marked as a title")
        if element.holds & (marks.LINK | marks.LOGO) or element.within & marks.LINK:
            if self.page.is_logo(element):
                features.append("is the site's logo")
            elif self.page.link_of(element):
                features.append("is a link to another page")
        entry = self.pool.get(key)
        if entry is None:
            own = frozenset(words(text))
            alike = [likeness(own, title) for title in self._declared_words]
            features.append(_LIKE_TITLE(10 * max(alike)) if alike else "is a heading, and the head has no title")
        elif len(text) == len(entry.value) or entry.value.endswith(f" {text}"):
            entry.value = text  # A heading has finer quotes and no ornament.
        if element.holds & _EXTRAS and (whole := folded(element.text)) != key:
            features.append("is a heading without its kicker")
            if whole in self.pool:
                self._add(whole, element.text, "html", element, ["is a heading with its kicker"])
        line, _, rest = element.raw_text.partition("\n")
        if rest and (entry := self.pool.get(folded(line))):
            entry.features.add("is the first line of a heading")
        if read_text(text) and not is_url(text):
            self._add(key, text, "html", element, features)

    def _add(self, key: str, text: str, source: str, origin: Origin, features: list[str]) -> None:
        if key not in self.pool:
            features += self._describe(key, text)
        self.pool.add(key, text, source, origin, features)

    def _describe(self, key: str, text: str) -> list[str]:
        own = words(text)
        features = [_WORDS(len(own) if text < "\u0e00" else max(len(own), len(key) // 2))]
        if len(self._path) > 2 and text < "\u0250":
            features.append(_IN_URL(10 * len(self._path.intersection(own)) / (len(own) or 1)))
        if key in self._sites:
            features.append("is the site's name")
        elif key in _GENERIC or not key or key.isdigit():
            features.append("names only a part of the site")
        elif len(pieces := title_pieces(text)) > 1:
            features += [_CONTAINS.get(separator.strip(), "contains a bar") for separator in pieces[1::2]]
            if any(self._is_site(key) or key in _GENERIC for key in map(folded, pieces[::2])):
                features.append("contains the site's name")
        return features

    def _is_site(self, key: str) -> bool:
        """Return whether a part of a title is the site's name, the start of it, or that with a few more letters."""
        if key in self._sites or len(key) > _LONGEST_SITE:
            return key in self._sites
        for site in self._sites:
            if len(site) > 3 < len(key) <= len(site) + 12 and (site in key or site.startswith(key)):
                return True
        return False

    def compared(self, context: tuple[str, ...]) -> Pool:
        pool = self.pool
        pool.context = context
        headings = [(key, entry) for key, entry in pool.items() if "is an <h1>" in entry.features]
        for key, entry in pool.items():
            entry.comparisons = comparisons = [_SOURCES(len(entry.mentions))]
            is_shown = "is an <h1>" in entry.features
            if (
                is_shown
                and len(entry.mentions) == 2
                and "is the <title>" in entry.features
                and entry.value.count(" ") < 3
            ):
                comparisons.append("is a short <title> and <h1> that may be a masthead")
            for other_key, other in () if is_shown else headings:
                if str(key) in str(other_key):
                    is_cut = entry.value.endswith(("...", "…")) or other.value[len(entry.value) :][:1].isalpha()
                    comparisons.append("is an <h1> cut short" if is_cut else "is part of an <h1>")
                elif str(other_key) in str(key):
                    comparisons.append("is an <h1> with more words")
                elif len(other.mentions) > 1:
                    comparisons.append("differs from an <h1> that the metadata confirms")
                else:
                    continue
                break
        return pool


def _by_separator(verb: str) -> dict[str, str]:
    return {":": f"{verb} a colon", **dict.fromkeys("-–—/+", f"{verb} a dash")}


_CUT_BEFORE, _CUT_AFTER, _CONTAINS = map(_by_separator, ("follows", "precedes", "contains"))
