"""Recognise a page that is only a bot check, a consent or login wall, an error page or a redirect.

Nearly all pages are cleared by their head, their headings and their size, without a walk of the tree. For the rest,
each sign of a wall earns points, and the more points a page has, the more prose it may have and still be only that
wall. The phrases are the `obstacle` topics of the lexicon.
"""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

from .._html.inputs import PageInput
from .._html.tree import Element, select
from .._values.prices import find_amounts
from .._values.text import folded, words
from .._vocabulary.schemaorg import family
from . import lexicon
from .cached import cached
from .page import PageView, outermost, title_pieces
from .visible import marks
from .visible.outline import TextSpan, VisibleElement
from .visible.phrases import Phrases

Obstacle = Literal["bot_check", "consent", "login", "not_found", "redirect"]

_DESCRIPTIONS: dict[Obstacle, str] = {
    "bot_check": "a bot check",
    "consent": "a consent wall",
    "login": "a login wall",
    "not_found": 'a "not found" page',
    "redirect": "a redirect",
}

# The kinds of phrase. An ambiguous one, such as "Just a moment", counts only as a whole title or heading.
(
    _BOT_CHECK, _CONSENT, _LOGIN, _NOT_FOUND, _AMBIGUOUS, _FILLER, _PAGE, _MISSING, _VERIFY, _HUMAN,
    _TOPIC, _ACCEPT, _POLICY,
) = (1 << bit for bit in range(13))  # fmt: skip
_WALLS = _BOT_CHECK | _CONSENT | _LOGIN | _NOT_FOUND
_PAIRS = {_PAGE | _MISSING: _NOT_FOUND, _VERIFY | _HUMAN: _BOT_CHECK}  # Together in a sentence, these state a wall.
_SIGNS = _WALLS | _MISSING | _HUMAN  # A text with none of these states nothing.
_TOPICS = {
    "bot_check": _BOT_CHECK,
    "bot_check_title": _BOT_CHECK | _AMBIGUOUS,
    "consent": _CONSENT,
    "login": _LOGIN,
    "login_title": _LOGIN | _AMBIGUOUS,
    "not_found": _NOT_FOUND,
    "not_found_title": _NOT_FOUND | _AMBIGUOUS,
    "filler": _FILLER,
    "page": _PAGE,
    "missing": _MISSING,
    "verify": _VERIFY,
    "human": _HUMAN,
}
_PHRASES = Phrases({kind: lexicon.phrases(f"obstacle.{topic}") for topic, kind in _TOPICS.items()})
_CONSENT_PHRASES = Phrases({_TOPIC: lexicon.phrases("obstacle.consent", "obstacle.consent_topic")})
_OTHER_PHRASES = Phrases({_ACCEPT: lexicon.phrases("obstacle.accept"), _POLICY: lexicon.phrases("obstacle.policy")})

_SMALL_PAGE = 200  # elements: 2% of real pages have fewer
_LONGEST_LABEL, _LONGEST_SITE_NAME = 160, 25  # characters
_LONGEST_DELAY = 30  # seconds: a later refresh is a timeout, and leaves time to read the page
_SENTENCE = 60  # bytes: a line of this length is prose
_MOST_LINES, _LONGEST_STATEMENT = 40, 500  # lines that may state a wall, and the bytes of one
_PROSE_BY_POINTS = (-1, 200, 500, 1200, 2500, 5000)  # bytes

# The markup of challenges from Cloudflare, HUMAN, Akamai, Imperva, DataDome, Anubis and SiteGround.
_CHALLENGES = """#challenge-form, #challenge-error-text, #cf-challenge-running, .cf-browser-verification, #px-captcha,
    #sec-if-cpt-container, #sec-cpt-if, iframe[src*=_Incapsula_Resource], [src*="captcha-delivery.com"],
    #anubis_challenge, meta[content*=sgcaptcha], form[action*=captcha i], img[src*=captcha i], iframe[src*=captcha i],
    .g-recaptcha, .h-captcha, .cf-turnstile, .smart-captcha"""
