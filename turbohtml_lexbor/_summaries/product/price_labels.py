"""What a page says that each of its amounts is, by labels, classes and striking through. Nothing here chooses."""

from __future__ import annotations

import re
from decimal import Decimal
from itertools import pairwise

from ..lexicon import phrases
from ..visible import marks
from ..visible.outline import TextSpan, VisibleElement
from ..visible.phrases import Phrases
from .amounts import BOUNDARY, RANGE_MARKS, VisiblePrice, amounts_of
from .shop import LONGEST_LABEL, ProductText, size_of

(
    A_PRICE,  # only "price"
    CURRENT,  # "now", "our price"
    REFERENCE,  # a former or recommended price, shown for comparison
    REGULAR,  # the same if a lower price stands beside it, and else the price
    NOT_A_PRICE,  # a delivery charge or its threshold, a saving, a coupon, a deposit
    INSTALMENT,
    PER_UNIT,
    NET,  # without tax
    GROSS,
    RESTRICTED,  # for members, for larger quantities, for used goods, or in another currency
    FROM,
    DELIVERED,  # free of charge
    UNDERCUT,  # by a lower amount right beside it, with no word of why
    SAVING,  # goes with NOT_A_PRICE
    LOWEST,  # of the last thirty days, which goes with REFERENCE
    TAX,  # its bare name, which alone before an amount makes that the tax
    MAY_BE_SAVING,  # by its class alone. Shops give the same classes to a reduced price.
) = (1 << bit for bit in range(17))
NEVER = REFERENCE | NOT_A_PRICE | INSTALMENT
LAST_RESORT = PER_UNIT | NET | RESTRICTED
LOWEST_TAX, HIGHEST_TAX = 4, 27  # per cent: no country has a higher rate of VAT


def _with_rates(topic: str) -> list[str]:
    """Return a topic's phrases with each rate of tax for any "%", as in "inkl. 19 % MwSt."."""
    rates = [str(rate) for rate in range(LOWEST_TAX, HIGHEST_TAX + 1)]
    return [phrase.replace("%", rate) for phrase in phrases(topic) for rate in (rates if "%" in phrase else [""])]


def _after(prefixes: list[str], topic: str) -> list[str]:
    return [f"{prefix} {word}" for prefix in prefixes for word in phrases(topic)]


# These count anywhere in the words that lead up to an amount.
BEFORE = Phrases({
    A_PRICE: phrases("price.plain"),
    FROM: phrases("price.starting"),
    CURRENT: phrases("price.current"),
    REFERENCE: phrases("price.former"),
    REFERENCE | LOWEST: phrases("price.lowest"),
    REGULAR: phrases("price.regular"),
    NOT_A_PRICE: phrases("price.charge", "price.delivery", "price.deposit"),
    NOT_A_PRICE | SAVING: phrases("price.save", "price.discount"),
    INSTALMENT: phrases("price.instalment", "price.monthly"),
    PER_UNIT: phrases("price.per_unit") + _after(["per"], "price.unit"),
    NET: _with_rates("price.net"),
    GROSS: _with_rates("price.gross"),
    TAX: phrases("price.tax"),
    RESTRICTED: phrases("price.restricted"),
})  # fmt: skip
# These count only directly after it.
_AFTER = Phrases({
    REFERENCE: phrases("after_price.former"),
    NOT_A_PRICE: phrases("after_price.charge", "price.delivery", "price.discount", "price.deposit"),
    INSTALMENT: phrases("after_price.instalment", "price.monthly") + _after(["/"], "price.month"),
    PER_UNIT: _after(phrases("price.per"), "price.unit"),
    NET: _with_rates("price.net"),
    GROSS: _with_rates("price.gross"),
    RESTRICTED: phrases("after_price.restricted"),
    DELIVERED: phrases("after_price.delivered"),
    0: phrases("after_price.neutral"),
})  # fmt: skip

