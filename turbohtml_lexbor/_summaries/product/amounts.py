"""The amounts of money that a page shows, put together where the markup has cut them up."""

from __future__ import annotations

import re
from decimal import Decimal
from functools import lru_cache

from ..._values.currencies import minor_units
from ..._values.prices import DASH_FOR_CENTS, MYRIADS, Amount, find_amounts
from ..visible import marks
from ..visible.outline import TextSpan, VisibleElement
from .shop import ProductText, signs, size_of

BOUNDARY = "\x1f"
RANGE_MARKS = ("-", "–", "—", "~", "〜", "to", "bis", "à")
_NUMBER_COST = 256  # in `max_extraction`: reading one takes far longer than copying its bytes
_SIGN_REACH = 24  # bytes on either side of a number, in which its currency is
_JOINT_REACH = 12  # bytes between two pieces of one amount
# What may stand between those: the separator in "129" "," "90", or the sign in "12" "€" "99".
_JOINT = re.compile(r"\s*(?:([.,'’٫٬])|([^\w\s%/+*()–—~-]))?\s*")
_GOES_ON = re.compile(r"[^\w%/(]*\d")
_DIGIT = re.compile(r"\d")
_UP_TO_LAST_DIGIT = re.compile(r"(?s).*\d")
_OWN_MINUS = re.compile(r"\x1f([-−][^\s\x1f]*)$")  # that starts the element of the number, and so makes no range
_WHOLE = re.compile(r"\d+|\d{1,3}(?:\D\d{2,3}){0,3}\D\d{3}")  # with no decimals yet, and short enough to be a price
_PLAIN = re.compile(r"[0-9]{1,9}(?:[.,][0-9]{2})?")  # reads the same in every locale
_LONGEST_PLAIN_SIGN = 5  # characters
_COUNT = re.compile(r"\d+(?:\s?[%/)]|\s\w+\)|(?: [^\W\d]+){2})")  # "20%", "1/3", "(24 reviews)", "6 business days"
_SPELLED_CENTS = re.compile(
    r"(\s?[^\W\d]{1,4}\.?)\s?([0-9]{2})\s?(?:gr|коп|cts?)\b|:([0-9]{2})\s?kr\b"
)  # "60 zł 50 gr"
_THOUSANDS = re.compile(r"\d{3}(?!\d)")
_NO_CENTS = re.compile(rf"{DASH_FOR_CENTS}$")
_COUNTED = re.compile(r"\s?(?:%|[^\W\d]{4})")  # "20% off", "12 reviews"


class VisiblePrice:
    """An amount of money on the page. `price_labels.describe` fills `kinds` and `other_words`."""

    __slots__ = ("currency", "element", "end", "is_classed", "kinds", "other_words", "sign", "start", "value")

    def __init__(self, amount: Amount, element: VisibleElement, start: int, end: int) -> None:
        self.value = amount.value
        self.currency = amount.currency
        self.sign = amount.sign  # as written
        self.element = element  # that holds its first digits
        self.start = start
        self.end = end
        self.is_classed = bool(element.within & marks.PRICE)  # the markup calls it a price
        self.kinds = 0  # of `price_labels`: what its words, its classes and striking through say that it is
        self.other_words = 0  # beside it on its line, that are no label


def has_dash(price: VisiblePrice) -> bool:
    """Return whether a dash stands for the cents, which makes a number money as a sign does."""
    return _NO_CENTS.search(price.element.outline.text(price.start, price.end)) is not None


def numbers_in(shop: ProductText, start: int, end: int) -> list[TextSpan]:
    """Return the numbers in a range that may be money."""
    return shop.visible.numbers(shop.unrelated, start, end, marks.PRICE, signs())


