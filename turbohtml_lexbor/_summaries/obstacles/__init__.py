"""Recognise a page that is only a bot check, a consent or login wall, an error page or a redirect.

Nearly all pages are cleared here by their head, their headings and their size, without an outline.
"""

from __future__ import annotations

from ..._html.inputs import PageInput
from ..._html.tree import select
from ..page import PageView
from .refresh import find_refresh
from .suspect import LONGEST_SITE_NAME, SMALL_PAGE, Obstacle, Suspect, declares_not_found, is_unlisted
from .wording import read_label, read_title_label

__all__ = ["Obstacle", "find_obstacle", "find_refresh", "obstacle_error"]

_DESCRIPTIONS: dict[Obstacle, str] = {
    "bot_check": "a bot check",
    "consent": "a consent wall",
    "login": "a login wall",
    "not_found": 'a "not found" page',
    "redirect": "a redirect",
}


def find_obstacle(page: PageView) -> Obstacle | None:
    """Return what the page is, if it is only in the way of the content."""
    return Suspect(page).obstacle() if _is_suspect(page) else None


def obstacle_error(page: PageInput) -> str | None:
    """Return a message that says why the page has no summary, if it is an obstacle."""
    view = PageView(page, None, None, None)
    if (obstacle := find_obstacle(view)) is None:
        return None
    refresh = find_refresh(view) if obstacle == "redirect" else None
    target = f" to {refresh.url}" if refresh else ""
    return f"the page is only {_DESCRIPTIONS[obstacle]}{target} (obstacle: {obstacle})"


def _is_suspect(page: PageView) -> bool:
    title = page.title
    if read_title_label(title).walls or declares_not_found(page):
        return True
    headings, is_small = page.plain_headings(False), page.element_count <= SMALL_PAGE
    for heading in headings:
        if len(heading) > LONGEST_SITE_NAME and heading[:LONGEST_SITE_NAME].lower() in title.lower():
            # The page has a headline of its own, as most do. A moved or a protected page may keep it.
            return is_small and bool(page.raw_metas("refresh") or select(page.tree, "input[type=password i]", True))
    if is_small:
        return True
    if not headings or (len(headings[0]) <= LONGEST_SITE_NAME and title.endswith(headings[0])):
        headings = page.plain_headings(True)  # The message may be in an <h2>, under the site's name.
    for heading in headings:
        if read_label(heading).walls:
            return True
    return is_unlisted(page) and not (headings and title.startswith(headings[0]))
