"""From the text of a byline to people's names. Only a name's shape counts, so that no culture's names are favoured."""

from __future__ import annotations

import re
from collections.abc import Iterable

from ..._values.dates import read_date
from ..._values.locales import conventions
from ..._values.text import is_url
from ..._vocabulary.cldr.lists import AND
from .. import lexicon
from ..fields import read_text
from ..page import PageView
from ..visible.phrases import Phrases

CREDIT = 1  # says that an author follows, wherever it stands: "Written by"
LABEL = 2  # says so before a colon, or in an element of its own: "Author"
BY = 4  # says so at the start of a line, or after a divider or a date
HINT = 8  # is like a label, but a topic may follow it too: "Interview"
AFTER = 16  # follows the name
LABELS = Phrases({
    CREDIT: lexicon.phrases("author.credit"),
    LABEL: lexicon.phrases("author.label"),
    BY: lexicon.phrases("author.by"),
    HINT: lexicon.phrases("author.hint"),
    AFTER: lexicon.phrases("author.after"),
    0: lexicon.phrases("author.other_credit"),
})  # fmt: skip
ORGANIZATIONS = frozenset(lexicon.phrases("author.organization"))
ROLES = frozenset(lexicon.phrases("author.role"))
COMMON_WORDS = frozenset(lexicon.phrases("author.common_word", "author.place_start"))

_NOT_NAMES = Phrases({1: lexicon.phrases("author.not_a_name")})
_NOT_PERSONAL = ORGANIZATIONS | ROLES
_PLACE_STARTS = frozenset(lexicon.phrases("author.place_start"))
_DEGREES = frozenset(lexicon.phrases("author.degree"))
_PARTICLES = frozenset(lexicon.phrases("author.particle"))
_CONJUNCTIONS = frozenset(lexicon.phrases("author.and"))
_AFTER_NAMES = frozenset(lexicon.phrases("author.after_name"))
_TRAILING = _AFTER_NAMES | _PARTICLES
_NOBODY = frozenset(lexicon.phrases("author.nobody"))

_TWO_WORDS = re.compile(r"[^\W\d]{4,} [^\W\d]+")
_INITIALS = re.compile(r"[^\W\d]\.?(?:[ -][^\W\d]\.?)+")
_AFTER_LABEL = re.compile(r" ?[:：/／] ?| ")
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
_JOINED_ROLE = re.compile(r"(?<=\w)\x1f(?=\w\w\w)")  # as in "Ada Byron<span>Editor</span>"
_MOST_WORDS = 5  # in one person's name


def distinct(found: Iterable[str]) -> list[str]:
    """Return the texts that can be names, each once. A URL, an e-mail address, a handle or a blank cannot."""
    kept: dict[str, str] = {}
    for name in found:
        is_wording = "{" not in name and (" " in name or "@" not in name) and any(map(str.isalpha, name))
        if is_wording and (key := name.casefold()) not in _NOBODY and read_text(name) and not is_url(name):
            kept.setdefault(key, str(name))
    return list(kept.values())


def is_person(name: str) -> bool:
    """Return whether a text has the length of a whole name, and is no role, firm or place."""
    parts = name.lower().split()
    parts = [word for word in parts if word not in _DEGREES] if len(parts) > 2 else parts
    return 2 <= len(parts) <= _MOST_WORDS and _NOT_PERSONAL.isdisjoint(parts) and parts[0] not in _PLACE_STARTS


def introduction_end(byline: str) -> int:
    """Return where the names start, after any words such as "By"."""
    labels = LABELS.search(byline)
    if not labels or labels[0][1] or labels[0][0] == AFTER or not (gap := _AFTER_LABEL.match(byline, labels[0][2])):
        return 0
    kind, _, end = labels[0]
    word = byline[:end].lower()
    is_surname = byline.count(" ") < 2 and byline[gap.end() :].lower() not in _NOT_PERSONAL
    is_particle = kind == BY and word != "by" and is_surname  # "Von" also starts surnames.
    return 0 if gap[0] == " " and (is_particle or (kind in (LABEL, HINT) and not word.startswith("aut"))) else gap.end()


def _joined(text: str, language: str | None) -> list[str]:
    """Split a text at the words for "and"."""
    own = AND.get(conventions(language).language)
    parts: list[list[str]] = [[]]
    for word in text.split():
        if word == own or word in _CONJUNCTIONS or (len(word) > 2 and word.isupper() and word.lower() in _CONJUNCTIONS):
            parts.append([])
        else:
            parts[-1].append(word)
    return [" ".join(part) for part in parts]


def split_names(byline: str, language: str | None, *, is_firm: bool = False) -> list[str]:
    """Return the names in a text that is known to name authors. A firm's name is not split."""
    if _TWO_WORDS.fullmatch(byline) and not LABELS.kinds(byline):
        return [byline]
    byline = byline[introduction_end(byline) :].replace("，", ",")
    if is_firm:
        return [byline]
    if "(" in byline and is_person(byline.partition("(")[0]):
        byline = _REMARK.sub("", byline)
    if "|" in byline and " |" not in byline and all(map(is_person, listed := byline.split("|"))):
        return [name.strip() for name in listed]
    if " " in (head := _NAMES_END.split(byline, 1)[0].strip(" ,")) or "|" in byline:
        byline = head
    if (start := _DATE_START.search(byline)) and read_date(byline[start.end() :], language):
        byline = byline[: start.start()]
    if ";" in byline or "、" in byline:
        return [part.strip() for part in byline.replace("、", ";").split(";")]
    joined = _joined(byline, language) if byline.count(" ") > 3 else [byline]
    parts = [_bare(part) for run in joined for part in run.replace("/", ",").split(",") if part.strip()]
    if len(parts) <= 1:
        return parts
    if len(parts) == 2 and len(joined) == 1 and "," in byline and parts[0].partition(" ")[0] in _PARTICLES:
        return [byline]  # "van der Berg, Jan Willem"
    people = [part for part in parts if is_person(part)]
    # "Lovelace, Ada" and "Marks & Spencer" are one name each. After a whole name may come a role, a degree or a firm.
    is_list = len(people) > 1 or len(joined) == 1 or "," in joined[0]
    return people if is_list and (is_person(parts[0]) or len(people) > 1) else [byline]


