"""From the text of a byline to people's names."""

from __future__ import annotations

import re
from collections.abc import Iterable

from ..._values.dates import read_date
from ..._values.locales import conventions
from ..._values.text import is_url
from ..._vocabulary.cldr.lists import AND
from ..fields import read_text
from .given_names import GIVEN_NAMES
from .wording import (
    AFTER_NAMES,
    CONJUNCTIONS,
    DEGREES,
    NOBODY,
    NOT_NAMES,
    PARTICLES,
    PLACE_STARTS,
    ROLES,
    introduction_end,
)

# What follows the names in a byline: a date, a role or a place, after a divider or a preposition.
_NAMES_END = re.compile(r" ?[|·•/] | [-–—] | (?:on|am|le|el|op|il|den) (?=\d|\w+ \d)|,? (?=\d\d?[./-]\d)")
_DATE_START = re.compile(r",? (?=\d\d?\.? \w|\w+\.? \d\d?(?:st|nd|rd|th)?,? \d{4})")
_MONTH_FIRST = re.compile(r"\b(?:\w+day,? )?[^\W\d]+\.? \d\d?(?:st|nd|rd|th)?,? \d{4}")
_REMARK = re.compile(r" ?[(（][^()（）]*[)）]")
_NEVER_IN_NAMES = re.compile(r"[\d:!?©@()\[\]]")
_PIECE_END = re.compile(
    r"[\n|·•:：;\d(©]|(?:^| )[-–—/](?:\s|$)|\x1f?@|Last [Uu]pdate"
    r"|(?<=[^\W\d]{3})(?<!Prof)(?<!Dipl)(?<!Mag)(?<!Ing)(?<! med)\.(?:\s|$)"  # a full stop, and no abbreviation's
)
_NUMBER = re.compile(r"(?<=\w )\d\d?(?:,| ?$)")  # that is no date's
_JOINED_ROLE = re.compile(r"(?<=\w)\x1f(?=\w\w\w)")
_MOST_WORDS = 5  # in one person's name


def is_wording(text: str) -> bool:
    return "{" not in text and any(map(str.isalpha, text)) and (" " in text or "@" not in text) and not is_url(text)


def distinct(found: Iterable[str]) -> list[str]:
    """The texts that can be names, each once."""
    kept: dict[str, str] = {}
    for name in found:
        if is_wording(name) and (key := name.casefold()) not in NOBODY and read_text(name):
            kept.setdefault(key, str(name))
    return list(kept.values())


def _without_degrees(words: list[str]) -> list[str]:
    return [word for word in words if word.lower() not in DEGREES]


def is_person(name: str) -> bool:
    """Whether a text has the length of a whole name, and is no role, firm or place."""
    parts = _without_degrees(name.lower().split())
    return 2 <= len(parts) <= _MOST_WORDS and ROLES.isdisjoint(parts) and parts[0] not in PLACE_STARTS


def is_known_person(name: str) -> bool:
    """Whether it also starts with a common given name."""
    parts = name.lower().split()
    if len(parts) > 2:
        parts = _without_degrees(parts)
    return 2 <= len(parts) <= _MOST_WORDS and parts[0].partition("-")[0] in GIVEN_NAMES and ROLES.isdisjoint(parts)


def _is_conjunction(word: str, language: str | None) -> bool:
    return word in CONJUNCTIONS or (word.islower() and word == AND.get(conventions(language).language))


def _joined(text: str, language: str | None) -> list[str]:
    """The parts of a text between the words for "and"."""
    parts: list[list[str]] = [[]]
    for word in text.split():
        if _is_conjunction(word, language):
            parts.append([])
        else:
            parts[-1].append(word)
    return [" ".join(part).strip(", ") for part in parts]


