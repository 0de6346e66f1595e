"""The offers that a page declares, from `Offer`, `AggregateOffer`, price specifications and variants."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from datetime import date, datetime
from decimal import Decimal
from typing import Any, NamedTuple, TypeVar

from ..._entities import Node
from ..._values.currencies import currency_in, read_currency
from ..._values.dates import read_date
from ..._values.gtins import read_gtin
from ..._values.numbers import is_plain
from ..._values.prices import read_amount
from ..cached import cached
from ..fields import names, read_text
from ..page import PageView
from ..records import Offer
from ..visible import marks, outline
from .enumerations import read_availability, read_condition, term, terms

_Value = TypeVar("_Value")

GTINS = ("gtin", "gtin13", "gtin14", "gtin12", "gtin8", "ean", "isbn")
_OPTIONS = ("size", "color", "material", "pattern")
_COMPARED = frozenset(["listprice", "strikethroughprice", "msrp", "srp"])
_NOT_FOR_SHOPPERS = frozenset(["invoiceprice", "minimumadvertisedprice"])
_NOT_PAID = _NOT_FOR_SHOPPERS | {"activationfee", "cleaningfee", "distancefee", "downpayment", "installment"}
_SALE = frozenset(["sell"])
_CHARGES = frozenset(["DeliveryChargeSpecification", "PaymentChargeSpecification"])
# A price for members, by the kilogram or by the month is the last resort.
_CONDITIONAL = ("validForMemberTier", "referenceQuantity", "billingDuration", "billingIncrement")

_OFFER_COST = 128  # in `max_extraction`: groups may share variants, and variants offers, which multiplies them

_Price = tuple[Decimal, str | None]
_Period = tuple[date | None, date | None]  # the first and the last day on which an offer or a price holds
OPEN, ENDS, ENDED = range(3)  # the expiry of an offer or a price, best first


class DeclaredOffer(NamedTuple):
    offer: Offer
    node: Node  # that describes it
    owner: Node  # the product or the variant
    sells: bool  # and does not lease, repair or provide a service


def read_declared_amount(text: str, currency: str | None, locale: str | None) -> Decimal | None:
    """Read a price that is written for machines. Its point is a decimal point, whatever the locale."""
    return read_amount(text, currency, None if is_plain(text) else locale)


class OfferReader:
    """Reads offers. A node that many others refer to is read once."""

    def __init__(self, page: PageView, shown: Callable[[], Decimal | None] = lambda: None) -> None:
        """`shown` gives the price on the visible page, and is called only to choose among declared prices."""
        self.page = page
        self.shown = shown
        self._charge = outline.of_elements(page.tree, marks.SHOP, []).charge  # An empty outline takes no walk.
        self._values: dict[tuple[str, str, type], Any] = {}
        self._offers: dict[Node, dict[str, Any]] = {}

    def variants(self, group: Node) -> list[Node]:
        """Return the products of a group, whether it names them or they name it."""
        if "hasVariant" in group.properties or "ProductGroup" not in group.types:
            return group.nodes("hasVariant")
        return self._members.get(group) or self._members.get(group.text("productGroupID") or "", [])

    @cached
    def _members(self) -> dict[Node | str, list[Node]]:
        found: dict[Node | str, list[Node]] = {}
        for format in ("json_ld", "microdata", "rdfa"):
            for node in self.page.nodes(format):
                groups: list[Node | str] = [*node.nodes("isVariantOf"), *node.texts("inProductGroupWithID")]
                for group in groups:
                    found.setdefault(group, []).append(node)
        return found

    def of(self, product: Node) -> list[DeclaredOffer]:
        """Return the product's offers and then its variants', in order. An `AggregateOffer` precedes its members."""
        found = [(product, node, values) for node, values in self._under(product)]
        varying = frozenset(text.rpartition("/")[2] for text in terms(product, "variesBy"))
        for variant in self.variants(product):
            if variant is not product:
                self._charge(_OFFER_COST)
                described = self._variant(variant, varying)
                for node, values in list(self._under(variant)) or [(variant, self._terms(variant))]:
                    found.append((variant, node, {**described, **values}))
        if not any("price" in values for _, _, values in found):
            # h-product, and sloppy Microdata, have the price on the product.
            own = self._terms(product)
            found += [(product, product, own)] if "price" in own or "availability" in own else []
        return [
            DeclaredOffer(Offer(**values), node, owner, self._functions(node) <= _SALE)
            for owner, node, values in found
            if not values.keys().isdisjoint(("price", "list_price", "availability", "url", "sku", "options"))
        ]

    def _functions(self, node: Node) -> set[str]:
        return {self._read(term, text) or "" for text in terms(node, "businessFunction")}

    def expiries(self, nodes: list[Node]) -> list[int]:
        """Return whether each of some rival offers or prices is open-ended, has an end, or has ended.

        A result must not change with the clock, so one has ended only if the page was changed later, or a rival starts.
        """
        periods = [self._period(node) for node in nodes]
        if not any(end for _, end in periods):
            return [OPEN] * len(nodes)
        latest = max([self._changed, *(start for start, _ in periods if start)])
        return [OPEN if end is None else ENDED if end < latest else ENDS for _, end in periods]

    def _period(self, node: Node) -> _Period:
        start = self._first(self._date, node, "validFrom", "availabilityStarts")
        end = self._first(self._date, node, "validThrough", "priceValidUntil", "availabilityEnds")
        return start and start.date(), end and end.date()

    @cached
    def _changed(self) -> date:
        """The last day on which the page says that it was changed."""
        page = self.page
        nodes = (node for format in ("json_ld", "microdata") for node in page.nodes(format))
        days = [self._first(self._date, node, "dateModified") for node in nodes]
        days.append(self._date(page.meta("article:modified_time", "og:updated_time") or ""))
        return max((day.date() for day in days if day), default=date.min)

    def _under(self, owner: Node) -> Iterator[tuple[Node, dict[str, Any]]]:
        seen = {owner}
        stack: list[tuple[Node, str | None]] = [
            (node, None) for node in reversed(owner.nodes("offers", "offer", "offerDetails"))
        ]
        while stack:
            node, currency = stack.pop()
            self._charge(_OFFER_COST)
            # A Demand, or an offer to buy, is what someone wants and not what they sell.
            if node not in seen and "Demand" not in node.types and "buy" not in self._functions(node):
                seen.add(node)
                if node not in self._offers:
                    self._offers[node] = self._offer(node)
                values = self._offers[node]
                yield node, {"currency": currency, **values} if currency else values
                if "offers" in node.properties:
                    stack += [(inner, values.get("currency", currency)) for inner in reversed(node.nodes("offers"))]

    def _first(self, read: Callable[[str], _Value | None], node: Node, *properties: str) -> _Value | None:
        if node.properties.keys().isdisjoint(properties):
            return None
        for text in node.texts(*properties):
            if (value := self._read(read, text)) is not None:
                return value
        return None

    def _read(self, read: Callable[[str], _Value | None], text: str) -> _Value | None:
        key = read.__name__, text, type(text)
        if key not in self._values:
            self._values[key] = read(text)
        value: _Value | None = self._values[key]
        return value

    def _member(self, read: Callable[[str], str | None], node: Node, name: str) -> str | None:
        if name not in node.properties:
            return None
        return next(filter(None, (self._read(read, text) for text in terms(node, name))), None)

    def _currency(self, text: str) -> str | None:
        return read_currency(text, self.page.locale)

    def _date(self, text: str) -> datetime | None:
        return read_date(text, self.page.locale or self.page.language)

    def _identity(self, node: Node) -> dict[str, Any]:
        return _filled(
            name=self._first(read_text, node, "name"),
            sku=self._first(read_text, node, "sku"),
            gtin=self._first(read_gtin, node, *GTINS),
            url=self._first(self.page.read_url, node, "url"),
        )

    def _offer(self, node: Node) -> dict[str, Any]:
        values = self._identity(node) | self._terms(node)
        if "seller" in node.properties or "offeredBy" in node.properties:
            values |= _filled(
                seller=next(filter(None, (read_text(name) for name, _ in names([node], "seller", "offeredBy"))), None)
            )
        for item in node.nodes("itemOffered") if "itemOffered" in node.properties else ():
            return self._variant(item) | values
        return values

    def _variant(self, variant: Node, varying: frozenset[str] = frozenset()) -> dict[str, Any]:
        options: dict[str, str] = {}
        for name in variant.properties:
            if name in _OPTIONS or name in varying:
                options.update((name, str(text)) for text, _ in list(names([variant], name))[:1])
        for extra in variant.nodes("additionalProperty"):
            if (label := extra.text("name")) and (value := extra.text("value")):
                options.setdefault(str(label), str(value))
        condition = self._member(read_condition, variant, "itemCondition")
        return self._identity(variant) | _filled(options=options or None, condition=condition)

    def _terms(self, node: Node) -> dict[str, Any]:
        """Return the fields of an offer that say what is asked: its prices, availability and condition."""
        current, compared, sale = self._specifications(node)
        holders = [node, *current]
        currencies = (self._first(self._currency, each, "priceCurrency", "currency") for each in holders + compared)
        stated = next(filter(None, currencies), None)
        price = self._price(holders, stated, "price", "lowPrice", "minPrice")
        list_price = self._price(compared, stated, "price")
        if price and sale and (reduced := self._price(sale, stated, "price")) and reduced[0] < price[0]:
            price, list_price = reduced, list_price or price
        if price and list_price and (list_price[0] <= price[0] or list_price[1] != price[1]):
            list_price = None
        high_price = self._price(holders, stated, "highPrice", "maxPrice")
        valid_until = self._first(self._date, node, "priceValidUntil", "validThrough")
        if current and not valid_until:
            valid_until = self._first(self._date, current[0], "validThrough")
        return _filled(
            price=price and price[0],
            currency=price[1] if price else stated,
            list_price=list_price and list_price[0],
            high_price=high_price and high_price[0],
            availability=self._member(read_availability, node, "availability"),
            condition=self._member(read_condition, node, "itemCondition"),
            valid_until=valid_until,
        )

    def _price(self, holders: list[Node], stated: str | None, *properties: str) -> _Price | None:
        """Return the first readable price among some nodes, with its currency."""
        for holder in holders:
            if not holder.properties.keys().isdisjoint(properties):
                currency = self._first(self._currency, holder, "priceCurrency", "currency") or stated
                for text in holder.texts(*properties):
                    self._charge(len(text))
                    if (price := read_declared_amount(text, currency, self.page.locale)) is not None:
                        return price, currency or currency_in(text, self.page.locale)
        return None

    def _specifications(self, offer: Node) -> tuple[list[Node], list[Node], list[Node]]:
        """Return the specifications of what is paid, best first; those shown for comparison; and those of a sale."""
        if "priceSpecification" not in offer.properties and not offer.nodes("price"):
            return [], [], []
        nodes = offer.nodes("priceSpecification", "price")
        nodes += [part for node in nodes for part in node.nodes("priceComponent") if "priceType" in part.properties]
        paid: dict[Node, set[str | None]] = {}  # with their kinds
        compared = []
        for node in nodes:
            kinds = {
                self._read(term, text) for name in ("priceType", "priceComponentType") for text in terms(node, name)
            }
            if node.is_a(_CHARGES) or kinds & _NOT_PAID:
                continue
            if kinds & _COMPARED:
                compared.append(node)
            else:
                paid[node] = kinds
        ranks: dict[Node, tuple[int, ...]] = {}
        sale = []
        for (node, kinds), expiry in zip(paid.items(), self._price_expiries(list(paid)), strict=True):
            is_over = expiry == ENDED
            is_conditional = "subscription" in kinds or self._is_conditional(node)
            is_net = (node.text("valueAddedTaxIncluded") or "").lower().endswith("false")
            ranks[node] = is_over, is_conditional, is_net, "saleprice" not in kinds, "regularprice" in kinds, expiry
            if not is_conditional:
                compared += [node] if "regularprice" in kinds else []
                sale += [node] if "saleprice" in kinds and not is_over else []
        return sorted(ranks, key=ranks.__getitem__), compared, sale

    def _price_expiries(self, specifications: list[Node]) -> list[int]:
        """Of prices for different periods, the one that the page shows holds, whatever the dates say."""
        if len(set(map(self._period, specifications))) < 2:
            return [OPEN] * len(specifications)
        shown = self.shown()
        prices = [self._price([node], None, "price") for node in specifications]
        expiries = [OPEN if price and price[0] == shown else ENDED for price in prices]
        return expiries if OPEN in expiries else self.expiries(specifications)

    def _is_conditional(self, specification: Node) -> bool:
        least = (self._first(read_amount, amount, "minValue") for amount in specification.nodes("eligibleQuantity"))
        return any(name in specification.properties for name in _CONDITIONAL) or any((each or 0) > 1 for each in least)


def _filled(**values: object) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}
