"""A product's offers, from `Offer`, `AggregateOffer`, price specifications and variants."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import islice

from .._things import Node
from .._values.currencies import currency_in, read_currency
from .._values.prices import read_amount
from .._values.text import folded
from ._fields import first, names, read_text, texts
from ._page import Reading
from ._records import Offer

_STATES = """BackOrder Discontinued InStock InStoreOnly LimitedAvailability MadeToOrder OnlineOnly OutOfStock PreOrder
    PreSale Reserved SoldOut"""
_AVAILABILITY = {state.lower(): state for state in _STATES.split()} | {
    "available": "InStock",
    "availablefororder": "BackOrder",
    "notavailable": "OutOfStock",
    "oos": "OutOfStock",
    "unavailable": "OutOfStock",
}
# Prices that are shown for comparison, and charges that are not the product's price.
_OTHER_PRICES = frozenset(["listprice", "strikethroughprice", "msrp", "srp", "invoiceprice", "minimumadvertisedprice"])
_CHARGES = frozenset(["DeliveryChargeSpecification", "PaymentChargeSpecification"])
_MOST_OFFERS = 1000
_LONGEST = 2048  # of a text that every offer may repeat


def _term(text: str) -> str:
    return folded(text[-100:].rstrip("/").rpartition("/")[2].rpartition(":")[2]).replace("_", "")


def read_availability(text: str) -> str | None:
    return _AVAILABILITY.get(_term(text))


def _terms(node: Node, name: str) -> Iterator[str]:
    """An enumeration's member is written as text or as a reference."""
    return (_term(value.strip() if isinstance(value, str) else value.id or "") for value in node.values(name))


def _price(holders: list[Node], *properties: str) -> tuple[Decimal | None, str | None]:
    """The first readable price among an offer and its price specifications, with its currency."""
    stated = first(read_currency, texts(holders, "priceCurrency", "currency"))
    for holder in holders:
        currency = first(read_currency, texts([holder], "priceCurrency", "currency")) or stated
        for text in holder.texts(*properties):
            if (price := read_amount(text, currency)) is not None:
                return price, currency or currency_in(text)
    return None, stated


def _specifications(offer: Node) -> list[Node]:
    current = [
        node
        for node in offer.nodes("priceSpecification", "price")[:5]
        if not node.is_a(_CHARGES) and _OTHER_PRICES.isdisjoint(_terms(node, "priceType"))
    ]
    # A price for members or by the kilogram is the last resort.
    return sorted(
        current, key=lambda node: "validForMemberTier" in node.properties or "referenceQuantity" in node.properties
    )


def _short(text: str | None) -> str | None:
    return read_text(text) if text and len(text) <= _LONGEST else None


def _offer(page: Reading, node: Node, product: Node) -> Offer:
    holders = [node, *_specifications(node)]
    price, currency = _price(holders, "price", "lowPrice", "minPrice")
    own = node is not product
    return Offer(
        price=price,
        currency=currency,
        availability=next(filter(None, map(_AVAILABILITY.get, _terms(node, "availability"))), None),
        sku=_short(node.text("sku")) if own else None,
        url=_short(first(page.read_url, texts([node], "url"))) if own else None,
        seller=first(_short, islice(names([node], "seller", "offeredBy"), 3)),
        high_price=_price(holders, "highPrice", "maxPrice")[0],
    )


def variants(page: Reading, group: Node) -> list[Node]:
    """The products of a group, whether it names them or they name it."""
    if "hasVariant" in group.properties or "ProductGroup" not in group.types:
        return group.nodes("hasVariant")
    return [node for node in page.nodes(group.format) if group in node.properties.get("isVariantOf", ())][:_MOST_OFFERS]


def read_offers(page: Reading, product: Node) -> list[Offer]:
    """The product's offers and then its variants', in the page's order. An `AggregateOffer` precedes its members."""
    offers: list[Offer] = []
    seen = {product}
    for owner in (product, *variants(page, product)):
        sku = _short(owner.text("sku")) if owner is not product else None
        url = _short(first(page.read_url, texts([owner], "url"))) if owner is not product else None
        stack: list[tuple[Node, str | None]] = [
            (node, None) for node in owner.nodes("offers", "offer", "offerDetails")[::-1]
        ]
        while stack and len(seen) <= _MOST_OFFERS:
            node, currency = stack.pop()
            if node not in seen:
                seen.add(node)
                offer = _offer(page, node, product)
                offers.append(
                    replace(offer, currency=offer.currency or currency, sku=offer.sku or sku, url=offer.url or url)
                )
                stack += [(inner, offers[-1].currency) for inner in node.nodes("offers")[::-1]]
    if all(offer.price is None for offer in offers):
        offers.append(_offer(page, product, product))  # h-product, and sloppy Microdata, have the price on the product
    return [offer for offer in offers if offer.price is not None or offer.availability or offer.url or offer.sku]
