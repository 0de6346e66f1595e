"""Recognise currencies by their codes, signs and names."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable
from functools import cache, lru_cache

from .._vocabulary.cldr.currencies import IN_USE, MINOR_UNITS, OTHER_CODES, SIGNS
from .._vocabulary.cldr.currency_names import NAMES, UNITS
from .locales import conventions, pairs
from .text import normalized

_IN_USE = frozenset(IN_USE.split())
_CODES = _IN_USE.union(OTHER_CODES.split())
_MINOR_UNITS = {code: digits for digits, codes in MINOR_UNITS.items() for code in codes.split()}

# What shops write and CLDR does not list.
_CUSTOMARY = """TL:TRY руб:RUB RUR:RUB р:RUB,BYN грн:UAH тг:KZT 円:JPY 원:KRW RMB:CNY 元:CNY,TWD,HKD,MOP đ:VND VNĐ:VND
    บาท:THB Fr:CHF SFr:CHF ₨:INR,PKR,LKR,NPR,MUR रु:INR,NPR Tk:BDT Dhs:AED,MAD DH:MAD CFA:XOF,XAF lei:RON,MDL zl:PLN
    Kc:CZK Php:PHP U$S:USD U$:USD usd:USD eur:EUR gbp:GBP Eur:EUR chf:CHF ש"ח:ILS ש״ח:ILS ₵:GHS $:HKD
    KD:KWD BD:BHD JD:JOD KSh:KES pln:PLN czk:CZK huf:HUF dkk:DKK inr:INR jpy:JPY C$:CAD,NIO сум:UZS
    сўм:UZS so'm:UZS դր:AMD белруб:BYN Ks:MMK تومان:"""  # a toman is ten rials, and has no code
# Signs that are read as one currency wherever nothing says otherwise, although others have them too.
_USUALLY = {"£": "GBP", "lei": "RON"}
# A sign of one or two Latin letters is mostly something else, such as a size or a unit. These are not.
_UNAMBIGUOUS = frozenset(["BD", "Ft", "JD", "KD", "Kc", "RM", "Rp", "Rs", "S/", "TL", "kr", "zl"])

