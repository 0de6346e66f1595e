"""A caller's code, which must pass `mypy --strict` with no casts. stubtest cannot see a field's type, so this does."""

import rdflib
from typing_extensions import assert_type

import turbohtml_lexbor as turbohtml
from turbohtml_lexbor import (
    Element,
    JSONValue,
    Literal,
    MicrodataItem,
    MicroformatItem,
    Problem,
    RdfaItem,
    extract,
    extruct,
)
from turbohtml_lexbor.extruct.rdfa import RDFaExtractor
from turbohtml_lexbor.extruct.utils import parse_html
from turbohtml_lexbor.extruct.w3cmicrodata import MicrodataExtractor

page = turbohtml.parse(bytearray(), encoding="utf-8", limits=turbohtml.Limits(max_depth=10))
assert_type(page.encoding, str | None)
assert_type(page.opengraph_tags(), list[tuple[str, str]])
assert_type(page.mf2()["rels"], dict[str, list[str]])
assert_type(page.select_one("p"), Element | None)
assert_type(page.select("p")[0].attrs, dict[str, str])
assert_type(page.rdfa_triples()[0].object, str | Literal)

graph = page.graph(None, formats=["rdfa"], contexts={"a:c": {"@context": {}}}, errors="skip", unify_schema_org=True)
assert_type(graph.quads[0].object, str | Literal)
assert_type(graph.quads[0].graph, str | None)
assert_type(graph.problems, list[Problem])
assert_type(graph.to_nquads(), str)
assert_type(graph.to_rdflib(), rdflib.Dataset)

data = extract.structured_data("", formats=["microdata"], errors="skip")
assert_type(data.json_ld, list[dict[str, JSONValue]])
assert_type(data.problems, list[Problem])
assert_type(data.opengraph, dict[str, str])
assert_type(data.microdata[0].properties, dict[str, list[str | MicrodataItem]])
assert_type(data.microdata[0].get("a"), str | MicrodataItem | None)
assert_type(data.microdata[0].item("a"), MicrodataItem | None)
assert_type(data.microdata[0].text("a"), str | None)
assert_type(data.rdfa[0].get_all("a"), list[str | RdfaItem])
assert_type(data.microformats[0].children, list[MicroformatItem])
assert_type(extract.opengraph(b"")["title"], str)

match data.microdata[0]:
    case MicrodataItem(kind, _, properties):
        assert_type(kind, str | None)
        assert_type(properties, dict[str, list[str | MicrodataItem]])

syntaxes = ["json-ld"]
name: str = extruct.extract("", base_url=None, syntaxes=syntaxes, errors="log", uniform=True)["json-ld"][0]["name"]
name = MicrodataExtractor(strict=True).extract_items(parse_html(b"", "UTF-8"), None)[0]["type"]
name = RDFaExtractor().extract("")[0]["@id"]
name = extruct.JsonLdExtractor().extract(b"", encoding="latin-1")[0]["name"]
