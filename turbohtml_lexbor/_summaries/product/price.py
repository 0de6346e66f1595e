"""Which amount is the price, and which the list price. Every rule that chooses is here."""

from __future__ import annotations

from decimal import Decimal

from ..._values.text import normalized
from ..page import PageView
from ..visible import marks
from ..visible.outline import TextSpan, VisibleElement
from . import labels, wording
from .amounts import VisiblePrice, has_dash, numbers_in
from .evidence import BESIDE, HIGHEST_TAX, SENTENCE, are_beside, describe
from .shop import CLOSE, LONGEST_LABEL, NEAR, Shop, View

_NAMED = labels.A_PRICE | labels.FROM | labels.CURRENT | labels.REGULAR | labels.NET | labels.GROSS
_NOT_PAID = labels.NEVER | labels.NET | labels.PER_UNIT
_GLYPHS = frozenset("aciopqрРP")  # that the fonts of Russian shops draw as a rouble
_NO_SEPARATORS = str.maketrans("", "", ".,'’ ٫٬")


def shown_price(
    shop: Shop, declared: frozenset[Decimal] = frozenset()
) -> tuple[VisiblePrice, VisiblePrice | None] | None:
    """The price that the page shows for its product, with its list price. `declared` are the metadata's prices."""
    if shop.heading is None:
        return None
    seen: list[VisiblePrice] = []
    candidates: list[VisiblePrice] = []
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


def is_by_heading(shop: Shop, shown: VisiblePrice) -> bool:
    return shown.element.distance <= CLOSE or (shop.heading is not None and abs(shown.start - shop.heading.end) <= NEAR)


def _within_reach(shop: Shop, numbers: list[TextSpan]) -> list[TextSpan]:
    """Far from the heading, only the markup or a buy button can tell that an amount is the product's."""
    assert shop.heading
    start, end = shop.heading.start - NEAR, shop.heading.end + NEAR
    return [
        number
        for number in numbers
        if start <= number.start <= end or _is_by_button(shop, number.start) or number.element.distance <= CLOSE
    ]


