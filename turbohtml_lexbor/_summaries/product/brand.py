"""The candidates for a product's brand."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from ..._entities import Node
from ..._values.text import folded, words
from ..features import METADATA_ONLY, position
from ..fields import names
from ..page import LONGEST_HEADING, PageView
from ..pool import Pool
from ..ranker import Model
from ..visible import marks
from ..visible.outline import TextSpan, VisibleElement
from . import shop as phrases
from .codes import Declared, add_first, in_metas, read_name
from .shop import CLOSE, LONGEST_LABEL, MOST_PLACES, PHRASES, UNRELATED, Shop, first_piece

BRAND = Model("brand", sure=0.75, least=0.25)

_LONGEST_BRAND = 50  # bytes
_BRAND_PATH = re.compile(
    r"[^a-z](?:brands?|brendy?|marken?|marques?|marcas?|marchi|mark[ai]|merk|merken|znack[ay]|designers?|manufacturers?"
    r"|hersteller|fabricants?|producent|vyrobce|proizvoditel[iy]?|vendors?)[/=?]"
)
_SHOP = re.compile(r"(?i)(?:\.[a-z]{2,3}|shop|store)$")
_LETTER = re.compile(r"[^\W\u0e00-\uffff]")  # of a script that puts spaces between words
# What a form holds when it was not filled in. "Unbranded" does say something.
_UNKNOWN = ("unknown", "notspecified", "notapplicable", "doesnotapply", "nichtzutreffend", "default", "other")
# The wording of a link to the brand's other products. "By Terry" and "de Buyer" are brands.
_INVITATION = re.compile(
    r"by (.*)|(?i:visit the (.*) store|(?:view|see|shop) (?:all|more)(?: products| items)?(?: by| from)?(.*?)"
    r"(?: products| items)?|(?:more|(?:all|other|more) products) (?:from|by) (.*)"
    r"|(?:mehr|(?:alle|weitere) (?:artikel|produkte)) von (.*))"
)


def read_brand(text: str) -> str | None:
    """Read a brand without the label of "Brand: Acme" or "More from this brand: Acme"."""
    label, colon, rest = text.replace("：", ":").partition(":")
    if colon and (PHRASES.kinds(label) & (phrases.BRAND | phrases.MAKER) or label.lower() == "by"):
        text = rest.strip()
    elif " " in text and len(text) <= LONGEST_LABEL and (found := _INVITATION.fullmatch(text)):
        text = "".join(found.groups("")).strip()
    key = folded(text)
    return None if not key or key in _UNKNOWN else read_name(text)


def declared_brands(page: PageView, nodes: Iterable[Node], name: str, feature: str) -> Iterator[Declared]:
    for node in nodes:
        if name in node.properties:
            yield from ((text, source, (node, name), feature) for text, source in names((node,), name))
            for brand in node.nodes(name) if node.format != "json_ld" else ():
                # An item with no name, as in <a itemprop=brand itemscope content=Acme>, has its element's value.
                if "name" not in brand.properties and (source := page.graph.element(brand)):
                    element = page.outline_of(source).roots[0]
                    text = element.get("content") or (element.text if element.size <= LONGEST_LABEL else "")
                    yield text, node.format, (node, name), feature


class BrandSearch:
    def __init__(self, shop: Shop, described: list[Node], name: str) -> None:
        self.shop = shop
        self.described = described
        self.name = name[:LONGEST_HEADING]
        self.pool = Pool()

    def candidates(self) -> Iterator[Pool]:
        """Search the metadata, then the visible page, and then the scripts."""
        shop, page, described = self.shop, self.shop.page, self.described
        offers = (offer for node in described for offer in node.nodes("offers")[:1])
        add_first(
            self.pool,
            read_brand,
            declared_brands(page, described, "brand", "is the declared brand"),
            in_metas(shop, "product:brand", "og:brand", "og:product:brand"),
            declared_brands(page, described, "manufacturer", "is the declared manufacturer"),
            declared_brands(page, offers, "brand", "is the offer's brand"),
        )
        yield self._compared(METADATA_ONLY)
        for text, element in () if self.pool else shop.stray_property("brand"):
            self._add(read_brand(text) or "", element, "is a stray brand property")
        self._add_labelled()
        self._add_marked()
        self._add_linked()
        yield self._compared(())
        for found, features in () if shop.is_declared and self.pool else shop.embedded("brand"):
            is_name = str(found.path[-1]).lower() not in ("id", "url", "slug", "logo", "code", "image", "@type")
            if isinstance(found.value, str) and is_name and _may_be_brand(text := read_brand(found.value) or ""):
                self.pool.add(folded(text), text, "embedded_json", found, ("is in embedded JSON",), features)
        yield self._compared(())

    def _add(self, text: str, element: VisibleElement, feature: str, *own: str) -> None:
        if _may_be_brand(text):
            features = [*own, *position(self.shop.page, element, element.start)]
            self.pool.add(folded(text), text, "html", element, (feature,), features)

    def _add_labelled(self) -> None:
        shop = self.shop
        for raw, label in shop.labelled(phrases.BRAND | phrases.MAKER):
            text = first_piece(raw)
            links = shop.visible.elements(marks.LINK, 0, label.end, label.end + _LONGEST_BRAND) if " " in text else []
            if len(links) > 1 and text == f"{links[0].text} {links[1].text}":  # "Acme See more"
                text = links[0].text
            is_listed = label.element.within & (marks.ASIDE | marks.FOOTER | marks.HEADING | marks.FORM)
            own = ["heads a list of filters"] if is_listed and label.ends_line else []
            own += ["follows a label that ends a longer phrase"] if _is_qualified(label) else []
            self._add(text, label.element, "follows its label", *own)
        for span in shop.phrases(phrases.MADE_BY):
            if span.starts_line and span.element.distance <= CLOSE and shop.is_own(span.element, span.start):
                self._add(first_piece(span.after(LONGEST_LABEL).lstrip(" :\x1f")), span.element, "follows By")

    def _add_marked(self) -> None:
        for element in self.shop.marked(marks.BRAND, UNRELATED | marks.FOOTER | marks.LOGO):
            written = [text for text in map(element.get, marks.BRAND_ATTRIBUTES) if text]
            if (written or element.size <= _LONGEST_BRAND) and self.shop.is_own(element, element.start):
                for text in written[:1]:
                    self._add(self._as_in_name(text) or text, element, "is in an attribute for a brand")
                if not written:
                    text = read_brand(_wording_of(element).removeprefix("By ")) or ""
                    self._add(text, element, "is marked as a brand")

    def _add_linked(self) -> None:
        """Add the links around the heading that lead to a brand's page, or say the start of the product's name."""
        shop, heading = self.shop, self.shop.heading
        if heading is None:
            return
        start, end = heading.start - 4 * LONGEST_LABEL, heading.end + 4 * LONGEST_LABEL
        first = words(self.name)[:1]
        for link in shop.visible.elements(marks.LINK, 0, start, end, _LONGEST_BRAND)[: 2 * MOST_PLACES]:
            href = "/" + (link.get("href") or "").lower()
            path = _BRAND_PATH.search(href)
            written = _wording_of(link) if path else link.text
            if not (path or (first and first[0] in written.casefold())) or not (text := read_brand(written)):
                continue
            if path and (self._as_in_name(text) or folded(text) in folded(href[path.end() :])):
                self._add(text, link, "links to a brand's page")
            elif self._as_in_name(text) and text != self.name:
                self._add(text, link, "is a link to more of the brand" if text != written else "is the text of a link")

    def _as_in_name(self, brand: str) -> str | None:
        """Return the brand as the product's name spells it, if it is whole words of that."""
        name = self.name
        start = name.lower().find(brand.lower()) if len(name.lower()) == len(name) else name.find(brand)
        end = start + len(brand)
        is_whole = start >= 0 and not _LETTER.search(name[max(start - 1, 0) : start] + name[end : end + 1])
        return name[start:end] if is_whole else None

    def _compared(self, context: tuple[str, ...]) -> Pool:
        self.pool.context = context
        name = folded(self.name)
        for key, entry in self.pool.items():
            entry.comparisons = features = []
            if self._as_in_name(entry.value):
                features.append(
                    "starts the product's name" if name.startswith(str(key)) else "is in the product's name"
                )
            elif key in self.shop.page.site_keys:  # Templates fill that in, which is right only in a maker's own shop.
                features.append("is the name of a mere shop" if _SHOP.search(entry.value) else "is the shop's own name")
            elif entry.source in ("html", "embedded_json"):
                features.append("is not in the product's name")
        return self.pool


def _wording_of(element: VisibleElement) -> str:
    images = [element, *element.elements(marks.IMAGE)] if not element.size else []
    return element.text or next(filter(None, (image.get("alt") for image in images)), "").strip()


def _is_qualified(label: TextSpan) -> bool:
    """Return whether a label is the end of a longer one, as in "Country of manufacturer", or of a sentence."""
    before = label.before(LONGEST_LABEL)
    return len(before) >= LONGEST_LABEL // 2 or (before.rstrip(" ")[-1:].isalpha() and ":" not in before)


def _may_be_brand(text: str) -> bool:
    if not any(map(str.isalpha, text)) or len(text.encode()) > _LONGEST_BRAND or len(text.split()) > 5:
        return False
    is_label = any(start == 0 and end == len(text) for _, start, end in PHRASES.search(text))
    return not is_label and not text.endswith((":", "：", "?")) and read_name(text) is not None
