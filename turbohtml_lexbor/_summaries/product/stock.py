"""The candidates for a product's availability."""

from __future__ import annotations

import re
from collections.abc import Iterator

from .. import lexicon
from ..features import position
from ..metadata import format_of
from ..pool import Entry, Pool
from ..ranker import Model, Origin
from ..records import Availability
from ..visible import marks
from ..visible.outline import TextSpan, VisibleElement
from ..visible.phrases import Phrases
from .enumerations import GONE, NEGATIONS, STOCK_PHRASES, read_availability, stock_state
from .sale import Sale
from .shop import AVAILABILITY, CLOSE, DISPATCH, LONG_NUMBER, LONGEST_LABEL, NEAR, PHRASES, SELLER, Shop

STOCK = Model("availability", sure=0.7, least=0.4)

_METAS = ("product:availability", "og:availability")
_FILLERS = Phrases({1: lexicon.phrases("stock.filler")})  # Words that may lead up to a state of the whole product.
_TRAILERS = Phrases({1: lexicon.phrases("stock.trailer")})  # Words that may follow one.
_COUNT = re.compile(r"(\d+)\+?(?: \w{1,6}\.?)?$")  # "12", "0 pcs"
_SOON = re.compile(
    r"(?i)\W*$|\W*(?:24|48|72)\s?(?:h|st|godz|or)|(?:\W*[1-5]){1,2}\s(?:business |working |werk)?(?:day|tag|jour)"
)
_WORD = re.compile(r"[^\W\d_]+")
_DOUBTS = frozenset(["hidden", "follows other words", "is a badge in the price", "in a footer", "in a sidebar"])
_STATED = "is stated on the page"


def declared_states(shop: Shop, sale: Sale) -> Iterator[tuple[Availability, str, Origin, str]]:
    """Yield each declared availability with its format, its origin and its feature, best first."""
    is_range = sale.chosen is not None and sale.chosen.offer.high_price is not None
    for declared in (*sale.best[:1], *(sale.offers if is_range else ()), *sale.best[1:]):
        if state := declared.offer.availability:
            yield state, declared.node.format, (declared.node, "availability"), "is the offer's availability"
            break
    else:
        for text, element in shop.stray_property("availability"):
            if state := read_availability(text):
                yield state, "html", element, "is a stray availability property"
    for key in shop.page.present(_METAS)[:1]:
        if state := read_availability(shop.page.meta(key) or ""):
            yield state, format_of(key), key, "is the OpenGraph availability"


def stock_candidates(shop: Shop, sale: Sale | None, shown: VisibleElement | None) -> Iterator[Pool]:
    """Search the metadata and the visible page, and then the scripts.

    Without `sale`, only the visible page counts. `shown` is the element of the visible price.
    """
    pool = Pool()
    for state, source, origin, feature in declared_states(shop, sale) if sale else ():
        # States that agree on whether the product can be had are one candidate, which the first of them names.
        pool.add(state in GONE, state, source, origin, (feature,))
    declared = next(iter(pool.values()), None)
    said = sorted(statements(shop), key=lambda each: (not _DOUBTS.isdisjoint(each[2]), each[1].element.distance))
    if list(pool) == [False] and all(state not in GONE for state, _, _ in said):
        pool.context = ("no word on the page opposes the metadata",)
        yield pool
        pool.context = ()
    buttons = [button for button in shop.buy_buttons if not button.within & marks.HIDDEN]
    working = [button for button in buttons if not (button.within | button.holds) & marks.DISABLED]
    for state, span, features in said:
        if state in GONE and working:
            features.append("is denied by a working buy button")
            if span.element.within & marks.HIDDEN:
                features.append("is hidden, unlike the buy button")
            if span.element.within & marks.PRICE:
                features.append("is a badge in the price")  # which a style sheet shows when it is true
        is_plain = _DOUBTS.isdisjoint(features) and span.element.distance <= CLOSE + 1
        name = state if is_plain else "OutOfStock" if state in GONE else "InStock"  # A stray "pre-order" names nothing.
        pool.add(state in GONE, name, "html", span.element, (), [_STATED, *features])
    if working:
        pool.add(False, "InStock", "html", working[0], ("has a working buy button",))
    elif buttons:
        pool.add(True, "OutOfStock", "html", buttons[0], ("has only a disabled buy button",))
    for control in shop.controls(SELLER)[:1]:
        pool.add(False, "InStock", "html", control, ("has a way to the seller",))
    for span in filter(lambda span: _promises_dispatch(shop, span), shop.phrases(DISPATCH)):
        pool.add(False, "InStock", "html", span.element, ("promises prompt dispatch",))
    for control in () if working else shop.alerts[:1]:
        pool.add(True, "OutOfStock", "html", control, ("offers an alert in place of a buy button",))
    if shown and not pool:
        # An advertisement has no stock to state. It is taken down when the thing is sold.
        is_numbered = any(LONG_NUMBER.search(path) for _, path, _ in shop.page.urls)
        features = ["shows a price and no word on stock"] + ["has a numbered URL"] * is_numbered
        pool.add(False, "InStock", "html", shown, features)
    elif shown and False in pool:
        pool[False].features.add("shows a price")
    if declared and len(pool) > 1:
        _set_against(declared, next(entry for entry in pool.values() if entry is not declared), bool(working))
    yield pool
    for found, features in shop.embedded("availability") if sale and not (shop.is_declared and pool) else ():
        if embedded := read_availability(str(found.value)):
            pool.add(embedded in GONE, embedded, "embedded_json", found, (), features)
    yield pool


