"""The kinds of evidence that any summary may ask of an element, and what in the markup gives each."""

from __future__ import annotations

from .gather import Marking
from .phrases import Phrases

_COMMON_BITS = 28
(
    H1, HEADING, BOLD, LINK, IMAGE, BUTTON, LIST, ITEM, PARAGRAPH, TIME, ARTICLE, MAIN, FORM, BODY, ITEMPROP,
    ITEMSCOPE, STRUCK, HIDDEN, NAVIGATION, HEADER, FOOTER, ASIDE, RELATED, COMMENTS, DIALOG, LOGO, BREADCRUMBS, _VOID,
) = (1 << bit for bit in range(_COMMON_BITS))  # fmt: skip
ELSEWHERE = NAVIGATION | FOOTER | ASIDE | RELATED | COMMENTS | DIALOG  # not the page's own matter

_TAGS = {
    H1: "h1",
    HEADING: "h1 h2 h3 h4 h5 h6",
    BOLD: "b strong",
    LINK: "a",
    IMAGE: "img",
    BUTTON: "button",
    LIST: "ol ul",
    ITEM: "li",
    PARAGRAPH: "p",
    TIME: "time",
    ARTICLE: "article",
    MAIN: "main",
    FORM: "form",
    BODY: "body",
    STRUCK: "del s strike",
    NAVIGATION: "nav",
    HEADER: "header",
    FOOTER: "footer",
    ASIDE: "aside",
    DIALOG: "dialog",
}
_ATTRIBUTES = {ITEMPROP: "itemprop", ITEMSCOPE: "itemscope", HIDDEN: "hidden"}
_WORDS = {
    BUTTON: "button, btn",
    STRUCK: "strike*, struck, line through, crossed*, slashed, barré, durchgestrichen, tachado",
    NAVIGATION: "nav, navbar, navigation, menu, mega menu, sub menu",
    HEADER: "site header, masthead, top bar",
    FOOTER: "footer, contentinfo",
    ASIDE: "sidebar, complementary",
    RELATED: """related, recommend*, similar, upsell*, up sell*, cross sell*, crosssell*, xsell*, also bought,
        also like, also viewed, recently, last viewed, suggest*, teaser*, accessories, bestseller*, best seller*""",
    COMMENTS: "comment, comments, commentlist, disqus",
    DIALOG: "modal, dialog, popup, pop up, cookie*, newsletter, mini cart, mini basket, cart drawer",
    LOGO: "logo, site title, site name, site branding, blog title, blog name",
    BREADCRUMBS: "*breadcrumb*, bread crumb*, crumbs, brotkrume*, ariane, migas, kruimelpad, drobecky, drobky",
    # "has-sidebar" is no sidebar, and "md:hidden" holds only on some screens.
    _VOID: "has, with, without, not, no sidebar, no comments, no nav, no footer, no strike*, no old, eligible, :",
}
# Names that mean this only when they are the whole of a class.
_WHOLE_NAMES = {HIDDEN: "hidden hide d-none is-hidden u-hidden ng-hide"}
_STYLES = {HIDDEN: "display none, visibility hidden", STRUCK: "line through"}
_LABELS = Phrases({BREADCRUMBS: _WORDS[BREADCRUMBS]})
_NAMING = (
    "class",
    "id",
    "itemprop",
    "property",
    "rel",
    "role",
    "name",
    "data-testid",
    "data-test",
    "data-qa",
    "data-hook",
)


def own(count: int) -> list[int]:
    """Further marks, for one summary's own use."""
    return [1 << bit for bit in range(_COMMON_BITS, 64)][:count]


def _by_name(*tables: dict[int, str]) -> dict[str, int]:
    found: dict[str, int] = {}
    for table in tables:
        for mark, names in table.items():
            for name in names.split():
                found[name] = found.get(name, 0) | mark
    return found


def marking(
    *, words: dict[int, str] | None = None, tags: dict[int, str] | None = None, attributes: dict[int, str] | None = None
) -> Marking:
    """The common marks, and those that a summary gives by the words of names such as classes, tags and attributes."""
    vocabulary = {
        mark: f"{_WORDS.get(mark, '')}, {(words or {}).get(mark, '')}" for mark in {**_WORDS, **(words or {})}
    }
    return Marking(
        tags=_by_name(_TAGS, tags or {}),
        attributes=_by_name(_ATTRIBUTES, attributes or {}),
        tokens=dict.fromkeys(_NAMING, Phrases(vocabulary)),
        whole_tokens=_by_name(_WHOLE_NAMES),
        values={"style": Phrases(_STYLES), "aria-label": _LABELS},
        void_kind=_VOID,
    )


def tag_marking(tags: dict[int, str]) -> Marking:
    """Only the marks that tags give, for a walk that takes a fifth of the time."""
    return Marking(_by_name(_TAGS, tags), {}, {}, {}, {}, _VOID)


COMMON = marking()
_TRAIL = Phrases({BREADCRUMBS: _WORDS[BREADCRUMBS], _VOID: _WORDS[_VOID]})
ONLY_BREADCRUMBS = Marking({}, {}, dict.fromkeys(_NAMING, _TRAIL), {}, {"aria-label": _LABELS}, _VOID)
