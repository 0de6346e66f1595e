"""`product`: the price, identifiers and offers of the page's product."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from ..._base.limits import Limits
from ..._entities import Node
from ..._html.inputs import PageInput
from ..._values.gtins import read_gtin
from ..._values.numbers import read_count
from ..._values.text import words
from ..._vocabulary.schemaorg import family
from ..breadcrumbs import breadcrumbs, read_trail
from ..fields import DESCRIPTION_METAS, Fields, declared_images, names, ratings, read_score, read_text, texts, urls
from ..page import PageView, SourcedText
from ..records import Offer, Product
from ..subject import Subject
from ..titles import Titles
from ..visible import marks
from . import brands, codes, details, stock
from .offers import GTINS
from .price import is_by_heading
from .sale import PRICE_METAS, Sale
from .shop import CLOSE, Shop
from .terms import read_availability, read_condition, terms

_SKU_METAS = ("product:retailer_item_id", "product:sku", "og:sku")
_BRAND_METAS = ("product:brand", "og:brand", "og:product:brand")
_GTIN_METAS = ("product:gtin", "product:ean", "product:upc", "product:isbn", "og:upc", "og:ean")


def product(
    page: PageInput,
    *,
    base_url: str | None = None,
    encoding: str | None = None,
    limits: Limits | None = None,
    locale: str | None = None,
    selectors: Mapping[str, str] | None = None,
) -> Product | None:
    """The page's main product, with its gaps filled from the other formats and from what the page shows.

    A page that declares no product or price still has one if it shows a price by its heading, with a buy button or a
    product code. Otherwise the result is None. With `base_url`, URLs are absolute.

    `locale`, such as "de-DE", settles separators, the order of a date and "$". `selectors` maps a field to the CSS
    selector of the element that has it, as in `{"price": "#now"}`. One that matches nothing leaves its field None.
    """
    source = PageView(
        page,
        base_url,
        encoding,
        limits,
        rules=marks.SHOP,
        types=family("Product"),
        locale=locale,
        selectors=selectors,
        record=Product,
    )
    subject = Subject(source, family("Product"), ("offers", "hasVariant", "sku", "description"))
    shop = Shop(source, subject.main.text("name") if subject.main else None)
    sale = Sale(shop, subject)
    if subject.main is None and not (source.has_selection or _is_for_sale(shop, sale)):
        return None
    fields = Fields(source)
    fields.fill("name", read_text, texts(subject, "name"))
    if fields.is_open("name") and (title := _title(shop)):
        fields.set("name", *title)
    sale.fill(fields)
    described = _described(subject, sale)
    _fill_codes(fields, shop, subject, sale, described)
    _fill_brand(fields, shop, described)
    stock_metas = source.metas("product:availability", "og:availability")
    shown_stock = details.loose_property(shop, "availability"), stock.shown_availability(shop)
    fields.fill("availability", read_availability, stock_metas, *shown_stock)
    conditions = ((text, node.format) for node in described for text in terms(node, "itemCondition"))
    condition_metas = source.metas("product:condition", "og:condition")
    fields.fill("condition", read_condition, conditions, condition_metas, details.shown_condition(shop))
    fields.fill("image", source.read_url, declared_images(source, described))
    fields.fill_list("images", _images(source, described), lambda found: _addresses(source, found))
    if "image" in fields.values:
        fields.set("images", [fields.values["image"]], fields.sources["image"])
    fields.fill("url", source.read_url, texts(subject, "url"), source.own_urls())
    fields.fill("description", read_text, texts(described, "description"), source.metas(*DESCRIPTION_METAS))
    fields.fill("rating", read_score, texts(ratings(described), "ratingValue"))
    fields.fill("review_count", read_count, texts(ratings(described), "reviewCount", "ratingCount"))
    fields.fill_list("breadcrumbs", breadcrumbs(source), read_trail)
    return Product(**fields.values, sources=fields.sources)


def _title(shop: Shop) -> SourcedText | None:
    """The page's title, unless it is the shop's slogan and the product's heading has nothing of it."""
    title = Titles(shop.page).choose([])
    is_apart = shop.heading and not shop.heading.marks & marks.H1 and shop.heading.size
    if shop.heading and is_apart and set(words(shop.heading.raw_text)).isdisjoint(words(title[0] if title else "")):
        return shop.heading.text, "html"
    return title


