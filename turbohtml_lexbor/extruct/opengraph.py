"""extruct's OpenGraph extractor."""

import re
from collections.abc import Iterator
from typing import Any

from ._compat.input import DEFAULT_ENCODING, load
from ._compat.overrides import is_overridden, refuse_overrides
from ._compat.quirks import OPENGRAPH_NAMESPACES
from ._compat.tags import read_property_metas
from ._compat.tree import Source
from .utils import parse_html

__all__ = ["OpenGraphExtractor"]

FIXED_STEPS = ("get_namespaces",)

_OG_NAMESPACES = OPENGRAPH_NAMESPACES  # under extruct's name, since programs add their own to it
_DECLARATION = re.compile(r"\b(\w+):\s*(\S+)")
# Each head's object repeats the root's namespaces. Heads that would take those past this number join the last object.
_MOST_NAMESPACES = 10_000


def _declared(prefix_attribute: str) -> dict[str, str]:
    return dict(_DECLARATION.findall(prefix_attribute)) if prefix_attribute else {}


def _take(tags: list[tuple[str, str]], found: dict[str, Any], *, in_head: bool) -> None:
    namespaces = found["namespace"]
    for tag in tags:
        prefix = tag[0].partition(":")[0]
        if prefix in _OG_NAMESPACES:
            namespaces[prefix] = _OG_NAMESPACES[prefix]
        # In the body, a property in any other declared namespace is ordinary RDFa.
        if prefix in namespaces and (in_head or "ogp.me/" in namespaces[prefix]):
            found["properties"].append(tag)


def read(source: Source) -> list[dict[str, Any]]:
    """Return an object for each head with tags. Tags outside any head go at the end of the last."""
    root_prefix, [(first_head_prefix, strays), *heads] = read_property_metas(source)
    inherited = _declared(root_prefix)
    most_heads = 1 + _MOST_NAMESPACES // (1 + len(inherited))
    objects = []
    for head_prefix, tags in heads[:most_heads]:
        found = {"namespace": inherited | _declared(head_prefix), "properties": []}
        _take(tags, found, in_head=True)
        if found["properties"]:
            objects.append(found)
    strays += [tag for _, tags in heads[most_heads:] for tag in tags]
    if strays:
        if not objects:
            objects.append({"namespace": inherited | _declared(first_head_prefix), "properties": []})
        _take(strays, objects[-1], in_head=False)
    return [found for found in objects if found["properties"]]


class OpenGraphExtractor:
    """An extractor that gives a page's OpenGraph tags, as `namespace` and a list of `properties`."""

    def extract(
        self, htmlstring: str | bytes, base_url: str | None = None, encoding: str | None = DEFAULT_ENCODING
    ) -> list[dict[str, Any]]:
        """Read a page's markup."""
        if is_overridden(self, "extract_items"):
            return list(self.extract_items(parse_html(htmlstring, encoding), base_url=base_url))
        refuse_overrides(self, FIXED_STEPS)
        return read(load(htmlstring, encoding, ["opengraph"]))

    def extract_items(self, document: Any, base_url: str | None = None) -> Iterator[dict[str, Any]]:
        """Read an lxml tree or element."""
        refuse_overrides(self, FIXED_STEPS)
        yield from read(load(document))

    def get_namespaces(self, element: Any) -> dict[str, str]:
        """Return what an lxml element's `prefix` attribute declares."""
        return _declared(element.get("prefix", ""))