def declared_names(text: str, page: PageView, *, is_firm: bool = False) -> list[str]:
    """Return the names in a page's metadata, which may put surnames first."""
    found = split_names(text, page.language, is_firm=is_firm)
    return [text] if len(found) == 2 and text == ", ".join(found) and _is_inverted(found[0], found[1], page) else found


def _is_inverted(surnames: str, given: str, page: PageView) -> bool:
    """Tell "Ruiz Soto, Ana María" from "Ada Byron, Tom Ek" by initials, or by a page that shows "Ana María Ruiz"."""
    if _INITIALS.fullmatch(given):
        return True
    shown = page.visible.text(0, page.visible.size).casefold()
    spellings = f"{given} {surnames.partition(' ')[0]}", f"{given.partition(' ')[0]} {surnames}"
    return any(spelling.casefold() in shown for spelling in spellings)


def _bare(name: str) -> str:
    """Return a name without the credentials or the agency that follow it, as in "Ada Byron MD"."""
    parts = name.split()
    for index in range(2, len(parts)):
        if parts[index] == "The" or (parts[index].isupper() and parts[index].lower() in ROLES):
            return " ".join(parts[:index]) if is_person(" ".join(parts[:index])) else name.strip()
    return name.strip()


def looks_like_name(text: str) -> bool:
    """Return whether a text that is only shown, and not declared, has the shape of a name."""
    parts = [word for word in text.split() if word.lower() not in _DEGREES]
    if not parts or len(parts) > _MOST_WORDS or _NEVER_IN_NAMES.search(text) or _NOT_NAMES.kinds(text):
        return False
    if not text[0].islower() and not text[0].isupper():  # a script without case, which may have no spaces either
        return text[0].isalpha() and len(text) <= (8 if len(parts) == 1 else 40)
    if len(parts) == 1:
        return text.lower() not in _PARTICLES
    return not parts[-1].islower() and parts[0] != "der" and all(map(_is_part_of_name, parts[1:]))


def _is_part_of_name(word: str) -> bool:
    if word.islower():
        return word in _PARTICLES or word in _DEGREES
    return word[0].isalpha() and word.lower() not in _AFTER_NAMES


def first_piece(raw: str) -> str:
    """Return a raw text up to the end of its line, or to where a role or a place is joined to a whole name."""
    line = raw.partition("\n")[0]
    head = _JOINED_ROLE.split(line, 1)[0] if "\x1f" in line else line
    return (head if " " in head else line if " " in line else raw.replace("\n", " ")).replace("\x1f", "").strip()


def leading_names(raw: str, language: str | None) -> tuple[list[str], bool]:
    """Return the names with which a shown text starts, and whether they fill it up to a divider or a date."""
    raw = (_REMARK.sub("", raw) if "(" in raw or "（" in raw else raw).lstrip(" \x1f\n:：/／-–")
    raw = raw[introduction_end(raw) :]
    piece = _PIECE_END.split(raw.replace("，", ","), 1)[0]
    if raw.startswith(":", len(piece)):
        before, _, label = piece.rstrip().rpartition(" ")
        piece = before if _NOT_NAMES.kinds(label) else piece  # the next label, in "Ada Byron Photo: Tom Reed"
    if raw[len(piece) : len(piece) + 1].isdigit():
        month = _MONTH_FIRST.search(raw, 0, len(piece) + len("30th, 2024"))
        piece = piece[: month.start()] if month and read_date(month[0], language) else piece
    found: list[str] = []
    is_whole = not _NUMBER.match(raw, len(piece))
    for run in _joined(first_piece(piece), language):
        for part in filter(str.strip, run.replace("/", ",").replace("、", ",").split(",")):
            name, rest = _first_name(part.split())
            is_firm = bool(rest) and rest[0] in ("für", "of", "pour")
            if not name or (found and (name[0].islower() or (" " in found[0] and (is_firm or not is_person(name))))):
                return found, is_whole and bool(found) and len(part.split()) <= _MOST_WORDS
            found.append(name)
            is_whole = is_whole and (not rest or (len(rest) <= 3 and rest[0].lower() in _TRAILING))
    return found, is_whole


def _first_name(words: list[str]) -> tuple[str, list[str]]:
    """Split off the words that may be a name. Only a name of one word may be in lower case."""
    count = next((index for index, word in enumerate(words) if index and not _is_part_of_name(word)), len(words))
    while count > 1 and words[count - 1].islower():
        count -= 1
    if count > 2 and not _NOT_NAMES.kinds(" ".join(words[:2])):  # The next label may follow: "Ada Byron Photos by".
        count = next((index for index in range(2, count) if _NOT_NAMES.kinds(words[index])), count)
    name = " ".join(words[:count]).strip("\"'“”„")
    return (name, words[count:]) if looks_like_name(name) else ("", words)


def read_authors(lines: list[str]) -> list[str]:
    """Return the names in the lines that a selector matched."""
    return distinct(name for line in lines for name in split_names(line, None))
