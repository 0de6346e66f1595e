"""Prices, currencies and counts as pages write them."""

import re
import unicodedata
from decimal import Decimal


class Number(str):
    """The text of a JSON number, in which a point can only be the decimal point."""

    __slots__ = ()


_LONGEST = 100
_CODES = """AED AFN ALL AMD AOA ARS AUD AZN BAM BDT BGN BHD BOB BRL BWP BYN CAD CHF CLP CNY COP CRC CZK DKK DOP DZD EGP
    ETB EUR GBP GEL GHS GTQ HKD HNL HRK HUF IDR ILS INR IQD IRR ISK JMD JOD JPY KES KGS KHR KRW KWD KZT LBP LKR LYD MAD
    MDL MKD MMK MNT MOP MUR MXN MYR NAD NGN NIO NOK NPR NZD OMR PAB PEN PHP PKR PLN PYG QAR RON RSD RUB SAR SEK SGD THB
    TND TRY TTD TWD TZS UAH UGX USD UYU UZS VES VND XAF XOF ZAR ZMW"""
_CURRENCIES = frozenset(_CODES.split())
# Only signs that name one currency: "$", "¥" and "kr" each stand for several.
_SIGNS = {
    "€": "EUR", "euro": "EUR", "euros": "EUR", "£": "GBP", "₹": "INR", "₽": "RUB", "руб": "RUB", "rur": "RUB",
    "₩": "KRW", "원": "KRW", "円": "JPY", "₺": "TRY", "tl": "TRY", "₴": "UAH", "грн": "UAH", "₪": "ILS", "₫": "VND",
    "฿": "THB", "₱": "PHP", "₦": "NGN", "₸": "KZT", "zł": "PLN", "kč": "CZK", "ft": "HUF", "лв": "BGN", "rp": "IDR",
    "rm": "MYR", "rmb": "CNY", "us$": "USD", "r$": "BRL", "a$": "AUD", "au$": "AUD", "ca$": "CAD", "nz$": "NZD",
    "hk$": "HKD", "nt$": "TWD", "s$": "SGD", "mx$": "MXN",
}  # fmt: skip
# Prices in these have no fraction, so "19.990" is in the thousands.
_WHOLE_CURRENCIES = frozenset(["CLP", "COP", "HUF", "IDR", "ISK", "JPY", "KRW", "PYG", "VND"])
_THOUSANDTH_CURRENCIES = frozenset(["BHD", "JOD", "KWD", "LYD", "OMR", "TND"])

_CURRENCY_WORD = re.compile(r"[^\W\d_]+\$?|[^\w\s]")
_AMOUNT = re.compile(r"(?:(?<![\w.])[.,])?\d+(?:[.,]\d+|[ '’]\d{3}(?!\d))*")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:_\d{2,3})*_\d{3}")  # groups of two are Indian
# Negative, a percentage, raised cents or a fraction, and a multiple such as "1.5k".
_NOT_A_PRICE = re.compile(r"^\W{0,3}[-−]\W{0,2}\d|\d ?%|\d[²³¹¼-¾⁰-⁹]|\d ?(?:[kKM]\b|[万萬만]|[mb]illion|lakh|crore)")


def read_currency(text: str) -> str | None:
    """The ISO 4217 code in a currency property."""
    if len(text) == 3 and text.isascii() and text.isalpha() and text.lower() not in _SIGNS:
        return text.upper() if text.isupper() or text.upper() in _CURRENCIES else None
    return currency_in(text)


def currency_in(text: str) -> str | None:
    """The currency that the text of a price names."""
    for word in _CURRENCY_WORD.findall(text[:_LONGEST]):
        if code := (word if word in _CURRENCIES else _SIGNS.get(word.lower())):
            return code
    return None


def read_price(text: str, currency: str | None = None) -> Decimal | None:
    """The one amount in the text. A range, a negative amount or a malformed one is None."""
    if len(text) > _LONGEST:
        return None
    is_exact = isinstance(text, Number)
    if _NOT_A_PRICE.search(text):
        return None
    text = unicodedata.normalize("NFKC", text)
    amounts = _AMOUNT.findall(text)
    if len(amounts) != 1:
        return None
    amount = amounts.pop()
    currency = currency or currency_in(text)
    whole, fraction = amount, ""
    last = max(amount.rfind("."), amount.rfind(","))
    if last >= 0 and amount.count(amount[last]) == 1:
        whole, fraction = amount[:last], amount[last + 1 :]
        may_be_thousands = len(fraction) == 3 and 0 < len(whole) <= 3 and whole.isdigit() and int(whole) > 0
        # A bare "1.250" is schema.org's own notation. Beside a currency sign it is written for people.
        for_people = amount[last] == "," or amount != text or currency in _WHOLE_CURRENCIES
        if may_be_thousands and for_people and not is_exact and currency not in _THOUSANDTH_CURRENCIES:
            whole, fraction = whole + fraction, ""
    whole = re.sub(r"\D", "_", whole)
    if ("_" in whole and not _GROUPED.fullmatch(whole)) or (fraction and not fraction.isdigit()):
        return None
    whole = whole.replace("_", "") or "0"
    if len(whole) > 15 or len(fraction) > 18:
        return None
    return Decimal(f"{whole}.{fraction}" if fraction else whole)


def read_rating(text: str) -> float | None:
    """The score in "4.5", "4,5", "4.5/5" or "4.5 out of 5"."""
    found = re.match(r"[^\d-]{0,20}(\d{1,3}(?:[.,]\d{1,20})?)(?![\d.,]?\d|[eE])", text)
    return float(found[1].replace(",", ".")) if found else None


def read_count(text: str) -> int | None:
    """The count in "1,204" or "(38 reviews)"."""
    amount = read_price(text, "JPY")  # a count has no fraction either
    return int(amount) if amount is not None and amount == int(amount) else None
