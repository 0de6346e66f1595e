"""PyLD and pyoxigraph as readers of JSON-LD, and the kinds of difference between their quads and ours."""

import json
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

import pyoxigraph
from pyld import jsonld

import turbohtml_lexbor as turbohtml
from tests.support import corpus
from tests.support.conformance import canonical, read_nquads
from turbohtml_lexbor._vocabulary import schemaorg

SCHEMA_ORG = {f"{scheme}://schema.org{slash}" for scheme in ("http", "https") for slash in ("", "/")}
_PLAIN, _OTHERS = schemaorg.context()
TERMS = {name: f"schema:{name}" for name in _PLAIN} | json.loads(_OTHERS)


def load_document(url: str, _options: object = None) -> dict[str, Any]:
    """The tag lets PyLD keep the processed context from one call to the next."""
    if url not in SCHEMA_ORG:
        raise jsonld.JsonLdError("not in memory", "jsonld.LoadDocumentError", code="loading document failed")
    return {"contextUrl": None, "documentUrl": url, "document": {"@context": TERMS}, "tag": "static"}


def pyld_dataset(text: str, base_url: str, **options: str) -> Any:
    return jsonld.to_rdf(json.loads(text), {"base": base_url, "documentLoader": load_document, **options})


def strings_in(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        yield from value
        value = list(value.values())
    if isinstance(value, list):
        for member in value:
            yield from strings_in(member)
    elif isinstance(value, str):
        yield value


def with_terms_inlined(text: str) -> bytes:
    """The block with, in place of schema.org's URL, only those used terms that say more than `@vocab` does."""
    used = {"@vocab", "schema", *(string.partition(":")[0] for string in strings_in(json.loads(text)))}
    inlined = {name: TERMS[name] for name in sorted(used & TERMS.keys()) if TERMS[name] != f"schema:{name}"}

    def replace(members: dict[str, Any]) -> dict[str, Any]:
        context = members.get("@context")
        return members | {"@context": inlined} if isinstance(context, str) and context in SCHEMA_ORG else members

    return json.dumps(json.loads(text, object_hook=replace), ensure_ascii=False, separators=(",", ":")).encode()


def oxigraph_quads(data: bytes, base_url: str) -> list[pyoxigraph.Quad]:
    return list(pyoxigraph.parse(data, pyoxigraph.RdfFormat.JSON_LD, base_iri=base_url))


def is_well_formed(quad: pyoxigraph.Quad) -> bool:
    try:
        return bool(list(pyoxigraph.parse(f"{quad} .", pyoxigraph.RdfFormat.N_QUADS)))
    except SyntaxError:
        return False


def blocks_of(page: corpus.Page) -> list[str]:
    return [script.text for script in turbohtml.parse(page.html).select('script[type="application/ld+json" i]')]


def outline(quads: Iterable[pyoxigraph.Quad]) -> Counter[tuple[object, ...]]:
    """The quads with their blank nodes made alike, so that those which one side lacks can be told."""
    return Counter(
        tuple(None if isinstance(term, pyoxigraph.BlankNode) else str(term) for term in quad) for quad in set(quads)
    )


def difference(text: str, base_url: str, errors: str) -> str:
    """The kind of difference between our graph of a block and PyLD's."""
    graph = turbohtml.parse(f'<script type="application/ld+json">{text}</script>').graph(base_url, errors=errors)
    said = " ".join(problem.message for problem in graph.problems)
    try:
        theirs = read_nquads(pyld_dataset(text, base_url, format="application/n-quads"))
    except (ValueError, jsonld.JsonLdError):
        if graph.quads:
            return "PyLD refuses the block, which we repair and report" if "was repaired" in said else "unexplained"
        return "none: neither reads the block" if said or not text.strip() else "unexplained"
    ours = read_nquads(graph.to_nquads())
    well_formed = [*filter(is_well_formed, theirs)]
    if canonical(ours) == canonical(theirs):
        return "none"
    if canonical(ours) == canonical(well_formed) and "was left out" in said:
        return "PyLD writes an ill-formed IRI; we leave its statement out and report it"
    if "had no @context" in said or "closing slash" in said:
        return "no context, or a namespace without its slash; we repair and report it"
    added = outline(ours) - outline(well_formed)
    if outline(well_formed) - outline(ours):
        return "unexplained"
    if "was repaired" in said and all(re.search("%[0-9A-F]{2}", str(quad)) for quad in added):
        return "an ill-formed IRI, which PyLD writes or leaves out; we repair and report it"
    with_colon = [string for string in strings_in(json.loads(text)) if string.startswith("/") and ":" in string]
    if added and all(any(string in str(quad) for string in with_colon) for quad in added):
        return "a relative IRI with a colon in its path, which PyLD leaves out"
    return "unexplained"


def differences(pages: Iterable[corpus.Page], errors: str) -> Counter[str]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # PyLD's, of values that look like keywords
        return Counter(difference(text, page.url, errors) for page in pages for text in blocks_of(page))
