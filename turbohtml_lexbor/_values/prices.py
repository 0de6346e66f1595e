"""Amounts of money as pages write them."""

from __future__ import annotations

from decimal import Decimal
from functools import cache
from itertools import pairwise

from .._base.errors import wrong_type
from .currencies import Sign, minor_units, sign_after, sign_before
from .locales import check_locale, conventions
from .numbers import NUMERAL, Number, is_plain, numeral_value, thousands_of
from .patterns import pattern
from .text import letter_runs, lowered, normalized

# Longer numbers are codes or a template's overflow: no price has more digits before its point, or after it.
_WHOLE_DIGITS = 15
_DECIMALS = 18

DASH_FOR_CENTS = r"[.,:] ?[-–—]{1,2}"  # "129,-"
# After the numeral: raised cents, or a dash for none.
_AMOUNT = pattern(rf"(?=[\d.,])({NUMERAL})(?:[.,]?([⁰¹²³⁴-⁹]{{2}})(?![⁰¹²³⁴-⁹])|{DASH_FOR_CENTS}(?!\d)|/-)?")
# Percentages, cents and pence alone, powers and fractions.
_NOT_MONEY = pattern(r"\s?[%٪％‰¢]|p\b|[⁰¹²³⁴-⁹¼-¾⅐-⅞]|[eE][-+]?\d")
_NEXT_WORD = pattern(r"\s?([^\s\d]{1,20})")
MYRIADS = "万萬億亿千만억천"
_LARGER_PART = pattern(rf"(?:^|\d)[{MYRIADS}] ?$")  # before the rest of "1万2800円"
_SUBUNIT = pattern(r" ?¢|p\b")
_MINUS = ("-", "−")
_LOST_POINT = pattern(r"\s*[.,]?\s*")
_RANGE = pattern(r"(?i)\s*(?:[-–—~〜～]|to|bis|à|a|до|tot)\s*")


class Amount:
    """A number in a text. `sign` is its currency as written, and `start` and `end` enclose both."""

    __slots__ = ("currency", "end", "sign", "start", "value")

    def __init__(self, value: Decimal, currency: str | None, sign: str, start: int, end: int) -> None:
        self.value = value
        self.currency = currency
        self.sign = sign
        self.start = start
        self.end = end

    def __repr__(self) -> str:
        return f"Amount({self.value!r}, {self.currency!r}, {self.sign!r}, {self.start}, {self.end})"


@cache
def _magnitudes(language: str) -> frozenset[str]:
    from .._vocabulary.cldr.currency_names import MAGNITUDES

    every = " ".join(MAGNITUDES.values()).split()
    telling = [word for word in every if len(word) > 4 or (not word.isascii() and (len(word) > 1 or word > "\u3000"))]
    return frozenset([*telling, *MAGNITUDES.get(language, "").split(), "k", "mio", "mln", "lakh", "crore"])


def _is_multiplied(text: str, end: int, language: str | None) -> bool:
    """Whether a word such as "million" follows."""
    found = _NEXT_WORD.match(text, end)
    if not found or not found[1][0].isalpha():
        return False
    word, *_ = [*letter_runs(lowered(found[1])), ""]
    if len(word) == 1 and word.isascii():  # "1.5k" and "2M", but not the size in "$20 M"
        return found.start(1) == end and found[1][0] in "kKMB"
    known = _magnitudes(conventions(language).language)
    return word in known or (word > "\u3000" and word[0] in known)


def _is_negative(text: str, start: int, previous_end: int) -> bool:
    """Whether a minus is joined to what starts here, and not to what comes before as in "10-20" and "A-5"."""
    if start == 0 or text[start - 1] not in _MINUS:
        return text[:start].strip() in _MINUS if previous_end == 0 else False
    return start == 1 or (start - 1 > previous_end and not text[start - 2].isalnum())


def _value(numeral: str, currency: str | None, locale: str | None, is_for_people: bool) -> Decimal | None:
    decimals = minor_units(currency)
    # A bare "1.250" is schema.org's own notation. Beside a sign or a word it is written for people.
    unsettled = "" if decimals == 3 else ".," if is_for_people else ","
    value = numeral_value(numeral, ".," if decimals == 0 else thousands_of(locale, unsettled))
    return value if value is not None and (len(numeral) <= _WHOLE_DIGITS or _is_price(value)) else None


def _is_price(value: Decimal) -> bool:
    return value.adjusted() < _WHOLE_DIGITS and -int(value.as_tuple().exponent) <= _DECIMALS


def _currency(signs: list[Sign], locale: str | None, language: str | None) -> str | None:
    """The one that the signs of an amount name. In "$25 CAD" the code goes before whatever the locale makes of "$"."""
    if len(signs) < 2:
        return signs[0].currency(locale, language) if signs else None
    ordered = sorted(signs, key=lambda sign: len(sign.codes) > 1)
    return next(filter(None, (sign.currency(locale, language) for sign in ordered)), None)


