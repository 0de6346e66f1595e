"""Judge turbohtml by the public suites, each as its own README says, and print the table."""

import base64
import json
import logging
import re
from collections.abc import Callable, Iterable
from typing import Any

import pyoxigraph
import rdflib
from rdflib.compare import isomorphic

import turbohtml_lexbor as turbohtml
from tests.support.corpus import suite

Case = dict[str, Any]


def encoding_passes(case: Case) -> bool:
    return turbohtml.parse(base64.b64decode(case["bytes_base64"])).encoding == case["encoding"]


def microdata_passes(case: Case) -> bool:
    def as_text(items: object) -> str:  # the suite's URLs are normalised, and ours are not
        return re.sub(r'("https?://[^/"]+)/"', r'\1"', json.dumps(items, sort_keys=True))

    items = [json.loads(item.json()) for item in turbohtml.extract.microdata(case["html"], case["base_url"])]
    return as_text(items) == as_text(case["expected"]["items"])


def microformats_passes(case: Case) -> bool:
    return turbohtml.parse(case["html"]).mf2(case["base_url"]) == case["expected"]


def read_graph(ntriples: str) -> rdflib.Graph:
    """With literals as written, and xsd:string the same as no datatype."""
    normalises, rdflib.NORMALIZE_LITERALS = rdflib.NORMALIZE_LITERALS, False
    try:
        return rdflib.Graph().parse(data=ntriples.replace(f"^^<{rdflib.XSD.string}>", ""), format="nt")
    finally:
        rdflib.NORMALIZE_LITERALS = normalises


def our_graph(html: str | bytes, base_url: str) -> rdflib.Graph:
    return read_graph("\n".join(map(str, turbohtml.parse(html).rdfa_triples(base_url))))


def microdata_graph_passes(case: Case) -> bool:
    """To the letter, and also with repairs, of which the suite needs none."""
    document = turbohtml.parse(case["html"])
    graphs = [document.graph(case["base_url"], formats=["microdata"], errors=errors) for errors in ("strict", "repair")]
    return all(isomorphic(read_graph(graph.to_nquads()), read_graph(case["ntriples"])) for graph in graphs)


def rdfa_query_passes(case: Case) -> bool:
    graph = our_graph(case["html"], case["base_url"])
    query = re.sub(r"\^\^(xsd:string|<http://www.w3.org/2001/XMLSchema#string>)", "", case["sparql"])
    normalises, rdflib.NORMALIZE_LITERALS = rdflib.NORMALIZE_LITERALS, False
    try:
        return graph.query(query).askAnswer == case["ask"]
    finally:
        rdflib.NORMALIZE_LITERALS = normalises


def rdfa_graph_passes(case: Case) -> bool:
    """As `rdfa_triples` gives it, and as `graph` does."""
    document = turbohtml.parse(case["html"])
    graphs = [document.graph(case["base_url"], formats=["rdfa"], errors=errors) for errors in ("strict", "repair")]
    found = [our_graph(case["html"], case["base_url"]), *(read_graph(graph.to_nquads()) for graph in graphs)]
    return all(isomorphic(graph, read_graph(case["ntriples"])) for graph in found)


def read_nquads(text: str) -> list[pyoxigraph.Quad]:
    return list(pyoxigraph.parse(text, pyoxigraph.RdfFormat.N_QUADS, lenient=True))


def canonical(quads: Iterable[pyoxigraph.Quad]) -> set[pyoxigraph.Quad]:
    """The same set for datasets that differ only in the labels of their blank nodes."""
    dataset = pyoxigraph.Dataset(quads)
    dataset.canonicalize(pyoxigraph.CanonicalizationAlgorithm.UNSTABLE)
    return set(dataset)


def json_ld_html_passes(case: Case) -> bool:
    base_url = case["options"].get("base", case["base_url"])
    try:
        graph = turbohtml.parse(case["input"]).graph(
            base_url, formats=["json_ld"], contexts=case["documents"], errors="strict"
        )
    except turbohtml.JSONLDError as error:
        return error.code == case.get("error")
    if case.get("nquads") is None:
        return not case.get("error")
    return canonical(read_nquads(graph.to_nquads())) == canonical(read_nquads(case["nquads"]))


def json_ld_passes(case: Case) -> bool:
    text = case["input"].replace("<", "\\u003c")
    return json_ld_html_passes(case | {"input": f'<script type="application/ld+json">{text}</script>'})


def has_graph(case: Case) -> bool:
    """Whether the case has a graph to compare with, that does not depend on a registry of the suite's own."""
    return not (case.get("skip_graph") or case.get("error") or case.get("needs_registry"))


JUDGES: dict[str, tuple[str, Callable[[Case], bool]]] = {
    "Encoding": ("encoding", encoding_passes),
    "JSON-LD to RDF": ("jsonld-tordf", json_ld_passes),
    "JSON-LD in HTML": ("jsonld-html", json_ld_html_passes),
    "Microdata": ("microdata", microdata_passes),
    "Microdata to RDF": ("microdata-rdf", microdata_graph_passes),
    "Microformats": ("microformats", microformats_passes),
    "RDFa, by query": ("rdfa", rdfa_query_passes),
    "RDFa, by graph": ("rdfa", rdfa_graph_passes),
}


def judge(title: str) -> tuple[int, list[str]]:
    """The number of cases, and the ids of those that fail."""
    name, passes = JUDGES[title]
    cases = [
        case for case in suite(name) if passes not in (microdata_graph_passes, rdfa_graph_passes) or has_graph(case)
    ]
    cases = [case for case in cases if set(case.get("options", ())) <= {"base"}]  # JSON-LD's others are optional
    return len(cases), [case["id"] for case in cases if not passes(case)]


def main() -> None:
    logging.getLogger("rdflib").setLevel(logging.ERROR)  # it warns of the suite's ill-typed literals
    print("| Suite | Passed | Cases | Failing |\n| --- | --- | --- | --- |")
    for title in JUDGES:
        count, failing = judge(title)
        print(f"| {title} | {count - len(failing)} | {count} | {', '.join(failing)} |")


if __name__ == "__main__":
    main()
