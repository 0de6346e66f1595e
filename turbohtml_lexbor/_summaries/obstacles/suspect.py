"""Weigh the signs that a page is a wall against the content that it has of its own.

Each sign earns points, and the more points a page has, the more prose it may have and still be only that wall.
"""

from __future__ import annotations

import re
from typing import Literal

from ..._html.tree import select
from ..._values.prices import find_amounts
from ..._values.text import folded
from ..._vocabulary.schemaorg import family
from ..cached import cached
from ..page import PageView, outermost, title_pieces
from ..visible import marks
from ..visible.outline import TextSpan, VisibleElement
from . import wording
from .refresh import find_refresh
from .wording import (
    BOT_CHECK,
    CONSENT,
    LOGIN,
    NOT_FOUND,
    Label,
    other_words,
    read_label,
    read_title_label,
    stated_walls,
)

Obstacle = Literal["bot_check", "consent", "login", "not_found", "redirect"]

SMALL_PAGE = 200  # elements: 2% of real pages have fewer
LONGEST_SITE_NAME = 25  # characters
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
_CONTENT = family("Article") | family("Product") | family("HowTo")
_AROUND_CONTENT = marks.ELSEWHERE | marks.HEADER | marks.HIDDEN | marks.BREADCRUMBS
_LANDMARKS = marks.H1 | marks.MAIN | marks.BODY


def is_unlisted(page: PageView) -> bool:
    """Tell whether the page asks not to be indexed and describes nothing, as walls and error pages do."""
    return "noindex" in "".join(page.raw_metas("robots")).lower() and not page.raw_metas("og:description")


def declares_not_found(page: PageView) -> bool:
    """Tell by the marks of prerendering services, WordPress, Shopify and Magento, which hold in any language."""
    if page.meta("prerender-status-code") in ("404", "410"):
        return True
    classes = page.body_class
    return ("404" in classes or "-no" in classes) and _NOT_FOUND_CLASS.search(classes) is not None


