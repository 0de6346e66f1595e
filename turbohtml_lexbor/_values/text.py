"""Plain text from what pages put in their metadata. Every pattern here runs in linear time."""

import re
from html import unescape

_BLOCKS = """address article aside blockquote br center dd div dl dt figcaption figure footer h1 h2 h3 h4 h5 h6 header
    hr li main nav ol p pre section table tbody td tfoot th thead tr ul"""
_INLINES = """a abbr b big body button cite code del em font html i iframe img input ins kbd label link mark meta nobr
    noscript o:p path picture q s script small source span strike strong style sub sup svg time tt u video wbr"""
_BLOCK_NAMES = frozenset(_BLOCKS.split())
_TAG_NAMES = _BLOCK_NAMES.union(_INLINES.split())

_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9:-]{0,30})((?:[\s/][^<>]*)?)>")
_HIDDEN = re.compile(r"<!--.*?(?:-->|\Z)|<(script|style)\b[^<>]*>.*?(?:</\1\s{0,9}>|\Z)", re.DOTALL | re.IGNORECASE)
_SURELY_MARKUP = re.compile(r"</[a-zA-Z]|<br\s?/?>|<img\s", re.IGNORECASE)
# Without its semicolon a reference is more often part of a URL's query, such as "&copy=1".
_REFERENCE = re.compile(r"&#?[a-zA-Z0-9]{1,31};")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b\ufeff\ud800-\udfff]")
_WORD = re.compile(r"\w+")
_ESCAPING_ROUNDS = 3  # templates escape text that is already escaped


def decode_references(text: str) -> str:
    for _ in range(_ESCAPING_ROUNDS):
        if "&" not in text:
            break
        text = _REFERENCE.sub(lambda found: unescape(found[0]), text)
    return text


def _without_tags(markup: str, line_break: str) -> str:
    def replacement(tag: re.Match[str]) -> str:
        name = tag[2].lower()
        if name in _BLOCK_NAMES:
            return line_break
        # "List<T>" is text.
        return "" if name in _TAG_NAMES or tag[1] or "=" in tag[3] or "-" in name else tag[0]

    return _TAG.sub(replacement, _HIDDEN.sub("", markup))


def _plain(text: str, is_markup: bool, line_break: str) -> str:
    if is_markup and "<" in text:
        text = _without_tags(text, line_break)
    text = decode_references(text)
    # Once decoded, a lone "<div>" is a word of the text, as in a headline about that element.
    if "<" in text and _SURELY_MARKUP.search(text):
        text = _without_tags(text, line_break)
    return text if text.isprintable() else _INVISIBLE.sub("", text)


def clean(text: str, is_markup: bool = False) -> str:
    """Decode references, remove tags and collapse whitespace. `is_markup` is for text that no parser has decoded."""
    return " ".join(_plain(text, is_markup, " ").split())


def clean_lines(text: str, is_markup: bool = False) -> list[str]:
    """As `clean`, but split at line ends and block tags."""
    return [" ".join(words) for line in _plain(text, is_markup, "\n").splitlines() if (words := line.split())]


def markup_lines(markup: str) -> list[str]:
    """The text of each block in an element's markup, where a line end is only a space."""
    return clean_lines(" ".join(markup.split()), is_markup=True)


def words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def folded(text: str) -> str:
    """Only the letters and digits, in one case: for telling whether two texts say the same."""
    return "".join(words(text))


def is_url(text: str) -> bool:
    return text[:8].lower().startswith(("http://", "https://", "//", "www."))
