"""A declared price or availability that the visible page clearly contradicts, for the checker."""

from __future__ import annotations

from decimal import Decimal
from typing import NamedTuple

from ..._html.inputs import PageInput
from ..origins import locate
from ..page import PageView
from ..ranker import choose
from ..visible import marks
from . import TYPES, open_sale
from .currency import declared_currencies
from .enumerations import GONE
from .price import PriceSearch, is_plain
from .price_labels import describe
from .stock import STOCK, declared_states, is_stated, statements, stock_candidates

_CLEAR = 0.75  # the confidence that the visible page alone must give


class Conflict(NamedTuple):
    """`property` is "price" or "availability". The format and the source position are the declaration's."""

    property: str
    declared: Decimal | str
    shown: Decimal | str
    format: str
    line: int | None
    column: int | None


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
        if shown and confidence >= _CLEAR and (currency is None or shown.currency in (None, currency)):
            offered = {price, *(declared.offer.price for declared in sale.offers)}
            high = sale.chosen.offer.high_price if sale.chosen else None
            is_offered = any(each and abs(each - shown.value) < Decimal("0.01") for each in offered)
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
