"""The codes that a shop shows for its product: SKU, GTIN and part number."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..._values.gtins import has_check_digit, read_gtin
from ..._values.patterns import pattern
from ..._values.text import is_url
from ..page import SourcedText
from ..visible import marks
from ..visible.outline import TextSpan
from . import markup, wording
from .details import first_piece, labelled, read_name
from .shop import LONGEST_LABEL, UNRELATED, Shop

_LETTER = r"0-9A-Za-z_\u00c0-\u052f"  # Latin, Greek and Cyrillic. In other scripts the next word needs no space.
_CODE = pattern(
    rf"(?=[{_LETTER}./+#-]*[0-9]|[A-Z-]{{4}}|[A-Z]+ [0-9][A-Z0-9./ -]*$|[a-zA-Z]+(?:[-_][a-zA-Z]+)+(?:\x1f|$))"
    rf"(?![0-9]+(?:%| [a-z]))[{_LETTER}](?:[{_LETTER}./+#-]*[{_LETTER}])?(?:(?: [A-Z0-9][A-Z0-9./-]*)+$)?"
)
_LABEL = pattern(r"(?i)(?:sku ?[:#]|[^\W\d][^\d:]{1,24}: |(?:isbn|mpn|upc|ean):|#)\s?")
_SEAM_AT_HYPHEN = pattern(r"\x1f-\x1f?|-\x1f")
_ADDRESS_WORD = pattern(r"[A-Za-z]*\d[A-Za-z\d]*")
_NUMBER = pattern(r"\d+")
_LONGEST_CODE = 100  # characters. More is a description in the wrong place.
_SHORTEST_ID = 4  # characters. A shorter one would turn up in an address by chance.
_SHORTEST_KEY = 6  # digits, of a number that nothing calls an id and is taken for one
_NEARBY = 3  # levels from the heading


def read_code(text: str) -> str | None:
    """Without the label of "SKU: K-1" or "Art.-Nr. 4711"."""
    if label := _LABEL.match(text):
        text = text[label.end() :]
    elif " " in text:
        for kind, start, end in wording.PHRASES.search(text)[:1]:
            if kind & wording.SKU and start == 0 and text[end:].lstrip(".").startswith(" "):
                text = text[end:].lstrip(". #")
    return read_name(text) if len(text) <= _LONGEST_CODE and not is_url(text) else None


def _labelled_codes(shop: Shop, kind: int) -> dict[str, int]:
    """The codes that have a label of one kind, each with its least distance from the heading."""
    found: dict[str, int] = {}
    for text, span in labelled(shop, kind):
        code = _CODE.match(_SEAM_AT_HYPHEN.sub("-", text.lstrip('["“«')))
        if not code or (len(code[0]) <= 2 and (kind != wording.SKU or len(text) != 2)):
            continue
        if kind == wording.MODEL and (len(code[0]) <= _SHORTEST_ID or len(code[0]) < len(first_piece(text))):
            continue  # "Model: 2020" and "Model: X5 Sport" are no codes
        if kind not in (wording.CODE, wording.MODEL) or (_is_unqualified(span) and _NUMBER.search(code[0])):
            found[code[0]] = min(span.element.distance, found.get(code[0], span.element.distance))
    return found


def _is_unqualified(label: TextSpan) -> bool:
    """Unlike the "code" of "Use code: SUMMER20" and "Code: SUMMER20 for 20% off"."""
    is_first = label.starts_line or label.before(8).rstrip().endswith(("(", "|", "·", "•", " -", "–"))
    return is_first and "%" not in label.after(LONGEST_LABEL // 2)


def _only(found: dict[str, int], known: Iterable[str] = ()) -> Iterator[SourcedText]:
    """The one code that is known otherwise too, or else the one that is nearer to the heading than all others."""
    nearest = min(found.values(), default=0)
    for chosen in (found.keys() & known, [code for code, distance in found.items() if distance == nearest]):
        if len(chosen) == 1:
            yield next(iter(chosen)), "html"
            return


def _address_words(shop: Shop) -> set[str]:
    addresses = " ".join(path + query for _, path, query in shop.page.urls)
    words = (*_ADDRESS_WORD.findall(addresses), *_NUMBER.findall(addresses))
    return {word for word in words if len(word) >= _SHORTEST_ID}


def as_shown(shop: Shop, name: str | None, *candidates: Iterable[SourcedText]) -> Iterator[SourcedText]:
    """The declared SKUs. A database's key that no shopper sees yields to the code that the page labels as one."""
    labelled_codes: list[SourcedText] | None = None
    for found in candidates:
        for text, source in found:
            if text == name and " " in text:
                continue
            if text.isdigit() and _SHORTEST_KEY <= len(text) <= _LONGEST_CODE:
                if labelled_codes is None:
                    codes = _labelled_codes(shop, wording.SKU)
                    labelled_codes = list(_only(codes, _address_words(shop) if len(codes) > 1 else ()))
                for code, _ in labelled_codes:
                    is_other = "".join(filter(str.isdigit, code)) != text
                    if is_other and text not in shop.visible.text(0, shop.visible.size):
                        yield code, "html"
            yield text, source