BESIDE = 120  # bytes of text between two amounts of one price tag
SENTENCE = 4  # other words that make an amount part of a remark
_DEEPEST_CUT = 60  # per cent
_WORD = re.compile(r"[^\W\d_]{2,}")
_TIMES = re.compile(r"\d\s?[x×X]\s?(?:de\s|of\s)?$")  # "12 x 9,99 €"
_MONTH = re.compile(r"(?<!\w)[월月]\W?$")  # "월 5,000원". After a digit it is a date's, and after a letter a word's.
_QUANTITY = re.compile(r"(?i)\d\s?(?:\+|or more|stück|stk|ks|szt|pcs)\W{0,3}$")  # "10+: $4.50"
_BADGE = re.compile(r"%(?:\s\w+)?[\s!]*$")
_PERCENTAGE = re.compile(r"(\d{1,2})(?:[.,]\d)?\s?%|%\s?(\d{1,2})")
_LEAD = f" {BOUNDARY}(*,.:[（"  # may stand between an amount and the label after it
_NET_OR_GROSS = NET | GROSS
_REDUCED_TO = phrases("price.reduced_to")  # "de 80 por 60"

# The marks of the elements around an amount that say what a label would.
_SAID_BY_MARKS = {
    marks.STRUCK | marks.OLD: REFERENCE,
    marks.REGULAR: REGULAR,
    marks.CURRENT: CURRENT,
    marks.PER_UNIT: PER_UNIT,
    marks.INSTALMENT: INSTALMENT,
    marks.CHARGE: NOT_A_PRICE,
    marks.SAVING: MAY_BE_SAVING,
    marks.NET: NET,
}
_EXTRAS = marks.CHARGE | marks.SAVING | marks.INSTALMENT
_TELLING_MARKS = sum(_SAID_BY_MARKS)


def describe(shop: ProductText, numbers: list[TextSpan]) -> list[VisiblePrice]:
    """Return the amounts that some numbers make, each with its evidence."""
    amounts = amounts_of(shop, numbers)
    reached = 0  # the text up to here belongs to an earlier amount
    for index, amount in enumerate(amounts):
        following = amounts[index + 1].start if index + 1 < len(amounts) else shop.visible.size
        own = _note_marks(shop, amount, amounts[index - 1].end if index else 0, following)
        _note_words_before(shop, amount, own, reached)
        reached = _note_words_after(shop, amount, own, following)
    if len(amounts) > 1:
        _note_reductions(shop, amounts)
        _note_tax(amounts)
    return amounts


def are_beside(one: VisiblePrice, other: VisiblePrice) -> bool:
    is_same_money = one.currency == other.currency or not one.sign or not other.sign
    return is_same_money and max(one.start, other.start) - min(one.end, other.end) <= BESIDE


def _note_marks(shop: ProductText, amount: VisiblePrice, least: int, most: int) -> VisibleElement | None:
    """Return the amount's own element, the largest small one that holds no other, whose classes tell of it."""
    own, found = None, amount.element.marks | (amount.element.within & marks.STRUCK)
    element: VisibleElement | None = amount.element
    while element and least <= element.start and element.end <= most and element.size <= 2 * LONGEST_LABEL:
        if shop.heading and element.contains(shop.heading):
            break
        own, found, element = element, found | element.marks, element.parent
    if own is None and amount.element.size > amount.end - amount.start + 1:
        found &= marks.STRUCK | marks.INSTALMENT | marks.CHARGE
    if found & _TELLING_MARKS:
        # A shopper would not know a charge without a word, so "free-shipping" around a bare price is only a doubt.
        is_bare = own is not None and own.size == amount.end - amount.start
        if own and is_bare and (tag := amount.element.closest(marks.PRICE)) and _is_only_wrapped(tag, own):
            found, amount.kinds = found & ~_EXTRAS, RESTRICTED
        amount.kinds |= sum(kind for mark, kind in _SAID_BY_MARKS.items() if found & mark)
    return own


