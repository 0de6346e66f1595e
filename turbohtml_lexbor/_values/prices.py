"""Read amounts of money as pages write them."""

from __future__ import annotations

import re
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

from .._base.errors import wrong_type
from .currencies import Sign, minor_units, sign_after, sign_before
from .locales import check_locale, conventions
from .numbers import NUMERAL, Number, is_plain, is_scaled, numeral_value, thousands_of, usual_arithmetic
from .text import normalized

# Longer numbers are codes or a template's overflow: no price has more digits before its point, or after it.
_WHOLE_DIGITS = 15
_DECIMALS = 18

DASH_FOR_CENTS = r"[.,:] ?[-–—]{1,2}"  # "129,-"
# After the numeral: raised cents, or a dash for none.
_AMOUNT = re.compile(rf"(?=[\d.,])({NUMERAL})(?:[.,]?([⁰¹²³⁴-⁹]{{2}})(?![⁰¹²³⁴-⁹])|{DASH_FOR_CENTS}(?!\d)|/-)?")
MYRIADS = "万萬億亿千만억천"
_MYRIAD_VALUES = dict(zip(MYRIADS, (10**4, 10**4, 10**8, 10**8, 1000, 10**4, 10**8, 1000), strict=True))
# Chinese, Japanese and Korean count in ten thousands: "1万2,000円", "1.5万元", "3만 5천원".
_MYRIAD_DIGITS = r"\d{1,4}(?:,\d{3})?(?:\.\d{1,4})?"
_MYRIAD_PART = re.compile(rf"({_MYRIAD_DIGITS})([{MYRIADS}]{{0,2}})")
_MYRIAD_NUMERAL = re.compile(
    rf"""(?: {_MYRIAD_DIGITS} [{MYRIADS}]{{1,2}} (?: [ ](?=[\d,]+[천만원]) )? ){{1,4}}  # Korean has spaces
    (?: \d,\d{{3}} | \d{{1,4}} )? (?![,.]?\d)""",
    re.VERBOSE,
)
_LARGER_PART = re.compile(rf"(?:^|\d)[{MYRIADS}] ?$")  # before the rest of "1万2800円"
_SUBUNIT = re.compile(r" ?¢|p\b")
_MINUS = ("-", "−")
_LOST_POINT = re.compile(r"\s*[.,]?\s*")
_RANGE = re.compile(r"(?i)\s*(?:[-–—~〜～]|to|bis|à|a|до|tot)\s*")


@dataclass(slots=True)
class Amount:
    """A number in a text. `sign` is its currency as written, and `start` and `end` enclose both."""

    value: Decimal
    currency: str | None
    sign: str
    start: int
    end: int


def _is_negative(text: str, start: int, previous_end: int) -> bool:
    """Tell whether a minus is joined to what starts here, and not to what comes before as in "10-20" and "A-5"."""
    if start == 0 or text[start - 1] not in _MINUS:
        return text[:start].strip() in _MINUS if previous_end == 0 else False
    return start == 1 or (start - 1 > previous_end and not text[start - 2].isalnum())


def _value(numeral: str, currency: str | None, locale: str | None, is_for_people: bool) -> Decimal | None:
    if numeral.isdecimal() and len(numeral) <= _WHOLE_DIGITS:
        return Decimal(numeral)
    decimals = minor_units(currency)
    # A bare "1.250" is schema.org's own notation. Beside a sign or a word it is written for people.
    unsettled = "" if decimals == 3 else ".," if is_for_people else ","
    value = numeral_value(numeral, ".," if decimals == 0 else thousands_of(locale, unsettled))
    return value if value is not None and (len(numeral) <= _WHOLE_DIGITS or _is_price(value)) else None


def _is_price(value: Decimal) -> bool:
    return value.adjusted() < _WHOLE_DIGITS and -int(value.as_tuple().exponent) <= _DECIMALS


