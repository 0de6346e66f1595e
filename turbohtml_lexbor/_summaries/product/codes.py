"""The candidates for a product's codes: its SKU, its GTIN and its maker's part number."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import filterfalse

from ..._entities import Node
from ..._values.gtins import has_check_digit, read_gtin
from ..._values.text import folded, is_url
from ..features import METADATA_ONLY, position
from ..fields import read_text
from ..metadata import format_of
from ..pool import Pool
from ..ranker import Model, Origin
from ..visible import marks
from ..visible.outline import TextSpan
from . import shop as phrases
from .shop import LONGEST_LABEL, MOST_PLACES, PHRASES, UNRELATED, Shop, first_piece, size_of

CODE = Model("code", sure=0.7, least=0.25)  # The three fields share their weights.
DECLARED_SKU = replace(CODE, least=0.05)  # Even if shoppers see another code, this one is better than none.

Declared = tuple[str, str, Origin, str]  # a text, its format, its origin and its feature

_LETTER = r"0-9A-Za-z_\u00c0-\u052f"  # Latin, Greek and Cyrillic. In other scripts the next word needs no space.
_CODE = re.compile(
    rf"(?=[{_LETTER}./+#-]*[0-9]|[A-Z-]{{4}}|[A-Z]+ [0-9][A-Z0-9./ -]*$|[a-zA-Z]+(?:[-_][a-zA-Z]+)+(?:\x1f|$))"
    rf"(?![0-9]+(?:%| [a-z]))[{_LETTER}](?:[{_LETTER}./+#-]*[{_LETTER}])?(?:(?: [A-Z0-9][A-Z0-9./-]*)+$)?"
)
_LABEL = re.compile(r"(?i)(?:sku ?[:#]|[^\W\d][^\d:]{1,24}: |(?:isbn|mpn|upc|ean):|#)\s?")
_BOUNDARY_AT_HYPHEN = re.compile(r"\x1f-\x1f?|-\x1f")
_URL_WORD = re.compile(r"[A-Za-z\d]+")
_NUMBER = re.compile(r"\d+")
_BLANKS = frozenset(["0", "none", "false", "true", "array"])
_LONGEST_CODE = 100  # characters. More is a description in the wrong place.
_SHORTEST_ID = 4  # characters. A shorter one would turn up in a URL by chance.
_SHORTEST_KEY = 6  # digits, of a number that may be a database's key
_LABELLED = {
    phrases.SKU: "follows its label",
    phrases.CODE: "follows a vague label such as Ref",
    phrases.MODEL: "follows a label such as Model",
}
_ID_ATTRIBUTES = ("value", *marks.SKU_ATTRIBUTES, *marks.ID_ATTRIBUTES)
_PUBLIC = frozenset([_LABELLED[phrases.SKU], "is marked as a SKU", "is in the URL"])  # how shoppers see a code


def read_name(text: str) -> str | None:
    """Read a code or a brand, unless it is what a template leaves where there is none."""
    return None if text.lower() in _BLANKS or text.startswith(("{{", "${", "<%")) or is_url(text) else read_text(text)


def read_code(text: str) -> str | None:
    """Read a code without the label of "SKU: K-1" or "Art.-Nr. 4711"."""
    if label := _LABEL.match(text):
        text = text[label.end() :]
    elif " " in text:
        for kind, start, end in PHRASES.search(text)[:1]:
            if kind & phrases.SKU and start == 0 and text[end:].lstrip(".").startswith(" "):
                text = text[end:].lstrip(". #")
    return read_name(text) if len(text) <= _LONGEST_CODE else None


def in_nodes(nodes: Iterable[Node], feature: str, *properties: str) -> Iterator[Declared]:
    for node in nodes:
        for name in filter(node.properties.__contains__, properties):
            for text in node.texts(name):
                yield text, node.format, (node, name), feature


def in_metas(shop: Shop, *keys: str) -> Iterator[Declared]:
    for key in shop.page.present(keys):
        yield shop.page.meta(key) or "", format_of(key), key, "is in a meta"


def add_first(pool: Pool, read: Callable[[str], str | None], *sources: Iterable[Declared]) -> None:
    """Add the first readable value of each source."""
    for found in sources:
        for text, source, origin, feature in found:
            if value := read(text):
                pool.add(folded(value), value, source, origin, (feature,))
                break


def labelled_candidates(
    shop: Shop, kind: int, read: Callable[[str], str | None], *declared: Iterable[Declared]
) -> Iterator[Pool]:
    """Search the metadata for a GTIN or a part number, and then the text after its labels."""
    pool = Pool()
    add_first(pool, read, *declared)
    if pool:
        pool.context = METADATA_ONLY
        yield pool
        pool.context = ()
    for code, label in _labelled_codes(shop, kind) if shop.has(kind) else ():
        if (value := read(code)) and (kind != phrases.GTIN or has_check_digit(read_gtin(value) or "1")):
            features = position(shop.page, label.element, label.start)
            pool.add(folded(value), value, "html", label.element, (_LABELLED[phrases.SKU],), features)
    yield _compared(pool)


def sku_candidates(shop: Shop, name: str | None, *declared: Iterable[Declared]) -> Iterator[Pool]:
    """Search the metadata, then the visible page, its attributes and the URL, and then the scripts."""
    page, pool = shop.page, Pool()
    urls = " ".join(path + query for _, path, query in page.urls)
    in_url = set(filterfalse(str.isalpha, _URL_WORD.findall(urls)))
    in_url = {word for word in in_url.union(_NUMBER.findall(" ".join(in_url))) if len(word) >= _SHORTEST_ID}

    def read(text: str) -> str | None:
        return None if text == name and " " in text else read_code(text)

    def add(code: str, source: str, origin: Origin, feature: str, own: Iterable[str] = ()) -> None:
        if len(code) <= _LONGEST_CODE and read_name(code):
            pool.add(folded(code), code, source, origin, (feature,), tuple(own))

    def described() -> Pool:
        for entry in pool.values():
            code = entry.value
            if " " in code:
                entry.features.add("has several words")
            if code in in_url or (len(code) > _SHORTEST_KEY and code.lower() in urls.lower()):
                entry.features.add("is in the URL")
            elif code.partition("-")[0] in in_url:  # Shoppers see the product's code, and not that of a size or colour.
                entry.features.add("is an id in the URL with a variant's ending")
        for entry in () if pool.context else pool.values():
            if entry.source != "html" and entry.value.isdigit() and len(entry.value) >= _SHORTEST_KEY:
                if entry.value in text:
                    entry.features.add("is a long number that is shown")
                elif any(other is not entry and not _PUBLIC.isdisjoint(other.features) for other in pool.values()):
                    entry.features.add("is a long number that is not shown, unlike another code")
        return _compared(pool)

    add_first(pool, read, *declared)
    is_key = any(entry.value.isdigit() and len(entry.value) >= _SHORTEST_KEY for entry in pool.values())
    if not (is_key and shop.has(phrases.SKU)):  # A key that no shopper sees may yield to a labelled code.
        pool.context = METADATA_ONLY
        yield described()
    pool.context = ()
    text = shop.visible.raw_text(0, shop.visible.size) if is_key or in_url else ""

    for property in () if pool else ("sku", "productID"):
        for value, element in shop.stray_property(property):
            add(read(value) or "", "html", element, "is a stray property")
    for kind, feature in _LABELLED.items():
        for code, label in _labelled_codes(shop, kind):
            add(code, "html", label.element, feature, position(page, label.element, label.start))
    for element in shop.marked(marks.SKU, longest=LONGEST_LABEL // 2):
        code = element.text.rpartition(":")[2].strip(" #") if element.size > 2 else ""
        if code and _CODE.fullmatch(code) and shop.is_own(element, element.start):
            add(code, "html", element, "is marked as a SKU", position(page, element, element.start))
    for element in shop.marked(marks.PRODUCT_ID, 0)[:MOST_PLACES]:
        attributes = element.source.attrs if element.source else {}
        for attribute in filter(attributes.__contains__, _ID_ATTRIBUTES):
            code = attributes[attribute].strip()
            is_sku = attribute in marks.SKU_ATTRIBUTES or attributes.get("name", "").lower() == "sku"
            if code in in_url or (is_sku and not element.within & UNRELATED and shop.is_own(element, element.start)):
                feature = "is in an attribute for a SKU" if is_sku else "is in an attribute for an id"
                add(code, "html", element, feature, position(page, element, element.start)[1:2])
    # Whatever the language, a long number of the URL that stands after a colon is the page's id.
    for number in sorted(word for word in in_url if word.isdigit() and len(word) >= _SHORTEST_KEY)[:MOST_PLACES]:
        start = text.find(number)
        for _ in range(MOST_PLACES if start >= 0 else 0):
            before = text[max(start - 4, 0) : start]
            if not before[-1:].isdigit() and not text[start + len(number) : start + len(number) + 1].isdigit():
                feature = (
                    "follows some label" if before.rstrip().endswith((":", "：", "#", ".")) else "is shown somewhere"
                )
                add(number, "html", shop.visible.element_at(size_of(text[:start])), feature)
            if (start := text.find(number, start + 1)) < 0:
                break
    yield described()
    for found, features in () if shop.is_declared and pool else shop.embedded("sku"):
        if not isinstance(found.value, bool) and len(code := str(found.value)) <= _LONGEST_CODE:
            add(code, "embedded_json", found, "is in embedded JSON", features)
    yield described()


def _compared(pool: Pool) -> Pool:
    """Tell the most trusted code from the others. Codes that are found alike and equally near cancel out."""
    if len(pool) < 2:
        return pool
    has_declared = any(entry.source not in ("html", "embedded_json") for entry in pool.values())
    evidence = [(frozenset(entry.features), *entry.mentions[0][0][1:2]) for entry in pool.values()]
    counts = Counter(evidence)
    for index, entry in enumerate(pool.values()):
        entry.comparisons = features = []
        if has_declared and index:
            features.append("differs from the first declared code")
        elif counts[evidence[index]] > 1:
            features.append("is one of several such codes")
    return pool


def _labelled_codes(shop: Shop, kind: int) -> Iterator[tuple[str, TextSpan]]:
    for text, label in shop.labelled(kind):
        code = _CODE.match(_BOUNDARY_AT_HYPHEN.sub("-", text.lstrip('["“«')))
        if not code or (len(code[0]) <= 2 and (kind != phrases.SKU or len(text) != 2)):
            continue
        if kind == phrases.MODEL and (len(code[0]) <= _SHORTEST_ID or len(code[0]) < len(first_piece(text))):
            continue  # "Model: 2020" and "Model: X5 Sport" are no codes.
        if kind not in (phrases.CODE, phrases.MODEL) or (_is_unqualified(label) and _NUMBER.search(code[0])):
            yield code[0], label


def _is_unqualified(label: TextSpan) -> bool:
    """Return whether a label stands alone, unlike "code" in "Use code: SUMMER20" and "Code: SUMMER20 for 20% off"."""
    is_first = label.starts_line or label.before(8).rstrip().endswith(("(", "|", "·", "•", " -", "–"))
    return is_first and "%" not in label.after(LONGEST_LABEL // 2)
