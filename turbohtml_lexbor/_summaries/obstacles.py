"""Recognise a page that is only a bot check, a consent or login wall, an error page or a redirect.

A page is an obstacle if it says so and has no content of its own. Nearly all pages are cleared by their title, their
`<h1>` and their size, without a walk of the tree. The phrases are the `obstacle` topics of the lexicon.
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
_BOT_CHECK, _CONSENT, _LOGIN, _NOT_FOUND, _AMBIGUOUS, _FILLER, _ACCEPT, _CONSENT_TOPIC = (1 << bit for bit in range(8))
_WALLS = _BOT_CHECK | _CONSENT | _LOGIN | _NOT_FOUND
_PHRASES = Phrases(
    {
        _BOT_CHECK: lexicon.phrases("obstacle.bot_check"),
        _BOT_CHECK | _AMBIGUOUS: lexicon.phrases("obstacle.bot_check_title"),
        _CONSENT: lexicon.phrases("obstacle.consent"),
        _LOGIN: lexicon.phrases("obstacle.login"),
        _LOGIN | _AMBIGUOUS: lexicon.phrases("obstacle.login_title"),
        _NOT_FOUND: lexicon.phrases("obstacle.not_found"),
        _NOT_FOUND | _AMBIGUOUS: lexicon.phrases("obstacle.not_found_title"),
        _FILLER: lexicon.phrases("obstacle.filler"),
    }
)
_CONSENT_PHRASES = Phrases({_CONSENT_TOPIC: lexicon.phrases("obstacle.consent", "obstacle.consent_topic")})
_ACCEPT_PHRASES = Phrases({_ACCEPT: lexicon.phrases("obstacle.accept")})

_SMALL_PAGE = 200  # elements. 2% of real pages have fewer, and a wall without the site's menus nearly always has
_LONGEST_LABEL, _LONGEST_SITE_NAME = 160, 25  # characters
_LONGEST_DELAY = 30  # seconds. A later refresh is a timeout, and leaves time to read the page
# Amounts of prose, in bytes. A line is prose if it is as long as a sentence.
_SENTENCE, _PARAGRAPH, _EXPLANATION, _LEGAL_TEXT = 60, 250, 1200, 8000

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
_REFRESH = re.compile(r"""\s*(?=[\d.])(\d*)[\d.]*(?=[;,\s])\s*[;,]?\s*(?:url\s*=\s*)?(['"]?)(.*)""", re.I | re.S | re.A)
_CONTENT_TYPES = family("Article") | family("Product") | family("HowTo")
_AROUND_CONTENT = marks.ELSEWHERE | marks.HEADER | marks.HIDDEN | marks.BREADCRUMBS
_LANDMARKS = marks.H1 | marks.MAIN | marks.BODY


class Refresh(NamedTuple):
    url: str
    delay: float
    needs_no_script: bool


class _Label(NamedTuple):
    """What a title or a heading says that the page is."""

    walls: int = 0
    is_exact: bool = False  # It says nothing else.
    is_ambiguous: bool = False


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
    if page.element_count <= _SMALL_PAGE or _title_label(title).walls or _declares_not_found(page):
        return True
    headings = page.headings
    if not headings or (len(headings[0]) < _LONGEST_SITE_NAME and title.endswith(headings[0])):
        headings = [*headings, *(h2.text.strip() for h2 in select(page.tree, "h2", True))]
    for heading in headings:
        if _label(heading).walls:
            return True
    return False


def _declares_not_found(page: PageView) -> bool:
    """Tell by the marks of prerendering services, WordPress, Shopify and Magento, which hold in any language."""
    if page.meta("prerender-status-code") in ("404", "410"):
        return True
    classes = page.body_class
    return ("404" in classes or "-no" in classes) and _NOT_FOUND_CLASS.search(classes) is not None


def _label(text: str) -> _Label:
    if len(text) > _LONGEST_LABEL or not _PHRASES.kinds(text) & _WALLS:
        return _NO_LABEL
    found = _PHRASES.search(text)
    others = _other_words(text, found)
    clear = ambiguous = 0
    for kind, _, _ in found:
        if kind & _AMBIGUOUS:
            ambiguous |= kind & _WALLS
        else:
            clear |= kind & _WALLS
    if clear:
        return _Label(clear, not others)
    if not others:
        return _Label(ambiguous, True, True)
    is_login_to_site = found[0][:2] == (_LOGIN | _AMBIGUOUS, 0) and len(others) <= 3  # "Sign in to Example"
    return _Label(_LOGIN, False, True) if is_login_to_site else _NO_LABEL


def _other_words(text: str, phrases: list[tuple[int, int, int]]) -> list[str]:
    """Return the words of a text that are in none of the phrases found in it."""
    starts, ends = [0, *(end for _, _, end in phrases)], [*(start for _, start, _ in phrases), len(text)]
    return words(" ".join(text[start:end] for start, end in zip(starts, ends, strict=True)))


def _title_label(title: str) -> _Label:
    """Return the label of a title, whose other parts may be the site's name but not a headline."""
    if len(title) > 2 * _LONGEST_LABEL or not _PHRASES.kinds(title) & _WALLS:
        return _NO_LABEL
    parts = title_pieces(title)[::2]
    labels = [_label(part) for part in parts]
    best = max(labels, key=lambda label: (label.is_exact, not label.is_ambiguous and label.walls > 0, label.walls))
    if any(len(part.split()) > 6 for part, label in zip(parts, labels, strict=True) if not label.walls):
        return best._replace(is_exact=False)
    return best


class _Suspect:
    """A page that may be an obstacle. It has an outline of its own, so that every summary reaches the same verdict."""

    def __init__(self, page: PageView) -> None:
        self.page = page
        self.outline = page.outline_by(marks.EDITORIAL)
        self.title_label = _title_label(page.title)

    def obstacle(self) -> Obstacle | None:
        if not self.may_be_obstacle() or self.declares_content():
            return None
        labels = [self.title_label, *self.heading_labels]
        if self.is_login(labels):
            return "login"
        if self.is_not_found(labels):
            return "not_found"
        if self.is_bot_check(labels):
            return "bot_check"
        if self.is_consent(labels):
            return "consent"
        refresh = find_refresh(self.page)
        if refresh and refresh.delay <= _LONGEST_DELAY:
            is_blank = not self.outline.elements(marks.LINK)[1:] and self.prose == 0 and not self.has_own_heading
            if (is_blank and not self.page.meta("description")) if refresh.needs_no_script else self.is_brief():
                return "redirect"
        return None

    def may_be_obstacle(self) -> bool:
        """Clear most small pages quickly: one that has a heading and no form must have some phrase of a wall."""
        if self.title_label.walls or self.page.raw_metas("refresh") or _declares_not_found(self.page):
            return True
        if not self.page.headings or self.outline.elements(marks.INPUT):
            return True
        text = self.outline.text(0, self.outline.size)
        return bool(_PHRASES.kinds(text) & _WALLS or _CONSENT_PHRASES.kinds(text))

    # What the page has of its own

    @cached
    def in_margin(self) -> bytearray:
        """For each offset in the text, 1 if it is in a menu, banner or the like. A wrapper of the whole is none."""
        flags = bytearray(self.outline.size + 1)
        marked = self.outline.elements(_AROUND_CONTENT)
        for element in outermost(element for element in marked if not element.holds & _LANDMARKS):
            flags[element.start : element.end] = b"\1" * element.size
        return flags

    @cached
    def lines(self) -> list[TextSpan]:
        """The lines of the content, without links."""
        return [line for line in self.outline.lines(outside=marks.LINK) if not self.in_margin[line.start]]

    @cached
    def prose(self) -> int:
        return sum(size for line in self.lines if (size := line.end - line.start) >= _SENTENCE)

    def is_brief(self) -> bool:
        return self.prose <= _PARAGRAPH and self.page.element_count <= _SMALL_PAGE

    @cached
    def headings(self) -> list[VisibleElement]:
        """The `<h1>`s that are not the site's name, or else the content's first two headings."""
        found = outermost(self.outline.elements(marks.HEADING))
        found = [each for each in found if each.size and not self.in_margin[each.start] and not self.names_site(each)]
        return [heading for heading in found if heading.marks & marks.H1] or found[:2]

    def names_site(self, heading: VisibleElement) -> bool:
        text = heading.text
        if _label(text).walls:
            return False
        if heading.within & marks.HEADER and not heading.within & (marks.ARTICLE | marks.MAIN):
            return text in title_pieces(self.page.title)[2:] or bool(heading.holds & (marks.LOGO | marks.LINK))
        name = "".join(_other_words(text, _PHRASES.search(text)))  # "Welcome to Example"
        return not name or name in self.page.site_keys or bool(_HOST.fullmatch(text)) or self.page.is_logo(heading)

    @cached
    def has_own_heading(self) -> bool:
        """Whether a heading names something other than a wall or the site. A line that repeats the title is one too."""
        if self.headings:
            headings = self.headings if self.headings[0].marks & marks.H1 else self.headings[:1]
            if not all(_label(heading.text).walls for heading in headings):
                return True
        title = folded(title_pieces(self.page.title)[0])
        if self.title_label.walls or not title or title in self.page.site_keys or _HOST.fullmatch(self.page.title):
            return False
        return any(folded(line.text) == title for line in self.lines if not line.element.within & marks.HEADER)

    @cached
    def heading_labels(self) -> list[_Label]:
        return [] if self.has_own_heading else [_label(heading.text) for heading in self.headings]

    def declares_content(self) -> bool:
        """Tell whether the title or heading is that of an article or a product, such as a novel called "Not Found"."""
        names = {folded(text) for text in (*self.page.title_parts, *(heading.text for heading in self.headings[:4]))}
        for format in ("json_ld", "microdata"):
            for node in self.page.find(format, _CONTENT_TYPES):
                if folded(node.text("headline", "name") or "") in names - {""}:
                    return True
        if not self.headings:
            return False
        heading = self.headings[0]
        if (article := heading.closest(marks.ARTICLE)) and article.holds & (marks.TIME | marks.BYLINE) and self.prose:
            return True
        if not _label(heading.text).walls & (_NOT_FOUND | _BOT_CHECK):
            return False
        end = min([heading.end + _SENTENCE, *(h.start for h in self.outline.elements(marks.HEADING, 0, heading.end))])
        return any(amount.sign for amount in find_amounts(self.outline.text(heading.end, end)))

    # What it says

    @cached
    def statements(self) -> int:
        """The walls that the lines of a small page state beyond doubt."""
        walls = 0
        if self.page.element_count <= _SMALL_PAGE or self.title_label.walls:
            for line in self.lines:
                for kind, _, _ in _PHRASES.search(line.text) if line.end - line.start <= 2 * _PARAGRAPH else ():
                    walls |= 0 if kind & _AMBIGUOUS else kind & _WALLS
        return walls

    def is_only_statement(self, wall: int) -> bool:
        """Tell whether the page says that it is a wall, and has neither a heading nor a description of its own."""
        is_described = self.has_own_heading or self.page.meta("og:type") in ("article", "product")
        return bool(self.statements & wall) and not is_described

    def has(self, selector: str) -> bool:
        return bool(select(self.page.tree, selector, True))

    def is_login(self, labels: list[_Label]) -> bool:
        if self.prose > _EXPLANATION:
            return False
        labels = [label for label in labels if label.walls & _LOGIN]
        fields = [
            field for field in self.outline.elements(marks.INPUT) if (field.get("type") or "").lower() == "password"
        ]
        if not fields:
            if self.has_own_heading or self.prose > _PARAGRAPH:
                return False
            return self.is_only_statement(_LOGIN) or any(label.is_exact or not label.is_ambiguous for label in labels)
        if any(label.is_exact or not self.has_own_heading for label in labels):
            return True
        if self.prose > _PARAGRAPH or all(self.in_margin[field.start] for field in fields):
            return False
        if self.statements & _LOGIN:  # A protected post keeps its heading, but unlike a paywall it has no teaser.
            return all(_PHRASES.kinds(line.text) & _LOGIN for line in self.lines if line.end - line.start >= _SENTENCE)
        return (
            self.is_brief()
            and not self.has_own_heading
            and not self.is_only_statement(_NOT_FOUND)
            and (not any(label.walls & _NOT_FOUND for label in (self.title_label, *self.heading_labels)))
        )

    def is_not_found(self, labels: list[_Label]) -> bool:
        labels = [label for label in labels if label.walls & _NOT_FOUND]
        if _declares_not_found(self.page):
            return self.prose <= (_LEGAL_TEXT if labels else _EXPLANATION)
        if self.heading_extends_title():
            return False
        if any(label.is_exact for label in labels):
            return self.prose <= _EXPLANATION
        is_stated = any(not label.is_ambiguous for label in labels) or self.is_only_statement(_NOT_FOUND)
        return is_stated and self.prose <= _PARAGRAPH

    def heading_extends_title(self) -> bool:
        """Tell whether the title is a headline that only starts like a wall, as in "Access denied: a history"."""
        headings = [folded(heading.text) for heading in self.headings[:4]]
        parts = title_pieces(self.page.title)
        is_first_part = self.has_own_heading and folded(parts[0]) in headings and not _label(parts[0]).walls
        is_longer = (
            len(parts) > 2 and folded("".join(parts[:3])) in headings and not _label("".join(parts[:3])).is_exact
        )
        return is_first_part or (is_longer and self.prose > 0)

    def is_bot_check(self, labels: list[_Label]) -> bool:
        if self.prose > 2 * _EXPLANATION:
            return False
        labels = [label for label in labels if label.walls & _BOT_CHECK]
        is_exact = any(label.is_exact for label in labels)
        is_stated = bool(self.statements & _BOT_CHECK)
        if labels or is_stated or not self.has_own_heading:
            if self.has(_CHALLENGES) and not self.has(_OTHER_FORM):
                is_bare = self.is_brief() and (is_stated or not (self.page.meta("og:title") or self.has(_APP_SHELL)))
                if is_bare or is_exact or (is_stated and not self.has_own_heading):
                    return True
        if self.heading_extends_title():
            return False
        if any(label.is_exact and not label.is_ambiguous for label in labels) or (is_exact and is_stated):
            return self.prose <= _EXPLANATION
        if is_exact and not self.has_own_heading or any(not label.is_ambiguous for label in labels):
            return self.prose <= (2 * _PARAGRAPH if is_exact else _PARAGRAPH)
        if self.is_only_statement(_BOT_CHECK):
            return self.prose <= 2 * _PARAGRAPH and not self.has(_OTHER_FORM)
        if self.page.title or self.lines or self.has(_APP_SHELL):
            return False
        scripts = select(self.page.tree, "script", False)
        return any(_CHALLENGE_SCRIPTS.search(script.attrs.get("src") or script.text) for script in scripts)

    def is_consent(self, labels: list[_Label]) -> bool:
        """Tell a wall from a banner by what is left of the page without the lines that are about consent."""
        if self.has_own_heading or self.prose > _LEGAL_TEXT:
            return False
        on_topic = self.outline.lines(outside=marks.LINK | marks.FOOTER, holding=_CONSENT_PHRASES)
        starts = {line.start for line in on_topic}
        about = sum(line.end - line.start for line in on_topic)
        rest = [line.end - line.start for line in self.lines if line.start not in starts]
        other_prose = sum(size for size in rest if size >= _SENTENCE)
        if self.title_label.walls & _CONSENT:
            return other_prose <= max(about, _PARAGRAPH) and (about > 0 or not self.lines or self.title_label.is_exact)
        controls = self.outline.elements(marks.BUTTON | marks.LINK | marks.INPUT, longest=_SENTENCE)
        if not any(_ACCEPT_PHRASES.kinds(control.text) for control in controls):
            return False
        if any(label.walls & _CONSENT for label in labels):
            return other_prose <= about // 2
        if about < _SENTENCE or self.page.element_count > _SMALL_PAGE or self.has(_APP_SHELL):
            return False
        # Without a heading that says so, the request must be the page's content or its only text.
        if any(not self.in_margin[start] for start in starts):
            return sum(rest) <= about // 2 and not self.page.meta("og:title", "description")
        return not rest and not self.page.meta("og:title", "description") and not self.outline.elements(marks.IMAGE)[1:]
