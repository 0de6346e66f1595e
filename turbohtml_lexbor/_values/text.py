"""Make plain text of what pages put in their metadata. Every pattern here runs in linear time."""

from __future__ import annotations

import re
import unicodedata
from html import unescape

from .characters import collapse as collapse
from .characters import folded as folded
from .characters import is_url as is_url
from .characters import words as words

_BLOCKS = """address article aside blockquote br center dd div dl dt figcaption figure footer h1 h2 h3 h4 h5 h6 header
    hr li main nav ol p pre section table tbody td tfoot th thead tr ul"""
_INLINES = """a abbr b big body button cite code del em font html i iframe img input ins kbd label link mark meta nobr
    noscript o:p path picture q s script small source span strike strong style sub sup svg time tt u video wbr"""
_BLOCK_NAMES = frozenset(_BLOCKS.split())
_TAG_NAMES = _BLOCK_NAMES.union(_INLINES.split())
_WORDS_FOR_A_TAG = ("tag", "element", "élément", "etiqueta", "balise", "тег", "タグ", "要素", "标签", "元素", "태그")

_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9:-]*)((?:[\s/][^<>]*)?)>")
_HIDDEN = re.compile(r"(?si)<!--.*?(?:-->|\Z)|<(script|style)\b[^<>]*>.*?(?:</\1\s*>|\Z)")
_QUOTED_ATTRIBUTE = re.compile(r"""\w ?= ?\\?["'“”]|\s(?:href|src|class|id|style|color|size|align|width)=""")
# Without its semicolon a reference is more often part of a URL's query, such as "&copy=1". No name is longer.
_REFERENCE = re.compile(r"&#?[a-zA-Z0-9]{1,31};")
_LETTER_RUN = re.compile(r"[^\s\d!-@\[-`{-¿\u2010-\u206f\u3000-\u3004\u3008-\u3020،؛؟۔।॥॰׳״།་]+")
_FORMATTING = re.compile("[\xad\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_OTHER_DIGIT = re.compile(r"[^\D0-9]")
_MANY_MARKS = re.compile(r"(?:[^\w\x00-\x7f]|[\uff9e\uff9f]){30}")  # as in Unicode's Stream-Safe Text Format
_ESCAPING_ROUNDS = 3  # templates escape text that is already escaped
_COMMON_REFERENCES = {"&amp;": "&", "&quot;": '"', "&#39;": "'", "&#039;": "'", "&nbsp;": "\xa0"}


class Number(str):
    """The text of a JSON number, in which a point can only be the decimal point."""

    __slots__ = ()


def _decoded_reference(found: re.Match[str]) -> str:
    return _COMMON_REFERENCES.get(found[0]) or unescape(found[0])


def decode_references(text: str) -> str:
    """Decode character references, also those that were escaped twice."""
    for _ in range(_ESCAPING_ROUNDS):
        if "&" not in text or ";" not in text:
            break
        text = _REFERENCE.sub(_decoded_reference, text)
    return text


def _is_markup(text: str) -> bool:
    """Tell whether the text has a tag that prose would not: "the <div> tag" and "a<b and c>d" have none."""
    if "<!--" in text and "-->" in text:
        return True
    for tag in _TAG.finditer(text):
        is_end, name, attributes = tag.groups()
        name, end = name.lower(), tag.end()
        if is_end or _QUOTED_ATTRIBUTE.search(attributes):
            return True
        if name not in _BLOCK_NAMES or attributes.strip(" /"):
            continue
        # No end tag is needed after these, nor in a text that was cut short.
        if name in ("br", "hr", "p", "li"):
            if not text[end : end + 12].lstrip(" -").lower().startswith(_WORDS_FOR_A_TAG):
                return True
        elif tag.start() == 0 and text[end : end + 1] not in " -:,":
            return True
    return False


def _without_tags(markup: str, line_break: str) -> str:
    def replacement(tag: re.Match[str]) -> str:
        is_end, name, attributes = tag.groups()
        name = name.lower()
        if not is_end and "=" not in attributes:
            # "List<T>" and "a<b and c>d" are text, even among real tags.
            is_named = name in _TAG_NAMES or "-" in name
            if not is_named or (name not in _BLOCK_NAMES and len(attributes.split()) > 1):
                return tag[0]
        return line_break if name in _BLOCK_NAMES else ""

    return _TAG.sub(replacement, _HIDDEN.sub("", markup))


def _plain(text: str, is_markup: bool, line_break: str) -> str:
    # Where there are real tags, escaped ones are meant as text.
    if is_markup and "<" in text and _is_markup(text):
        return decode_references(_without_tags(text, line_break))
    if "&" in text:
        text = decode_references(text)
    return _without_tags(text, line_break) if "<" in text and _is_markup(text) else text


def clean(text: str, is_markup: bool = False) -> str:
    """Decode references, remove tags and collapse whitespace. `is_markup` is for text that no parser has decoded."""
    return collapse(_plain(text, is_markup, " "))


def clean_lines(text: str, is_markup: bool = False) -> list[str]:
    """Clean a text as `clean` does, but split it at line ends and block tags."""
    return [line for written in _plain(text, is_markup, "\n").splitlines() if (line := collapse(written))]


def normalized(text: str) -> str:
    """Return the text in NFKC, with ASCII digits and without direction marks."""
    if text.isascii():
        return text
    if not text.isprintable():
        text = _FORMATTING.sub("", text)
    if len(text) >= 30:  # Normalising sorts each run of combining marks in quadratic time. No word has such a run.
        text = _MANY_MARKS.sub(r"\g<0> ", text)
    return _OTHER_DIGIT.sub(_ascii_digit, unicodedata.normalize("NFKC", text))


def _ascii_digit(digit: re.Match[str]) -> str:
    return str(unicodedata.decimal(digit[0]))


def lowered(text: str) -> str:
    """Return the text normalised and in lower case, as the words in the CLDR tables are."""
    return text.lower() if text.isascii() else normalized(text).lower().replace("i\u0307", "i")


def letter_runs(text: str) -> list[str]:
    """Return the words of a text with their combining marks, at which `\\w` would stop, and without digits."""
    return _LETTER_RUN.findall(text)