def _currency(signs: list[Sign], locale: str | None, language: str | None) -> str | None:
    """Return the currency that an amount's signs name. In "$25 CAD" the code wins over the locale's dollar."""
    if len(signs) == 1:
        return signs[0].currency(locale, language)
    ordered = sorted(signs, key=lambda sign: len(sign.codes) > 1)
    return next(filter(None, (sign.currency(locale, language) for sign in ordered)), None)


def _subunit(text: str, end: int, locale: str | None, language: str | None) -> tuple[str, str | None] | None:
    """Return the sign and currency of "85p" or "99¢", in a country that writes them."""
    rules = conventions(locale or language)
    if not rules.territory or not (found := _SUBUNIT.match(text, end)):
        return None
    if found[0] == "p":
        return ("p", "GBP") if rules.currency == "GBP" else None
    return (found[0], conventions(locale).dollar or None) if rules.dollar == rules.currency else None


@usual_arithmetic()
def _myriad_value(numeral: str) -> Decimal | None:
    """Return the value of a match of `_MYRIAD_NUMERAL`, or None if its parts are out of order or ambiguous."""
    total = group = Decimal(0)  # `group` is what the next myriad multiplies
    previous = 10**12
    for digits, signs in _MYRIAD_PART.findall(numeral):
        part = Decimal(digits.replace(",", ""))
        if not signs and len(digits) < 3:  # In Chinese "1万2" is 12,000, and in Japanese 10,002.
            return None
        if signs and _MYRIAD_VALUES[signs[0]] == 1000:
            part, signs = part * 1000, signs[1:]
        group += part
        if signs:
            unit = _MYRIAD_VALUES[signs[0]]
            if len(signs) > 1 or unit >= previous or unit == 1000:
                return None
            total, group, previous = total + group * unit, Decimal(0), unit
    total += group
    return Decimal(int(total)) if total == int(total) else None


def _myriad_amount(text: str, start: int, taken: int, locale: str | None, language: str | None) -> Amount | None:
    """Return the amount that is written in myriads from `start`. Without a currency it is only a rounded count."""
    numeral = _MYRIAD_NUMERAL.match(text, start)
    if not numeral or (value := _myriad_value(numeral[0])) is None or _is_negative(text, start, taken):
        return None
    end = numeral.end()
    if found := sign_after(text, end, len(text), locale, language):
        return Amount(value, found[0].currency(locale, language), text[end : found[1]].strip(), start, found[1])
    if text[end : end + 1].isalpha() or not (found := sign_before(text, taken, start, locale, language)):
        return None
    return Amount(value, found[0].currency(locale, language), text[found[1] : start].strip(), found[1], end)


def _read(text: str, currency: str | None, locale: str | None, language: str | None) -> list[Amount | None]:
    """Return each number of the text in turn, with None for one that is no amount of money."""
    numbers = list(_AMOUNT.finditer(text))
    amounts: list[Amount | None] = []
    is_ascii = text.isascii()
    taken = 0  # where the last amount ended
    for index, number in enumerate(numbers, 1):
        start, end = number.span()
        if start < taken:
            continue
        is_rest = not is_ascii and _LARGER_PART.search(text, max(start - 3, 0), start) and start - taken <= 2
        has_myriads = text[end : end + 1] in _MYRIAD_VALUES and not is_rest
        if has_myriads and (amount := _myriad_amount(text, start, taken, locale, language)):
            amounts.append(amount)
            taken = amount.end
            continue
        following = numbers[index] if index < len(numbers) else None
        limit = following.start() if following else len(text)
        numeral, cents = number.groups()
        signs: list[Sign] = []
        written = ""
        is_negative = _is_negative(text, start, taken)
        # Before the number: "$", or "CAD $".
        while start > taken and len(signs) < 2 and (not signs or len(signs[0].codes) > 1):
            if not (found := sign_before(text, taken, start - (is_negative and not signs), locale, language)):
                break
            signs.append(found[0])
            written, start = written or text[found[1] : start].strip(), found[1]
        is_negative = is_negative or (bool(signs) and _is_negative(text, start, taken))
        # After it: "€", "$ CAD", or the code that settles a sign before it.
        while end < limit and len(signs) < 2 and (not signs or len(signs[0].codes) > 1):
            if not (found := sign_after(text, end, limit, locale, language)):
                break
            is_joined_to_next = following is not None and found[1] == limit
            if signs and (is_joined_to_next or not found[0].codes < signs[0].codes):
                break
            if following and is_joined_to_next:
                if text[end].isspace():  # "2 $17.50"
                    break
                if len(following[0]) == 2 and numeral.isdigit():  # "12€99"
                    cents = following[0]
            signs.append(found[0])
            written, end = written or text[end : found[1]].strip(), found[1]
            if following and cents == following[0] and is_joined_to_next:
                end = following.end()
                break
        named = _currency(signs, locale, language) if signs else None
        value = _value(numeral, named or currency, locale, len(numeral) < len(text))
        if cents and value is not None:
            value = Decimal(f"{value}.{normalized(cents)}") if value.as_tuple().exponent == 0 else None
        is_multiple = end == number.end() < len(text) and is_scaled(text, end, locale or language)
        if is_multiple and not signs and len(numeral) <= 2 and (subunit := _subunit(text, end, locale, language)):
            written, named = subunit
            value, end, is_multiple = value and value.scaleb(-2), end + len(written), False
        is_money = not is_negative and not is_multiple and not is_rest
        amounts.append(Amount(value, named, written, start, end) if value is not None and is_money else None)
        taken = end
    return amounts


