"""extruct's one function for all syntaxes."""

import logging
import warnings
from typing import Any

from .._base.aliases import HTML
from . import jsonld, opengraph, rdfa, w3cmicrodata
from ._compat.input import DEFAULT_ENCODING, explain, load
from ._compat.microformat import read_microformat
from ._compat.overrides import refuse_overrides
from ._compat.tags import read_dublin_core, read_opengraph
from .dublincore import DublinCoreExtractor
from .jsonld import JsonLdExtractor
from .microformat import MicroformatExtractor
from .opengraph import OpenGraphExtractor
from .rdfa import RDFaExtractor
from .uniform import _udublincore, _umicrodata_microformat, _uopengraph
from .w3cmicrodata import MicrodataExtractor

SYNTAXES = ["microdata", "opengraph", "json-ld", "microformat", "rdfa", "dublincore"]

# In the order of the result's keys. extruct's own function would use these classes, which a program may have patched.
_FIXED_STEPS: dict[str, tuple[object, tuple[str, ...]]] = {
    "microdata": (MicrodataExtractor(), (*w3cmicrodata.FIXED_STEPS, "extract_items")),
    "json-ld": (JsonLdExtractor(), (*jsonld.FIXED_STEPS, "extract_items")),
    "opengraph": (OpenGraphExtractor(), (*opengraph.FIXED_STEPS, "extract_items")),
    "microformat": (MicroformatExtractor(), ("extract_items",)),
    "rdfa": (RDFaExtractor(), (*rdfa.FIXED_STEPS, "extract_items")),
    "dublincore": (DublinCoreExtractor(), ("extract_items",)),
}
_UNPATCHED = {syntax: dict(vars(type(extractor))) for syntax, (extractor, _) in _FIXED_STEPS.items()}

logger = logging.getLogger("extruct._extruct")  # extruct's name, so that a program's logging set-up still applies

Items = list[dict[str, Any]]


def _handle(error: Exception, errors: str, step: str) -> None:
    explain(error)
    if errors == "strict":
        raise error
    if errors == "log":
        logger.exception("Failed to %s, raises %s", step, error)


def _make_uniform(syntax: str, items: Items, schema_context: str, with_og_array: bool) -> Items:
    if syntax == "microdata":
        return _umicrodata_microformat(items, schema_context)
    if syntax == "microformat":
        return _umicrodata_microformat(items, "http://microformats.org/wiki/")
    if syntax == "opengraph":
        return _uopengraph(items, with_og_array)
    return _udublincore(items) if syntax == "dublincore" else items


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
    """Return a page's metadata by syntax, in extruct's shapes. It is a str, bytes, or an lxml tree or element.

    `errors` is "strict" to raise, or "log" or "ignore" to go on without what failed. `uniform` reshapes each syntax
    after JSON-LD: Microdata types that are not URLs then get `schema_context`, and `with_og_array` keeps repeated
    OpenGraph tags. `return_html_node` adds the lxml element to each Microdata item. `url` is the old name of
    `base_url`.
    """
    if base_url is None and url is not None:
        warnings.warn('"url" argument is deprecated, please use "base_url"', DeprecationWarning, stacklevel=2)
        base_url = url
    # These messages are part of extruct's interface, down to the missing space.
    if not isinstance(syntaxes, list) or not all(map(SYNTAXES.__contains__, syntaxes)):
        raise ValueError(f"syntaxes must be a list with any or all (default) ofthese values: {SYNTAXES}")
    if errors not in ("log", "ignore", "strict"):
        raise ValueError('Invalid error command, valid values are either "log", "ignore" or "strict"')
    if "microformat" in syntaxes and not isinstance(htmlstring_or_tree, HTML):
        raise ValueError(
            "'microformat' syntax requires a string, not a parsed tree. "
            "Consider adjusting the 'syntaxes' argument to exclude it, or passing an HTML string or bytes."
        )
    try:
        source = load(htmlstring_or_tree, encoding, syntaxes)
    except Exception as error:
        _handle(error, errors, "parse html")
        return {}

    found = {}
    for syntax, (usual_extractor, steps) in _FIXED_STEPS.items():
        if syntax not in syntaxes:
            continue
        if vars(type(usual_extractor)) != _UNPATCHED[syntax]:  # asking this first takes a tenth off a small page
            refuse_overrides(usual_extractor, steps)
        try:
            if syntax == "microdata":
                items = w3cmicrodata.read(source, htmlstring_or_tree, base_url, add_node=return_html_node)
            elif syntax == "json-ld":
                items = jsonld.read(source, errors)
            elif syntax == "opengraph":
                items = read_opengraph(source)
            elif syntax == "microformat":
                items = read_microformat(source, base_url)
            elif syntax == "rdfa":
                items = rdfa.read(source, base_url)
            else:
                items = read_dublin_core(source)
            found[syntax] = _make_uniform(syntax, items, schema_context, with_og_array) if uniform else items
        except Exception as error:
            _handle(error, errors, f"extract {syntax}")
    return found
