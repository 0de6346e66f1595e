"""Which amount is the price, and which the list price. Every rule that chooses is here."""

from __future__ import annotations

from decimal import Decimal

from .._page import Reading
from .._visible import marks
from .._visible.outline import Box, Spot
from . import labels, markup, wording
from .amounts import Shown, numbers_in
from .evidence import BESIDE, are_beside, describe
from .shop import LONGEST_LABEL, Shop, View

_NAMED = labels.A_PRICE | labels.FROM | labels.CURRENT | labels.REGULAR | labels.NET | labels.GROSS
_NEAR = 1500  # bytes of text from the heading or the buy button: about a screenful
_SENTENCE = 4  # other words that make an amount part of a remark


def shown_price(shop: Shop, declared: frozenset[Decimal] = frozenset()) -> tuple[Shown, Shown | None] | None:
    """The price that the page shows for its product, with its list price. `declared` are the metadata's prices."""
    if shop.heading is None:
        return None
    seen: list[Shown] = []
    candidates: list[Shown] = []
    for ring in shop.rings():
        found = [shown for stretch in ring for shown in describe(shop, _within_reach(shop, numbers_in(shop, *stretch)))]
        seen += found
        candidates += (fit := [shown for shown in found if _may_be_the_price(shop, shown)])
        if any(_is_convincing(shop, shown) for shown in fit):
            break
    if not candidates:
        return None
    best = max(candidates, key=lambda shown: _weight(shop, shown, declared))
    return best, _list_price(best, seen)


def _within_reach(shop: Shop, numbers: list[Spot]) -> list[Spot]:
    """Far from the heading, only the markup or a buy button can tell that an amount is the product's."""
    assert shop.heading
    start, end = shop.heading.start - _NEAR, shop.heading.end + _NEAR
    return [
        number
        for number in numbers
        if start <= number.start <= end or _is_by_button(shop, number.start) or number.box.distance <= 2
    ]


