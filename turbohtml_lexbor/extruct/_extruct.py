"""extruct's one function for all syntaxes."""

import logging
import warnings
from collections.abc import Callable
from typing import Any

from .._base.aliases import HTML
from . import dublincore, jsonld, opengraph, rdfa
from ._compat.input import DEFAULT_ENCODING, explain, load
from ._compat.microdata import read_microdata
from ._compat.microformat import read_microformat
from .uniform import _udublincore, _umicrodata_microformat, _uopengraph
from .w3cmicrodata import MicrodataExtractor

SYNTAXES = ["microdata", "opengraph", "json-ld", "microformat", "rdfa", "dublincore"]

logger = logging.getLogger("extruct._extruct")  # extruct's name, so that a program's logging set-up still applies

Items = list[dict[str, Any]]


def _handle(error: Exception, errors: str, step: str) -> None:
    explain(error)
    if errors == "strict":
        raise error
    if errors == "log":
        logger.exception("Failed to %s, raises %s", step, error)


def extract(
    htmlstring_or_tree: Any,
    base_url: str | None = None,
    encoding: str | None = DEFAULT_ENCODING,
    syntaxes: list[str] = SYNTAXES,
    errors: str = "strict",
    uniform: bool = False,
    return_html_node: bool = False,
    schema_context: str = "http://schema.org",
    with_og_array: bool = False,
    url: str | None = None,
) -> dict[str, Items]:
    """A page's metadata by syntax, in extruct's shapes. The page is a str, bytes, or an lxml tree or element.

    `errors` is "strict" to raise, or "log" or "ignore" to go on without what failed. `uniform` reshapes each syntax
    after JSON-LD: Microdata types that are not URLs then get `schema_context`, and `with_og_array` keeps repeated
    OpenGraph tags. `return_html_node` adds the lxml element to each Microdata item. `url` is the old name of
    `base_url`.
    """
    if base_url is None and url is not None:
        warnings.warn('"url" argument is deprecated, please use "base_url"', DeprecationWarning, stacklevel=2)
        base_url = url
    # These messages are part of extruct's interface, down to the missing space.
    if not isinstance(syntaxes, list) or any(syntax not in SYNTAXES for syntax in syntaxes):
        raise ValueError(f"syntaxes must be a list with any or all (default) ofthese values: {SYNTAXES}")
    if errors not in ("log", "ignore", "strict"):
        raise ValueError('Invalid error command, valid values are either "log", "ignore" or "strict"')
    if "microformat" in syntaxes and not isinstance(htmlstring_or_tree, HTML):
        raise ValueError(
            "'microformat' syntax requires a string, not a parsed tree. "
            "Consider adjusting the 'syntaxes' argument to exclude it, or passing an HTML string or bytes."
        )
    try:
        source = load(htmlstring_or_tree, encoding)
    except Exception as error:
        _handle(error, errors, "parse html")
        return {}

    def microdata() -> Items:
        if return_html_node:
            return MicrodataExtractor(add_html_node=True).extract(htmlstring_or_tree, base_url, encoding)
        return read_microdata(source, base_url, True, False, False, False)

    # For each syntax, in the order of extruct's keys: how to read it, and how to make it uniform.
    steps: dict[str, tuple[Callable[[], Items], Callable[[Items], Items]]] = {
        "microdata": (microdata, lambda items: _umicrodata_microformat(items, schema_context)),
        "json-ld": (lambda: jsonld.read(source, errors), list),
        "opengraph": (lambda: opengraph.read(source), lambda items: _uopengraph(items, with_og_array)),
        "microformat": (
            lambda: read_microformat(source, base_url),
            lambda items: _umicrodata_microformat(items, "http://microformats.org/wiki/"),
        ),
        "rdfa": (lambda: rdfa.read(source, base_url), list),
        "dublincore": (lambda: dublincore.read(source), _udublincore),
    }
    found = {}
    for syntax, (read, make_uniform) in steps.items():
        try:
            if syntax in syntaxes:
                found[syntax] = make_uniform(read()) if uniform else read()
        except Exception as error:
            _handle(error, errors, f"extract {syntax}")
    return found