def shown_sku(shop: Shop) -> Iterator[SourcedText]:
    """A code that is labelled or classed as the product's, or an id that both the page and its address have."""
    in_address = _address_words(shop)
    yield from _only(_labelled_codes(shop, wording.SKU), in_address)
    classed: dict[str, int] = {}
    for element in reversed(shop.visible.elements(marks.SKU, UNRELATED, longest=LONGEST_LABEL // 2)):
        text = element.text.rpartition(":")[2].strip(" #") if element.size > 2 else ""
        if text and _CODE.fullmatch(text) and shop.is_own(element, element.start):
            classed[text] = min(element.distance, classed.get(text, element.distance))
    yield from _only(classed, in_address)
    for element in shop.visible.elements(markup.ID_NAME | markup.ID_ATTRIBUTE) if in_address else ():
        for name in (
            (*marks.SKU_ATTRIBUTES, *marks.ID_ATTRIBUTES, "value")
            if element.marks & markup.ID_ATTRIBUTE
            else ("value",)
        ):
            if (value := element.get(name)) in in_address:
                yield value or "", "html"
    yield from _only(_labelled_codes(shop, wording.CODE), in_address)
    # Whatever the language, a long number of the address that stands after a colon is the page's id.
    numbers = {word for word in in_address if word.isdigit() and len(word) >= _SHORTEST_KEY}
    for span in shop.visible.numbers(UNRELATED) if numbers else ():
        is_in_address = span.end - span.start >= _SHORTEST_KEY and span.text in numbers
        if is_in_address and span.before(8, True).rstrip().endswith((":", "：", "#", ".")):
            yield span.text, "html"


def unshown_sku(shop: Shop) -> Iterator[SourcedText]:
    """The one value that attributes and hidden fields near the heading call a SKU, or else the model number."""
    found = set()
    for element in shop.visible.elements(markup.ID_ATTRIBUTE | marks.SKU, UNRELATED) if shop.heading else ():
        if element.distance <= _NEARBY or element.marks & marks.BUY:
            is_field = element.marks & marks.INPUT and (element.get("name") or "").lower() == "sku"
            values = set(filter(None, map(element.get, ("value",) if is_field else marks.SKU_ATTRIBUTES)))
            found |= values if values and shop.is_own(element, element.start) else set()
    if len(found) == 1:
        yield found.pop().strip(), "html"
    yield from _only(_labelled_codes(shop, wording.MODEL))


def shown_gtin(shop: Shop) -> Iterator[SourcedText]:
    for text, source in _only(_labelled_codes(shop, wording.GTIN)):
        if (gtin := read_gtin(text)) and has_check_digit(gtin):
            yield gtin, source


def shown_mpn(shop: Shop) -> Iterator[SourcedText]:
    yield from _only(_labelled_codes(shop, wording.MPN))
