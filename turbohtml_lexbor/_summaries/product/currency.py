"""The candidates for the currency of a product's price."""

from __future__ import annotations

import re
from collections.abc import Iterator
from decimal import Decimal

from ..._values.currencies import is_currency, read_currency, sign_after
from ..._values.locales import conventions
from ..metadata import format_of
from ..page import PageView
from ..pool import Pool
from ..ranker import Model, Origin
from .price import PriceSearch, paid_amount
from .sale import Sale

CURRENCY = Model("currency", least=0.3)

_METAS = ("product:price:currency", "og:price:currency", "og:product:price:currency", "product:sale_price:currency")
_REGION = re.compile(r"[a-zA-Z]{2,3}[-_]([a-zA-Z]{2})\b")
_REGION_IN_PATH = re.compile(r"/(?:[a-z]{2}[-_])?([a-zA-Z]{2})(?:[-_][a-z]{2})?(?:/|$)")
_UNPLACED_DOMAINS = frozenset(["com", "net", "org", "us"])
_VANITY_DOMAINS = frozenset(["ai", "cc", "co", "fm", "gg", "io", "ly", "me", "to", "tv"])
_CODE = re.compile(r"\b[A-Z]{3}\b")


def declared_currencies(page: PageView, sale: Sale) -> Iterator[tuple[str, str, Origin, str]]:
    """Yield each declared currency with its format, its origin and its feature, best first."""
    for declared in sale.best:
        offer = declared.offer
        if offer.currency and sale.chosen and offer.price in (None, 0, sale.chosen.offer.price):
            yield offer.currency, declared.node.format, (declared.node, "priceCurrency"), "is the offer's currency"
    for key in page.present(_METAS):
        if code := read_currency(page.meta(key) or "", page.locale):
            yield code, format_of(key), key, "is the OpenGraph currency"


def currency_candidates(search: PriceSearch, price: Decimal | None) -> Iterator[Pool]:
    """Search the metadata and the price's sign, and then what shows the shop's country."""
    page, shop, pool = search.page, search.shop, Pool()
    for code, source, origin, feature in declared_currencies(page, search.sale):
        pool.add(code, code, source, origin, (feature,))
    for text, element in () if pool else shop.stray_property("priceCurrency"):
        if stray := read_currency(text, page.locale):
            pool.add(stray, stray, "html", element, ("is a stray currency property",))
    if price is not None and (written := search.currencies.get(price)):
        pool.add(written, written, "opengraph", None, ("is written with the declared price",))
    amount = None if price is None else paid_amount(search.amounts, price)
    if amount and amount.currency:
        feature = (
            "is the sign of the price" if price == search.declared else "is the sign of a price that is only shown"
        )
        pool.add(amount.currency, amount.currency, "html", amount.element, (feature,))
    yield pool
    if price is None or (pool and not amount):
        return

    sign = amount.sign if amount else ""
    pool.context = ("the price has a sign that several currencies share" if sign else "the price has no sign",)
    for other in search.amounts:
        if other.currency and other is not amount:
            pool.add(other.currency, other.currency, "html", other.element, ("is the sign of another amount",))
    for found, _ in shop.embedded("currency"):
        if isinstance(found.value, str) and is_currency(code := found.value.upper()):
            is_first = not any(entry.source == "embedded_json" for entry in pool.values())
            pool.add(code, code, "embedded_json", found, ("is in embedded JSON",), ("is the first there",) * is_first)
    for region, feature in _regions(page):
        if code := conventions(f"en-{region}").currency or "":
            pool.add(code, code, "html", None, (feature,))
    if amount and sign:
        for code in _CODE.findall(shop.visible.text(amount.start - 200, amount.end + 200)):
            if is_currency(code):
                pool.add(code, code, "html", amount.element, ("is named near the price",))
    meant = sign_after(sign, 0, len(sign), page.locale, page.language) if sign else None
    for entry in pool.values():
        if meant and entry.value not in meant[0].codes:
            entry.comparisons = ("does not fit the price's sign",)
    yield pool


def _regions(page: PageView) -> Iterator[tuple[str, str]]:
    """Yield each country that the page gives for itself, with its feature."""
    if region := conventions(page.locale).territory:
        yield region, "is that of the caller's locale"
    for text, _ in page.languages():
        if found := _REGION.match(text):
            # Templates say en-US wherever the shop is.
            region = found[1].upper()
            yield region, "is that of the default language, en-US" if region == "US" else "is that of the page's locale"
    for text, _ in page.metas("geo.region", "geo.country", "og:country-name", "country"):
        if len(region := text.partition("-")[0]) == 2:
            yield region.upper(), "is that of the page's locale"
    for host, path, _ in page.urls[-1:]:
        first, _, _ = host.partition(".")
        domain = host.partition(":")[0].rpartition(".")[2]
        if len(domain) == 2 and (domain not in _VANITY_DOMAINS or host.endswith(f".com.{domain}")):
            yield domain.upper(), "is that of the domain's country"
        elif domain in _UNPLACED_DOMAINS and (page.language or "en").lower().startswith("en"):
            yield "US", "is the US dollar, on an English .com site"
        if (found := _REGION_IN_PATH.match(path)) and found[1] != "en":
            yield found[1].upper(), "is that of a country in the URL"
        elif len(first) == 2 and first != "en":
            yield first.upper(), "is that of a country in the URL"
