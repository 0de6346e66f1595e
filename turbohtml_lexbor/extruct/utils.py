"""Parsing with lxml, for programs that want its elements. Needs the `extruct` extra."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._base.extras import require

if TYPE_CHECKING:
    from lxml.html import HtmlElement

__all__ = ["parse_html", "parse_xmldom_html"]


def _parse(html: str | bytes, encoding: str | None, parser_class: Any) -> Any:
    if isinstance(html, str) and html.lstrip("\ufeff \t\r\n").startswith("<?xml"):  # lxml refuses this in a str
        html, encoding = html.encode(errors="replace"), "UTF-8"
    parser = parser_class(encoding=encoding and str(encoding), huge_tree=True)
    return require("lxml.html", "extruct").fromstring(html, parser=parser)


def parse_html(html: str | bytes, encoding: str | None) -> HtmlElement:
    """Return the page as an lxml element."""
    element: HtmlElement = _parse(html, encoding, require("lxml.html", "extruct").HTMLParser)
    return element


def parse_xmldom_html(html: str | bytes, encoding: str | None) -> HtmlElement:
    """Return the page as an lxml element, parsed with `XmlDomHTMLParser`."""
    from .xmldom import XmlDomHTMLParser

    element: HtmlElement = _parse(html, encoding, XmlDomHTMLParser)
    return element
