"""The brand, from the metadata or from what the page shows."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..._entities import Node
from ..._values.patterns import pattern
from ..._values.text import folded, is_url, words
from ..fields import names
from ..page import SourcedText
from ..visible import marks
from ..visible.outline import TextSpan, VisibleElement
from . import markup, wording
from .details import first_piece, labelled, read_name
from .shop import CLOSE, LONGEST_LABEL, LONGEST_NAME, UNRELATED, Shop

_LONGEST_BRAND = 50  # bytes
_PATH = pattern(
    r"(?i)(?:brands?|brendy?|marken?|marques?|marcas?|marchi|mark[ai]|merk|merken|znack[ay]|designers?|manufacturers?"
    r"|hersteller|fabricants?|producent|vyrobce|proizvoditel[iy]?|vendors?)[/=?]"
)
_SHOP = pattern(r"(?i)(?:\.[a-z]{2,3}|shop|store)$")
_LETTER = pattern(r"[^\W\u0e00-\uffff]")  # of a script that puts spaces between words
# What a form holds when it was not filled in. "Unbranded" does say something.
_UNKNOWN = ("unknown", "notspecified", "notapplicable", "doesnotapply", "nichtzutreffend", "default", "other")
# The wording of a link to the brand's other products. "By Terry" and "de Buyer" are brands.
_INVITATION = pattern(
    r"by (.*)|(?i:visit the (.*) store|(?:view|see|shop) (?:all|more)(?: products| items)?(?: by| from)?(.*?)"
    r"(?: products| items)?|(?:more|(?:all|other|more) products) (?:from|by) (.*)"
    r"|(?:mehr|(?:alle|weitere) (?:artikel|produkte)) von (.*))"
)


def read_brand(text: str) -> str | None:
    """Without the label of "Brand: Acme" or "More from this brand: Acme"."""
    label, colon, rest = text.replace("：", ":").partition(":")
    if colon and (wording.PHRASES.kinds(label) & (wording.BRAND | wording.MAKER) or label.lower() in ("by", "vendor")):
        text = rest.strip()
    elif " " in text and len(text) <= LONGEST_LABEL and (found := _INVITATION.fullmatch(text)):
        text = "".join(found.groups("")).strip()
    key = folded(text)
    return None if not key or key in _UNKNOWN or is_url(text) else read_name(text)


def declared(shop: Shop, described: list[Node], name: str) -> Iterator[SourcedText]:
    yield from names(described, name)
    for node in described:
        for brand in node.nodes(name) if node.format != "json_ld" else ():
            # An item with no name, as in <a itemprop=brand itemscope content=Acme>, has its element's value.
            if "name" not in brand.properties and (element := shop.page.graph.element(brand)):
                element = shop.page.outline_of(element).roots[0]
                yield element.get("content") or (element.text if element.size <= LONGEST_LABEL else ""), node.format


def as_shown(shop: Shop, name: str, *candidates: Iterable[SourcedText]) -> Iterator[SourcedText]:
    """The declared brands. Templates fill in the shop's own name, which is right only for a maker's own shop."""
    has_yielded = False
    for found in candidates:
        for text, source in found:
            is_shop = (key := folded(text)) not in folded(name[:LONGEST_NAME]) and key in shop.names
            if is_shop and not has_yielded:
                has_yielded = True
                yield from shown(shop, name)
            if not (is_shop and _SHOP.search(text)):
                yield text, source


def shown(shop: Shop, name: str) -> Iterator[SourcedText]:
    """A brand that is labelled, or that the markup calls one and that is by the heading or in the product's name."""
    in_name = folded(name[:LONGEST_NAME])
    for kind in (wording.BRAND, wording.MAKER):
        for text, span in sorted(labelled(shop, kind), key=lambda pair: pair[1].element.distance):
            text = _linked_part(shop, first_piece(text), span)
            is_listed = span.element.within & (marks.ASIDE | marks.FOOTER | marks.HEADING | marks.FORM)
            is_filter = is_listed and span.ends_line and folded(text) not in in_name
            if _may_be_brand(text) and not is_filter and (folded(text) in in_name or not _is_qualified(span)):
                yield text, "html"
    for element in shop.visible.elements(marks.BRAND, UNRELATED | marks.FOOTER | marks.LOGO, longest=_LONGEST_BRAND):
        text = read_brand(_wording_of(element).removeprefix("By ")) or ""
        if _may_be_brand(text) and shop.is_own(element, element.start):
            is_by_heading = shop.heading is not None and abs(element.start - shop.heading.start) < 2 * LONGEST_LABEL
            if folded(text) in in_name or (is_by_heading and element.size and element.distance <= CLOSE):
                yield text, "html"
    yield from _linked(shop, in_name)
    for span in shop.phrases(wording.BY):
        if span.starts_line and span.element.distance <= CLOSE and shop.is_own(span.element, span.start):
            text = first_piece(span.after(LONGEST_LABEL).lstrip(" :\x1f"))
            if _may_be_brand(text) and _as_in_name(text, name):
                yield text, "html"


