"""The candidates for a product's price, and the list price that goes with it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from decimal import ROUND_HALF_UP, Decimal

from ..._values.currencies import currency_in
from ..._values.text import normalized
from ..cached import cached
from ..features import position
from ..metadata import format_of
from ..page import PageView
from ..pool import Entry, Flags, Pool, Scale
from ..ranker import Model, Origin, choose
from ..visible import marks
from ..visible.outline import TextSpan, VisibleElement
from ..visible.phrases import Phrases
from . import price_labels as labels
from .amounts import VisiblePrice, has_dash, numbers_in
from .enumerations import GONE
from .offers import read_declared_amount
from .price_labels import BESIDE, HIGHEST_TAX, SENTENCE, are_beside, describe
from .sale import Sale
from .shop import CLOSE, FREE, LONGEST_LABEL, MOST_PLACES, NEAR, ProductText, Shop

PRICE = Model("price", sure=0.7, least=0.25)
PRICE_METAS = (
    "product:sale_price:amount", "product:price:amount", "og:price:amount", "og:product:price:amount", "product:price",
    "og:price",
)  # fmt: skip

_LIST_PRICE_METAS = ("product:original_price:amount", "og:price:standard_amount")
_NAMED = labels.A_PRICE | labels.FROM | labels.CURRENT | labels.REGULAR | labels.NET | labels.GROSS
_NOT_PAID = labels.NEVER | labels.NET | labels.PER_UNIT
_NO_SEPARATORS = str.maketrans("", "", ".,'’ ٫٬")
_OFFERED = "is the price of the product's offer"
_CENT = Decimal("0.01")
_CURRENT_KEY, _OTHER_KEY = 1, 2
_JSON_KEYS = Phrases({
    _CURRENT_KEY: "now, current, sale, final, selling, offer, special, actual",
    0: "price, prices, pricing, value, amount, formatted, display, text, raw, gross, product",
    _OTHER_KEY: """was, old, list, original, compare*, regular, base, msrp, rrp, previous, max*, high, unit, net, tax,
        saving*, discount, percent*, id, type, precision, decimals, quantity, shipping""",
})  # fmt: skip

_labelled = Flags({
    labels.A_PRICE: "labelled as the price",
    labels.CURRENT: "labelled as the current price",
    labels.REFERENCE: "struck through or labelled as a former price",
    labels.REGULAR: "labelled as the regular price",
    labels.NOT_A_PRICE: "labelled as a charge or a saving",
    labels.INSTALMENT: "labelled as an instalment",
    labels.PER_UNIT: "labelled as per unit",
    labels.NET: "labelled as without tax",
    labels.GROSS: "labelled as with tax",
    labels.RESTRICTED: "labelled as for some buyers only",
    labels.FROM: "labelled as a starting price",
    labels.MAY_BE_SAVING: "marked as a saving",
    labels.UNDERCUT: "beside a lower amount",
})  # fmt: skip
_WORDS = Scale("has {} other word{s} on its line", 1, 2, SENTENCE, 2 * SENTENCE)
_ORDER = Scale("follows {} other price{s}", 1, 2, 4)
_BUTTON = Scale("{} bytes of text from the buy button", 100, 500)
_REPEATS = Scale("is shown {} time{s}", 1, 2, 3)
_RIVALS = Scale("is one of {} amounts", 2, 4, 8)


class VisiblePrices:
    """The amounts that the page shows near its heading, whatever it declares."""

    def __init__(self, shop: Shop) -> None:
        self.shop = shop

    @cached
    def amounts(self) -> list[VisiblePrice]:
        """The amounts from the heading outwards, as far as the first element that holds a convincing one."""
        shop = self.shop
        found: list[VisiblePrice] = []
        budget = 2 * MOST_PLACES
        for ring in shop.rings():
            known = len(found)
            for start, end in ring:
                numbers = numbers_in(shop, start, end)
                numbers = numbers[:budget] if start >= shop.centre else numbers[max(len(numbers) - budget, 0) :]
                numbers = [number for number in numbers if self._is_within_reach(number)]
                budget -= len(numbers)
                found += describe(shop, numbers) if numbers else ()
            if not budget or any(map(self._is_convincing, found[known:])):
                break
        return found

    @cached
    def best(self) -> tuple[VisiblePrice | None, float]:
        """The price that the page shows for its product, and the confidence in it."""
        pool = Pool()
        self.add_to(pool, self.amounts, self.shop.buy_button)
        _compare(pool, self.amounts, None)
        _, entry, confidence = choose(PRICE, [pool])
        return entry and paid_amount(self.amounts, entry.value), confidence

    def _is_within_reach(self, number: TextSpan) -> bool:
        """Far from the heading, only the markup or a buy button can tell that an amount is the product's."""
        shop = self.shop
        if shop.heading is None or shop.heading.start - NEAR <= number.start <= shop.heading.end + NEAR:
            return True
        is_by_button = shop.buy_button is not None and abs(shop.buy_button.start - number.start) <= NEAR // 3
        return is_by_button or number.element.distance <= CLOSE

    def _is_convincing(self, amount: VisiblePrice) -> bool:
        is_bare = (
            not amount.kinds & (labels.NEVER | labels.LAST_RESORT | labels.REGULAR | labels.MAY_BE_SAVING)
            and amount.other_words <= 1
        )
        is_shown = amount.start >= self.shop.centre and not amount.element.within & marks.HIDDEN
        return (
            is_bare and is_shown and bool(amount.value and amount.sign and (amount.is_classed or amount.kinds & _NAMED))
        )

    def add_to(self, pool: Pool, amounts: Iterable[VisiblePrice], button: VisibleElement | None) -> None:
        """Add amounts to a pool with their features, one of which is the distance from a buy button."""
        shop = self.shop
        before: set[Decimal] = set()
        for amount in amounts:
            if not amount.value:
                continue
            features = position(shop.page, amount.element, amount.start)
            features += _labelled(amount.kinds)
            features.append(_ORDER(len(before - {amount.value})))
            if "in the main heading" not in features:  # There the other words are the product's name.
                features.append(_WORDS(amount.other_words))
            if amount.is_classed:
                features.append("marked as a price")
            if amount.sign or has_dash(amount):
                features.append("has a currency")
            else:
                features.append("has cents but no currency" if _has_cents(amount.value) else "is a bare whole number")
            if button:
                features.append(_BUTTON(abs(button.start - amount.start)))
            if not amount.kinds & (labels.NEVER | labels.LAST_RESORT) and amount.other_words < SENTENCE:
                before.add(amount.value)
            pool.add(amount.value, amount.value, "html", amount.element, (), features)

    def around(self, price: Decimal) -> list[TextSpan]:
        """Return the numbers beside the nearest one that has a price's digits, wherever on the page it is."""
        whole = f"{price:f}".partition(".")[0]
        starts = {_digits(price), whole.strip("0"), whole[:-2].strip("0")}
        for ring in self.shop.rings():
            for start, end in ring:
                numbers = numbers_in(self.shop, start, end)
                for number in numbers if start >= self.shop.centre else reversed(numbers):
                    if normalized(number.raw_text).translate(_NO_SEPARATORS).strip("0") in starts:
                        first, last = number.start - BESIDE, number.start + BESIDE
                        return [each for each in numbers if first <= each.start <= last]
        return []