# Ordinary pages load these too, so they count only on a blank one.
_CHALLENGE_SCRIPTS = re.compile(r"_Incapsula_Resource|\.awswaf\.com|_cf_chl_opt|KPSDK|ddos-guard|sucuri_cloudproxy")
_OTHER_FORM = "textarea:not([name*=captcha]), input[type=email i], input[name*=mail i], input[type=password i]"
_APP_SHELL = ":is(#root, #app, #__next, #__nuxt, app-root):not(:has(*))"
_NOT_FOUND_CLASS = re.compile(r"\b(?:error[-_]?404|page-not-found|template-404|cms-no-?route(?:-index)?)\b")
_HOST = re.compile(r"(?:[\w-]+\.)+[a-zA-Z]{2,}")
# The HTML Standard's "shared declarative refresh steps".
_REFRESH = re.compile(r"""\s*(?=[\d.])(\d*)(?:\.[\d.]*)?(?=[;,\s])\s*[;,]?\s*(?:url\s*=\s*)?(['"]?)(.*)""", re.I | re.S | re.A)
_CONTENT = family("Article") | family("Product") | family("HowTo")
_AROUND_CONTENT = marks.ELSEWHERE | marks.HEADER | marks.HIDDEN | marks.BREADCRUMBS
_LANDMARKS = marks.H1 | marks.MAIN | marks.BODY


class Refresh(NamedTuple):
    url: str
    delay: float
    needs_no_script: bool


class _Label(NamedTuple):
    """The walls that a title or a heading says the page is."""

    walls: int = 0
    is_exact: bool = False  # It says nothing else.
    is_ambiguous: bool = False

    def points(self, wall: int) -> int:
        if not self.walls & wall:
            return 0
        if self.is_ambiguous and wall != _NOT_FOUND:
            return int(self.is_exact)
        return 3 if self.is_exact else 1


_NO_LABEL = _Label()


def find_obstacle(page: PageView) -> Obstacle | None:
    """Return what the page is, if it is only in the way of the content."""
    return _Suspect(page).obstacle() if _is_suspect(page) else None


def obstacle_error(page: PageInput) -> str | None:
    """Return a message that says why the page has no summary, if it is an obstacle."""
    view = PageView(page, None, None, None)
    if (obstacle := find_obstacle(view)) is None:
        return None
    refresh = find_refresh(view) if obstacle == "redirect" else None
    target = f" to {refresh.url}" if refresh else ""
    return f"the page is only {_DESCRIPTIONS[obstacle]}{target} (obstacle: {obstacle})"


def find_refresh(page: PageView) -> Refresh | None:
    """Return the first meta refresh that leads to another page."""
    if not page.raw_metas("refresh"):
        return None
    for meta in select(page.tree, "meta[http-equiv=refresh i][content]", False):
        if parts := _REFRESH.match(meta.attrs["content"]):
            delay, quote, target = parts.groups()
            target = (target.partition(quote)[0] if quote else target).strip()
            url = page.read_url(target) if target[:1] not in ("", "#") else None
            if url and not url.startswith("data:") and url.rstrip("/") != (page.base_url or "").rstrip("/"):
                return Refresh(url, float(delay or 0), _is_in_noscript(meta))
    return None


def _is_in_noscript(element: Element) -> bool:
    return element.parent is not None and element.parent.tag == "noscript"


def _is_suspect(page: PageView) -> bool:
    title = page.title
    if _title_label(title).walls or _declares_not_found(page):
        return True
    headings, is_small = page.plain_headings(False), page.element_count <= _SMALL_PAGE
    for heading in headings:
        if len(heading) > _LONGEST_SITE_NAME and heading[:_LONGEST_SITE_NAME].lower() in title.lower():
            # The page has a headline of its own, as most do. A moved or a protected page may keep it.
            return is_small and bool(page.raw_metas("refresh") or select(page.tree, "input[type=password i]", True))
    if is_small:
        return True
    if not headings or (len(headings[0]) <= _LONGEST_SITE_NAME and title.endswith(headings[0])):
        headings = page.plain_headings(True)  # The message may be in an <h2>, under the site's name.
    for heading in headings:
        if _label(heading).walls:
            return True
    return _is_unlisted(page) and not (headings and title.startswith(headings[0]))


def _is_unlisted(page: PageView) -> bool:
    """Tell whether the page asks not to be indexed and describes nothing, as walls and error pages do."""
    return "noindex" in "".join(page.raw_metas("robots")).lower() and not page.raw_metas("og:description")