def find_amounts(
    text: str, locale: str | None = None, *, currency: str | None = None, language: str | None = None
) -> list[Amount]:
    """Return the numbers that may be amounts of money: not percentages, negative amounts or multiples like "1.5k".

    `currency` is that of a number without a sign. The page's `language` settles "kr" and "¥", but not "$".
    """
    return [amount for amount in _read(text, currency, locale, language) if amount]


def _stated_amount(text: str, currency: str | None, locale: str | None) -> Amount | None:
    """Return the amount that a text states: its only number, or else the only one with a currency."""
    text = text.strip()
    amounts = _read(text, currency, locale, None)
    if len(amounts) == 1:
        return amounts[0]
    priced = [amount for amount in amounts if amount and amount.sign]
    if not priced or any(amount.value != priced[0].value for amount in priced):
        return None
    for one, other in pairwise(amounts):
        if one and other and (one.sign or other.sign) and one.value != other.value:
            between = text[one.end : other.start]
            # "10 - 20 €" is a range. In "€ 43 75" and "43, 75 €" the cents have lost their point.
            if _RANGE.fullmatch(between) or (_LOST_POINT.fullmatch(between) and _may_be_cents(text, one, other)):
                return None
    return priced[0]


def _may_be_cents(text: str, whole: Amount, rest: Amount) -> bool:
    if whole.sign:
        return rest.end == len(text)
    return whole.start == 0 and text[rest.start].isdecimal() and rest.value < 100 and rest.value == int(rest.value)


def read_amount(text: str, currency: str | None = None, locale: str | None = None) -> Decimal | None:
    """Return the one amount in the text. A range, a negative amount or a malformed one gives None."""
    if is_plain(text) and (text[-4:-3] != "." or isinstance(text, Number)):
        value = Decimal(text)
        return value if len(text) <= _WHOLE_DIGITS or _is_price(value) else None
    amount = _stated_amount(text, currency, locale)
    return amount.value if amount else None


def read_price(text: str, *, locale: str | None = None) -> tuple[Decimal, str | None] | None:
    """Return the amount and the ISO 4217 currency in the text of a price, such as "1.250,00 €".

    `locale`, such as "de-DE", settles whether "1.250" has a decimal point, and which currency "$" or "kr" is. Without
    it, a sign that several currencies share gives the currency None. The result is None where the text has no amount,
    a negative one, a range, or two different prices.
    """
    if not isinstance(text, str):
        raise wrong_type("text", "a str", text)
    amount = _stated_amount(text, None, check_locale(locale))
    return (amount.value, amount.currency) if amount else None
