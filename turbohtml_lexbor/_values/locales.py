"""What a locale settles: separators, the order of a date, and currencies."""

from __future__ import annotations

from functools import cache, lru_cache

from .._base.errors import wrong_type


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
_RENAMED = {"iw": "he", "in": "id", "ji": "yi", "tl": "fil", "mo": "ro", "sh": "sr"}  # withdrawn language codes


def pairs(table: str) -> dict[str, str]:
    """A table that is written "key:value key:value"."""
    return {key: value for key, _, value in (entry.rpartition(":") for entry in table.split())}


def by_word(table: str, meanings: tuple[int, ...]) -> dict[str, int]:
    """A table that lists the words of each meaning in turn, with a bar between meanings."""
    groups = zip(table.split("|"), meanings, strict=False)
    return {word: meaning for group, meaning in groups for word in group.split()}


@cache
def _tables() -> tuple[dict[str, str], dict[str, str], dict[str, str]]:
    from .._vocabulary.cldr.locales import CONVENTIONS, HOMES, TENDER

    return {tag: found for found, tags in CONVENTIONS.items() for tag in tags.split()}, pairs(HOMES), pairs(TENDER)


def conventions(locale: str | None) -> Conventions:
    """Those of a tag such as "de-DE", "de_DE.UTF-8" or "zh-Hant-TW"."""
    if not locale:
        return _UNKNOWN
    # No language, script and region together are longer, and the cache must not keep a page's long text alive.
    return _conventions(locale.strip()[: len("fil-Latn-419-")])


@lru_cache(maxsize=256)
def _conventions(locale: str) -> Conventions:
    written, homes, tender = _tables()
    language, *subtags = locale.partition(".")[0].lower().replace("_", "-").split("-")
    language = _RENAMED.get(language, language)
    if language not in written:
        return _UNKNOWN
    found = Conventions()
    found.language = language
    found.territory = next((tag.upper() for tag in subtags if len(tag) == 2 or tag.isdigit()), "").replace("UK", "GB")
    place = found.territory or ("TW" if "hant" in subtags else homes.get(language, ""))
    found.currencies = tuple(filter(None, tender.get(place, "").split(",")))
    own = written.get(f"{language}-{place}")
    found.decimal, found.date_order, dollar = (own or written[language]).split()
    if found.territory and dollar != "-":
        found.dollar = dollar
    # English is written both ways, and CLDR's default is only that of the countries with the dollar.
    if language == "en" and not own and (not found.territory or "USD" not in found.currencies):
        found.date_order = "mdy" if place == "PH" else ""
        found.dollar = ""
    return found


def check_locale(locale: object) -> str | None:
    """The `locale` argument of a public function."""
    if locale is None:
        return None
    if not isinstance(locale, str):
        raise wrong_type("locale", "a str or None", locale)
    if not conventions(locale).language:
        raise ValueError(f"locale must be a language tag such as 'de-DE' or 'fr', and {locale!r} names no language")
    return locale
