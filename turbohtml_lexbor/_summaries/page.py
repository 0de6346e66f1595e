"""The page view: a page as the summaries see it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice, pairwise
from typing import Any

from .._base.limits import Limits
from .._base.record import Record
from .._entities import PageNodes
from .._html.inputs import PageInput
from .._html.tree import Element, select
from .._values.locales import check_locale
from .._values.text import decode_references, folded, words
from .cached import cached
from .metadata import Metadata
from .selectors import checked_selectors
from .visible import marks, outline
from .visible.outline import Outline, VisibleElement
from .visible.walk import MarkRules

SourcedText = tuple[str, str]  # a text, and the format that gave it

LONGEST_HEADING = 400  # bytes
_ALIKE = 0.6  # the `likeness` at which two texts name the same thing
_SCHEME = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]{0,30}:")
_IGNORED_IN_URL = re.compile(r"[\x00- ]+")
_URL_PARTS = re.compile(r"(?:[a-zA-Z]+:)?(?://(?:[wW]{3}\.)?([^/?#]*))?([^?#]*)(\?[^#]*)?")
_HOST_LABEL = re.compile(r"(?<![^.])[^.]{4,}(?=\.)")  # that is long enough to be a name
_LANGUAGE = re.compile(r"[a-zA-Z]{2,3}(?:[-_][a-zA-Z0-9]{2,8}){0,3}")
_TITLE_SEPARATOR = re.compile(
    r"""(?=[ |｜:_－-])(
        [ ][-–—|¦│·•⋆★»«›‹/\\~>:*+]{1,3}[ ]                # a sign between spaces
        | [ ]?[|｜][ ]? | :[ ]                             # a bar or a colon
        | (?<=[\u3040-\u9fff])[_－-](?=[\u3040-\u9fff])    # a dash between ideographs
    )""",
    re.VERBOSE,
)
_NOT_A_HEADING = marks.ELSEWHERE & ~marks.ASIDE | marks.BREADCRUMBS | marks.HIDDEN | marks.LOGO
_SITES = frozenset(["WebSite"])
_LONGEST_HOST = 253
_MOST_SITES = 4
_MOST_LINES = 200  # that are compared with the title on a page with no headings


def split_url(url: str) -> tuple[str, str, str]:
    """Return a URL's host without "www.", its path without a final slash, and its query with the "?"."""
    parts = _URL_PARTS.match(url)
    assert parts  # Every part is optional.
    host, path, query = parts.groups("")
    return host.lower(), path.rstrip("/"), query


def read_language(tag: str) -> str | None:
    """Return a language tag with hyphens, or None if the text is no such tag."""
    return tag.replace("_", "-") if _LANGUAGE.fullmatch(tag) else None


def title_pieces(title: str) -> list[str]:
    """Split a title into its parts, and keep the separator between each two."""
    return _TITLE_SEPARATOR.split(title)


def likeness(one: frozenset[str], other: frozenset[str]) -> float:
    """Return how alike two sets of words are, from 0 to 1. It is mostly how much of the smaller is in the larger."""
    shared = len(one & other)
    return shared and 0.6 * shared / min(len(one), len(other)) + 0.4 * shared / (len(one) + len(other) - shared)


def outermost(elements: Iterable[VisibleElement]) -> list[VisibleElement]:
    """Of elements in tree order, return those that are in none of the others, so that no text is read twice."""
    found: list[VisibleElement] = []
    for element in elements:
        if not found or not found[-1].contains(element):
            found.append(element)
    return found


def innermost(elements: list[VisibleElement]) -> list[VisibleElement]:
    """Of elements in tree order, return those that hold none of the others."""
    return [element for element, after in pairwise(elements) if not element.contains(after)] + elements[-1:]


