"""`product`: the price, identifiers and offers of the page's product."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from .._base.aliases import HTML
from .._base.limits import Limits
from .._document import Document
from .._things import Node
from .._values.currencies import currency_in, read_currency
from .._values.numbers import read_count
from .._values.prices import read_amount
from .._vocabulary.schemaorg import family
from ._fields import (
    DESCRIPTION_METAS,
    Fields,
    fill_image,
    fill_rating,
    names,
    ratings,
    read_text,
    texts,
)
from ._offers import read_availability, read_offers, variants
from ._page import Reading, split_url
from ._product_html import loose_property, sells_one_thing, shown_price, shown_sku
from ._records import Offer, Product
from ._subject import Subject
from ._titles import Titles

_PRICE_METAS = (
    "product:sale_price:amount",
    "product:price:amount",
    "og:price:amount",
    "og:product:price:amount",
    "product:price",
    "og:price",
)
_CURRENCY_METAS = (
    "product:price:currency",
    "og:price:currency",
    "og:product:price:currency",
    "product:sale_price:currency",
)
_GTINS = ("gtin", "gtin13", "gtin14", "gtin12", "gtin8", "ean", "isbn")
_SKU_LABEL = re.compile(r"(?:sku ?[:#]|[^\W\d][^\d:]{1,24}: )\s?", re.IGNORECASE)


def product(
    page: Document | HTML, *, base_url: str | None = None, encoding: str | None = None, limits: Limits | None = None
) -> Product | None:
    """The page's main product, with its gaps filled from the other formats and from plain HTML.

    A page that declares no product or price still has one if it shows a price under its heading, with a buy button or
    a product code. Otherwise the result is None. With `base_url`, URLs are absolute.
    """
    source = Reading(page, base_url, encoding, limits)
    subject = Subject(source, family("Product"), ("offers", "hasVariant", "sku", "description"))
    if subject.main is None and not _is_for_sale(source):
        return None
    fields = Fields(source)
    titles = Titles(source)
    fields.fill("name", read_text, texts(subject, "name"))
    if fields.is_open("name") and (title := titles.choose([])):
        fields.set("name", *title)
    chosen = _fill_offers(fields, source, subject)

    def described() -> Iterator[Node]:
        """The product, the variant whose offer was chosen, and the group that the product is a variant of."""
        for node in subject:
            yield node
            if chosen and chosen.sku:
                yield from [variant for variant in variants(source, node) if variant.text("sku") == chosen.sku][:1]
            yield from node.nodes("isVariantOf")[:1]

    offered = [(chosen.sku, fields.sources["offers"])] if chosen and chosen.sku else []
    fields.fill(
        "sku",
        _read_sku,
        texts(subject, "sku"),
        offered,
        source.metas("product:retailer_item_id", "product:sku", "og:sku"),
    )
    fields.fill(
        "sku",
        _read_sku,
        loose_property(source, "sku"),
        texts(subject, "productID", "productGroupID", "identifier"),
    )
    fields.fill("sku", _read_sku, shown_sku(source))
    gtin_metas = source.metas("product:gtin", "product:ean", "product:upc", "product:isbn", "og:upc", "og:ean")
    fields.fill("gtin", _read_gtin, texts(described(), *_GTINS), texts(_only_offers(subject), *_GTINS), gtin_metas)
    brands = names(described(), "brand"), source.metas("product:brand", "og:brand"), names(described(), "manufacturer")
    fields.fill("brand", read_text, *brands)
    fill_image(fields, source, described())
    fields.fill("url", source.read_url, texts(subject, "url"), source.own_urls())
    fields.fill("description", read_text, texts(described(), "description"), source.metas(*DESCRIPTION_METAS))
    fill_rating(fields, described())
    fields.fill("review_count", read_count, texts(ratings(described()), "reviewCount", "ratingCount"))
    return Product(**fields.values, sources=fields.sources)


def _is_for_sale(page: Reading) -> bool:
    kind = (page.meta("og:type") or "").lower().removeprefix("og:")
    if kind in ("product", "product.item", "product.group") or page.meta(*_PRICE_METAS) or _stray_offers(page):
        return True
    if kind == "article":
        return False
    return (sells_one_thing(page) or any(shown_sku(page))) and any(shown_price(page))


def _stray_offers(page: Reading) -> list[Node]:
    """The page's one offer that belongs to nothing, as when markup closes the product's element too early."""
    offers = family("Offer")
    found = [
        node
        for format in ("json_ld", "microdata")
        for node in page.nodes(format)
        if not node.parent and node.is_a(offers)
    ]
    return found if len(found) == 1 and not found[0].id else []


def _only_offers(nodes: Iterable[Node]) -> Iterator[Node]:
    for node in nodes:
        if len(offers := node.nodes("offers")) == 1:
            yield offers[0]


def _choose_offer(page: Reading, offers: list[Offer]) -> Offer:
    """The offer that the page's address selects, or else the first that can be bought."""
    queries = {query for _, _, query in page.addresses if query}

    def rank(offer: Offer) -> tuple[bool, bool, bool, bool]:
        is_selected = bool(offer.url) and split_url(offer.url or "")[2] in queries
        is_gone = offer.availability in ("OutOfStock", "SoldOut", "Discontinued")
        return offer.price is None, not offer.price, not is_selected, is_gone

    return min(offers, key=rank)


def _fill_offers(fields: Fields, page: Reading, subject: Subject) -> Offer | None:
    def every() -> Iterator[tuple[list[Offer], str]]:
        for node in subject:
            yield read_offers(page, node), node.format
        for node in _stray_offers(page):
            yield read_offers(page, node), node.format

    groups: list[tuple[Offer, list[Offer], str]] = []
    for offers, format in every():
        if offers:
            groups.append((_choose_offer(page, offers), offers, format))
            if groups[-1][0].price and any(offer.availability for offer, _, _ in groups):
                break
    # A price of zero is often a template's blank, so it yields to any other.
    groups.sort(key=lambda group: (not group[0].price, group[0].price is None))
    for offer, offers, format in groups:
        fields.set("offers", offers, format)
        fields.set("price", offer.price or None, format)
        if offer.price in (None, 0, fields.values.get("price")):
            fields.set("currency", offer.currency, format)
        for other in (offer, *offers) if offer.high_price is not None else (offer,):
            fields.set("availability", other.availability, format)
    fields.fill("currency", read_currency, page.metas(*_CURRENCY_METAS), loose_property(page, "priceCurrency"))
    currency = fields.values.get("currency")
    for candidates in (
        page.metas(*_PRICE_METAS),
        loose_property(page, "price"),
        () if groups and groups[0][0].price == 0 else shown_price(page),
    ):
        for text, source in () if "price" in fields.values else candidates:
            if price := read_amount(text, currency):
                fields.set("price", price, source)
                fields.set("currency", currency_in(text), source)
                break
    if groups:
        fields.set("price", groups[0][0].price, groups[0][2])
    stock = page.metas("product:availability", "og:availability")
    fields.fill("availability", read_availability, stock, loose_property(page, "availability"))
    return groups[0][0] if groups else None


def _read_sku(text: str) -> str | None:
    if label := _SKU_LABEL.match(text):
        text = text[label.end() :]
    return read_text(text) if len(text) <= 100 else None


def _read_gtin(text: str) -> str | None:
    digits = text.replace(" ", "").replace("-", "")
    return (
        str(digits)
        if digits.isascii() and digits.isdigit() and len(digits) in (8, 12, 13, 14) and int(digits)
        else None
    )
