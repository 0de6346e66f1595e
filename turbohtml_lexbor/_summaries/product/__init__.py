"""`product` and `products`: the prices, identifiers and offers of what a page sells."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from decimal import Decimal
from functools import partial

from ..._base.limits import Limits
from ..._display import RecordList
from ..._entities import ITEM_FORMATS, Node
from ..._html.inputs import PageInput
from ..._values.currencies import read_currency
from ..._values.gtins import read_gtin
from ..._values.numbers import read_count, usual_arithmetic
from ..._values.text import folded
from ..._vocabulary.schemaorg import family
from ..breadcrumbs import breadcrumbs, read_trail
from ..fields import DESCRIPTION_METAS, SELECTOR, Fields, declared_images, ratings, read_score, read_text, texts, urls
from ..obstacles import find_obstacle
from ..page import PageView, SourcedText
from ..records import Offer, Product, ProductField
from ..subject import Subject, without_variants
from ..titles import TITLE, title_candidates
from ..visible import marks
from ..visible.outline import VisibleElement
from . import codes, shown
from .brand import BRAND, BrandSearch, declared_brands, read_brand
from .codes import CODE, in_metas, in_nodes, read_code
from .currency import CURRENCY, currency_candidates, declared_currencies
from .enumerations import read_availability, read_condition, terms
from .offers import GTINS, OfferReader
from .presence import PRESENCE, presence_candidates
from .price import PRICE, PriceSearch, VisiblePrices, paid_amount, selected_price
from .sale import Sale
from .shop import GTIN, MPN, Shop
from .stock import STOCK, stock_candidates

TYPES = family("Product")

_OFFERS = family("Offer")
_GTIN_METAS = ("product:gtin", "product:ean", "product:upc", "product:isbn", "og:upc", "og:ean")


def product(
    page: PageInput,
    *,
    base_url: str | None = None,
    encoding: str | None = None,
    limits: Limits | None = None,
    locale: str | None = None,
    selectors: Mapping[ProductField, str] | None = None,
) -> Product | None:
    """Return the page's main product, with its gaps filled from the other formats and from what the page shows.

    A page that declares no product still has one if it shows one for sale. A category, a basket, an article and an
    obstacle such as a bot check have none. With `base_url`, URLs are absolute.

    `locale`, such as "de-DE", settles separators, the order of a date and "$". `selectors` maps a field to the CSS
    selector of the element that has it, as in `{"price": "#now"}`. One that matches nothing leaves its field None.
    """
    view = PageView(
        page,
        base_url,
        encoding,
        limits,
        rules=marks.SHOP,
        types=TYPES,
        locale=locale,
        selectors=selectors,
        record=Product,
    )
    return read_product(Fields(view))


def products(
    page: PageInput,
    *,
    base_url: str | None = None,
    encoding: str | None = None,
    limits: Limits | None = None,
    locale: str | None = None,
) -> RecordList[Product]:
    """Return every product that the page declares, as a category page does, in page order with JSON-LD first.

    Each has only what its own markup says, so nothing is ranked. A group stands for its variants, which are its
    `offers`, and a product that is declared twice is listed once.
    """
    view = PageView(page, base_url, encoding, limits, rules=marks.SHOP, types=TYPES, locale=locale)
    reader = OfferReader(view)
    found: RecordList[Product] = RecordList()
    seen: dict[str, list[Product]] = {}
    for format in () if find_obstacle(view) else ITEM_FORMATS:
        for node in without_variants(view.find(format, TYPES)):
            each = _declared_product(reader, node)
            namesakes = seen.setdefault(folded(each.name or each.url or each.sku or ""), [])
            if (each.name or each.url or each.sku or each.offers) and not any(
                _may_be_same(each, other) for other in namesakes[-8:]
            ):
                namesakes.append(each)
                found.append(each)
    return found


def _may_be_same(one: Product, other: Product) -> bool:
    pairs = (one.url, other.url), (one.sku, other.sku), (one.price, other.price)
    return all(ours is None or theirs is None or ours == theirs for ours, theirs in pairs)


def _declared_product(reader: OfferReader, node: Node) -> Product:
    page, fields = reader.page, Fields(reader.page)
    sale = Sale(reader, [node])
    offer = sale.chosen.offer if sale.chosen else Offer()
    entry = [node.parent] if node.parent and "ListItem" in node.parent.types else []
    fields.fill("name", str, texts([node, *entry], "name"))
    fields.fill("url", page.read_url, texts([node, *entry], "url"), [(offer.url or "", node.format)])
    fields.fill("sku", read_code, texts([node], "sku"), [(offer.sku or "", node.format)], texts([node], "productID"))
    fields.fill("gtin", read_gtin, texts([node], *GTINS), [(offer.gtin or "", node.format)])
    fields.fill("mpn", read_code, texts([node], "mpn"))
    makers = (found[:2] for name in ("brand", "manufacturer") for found in declared_brands(page, [node], name, ""))
    fields.fill("brand", read_brand, makers)
    fields.set("price", offer.price or None, node.format)
    for name in ("list_price", "currency", "availability", "condition"):
        fields.set(name, getattr(offer, name), node.format)
    fields.set("offers", [declared.offer for declared in sale.offers], node.format)
    fields.fill("image", page.read_url, urls([node, *entry], "image", "photo", "thumbnailUrl"))
    _fill_declared(fields, [node])
    return Product(**fields.values, sources=fields.sources)


def open_sale(page: PageView) -> tuple[Subject, VisiblePrices, Sale]:
    """Return the page's main product, the prices that the page shows, and the offers that it declares."""
    subject = Subject(page, TYPES, ("offers", "hasVariant", "sku", "description"))
    prices = VisiblePrices(Shop(page, subject.main is not None))
    reader = OfferReader(page, lambda: best.value if (best := prices.best[0]) else None)
    return subject, prices, Sale(reader, [*subject, *_stray_offers(page)])