class PageView(Metadata):
    """One page, with the caller's options. Each part is read when it is first needed, and never changes after that."""

    def __init__(
        self,
        page: PageInput,
        base_url: str | None,
        encoding: str | None,
        limits: Limits | None,
        *,
        rules: MarkRules = marks.EDITORIAL,
        types: frozenset[str] = frozenset(),
        locale: str | None = None,
        selectors: Mapping[Any, str] | None = None,
        record: type[Record] | None = None,
    ) -> None:
        """`rules` mark the visible elements, `types` are the subject's, and `record` has the fields to select."""
        self.locale = check_locale(locale)
        selectors = checked_selectors(selectors, record)
        super().__init__(PageNodes(page, base_url, encoding, limits))
        self.absolute = self.graph.absolute
        self.find = self.graph.find
        self.nodes = self.graph.nodes
        self.base_url = self.tree.base_url
        self.types = types
        self._rules = rules
        self.selections = {field: select(self.tree, css, False) for field, css in selectors.items()}

    # URLs

    @cached
    def urls(self) -> list[tuple[str, str, str]]:
        """The parts of each URL that the page goes by, as `split_url` gives them. The base URL comes last."""
        declared = (next(self.links("canonical"), ("",))[0], self.meta("og:url"), self.meta("twitter:url"))
        urls = [self.absolute(url) for url in dict.fromkeys(declared) if url]
        return [split_url(url) for url in dict.fromkeys([*urls, self.base_url]) if url]

    def own_urls(self) -> Iterator[SourcedText]:
        yield from self.links("canonical")
        yield from self.metas("og:url", "twitter:url")

    def is_own(self, url: str) -> bool:
        """Return whether a URL is one of the page's own."""
        host, path, query = split_url(self.absolute(url))
        for own_host, own_path, own_query in self.urls:
            if path == own_path and (host == own_host or not host or not own_host) and own_query in (query, ""):
                return True
        return False

    def leads_away(self, link: VisibleElement) -> bool:
        """Return whether a link leads to another page."""
        href = (link.get("href") or "").strip()
        return bool(href) and not href.startswith(("#", "?", "javascript:")) and not self.is_own(href)

    def read_url(self, text: str) -> str | None:
        """Return a URL for a summary. People put these in links, so it is never a script."""
        url = self.absolute(decode_references(text) if "&" in text else text)
        if url.startswith(("https://", "http://")):
            return url
        scheme = _SCHEME.match(_IGNORED_IN_URL.sub("", url))
        if scheme and scheme[0].lower() not in ("http:", "https:") and not url.startswith("data:image/"):
            own_scheme = self.base_url and self.base_url.startswith(scheme[0])
            return url if own_scheme else None
        return url

    # The site and the language

    @cached
    def site_keys(self) -> frozenset[str]:
        """The ways to write the site's name and its hosts, folded."""
        names = [self.meta("og:site_name"), self.meta("application-name")]
        for node in self.find("json_ld", _SITES)[:_MOST_SITES]:
            names.append(node.text("name"))
        for node in self.find("json_ld", self.types)[:1]:
            names += [publisher.text("name") for publisher in node.nodes("publisher")[:1]]
        keys: set[str] = set()
        for name in filter(None, set(names)):
            keys.update((folded(name), folded(title_pieces(name)[0])) if " " in name else (folded(name),))
        for host in {host[-_LONGEST_HOST:] for host, _, _ in self.urls}:
            keys.update(map(folded, _HOST_LABEL.findall(host)), (whole := folded(host), "www" + whole))
        return frozenset(keys - {""})

    def languages(self) -> Iterator[SourcedText]:
        yield self.root_language, "html"
        yield from self.metas("content-language", "og:locale", "dc.language", "dcterms.language", "language")

    @cached
    def language(self) -> str | None:
        return next(filter(None, (read_language(text) for text, _ in self.languages())), None)

    # Titles and headings

    @cached
    def title_words(self) -> list[frozenset[str]]:
        """The words of each title in the head."""
        return [frozenset(words(title)) for title in dict.fromkeys((self.meta("og:title"), self.title)) if title]

    @cached
    def title_parts(self) -> set[str]:
        """The `<title>`, its parts, and the whole without its last part."""
        pieces = title_pieces(self.title)
        return {self.title, "".join(pieces[:-2]), *pieces[::2]}

    @cached
    def heading_elements(self) -> list[VisibleElement]:
        """Each `<h1>`. Finding them takes no walk of the page, so they have no marks from what is around them."""
        return outline.of_headings(self.tree, self._rules).roots

    @cached
    def headings(self) -> list[str]:
        """The text of each `<h1>`."""
        return [text for element in self.heading_elements if (text := element.text)]

    def link_of(self, heading: VisibleElement) -> VisibleElement | None:
        """Return the link that all of a heading is, if that leads to another page."""
        link = heading.closest(marks.LINK)
        if link is None and heading.holds & marks.LINK:
            link = next((link for link in heading.elements(marks.LINK) if link.size >= heading.size), None)
        return link if link and self.leads_away(link) else None

    def is_logo(self, heading: VisibleElement) -> bool:
        """Return whether a heading is marked as the site's logo, or is only a link to its home page."""
        if heading.holds & marks.LOGO and frozenset(words(heading.text)) not in self.title_words[:1]:
            return True
        link = self.link_of(heading)
        return link is not None and split_url(link.get("href") or "")[1:] == ("", "")

    # The visible page

    @cached
    def visible(self) -> Outline:
        """What the page shows, with distances measured from its main heading."""
        return self._centred[0]

    @cached
    def heading(self) -> VisibleElement | None:
        """The element that names what the page is about. It need not be an `<h1>`."""
        return self._centred[1]

    @cached
    def _centred(self) -> tuple[Outline, VisibleElement | None]:
        visible = outline.of_page(self.tree, self._rules)
        heading = self._choose_heading(visible)
        if centre := heading or next(iter(visible.elements(marks.MAIN) or visible.elements(marks.BODY)), None):
            visible.centre_on(centre, marks.ELSEWHERE, marks.MAIN)
        return visible, heading

    def _choose_heading(self, visible: Outline) -> VisibleElement | None:
        """Choose the `<h1>` most like the title, unless it is unlike it and a lesser heading or a line is alike."""
        h1s = outermost([h1 for h1 in visible.elements(marks.H1) if h1.size])
        if len(h1s) == 1 and not (h1s[0].holds | h1s[0].within) & (marks.LINK | marks.LOGO):
            text = h1s[0].text
            if text.count(" ") > 1 or 2 * len(text) > len(self.title):
                key = folded(text)
                if (
                    key in folded(self.title) or key in folded(self.meta("og:title") or "")
                ) and key not in self.site_keys:
                    return h1s[0]
        titles = self._subject_titles()

        def like_title(element: VisibleElement) -> float:
            own = frozenset(words(element.text))
            # One word of a long title, such as a category, is not the title.
            return max([likeness(own, title) for title in titles if 4 * len(own) >= len(title)], default=0.0)

        def rank(element: VisibleElement) -> tuple[float, bool]:
            return like_title(element), not element.within & (_NOT_A_HEADING | marks.ASIDE | marks.HEADER)

        h1s = [h1 for h1 in h1s if not self.is_logo(h1) and not (h1.within & marks.LOGO and like_title(h1) < _ALIKE)]
        h1s = [h1 for h1 in h1s if not self.link_of(h1)] or h1s
        main = max(h1s, key=rank) if len(h1s) > 1 else next(iter(h1s), None)
        if main and like_title(main) >= _ALIKE and not self.link_of(main):
            return main
        named = visible.elements(marks.HEADING | marks.TITLE | marks.NAME, _NOT_A_HEADING, longest=LONGEST_HEADING)
        others = outermost([element for element in named if element.size])
        every_word = frozenset().union(*titles)
        sharing = [element for element in others if not every_word.isdisjoint(words(element.text))]
        alike = [element for element in sharing if like_title(element) >= _ALIKE and not self.is_logo(element)]
        if alike:
            return max(alike, key=lambda each: (not self.link_of(each), bool(each.holds & marks.HEADING), rank(each)))
        if main and folded(main.text) not in self.site_keys:
            return main
        # Older sites have no headings, and put the title in a cell or in bold.
        size = max(map(len, titles), default=0)
        lines = visible.lines(0, visible.size, _NOT_A_HEADING | marks.LINK, 2 * size, 16 * size) if size else ()
        for line in islice(lines, _MOST_LINES):
            if (element := line.element).size <= LONGEST_HEADING and like_title(element) >= _ALIKE:
                return element
        # Where every page has the site's name for a title, only the markup tells.
        titled = [element for element in others if element.holds & marks.TITLE and not element.holds & marks.LINK]
        return main or (titled[0] if len(titled) == 1 else None)

    def _subject_titles(self) -> list[frozenset[str]]:
        """Return the words of the subject's declared name, and of the titles in the head without the site's name."""
        nodes = self.find("json_ld", self.types) or self.find("microdata", self.types)
        titles = [nodes[0].text("headline", "name") if len(nodes) == 1 else None]
        for title in dict.fromkeys((self.meta("og:title"), self.title)):
            parts = title_pieces(title or "")[::2]
            titles.append(" ".join([part for part in parts if folded(part) not in self.site_keys]))
        return [frozenset(words(title)) for title in dict.fromkeys(titles) if title]

    def trails(self) -> list[VisibleElement]:
        """Return the elements that are marked as breadcrumbs. They alone are not worth an outline of the whole page."""
        if "_centred" in self.__dict__:
            return self.visible.elements(marks.BREADCRUMBS)
        return outline.of_marked(self.tree, self._rules, marks.BREADCRUMBS_ONLY).elements(marks.BREADCRUMBS)

    def outline_by(self, rules: MarkRules) -> Outline:
        """Return a new outline of the page, with other marks and no distances."""
        return outline.of_page(self.tree, rules)

    def outline_of(self, element: Element) -> Outline:
        """Return a new outline of one element."""
        return outline.of_elements(self.tree, self._rules, [element])

    # The caller's selectors

    @property
    def has_selection(self) -> bool:
        return any(self.selections.values())

    def selected(self, field: str) -> list[VisibleElement]:
        """Return the elements that the selector for a field matches, without those inside another."""
        return outline.of_elements(self.tree, self._rules, self.selections[field]).roots
