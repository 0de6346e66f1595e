"""A page as the summaries see it. Each part is read when it is first needed."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping

from .._base.limits import Limits
from .._base.record import Record
from .._entities import PageNodes
from .._html.inputs import PageInput
from .._html.tree import Element, select
from .._values.locales import check_locale
from .._values.text import decode_references, words
from ._lazy import lazy
from ._metadata import Metadata
from ._pieces import read_language as read_language
from ._pieces import split_url as split_url
from ._pieces import title_pieces
from ._selectors import checked_selectors
from ._visible import marks, outline
from ._visible.gather import Marking
from ._visible.outline import Box, Outline

_SCHEME = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]{0,30}:")
_IGNORED_IN_URL = re.compile(r"[\x00- ]+")

Found = tuple[str, str]  # a text, and the format that gave it


def outermost(boxes: Iterable[Box]) -> list[Box]:
    """Of boxes in tree order, those that are in none of the others, so that no text is read twice."""
    found: list[Box] = []
    for box in boxes:
        if not found or not found[-1].contains(box):
            found.append(box)
    return found


class Reading(Metadata):
    """One reading of a page, which keeps what it has found."""

    def __init__(
        self,
        page: PageInput,
        base_url: str | None,
        encoding: str | None,
        limits: Limits | None,
        *,
        marking: Marking = marks.COMMON,
        locale: str | None = None,
        selectors: Mapping[str, str] | None = None,
        record: type[Record] | None = None,
    ) -> None:
        """`marking` describes the visible page, and `record` has the fields that `selectors` may name."""
        self.locale = check_locale(locale)
        selectors = checked_selectors(selectors, record)
        super().__init__(PageNodes(page, base_url, encoding, limits))
        self.absolute = self.things.absolute
        self.base_url = self.tree.base_url
        self._marking = marking
        self._is_outlined = False
        self.selections = {field: select(self.tree, css, False) for field, css in selectors.items()}

    @lazy
    def title_words(self) -> list[frozenset[str]]:
        """The words of each title in the head."""
        return [frozenset(words(title)) for title in dict.fromkeys((self.meta("og:title"), self.title)) if title]

    @lazy
    def title_parts(self) -> set[str]:
        """The `<title>`, its parts, and the whole without its last part."""
        pieces = title_pieces(self.title)
        return {self.title, "".join(pieces[:-2]), *pieces[::2]}

    @lazy
    def heading_boxes(self) -> list[Box]:
        """Each `<h1>`, without the walk that `visible` takes, and so with no marks from what is around it."""
        return outline.of_headings(self.tree, self._marking).roots

    @lazy
    def headings(self) -> list[str]:
        """The text of each `<h1>`."""
        return [text for box in self.heading_boxes if (text := box.text)]

    @lazy
    def _centred(self) -> tuple[Outline, Box | None]:
        visible = outline.of_page(self.tree, self._marking)
        self._is_outlined = True
        candidates = outermost(box for box in visible.boxes(marks.H1) if box.size)
        heading = max(candidates, key=self._heading_rank) if len(candidates) > 1 else next(iter(candidates), None)
        if heading and (heading.marks | heading.holds) & marks.LOGO and not self._is_whole_title(heading):
            heading = None
        if centre := heading or next(iter(visible.boxes(marks.MAIN) or visible.boxes(marks.BODY)), None):
            visible.centre_on(centre, marks.ELSEWHERE, marks.MAIN)
        return visible, heading

    def _is_whole_title(self, heading: Box) -> bool:
        return frozenset(words(heading.text)) in self.title_words

    def _heading_rank(self, heading: Box) -> tuple[bool, int, bool]:
        own = frozenset(words(heading.text))
        shared = max((len(own & title) for title in self.title_words), default=0)
        is_aside = heading.within & (marks.ELSEWHERE | marks.HIDDEN | marks.HEADER)
        return not (heading.within | heading.holds) & marks.LOGO, shared, not is_aside

    @property
    def visible(self) -> Outline:
        """What the page shows, centred on its main heading."""
        return self._centred[0]

    @property
    def heading(self) -> Box | None:
        """The `<h1>` that is most like the page's title, and is not the site's logo."""
        return self._centred[1]

    def trails(self) -> list[Box]:
        """The elements that are marked as breadcrumbs. They alone are not worth an outline of the whole page."""
        if self._is_outlined:
            return self.visible.boxes(marks.BREADCRUMBS)
        return outline.of_marked(self.tree, self._marking, marks.ONLY_BREADCRUMBS).boxes(marks.BREADCRUMBS)

    def selected(self, field: str) -> list[Box]:
        """The elements that the caller's selector for a field matches, without those inside another."""
        return outline.of_elements(self.tree, self._marking, self.selections[field]).roots

    def outline_by(self, marking: Marking) -> Outline:
        """What the page shows, under another marking and with no centre."""
        return outline.of_page(self.tree, marking)

    def outline_of(self, element: Element) -> Outline:
        """What one element shows."""
        return outline.of_elements(self.tree, self._marking, [element])

    @property
    def has_selection(self) -> bool:
        return any(self.selections.values())

    def languages(self) -> Iterator[Found]:
        yield self.root_language, "html"
        yield from self.metas("content-language", "og:locale", "dc.language", "dcterms.language", "language")

    @lazy
    def language(self) -> str | None:
        if tag := read_language(self.root_language):
            return tag
        return next(filter(None, (read_language(text) for text, _ in self.languages())), None)

    def own_urls(self) -> Iterator[Found]:
        yield from self.links("canonical")
        yield from self.metas("og:url", "twitter:url")

    def read_url(self, text: str) -> str | None:
        """A URL for a summary. People put these in links, so it is never a script."""
        url = self.absolute(decode_references(text) if "&" in text else text)
        if url.startswith(("https://", "http://")):
            return url
        scheme = _SCHEME.match(_IGNORED_IN_URL.sub("", url))
        if scheme and scheme[0].lower() not in ("http:", "https:") and not url.startswith("data:image/"):
            own_scheme = self.base_url and self.base_url.startswith(scheme[0])
            return url if own_scheme else None
        return url