def _is_by_button(shop: Shop, offset: int, reach: int = _NEAR // 3) -> bool:
    return any(abs(button.start - offset) <= reach for button in shop.buy_buttons[:1])


def _may_be_the_price(shop: Shop, shown: Shown) -> bool:
    """It takes two signs that agree: a currency, a class, a label, a line to itself."""
    if shown.kinds & labels.NEVER or not shown.value:
        return False
    is_named = bool(shown.kinds & _NAMED)
    if shown.other_words >= (2 * _SENTENCE if is_named and shown.is_classed else _SENTENCE):
        return False
    if shown.box.within & (marks.ASIDE | marks.FOOTER) or (shop.heading and shown.end < shop.heading.start):
        if shown.box.distance > 2 and not _is_by_button(shop, shown.start):
            return False
    if not shown.sign:
        return shown.is_classed and not shown.other_words and (is_named or shown.value.as_tuple().exponent == -2)
    return shown.is_classed or is_named or not shown.other_words


def _is_convincing(shop: Shop, shown: Shown) -> bool:
    """Whether there is no need to look farther from the heading."""
    is_plain = not shown.kinds & (labels.LAST_RESORT | labels.REGULAR) and not shown.box.within & marks.HIDDEN
    is_after = shop.heading is not None and shown.start >= shop.heading.start
    return is_plain and is_after and (shown.is_classed or bool(shown.kinds & _NAMED)) and shown.other_words <= 1


def _weight(shop: Shop, shown: Shown, declared: frozenset[Decimal]) -> int:
    """Of equal weights the first, which is nearest to the heading, wins."""
    assert shop.heading
    return (
        4 * (shown.value in declared)
        + 3 * shown.is_classed
        + 2 * bool(shown.sign)
        + 2 * bool(shown.kinds & labels.CURRENT)
        + 1 * bool(shown.kinds & (labels.A_PRICE | labels.GROSS))
        + 1 * _is_by_button(shop, shown.start)
        - 1 * min(shown.other_words, 3)
        - 1 * min(shown.box.distance, 8) // 2
        - 3 * (shown.end < shop.heading.start)
        - 3 * bool(shown.kinds & labels.UNDERCUT)
        - 5 * bool(shown.box.within & marks.HIDDEN)
        - 8 * bool(shown.kinds & labels.LAST_RESORT)
    )


def _list_price(price: Shown, amounts: list[Shown]) -> Shown | None:
    unlike = labels.NOT_A_PRICE | labels.INSTALMENT | (labels.LAST_RESORT & ~price.kinds)
    former = [
        shown
        for shown in amounts
        if shown.kinds & labels.REFERENCE and not shown.kinds & unlike and shown.value > price.value
        if are_beside(price, shown) and not shown.box.within & ~price.box.within & marks.HIDDEN
    ]
    return min(former, key=lambda shown: abs(shown.start - price.start), default=None)


def digits_of(value: object) -> str:
    """The digits of an amount, which are the same wherever its decimal point is taken to be."""
    text = format(value, "f") if isinstance(value, Decimal) else str(value)
    return text.replace(".", "").replace(",", "").replace(" ", "").strip("0")


def check_declared(shop: Shop, price: Decimal, currency: str | None) -> tuple[Shown, Shown | None] | None:
    """The declared price as the page shows it, with its list price; None if the page does not show it.

    The result is another amount in two cases. The page shows the same digits with a decimal point that the metadata
    lost, as with cents in a `<sup>`. Or it shows the declared price only as a former one, beside the present one.
    """
    digits, whole = digits_of(price), format(price, "f").partition(".")[0]
    for ring in shop.rings():
        amounts: list[Shown] = []
        for stretch in ring:
            numbers = numbers_in(shop, *stretch)
            places = [number.start for number in numbers if _may_start(number.text, digits, whole)]
            amounts += describe(shop, _around(numbers, places)) if places else []
        amounts = [shown for shown in amounts if not currency or shown.currency in (None, currency)]
        if same := [shown for shown in amounts if shown.value == price]:
            return _settle(shop, same, amounts)
        for shown in amounts:
            if digits_of(shown.value) == digits and _may_be_the_price(shop, shown) and _is_convincing(shop, shown):
                if shown.value * 100 == price or (shown.value == price * 1000 and price != int(price)):
                    return shown, _list_price(shown, amounts)
    return None


def _may_start(numeral: str, digits: str, whole: str) -> bool:
    bare = numeral.replace(".", "").replace(",", "").replace(" ", "")
    return bare.strip("0") == digits or bare in (whole, whole[:-2]) or not numeral.isascii()


def _around(numbers: list[Spot], places: list[int]) -> list[Spot]:
    """The numbers that are beside any of the places. Both are in order."""
    found, index = [], 0
    for number in numbers:
        while index < len(places) - 1 and places[index] + BESIDE < number.start:
            index += 1
        if abs(places[index] - number.start) <= BESIDE:
            found.append(number)
    return found


def _settle(shop: Shop, same: list[Shown], amounts: list[Shown]) -> tuple[Shown, Shown | None] | None:
    """What the page makes of a declared price that it shows as `same`."""
    if current := [shown for shown in same if not shown.kinds & labels.NEVER]:
        return current[0], _list_price(current[0], amounts) or _list_price(current[-1], amounts)
    former = next((shown for shown in same if shown.kinds & labels.REFERENCE), None)
    if former is None or shop.heading is None:
        return None
    lower = [
        shown
        for shown in amounts
        if shown.value < former.value and are_beside(former, shown) and _may_be_the_price(shop, shown)
        if not shown.kinds & labels.LAST_RESORT and not shown.box.within & marks.HIDDEN
    ]
    return (max(lower, key=lambda shown: _weight(shop, shown, frozenset())), former) if lower else None


def price_in(page: Reading, box: Box, *, is_former: bool) -> Shown | None:
    """The price in an element that the caller chose, or with `is_former`, the list price."""
    view = View(page, box.outline)
    amounts = describe(view, numbers_in(view, box.start, box.end))
    amounts = [shown for shown in amounts if shown.sign] or amounts
    if len(amounts) == 1:
        return amounts[0]
    if is_former:
        return next((shown for shown in amounts if shown.kinds & labels.REFERENCE), None)
    paid = [shown for shown in amounts if not shown.kinds & labels.NEVER]
    return min(
        paid, key=lambda shown: (shown.kinds & labels.LAST_RESORT, not shown.kinds & labels.CURRENT), default=None
    )


def is_free(shop: Shop) -> bool:
    """Whether the page bears out a declared price of zero, which is more often a template's blank."""
    if shop.heading is None and not shop.visible.numbers():
        return True  # there is nothing to hold it against
    for spot in shop.phrases(wording.FREE):
        box = spot.box
        is_alone = spot.starts_line and spot.ends_line and box.distance <= 2
        is_in_name = shop.heading is not None and shop.heading.contains(box) and spot.starts_line
        if is_alone or is_in_name or (box.within & markup.PRICE and box.size <= LONGEST_LABEL // 4):
            return True
    shown = check_declared(shop, Decimal(0), None)
    return shown is not None and shown[0].is_classed and bool(shop.buy_buttons)
