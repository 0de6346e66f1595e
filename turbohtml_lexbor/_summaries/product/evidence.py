"""What a page says that each of its amounts is, by labels, classes and striking through. Nothing here chooses."""

from __future__ import annotations

from itertools import pairwise

from ..._values.patterns import pattern
from ..visible import marks
from ..visible.outline import TextSpan, VisibleElement
from . import labels
from .amounts import BOUNDARY, RANGE_MARKS, VisiblePrice, amounts_of, size_of
from .shop import LONGEST_LABEL, View

BESIDE = 120  # bytes of text between two amounts of one price tag
HIGHEST_TAX = 27  # per cent: no country has a higher rate of VAT
SENTENCE = 4  # other words that make an amount part of a remark
_DEEPEST_CUT = 60  # per cent
_WORD = pattern(r"[^\W\d_]{2,}")
_TIMES = pattern(r"\d\s?[x×X]\s?(?:de\s|of\s)?$")  # "12 x 9,99 €"
_MONTH = pattern(r"(?<!\w)[월月]\W?$")  # "월 5,000원". After a digit it is a date's, and after a letter a word's.
_QUANTITY = pattern(r"(?i)\d\s?(?:\+|or more|stück|stk|ks|szt|pcs)\W{0,3}$")  # "10+: $4.50"
_BADGE = pattern(r"%(?:\s\w+)?[\s!]*$")
_PERCENTAGE = pattern(r"(\d{1,2})(?:[.,]\d)?\s?%|%\s?(\d{1,2})")
_LEAD = f" {BOUNDARY}(*,.:[（"  # may stand between an amount and the label after it
_TAX = labels.NET | labels.GROSS
_REDUCED_TO = ("por", "voor", "für", "pour", "auf", "za", "a", "por apenas", "→", "⇒")  # "de 80 por 60"

# The marks of the elements round an amount that say what a label would.
_SAID_BY_MARKS = {
    marks.STRUCK | marks.OLD: labels.REFERENCE,
    marks.REGULAR: labels.REGULAR,
    marks.CURRENT: labels.CURRENT,
    marks.PER_UNIT: labels.PER_UNIT,
    marks.INSTALMENT: labels.INSTALMENT,
    marks.CHARGE | marks.SAVING: labels.NOT_A_PRICE,
    marks.NET: labels.NET,
}
_EXTRAS = marks.CHARGE | marks.SAVING | marks.INSTALMENT
_TELLING_MARKS = sum(_SAID_BY_MARKS)


def describe(view: View, numbers: list[TextSpan]) -> list[VisiblePrice]:
    """The amounts that some numbers make, each with its evidence."""
    amounts = amounts_of(view, numbers)
    reached = 0  # the text up to here belongs to an earlier amount
    for index, shown in enumerate(amounts):
        following = amounts[index + 1].start if index + 1 < len(amounts) else view.visible.size
        own = _note_marks(view, shown, amounts[index - 1].end if index else 0, following)
        _note_words_before(view, shown, own, reached)
        reached = _note_words_after(view, shown, own, following)
    if len(amounts) > 1:
        _note_reductions(view, amounts)
        _note_tax(amounts)
    return amounts


def are_beside(one: VisiblePrice, other: VisiblePrice) -> bool:
    is_same_money = one.currency == other.currency or not one.sign or not other.sign
    return is_same_money and max(one.start, other.start) - min(one.end, other.end) <= BESIDE


def _note_marks(view: View, shown: VisiblePrice, least: int, most: int) -> VisibleElement | None:
    """Returns the amount's own element, the largest small one that holds no other, whose classes tell of it."""
    own, found = None, shown.element.marks | (shown.element.within & marks.STRUCK)
    element: VisibleElement | None = shown.element
    while element and least <= element.start and element.end <= most and element.size <= 2 * LONGEST_LABEL:
        if view.heading and element.contains(view.heading):
            break
        own, found, element = element, found | element.marks, element.parent
    if own is None and shown.element.size > shown.end - shown.start + 1:
        found &= marks.STRUCK | marks.INSTALMENT | marks.CHARGE
    if found & _TELLING_MARKS:
        # A shopper would not know a charge without a word, so "free-shipping" round a bare price is only a doubt.
        is_bare = own is not None and own.size == shown.end - shown.start
        if own and is_bare and (tag := shown.element.closest(marks.PRICE)) and _is_only_wrapped(tag, own):
            found, shown.kinds = found & ~_EXTRAS, labels.RESTRICTED
        shown.kinds |= sum(kind for mark, kind in _SAID_BY_MARKS.items() if found & mark)
    return own