def amounts_of(shop: ProductText, numbers: list[TextSpan]) -> list[VisiblePrice]:
    """Return the amounts that some numbers make, without those of other products."""
    shop.visible.charge(_NUMBER_COST * len(numbers))
    found: list[VisiblePrice] = []
    for number in numbers:
        is_free = not found or number.start >= found[-1].end
        is_count = shop.heading and not number.kind and _COUNT.match(number.raw_text + number.after(_SIGN_REACH))
        if not is_free or is_count or not shop.is_own(element := number.element, number.start):
            continue
        price = _read(shop, number, element, _sign_before(number, element))
        if price and found and price.start < found[-1].end:  # in "60 zł 45 zł" the first sign is taken
            alone = _read(shop, number, element, "")
            is_footnote = element.marks & marks.CENTS and element.size == number.end - number.start
            price = alone if alone and alone.sign else None if is_footnote else price
        if price:
            found.append(price)
    return found if all(price.sign for price in found) else _without_quantities(shop, found)


def _without_quantities(shop: ProductText, amounts: list[VisiblePrice]) -> list[VisiblePrice]:
    """On a line with money, a bare number counts something, as in "2 for $5". Only that of "10 - 20 €" is money too."""
    kept: list[VisiblePrice] = []
    for index, price in enumerate(amounts):
        previous = amounts[index - 1] if index else None
        following = amounts[index + 1] if index + 1 < len(amounts) else None
        after = shop.visible.raw_text(price.end, following.start) if following and not price.sign else "\n"
        if following and after.strip() in RANGE_MARKS and price.value < following.value:
            price.sign, price.currency = following.sign, following.currency
            after = "\n"
        is_after_money = previous and not price.sign and "\n" not in shop.visible.raw_text(previous.end, price.start)
        if price.sign or ("\n" in after and not is_after_money) or has_dash(price):
            kept.append(price)
    return kept


def _read(shop: ProductText, number: TextSpan, element: VisibleElement, before: str) -> VisiblePrice | None:
    numeral, cents, inner_sign, last = _pieces(shop, number, element)
    if not cents and (spelled := _SPELLED_CENTS.match(last.after(_SIGN_REACH))) and _WHOLE.fullmatch(numeral):
        inner_sign, cents = spelled[1] or "", spelled[2] or spelled[3]
        last = shop.visible.numbers(0, last.end, last.end + _SIGN_REACH)[0]
    after = _sign_after(last, element)
    is_plain = len(before) + len(after) <= _LONGEST_PLAIN_SIGN and not cents and _PLAIN.fullmatch(numeral)
    if is_plain and (like := _with_sign(before, after, shop.page.locale, shop.page.language)):
        amount = Amount(Decimal(numeral.replace(",", ".")), like.currency, like.sign, 0, 0)
        return VisiblePrice(amount, element, number.start - size_of(before), last.end + size_of(after))
    # An element's boundary may part a sign from the word beside it, and so is read as a space. "129" ",-" has no space.
    lead = before.replace(BOUNDARY, " ") + numeral + inner_sign
    joined = (
        after.lstrip(BOUNDARY)
        if after.startswith((BOUNDARY + ",", BOUNDARY + ".", BOUNDARY + ":", BOUNDARY + "%"))
        else after
    )
    for amount in find_amounts(lead + joined.replace(BOUNDARY, " "), shop.page.locale, language=shop.page.language)[:1]:
        if cents and (len(cents) < 3 or minor_units(amount.currency) == 3):
            amount.value = Decimal(f"{''.join(filter(str.isdecimal, numeral))}.{cents}")
        if amount.sign or element.within & marks.PRICE:
            taken = amount.end - len(lead)
            end = last.end + (size_of(after[: taken + len(after) - len(joined)]) if taken > 0 else 0)
            return VisiblePrice(amount, element, number.start - size_of(before[amount.start :]), end)
    return None


@lru_cache(maxsize=256)
def _with_sign(before: str, after: str, locale: str | None, language: str | None) -> Amount | None:
    """Read an amount between two texts that are only its sign, whatever its digits. Most amounts are such."""
    text = f"{before}1{after}".replace(BOUNDARY, " ")
    amounts = find_amounts(text, locale, language=language)
    is_whole = len(amounts) == 1 and amounts[0].value == 1 and (amounts[0].start, amounts[0].end) == (0, len(text))
    return amounts[0] if is_whole and amounts[0].sign else None


