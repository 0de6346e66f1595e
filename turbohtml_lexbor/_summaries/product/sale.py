"""The terms on which the product is sold: the offer that counts, held against what the page shows."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Any
from urllib.parse import unquote_plus

from ..._entities import Node
from ..._values.currencies import currency_in, read_currency
from ..._values.locales import conventions
from ..._values.prices import read_amount
from ..._vocabulary.schemaorg import family
from ..cached import cached
from ..fields import SELECTOR, Fields
from ..page import SourcedText, split_url
from ..records import Offer
from ..subject import Subject
from ..visible import marks
from . import details, labels, price
from .amounts import VisiblePrice
from .offers import Offers
from .shop import Shop
from .terms import GONE

PRICE_METAS = (
    "product:sale_price:amount",
    "product:price:amount",
    "og:price:amount",
    "og:product:price:amount",
    "product:price",
    "og:price",
)
_CARD_METAS = (("twitter:label1", "twitter:data1"), ("twitter:label2", "twitter:data2"))
_NEW = (None, "NewCondition")
_LIST_PRICE_METAS = ("product:original_price:amount", "og:price:standard_amount")
_CURRENCY_METAS = (
    "product:price:currency",
    "og:price:currency",
    "og:product:price:currency",
    "product:sale_price:currency",
)


class Sale:
    def __init__(self, shop: Shop, subject: Subject) -> None:
        self.shop = shop
        self.page = shop.page
        self.subject = subject
        self.offer: Offer | None = None  # the one that counts
        self.format = ""  # of that offer
        self.variant: Node | None = None  # whose offer it is

    @cached
    def stray_offers(self) -> list[Node]:
        """The page's one offer that belongs to nothing, as when markup closes the product's element too early."""
        kinds = family("Offer")
        found = [node for form in ("json_ld", "microdata") for node in self.page.find(form, kinds) if not node.parent]
        return found if len(found) == 1 and not found[0].id else []

    @cached
    def shown(self) -> tuple[VisiblePrice, VisiblePrice | None] | None:
        return price.shown_price(self.shop)

    def fill(self, fields: Fields) -> None:
        """Fill the price, the list price, the currency and the offers, and what else the chosen offer says."""
        groups = self._groups()
        offers: list[Offer] = []
        for offer, members, format in groups:
            if self.offer is None:
                self.offer, offers, self.format = offer, members, format
            if offer.price in (None, 0, self.offer.price):
                fields.set("currency", offer.currency, format)
                fields.set("condition", offer.condition, format)
            for other in (offer, *members) if offer.high_price is not None else (offer,):
                fields.set("availability", other.availability, format)
        stated = self.page.metas(*_CURRENCY_METAS), details.loose_property(self.shop, "priceCurrency")
        fields.fill("currency", lambda text: read_currency(text, self.page.locale), *stated)
        for name in ("price", "list_price"):
            if name in self.page.selections:
                self._fill_selected(fields, name)
        self._fill_price(fields, offers, groups)
        fields.set("offers", offers, self.format)

    def _groups(self) -> list[tuple[Offer, list[Offer], str]]:
        """The offers of each description of the product, with the one of them that counts. The best comes first."""
        reader = Offers(self.page)
        groups: list[tuple[Offer, list[Offer], str]] = []
        for node in self._sellers():
            if offers := reader.of(node):
                groups.append((self._choose(offers), offers, node.format))
        # A price of zero is often a template's blank, so it yields to any other.
        if len(groups) > 1:
            first = groups[0][2]
            groups.sort(key=lambda group: (not group[0].price, group[2] != first, -self._selection(group[0])))
        if groups and (owner := reader.owners[id(groups[0][0])]) not in self.subject:
            self.variant = None if owner in self.stray_offers else owner
        return groups

    def _sellers(self) -> Iterator[Node]:
        yield from self.subject
        yield from self.stray_offers

    def _choose(self, offers: list[Offer]) -> Offer:
        """The offer that the address selects; else new before used, to be had before sold out, and shown before not."""
        if len(offers) == 1:
            return offers[0]
        prices = frozenset(offer.price for offer in offers if offer.price)
        shown = self._shown_among(prices) if len(prices) > 1 else None

        used = {offer.price for offer in offers if offer.condition not in _NEW}
        local = conventions(self.page.locale).currency

        def rank(offer: Offer) -> tuple[int, ...]:
            is_shown = offer.price == shown
            is_range = offer.high_price is not None
            is_used = (offer.price in used if is_range else offer.condition not in _NEW) and not is_shown
            is_gone = offer.availability in GONE
            return (
                offer.price is None,
                not offer.price,
                -self._selection(offer),
                is_used,
                is_gone,
                not (is_shown or is_range),
                local is not None and offer.currency != local,
            )

        return min(offers, key=rank)

    def _shown_among(self, prices: frozenset[Decimal]) -> Decimal | None:
        return self.shown[0].value if self.shown and self.shown[0].value in prices else None

    @cached
    def _parameters(self) -> dict[str, str]:
        """Those of the page's addresses. The one that it was fetched by comes last, and so overrules the canonical."""
        queries = [query for _, _, query in self.page.urls] + [self.page.base_url or ""]
        return {name: value for query in queries for name, value in _parameters_of(query).items()}

    @cached
    def _address_parts(self) -> set[str]:
        return {*self._parameters.values(), *(path.rpartition("/")[2] for _, path, _ in self.page.urls)}

    def _selection(self, offer: Offer) -> int:
        """How surely the page's address names this offer, from 0."""
        _, path, query = split_url(offer.url or "")
        own = _parameters_of(offer.url or "") if self._parameters else {}
        agreeing = [value == self._parameters[name] for name, value in own.items() if name in self._parameters]
        if agreeing and all(agreeing):
            return 1 + len(agreeing) + (len(agreeing) == len(own))
        if offer.sku and offer.sku in self._address_parts:
            return 3
        return bool(offer.url and not query and self.page.urls and path == self.page.urls[-1][1])

    def _declared(self, fields: Fields) -> Iterator[tuple[Decimal, str | None, str]]:
        if self.offer and self.offer.price:
            yield self.offer.price, self.offer.currency, self.format
        yield from self._amounts(fields, self.page.metas(*PRICE_METAS))
        yield from self._amounts(fields, details.loose_property(self.shop, "price"))
        yield from self._amounts(fields, self._card_prices())

    def _card_prices(self) -> Iterator[SourcedText]:
        """The data of a Twitter card that is labelled as the price."""
        for label, data in _CARD_METAS:
            if (text := self.page.meta(label)) and labels.BEFORE.kinds(text) == labels.A_PRICE:
                yield from self.page.metas(data)

    def _amounts(self, fields: Fields, candidates: Iterable[SourcedText]) -> Iterator[tuple[Decimal, str | None, str]]:
        for text, source in candidates:
            if amount := read_amount(text, fields.values.get("currency"), self.page.locale):
                yield amount, currency_in(text, self.page.locale), source

    def _fill_price(self, fields: Fields, offers: list[Offer], groups: list[tuple[Offer, list[Offer], str]]) -> None:
        shown = None
        if declared := next(self._declared(fields), None):
            amount, currency, source = declared
            shown = price.check_declared(self.shop, amount, fields.values.get("currency", currency))
            if shown and shown[0].value != amount:
                is_misread = price.digits_of(amount) == price.digits_of(shown[0].value)
                source = source if is_misread or self._correct(offers, *shown) else "html"
                if is_misread:
                    _move_point(offers, amount, shown[0].value)
                amount = shown[0].value
            fields.set("price", amount, source)
            fields.set("currency", currency, source)
        elif self.offer and self.offer.price == 0 and self.offer.availability in GONE:
            pass  # what is sold out has no price
        elif shown := self.shown:
            fields.set("price", shown[0].value, "html")
        elif self.offer and self.offer.price == 0 and price.is_free(self.shop):
            fields.set("price", self.offer.price, self.format)
        if shown:
            fields.set("currency", shown[0].currency, "html")

        paid = fields.values.get("price")
        for former, source in self._list_prices(fields, groups, shown):
            if former and (paid is None or former > paid):
                fields.set("list_price", former, source)
                break

    def _list_prices(
        self,
        fields: Fields,
        groups: list[tuple[Offer, list[Offer], str]],
        shown: tuple[VisiblePrice, VisiblePrice | None] | None,
    ) -> Iterator[tuple[Decimal | None, str]]:
        paid = fields.values.get("price")
        yield from ((offer.list_price, format) for offer, _, format in groups if offer.price in (None, paid))
        is_on_sale = self.page.meta(PRICE_METAS[0]) is not None
        metas = self.page.metas(*_LIST_PRICE_METAS, *(PRICE_METAS[1:] if is_on_sale else ()))
        yield from ((amount, source) for amount, _, source in self._amounts(fields, metas))
        if shown and shown[1] and shown[0].value == paid:
            yield shown[1].value, "html"

    def _correct(self, offers: list[Offer], shown: VisiblePrice, former: VisiblePrice | None) -> bool:
        """Give the chosen offer the price that the page shows, unless another offer has it. Returns whether one has."""
        if any(offer.price == shown.value for offer in offers):
            return True
        for index, offer in enumerate(offers):
            if offer is self.offer:
                offers[index] = _changed(offer, price=shown.value, list_price=former.value if former else None)
        return False

    def _fill_selected(self, fields: Fields, name: str) -> None:
        """Read an amount from the element that the caller named, which may hold the former price too."""
        elements = self.page.selected(name)
        if elements:
            elements[0].outline.assume(marks.PRICE)
        for element in elements:
            attributes = (
                ("content", "value") if element.size else ("content", "value", "data-price", "data-price-amount")
            )
            written = [(text, SELECTOR) for text in map(element.get, attributes) if text]
            amount, currency, _ = next(self._amounts(fields, written), (None, None, ""))
            if amount is None and (shown := price.price_in(self.page, element, is_former=name == "list_price")):
                amount, currency = shown.value, shown.currency
            if amount is not None:
                fields.set(name, amount, SELECTOR)
                # The amount is in the currency of its own sign, whatever the metadata has.
                if name == "price" and currency and "currency" not in self.page.selections:
                    fields.values["currency"], fields.sources["currency"] = currency, SELECTOR
                return


def _parameters_of(url: str) -> dict[str, str]:
    """Those of the query, decoded, and under "#" the fragment, in which some shops name the variant."""
    address, _, fragment = url.partition("#")
    query = address.partition("?")[2]
    pairs = (pair.partition("=") for pair in query.split("&") if pair and not pair.startswith("utm_"))
    found = {unquote_plus(name): unquote_plus(value) for name, _, value in pairs}
    return {**found, "#": fragment} if "/" in fragment or any(map(str.isdigit, fragment)) else found


def _move_point(offers: list[Offer], declared: Decimal, shown: Decimal) -> None:
    offers[:] = [_changed(offer, price=shown) if offer.price == declared else offer for offer in offers]


def _changed(offer: Offer, **changes: Any) -> Offer:
    return Offer(**{**vars(offer), **changes})