def _is_for_sale(shop: Shop, sale: Sale) -> bool:
    kind = (shop.page.meta("og:type") or "").lower().removeprefix("og:")
    if kind in ("product", "product.item", "product.group") or shop.page.meta(*PRICE_METAS) or sale.stray_offers:
        return True
    if kind == "article" and not any(button.marks & marks.BUY for button in shop.buy_buttons):
        return False
    if shop.heading is None or shop.is_basket:
        return False
    is_offered = _sells_one_thing(shop) or shop.leads_to_seller or any(codes.shown_sku(shop))
    if not (is_offered or (not shop.buy_buttons and stock.stated(shop, CLOSE))) or sale.shown is None:
        return False
    price = sale.shown[0]
    return (is_offered or price.is_classed) and is_by_heading(shop, price) and not shop.is_removable(price.element)


def _sells_one_thing(shop: Shop) -> bool:
    """Whether the page has a buy button, or repeats it once or twice, where a list of products has many."""
    nearest = [button.text for button in shop.buy_buttons if button.distance == shop.buy_buttons[0].distance]
    return 0 < len(nearest) <= len(set(nearest)) + 2


def _described(subject: Subject, sale: Sale) -> list[Node]:
    """The product, the variant whose offer was chosen, and the group that the product is a variant of."""
    found: list[Node] = []
    for node in subject:
        found += [node, *([sale.variant] if sale.variant and not found else []), *node.nodes("isVariantOf")[:1]]
    return list(dict.fromkeys(found))


def _fill_codes(fields: Fields, shop: Shop, subject: Subject, sale: Sale, described: list[Node]) -> None:
    page = shop.page
    offer = sale.offer or Offer()
    offered = [(offer.sku or "", sale.format)]
    declared = (offered, texts(subject, "sku")) if sale.variant else (texts(subject, "sku"), offered)
    others = page.metas(*_SKU_METAS), details.loose_property(shop, "sku")
    ids = texts(subject, "productID", "productGroupID", "identifier")
    shown = codes.shown_sku(shop), details.loose_property(shop, "productID"), codes.unshown_sku(shop)
    fields.fill(
        "sku", codes.read_code, codes.as_shown(shop, fields.values.get("name"), *declared, *others, ids), *shown
    )

    gtins = [(offer.gtin or "", sale.format)], texts(described, *GTINS), page.metas(*_GTIN_METAS)
    fields.fill("gtin", read_gtin, *gtins, codes.shown_gtin(shop))
    only_offers = (offers[0] for node in described if len(offers := node.nodes("offers")) == 1)
    part_numbers = texts(described, "mpn"), texts(only_offers, "mpn"), page.metas("product:mfr_part_no", "product:mpn")
    fields.fill("mpn", codes.read_code, *part_numbers, codes.shown_mpn(shop))


def _fill_brand(fields: Fields, shop: Shop, described: list[Node]) -> None:
    name = fields.values.get("name") or ""
    own, maker = (brands.declared(shop, described, property) for property in ("brand", "manufacturer"))
    offered = names((offer for node in described for offer in node.nodes("offers")[:1]), "brand")
    stated = brands.as_shown(shop, name, own, shop.page.metas(*_BRAND_METAS), maker, offered)
    shown = details.loose_property(shop, "brand"), brands.shown(shop, name), brands.unshown(shop, name)
    fields.fill("brand", brands.read_brand, stated, *shown)


def _addresses(page: PageView, found: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(url for text in dict.fromkeys(found) if read_text(text) and (url := page.read_url(text))))


def _images(page: PageView, described: list[Node]) -> Iterator[tuple[list[str], str]]:
    for node in described:
        yield _addresses(page, (text for text, _ in urls([node], "image", "photo"))), node.format
    yield _addresses(page, (text for text, _ in page.metas("og:image"))), "opengraph"