def _subunit(text: str, end: int, locale: str | None, language: str | None) -> tuple[str, str | None] | None:
    """The sign and currency of "85p" or "99¢", in a country that writes them."""
    place = conventions(locale or language)
    if not place.territory or not (found := _SUBUNIT.match(text, end)):
        return None
    if found[0] == "p":
        return ("p", "GBP") if place.currency == "GBP" else None
    return (found[0], conventions(locale).dollar or None) if place.dollar == place.currency else None


def _read(text: str, currency: str | None, locale: str | None, language: str | None) -> list[Amount | None]:
    """Each number of the text in turn, with None for one that is no amount of money."""
    numbers = list(_AMOUNT.finditer(text))
    amounts: list[Amount | None] = []
    taken = 0  # where the last amount ended
    for index, number in enumerate(numbers):
        start, end = number.span()
        if start < taken:
            continue
        following = numbers[index + 1] if index + 1 < len(numbers) else None
        limit = following.start() if following else len(text)
        numeral, cents = number.groups()
        signs: list[Sign] = []
        written = ""
        is_negative = _is_negative(text, start, taken)
        # Before the number: "$", or "CAD $".
        while len(signs) < 2 and (not signs or len(signs[0].codes) > 1):
            if not (found := sign_before(text, taken, start - (is_negative and not signs), locale, language)):
                break
            signs.append(found[0])
            written, start = written or text[found[1] : start].strip(), found[1]
        is_negative = is_negative or (bool(signs) and _is_negative(text, start, taken))
        # After it: "€", "$ CAD", or the code that settles a sign before it.
        while len(signs) < 2 and (not signs or len(signs[0].codes) > 1):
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
        named = _currency(signs, locale, language)
        value = _value(numeral, named or currency, locale, is_for_people=len(numeral) < len(text))
        if cents and value is not None:
            value = Decimal(f"{value}.{normalized(cents)}") if value.as_tuple().exponent == 0 else None
        is_scaled = end == number.end() and (
            _NOT_MONEY.match(text, end) or _is_multiplied(text, end, locale or language)
        )
        if is_scaled and not signs and len(numeral) <= 2 and (subunit := _subunit(text, end, locale, language)):
            written, named = subunit
            value, end, is_scaled = value and value.scaleb(-2), end + len(written), False
        is_rest = not text.isascii() and _LARGER_PART.search(text, max(start - 3, 0), start)
        is_money = not is_negative and not is_scaled and not is_rest
        amounts.append(Amount(value, named, written, start, end) if value is not None and is_money else None)
        taken = end
    return amounts


def find_amounts(
    text: str, locale: str | None = None, *, currency: str | None = None, language: str | None = None
) -> list[Amount]:
    """The numbers of a text that may be amounts of money: not percentages, negative amounts or multiples like "1.5k".

    `currency` is that of a number without a sign. The page's `language` settles "kr" and "¥", but not "$".
    """
    return [amount for amount in _read(text, currency, locale, language) if amount]


def _only(text: str, currency: str | None, locale: str | None) -> Amount | None:
    """The amount that a text states: its only number, or else the only one with a currency."""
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
            # "10 - 20 €" is a range. In "€ 43 75" and "43, 75 €" the cents have lost their place.
            if _RANGE.fullmatch(between) or (_LOST_POINT.fullmatch(between) and _may_be_cents(text, one, other)):
                return None
    return priced[0]


def _may_be_cents(text: str, whole: Amount, rest: Amount) -> bool:
    if whole.sign:
        return rest.end == len(text)
    return whole.start == 0 and text[rest.start].isdecimal() and rest.value < 100 and rest.value == int(rest.value)


def read_amount(text: str, currency: str | None = None, locale: str | None = None) -> Decimal | None:
    """The one amount in the text. A range, a negative amount or a malformed one is None."""
    if is_plain(text) and (text[-4:-3] != "." or isinstance(text, Number)):
        value = Decimal(text)
        return value if len(text) <= _WHOLE_DIGITS or _is_price(value) else None
    amount = _only(text, currency, locale)
    return amount.value if amount else None


def read_price(text: str, *, locale: str | None = None) -> tuple[Decimal, str | None] | None:
    """The amount and the ISO 4217 currency in the text of a price, such as "1.250,00 €".

    `locale`, such as "de-DE", settles whether "1.250" has a decimal point, and which currency "$" or "kr" is. Without
    it, a sign that several currencies share gives the currency None. The result is None where the text has no amount,
    a negative one, a range, or two different prices.
    """
    if not isinstance(text, str):
        raise wrong_type("text", "a str", text)
    amount = _only(text, None, check_locale(locale))
    return (amount.value, amount.currency) if amount else None