def _stray_offers(page: PageView) -> list[Node]:
    """Return the page's one offer that belongs to nothing, as when markup closes the product's element too early."""
    found = [node for format in ("json_ld", "microdata") for node in page.find(format, _OFFERS) if not node.parent]
    return found if len(found) == 1 and not found[0].id else []


@usual_arithmetic()
def read_product(fields: Fields) -> Product | None:
    page = fields.page
    if not page.has_selection and find_obstacle(page):
        return None
    subject, prices, sale = open_sale(page)
    shop = prices.shop
    stages = presence_candidates(prices, subject, subject.main is None and sale.chosen is not None)
    is_present = page.has_selection or fields.choose("product page", PRESENCE, stages)[0] is not None
    if not is_present and not fields.recorded:
        return None
    owner = sale.chosen.owner if sale.chosen else None
    variant = owner if owner and owner not in subject and not owner.is_a(_OFFERS) else None
    described: list[Node] = []  # the product, the variant whose offer was chosen, and the group that it belongs to
    for node in subject:
        described += [node, *([variant] if variant and not described else []), *node.nodes("isVariantOf")[:1]]
    described = list(dict.fromkeys(described))

    fields.rank("name", TITLE, title_candidates(page, subject, "the product's name"))
    name = fields.values.get("name") or ""
    stock = stock_candidates(shop, sale, _fill_sale(fields, prices, sale))
    fields.rank("availability", STOCK, stock, read_availability)
    _fill_codes(fields, shop, subject, sale, described, variant is not None)
    fields.rank("brand", BRAND, BrandSearch(shop, described, name).candidates(), read_brand)
    if sale.chosen:
        fields.set("condition", sale.chosen.offer.condition, sale.chosen.node.format)
    fields.fill("image", page.read_url, declared_images(page, described), shown.shown_images(shop, name))
    fields.fill_list("images", _images(page, described, page.metas("og:image")), partial(_urls, page))
    _fill_declared(fields, described)
    fields.fill(
        "condition", read_condition, page.metas("product:condition", "og:condition"), shown.shown_conditions(shop)
    )
    fields.fill("url", page.read_url, texts(subject, "url"), page.own_urls())
    fields.fill("description", str, page.metas(*DESCRIPTION_METAS))
    if not any(ratings(described)):
        scores, counts = shown.shown_ratings(shop)
        fields.fill("rating", read_score, scores)
        fields.fill("review_count", read_count, counts)
    fields.fill_list("breadcrumbs", breadcrumbs(page), read_trail)
    return Product(**fields.values, sources=fields.sources, confidence=fields.confidence) if is_present else None


