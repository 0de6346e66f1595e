"""Whether a page shows that its product can be had."""

from __future__ import annotations

from collections.abc import Iterator

from ..._values.patterns import pattern
from ..page import SourcedText
from ..visible import marks
from ..visible.outline import TextSpan, VisibleElement
from . import wording
from .details import labelled
from .shop import CLOSE, LONGEST_LABEL, Shop
from .terms import GONE, stock_state

_NEARBY = 3  # levels from the heading
_COUNT = pattern(r"(\d+)\+?(?: \w{1,6}\.?)?$")  # "12", "0 pcs"
_SOON = pattern(
    r"(?i)\W*$|\W*(?:24|48|72)\s?(?:h|st|godz|or)|(?:\W*[1-5]){1,2}\s(?:business |working |werk)?(?:day|tag|jour)"
)
_WORD = pattern(r"[^\W\d_]+")


def shown_availability(shop: Shop) -> Iterator[SourcedText]:
    """What the page says of the stock by its heading or its buy button; else, with a button that works, in stock."""
    buttons = [button for button in shop.buy_buttons if not button.within & marks.HIDDEN]
    can_buy = any(not (button.within | button.holds) & marks.DISABLED for button in buttons)
    states = stated(shop, max(_NEARBY, buttons[0].distance if buttons else 0), can_buy)
    # A page has the words for both states, or for each size, and a style sheet shows one. Then the button tells.
    if len(set(states)) == 1:
        yield states[0], "html"
    elif can_buy:
        yield next((state for state in states if state not in GONE), "InStock"), "html"
    elif buttons and "OutOfStock" in states:
        yield "OutOfStock", "html"
    elif not buttons and not states and (shop.leads_to_seller or _promises_dispatch(shop)):
        yield "InStock", "html"


def _promises_dispatch(shop: Shop) -> bool:
    """Whether a line by the heading says "Ships in 24 hours". Weeks are for what is not in stock."""
    return any(
        span.element.distance <= CLOSE
        and not span.element.within & (marks.HIDDEN | marks.FOOTER)
        and all(map(_says_nothing, _WORD.findall(span.before(LONGEST_LABEL))))
        and _SOON.match(span.after(LONGEST_LABEL))
        and shop.is_own(span.element, span.start)
        for span in shop.phrases(wording.DISPATCH)
    )


def stated(shop: Shop, reach: int, can_buy: bool = False) -> list[str]:
    """The states that the page gives within some levels of the heading, nearest first."""

    def counts(element: VisibleElement) -> bool:
        is_near = element.distance <= reach and not (shop.heading and shop.heading.contains(element))
        return is_near and not element.within & (marks.HIDDEN | marks.FOOTER)

    found: list[tuple[int, str]] = []
    for span in shop.phrases(wording.STOCK | wording.ALERT):
        element = span.element
        if counts(element) and (state := _state(span, element, can_buy)) and shop.is_own(element, span.start):
            found.append((element.distance, state))
    for text, span in labelled(shop, wording.AVAILABILITY):
        if (count := _COUNT.match(text)) and counts(span.element) and not span.before(2):
            found.append((span.element.distance, "InStock" if count[1].strip("0") else "OutOfStock"))
    return [state for _, state in sorted(found, key=lambda pair: pair[0])]


def _state(span: TextSpan, element: VisibleElement, can_buy: bool) -> str | None:
    """What a phrase such as "in stock" says of the product. In "Tell me when it is back in stock" that is nothing."""
    if span.kind & wording.ALERT:
        return "OutOfStock" if not can_buy and element.within & (marks.BUTTON | marks.INPUT) else None
    before, after = span.before(LONGEST_LABEL).strip(), span.after(LONGEST_LABEL).strip()
    state = stock_state(span.kind, before)
    if can_buy and state in GONE and element.within & marks.PRICE:
        return None  # a badge that a style sheet shows when it is true
    others = [word for word in _WORD.findall(before) if not _says_nothing(word)]
    if element.within & marks.STOCK and len(others) <= 3:
        return None if before.endswith(("back", "when", "wieder")) else state
    if after[:1].isalpha() and not any(start == 0 for _, start, _ in wording.TRAILERS.search(after)):
        return None
    if state in GONE:
        if can_buy and others:
            return None  # it is said of one size, or of gift wrap
        return state if len(others) <= 2 or before.endswith((":", "：")) else None
    return state if not others or before.endswith((":", "：")) or before[-1].isdigit() else None


def _says_nothing(word: str) -> bool:
    is_filler = wording.FILLERS.kinds(word) or wording.NEGATIONS.kinds(word)
    return bool(is_filler or wording.PHRASES.kinds(word) & wording.AVAILABILITY)