def _declares_not_found(page: PageView) -> bool:
    """Tell by the marks of prerendering services, WordPress, Shopify and Magento, which hold in any language."""
    if page.meta("prerender-status-code") in ("404", "410"):
        return True
    classes = page.body_class
    return ("404" in classes or "-no" in classes) and _NOT_FOUND_CLASS.search(classes) is not None


def _stated_walls(phrases: list[tuple[int, int, int]]) -> int:
    """Return the walls that the phrases of one text state beyond doubt."""
    walls = kinds = 0
    for kind, _, _ in phrases:
        kinds |= kind
        walls |= 0 if kind & _AMBIGUOUS else kind & _WALLS
    return walls | sum(wall for pair, wall in _PAIRS.items() if kinds & pair == pair)


def _label(text: str) -> _Label:
    if len(text) > _LONGEST_LABEL or not (kinds := _PHRASES.kinds(text)) & _SIGNS:
        return _NO_LABEL
    phrases = _PHRASES.search(text)
    others = _other_words(text, phrases)
    if walls := _stated_walls(phrases):
        return _Label(walls, not others)
    if not others:
        return _Label(kinds & _WALLS, True, True)
    is_login_to_site = phrases[0][:2] == (_LOGIN | _AMBIGUOUS, 0) and len(others) <= 3  # "Sign in to Example"
    return _Label(_LOGIN, False, True) if is_login_to_site else _NO_LABEL


def _other_words(text: str, phrases: list[tuple[int, int, int]]) -> list[str]:
    """Return the words of a text that are in none of the phrases found in it."""
    starts, ends = [0, *(end for _, _, end in phrases)], [*(start for _, start, _ in phrases), len(text)]
    return words(" ".join(text[start:end] for start, end in zip(starts, ends, strict=True)))


def _title_label(title: str) -> _Label:
    """Return the label of a title, whose other parts may be the site's name but not a headline."""
    if len(title) > 2 * _LONGEST_LABEL or not _PHRASES.kinds(title) & _SIGNS:
        return _NO_LABEL
    parts = title_pieces(title)[::2]
    labels = [_label(part) for part in parts]
    best = max(labels, key=lambda label: (label.points(label.walls), label.walls))
    if any(len(part.split()) > 6 for part, label in zip(parts, labels, strict=True) if not label.walls):
        return _NO_LABEL if best.is_ambiguous else best._replace(is_exact=False)
    return best


