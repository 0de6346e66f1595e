"""A page's title, without the name of its site, its section or a kicker."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from .._values.text import collapse, folded, is_url, words
from .._vocabulary.schemaorg import family
from ._editorial import ANNOTATION, KICKER, TITLE
from .cached import cached
from .fields import names, read_text, texts
from .page import PageView, SourcedText, outermost, split_url, title_pieces
from .visible import marks
from .visible.outline import VisibleElement

_SITES, _ARTICLES = frozenset(["WebSite"]), family("Article")
_TITLE_METAS = ("og:title", "twitter:title", "dc.title", "dcterms.title", "citation_title")
# A heading or a title that says only this names a part of the site, and not the piece.
_GENERIC_NAMES = """home, homepage, home page, start, startseite, accueil, inicio, início, hem, hjem, etusivu, úvod,
    strona główna, anasayfa, главная, ホーム, 首页, 홈, blog, news, nachrichten, aktuelles, actualités, noticias,
    notícias, notizie, nieuws, nyheter, aktualności, новости, ニュース, article, articles, artikel, post, posts,
    recipe, recipes, rezepte, recettes, recetas, ricette, menu, menü, main menu, navigation, hauptnavigation,
    search, suche, welcome, willkommen, bienvenue, untitled, untitled document, index, press, presse, press release,
    press releases, pressemitteilung, pressemitteilungen, newsroom, magazine, magazin, forside, főoldal, kezdőlap,
    acasă, domů, domov, početna, αρχική, головна, начало, trang chủ, beranda, หน้าแรก, الرئيسية, ראשי, 首頁, トップ,
    página inicial, página principal, portada, pagina iniziale, hauptseite, detail, details, detailansicht,
    einzelansicht, meldung, meldungen, aktuelle meldungen, neuigkeiten, latest news, blog archive, actualité, aktuality,
    nyheder, uutiset, hírek, haberler"""
_GENERIC = frozenset(map(folded, _GENERIC_NAMES.split(",")))
_JOINED_LINES = re.compile(r"(?<=[a-zß-ÿ]{3})\x1f(?=[A-ZÀ-Þ]\w+ )")  # elements that a style puts on lines of their own
_OPENING, _CLOSING = tuple("([（【"), tuple(")]）】")
_BRACKETED = re.compile(r".([^)\]）】]+)[)\]）】]")
_EXTRAS = KICKER | ANNOTATION | marks.HIDDEN | marks.BUTTON
_LONGEST_SITE = 32  # letters in a site's bare name
_CUT_HEADLINE = 108  # characters: plug-ins cut a headline at 110
_SITE_PARTS = 4  # a site's name and slogan span at most this many of a title's parts
_RELATED = 0.5  # the share of the shorter's words that two wordings of one title have in common


def site_names(page: PageView) -> Iterator[SourcedText]:
    yield from page.metas("og:site_name")
    for format in ("json_ld", "microdata"):
        yield from texts(page.find(format, _SITES), "name")
    yield from page.metas("application-name", "apple-mobile-web-app-title")
    yield from names(page.find("json_ld", _ARTICLES), "publisher")


def title_metas(page: PageView, keys: tuple[str, ...] = _TITLE_METAS) -> Iterator[SourcedText]:
    """The first title in each kind of meta. One that the page shows as it is was not escaped twice by mistake."""
    for key in page.present(keys):
        for text, source in page.metas(key):
            written = page.raw_metas(key)[0].strip()
            yield (collapse(written) if written != text and _is_literal(page, written, text) else text), source
            break


def _is_literal(page: PageView, written: str, cleaned: str) -> bool:
    if written in page.headings:
        return True
    return "<" in written and written in page.title and not any(cleaned in heading for heading in page.headings)


def _likeness(one: str, other: str) -> float:
    ours, theirs = set(words(one)), set(words(other))
    return len(ours & theirs) / (min(len(ours), len(theirs)) or 1)


def _text_without(element: VisibleElement, left_out: list[VisibleElement]) -> str:
    """The text of a element without that of some of its descendants, which are in tree order."""
    whole, pieces, reached = element.raw_text.encode(), [], 0
    for inner in left_out:
        pieces.append(whole[reached : max(inner.start - element.start, reached)])
        reached = inner.end - element.start
    return collapse(b"".join([*pieces, whole[reached:]]).decode(errors="ignore").replace("\x1f", ""))


def heading_text(heading: VisibleElement) -> str:
    """A heading without its kicker, and without what is hidden or annotates it."""
    if not heading.holds & _EXTRAS:
        return (
            collapse(_JOINED_LINES.sub(" ", heading.raw_text).replace("\x1f", ""))
            if "\x1f" in heading.raw_text
            else collapse(heading.text)
        )
    # A kicker is the lesser part. What is larger is the title itself, whatever its class.
    extras = [element for element in heading.elements(_EXTRAS) if element.size]
    extras = outermost(element for element in extras if 2 * element.size <= heading.size or element.marks & ANNOTATION)
    at_an_end = [
        element
        for element in extras
        if element.marks & ~KICKER & (ANNOTATION | marks.HIDDEN) or _is_edge(element, heading)
    ]
    return _text_without(heading, at_an_end).strip(" :|") or collapse(heading.text)


def _is_finer(heading: str, title: str) -> bool:
    """A heading has finer quotes and no ornament, but may lack the colon that a line break stands for."""
    return len(heading) == len(title) or title.endswith(f" {heading}")


def _is_cut_from(title: str, whole: str) -> bool:
    """Whether a title is the start of another, up to an ellipsis, the middle of a word or the limit of a headline."""
    start = title.removesuffix("...").removesuffix("…").rstrip()
    is_cut = start != title or whole[len(start) : len(start) + 1].isalpha() or len(title) >= _CUT_HEADLINE
    return is_cut and len(whole) > len(start) and whole.startswith(start)


def _is_edge(part: VisibleElement, heading: VisibleElement) -> bool:
    return part.start <= heading.start + 1 or part.end >= heading.end - 1


class Titles:
    def __init__(self, page: PageView) -> None:
        self.page = page
        self.chosen = ""

    @cached
    def element(self) -> VisibleElement | None:
        """Where the chosen title is shown, which the byline and the date are near. It need not be an `<h1>`."""
        return self.page.heading

    @cached
    def _declared_sites(self) -> set[str]:
        """Each way to write the name that the site gives itself, folded."""
        every = {name for name, _ in site_names(self.page)}
        return {folded(part) for name in every for part in (name, title_pieces(name)[0])} - {""}

    @cached
    def _hosts(self) -> set[str]:
        return set(self.page.site_keys)

    @cached
    def _likely_sites(self) -> list[str]:
        """The names with which a part of a title is compared loosely: the site's first, and its hosts."""
        first = next(site_names(self.page), ("", ""))[0]
        own = {folded(first), folded(title_pieces(first)[0])}
        hosts = [host.split(".") for host, _, _ in self.page.urls]
        return [site for site in {*own, *(folded(label) for host in hosts for label in host[-3:-1])} if len(site) > 3]

    def is_site(self, text: str) -> bool:
        key = folded(text)
        return key in self._declared_sites or key in self._hosts

    def _mentions_site(self, text: str) -> bool:
        key = folded(text)
        return self.is_site(text) or any(
            (len(key) <= len(site) + 12 and site in key) or (len(key) > 3 and site.startswith(key))
            for site in self._likely_sites
        )

    def _is_title(self, text: str) -> bool:
        if not read_text(text) or is_url(text) or (key := folded(text)) in _GENERIC:
            return False
        if len(key) > _LONGEST_SITE:  # then only a name with its slogan, as og:site_name sometimes is
            return text != self.page.meta("og:site_name")
        return key not in self._declared_sites and key not in self._hosts

    def own_part(self, name: str) -> str | None:
        """A subject's name without the site's, or None if it is only that."""
        if name == self.page.meta("og:site_name"):
            return None
        trimmed = self.without_site(name)
        if trimmed == name == self.page.title and len(pieces := title_pieces(name)) > 2 and pieces[-2] != ": ":
            is_shown = (start := "".join(pieces[:-2])) in self.page.headings
            return start if is_shown else trimmed
        return trimmed

    def without_site(self, title: str) -> str:
        pieces = title_pieces(title)
        if len(pieces) == 1:
            return self._without_bracketed_site(title)
        span = 2 * _SITE_PARTS
        if not self.is_site(pieces[0]):
            for cut in range(2, len(pieces), 2):
                is_label = pieces[cut - 1] != ": " and self._mentions_site(pieces[cut])
                if is_label or (len(pieces) - cut < span and self.is_site("".join(pieces[cut:]))):
                    return "".join(pieces[: cut - 1]).strip() or str(title)
        for cut in range(min(len(pieces), span + 1) - 2, 0, -2):
            if self.is_site("".join(pieces[:cut])):
                return "".join(pieces[cut + 1 :]).strip() or str(title)
        return self._without_bracketed_site(title)

    def _without_bracketed_site(self, title: str) -> str:
        if title.startswith(_OPENING) and (first := _BRACKETED.match(title)) and self.is_site(first[1]):
            return title[first.end() :].strip(" :-–") or str(title)
        start = max(map(title.rfind, _OPENING)) if title.endswith(_CLOSING) else 0
        return title[:start].rstrip() if start > 0 and self.is_site(title[start + 1 : -1]) else str(title)

    @cached
    def _headings(self) -> dict[str, str]:
        """The text of each `<h1>` that may be the piece's own, by its folded form."""
        found: dict[str, str] = {}
        for element in self.page.heading_elements:
            if element.size and not self._leads_home(element) and self._is_title(text := heading_text(element)):
                found.setdefault(folded(text), text)
        return found

    @cached
    def _shared_title(self) -> str:
        return folded(self.page.meta("og:title") or "")

    def _leads_home(self, heading: VisibleElement) -> bool:
        """Whether a heading is the site's logo, or nothing but a link to its home page."""
        if heading.holds & marks.LOGO and folded(heading.text) != self._shared_title:
            return True
        links = [link.get("href") or "#" for link in heading.elements(marks.LINK) if link.size >= heading.size]
        return any(href[0] != "#" and split_url(href)[1:] == ("", "") and not self.page.is_own(href) for href in links)

    def _shown_part(self, title: str, headings: dict[str, str]) -> str | None:
        """The heading that the title is, with or without labels such as the site's name before and after it."""
        if not headings:
            return None
        if (whole := folded(title)) in headings:
            return headings[whole] if _is_finer(headings[whole], title) else str(title)
        pieces = title_pieces(title)
        keys = [folded(piece) for piece in pieces[::2]]
        longest = max(map(len, keys))
        # Labels are few, so a run of parts starts and ends near the title's own ends.
        for start in range(min(len(keys), _SITE_PARTS)):
            for end in range(len(keys), max(start, len(keys) - _SITE_PARTS - 1), -1):
                key = "".join(keys[start:end])
                follows_colon = pieces[2 * end - 1 : 2 * end] == [": "] and not self.is_site(pieces[2 * end])
                if (
                    key in headings
                    and not follows_colon
                    and (3 * len(key) >= 2 * longest or self._is_label(keys[end:]))
                ):
                    part = "".join(pieces[2 * start : 2 * end - 1]).strip()
                    return headings[key] if _is_finer(headings[key], part) else part
        return None

    def _is_label(self, keys: list[str]) -> bool:
        return bool(keys) and self._mentions_site(keys[0])

    def choose(self, declared: Iterable[SourcedText]) -> SourcedText | None:
        """The title, given the headline and name of the page's subject."""
        found = self._choose(declared)
        self.chosen = found[0] if found else ""
        return found

    def _choose(self, declared: Iterable[SourcedText]) -> SourcedText | None:
        """The witnesses are the subject, the metas, `<title>` and the headings.

        A heading is the title as the reader sees it, so one with which another witness agrees comes first.
        """
        stated = [found for found in dict.fromkeys(declared) if self._is_title(found[0])]
        if stated and self._is_undisputed(stated[0][0]):
            return str(stated[0][0]), stated[0][1]
        every = chain(stated, self._in_head())
        if (best := next(every, None)) is None:
            return self._unconfirmed_heading(None)
        first, source = best
        if shown := self._shown_part(first, self._headings):
            return (source == "html" and self._under_masthead(shown)) or shown, source
        if whole := next((text for text in self._headings.values() if _is_cut_from(first, text)), None):
            return whole, "html"
        # What <title> adds to the heading is the site's name.
        shown = self._shown_part(self.page.title, self._headings) if first in self.page.title else None
        if shown and folded(first) not in folded(shown) and folded(shown) not in folded(first):
            return shown, "html"
        witnesses = [best, *every]
        trimmed = self.without_site(first)
        key, first_words = folded(trimmed), set(words(trimmed))
        is_echoed = any(key in folded(text) for text, _ in witnesses[1:])
        # Some sites have a tagline for a headline. Their <title> then starts with the name.
        if len(stated) > 1 and not is_echoed and witnesses[-1][1] == "html" and not self._headings:
            name = self.without_site(stated[-1][0])
            if folded(witnesses[-1][0]).startswith(folded(name)) and folded(name) not in key:
                return name, source
        for text, other_source in witnesses[1:]:
            if text != first and (shown := self._shown_part(text, self._headings)):
                own = set(words(shown))
                is_related = len(own & first_words) >= _RELATED * min(len(own), len(first_words))
                # A <title> that is only the heading may be the site's name, as may the heading.
                may_be_site = other_source == "html" and shown == text and not stated
                if key not in folded(shown) and (is_related or not (is_echoed or may_be_site)):
                    return shown, other_source
        if stated:
            return trimmed, source
        return self._unconfirmed_heading(witnesses[0]) or (self._without_labels(first, source), source)

    def _under_masthead(self, title: str) -> str | None:
        """The heading of the page's one article, where the title is only the name above every page."""
        main = self.page.heading if title == self.page.title and title.count(" ") < 4 else None
        if not main or not main.closest(marks.HEADER) or main.closest(marks.ARTICLE | marks.MAIN):
            return None
        pieces = self.page.visible.elements(marks.ARTICLE, marks.ELSEWHERE)
        headings = pieces[0].elements(marks.HEADING) if len(pieces) == 1 else []
        is_first = headings and headings[0].start <= pieces[0].start + 1 and self._in_address(title) < _RELATED
        return text if is_first and self._is_title(text := heading_text(headings[0])) else None

    def _in_head(self) -> Iterator[SourcedText]:
        # A bare number in a meta is a template's slip. If it is the real title, <title> has it too.
        yield from (found for found in title_metas(self.page) if not found[0].isdigit() and self._is_title(found[0]))
        section, *rest = title_pieces(title := self.page.title)
        is_of_section = len(rest) == 2 and rest[1].count(" ") < 2 and folded(section) in _GENERIC  # "News - Bad Ems"
        if self._is_title(title) and not is_of_section:
            yield title, "html"

    def _is_undisputed(self, headline: str) -> bool:
        """Whether a headline has no parts or quotes that a heading might better, and the head no other wording."""
        page = self.page
        is_start = page.title.startswith(headline) and not _is_cut_from(headline, page.title)
        is_repeated = is_start and page.raw_metas("og:title")[:1] in ([], [headline], [page.title])
        is_plain = "'" not in headline and '"' not in headline and len(title_pieces(headline)) == 1
        return is_repeated and is_plain and 2 * len(headline) > len(page.title)

    def _unconfirmed_heading(self, witness: SourcedText | None) -> SourcedText | None:
        """The title where the metadata has none that is shown in an `<h1>`."""
        visible = self.page.visible
        main = self.page.heading
        heading = heading_text(main) if main and main.size else ""
        if folded(heading) not in self._headings:
            heading = ""
        lesser = outermost(visible.elements(marks.HEADING, marks.ELSEWHERE | marks.HIDDEN | marks.LOGO))
        lesser = [element for element in lesser if element.size and not element.marks & marks.H1]
        if witness is None:
            own = (
                element for element in lesser if element.holds & TITLE or element.closest(marks.ARTICLE | marks.MAIN)
            )
            every = (heading, *self._headings.values(), *map(heading_text, own))
            return next(((text, "html") for text in every if self._is_title(text)), None)
        title = self.without_site(witness[0])
        logos = {folded(element.text) for element in self.page.heading_elements if self._leads_home(element)}
        if folded(title) in logos:  # the site's name after all
            return self._unconfirmed_heading(None)
        if heading and _likeness(heading, title) >= _RELATED and 2 * len(heading) > len(title):
            # A heading that adds to the title has a kicker or a subtitle in it.
            return None if folded(title) in folded(heading) else (heading, "html")
        texts = {folded(text): text for element in lesser if self._is_title(text := heading_text(element))}
        if shown := self._shown_part(witness[0], texts):
            return shown, witness[1]
        # Some sites give all their pages one title. The address tells which of the two is this page's.
        if not (main and heading) or self._in_address(title) >= _RELATED:
            return None
        is_plain = witness[1] == "html" or (witness[0] == self.page.title and title.count(" ") < 3)
        is_of_piece = is_plain and len(heading.split()) > 2 and main.closest(marks.ARTICLE | marks.MAIN)
        return (heading, "html") if is_of_piece or self._in_address(heading) >= _RELATED else None

    def _in_address(self, text: str) -> float:
        """The share of a text's words that the page's path has."""
        own = [word for word in words(text) if word.isascii() and len(word) > 2]
        path = {word for _, path, _ in self.page.urls for word in words(path.replace("_", " "))}
        return sum(word in path for word in own) / (len(own) or 1)

    def _without_labels(self, title: str, source: str) -> str:
        """By convention the short part at the end of `<title>` is the site, even where nothing else names it."""
        trimmed = self.without_site(title)
        if source != "html" and (self._declared_sites or title != self.page.title):
            return trimmed
        pieces = title_pieces(trimmed)
        longest = max(map(len, pieces))
        is_trimmed = trimmed != title
        while len(pieces) > 2 and len(pieces[-1]) < longest:
            is_name = pieces[-1][:1].isupper() and len(pieces[-1].split()) <= 4 and not is_trimmed
            is_dash = pieces[-2].strip() in ("-", "–", "—", "/", "+", ":")
            if pieces[-2] == ": " or (is_dash and not (is_name and self._in_address(pieces[-1]) < _RELATED)):
                break
            del pieces[-2:]
            is_trimmed = True
        for _ in range(min(len(pieces) // 2, _SITE_PARTS)):
            is_name = not is_trimmed and pieces[1].strip() in ("|", "»") and 2 * len(pieces[0]) < len(pieces[-1])
            is_label = folded(pieces[0]) in _GENERIC or (is_name and self._in_address(pieces[0]) < _RELATED)
            if pieces[1] == ": " or not is_label:
                break
            del pieces[:2]
        return "".join(pieces).strip() or trimmed
