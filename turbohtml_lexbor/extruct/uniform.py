"""The reshaping behind `uniform=True`, which gives each syntax JSON-LD's `@context` and `@type`.

The names that start with an underscore are extruct's too, and programs import them.
"""

from functools import lru_cache
from typing import Any
from urllib.parse import urljoin, urlparse

from .dublincore import get_lower_attrib

__all__ = ["_flatten", "_udublincore", "_umicrodata_microformat", "_uopengraph", "flatten_dict", "infer_context"]


@lru_cache(maxsize=256)  # items repeat their types, and parsing those took a third of the time on a page of many
def infer_context(typ: str, context: str = "http://schema.org") -> tuple[str, str]:
    """Split a type's URL into a context and a name. Any other type keeps the context given."""
    try:
        url = urlparse(typ)
        if not (url.netloc and url.path):
            return context, typ
        origin = f"{url.scheme}://{url.netloc}"
        return (urljoin(origin, url.path), url.fragment.strip("/")) if url.fragment else (origin, url.path.strip("/"))
    except ValueError:
        return context, typ


def flatten_dict(d: dict[str, Any], schema_context: str, add_context: bool) -> dict[str, Any]:
    """Return an item with its properties beside its type, and nested items likewise. One with no type is unchanged."""
    kind = d.get("type")
    if not kind:
        return d
    flat = dict(d)
    del flat["type"]
    properties = flat.pop("properties", {})
    context, flat["@type"] = (schema_context, kind) if isinstance(kind, list) else infer_context(kind, schema_context)
    if add_context:
        flat["@context"] = context
    for name, value in properties.items():
        flat[name] = value if isinstance(value, str) else _flatten(value, schema_context)
    if children := flat.pop("children", None):
        flat["children"] = _flatten(children, schema_context)
    return flat


def _flatten(element: Any, schema_context: str) -> Any:
    if isinstance(element, dict):
        return flatten_dict(element, schema_context, False)
    if not isinstance(element, list):
        return element
    flat = element.copy()
    for index, member in enumerate(flat):  # not a comprehension, which would be one more frame for each level
        if isinstance(member, dict):
            flat[index] = flatten_dict(member, schema_context, False)
    return flat


def _umicrodata_microformat(extracted: Any, schema_context: str) -> list[dict[str, Any]]:
    if isinstance(extracted, dict):
        return [flatten_dict(extracted, schema_context, False)]
    return [flatten_dict(item, schema_context, True) for item in extracted]


def _is_blank(value: str | None) -> bool:
    return not value or value.isspace()


def _uopengraph(extracted: list[dict[str, Any]], with_og_array: bool = False) -> list[dict[str, Any]]:
    """Each key has its first filled value, or with `with_og_array` all of them if there are several."""
    objects = []
    for found in extracted:
        flat: dict[str, Any] = {}
        for key, value in found["properties"]:
            if key not in flat:
                flat[key] = value
            elif _is_blank(value):
                continue
            elif isinstance(flat[key], list):
                flat[key].append(value)
            elif _is_blank(flat[key]):
                flat[key] = value
            elif with_og_array:
                flat[key] = [flat[key], value]
        if kind := flat.pop("og:type", None):
            flat["@type"] = kind
        objects.append({**flat, "@context": found["namespace"]})
    return objects


def _udublincore(extracted: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """An element that has "type" in any attribute becomes `@type`, unless it directly follows one that did."""
    objects = []
    for found in extracted:
        flat: dict[str, Any] = {"elements": [], "terms": [*map(dict, found["terms"])]}
        flat["@context"] = found.get("namespaces")
        follows_type = False
        for element in found["elements"]:
            follows_type = (
                not follows_type and "content" in element and "type" in map(get_lower_attrib, element.values())
            )
            if follows_type:
                flat["@type"] = element["content"]
            else:
                flat["elements"].append(dict(element))
        objects.append(flat)
    return objects