def _is_only_wrapped(tag: VisibleElement, own: VisibleElement) -> bool:
    """Return whether only a wrapper that is no price itself calls a price tag a charge, saving or instalment."""
    return bool(own.marks & _EXTRAS) and own.contains(tag) and not own.marks & marks.PRICE and not tag.holds & _EXTRAS


def _note_words_before(shop: ProductText, amount: VisiblePrice, own: VisibleElement | None, reached: int) -> None:
    start = max(amount.start - LONGEST_LABEL, reached)
    if shop.heading and start < shop.heading.end <= amount.start:
        start = shop.heading.end
    *above, text = shop.visible.raw_text(start, amount.start).split("\n")
    if len(above) > 1 and not _WORD.search(text):
        is_wrapped = own is not None and own.start < amount.start - size_of(text)
        text = f"{above[-1]} {text}" if _labels_next_line(above[-1], is_wrapped) else text
    if text:
        kinds, amount.other_words = _labels_before(text)
        amount.kinds |= kinds


def _labels_next_line(line: str, is_wrapped: bool) -> bool:
    """Return whether a line is the label of the amount under it, as a `<dt>` or a table's first cell is."""
    if line.rstrip().endswith((":", "：")):
        return True
    kinds, other_words = _labels_before(line)
    # "Free shipping" is a badge. Wrapped with the amount, "Recommended retail" is a label.
    return bool(kinds) and other_words <= (is_wrapped and not kinds & NOT_A_PRICE)


def _labels_before(text: str) -> tuple[int, int]:
    """Return the kinds of the labels that lead up to an amount, and the number of other words."""
    kinds = reached = other_words = 0
    for kind, start, end in BEFORE.search(text):
        is_last_word = kind == CURRENT and not text[end:].strip(f" :{BOUNDARY}") and not kinds & INSTALMENT
        if is_last_word and (not kinds & NOT_A_PRICE or "%" in text[:start]):  # "Save 20%: now"
            kinds = 0
        kinds |= kind
        other_words += len(_WORD.findall(text, reached, start))
        reached = end
    other_words += len(_WORD.findall(text, reached))
    if kinds == TAX and not other_words:
        kinds = NOT_A_PRICE
    elif kinds & LOWEST and not other_words:  # with no period, it may be the lowest among sellers
        kinds = kinds & ~REFERENCE | RESTRICTED
    elif kinds & SAVING and _BADGE.search(text):
        kinds = kinds & ~NOT_A_PRICE | RESTRICTED  # "Save 20% $8" has the price or the saving
    elif _TIMES.search(text) or _MONTH.search(text):
        kinds |= INSTALMENT
    elif _QUANTITY.search(text):
        kinds |= RESTRICTED
    elif text.rstrip().endswith("+") and not text.lstrip().startswith("-"):
        kinds |= NOT_A_PRICE  # a surcharge
    return kinds & ~TAX, other_words


