"""From what a caller passes to the `Source` that the extractors read."""

from __future__ import annotations

import codecs
import sys
from copy import copy
from functools import cache
from typing import Any

from ..._base.aliases import HTML
from ..._base.errors import Error, LimitError, wrong_type
from ..._base.limits import Limits, limits_or_default
from .tree import Source


class _NotGiven(str):
    """Equal to extruct's default, yet told apart from a caller's own "UTF-8"."""


DEFAULT_ENCODING: str = _NotGiven("UTF-8")

# extruct reads trees and items up to libxml2's depth of 256, and JSON up to Python's recursion limit.
_DEFAULT_LIMITS = Limits(max_depth=2**30, max_item_depth=256, max_json_depth=900)
_limits = _DEFAULT_LIMITS
REMEDY = "call turbohtml.extruct.set_limits({})"


def set_limits(limits: Limits | None) -> None:
    """Set the limits for every later call of the drop-in, whose functions take none. None resets them."""
    global _limits
    _limits = _DEFAULT_LIMITS if limits is None else limits_or_default(limits)


def explain(error: BaseException) -> None:
    """Make a `LimitError` name the drop-in's way of raising a limit."""
    if isinstance(error, LimitError):
        error.remedy = REMEDY


class EmptyPageError(Error, ValueError):
    """The page has no element, which extruct takes for an error."""


@cache
def _also_lxml_error(parser_error: type[Exception]) -> type[EmptyPageError]:
    return type(
        "EmptyPageError", (EmptyPageError, parser_error), {"__reduce__": lambda self: (EmptyPageError, self.args)}
    )


def root_of(tree: Any) -> Any:
    """Return the outermost element around an lxml element, or the root of a tree."""
    return tree.getroot() if hasattr(tree, "getroot") else [tree, *tree.iterancestors()][-1]


def _from_lxml(tree: Any) -> Source:
    if not hasattr(tree, "xpath") or "lxml.etree" not in sys.modules:
        raise wrong_type("the page", "a str, bytes, or an lxml tree or element", tree)
    etree = sys.modules["lxml.etree"]
    root = root_of(tree)
    elements = () if hasattr(tree, "getroot") else root.iter("*")
    index = next((index for index, element in enumerate(elements) if element is tree), 0)
    # A copy has no doctype, under which libxml2 would write XHTML and add to it.
    return Source(etree.tostring(copy(root), encoding="unicode", with_tail=False), None, _limits, None, index)


def _is_for_python_to_decode(encoding: str) -> bool:
    """libxml2's names are Python's, not the web's: ISO-8859-1 is not windows-1252."""
    try:
        return codecs.lookup(encoding).name != "utf-8"
    except LookupError:  # a label that only the web has, such as windows-874
        return False


def load(page: Any, encoding: str | None = DEFAULT_ENCODING, syntaxes: list[str] | None = None) -> Source:
    """Parse markup as far as these syntaxes need, or take over an lxml tree or element."""
    if not isinstance(page, HTML):
        source = _from_lxml(page)
    elif isinstance(page, str) or not encoding or encoding is DEFAULT_ENCODING:
        source = Source(page, None, _limits, syntaxes)
    elif _is_for_python_to_decode(encoding):
        source = Source(str(page, encoding, "replace"), None, _limits, syntaxes)
    else:
        source = Source(page, encoding, _limits, syntaxes)
    if source.is_empty:
        etree = sys.modules.get("lxml.etree")  # a program that catches lxml's error for this has imported it
        raise (_also_lxml_error(etree.ParserError) if etree else EmptyPageError)("Document is empty")
    return source