class Suspect:
    """A page that may be an obstacle. It has an outline of its own, so that every summary reaches the same verdict."""

    def __init__(self, page: PageView) -> None:
        self.page = page
        self.is_small = page.element_count <= SMALL_PAGE
        self.outline = page.outline_by(marks.EDITORIAL)

    def obstacle(self) -> Obstacle | None:
        if not self.has_any_sign() or self.prose > _PROSE_BY_POINTS[-1]:
            return None
        obstacle = self.likeliest()
        return None if obstacle is None or self.declares_content() else obstacle

    def likeliest(self) -> Obstacle | None:
        points: dict[Obstacle, int] = {
            "not_found": self.points(NOT_FOUND, 3 * declares_not_found(self.page)),
            "login": self.points(LOGIN, self.password_points()),
            "bot_check": self.points(BOT_CHECK, self.challenge_points()),
        }
        best = max(points, key=points.__getitem__)
        if self.prose <= _PROSE_BY_POINTS[max(0, min(points[best], len(_PROSE_BY_POINTS) - 1))]:
            is_only_waiting = points[best] == 1 and not self.has(_CHALLENGES) and self.is_redirect()  # "Please wait"
            return "redirect" if is_only_waiting else best
        return "consent" if self.is_consent_wall() else "redirect" if self.is_redirect() else None

    def has_any_sign(self) -> bool:
        """Clear most small pages quickly. One with a heading and no form must have some word of a wall."""
        page = self.page
        if not self.is_small or page.raw_metas("refresh") or declares_not_found(page):
            return True
        if not self.outline.elements(marks.H1) or self.outline.elements(marks.INPUT):
            return True
        text = f"{page.title}, {self.outline.text(0, self.outline.size)}"
        return bool(wording.PHRASES.kinds(text) & wording.SIGNS or wording.CONSENT_PHRASES.kinds(text))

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
        if read_label(text).walls:
            return False
        if heading.within & marks.HEADER and not heading.within & (marks.ARTICLE | marks.MAIN):
            return text in title_pieces(self.page.title)[2:] or bool(heading.holds & (marks.LOGO | marks.LINK))
        name = "".join(other_words(text, wording.PHRASES.search(text)))  # "Welcome to Example"
        return not name or name in self.page.site_keys or bool(_HOST.fullmatch(text)) or self.page.is_logo(heading)

    @cached
    def own_headings(self) -> list[str]:
        """The headings that name something other than a wall."""
        return [heading.text for heading in self.headings if not read_label(heading.text).walls]

    @cached
    def is_titled(self) -> bool:
        """Whether the page shows a name of its own that its title repeats, as a page with content does."""
        title = folded(self.page.title)
        for heading in map(folded, self.own_headings):
            if not title or title.startswith(heading) or (len(heading) > LONGEST_SITE_NAME and heading in title):
                return True
        if not title:
            return False
        name = folded(title_pieces(self.page.title)[0])
        if read_title_label(self.page.title).walls or name in self.page.site_keys or _HOST.fullmatch(self.page.title):
            return False
        return any(folded(line.text) == name for line in self.lines if not line.element.within & marks.HEADER)

    def declares_content(self) -> bool:
        """Tell whether the page is an article or a product whatever its name, such as a novel called "Not Found"."""
        names = {folded(text) for text in (*self.page.title_parts, *(heading.text for heading in self.headings))} - {""}
        for format in ("json_ld", "microdata"):
            for node in self.page.find(format, _CONTENT):
                # A page that calls itself a wall may still recommend other things.
                if not self.is_labelled(wording.WALLS) or folded(node.text("headline", "name") or "") in names:
                    return True
        if not self.headings:
            return False
        heading = self.headings[0]
        article = heading.closest(marks.ARTICLE)
        if self.page.meta("article:published_time") or (article and article.holds & (marks.TIME | marks.BYLINE)):
            return self.prose > 0 and not declares_not_found(self.page)
        later = self.outline.elements(marks.HEADING, 0, heading.end)
        text = self.outline.text(heading.end, min([heading.end + _SENTENCE, *(each.start for each in later[:1])]))
        is_priced = not wording.CONSENT_PHRASES.kinds(heading.text) and any(
            amount.sign for amount in find_amounts(text)
        )
        return is_priced and folded(heading.text) in folded(self.page.title)

    # The signs of a wall

    @cached
    def labels(self) -> list[Label]:
        title = self.page.title
        labels = [wording.NO_LABEL if self.own_headings else read_label(heading.text) for heading in self.headings]
        # In "Not found: a history of errors" the colon is part of a headline, if a heading has both sides of it.
        start = "".join(title_pieces(title)[:3])
        is_headline = any(heading.text == start for heading in self.headings)
        return [read_label(start) if is_headline else read_title_label(title), *labels]

    def is_labelled(self, walls: int) -> bool:
        return any(label.walls & walls for label in self.labels)

    @cached
    def statements(self) -> list[tuple[TextSpan, int]]:
        """The first lines of the content that state a wall, each with its walls."""
        lines = [line for line in self.lines[:_MOST_LINES] if line.end - line.start <= _LONGEST_STATEMENT]
        return [(line, walls) for line in lines if (walls := stated_walls(wording.PHRASES.search(line.text)))]

    def points(self, wall: int, for_markup: int) -> int:
        """Add up the signs of a wall: a label, a statement, more if that is all the prose, and the wall's markup."""
        points = max(label.points(wall) for label in self.labels)
        is_labelled = self.is_labelled(wall)
        stating = [line for line, walls in self.statements if walls & wall]
        if stating and (is_labelled or self.is_small or is_unlisted(self.page)):
            points += 1 + (_prose(stating) == self.prose)
        if points or is_labelled or for_markup > 1 or self.is_bare():
            points += for_markup
        if points == 1 and self.page.meta("og:description"):  # Scripts may fill in an article about such walls.
            return 0
        return points - 2 * self.is_titled

    def is_bare(self) -> bool:
        """Tell whether the page has nothing that describes any content, so that a form on it is all that it is."""
        is_described = self.own_headings or self.page.meta("og:title") or not self.is_small
        return not is_described and not self.has(_APP_SHELL)

    def password_points(self) -> int:
        fields = self.outline.elements(marks.INPUT)
        fields = [field for field in fields if (field.get("type") or "").lower() == "password"]
        is_labelled = self.is_labelled(LOGIN)
        return 2 * bool(fields) if is_labelled else int(any(not self.in_margin[field.start] for field in fields))

    def challenge_points(self) -> int:
        is_labelled = self.is_labelled(BOT_CHECK)
        if (is_labelled or self.is_small) and self.has(_CHALLENGES):
            return -2 if self.has(_OTHER_FORM) else 1 + is_labelled
        if self.page.title or self.lines:
            return 0
        scripts = select(self.page.tree, "script", False)
        return int(any(_CHALLENGE_SCRIPTS.search(script.attrs.get("src") or script.text) for script in scripts))

    def is_consent_wall(self) -> bool:
        """Tell a wall from a banner by what is left of the page without the lines that are about consent."""
        headings = " , ".join([self.page.title, *self.own_headings])
        if wording.OTHER_PHRASES.kinds(headings) & wording.POLICY:
            return False
        is_labelled = self.is_labelled(CONSENT)
        if not is_labelled and not self.is_small:
            return False
        on_topic = self.outline.lines(outside=marks.LINK | marks.FOOTER, holding=wording.CONSENT_PHRASES)
        starts, size = {line.start for line in on_topic}, _size(on_topic)
        rest = [line for line in self.lines if line.start not in starts]
        title = self.labels[0]
        is_described = bool(self.page.meta("og:description"))
        if title.walls & CONSENT and not self.own_headings and (title.is_exact or not (rest or is_described)):
            return _prose(rest) <= max(size, _PROSE_BY_POINTS[1])
        controls = self.outline.elements(marks.BUTTON | marks.LINK | marks.INPUT, longest=_SENTENCE)
        controls = [control for control in controls if wording.OTHER_PHRASES.kinds(control.text) & wording.ACCEPT]
        if not controls:
            return False
        is_in_content = any(not self.in_margin[control.start] for control in controls)
        if is_labelled and not self.is_titled and not self.own_headings:
            return _prose(rest) <= (size if is_in_content else 0)
        if self.is_titled and not all(map(wording.CONSENT_PHRASES.kinds, self.own_headings or [""])):
            return False
        # With no label, the request must be the content under a heading or, in a dialog, the page's only text.
        if size < _SENTENCE or is_described:
            return False
        if not is_in_content:
            return not self.lines and self.is_bare() and len(self.outline.elements(marks.IMAGE)) < 2
        if self.own_headings:
            allowed = size // 2 if size > _PROSE_BY_POINTS[1] else 0  # A short notice may be a banner with no wrapper.
            return self.headings[0].start < on_topic[-1].start and _size(rest) <= allowed
        return _size(rest) <= size // 2 and not self.has(_APP_SHELL)

    def is_redirect(self) -> bool:
        refresh = find_refresh(self.page)
        if not refresh or refresh.delay > _LONGEST_DELAY or not self.is_small:
            return False
        if refresh.needs_no_script:  # Link shorteners have one, but so do applications that need scripts.
            return not self.lines and self.is_bare()
        return self.prose <= _PROSE_BY_POINTS[1 if self.is_titled else 2]


def _size(lines: list[TextSpan]) -> int:
    return sum(line.end - line.start for line in lines)


def _prose(lines: list[TextSpan]) -> int:
    return sum(size for line in lines if (size := line.end - line.start) >= _SENTENCE)
