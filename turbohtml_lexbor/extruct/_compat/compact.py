"""The compact JSON-LD that extruct gives for RDFa with `expanded=False`."""

import itertools
from typing import Any

from ..._formats.rdfa.initial_context import PREFIXES
from .literals import XSD

# What rdflib puts in every context.
_USUAL = {
    **{name: PREFIXES[name] for name in "csvw dcat dcterms foaf odrl org owl prov qb rdf rdfs skos".split()},
    **{name: PREFIXES[name] for name in ["sosa", "ssn", "time", "void", "xsd"]},
    "brick": "https://brickschema.org/schema/Brick#",
    "dc": "http://purl.org/dc/elements/1.1/",
    "dcam": "http://purl.org/dc/dcam/",
    "dcmitype": "http://purl.org/dc/dcmitype/",
    "doap": "http://usefulinc.com/ns/doap#",
    "geo": "http://www.opengis.net/ont/geosparql#",
    "prof": "http://www.w3.org/ns/dx/prof/",
    "schema": "https://schema.org/",
    "sh": "http://www.w3.org/ns/shacl#",
    "vann": "http://purl.org/vocab/vann/",
    "wgs": "https://www.w3.org/2003/01/geo/wgs84_pos#",
}
_LONGEST_PREFIX = 100  # a longer one would make the result grow without bound
_NATIVE = {XSD + name for name in ["boolean", "double", "integer", "string"]}


def _prefixes_by_iri(page_prefixes: list[tuple[str, str]]) -> dict[str, str]:
    """A name that is taken gets a number."""
    prefixes = {iri: name for name, iri in _USUAL.items()}
    taken = set(_USUAL)
    numbers: dict[str, itertools.count[int]] = {}
    for wanted, iri in page_prefixes:
        name = wanted
        if not iri or wanted == "xml" or len(wanted) > _LONGEST_PREFIX:
            continue
        if prefixes.get(iri) == name or (name in taken and iri in prefixes):
            continue
        while name in taken:
            name = f"{wanted}{next(numbers.setdefault(wanted, itertools.count(1)))}"
        taken.add(name)
        prefixes[iri] = name
    return prefixes


def compact(nodes: list[dict[str, Any]], page_prefixes: list[tuple[str, str]]) -> dict[str, Any]:
    prefixes = _prefixes_by_iri(page_prefixes)

    def shorten(iri: str) -> str:
        cut = next((iri.rindex(mark) + 1 for mark in "#/:" if mark in iri), 0)
        return f"{prefixes[iri[:cut]]}:{iri[cut:]}" if iri[:cut] in prefixes else iri

    def value_of(value: Any) -> Any:
        if isinstance(value, str):
            return shorten(value)
        if "@list" in value:
            return {"@list": [value_of(member) for member in value["@list"]]}
        if set(value) == {"@value"} or value.get("@type") in _NATIVE:
            return value["@value"]
        return {key: shorten(text) if key in ("@id", "@type") else text for key, text in value.items()}

    def node_of(node: dict[str, Any]) -> dict[str, Any]:
        members = {shorten(key): [value_of(value) for value in values] for key, values in node.items() if key != "@id"}
        return {
            "@id": shorten(node["@id"]),
            **{key: each[0] if len(each) == 1 else each for key, each in members.items()},
        }

    context = {"@context": dict(sorted((name, iri) for iri, name in prefixes.items()))}
    return {**context, **node_of(nodes[0])} if len(nodes) == 1 else {**context, "@graph": [*map(node_of, nodes)]}
