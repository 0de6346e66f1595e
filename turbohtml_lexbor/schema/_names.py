"""From the text of a byline to people's names."""

from __future__ import annotations

import re
from collections.abc import Iterable

from .._values.dates import read_date
from .._values.locales import conventions
from .._values.text import is_url
from .._vocabulary.cldr.lists import AND
from ._fields import read_text

# What introduces a name. "Von" and "Di" also start surnames, so a whole name must follow them.
INTRODUCTION = re.compile(
    r"(?:(?:(?:written|posted|published|reported|submitted|created|recipe|words|story|text|article) )?by:?"
    r"|(?:geschrieben|verfasst|veröffentlicht|erstellt|ein (?:beitrag|artikel|kommentar)|text|rezept) von:?"
    r"|(?:(?:écrit|publié|rédigé|posté) )?par:?|(?:(?:escrito|publicado|postado) )?por:?|(?:geschreven )?door:?"
    r"|scritto da|skrevet av|napsala?|(?:von|di|av|af)(?::|(?= \S+ \S))"
    r"|(?:authors?|autor(?:in|en|a|e|ka)?|auteure?|автор|yazar|szerző|kirjoittaja)(?: ?:)?"
    r"|(?:te(?:xt[eo]?|kst)|words|writer|文|作者|著者|글) ?[:：/／])(?: |(?<=[:：/／]))",
    re.IGNORECASE,
)
# What follows the names in a byline: a date, a role or a place, after a divider or a preposition.
_AFTER_NAMES = re.compile(r" ?[|·•/] | [-–—] | (?:on|am|le|el|op|il|den) (?=\d|\w+ \d)|,? (?=\d\d?[./-]\d)")
_DATE_START = re.compile(r",? (?=\d\d?\.? \w|\w+\.? \d\d?(?:st|nd|rd|th)?,? \d{4})")
_ROLE_NAMES = """editor writer reporter correspondent contributor columnist staff journalist analyst producer director
    manager founder president ceo professor redakteur redakteurin korrespondent korrespondentin journaliste periodista
    news press times post inc llc ltd gmbh university institute phd ph.d. md m.d. rd rdn"""
_ROLES = frozenset(_ROLE_NAMES.split())
_CONJUNCTIONS = ("and", "und", "et", "&", "y", "e", "en", "och", "og", "и")
_NOBODY = frozenset(["unknown", "none", "author", "by", "false", "array"])
_MOST_WORDS = 5  # in one person's name


def distinct(found: Iterable[str]) -> list[str]:
    """The texts that can be names, each once."""
    kept: dict[str, str] = {}
    for name in found:
        key = name.casefold()
        is_address = is_url(name) or ("@" in name and " " not in name)
        if read_text(name) and key not in _NOBODY and not is_address and any(map(str.isalpha, name)):
            kept.setdefault(key, str(name))
    return list(kept.values())


def _is_person(name: str) -> bool:
    parts = name.lower().split()
    return 2 <= len(parts) <= _MOST_WORDS and _ROLES.isdisjoint(parts)


def _joined(text: str, language: str | None) -> list[str]:
    """The parts of a text between the words for "and"."""
    conjunctions = {*_CONJUNCTIONS, AND.get(conventions(language).language, "and")}
    parts: list[list[str]] = [[]]
    for word in text.split():
        if word in conjunctions or word == "AND":
            parts.append([])
        else:
            parts[-1].append(word)
    return [" ".join(part).strip(", ") for part in parts]


def split_names(byline: str, language: str | None, is_one: bool = False, is_firm: bool = False) -> list[str]:
    """The names in a byline. Where one name is expected, a single comma is that of "Surname, Given names"."""
    if introduction := INTRODUCTION.match(byline):
        byline = byline[introduction.end() :]
    if is_firm or (byline.count(" ") < 2 and ";" not in byline and "、" not in byline):
        return [byline]
    if " " in (head := _AFTER_NAMES.split(byline, 1)[0].strip(" ,")) or "|" in byline:
        byline = head
    if (start := _DATE_START.search(byline)) and read_date(byline[start.end() :], language):
        byline = byline[: start.start()]
    if ";" in byline or "、" in byline:
        return [part.strip() for part in byline.replace("、", ";").split(";")]
    joined = _joined(byline, language) if byline.count(" ") > 3 else [byline]
    parts = [part.strip() for run in joined for part in run.split(",")]
    people = [part for part in parts if _is_person(part)]
    if len(people) == len(parts):
        return [byline] if is_one and len(joined) == 1 and len(parts) == 2 else people
    # "Lovelace, Ada" and "Marks & Spencer" are one name each. After a whole name may come a role, a degree or a firm.
    has_role = any(not _ROLES.isdisjoint(part.lower().split()) or (part.isupper() and not is_one) for part in parts[1:])
    return people if _is_person(parts[0]) and (has_role or len(people) > 1) else [byline]


def looks_like_name(text: str, least_words: int) -> bool:
    """Whether a text that is only shown, and not declared, has the shape of a name."""
    parts = text.split()
    if not parts or len(parts) > _MOST_WORDS or any(char.isdigit() or char in ":!?©@()" for char in text):
        return False
    if not text[0].islower() and not text[0].isupper():  # a script without case, which may have no spaces either
        return text[0].isalpha() and len(text) <= (8 if len(parts) == 1 else 40)
    # Between the first and the last there may be particles, such as "van der".
    is_capitalised = parts[-1][0].isupper() and (parts[0][0].isupper() or least_words == 1)
    has_only_particles = all(part[0].isupper() or len(part) <= 3 for part in parts[1:])
    return len(parts) >= least_words and ((is_capitalised and has_only_particles) or len(parts) == 1)
