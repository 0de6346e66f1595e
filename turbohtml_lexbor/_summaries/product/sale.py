"""The choice among a product's declared offers."""

from __future__ import annotations

from collections.abc import Iterable
from urllib.parse import unquote_plus

from ..._entities import Node
from ..._values.locales import conventions
from ..cached import cached
from ..page import split_url
from .enumerations import GONE
from .offers import ENDED, DeclaredOffer, OfferReader

_NEW = (None, "NewCondition")


class Sale:
    """The offers in each description of a product, and the one of them that counts."""

    def __init__(self, reader: OfferReader, sellers: Iterable[Node]) -> None:
        self.page = reader.page
        self._reader = reader
        groups = [(self._choose(offers), offers) for node in sellers if (offers := reader.of(node))]
        if len(groups) > 1:  # A price of zero is often a template's blank, so it yields to any other.
            first = groups[0][0].node.format
            groups.sort(key=lambda each: (not each[0].offer.price, each[0].node.format != first, -self._named(each[0])))
        self.best = [best for best, _ in groups]  # of each description
        self.chosen = groups[0][0] if groups else None
        self.offers = groups[0][1] if groups else []  # those beside the chosen one

    def _choose(self, offers: list[DeclaredOffer]) -> DeclaredOffer:
        """Return the best offer, by these rules in turn.

        1. It has a price, and that is not zero.
        2. The page's URL names it.
        3. It sells, and does not rent or lease.
        4. It is new, or the page shows its price.
        5. It is not sold out.
        6. The page shows its price, or it is the range of the others.
        7. It has not ended and, among the offers of one product, has no end.
        8. It is in the currency of the caller's locale.
        """
        if len(offers) == 1:
            return offers[0]
        prices = {each.offer.price for each in offers if each.offer.price}
        shown = self._reader.shown() if len(prices) > 1 else None
        used = {each.offer.price for each in offers if each.offer.condition not in _NEW}
        nodes = [each.node for each in offers]
        expiries = dict(zip(nodes, self._reader.expiries(nodes), strict=True))
        has_variants = any(each.owner is not offers[0].owner for each in offers)
        local = conventions(self.page.locale).currency

        def rank(declared: DeclaredOffer) -> tuple[int, ...]:
            offer = declared.offer
            is_shown = shown is not None and offer.price == shown
            is_range = offer.high_price is not None
            is_used = offer.price in used if is_range else offer.condition not in _NEW
            return (
                offer.price is None,
                not offer.price,
                -self._named(declared),
                not declared.sells,
                is_used and not is_shown,
                offer.availability in GONE,
                not (is_shown or is_range),
                expiries[declared.node] == ENDED if has_variants else expiries[declared.node],
                local is not None and offer.currency != local,
            )

        return min(offers, key=rank)

    @cached
    def _parameters(self) -> dict[str, str]:
        """Those of the page's URLs. The one that it was fetched by comes last, and so overrules the canonical."""
        queries = [query for _, _, query in self.page.urls] + [self.page.base_url or ""]
        return {name: value for query in queries for name, value in _parameters_of(query).items()}

    @cached
    def _url_parts(self) -> set[str]:
        return {*self._parameters.values(), *(path.rpartition("/")[2] for _, path, _ in self.page.urls)}

    def _named(self, declared: DeclaredOffer) -> int:
        """Return how surely the page's URL names an offer, from 0."""
        offer = declared.offer
        _, path, query = split_url(offer.url or "")
        own = _parameters_of(offer.url or "") if self._parameters else {}
        agreeing = [value == self._parameters[name] for name, value in own.items() if name in self._parameters]
        if agreeing and all(agreeing):
            return 1 + len(agreeing) + (len(agreeing) == len(own))
        if offer.sku and offer.sku in self._url_parts:
            return 3
        return bool(offer.url and not query and self.page.urls and path == self.page.urls[-1][1])


def _parameters_of(url: str) -> dict[str, str]:
    """Return the query's parameters, decoded, and under "#" the fragment, in which some shops name the variant."""
    rest, _, fragment = url.partition("#")
    query = rest.partition("?")[2]
    pairs = (pair.partition("=") for pair in query.split("&") if pair and not pair.startswith("utm_"))
    found = {unquote_plus(name): unquote_plus(value) for name, _, value in pairs}
    return {**found, "#": fragment} if "/" in fragment or any(map(str.isdigit, fragment)) else found
