"""The parser that extruct asks for when a tree is to be read for RDFa. Needs the `extruct` extra.

Our `RDFaExtractor` takes any lxml tree, so this is lxml's HTML parser, and its elements have no DOM methods.
"""

from functools import cache
from typing import TYPE_CHECKING

from .._base.extras import require

__all__ = ["XmlDomHTMLParser"]

if TYPE_CHECKING:
    from lxml.etree import HTMLParser

    class XmlDomHTMLParser(HTMLParser): ...

else:

    @cache
    def __getattr__(name):
        if name != "XmlDomHTMLParser":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return type(name, (require("lxml.html", "extruct").HTMLParser,), {"__module__": __name__})