def _is_only_wrapped(tag: VisibleElement, own: VisibleElement) -> bool:
    """Whether it is only a wrapper, itself named as no price, that calls a price tag a charge, saving or instalment."""
    return bool(own.marks & _EXTRAS) and own.contains(tag) and not own.marks & marks.PRICE and not tag.holds & _EXTRAS


def _note_words_before(view: View, shown: VisiblePrice, own: VisibleElement | None, reached: int) -> None:
    start = max(shown.start - LONGEST_LABEL, reached)
    if view.heading and start < view.heading.end <= shown.start:
        start = view.heading.end
    *above, text = view.visible.raw_text(start, shown.start).split("\n")
    if len(above) > 1 and not _WORD.search(text):
        is_wrapped = own is not None and own.start < shown.start - size_of(text)
        text = f"{above[-1]} {text}" if _labels_next_line(above[-1], is_wrapped) else text
    if text:
        kinds, shown.other_words = _labels_before(text)
        shown.kinds |= kinds


def _labels_next_line(line: str, is_wrapped: bool) -> bool:
    """Whether a line is the label of the amount under it, as a `<dt>` or a table's first cell is."""
    if line.rstrip().endswith((":", "：")):
        return True
    kinds, other_words = _labels_before(line)
    # "Free shipping" is a badge. Wrapped with the amount, "Recommended retail" is a label.
    return bool(kinds) and other_words <= (is_wrapped and not kinds & labels.NOT_A_PRICE)


def _labels_before(text: str) -> tuple[int, int]:
    """The kinds of the labels that lead up to an amount, and the number of other words."""
    kinds = reached = other_words = 0
    for kind, start, end in labels.BEFORE.search(text):
        is_last_word = (
            kind == labels.CURRENT and not text[end:].strip(f" :{BOUNDARY}") and not kinds & labels.INSTALMENT
        )
        if is_last_word and (not kinds & labels.NOT_A_PRICE or "%" in text[:start]):  # "Save 20%: now"
            kinds = 0
        kinds |= kind
        other_words += len(_WORD.findall(text, reached, start))
        reached = end
    other_words += len(_WORD.findall(text, reached))
    if kinds == labels.TAX and not other_words:
        kinds = labels.NOT_A_PRICE
    elif kinds & labels.LOWEST and not other_words:  # with no period, it may be the lowest among sellers
        kinds = kinds & ~labels.REFERENCE | labels.RESTRICTED
    elif kinds & labels.SAVING and _BADGE.search(text):
        kinds = kinds & ~labels.NOT_A_PRICE | labels.RESTRICTED  # "Save 20% $8" has the price or the saving
    elif _TIMES.search(text) or _MONTH.search(text):
        kinds |= labels.INSTALMENT
    elif _QUANTITY.search(text):
        kinds |= labels.RESTRICTED
    elif text.rstrip().endswith("+") and not text.lstrip().startswith("-"):
        kinds |= labels.NOT_A_PRICE  # a surcharge
    return kinds & ~labels.TAX, other_words