_IDEOGRAPHS = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"  # scripts that put no space after a sign
_LETTERS = rf"(?:[^\W\d_{_IDEOGRAPHS}]+|[\u0300-\u036f\u064b-\u065f\u0900-\u0963\u0981-\u09e3\u0b82-\u0bcd])+"
_PIECE = re.compile(rf"{_LETTERS}|[^\s.\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_REACH = 48  # characters: no sign or name is longer


class Sign:
    """The currencies that a sign or name may mean. One that `is_local` means them only where they are used."""

    __slots__ = ("codes", "is_dollar", "is_local")

    def __init__(self, codes: frozenset[str], is_local: bool = False) -> None:
        self.codes = codes
        self.is_local = is_local
        self.is_dollar = len(codes) > 1 and "USD" in codes

    def currency(self, locale: str | None, language: str | None) -> str | None:
        """Return the currency meant. Pages in any language show dollars, so for those only `locale` counts."""
        if len(self.codes) == 1 and not self.is_local:
            return next(iter(self.codes))
        if self.is_dollar:
            rules = conventions(locale)
            own = rules.currency if rules.territory and rules.currency in self.codes else None
            return own or rules.dollar or None
        return next((code for code in conventions(locale or language).currencies if code in self.codes), None)


def is_currency(code: str) -> bool:
    return code in _CODES


def minor_units(code: str | None) -> int:
    """Return how many decimals a price in the currency has."""
    return _MINOR_UNITS.get(code or "", 2)


@cache
def _signs() -> dict[str, Sign]:
    found: dict[str, set[str]] = {}
    for table in (SIGNS, _CUSTOMARY):
        for sign, codes in pairs(table).items():
            found.setdefault(normalized(sign), set()).update(filter(None, codes.split(",")))
    signs = {code: Sign(frozenset([code])) for code in _IN_USE}
    for sign, meant in found.items():
        is_short = sign[0].isalpha() and ((len(sign) == 1 and sign < "\u0e00") or (len(sign) == 2 and sign.isascii()))
        is_local = is_short and sign not in _UNAMBIGUOUS and sign != "đ" and not sign.endswith("$")
        signs[sign] = Sign(frozenset([_USUALLY[sign]] if sign in _USUALLY else meant), is_local)
    for sign in found:
        if len(sign) > 1 and sign[0] != "$" and not (sign.isascii() and sign.isalpha() and sign.upper() in _CODES):
            for variant in (sign.upper(), sign.title(), sign.lower()):
                # "6 ft" is a length, except in Hungary.
                is_changed_word = sign.isascii() and sign.isalpha() and len(sign) == 2 and len(signs[sign].codes) == 1
                signs.setdefault(variant, Sign(signs[sign].codes, True) if is_changed_word else signs[sign])
    return signs


@cache
def _names() -> dict[str, Sign]:
    found: dict[str, set[str]] = {}
    for table in (NAMES, UNITS):
        for code, names in table.items():
            for name in names.split():
                found.setdefault(name, set()).add(code)
    full = {name for names in NAMES.values() for name in names.split()}
    return {name: Sign(frozenset(codes), name not in full) for name, codes in found.items()}


def currency_signs() -> frozenset[str]:
    """Return every code and sign, in lower case and without dots."""
    return frozenset(sign.lower() for sign in _signs())


@cache
def _keys(direction: int) -> list[str]:
    """Return every sign and name in lower case, written forwards (1) or backwards (-1), and sorted."""
    return sorted({key.lower()[::direction] for key in (*_signs(), *_names())})


@lru_cache(maxsize=4096)
def _extended(key: str, piece: str, direction: int) -> tuple[str, Sign | None] | None:
    """Add a piece to the start of a sign or name. Return the result and its meaning, or None if no sign has it."""
    key = key + normalized(piece) if direction == 1 else normalized(piece[::-1]) + key
    start, keys = key.lower()[::direction], _keys(direction)
    index = bisect_left(keys, start)
    if index == len(keys) or not keys[index].startswith(start):
        return None
    return key, _signs().get(key) or _names().get(key.lower())


def _longest(
    pieces: Iterable[re.Match[str]], direction: int, locale: str | None, language: str | None
) -> tuple[Sign, re.Match[str]] | None:
    """Return the longest sign or name that the pieces of a text make in that direction, with its last piece."""
    found, key = None, ""
    for piece in pieces:
        if not (step := _extended(key, piece[0], direction)):
            break
        key, sign = step
        if sign and (not sign.is_local or sign.is_dollar or sign.currency(locale, language)):
            found = sign, piece
    return found


def sign_after(text: str, start: int, end: int, locale: str | None, language: str | None) -> tuple[Sign, int] | None:
    """Return the longest sign or name with which `text[start:end]` starts, and where it ends."""
    if text.startswith(". ", start):  # the next sentence
        return None
    found = _longest(_PIECE.finditer(text, start, min(end, start + _REACH)), 1, locale, language)
    return (found[0], found[1].end()) if found else None


def sign_before(text: str, start: int, end: int, locale: str | None, language: str | None) -> tuple[Sign, int] | None:
    """Return the longest sign or name with which `text[start:end]` ends, and where it starts."""
    if end <= start:
        return None
    found = _longest(_PIECE.finditer(text[max(start, end - _REACH) : end][::-1]), -1, locale, language)
    return (found[0], end - found[1].end()) if found else None


def read_currency(text: str, locale: str | None = None) -> str | None:
    """Return the ISO 4217 code in a currency property."""
    if text in _IN_USE:
        return str(text)
    if len(text) == 3 and text.isascii() and text.isalpha():
        # A code may be newer than the table. XXX is that of no currency.
        is_new = text.isupper() and text not in _signs() and text != "XXX"
        if is_new or text.upper() in _IN_USE:
            return text.upper()
    return currency_in(text, locale)


def currency_in(text: str, locale: str | None = None) -> str | None:
    """Return the first currency that the text names."""
    position = 0
    while piece := _PIECE.search(text, position):
        found = None if piece[0].isdigit() else sign_after(text, piece.start(), len(text), locale, None)
        if found and (code := found[0].currency(locale, None)):
            return code
        position = max(piece.end(), found[1] if found else 0)
    return None
