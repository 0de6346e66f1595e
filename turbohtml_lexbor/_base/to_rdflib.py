"""Quads as an rdflib dataset."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, Any

from .extras import require

if TYPE_CHECKING:
    import rdflib


def dataset_of(quads: Iterable[Any]) -> rdflib.Dataset:
    """Do the work of `Graph.to_rdflib`. The records are known only by their fields, since they import this module."""
    require("rdflib", "rdf")
    import rdflib
    from rdflib.graph import DATASET_DEFAULT_GRAPH_ID

    dataset = rdflib.Dataset(default_union=True)

    @cache
    def resource(name: str) -> rdflib.URIRef | rdflib.BNode:
        return rdflib.BNode() if name.startswith("_:") else rdflib.URIRef(name)

    @cache
    def graph(name: str | None) -> rdflib.Graph:
        return dataset.graph(DATASET_DEFAULT_GRAPH_ID if name is None else resource(name))

    def literal(value: Any) -> rdflib.Literal:
        return rdflib.Literal(value.value, None if value.datatype else value.language, value.datatype, normalize=False)

    for quad in quads:
        value = resource(quad.object) if isinstance(quad.object, str) else literal(quad.object)
        graph(quad.graph).add((resource(quad.subject), resource(quad.predicate), value))
    return dataset
