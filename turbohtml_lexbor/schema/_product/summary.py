"""`product`: the price, identifiers and offers of the page's product."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from ..._base.aliases import HTML
from ..._base.limits import Limits
from ..._document import Document
from ..._things import Node
from ..._values.gtins import has_check_digit, read_gtin
from ..._values.numbers import read_count
from ..._values.patterns import pattern
from ..._values.text import is_url
from ..._vocabulary.schemaorg import family
from .._breadcrumbs import breadcrumbs, read_trail
from .._fields import DESCRIPTION_METAS, Fields, fill_image, fill_rating, names, ratings, read_text, texts, urls
from .._page import Found, Reading
from .._records import Offer, Product
from .._subject import Subject
from .._titles import Titles
from . import details, markup, wording
from .offers import GTINS
from .price import is_by_heading
from .sale import PRICE_METAS, Sale
from .shop import LONGEST_LABEL, Shop
from .terms import read_availability, read_condition, terms

_SKU_METAS = ("product:retailer_item_id", "product:sku", "og:sku")
_GTIN_METAS = ("product:gtin", "product:ean", "product:upc", "product:isbn", "og:upc", "og:ean")
_SKU_LABEL = pattern(r"(?i)(?:sku ?[:#]|[^\W\d][^\d:]{1,24}: )\s?")
_LONGEST_CODE = 100  # characters. More is a description in the wrong place.
_SHORTEST_KEY = 6  # digits, of a number that is taken for a database's key


def product(
    page: Document | HTML,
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
    source = Reading(
        page, base_url, encoding, limits, marking=markup.MARKING, locale=locale, selectors=selectors, record=Product
    )
    subject = Subject(source, family("Product"), ("offers", "hasVariant", "sku", "description"))
    shop = Shop(source, subject.main.text("name") if subject.main else None)
    sale = Sale(shop, subject)
    if subject.main is None and not (source.has_selection or _is_for_sale(shop, sale)):
        return None
    fields = Fields(source)
    fields.fill("name", read_text, texts(subject, "name"))
    if fields.is_open("name") and (title := Titles(source).choose([])):
        fields.set("name", *title)
    sale.fill(fields)
    described = _described(subject, sale)
    _fill_codes(fields, shop, subject, sale, described)
    _fill_brand(fields, shop, described)
    stock = source.metas("product:availability", "og:availability")
    shown_stock = details.loose_property(shop, "availability"), details.shown_availability(shop)
    fields.fill("availability", read_availability, stock, *shown_stock)
    conditions = ((text, node.format) for node in described for text in terms(node, "itemCondition"))
    condition_metas = source.metas("product:condition", "og:condition")
    fields.fill("condition", read_condition, conditions, condition_metas, details.shown_condition(shop))
    fill_image(fields, source, described)
    fields.fill_list("images", _images(source, described), lambda found: _addresses(source, found))
    if "image" in fields.values:
        fields.set("images", [fields.values["image"]], fields.sources["image"])
    fields.fill("url", source.read_url, texts(subject, "url"), source.own_urls())
    fields.fill("description", read_text, texts(described, "description"), source.metas(*DESCRIPTION_METAS))
    fill_rating(fields, described)
    fields.fill("review_count", read_count, texts(ratings(described), "reviewCount", "ratingCount"))
    fields.fill_list("breadcrumbs", breadcrumbs(source), read_trail)
    return Product(**fields.values, sources=fields.sources)


def _is_for_sale(shop: Shop, sale: Sale) -> bool:
    kind = (shop.page.meta("og:type") or "").lower().removeprefix("og:")
    if kind in ("product", "product.item", "product.group") or shop.page.meta(*PRICE_METAS) or sale.stray_offers:
        return True
    if kind == "article" and not any(button.marks & markup.BUY for button in shop.buy_buttons):
        return False
    if shop.heading is None or shop.is_basket or not (_sells_one_thing(shop) or any(details.shown_sku(shop))):
        return False
    return sale.shown is not None and is_by_heading(shop, sale.shown[0])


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
    fields.fill("sku", _read_sku, _as_shown(shop, *declared, *others, ids), details.shown_sku(shop))

    gtins = [(offer.gtin or "", sale.format)], texts(described, *GTINS), page.metas(*_GTIN_METAS)
    shown_gtins = (found for found in details.shown_code(shop, wording.GTIN) if _is_gtin(found[0]))
    fields.fill("gtin", read_gtin, *gtins, shown_gtins)
    only_offers = (offers[0] for node in described if len(offers := node.nodes("offers")) == 1)
    part_numbers = texts(described, "mpn"), texts(only_offers, "mpn"), page.metas("product:mfr_part_no", "product:mpn")
    fields.fill("mpn", _read_sku, *part_numbers, details.shown_code(shop, wording.MPN))


def _as_shown(shop: Shop, *candidates: Iterable[Found]) -> Iterator[Found]:
    """The declared SKUs. A database's key that no shopper sees yields to the code that the page labels as one."""
    for found in candidates:
        for text, source in found:
            if text.isdigit() and _SHORTEST_KEY <= len(text) <= _LONGEST_CODE:
                for code, _ in details.labelled_sku(shop):
                    if "".join(filter(str.isdigit, code)) != text and not details.is_shown(shop, text):
                        yield code, "html"
            yield text, source


def _is_gtin(text: str) -> bool:
    return (gtin := read_gtin(text)) is not None and has_check_digit(gtin)


def _read_sku(text: str) -> str | None:
    if label := _SKU_LABEL.match(text):
        text = text[label.end() :]
    return read_text(text) if len(text) <= _LONGEST_CODE else None


def _fill_brand(fields: Fields, shop: Shop, described: list[Node]) -> None:
    def named(name: str) -> Iterator[Found]:
        yield from names(described, name)
        for node in described:
            for brand in node.nodes(name) if node.format != "json_ld" else ():
                # An item with no name, as in <a itemprop=brand itemscope content=Acme>, has its element's value.
                if (element := shop.page.things.element(brand)) and "name" not in brand.properties:
                    box = shop.page.outline_of(element).roots[0]
                    yield box.get("content") or (box.text if box.size <= LONGEST_LABEL else ""), node.format

    metas = shop.page.metas("product:brand", "og:brand")
    shown = details.loose_property(shop, "brand"), details.shown_brand(shop, fields.values.get("name"))
    fields.fill("brand", _read_brand, named("brand"), metas, named("manufacturer"), *shown)


def _read_brand(text: str) -> str | None:
    """Without the label of "Brand: Acme" or "More from this brand: Acme"."""
    label, colon, rest = text.replace("：", ":").partition(":")
    if colon and wording.PHRASES.kinds(label) & (wording.BRAND | wording.MAKER):
        text = rest.strip()
    return None if is_url(text) else read_text(text)


def _addresses(page: Reading, found: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(url for text in dict.fromkeys(found) if read_text(text) and (url := page.read_url(text))))


def _images(page: Reading, described: list[Node]) -> Iterator[tuple[list[str], str]]:
    for node in described:
        yield _addresses(page, (text for text, _ in urls([node], "image", "photo"))), node.format
    yield _addresses(page, (text for text, _ in page.metas("og:image"))), "opengraph"