class _Suspect:
    """A page that may be an obstacle. It has an outline of its own, so that every summary reaches the same verdict."""

    def __init__(self, page: PageView) -> None:
        self.page = page
        self.outline = page.outline_by(marks.EDITORIAL)

    def obstacle(self) -> Obstacle | None:
        if not self.has_any_sign() or self.prose > _PROSE_BY_POINTS[-1]:
            return None
        obstacle = self.likeliest()
        return None if obstacle is None or self.declares_content() else obstacle

    def likeliest(self) -> Obstacle | None:
        points: dict[Obstacle, int] = {
            "not_found": self.points(_NOT_FOUND, 3 * _declares_not_found(self.page)),
            "login": self.points(_LOGIN, self.password_points()),
            "bot_check": self.points(_BOT_CHECK, self.challenge_points()),
        }
        best = max(points, key=points.__getitem__)
        if self.prose <= _PROSE_BY_POINTS[max(0, min(points[best], len(_PROSE_BY_POINTS) - 1))]:
            return best
        return "consent" if self.is_consent_wall() else "redirect" if self.is_redirect() else None

    def has_any_sign(self) -> bool:
        """Clear most small pages quickly. One with a heading and no form must have some word of a wall."""
        page = self.page
        if page.element_count > _SMALL_PAGE or page.raw_metas("refresh") or _declares_not_found(page):
            return True
        if not self.outline.elements(marks.H1) or self.outline.elements(marks.INPUT):
            return True
        text = f"{page.title}, {self.outline.text(0, self.outline.size)}"
        return bool(_PHRASES.kinds(text) & _SIGNS or _CONSENT_PHRASES.kinds(text))

    def has(self, selector: str) -> bool:
        return bool(select(self.page.tree, selector, True))

    # What the page has of its own

    @cached
    def in_margin(self) -> bytearray:
        """For each offset in the text, 1 if it is in a menu, a banner or the like. A wrapper of the whole is not."""
        flags = bytearray(self.outline.size + 1)
        marked = self.outline.elements(_AROUND_CONTENT)
        for element in outermost(element for element in marked if not element.holds & _LANDMARKS):
            flags[element.start : element.end] = b"\1" * element.size
        return flags

    @cached
    def lines(self) -> list[TextSpan]:
        """The lines of the content, without links and headings."""
        lines = self.outline.lines(outside=marks.LINK | marks.HEADING | marks.BUTTON | marks.INPUT)
        return [line for line in lines if not self.in_margin[line.start]]

    @cached
    def prose(self) -> int:
        return _prose(self.lines)

    @cached
    def headings(self) -> list[VisibleElement]:
        """The first `<h1>`s that are not the site's name, or else the content's first heading."""
        found = [each for each in outermost(self.outline.elements(marks.HEADING)) if not self.in_margin[each.start]]
        h1s = [heading for heading in found if heading.marks & marks.H1]
        for candidates, count in ((h1s, 4), (found, 1)):
            if kept := [each for each in candidates[:8] if each.size and not self.names_site(each)]:
                return kept[:count]
        return []

    def names_site(self, heading: VisibleElement) -> bool:
        text = heading.text
        if _label(text).walls:
            return False
        if heading.within & marks.HEADER and not heading.within & (marks.ARTICLE | marks.MAIN):
            return text in title_pieces(self.page.title)[2:] or bool(heading.holds & (marks.LOGO | marks.LINK))
        name = "".join(_other_words(text, _PHRASES.search(text)))  # "Welcome to Example"
        return not name or name in self.page.site_keys or bool(_HOST.fullmatch(text)) or self.page.is_logo(heading)

    @cached
    def own_headings(self) -> list[str]:
        """The headings that name something other than a wall."""
        return [heading.text for heading in self.headings if not _label(heading.text).walls]

    @cached
    def is_titled(self) -> bool:
        """Whether the page shows a name of its own that its title repeats, as a page with content does."""
        title = folded(self.page.title)
        for heading in map(folded, self.own_headings):
            if not title or title.startswith(heading) or (len(heading) > _LONGEST_SITE_NAME and heading in title):
                return True
        if not title:
            return False
        name = folded(title_pieces(self.page.title)[0])
        if _title_label(self.page.title).walls or name in self.page.site_keys or _HOST.fullmatch(self.page.title):
            return False
        return any(folded(line.text) == name for line in self.lines if not line.element.within & marks.HEADER)

    def declares_content(self) -> bool:
        """Tell whether the page is an article or a product whatever its name, such as a novel called "Not Found"."""
        names = {folded(text) for text in (*self.page.title_parts, *(heading.text for heading in self.headings))} - {""}
        for format in ("json_ld", "microdata"):
            if any(folded(node.text("headline", "name") or "") in names for node in self.page.find(format, _CONTENT)):
                return True
        if not self.headings:
            return False
        heading = self.headings[0]
        article = heading.closest(marks.ARTICLE)
        if self.page.meta("article:published_time") or (article and article.holds & (marks.TIME | marks.BYLINE)):
            return self.prose > 0 and not _declares_not_found(self.page)
        later = self.outline.elements(marks.HEADING, 0, heading.end)
        text = self.outline.text(heading.end, min([heading.end + _SENTENCE, *(each.start for each in later[:1])]))
        is_priced = not _CONSENT_PHRASES.kinds(heading.text) and any(amount.sign for amount in find_amounts(text))
        return is_priced and folded(heading.text) in folded(self.page.title)

    # The signs of a wall

    @cached
    def labels(self) -> list[_Label]:
        title = self.page.title
        labels = [_NO_LABEL if self.own_headings else _label(heading.text) for heading in self.headings]
        # In "Not found: a history of errors" the colon is part of a headline, if a heading has both sides of it.
        start = "".join(title_pieces(title)[:3])
        is_headline = any(heading.text == start for heading in self.headings)
        return [_label(start) if is_headline else _title_label(title), *labels]

    @cached
    def statements(self) -> list[tuple[TextSpan, int]]:
        """The first lines of the content that state a wall, each with its walls."""
        lines = [line for line in self.lines[:_MOST_LINES] if line.end - line.start <= _LONGEST_STATEMENT]
        return [(line, walls) for line in lines if (walls := _stated_walls(_PHRASES.search(line.text)))]

    def points(self, wall: int, for_markup: int) -> int:
        """Add up the signs of a wall: a label, a statement, more if that is all the prose, and the wall's markup."""
        points = max(label.points(wall) for label in self.labels)
        is_labelled = any(label.walls & wall for label in self.labels)
        stating = [line for line, walls in self.statements if walls & wall]
        if stating and (is_labelled or self.page.element_count <= _SMALL_PAGE or _is_unlisted(self.page)):
            points += 1 + (_prose(stating) == self.prose)
        if points or is_labelled or for_markup > 1 or self.is_bare():
            points += for_markup
        return points - 2 * self.is_titled

    def is_bare(self) -> bool:
        """Tell whether the page has nothing that describes any content, so that a form on it is all that it is."""
        is_described = self.own_headings or self.page.meta("og:title") or self.page.element_count > _SMALL_PAGE
        return not is_described and not self.has(_APP_SHELL)

    def password_points(self) -> int:
        fields = self.outline.elements(marks.INPUT)
        fields = [field for field in fields if (field.get("type") or "").lower() == "password"]
        is_labelled = any(label.walls & _LOGIN for label in self.labels)
        return 2 * bool(fields) if is_labelled else int(any(not self.in_margin[field.start] for field in fields))

    def challenge_points(self) -> int:
        is_labelled = any(label.walls & _BOT_CHECK for label in self.labels)
        if (is_labelled or self.page.element_count <= _SMALL_PAGE) and self.has(_CHALLENGES):
            return -2 if self.has(_OTHER_FORM) else 1 + is_labelled
        if self.page.title or self.lines:
            return 0
        scripts = select(self.page.tree, "script", False)
        return int(any(_CHALLENGE_SCRIPTS.search(script.attrs.get("src") or script.text) for script in scripts))

    def is_consent_wall(self) -> bool:
        """Tell a wall from a banner by what is left of the page without the lines that are about consent."""
        headings = " , ".join([self.page.title, *self.own_headings])
        if _OTHER_PHRASES.kinds(headings) & _POLICY:
            return False
        if self.page.element_count > _SMALL_PAGE and not any(label.walls & _CONSENT for label in self.labels):
            return False
        on_topic = self.outline.lines(outside=marks.LINK | marks.FOOTER, holding=_CONSENT_PHRASES)
        starts, size = {line.start for line in on_topic}, _size(on_topic)
        rest = [line for line in self.lines if line.start not in starts]
        title, *labels = self.labels
        if title.walls & _CONSENT and not self.own_headings and (title.is_exact or not rest):
            return _prose(rest) <= max(size, _PROSE_BY_POINTS[1])
        controls = self.outline.elements(marks.BUTTON | marks.LINK | marks.INPUT, longest=_SENTENCE)
        controls = [control for control in controls if _OTHER_PHRASES.kinds(control.text) & _ACCEPT]
        if not controls:
            return False
        is_in_content = any(not self.in_margin[control.start] for control in controls)
        if not self.is_titled and any(label.walls & _CONSENT for label in self.labels) and not self.own_headings:
            return _prose(rest) <= (size if is_in_content else 0)
        if self.is_titled and not all(map(_CONSENT_PHRASES.kinds, self.own_headings or [""])):
            return False
        # With no label, the request must be the content under a heading or, in a dialog, the page's only text.
        if size < _SENTENCE or self.page.meta("og:description"):
            return False
        if not is_in_content:
            return not self.lines and self.is_bare() and len(self.outline.elements(marks.IMAGE)) < 2
        if self.own_headings:
            return self.headings[0].start < on_topic[-1].start and _size(rest) <= size // 2 * (size > 4 * _SENTENCE)
        return _size(rest) <= size // 2 and not self.has(_APP_SHELL)

    def is_redirect(self) -> bool:
        refresh = find_refresh(self.page)
        if not refresh or refresh.delay > _LONGEST_DELAY or self.page.element_count > _SMALL_PAGE:
            return False
        if refresh.needs_no_script:  # Link shorteners have one, but so do applications that need scripts.
            return not self.lines and self.is_bare()
        return self.prose <= _PROSE_BY_POINTS[1 if self.is_titled else 2]


def _size(lines: list[TextSpan]) -> int:
    return sum(line.end - line.start for line in lines)


def _prose(lines: list[TextSpan]) -> int:
    return sum(size for line in lines if (size := line.end - line.start) >= _SENTENCE)