def unshown(shop: Shop, name: str) -> Iterator[SourcedText]:
    """What an attribute such as `data-brand` has, if the product's name has it too."""
    for element in shop.visible.elements(markup.BRAND_ATTRIBUTE, UNRELATED):
        for text in filter(None, map(element.get, marks.BRAND_ATTRIBUTES)):
            if _may_be_brand(text) and (spelled := _as_in_name(text, name)) and shop.is_own(element, element.start):
                yield spelled, "html"


def _as_in_name(brand: str, name: str) -> str | None:
    """The brand as the product's name spells it, if it is whole words of that."""
    name = name[:LONGEST_NAME]
    start = name.lower().find(brand.lower()) if len(name.lower()) == len(name) else name.find(brand)
    end = start + len(brand)
    is_whole = start >= 0 and not _LETTER.search(name[max(start - 1, 0) : start] + name[end : end + 1])
    return name[start:end] if is_whole else None


def _linked_part(shop: Shop, text: str, label: TextSpan) -> str:
    """Of "Acme See more", the first of the two links."""
    links = shop.visible.elements(marks.LINK, 0, label.end, label.end + _LONGEST_BRAND) if " " in text else []
    return links[0].text if len(links) > 1 and text == f"{links[0].text} {links[1].text}" else text


def _linked(shop: Shop, in_name: str) -> Iterator[SourcedText]:
    """The brand whose page is linked by the heading: one that is in the product's name, or else the only one."""
    if shop.heading is None:
        return
    start, end = shop.heading.start - 4 * LONGEST_LABEL, shop.heading.end + 4 * LONGEST_LABEL
    others = set()
    for element in shop.visible.elements(marks.LINK, 0, start, end, _LONGEST_BRAND):
        written = _wording_of(element)
        is_near = element.distance <= CLOSE and not element.within & (UNRELATED | marks.ASIDE | marks.FOOTER)
        if not (is_near or any(word in in_name for word in words(written))) or not (text := read_brand(written)):
            continue
        is_named = folded(text) in in_name
        href = element.get("href") or ""
        path = _PATH.search(href)
        if is_named and (path or text != written) and _may_be_brand(text):
            yield text, "html"
        elif path and is_near and folded(text) in folded(href[path.end() :]) and _may_be_brand(text):
            others.add(text)
    if len(others) == 1:
        yield others.pop(), "html"


def _wording_of(element: VisibleElement) -> str:
    return (
        element.text
        or next(filter(None, (image.get("alt") for image in [element, *element.elements(marks.IMAGE)])), "").strip()
    )


def _is_qualified(label: TextSpan) -> bool:
    """Whether the label is the end of a longer one, as in "Country of manufacturer", or of a sentence."""
    before = label.before(LONGEST_LABEL)
    return len(before) >= LONGEST_LABEL // 2 or (before.rstrip(" ")[-1:].isalpha() and ":" not in before)


def _may_be_brand(text: str) -> bool:
    if not any(map(str.isalpha, text)) or len(text.encode()) > _LONGEST_BRAND or len(text.split()) > 5:
        return False
    is_label = any(start == 0 and end == len(text) for _, start, end in wording.PHRASES.search(text))
    return not is_label and not text.endswith((":", "：", "?"))
