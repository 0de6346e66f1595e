"""What a locale settles: separators, the order of a date, and currencies."""

from __future__ import annotations

import re
from functools import cache, lru_cache

from .._base.errors import wrong_type
from .._vocabulary.cldr.locales import CONVENTIONS, HOMES, TENDER


class Conventions:
    """What CLDR says of a locale. Each field is empty where the tag does not settle it."""

    __slots__ = ("currencies", "date_order", "decimal", "dollar", "language", "territory")

    def __init__(self) -> None:
        self.language = ""
        self.territory = ""  # as named in the tag
        self.decimal = ""
        self.date_order = ""  # "dmy", "mdy" or "ymd"
        self.dollar = ""  # what a bare "$" means there
        self.currencies: tuple[str, ...] = ()  # of the territory, or else of the language's home

    @property
    def currency(self) -> str | None:
        return self.currencies[0] if self.currencies else None


_UNKNOWN = Conventions()
# A BCP 47 tag or a POSIX locale, up to its region. Variants, extensions and a charset may follow.
_TAG = re.compile(r"([a-z]{2,3})(?:-[a-z]{3})?(?:-([a-z]{4}))?(?:-([a-z]{2}|[0-9]{3}))?(?:[-.@]|\Z)")
_RENAMED = {"iw": "he", "in": "id", "ji": "yi", "tl": "fil", "mo": "ro", "sh": "sr"}  # withdrawn language codes


def pairs(table: str) -> dict[str, str]:
    """Read a table that is written "key:value key:value"."""
    return {key: value for key, _, value in (entry.rpartition(":") for entry in table.split())}


def by_word(table: str, meanings: tuple[int, ...]) -> dict[str, int]:
    """Read a table that lists the words of each meaning in turn, with a bar between meanings."""
    groups = zip(table.split("|"), meanings, strict=False)
    return {word: meaning for group, meaning in groups for word in group.split()}


@cache
def _tables() -> tuple[dict[str, str], dict[str, str], dict[str, str]]:
    return {tag: found for found, tags in CONVENTIONS.items() for tag in tags.split()}, pairs(HOMES), pairs(TENDER)


def conventions(locale: str | None) -> Conventions:
    """Return the conventions of a tag such as "de-DE", "de_DE.UTF-8" or "zh-Hant-TW"."""
    if not locale:
        return _UNKNOWN
    # The cache must not keep a page's long text alive.
    return _conventions(locale if len(locale) < 20 else locale.strip()[:20])


@lru_cache(maxsize=256)
def _conventions(locale: str) -> Conventions:
    written, homes, tender = _tables()
    subtags = _TAG.match(locale.strip().lower().replace("_", "-"))
    language, script, region = subtags.groups("") if subtags else ("", "", "")
    language = _RENAMED.get(language, language)
    if language not in written:
        return _UNKNOWN
    found = Conventions()
    found.language = language
    found.territory = region.upper().replace("UK", "GB")
    territory = found.territory or ("TW" if script == "hant" else homes.get(language, ""))
    found.currencies = tuple(filter(None, tender.get(territory, "").split(",")))
    own = written.get(f"{language}-{territory}")
    found.decimal, found.date_order, dollar = (own or written[language]).split()
    if found.territory and dollar != "-":
        found.dollar = dollar
    # English is written both ways, and CLDR's default is only that of the countries with the dollar.
    if language == "en" and not own and (not found.territory or "USD" not in found.currencies):
        found.date_order = "mdy" if territory == "PH" else ""
        found.dollar = ""
    return found


def check_locale(locale: object) -> str | None:
    """Check the `locale` argument of a public function."""
    if locale is None:
        return None
    if not isinstance(locale, str):
        raise wrong_type("locale", "a str or None", locale)
    if not conventions(locale).language:
        raise ValueError(f"locale must be a language tag such as 'de-DE' or 'fr', and {locale!r} names no language")
    return locale