def _note_words_after(view: View, shown: VisiblePrice, own: VisibleElement | None, following: int) -> int:
    """Returns the end of the text that belongs to the amount, so that the next one does not claim it."""
    text, *below = view.visible.raw_text(shown.end, min(shown.end + LONGEST_LABEL, following)).split("\n")
    own_size = own.end - shown.end if own else 0
    has_line_under = below and own_size > size_of(text) + 1 and not text.strip(_LEAD)
    if has_line_under and (kind := _label_after(below[0])[0] & (labels.INSTALMENT | labels.PER_UNIT | _TAX)):
        shown.kinds |= kind
        return shown.end + size_of(text) + 1 + size_of(below[0])
    if not text:
        return shown.end
    is_shared = not below and shown.end + size_of(text) == following  # with the next amount of the line
    kind, length = _label_after(text)
    if kind and is_shared and size_of(text[:length]) > own_size:
        is_style_before = kind & _TAX and shown.kinds & _TAX  # "net 50 € gross 60 €"
        is_bracketed = text.lstrip(f" {BOUNDARY}").startswith(("(", "（")) and not text[length:].strip(f" {BOUNDARY}")
        if is_style_before or is_bracketed or kind & labels.REFERENCE or text[length:].lstrip().startswith(":"):
            kind = length = 0
    if kind == labels.DELIVERED and shown.kinds & labels.FROM and BOUNDARY not in text[:length]:
        kind = labels.NOT_A_PRICE  # "from 50 € delivered free"
    shown.kinds |= kind
    if is_shared:
        text = text[: max(length, len(text.encode()[: max(own_size, 0)].decode(errors="ignore")))]
    other_words = len(_WORD.findall(text, length))
    is_set_off = own is not None and own_size <= 0 and own.marks & marks.PRICE
    if is_set_off or kind & labels.GROSS:
        other_words = min(other_words, 1)
    elif shown.is_classed and not shown.other_words:  # a price tag that ends in its terms is no sentence
        other_words = min(other_words, SENTENCE - 1)
    shown.other_words += other_words
    return shown.end + size_of(text)


def _label_after(text: str) -> tuple[int, int]:
    """The kind of the label that a text starts with, and where it ends."""
    lead = len(text) - len(text.lstrip(_LEAD))
    for kind, start, end in labels.AFTER.search(text)[:1]:
        if start == lead:
            return kind, end
    return 0, 0


def _note_reductions(view: View, amounts: list[VisiblePrice]) -> None:
    """Of two prices side by side, the higher is a former one if the page says so without striking it out."""
    prices = [shown for shown in amounts if not shown.kinds & (labels.NEVER | labels.LAST_RESORT) and shown.value]
    for one, other in pairwise(prices):
        low, high = (one, other) if one.value < other.value else (other, one)
        if low.value == high.value or not are_beside(one, other) or high.kinds & labels.CURRENT:
            continue
        between = view.visible.text(one.end, other.start).lower().rstrip(": ")
        if between in RANGE_MARKS or low.other_words > 2 or low.element.within & ~high.element.within & marks.HIDDEN:
            continue
        around = view.visible.text(one.start - LONGEST_LABEL // 2, other.end + LONGEST_LABEL // 2)
        reduction = 100 * (1 - low.value / high.value)
        is_worked_out = any(abs(int(before or after) - reduction) < 1 for before, after in _PERCENTAGE.findall(around))
        is_said = high.kinds & labels.REGULAR or low.kinds & labels.CURRENT or (high is one and between in _REDUCED_TO)
        if is_worked_out or is_said:
            high.kinds |= labels.REFERENCE
        elif not (any(map(str.isalnum, between)) or low.other_words or high.kinds & labels.GROSS):
            # One that is much lower is as likely to be the saving.
            high.kinds |= labels.UNDERCUT if low.sign == high.sign and reduction <= _DEEPEST_CUT else 0


def _note_tax(amounts: list[VisiblePrice]) -> None:
    """An amount that is the net price beside it with a whole rate of tax added is what is paid, unless struck out."""
    for pair in pairwise(amounts):
        for net, other in (pair, pair[::-1]):
            if net.kinds & labels.NET and not net.kinds & labels.NEVER and net.value and are_beside(net, other):
                rate = round(100 * (other.value / net.value - 1))
                is_exact = abs(net.value * (100 + rate) - 100 * other.value) <= 1  # to a cent
                if 0 < rate <= HIGHEST_TAX and is_exact and not other.element.within & marks.STRUCK:
                    is_open = not other.kinds & (labels.NOT_A_PRICE | labels.INSTALMENT | labels.LAST_RESORT)
                    other.kinds = labels.GROSS if is_open else other.kinds
