"""Remove from a truncated page everything that the cut may have left incomplete, such as the 12 of 1299.00."""

import codecs
import re
from collections import Counter
from collections.abc import Container

_TOKEN = re.compile(
    r"""
    <!-- (?: -?> | .*? --!?> | .* )
  | < (?P<raw>script|style|title|textarea) (?=[\s>]) (?![^<>]*/>)  # not one that closes itself, as in SVG and XHTML
    (?: .*? (?P<raw_end> </(?P=raw) (?:[\s/][^<>]*)? > ) | .* )
  | < (?P<slash>/?) (?P<name>[a-z][^\s/>]*)
    (?P<attributes> (?: =\s*"[^"]*"? | =\s*'[^']*'? | [^>=]+ | = )* ) (?P<end>>?)
    """,
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
_VOID = frozenset("area base br col embed hr img input link meta source track wbr".split())
# No run of text goes on across the tags of these elements.
_BLOCKS = frozenset(
    """address article aside blockquote body dd div dl dt figure footer form h1 head header hr li link main meta
    nav ol p section table td th tr ul""".split()
)
# The end tag of any heading closes any other, so they all go by one name.
_NAMES = dict.fromkeys(["h2", "h3", "h4", "h5", "h6"], "h1")
# The elements whose end tag may be left out, and the start tags that then close them.
_CLOSED_BY: dict[str, Container[str]] = {
    "p": _BLOCKS - {"link", "meta", "table"},
    "li": ("li",),
    **dict.fromkeys(["dd", "dt"], ("dd", "dt")),
    **dict.fromkeys(["td", "th"], ("td", "th", "tr")),
}
_PROPERTY = re.compile(r"\s(?:itemprop|property)\s*=", re.IGNORECASE)
_ITEM = re.compile(r"\s(?:itemscope|typeof)\b", re.IGNORECASE)
_VALUE_CLASS = re.compile(r"""price|amount|["'\s](?:p|e|dt)-[a-z]{3}""", re.IGNORECASE)
_LONGEST_CLASSED_VALUE = 2000  # characters. A longer element with such a class is a container


def without_unfinished_tail(html: str | bytes) -> str | bytes:
    """Return the page up to the last tag that is outside every unfinished value."""
    if isinstance(html, str):
        return html[: _end_of_finished_part(html)]
    if html.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return without_unfinished_tail(html.decode("utf-16", "replace"))
    return html[: _end_of_finished_part(html.decode("latin-1"))]


def _end_of_finished_part(text: str) -> int:
    boundary = 0
    # For each open element: its name, its attributes, and the last boundary before it.
    stack: list[tuple[str, str, int]] = []
    open_count: Counter[str] = Counter()
    for token in _TOKEN.finditer(text):
        if not token["end"]:
            boundary = token.end() if token["raw_end"] else boundary
            continue
        name = token["name"].lower()
        name = _NAMES.get(name, name)
        is_boundary = name in _BLOCKS
        while is_boundary and stack and not token["slash"] and name in _CLOSED_BY.get(stack[-1][0], ()):
            open_count[stack.pop()[0]] -= 1
            boundary = token.start()
        if not token["slash"] and name not in _VOID:
            stack.append((name, token["attributes"], boundary))
            open_count[name] += 1
        elif token["slash"] and open_count[name]:
            closed = None
            while closed != name:
                closed, attributes, _ = stack.pop()
                open_count[closed] -= 1
            is_boundary = is_boundary or _PROPERTY.search(attributes) is not None
        if is_boundary:
            boundary = token.end()
    for name, attributes, before in stack:
        if (
            name == "h1"
            or (_PROPERTY.search(attributes) and not _ITEM.search(attributes))
            or (len(text) - before < _LONGEST_CLASSED_VALUE and _VALUE_CLASS.search(attributes))
        ):
            return before
    return boundary