def _fill_declared(fields: Fields, nodes: list[Node]) -> None:
    """Fill the fields that are taken from a product's own nodes as they are."""
    if fields.is_open("images"):
        fields.fill_list("images", _images(fields.page, nodes, ()))
    if "image" in fields.values:
        fields.set("images", [fields.values["image"]], fields.sources["image"])
    conditions = ((text, node.format) for node in nodes for text in terms(node, "itemCondition"))
    fields.fill("condition", read_condition, conditions)
    fields.fill("description", str, texts(nodes, "description"))
    fields.fill("rating", read_score, texts(ratings(nodes), "ratingValue"))
    fields.fill("review_count", read_count, texts(ratings(nodes), "reviewCount", "ratingCount"))


def _fill_sale(fields: Fields, prices: VisiblePrices, sale: Sale) -> VisibleElement | None:
    """Fill the price, the list price, the currency and the offers. Return the element that shows the price."""
    page = fields.page
    currency = next((found[0] for found in declared_currencies(page, sale)), None)
    for name in ("price", "list_price"):
        if name in page.selections and (selected := selected_price(page, name, currency)):
            fields.set(name, selected[0], SELECTOR)
            if name == "price" and "currency" not in page.selections:  # Its own sign counts, whatever is declared.
                fields.set("currency", selected[1], SELECTOR)
    search = PriceSearch(prices, sale, currency)
    if "price" not in page.selections:
        fields.rank("price", PRICE, search.candidates())
    price: Decimal | None = fields.values.get("price")
    fields.rank("currency", CURRENCY, currency_candidates(search, price), partial(read_currency, locale=page.locale))
    for former, source in search.list_prices(price):
        if former and (price is None or former > price):
            fields.set("list_price", former, source)
            break
    if sale.chosen:
        offers = [declared.offer for declared in sale.offers]
        is_replaced = (
            fields.sources.get("price") == "html"
            and sale.chosen.offer.price
            and all(each.price != price for each in offers)
        )
        for index, offer in enumerate(offers):
            if offer is sale.chosen.offer and is_replaced:
                offers[index] = replace(offer, price=price, list_price=fields.values.get("list_price"))
            elif offer.price in search.corrected:
                offers[index] = replace(offer, price=search.corrected[offer.price])
        fields.set("offers", offers, sale.chosen.node.format)
    amount = paid_amount(search.amounts, price) if price else None
    return amount.element if amount else search.element if price else None


def _fill_codes(fields: Fields, shop: Shop, subject: Subject, sale: Sale, nodes: list[Node], is_variant: bool) -> None:
    def offered(name: str) -> Iterator[codes.Declared]:
        if sale.chosen and (code := getattr(sale.chosen.offer, name)):
            yield code, sale.chosen.node.format, (sale.chosen.node, name), "is the chosen offer's"

    own = in_nodes(subject, "is the product's own", "sku")
    skus = codes.sku_candidates(
        shop,
        fields.values.get("name"),
        *((offered("sku"), own) if is_variant else (own, offered("sku"))),
        in_metas(shop, "product:retailer_item_id", "product:sku", "og:sku"),
        in_nodes(subject, "is the product's id", "productID", "productGroupID", "identifier"),
    )
    is_declared = subject.main and read_code(subject.main.text("sku") or "")
    fields.rank("sku", codes.DECLARED_SKU if is_declared else CODE, skus, read_code)
    gtins = offered("gtin"), in_nodes(nodes, "is the product's own", *GTINS), in_metas(shop, *_GTIN_METAS)
    fields.rank("gtin", CODE, codes.labelled_candidates(shop, GTIN, read_gtin, *gtins), read_gtin)
    only_offers = (offers[0] for node in nodes if len(offers := node.nodes("offers")) == 1)
    numbers = in_nodes(nodes, "is the product's own", "mpn"), in_nodes(only_offers, "is the chosen offer's", "mpn")
    metas = in_metas(shop, "product:mfr_part_no", "product:mpn")
    fields.rank("mpn", CODE, codes.labelled_candidates(shop, MPN, read_code, *numbers, metas), read_code)


def _urls(page: PageView, written: Iterable[str]) -> list[str]:
    return list(
        dict.fromkeys(url for text in dict.fromkeys(written) if read_text(text) and (url := page.read_url(text)))
    )


def _images(page: PageView, nodes: list[Node], metas: Iterable[SourcedText]) -> Iterator[tuple[list[str], str]]:
    for node in nodes:
        yield _urls(page, (text for text, _ in urls([node], "image", "photo"))), node.format
    yield _urls(page, (text for text, _ in metas)), "opengraph"