class PriceSearch:
    def __init__(self, shown: VisiblePrices, sale: Sale, currency: str | None) -> None:
        """`currency` is the declared one."""
        self.shop = shown.shop
        self.page = shown.shop.page
        self.shown = shown
        self.sale = sale
        self.currency = currency
        self.amounts: list[VisiblePrice] = []  # those that the search has read
        self.element: VisibleElement | None = None  # that shows the declared price, if it stands alone
        self.currencies: dict[Decimal, str | None] = {}  # that the declared prices' own texts name
        self.corrected: dict[Decimal, Decimal] = {}  # declared prices that the page shows with other decimals
        self.declared: Decimal | None = None  # the most trusted

    def candidates(self) -> Iterator[Pool]:
        """Search the metadata and where the page shows its price, then near the heading, and then the scripts."""
        declared = list(self.declared_prices())
        numbers = self.shown.around(declared[0][0]) if declared else []
        if self.currency and numbers and all(_is_written(number, declared[0][0]) for number in numbers):
            pool = self._with_declared(declared)
            element = self.element = numbers[0].element
            if len(pool) == 1 and not element.nearby_marks(LONGEST_LABEL) & (marks.STRUCK | marks.OLD):
                features = [f"alone, {each}" for each in position(self.page, element, numbers[0].start)[1:]]
                features.append("is declared, and shown with no other amount beside it")
                pool.add(self.declared, None, "html", element, features)
                yield pool
        around = describe(self.shop, numbers) if numbers else []
        if any(amount.value == declared[0][0] and is_plain(amount) for amount in around):
            self.amounts = around
            pool = self._with_declared(declared)
            self.shown.add_to(pool, around, None)
            _compare(pool, around, next(iter(pool.values())), self.currency)
            pool.context = ("the text beside the declared price settles it",)
            yield pool

        known = {amount.start for amount in self.shown.amounts}
        self.amounts = self.shown.amounts + [amount for amount in around if amount.start not in known]
        pool = self._with_declared(declared)
        first = next(iter(pool.values()), None)
        chosen = self.sale.chosen
        if chosen and chosen.offer.price == 0 and not pool:
            if chosen.offer.availability in GONE:
                return  # What is sold out has no price.
            if self._is_free():
                zero = chosen.offer.price
                pool.add(zero, zero, chosen.node.format, (chosen.node, "price"), ("is zero, and the page says free",))
        self.shown.add_to(pool, self.amounts, self.shop.buy_button)
        for other in self.sale.offers:
            if other.offer.price in pool and other.offer.price != self.declared:
                pool.add(
                    other.offer.price, None, other.node.format, (other.node, "price"), ("is another offer's price",)
                )
        _compare(pool, self.amounts, first, self.currency)
        yield pool
        self._add_embedded(pool)
        _compare(pool, self.amounts, first, self.currency)
        yield pool

    def declared_prices(self) -> Iterator[tuple[Decimal, str, Origin, str]]:
        """Yield each declared price with its format, its origin and its feature, best first."""
        page = self.page
        for index, declared in enumerate(self.sale.best[:MOST_PLACES]):
            if price := declared.offer.price:
                feature = _OFFERED if index == 0 else "is the price in another description"
                yield price, declared.node.format, (declared.node, "price"), feature
        written: list[tuple[str | None, str, Origin, str]] = []
        for key in page.present(PRICE_METAS)[:1]:
            written.append((page.meta(key), format_of(key), key, "is the OpenGraph price"))
        if not any(declared.offer.price for declared in self.sale.best):
            written += [
                (text, "html", at, "is a stray price property") for text, at in self.shop.stray_property("price")
            ]
        for key in page.present(("twitter:label1", "twitter:label2")):
            if labels.BEFORE.kinds(page.meta(key) or "") == labels.A_PRICE:
                data = key.replace("label", "data")
                written.append((page.meta(data), "opengraph", data, "is the price on the Twitter card"))
        for text, source, origin, feature in written:
            if text and (price := read_declared_amount(text, self.currency, page.locale)):
                self.currencies.setdefault(price, currency_in(text, page.locale))
                yield price, source, origin, feature

    def _with_declared(self, declared: list[tuple[Decimal, str, Origin, str]]) -> Pool:
        """Start a pool with the declared prices as the page shows them: rounded, or with a point that they lost."""
        pool = Pool()
        for price, source, origin, feature in declared:
            if all(amount.value != price for amount in self.amounts):
                own = (
                    each for each in self.amounts if not each.kinds & labels.NEVER and (each.sign or each.is_classed)
                )
                if shown := next((amount.value for amount in own if _is_misprint(price, amount.value)), None):
                    self.corrected[price] = shown
                    price = shown
            pool.add(price, price, source, origin, (feature,))
        self.declared = next((entry.value for entry in pool.values()), None)
        return pool

    def _is_free(self) -> bool:
        """Return whether the page shows the product as free. A declared price of zero is more often a blank."""
        shop = self.shop
        if shop.heading is None and not shop.visible.numbers():
            return True  # There is nothing to hold it against.
        for span in shop.phrases(FREE):
            element = span.element
            is_alone = span.starts_line and span.ends_line and element.distance <= CLOSE
            is_in_name = shop.heading is not None and shop.heading.contains(element) and span.starts_line
            if is_alone or is_in_name or (element.within & marks.PRICE and element.size <= LONGEST_LABEL // 4):
                return True
        return bool(shop.buy_buttons) and any(not amount.value and amount.is_classed for amount in self.amounts)

    def _add_embedded(self, pool: Pool) -> None:
        for found, features in self.shop.embedded("price"):
            if isinstance(found.value, bool) or not (price := read_declared_amount(str(found.value), None, None)):
                continue
            keys = [key for key in found.path[1:] if isinstance(key, str)]
            if kinds := _JSON_KEYS.kinds(" ".join(keys[-1:])):
                features.append("under a key for another amount" if kinds & _OTHER_KEY else "under a key such as now")
            if "." not in str(found.value) and price >= 100:
                features.append("may be in cents")
                price = price / 100 if price not in pool and price / 100 in pool else price
            is_new = price not in pool or pool[price].source == "embedded_json"
            pool.add(price, price, "embedded_json", found, () if is_new else ("is also in embedded JSON",), features)

    def list_prices(self, paid: Decimal | None) -> Iterator[tuple[Decimal | None, str]]:
        """Yield the prices that are given for comparison with the one that is paid, best first."""
        page = self.page
        for declared in self.sale.best:
            if declared.offer.price in (None, paid):
                yield declared.offer.list_price, declared.node.format
        is_on_sale = page.meta(PRICE_METAS[0]) is not None
        for text, source in page.metas(*_LIST_PRICE_METAS, *(PRICE_METAS[1:] if is_on_sale else ())):
            yield read_declared_amount(text, self.currency, page.locale), source
        for price in (amount for amount in self.amounts if amount.value == paid and not amount.kinds & labels.NEVER):
            unlike = labels.NOT_A_PRICE | labels.INSTALMENT | (labels.LAST_RESORT & ~price.kinds)
            former = [
                (other.kinds & labels.LOWEST, abs(other.start - price.start), other.value)
                for other in self.amounts
                if other.kinds & labels.REFERENCE and not other.kinds & unlike and other.value > price.value
                if are_beside(price, other) and not other.element.within & ~price.element.within & marks.HIDDEN
            ]
            yield min(former)[2] if former else None, "html"


def paid_amount(amounts: list[VisiblePrice], price: Decimal) -> VisiblePrice | None:
    """Return the amount that best shows a price: one that is not labelled as something else, and has a currency."""
    same = [amount for amount in amounts if amount.value == price]
    return min(same, key=lambda each: (bool(each.kinds & _NOT_PAID), not each.currency, not each.sign), default=None)


def _compare(pool: Pool, amounts: list[VisiblePrice], declared: Entry | None, currency: str | None = None) -> None:
    """Hold the shown amounts against the most trusted of the declared prices."""
    shown: dict[Decimal, list[VisiblePrice]] = {}
    for amount in amounts:
        shown.setdefault(amount.value, []).append(amount)
    plain = {price for price, same in shown.items() if any(map(is_plain, same)) and price}
    stated = shown.get(declared.value, []) if declared else []
    if declared and stated:  # A bare whole number may be a quantity, so it does not contradict a price that is shown.
        plain = {
            price
            for price in plain
            if price == declared.value or _has_cents(price) or any(each.sign or has_dash(each) for each in shown[price])
        }
    for entry in pool.values():
        price, same = entry.value, shown.get(entry.value, [])
        entry.comparisons = features = [_REPEATS(len(same)), _RIVALS(len(shown))]
        if declared is None:
            features.append("the page declares no price")
        elif entry is declared and price in plain:
            features.append("is declared, and shown as a price")
        elif entry is declared and plain:
            # One template writes all the declarations, so when it is wrong their agreement proves nothing.
            is_offered = _OFFERED in entry.features
            entry.features.clear()
            entry.features.add(_OFFERED if is_offered else "is declared outside any offer")
            features.append(
                "is declared, but shown as another kind of amount"
                if same
                else "is declared, but the page shows another price"
            )
        elif entry is declared:
            features.append("is declared, and the page shows no other price")
        elif declared.value in plain:
            features.append("differs from a declared price that is shown")
        elif price in plain and any(_replaces(amount, other) for amount in same for other in stated):
            features.append("is what is paid instead of the declared price")
        elif price in plain and declared.value and _is_with_tax(declared.value, price):
            features.append("is the declared price with tax")
        else:
            features.append("differs from a declared price that is not shown")
        if currency and same and same[0].currency not in (None, currency):
            features.append("is not in the declared currency")


def is_plain(amount: VisiblePrice) -> bool:
    """Return whether an amount is shown as something that a buyer pays. "Used from $20" is not."""
    is_used = amount.kinds & (labels.RESTRICTED | labels.FROM) == labels.RESTRICTED | labels.FROM
    is_tag = amount.other_words < SENTENCE and bool(amount.sign or amount.is_classed)
    return is_tag and not amount.kinds & _NOT_PAID and not is_used


def _replaces(amount: VisiblePrice, declared: VisiblePrice) -> bool:
    if (
        amount.kinds & (labels.NEVER | labels.LAST_RESORT)
        or amount.element.within & marks.HIDDEN
        or not are_beside(amount, declared)
    ):
        return False
    if declared.kinds & labels.REFERENCE:
        return amount.value < declared.value
    if declared.kinds & labels.NET:
        return declared.value < amount.value <= declared.value * (100 + HIGHEST_TAX) / 100 + _CENT
    return bool(declared.kinds & (labels.PER_UNIT | labels.RESTRICTED)) and amount.is_classed


def _is_with_tax(net: Decimal, gross: Decimal) -> bool:
    """Return whether one price is another with a whole rate of tax, to a cent. Round numbers often are by chance."""
    is_round = net == int(net) and gross == int(gross) and net < 1000
    return labels.tax_rate(net, gross) >= labels.LOWEST_TAX and not is_round


def _is_misprint(declared: Decimal, shown: Decimal) -> bool:
    """Return whether the metadata has a shown price unrounded, in cents, or with the other reading of "12.990"."""
    if declared == shown * 1000:
        return shown != int(shown)
    if declared * 1000 == shown:
        return declared != int(declared) or declared.as_tuple().exponent == -3
    return declared == shown * 100 or declared.quantize(_CENT, ROUND_HALF_UP) == shown


def _is_written(number: TextSpan, price: Decimal) -> bool:
    """Return whether a number is plainly a price, in any locale: its whole units, or those with two decimals."""
    text = number.raw_text
    if text[-3:-2] in (".", ","):
        return text.translate(_NO_SEPARATORS) == f"{price:.2f}".replace(".", "") and price == round(price, 2)
    return text.isdecimal() and price == Decimal(text)


def _has_cents(price: Decimal) -> bool:
    return price.as_tuple().exponent == -2


def _digits(price: Decimal) -> str:
    """Return the digits of an amount, which are the same wherever its decimal point is taken to be."""
    return format(price, "f").replace(".", "").strip("0")


def selected_price(page: PageView, field: str, currency: str | None) -> tuple[Decimal, str | None] | None:
    """Read the amount and currency in the element that the caller selected, which may hold both prices."""
    elements = page.selected(field)
    if elements:
        elements[0].outline.assume(marks.PRICE)
    for element in elements:
        attributes = ("content", "value") if element.size else ("content", "value", "data-price", "data-price-amount")
        for text in filter(None, map(element.get, attributes)):
            if price := read_declared_amount(text, currency, page.locale):
                return price, currency_in(text, page.locale)
        if amount := _amount_in(page, element, is_former=field == "list_price"):
            return amount.value, amount.currency
    return None


def _amount_in(page: PageView, element: VisibleElement, *, is_former: bool) -> VisiblePrice | None:
    text = ProductText(page, element.outline)
    amounts = describe(text, numbers_in(text, element.start, element.end))
    bare = (amount for amount in amounts if amount.other_words <= 1 or _has_cents(amount.value))
    amounts = [amount for amount in amounts if amount.sign] or list(bare)  # "Ships in 3 days" has no price.
    if len(amounts) == 1:
        return amounts[0]
    if is_former:
        return next((amount for amount in amounts if amount.kinds & labels.REFERENCE), None)
    paid = [amount for amount in amounts if not amount.kinds & labels.NEVER]
    return min(paid, key=lambda each: (each.kinds & labels.LAST_RESORT, not each.kinds & labels.CURRENT), default=None)