def _pieces(shop: ProductText, number: TextSpan, element: VisibleElement) -> tuple[str, str, str, TextSpan]:
    """Return the numeral that a number starts, any cents apart from it, a sign between them, and the last number."""
    numeral, last = number.text, number
    while _GOES_ON.match(last.after(_JOINT_REACH, True)) and _WHOLE.fullmatch(numeral):
        following = shop.visible.numbers(0, last.end, last.end + _JOINT_REACH)[0]
        between, digits, other = shop.visible.raw_text(last.end, following.start), following.text, following.element
        joint = _JOINT.fullmatch(between)
        if not joint or (other.within ^ element.within) & marks.STRUCK:
            break
        separator, sign = joint.groups("")
        if other == last.element and not (separator and element.marks & marks.PRICE):
            break
        is_raised = bool(other.within & ~element.within & marks.CENTS)
        is_one_price = element.within & other.within & marks.PRICE and _is_one_price(number, following, between, sign)
        if _THOUSANDS.match(digits) and (separator or not is_raised):
            if not (is_one_price or (separator and "\n" not in between)):
                break
            numeral, last = numeral + (separator or " ") + digits, following
            continue
        is_joined = bool(separator) or is_raised or between == BOUNDARY or is_one_price
        is_counted = _COUNTED.match(following.after(_SIGN_REACH)) and not separator
        is_sign = is_raised and not following.after(2).lstrip().startswith("%")
        is_cents = digits.isdecimal() and (len(digits) in (2, 3) or (len(digits) == 1 and is_raised and separator))
        if is_joined and is_cents and (is_sign or not is_counted):
            return numeral, digits, sign, following
        break
    return numeral, "", "", last


def _is_one_price(number: TextSpan, following: TextSpan, between: str, sign: str) -> bool:
    """Return whether two numbers that are both classed as a price are pieces of one."""
    if sign:  # "24" "€" "99", unlike "€" "24" "€" "99"
        around = number.before(_JOINT_REACH) + following.after(_JOINT_REACH)
        return between == f"{BOUNDARY}{sign}{BOUNDARY}" and sign not in around
    if between == "\n":  # in blocks that a style sheet puts side by side
        tag = number.element.closest(marks.PRICE)
        size = following.end - number.start
        return tag is not None and len(following.text) == 2 and size < tag.size <= size + _LONGEST_PLAIN_SIGN
    return "\n" not in between


def _sign_before(number: TextSpan, element: VisibleElement) -> str:
    """Return the text before a number in which its sign may be."""
    text = number.before(_SIGN_REACH)
    if not text and element.within & marks.PRICE:  # a sign in a block of its own
        line = number.before(_JOINT_REACH // 2, True).split("\n")[1:-1][-1:]
        return f"{line[0]}\n" if line and not _DIGIT.search(line[0]) and line[0] != "-" else ""
    if earlier := _UP_TO_LAST_DIGIT.match(text):
        text = text[earlier.end() :]
        if minus := _OWN_MINUS.search(text):
            return minus[1]
        is_earlier_sign = not text[:1].isspace() and text[-1:].isspace() and text[0] not in MYRIADS  # "10€ 20€"
        text = text.partition(" ")[2] if is_earlier_sign else text  # which leaves the sign of "250g € 5"
        return text.rpartition("-")[2]  # in "10-20" the hyphen is no minus
    return text


def _sign_after(number: TextSpan, element: VisibleElement) -> str:
    text = number.after(_SIGN_REACH)
    if not text and element.within & marks.PRICE:
        line = number.after(_JOINT_REACH // 2, True).split("\n")[1:-1][:1]
        return f"\n{line[0]}" if line and not _DIGIT.search(line[0]) else ""
    later = _DIGIT.search(text)
    # "12€99" is one amount, and so is "1万2,000円".
    if later is None or (later.start() == 1 and text[1:3].isdecimal()) or text[0] in MYRIADS:
        return text
    is_later_sign = text[0].isspace() and not text[later.start() - 1].isspace()  # "2 $17.50"
    return "" if is_later_sign and " " not in text[1 : later.start()] else text[: later.start()]
