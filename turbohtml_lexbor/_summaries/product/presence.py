"""The evidence that a page is about one product, and is not a category, a basket or an article."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..._entities import ITEM_FORMATS
from ..._vocabulary.schemaorg import family
from ..features import METADATA_ONLY
from ..pool import Pool, Scale
from ..ranker import Model
from ..subject import Subject
from ..visible import marks
from . import shop as phrases
from .enumerations import GONE
from .offers import GTINS
from .price import PRICE_METAS, VisiblePrices
from .shop import CLOSE, LONG_NUMBER, LONGEST_LABEL, PHRASES, UNRELATED, Shop, signs
from .stock import statements

PRESENCE = Model("product page", sure=0.95, least=0.5)

_EDITORIAL = family("Article") | family("Recipe")
_LISTS = frozenset(["CollectionPage", "SearchResultsPage", "OfferCatalog"])
_PRODUCT_PATH = re.compile(r"(?i)/(?:produ[ck]t[^/]{0,8}|produits?|prodott[oi]|p|pd|dp|ip|itm|items?)[/.?]")
_IDENTIFIERS = frozenset(["sku", "mpn", "productID", "productGroupID", *GTINS])
_LISTING_PATH = re.compile(
    r"(?i)/(?:collections?|[ck]ategor[^/]{0,4}|product-category|c|b|s|search|browse|tags?|sb\d)(?:/|$)|/shop$"
)
_FIRST_AMOUNTS = 3
_NAMED = 0.9  # the likeness at which a title is a product's name

_LIKENESS = Scale("declares a product whose name has {} tenths in common with the title", 3, 6, 9)
_PRODUCTS = Scale("declares {} products", 2, 3, 6)
_PRICE = Scale("shows a price for it with a confidence of {} tenths", 3, 7)
_PRICES = Scale("shows {} amounts of money", 1, 4, 12, 30)
_LISTING = Scale("has {} phrase{s} such as Sort by", 1, 2, 4)


def presence_candidates(shown: VisiblePrices, subject: Subject, has_stray_offer: bool) -> Iterator[Pool]:
    """Yield the one candidate, that the page has a product: first by its metadata, and then by what it shows."""
    shop, page, pool = shown.shop, shown.shop.page, Pool()
    features = list(_declared(shop, subject, has_stray_offer))
    is_declared = subject.main is not None or has_stray_offer or page.meta(*PRICE_METAS) is not None
    entry = pool.add(True, True, "html", None, features)
    if subject.main:
        pool.context = METADATA_ONLY
        yield pool
    pool.context = ()
    entry.features.update(_shown(shown, is_declared))
    yield pool


def _declared(shop: Shop, subject: Subject, has_stray_offer: bool) -> Iterator[str]:
    page, main = shop.page, subject.main
    if main:
        yield "declares a product"
        likeness = 0.0
        if (name := main.text("name")) and (page.title or page.headings):
            likeness = 1 if name in page.title_parts or name in page.headings else subject.likeness(main)
            yield _LIKENESS(10 * likeness)
            if len(rivals := subject.rivals(main.format)) > 1:
                yield _PRODUCTS(len({node.text("name") for node in rivals}))
            elif likeness < _NAMED and not page.headings:  # Scripts will draw the page, and set its title.
                yield "declares one product, and has no heading"
        if subject.is_aside(main):
            yield "declares its product as an entry of a list"
        if not main.properties.keys().isdisjoint(_IDENTIFIERS):
            yield "declares a product with a code"
        if place := subject.url_agreement(main):
            yield "declares a product with the page's URL" if place > 0 else "declares a product with another URL"
        offers = main.nodes("offers")
        if not offers and "hasVariant" not in main.properties and "aggregateRating" in main.properties:
            yield "declares a product with a rating and no offer"
        elif offers and "AggregateOffer" not in offers[0].types:
            yield "declares a product with an offer of its own"
            yield from ["declares an offer of the product that its title names"] * (likeness >= _NAMED)
        elif offers and main.properties.keys().isdisjoint(_IDENTIFIERS):
            yield "declares only a range of prices"
    elif any(page.find(format, page.types) for format in ITEM_FORMATS):
        yield "declares only other pages' products"
    if has_stray_offer:
        yield "declares an offer"
    kind = (page.meta("og:type") or "").lower().removeprefix("og:")
    if kind in ("product", "product.item"):
        yield "is a product to OpenGraph"
    elif kind in ("article", "product.group"):
        yield f"is {'an article' if kind == 'article' else 'a group of products'} to OpenGraph"
    if page.meta(*PRICE_METAS):
        yield "has an OpenGraph price"
    if page.find("json_ld", _EDITORIAL) and not (main and main.is_a(_EDITORIAL)):
        yield "declares an article or a recipe"
    if page.find("json_ld", _LISTS):
        yield "declares a collection"
    for _, path, _ in page.urls[-1:]:
        if _LISTING_PATH.search(path) and not _PRODUCT_PATH.search(path):
            yield "has a URL like a category's"
        elif _PRODUCT_PATH.search(path) or LONG_NUMBER.search(path):
            yield "has a URL like a product's"


def _shown(shown: VisiblePrices, is_declared: bool) -> Iterator[str]:
    shop = shown.shop
    price, confidence = shown.best
    buttons = shop.buy_buttons
    nearest = [button.text for button in buttons if button.distance == buttons[0].distance]
    has_button = 0 < len(nearest) <= len(set(nearest)) + 2  # A list of products repeats its button many times.
    has_code = any(shop.labelled(phrases.SKU | phrases.GTIN)) or bool(shop.marked(marks.SKU, longest=LONGEST_LABEL))
    has_seller = bool(shop.controls(phrases.SELLER))
    states = [
        state
        for state, span, _ in statements(shop)
        if span.element.distance <= CLOSE and not span.element.within & marks.HIDDEN
    ]
    is_gone = any(state in GONE for state in states)
    yield from ["has one buy button of its own"] * has_button
    yield from ["shows a product code"] * has_code
    yield from ["has a way to the seller"] * has_seller
    if states:
        yield "says by its heading that it is sold out" if is_gone else "states its stock by its heading"
    if price and shop.heading:
        yield _PRICE(10 * confidence)
        if has_button or has_code or has_seller or states:
            yield "shows a price and a sign that it is for sale"
        removers = shop.controls(phrases.REMOVE)
        if any(
            abs(each.start - price.start) <= LONGEST_LABEL and each.distance <= price.element.distance
            for each in removers
        ):
            yield "has a Remove button beside its price"
    elif not is_declared:
        yield "neither declares nor shows a price"
    if is_gone and not price and (has_code or buttons or shop.alerts or shop.marked(marks.STOCK | marks.GALLERY)):
        yield "is sold out, with other marks of a shop"
    numbers = shop.visible.numbers(UNRELATED, beside=signs())
    if numbers or not is_declared:
        yield _PRICES(len(numbers))
    first = [number for number in numbers if number.start > shop.centre][:_FIRST_AMOUNTS]
    if len(first) == _FIRST_AMOUNTS and not any(shop.is_own(number.element, number.start) for number in first):
        yield "shows only other products' prices under its heading"
    yield from ["has no buy button at all"] * (not (is_declared or buttons or shop.has(phrases.BUY)))
    yield _LISTING(len(shop.phrases(phrases.LISTING)))
    title = shop.heading.text if shop.heading else ""
    for kind, start, end in PHRASES.search(title)[:1]:
        if kind & phrases.BASKET and start == 0 and not any(map(str.isalpha, title[end:].partition("(")[0])):
            yield "has the heading of a basket"