def _note_words_after(shop: ProductText, amount: VisiblePrice, own: VisibleElement | None, following: int) -> int:
    """Return the end of the text that belongs to the amount, so that the next one does not claim it."""
    text, *below = shop.visible.raw_text(amount.end, min(amount.end + LONGEST_LABEL, following)).split("\n")
    own_size = own.end - amount.end if own else 0
    has_line_under = below and own_size > size_of(text) + 1 and not text.strip(_LEAD)
    if has_line_under and (kind := _label_after(below[0])[0] & (INSTALMENT | PER_UNIT | _NET_OR_GROSS)):
        amount.kinds |= kind
        return amount.end + size_of(text) + 1 + size_of(below[0])
    if not text:
        return amount.end
    is_shared = not below and amount.end + size_of(text) == following  # with the next amount of the line
    kind, length = _label_after(text)
    if kind and is_shared and size_of(text[:length]) > own_size:
        is_style_before = kind & _NET_OR_GROSS and amount.kinds & _NET_OR_GROSS  # "net 50 € gross 60 €"
        is_bracketed = text.lstrip(f" {BOUNDARY}").startswith(("(", "（")) and not text[length:].strip(f" {BOUNDARY}")
        if is_style_before or is_bracketed or kind & REFERENCE or text[length:].lstrip().startswith(":"):
            kind = length = 0
    if kind == DELIVERED and amount.kinds & FROM and BOUNDARY not in text[:length]:
        kind = NOT_A_PRICE  # "from 50 € delivered free"
    amount.kinds |= kind
    if is_shared:
        text = text[: max(length, len(text.encode()[: max(own_size, 0)].decode(errors="ignore")))]
    other_words = len(_WORD.findall(text, length))
    is_set_off = own is not None and own_size <= 0 and own.marks & marks.PRICE
    if is_set_off or kind & GROSS:
        other_words = min(other_words, 1)
    elif amount.is_classed and not amount.other_words:  # a price tag that ends in its terms is no sentence
        other_words = min(other_words, SENTENCE - 1)
    amount.other_words += other_words
    return amount.end + size_of(text)


def _label_after(text: str) -> tuple[int, int]:
    """Return the kind of the label that a text starts with, and where it ends."""
    lead = len(text) - len(text.lstrip(_LEAD))
    for kind, start, end in _AFTER.search(text)[:1]:
        if start == lead:
            return kind, end
    return 0, 0


def _note_reductions(shop: ProductText, amounts: list[VisiblePrice]) -> None:
    """Of two prices side by side, the higher is a former one if the page says so without striking it out."""
    prices = [amount for amount in amounts if not amount.kinds & (NEVER | LAST_RESORT | MAY_BE_SAVING) and amount.value]
    for one, other in pairwise(prices):
        low, high = (one, other) if one.value < other.value else (other, one)
        if low.value == high.value or not are_beside(one, other) or high.kinds & CURRENT:
            continue
        between = shop.visible.text(one.end, other.start).lower().rstrip(": ")
        if between in RANGE_MARKS or low.other_words > 2 or low.element.within & ~high.element.within & marks.HIDDEN:
            continue
        around = shop.visible.text(one.start - LONGEST_LABEL // 2, other.end + LONGEST_LABEL // 2)
        reduction = 100 * (1 - low.value / high.value)
        is_worked_out = any(abs(int(before or after) - reduction) < 1 for before, after in _PERCENTAGE.findall(around))
        is_said = high.kinds & REGULAR or low.kinds & CURRENT or (high is one and between in _REDUCED_TO)
        if is_worked_out or is_said:
            high.kinds |= REFERENCE
        elif not (any(map(str.isalnum, between)) or low.other_words or high.kinds & GROSS):
            # One that is much lower is as likely to be the saving.
            high.kinds |= UNDERCUT if low.sign == high.sign and reduction <= _DEEPEST_CUT else 0


def tax_rate(net: Decimal, gross: Decimal) -> int:
    """Return the whole percentage of tax that makes one price the other to a cent, or 0 if none does."""
    rate = round(100 * (gross / net - 1))
    return rate if 0 < rate <= HIGHEST_TAX and abs(net * (100 + rate) - 100 * gross) <= 1 else 0


def _note_tax(amounts: list[VisiblePrice]) -> None:
    """An amount that is the net price beside it with a whole rate of tax added is what is paid, unless struck out."""
    for pair in pairwise(amounts):
        for net, other in (pair, pair[::-1]):
            is_net = net.kinds & NET and not net.kinds & NEVER and net.value
            is_open = not other.kinds & (NOT_A_PRICE | INSTALMENT | LAST_RESORT)
            is_struck = other.element.within & marks.STRUCK
            if is_net and is_open and not is_struck and are_beside(net, other) and tax_rate(net.value, other.value):
                other.kinds = GROSS