def split_names(byline: str, language: str | None, is_one: bool = False, is_firm: bool = False) -> list[str]:
    """The names in a byline. Where one name is expected, a single comma is that of "Surname, Given names"."""
    byline = byline[introduction_end(byline) :]
    if is_firm or (byline.count(" ") < 2 and ";" not in byline and "、" not in byline):
        return [byline]
    if "(" in byline and is_person(byline.partition("(")[0]):
        byline = _REMARK.sub("", byline)
    if " " in (head := _NAMES_END.split(byline, 1)[0].strip(" ,")) or "|" in byline:
        byline = head
    if (start := _DATE_START.search(byline)) and read_date(byline[start.end() :], language):
        byline = byline[: start.start()]
    if ";" in byline or "、" in byline:
        return [part.strip() for part in byline.replace("、", ";").split(";")]
    joined = _joined(byline, language) if byline.count(" ") > 3 else [byline]
    parts = [part.strip() for run in joined for part in run.replace("/", ",").split(",")]
    if len(parts) == 1:
        return [byline]
    if len(joined) == 1 and len(parts) == 2:
        if GIVEN_NAMES.issuperset(parts[1].lower().split()):  # "Ruiz Soto, Ana María"
            return [byline]
        if is_known_person(parts[0]) and (is_known_person(parts[1]) or not is_person(parts[1])):
            return parts[: 1 + is_person(parts[1])]
    people = [part for part in parts if is_person(part)]
    if len(people) == len(parts):
        return [byline] if is_one and len(joined) == 1 and len(parts) == 2 else people
    # "Lovelace, Ada" and "Marks & Spencer" are one name each. After a whole name may come a role, a degree or a firm.
    has_role = any(not ROLES.isdisjoint(part.lower().split()) or (part.isupper() and not is_one) for part in parts[1:])
    return people if is_person(parts[0]) and (has_role or len(people) > 1) else [byline]


def looks_like_name(text: str, least_words: int) -> bool:
    """Whether a text that is only shown, and not declared, has the shape of a name."""
    parts = _without_degrees(text.split())
    if not parts or len(parts) > _MOST_WORDS or _NEVER_IN_NAMES.search(text) or NOT_NAMES.kinds(text):
        return False
    if not text[0].islower() and not text[0].isupper():  # a script without case, which may have no spaces either
        return text[0].isalpha() and len(text) <= (8 if len(parts) == 1 else 40)
    if len(parts) == 1:
        return least_words == 1 and text.lower() not in PARTICLES
    is_capitalised = not parts[-1].islower() and (parts[0][0].isupper() or (least_words == 1 and parts[0] != "der"))
    return is_capitalised and all(map(_is_part_of_name, parts[1:]))


def _is_part_of_name(word: str) -> bool:
    if word.islower():
        return word in PARTICLES or word in DEGREES
    return word[0].isalpha() and word.lower() not in AFTER_NAMES


def leading_names(raw_text: str, language: str | None) -> tuple[list[str], bool]:
    """The names with which a shown text starts, and whether they fill it up to a divider or a date."""
    raw_text = _REMARK.sub("", raw_text).lstrip(" \x1f\n:：/／-–")
    raw_text = raw_text[introduction_end(raw_text) :]
    piece = _PIECE_END.split(raw_text, 1)[0]
    if raw_text.startswith(":", len(piece)):
        before, _, label = piece.rstrip().rpartition(" ")
        piece = before if NOT_NAMES.kinds(label) else piece  # the next label, in "Ada Byron Photo: Tom Reed"
    if (month := _MONTH_FIRST.search(raw_text, 0, len(piece) + len("30th, 2024"))) and read_date(month[0], language):
        piece = piece[: month.start()]
    if " " in (head := _JOINED_ROLE.split(piece, 1)[0]):  # "Ada Byron<span>Editor</span>"
        piece = head
    names: list[str] = []
    is_whole = not _NUMBER.match(raw_text, len(piece))
    for run in _joined(piece.replace("\x1f", ""), language):
        for part in filter(str.strip, run.replace("/", ",").replace("、", ",").split(",")):
            name, rest = _first_name(part.split())
            is_firm = bool(rest) and rest[0] in ("für", "for", "of", "pour") and not is_known_person(name)
            if not name or (names and " " in names[0] and (is_firm or not is_person(name))):
                return names, is_whole and bool(names) and len(part.split()) <= _MOST_WORDS
            names.append(name)
            is_whole = is_whole and (not rest or (len(rest) <= 3 and rest[0].lower() in AFTER_NAMES | PARTICLES))
    return names, is_whole


def _first_name(words: list[str]) -> tuple[str, list[str]]:
    """The words that may be a name, and the rest. Only a name of one word may be in lower case."""
    count = next((index for index, word in enumerate(words) if index and not _is_part_of_name(word)), len(words))
    while count > 1 and words[count - 1].islower():
        count -= 1
    name = " ".join(words[:count]).strip("\"'“”„")
    return (name, words[count:]) if looks_like_name(name, 1) else ("", words)