def _set_against(declared: Entry, other: Entry, can_buy: bool) -> None:
    """Weigh a state against the declared one. Where the page plainly says the opposite, one of the two is stale.

    Nothing tells which, however many signs agree with either, so those signs give way to the conflict's own features.
    """
    other.comparisons = ("differs from the declared availability",)
    if is_stated(other) and not is_stated(declared):
        for entry, feature in (
            (declared, "is declared, but the page says otherwise"),
            (other, "is said against the metadata"),
        ):
            entry.features.clear()
            entry.mentions[:] = [((), source, origin) for _, source, origin in entry.mentions]
            entry.comparisons = [feature, *["agrees with the buy button"] * ((entry.value not in GONE) == can_buy)]


def is_stated(entry: Entry) -> bool:
    """Return whether the page plainly says a candidate, and does not only imply it or keep it hidden."""
    return any(_STATED in own and _DOUBTS.isdisjoint(own) for own, _, _ in entry.mentions)


def statements(shop: Shop) -> Iterator[tuple[Availability, TextSpan, list[str]]]:
    """Yield what phrases such as "in stock" near the heading may say of the product, with their features."""
    for span in shop.phrases(STOCK_PHRASES):
        element = span.element
        is_near = abs(span.start - shop.centre) <= NEAR or element.distance <= CLOSE + 1 or element.within & marks.STOCK
        if not is_near or (shop.heading and shop.heading.contains(element)) or not shop.is_own(element, span.start):
            continue
        before, after = span.before(LONGEST_LABEL).strip(), span.after(LONGEST_LABEL).strip()
        others = 0 if before.endswith((":", "：")) else sum(map(_says_something, _WORD.findall(before)))
        runs_on = after[:1].isalpha() and not any(start == 0 for _, start, _ in _TRAILERS.search(after))
        is_marked = bool(element.within & marks.STOCK)
        # "Tell me when it is back in stock" and "Available in three colours" say nothing.
        if others > 3 or (runs_on and not is_marked) or before.endswith(("back", "when", "wieder")):
            continue
        features = position(shop.page, element, span.start)
        features.append("follows other words" if others and not before[-1].isdigit() else "stands alone")
        features += ["marked as the stock"] * is_marked + ["on a button"] * bool(element.within & marks.BUTTON)
        yield stock_state(span.kind, before), span, features
    for text, label in shop.labelled(AVAILABILITY):
        if (count := _COUNT.match(text)) and not label.before(2):
            features = [*position(shop.page, label.element, label.start), "is a count after a label"]
            yield "InStock" if count[1].strip("0") else "OutOfStock", label, features


def _promises_dispatch(shop: Shop, span: TextSpan) -> bool:
    """Return whether a line by the heading says "Ships in 24 hours". Weeks are for what is not in stock."""
    return (
        span.element.distance <= CLOSE
        and not span.element.within & (marks.HIDDEN | marks.FOOTER)
        and not any(map(_says_something, _WORD.findall(span.before(LONGEST_LABEL))))
        and _SOON.match(span.after(LONGEST_LABEL)) is not None
        and shop.is_own(span.element, span.start)
    )


def _says_something(word: str) -> bool:
    return not (_FILLERS.kinds(word) or NEGATIONS.kinds(word) or PHRASES.kinds(word) & AVAILABILITY)