def _is_by_button(shop: Shop, offset: int, reach: int = NEAR // 3) -> bool:
    return bool(shop.buy_buttons) and abs(shop.buy_buttons[0].start - offset) <= reach


def _may_be_the_price(shop: Shop, shown: VisiblePrice) -> bool:
    """It takes two signs that agree: a currency, a class, a label, a line to itself."""
    if shown.kinds & labels.NEVER or not shown.value:
        return False
    heading, element = shop.heading, shown.element
    if heading and heading.contains(element):  # where the other words are the product's name
        return shown.is_classed and bool(shown.sign) and element != heading
    is_named = bool(shown.kinds & _NAMED)
    if shown.other_words >= (2 * SENTENCE if is_named and shown.is_classed else SENTENCE):
        return False
    is_apart = element.within & (marks.ASIDE | marks.FOOTER) or (heading and shown.end < heading.start)
    if is_apart and element.distance > CLOSE and not _is_by_button(shop, shown.start):
        return False
    if shown.sign:
        return shown.is_classed or is_named or not shown.other_words
    # A style sheet may supply the sign, or it may be one that is not known.
    if shown.value.as_tuple().exponent == -2 or has_dash(shown):
        return shown.is_classed and shown.other_words <= 1
    return shown.is_classed and not shown.other_words and element.distance <= CLOSE and _is_all_of(element, shown)


def _is_all_of(element: VisibleElement, shown: VisiblePrice) -> bool:
    """Whether a price tag has only the number, its label, and perhaps a letter that a font draws as the sign."""
    tag = element.closest(marks.PRICE)
    if tag is None or (tag.start != shown.start and shown.kinds != labels.A_PRICE):
        return False
    if tag.end - shown.end > len(" ,–".encode()):
        return False
    rest = element.outline.text(shown.end, tag.end).strip(" .,-–")
    return not rest or (rest in _GLYPHS and element.outline.element_at(tag.end - 1).start >= shown.end)


def _is_convincing(shop: Shop, shown: VisiblePrice) -> bool:
    """Whether there is no need to look farther from the heading."""
    is_plain = not shown.kinds & (labels.LAST_RESORT | labels.REGULAR) and not shown.element.within & marks.HIDDEN
    is_after = shop.heading is not None and shown.start >= shop.heading.start
    is_called_so = shown.is_classed or bool(shown.kinds & _NAMED)
    return is_plain and is_after and is_called_so and bool(shown.sign) and shown.other_words <= 1


def _weight(shop: Shop, shown: VisiblePrice, declared: frozenset[Decimal]) -> int:
    """Of equal weights the first, which is nearest to the heading, wins."""
    assert shop.heading
    return (
        4 * (shown.value in declared)
        + 3 * shown.is_classed
        + 2 * bool(shown.sign)
        + 2 * bool(shown.kinds & labels.CURRENT)
        + 1 * bool(shown.kinds & (labels.A_PRICE | labels.GROSS))
        + 1 * _is_by_button(shop, shown.start)
        - 1 * bool(shown.kinds & labels.REGULAR)
        - 1 * min(shown.other_words, 3)
        - 1 * min(shown.element.distance, 8) // 2
        - 3 * (shown.end < shop.heading.start)
        - 3 * bool(shown.kinds & labels.UNDERCUT)
        - 5 * bool(shown.element.within & marks.HIDDEN)
        - 8 * bool(shown.kinds & labels.LAST_RESORT)
    )


def _list_price(price: VisiblePrice, amounts: list[VisiblePrice]) -> VisiblePrice | None:
    unlike = labels.NOT_A_PRICE | labels.INSTALMENT | (labels.LAST_RESORT & ~price.kinds)
    former = [
        shown
        for shown in amounts
        if shown.kinds & labels.REFERENCE and not shown.kinds & unlike and shown.value > price.value
        if are_beside(price, shown) and not shown.element.within & ~price.element.within & marks.HIDDEN
    ]
    return min(former, key=lambda shown: (shown.kinds & labels.LOWEST, abs(shown.start - price.start)), default=None)


def digits_of(value: Decimal) -> str:
    """The digits of an amount, which are the same wherever its decimal point is taken to be."""
    return format(value, "f").replace(".", "").strip("0")


def check_declared(shop: Shop, price: Decimal, currency: str | None) -> tuple[VisiblePrice, VisiblePrice | None] | None:
    """The declared price as the page shows it, with its list price; None if the page adds nothing.

    The result is another amount in two cases. The page shows the same digits with a decimal point that the metadata
    lost, as with cents in a `<sup>`. Or it shows the declared price only as a former one, without tax or by the
    kilogram, beside the one that is paid.
    """
    exact, whole = f"{price:.2f}".translate(_NO_SEPARATORS), f"{price:f}".partition(".")[0]
    starts = {digits_of(price), whole.strip("0"), whole[:-2].strip("0")}
    for ring in shop.rings():
        near: list[TextSpan] = []
        for stretch in ring:
            numbers = numbers_in(shop, *stretch)
            places = [number.start for number in numbers if _digits_in(number).strip("0") in starts]
            near += _around(numbers, places) if places else []
        if not near:
            continue
        if currency and all(number.text == whole or _has_cents(number, exact) for number in near):
            return None  # it stands alone, as declared
        amounts = describe(shop, near)
        amounts = [shown for shown in amounts if not currency or shown.currency in (None, currency)]
        if same := [shown for shown in amounts if shown.value == price]:
            return _settle(shop, same, amounts)
        for shown in amounts:
            if _has_lost_its_point(price, shown.value) and _may_be_the_price(shop, shown):
                return shown, _list_price(shown, amounts)
    return None


def _has_lost_its_point(declared: Decimal, shown: Decimal) -> bool:
    """Whether the metadata gives cents as units, or has one reading of "12.990" and the page the other."""
    if declared == shown * 1000:
        return shown != int(shown)
    if declared * 1000 == shown:
        return declared != int(declared) or declared.as_tuple().exponent == -3
    return declared == shown * 100


def _digits_in(number: TextSpan) -> str:
    return normalized(number.raw_text).translate(_NO_SEPARATORS)


def _has_cents(number: TextSpan, digits: str) -> bool:
    return not number.raw_text[-3:].isdecimal() and _digits_in(number) == digits


def _around(numbers: list[TextSpan], places: list[int]) -> list[TextSpan]:
    """The numbers that are beside any of the places. Both are in order."""
    found, index = [], 0
    for number in numbers:
        while index < len(places) - 1 and places[index] + BESIDE < number.start:
            index += 1
        if abs(places[index] - number.start) <= BESIDE:
            found.append(number)
    return found


def _settle(
    shop: Shop, same: list[VisiblePrice], amounts: list[VisiblePrice]
) -> tuple[VisiblePrice, VisiblePrice | None] | None:
    """What the page makes of a declared price that it shows as `same`."""
    if plain := [shown for shown in same if not shown.kinds & _NOT_PAID and not _is_cheapest_used(shown)]:
        return plain[0], _list_price(plain[0], amounts) or _list_price(plain[-1], amounts)
    declared = next((shown for shown in same if shown.kinds & labels.REFERENCE), same[0])
    paid = [
        shown
        for shown in amounts
        if shop.heading
        and are_beside(declared, shown)
        and _replaces(shown, declared)
        and _may_be_the_price(shop, shown)
    ]
    if not paid:
        return None if declared.kinds & labels.NEVER else (declared, _list_price(declared, amounts))
    best = max(paid, key=lambda shown: _weight(shop, shown, frozenset()))
    return best, declared if declared.kinds & labels.REFERENCE else _list_price(best, amounts)


def _is_cheapest_used(shown: VisiblePrice) -> bool:
    """As in "Used from $20", which metadata gives as the lowest price."""
    return shown.kinds & (labels.RESTRICTED | labels.FROM) == labels.RESTRICTED | labels.FROM


def _replaces(shown: VisiblePrice, declared: VisiblePrice) -> bool:
    if shown.kinds & labels.LAST_RESORT or shown.element.within & marks.HIDDEN:
        return False
    if declared.kinds & labels.REFERENCE:
        return shown.value < declared.value
    if declared.kinds & labels.NET and declared.value:
        return 0 < round(100 * (shown.value / declared.value - 1)) <= HIGHEST_TAX
    return (bool(declared.kinds & labels.PER_UNIT) or _is_cheapest_used(declared)) and shown.is_classed


def price_in(page: PageView, element: VisibleElement, *, is_former: bool) -> VisiblePrice | None:
    """The price in an element that the caller chose, or with `is_former`, the list price."""
    view = View(page, element.outline)
    amounts = describe(view, numbers_in(view, element.start, element.end))
    bare = (shown for shown in amounts if shown.other_words <= 1 or shown.value.as_tuple().exponent == -2)
    amounts = [shown for shown in amounts if shown.sign] or list(bare)  # "Ships in 3 days" has no price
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
    for span in shop.phrases(wording.FREE):
        element = span.element
        is_alone = span.starts_line and span.ends_line and element.distance <= CLOSE
        is_in_name = shop.heading is not None and shop.heading.contains(element) and span.starts_line
        if is_alone or is_in_name or (element.within & marks.PRICE and element.size <= LONGEST_LABEL // 4):
            return True
    shown = check_declared(shop, Decimal(0), None)
    return shown is not None and shown[0].is_classed and bool(shop.buy_buttons)
