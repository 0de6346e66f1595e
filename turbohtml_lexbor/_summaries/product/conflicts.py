"""A declared price or availability that the visible page clearly contradicts, for the checker."""

from __future__ import annotations

import re
from decimal import Decimal
from typing import NamedTuple

from ..._html.inputs import PageInput
from ..._values.currencies import sign_after
from ..._values.numbers import usual_arithmetic
from ..origins import locate
from ..page import PageView
from ..ranker import choose
from ..visible import marks
from . import TYPES, open_sale
from . import price_labels as labels
from .amounts import VisiblePrice
from .currency import declared_currencies
from .enumerations import GONE
from .price import PriceSearch, is_plain
from .price_labels import describe
from .shop import Shop
from .stock import STOCK, declared_states, is_stated, statements, stock_candidates

_CLEAR = 0.75  # the confidence that the visible page alone must give
_REST_OF_RANGE = re.compile(r"\D{0,5}[-–—~]\D{0,5}\d[\d.,]*(?![\d.,]*\W?%)")


class Conflict(NamedTuple):
    """`property` is "price" or "availability". The format and the source position are the declaration's."""

    property: str
    declared: Decimal | str
    shown: Decimal | str
    format: str
    line: int | None
    column: int | None


@usual_arithmetic()
def find_conflicts(page: PageInput) -> list[Conflict]:
    """Return what the page declares of its main product and clearly shows otherwise."""
    view = PageView(page, None, None, None, rules=marks.SHOP, types=TYPES)
    _, prices, sale = open_sale(view)
    if view.heading is None:
        return []
    found = []
    currency = next((each[0] for each in declared_currencies(view, sale)), None)
    search = PriceSearch(prices, sale, currency)
    for price, source, origin, _ in search.declared_prices():
        beside = describe(prices.shop, prices.around(price))
        if any(amount.value == price and is_plain(amount) for amount in beside):
            break
        shown, confidence = prices.best
        if shown and confidence >= _CLEAR and _is_comparable(prices.shop, shown, currency):
            offered = {price, *(declared.offer.price for declared in sale.offers)}
            high = sale.chosen.offer.high_price if sale.chosen else None
            rounding = Decimal("0.01") if "." in str(shown.value) else 1
            is_offered = any(each and abs(each - shown.value) < rounding for each in offered)
            is_shown = any(each.value == price and is_plain(each) for each in prices.amounts)
            if not (is_offered or is_shown or (high and price <= shown.value <= high)):
                found.append(Conflict("price", price, shown.value, source, *locate(view, origin, price)[:2]))
        break
    states = {declared.offer.availability in GONE for declared in sale.offers if declared.offer.availability}
    for state, source, origin, _ in declared_states(prices.shop, sale) if len(states) < 2 else ():
        if all((said in GONE) == (state in GONE) for said, _, _ in statements(prices.shop)):
            break
        _, entry, confidence = choose(STOCK, stock_candidates(prices.shop, None, None))
        if entry and confidence >= _CLEAR and is_stated(entry) and (entry.value in GONE) != (state in GONE):
            found.append(Conflict("availability", state, entry.value, source, *locate(view, origin, state)[:2]))
        break
    return found


def _is_comparable(shop: Shop, shown: VisiblePrice, currency: str | None) -> bool:
    """Return whether visitors see an amount as the whole price of this product, in the declared currency."""
    within = shown.element.within
    if within & marks.HIDDEN or shown.kinds & (labels.NEVER | labels.LAST_RESORT | labels.FROM):
        return False
    if within & marks.ASIDE and not any(button.within & marks.ASIDE for button in shop.buy_buttons):
        return False
    if currency is not None:
        sign = sign_after(shown.sign, 0, len(shown.sign), None, None) if shown.sign else None
        if shown.currency not in (None, currency) or (sign and sign[0].codes and currency not in sign[0].codes):
            return False
    after = shown.element.outline.text(shown.end, min(shown.end + 24, shown.element.end))
    return _REST_OF_RANGE.match(after) is None
