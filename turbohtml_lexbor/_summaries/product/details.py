"""The values that a shop shows after a label, or gives a stray `itemprop`."""

from __future__ import annotations

from collections.abc import Iterator

from ..._values.patterns import pattern
from ..fields import read_text
from ..page import SourcedText, outermost
from ..visible import marks
from ..visible.outline import TextSpan, VisibleElement
from . import wording
from .amounts import size_of
from .shop import LONGEST_LABEL, Shop

# After a label: its punctuation, and the rest of the line or else the next line.
_VALUE = pattern(r"(\(s\)|[.)]?)([ \x1f\n]*[:：#=№][ \x1f\n:#№]*| [-–] |[\x1f\n ]|)[ \x1f\n]*([^\n]*)")
# Where the next label or remark on a line starts. A seam inside a word is none.
_NEXT_PIECE = pattern(r"\x1f(?![a-z])| [|·•] |[;,] | \((?=[a-z])|(?: /)? [^\s:：]+ ?[:：]")
_NO_VALUES = frozenset(["button", "dt", "label", "th", "tr"])
_BLANKS = frozenset(["0", "none", "false", "true", "array"])


def read_name(text: str) -> str | None:
    """A code or a brand, unless it is what a template leaves where there is none."""
    return None if text.lower() in _BLANKS or text.startswith(("{{", "${", "<%")) else read_text(text)


def labelled(shop: Shop, kinds: int) -> Iterator[tuple[str, TextSpan]]:
    """The text after each label of these kinds, as in "Brand: Acme" or in a table's row."""
    for span in shop.phrases(kinds):
        found = _VALUE.match(span.after(2 * LONGEST_LABEL, True))
        assert found  # every part is optional
        point, gap, value = found.groups()
        has_colon = bool(gap.strip()) or span.text.endswith("#")
        if not value or not (has_colon or ((gap or point) and _stands_as_label(span, point, gap))):
            continue
        is_under = "\n" in found[0]
        if is_under and not _is_cell_of(
            span.element, shop.visible.element_at(span.end + size_of(found[0][: found.start(3)]))
        ):
            continue
        if shop.is_own(span.element, span.start):
            yield value, span


def _stands_as_label(span: TextSpan, point: str, gap: str) -> bool:
    """Whether a phrase with no colon is a label: one that is nothing else, an abbreviation, or set apart."""
    if span.element.within & marks.LINK:
        return False
    if span.kind & (wording.SKU | wording.GTIN) or (span.kind & (wording.CODE | wording.MODEL) and point == "."):
        return True
    return span.starts_line and (gap != " " or span.element.end <= span.end + 1)


def _is_cell_of(label: VisibleElement, value: VisibleElement) -> bool:
    """Whether the line under a label is its value, and not the next row after an empty cell, or the next tab."""
    if label.contains(value) or value.contains(label):
        return True
    while (outer := value.parent) and not outer.contains(label):
        value = outer
    if value.tag == "li":
        return value.next is None and (first := value.previous) is not None and first.previous is None
    return value.tag not in _NO_VALUES


def first_piece(text: str) -> str:
    return _NEXT_PIECE.split(text, 1)[0].replace("\x1f", "").strip()


def shown_condition(shop: Shop) -> Iterator[SourcedText]:
    return ((first_piece(text), "html") for text, _ in labelled(shop, wording.CONDITION))


def loose_property(shop: Shop, name: str) -> Iterator[SourcedText]:
    """The value of an `itemprop` that no item owns, if all such agree."""
    values = set()
    is_page: dict[VisibleElement | None, bool] = {None: True}
    for element in outermost(shop.properties.get(name.lower(), ())):
        owner = element.parent.closest(marks.ITEMSCOPE) if element.parent else None
        if owner and owner not in is_page:
            is_page[owner] = owner.tag in ("html", "body") or "page" in (owner.get("itemtype") or "").lower()
        if is_page[owner]:
            values.add((element.get("content") or element.get("href") or element.text).strip())
    if len(values) == 1:
        yield values.pop(), "html"
