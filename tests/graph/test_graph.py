"""`Document.graph`: the three formats as one dataset, and its ways out."""

import json
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pyoxigraph
import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st

from turbohtml_lexbor import Graph, JSONLDError, LimitError, Limits, Literal, Quad, parse
from turbohtml_lexbor._linked_data import page_graph, page_nquads

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")

BASE = "https://b/p"
TYPE = str(rdflib.RDF.type)
PAGE = """<title>é</title>
<script type="application/ld+json">{"@context": "https://schema.org", "@id": "#a",
  "name": ["A", "Ä"], "author": {"name": "N"}}</script>
<p itemscope itemtype="https://schema.org/Book" itemid="#a">
  <b itemprop="name">B</b></p>
<p vocab="http://www.schema.org/" about="#a">é <b property="name" lang="de">C</b></p>"""


def script(document):
    return f'<script type="application/ld+json">{json.dumps(document)}</script>'


def objects(markup, base_url=BASE, **options):
    """The objects, and for each problem whether it was repaired."""
    graph = parse(markup).graph(base_url, **options)
    return [quad.object for quad in graph.quads], [problem.repaired for problem in graph.problems]


def load(nquads):
    return list(pyoxigraph.parse(nquads, pyoxigraph.RdfFormat.N_QUADS))


def test_each_quad_knows_its_format_and_its_place():
    quads = parse(PAGE).graph(BASE).quads
    assert [(quad.format, str(quad.object), quad.line, quad.column) for quad in quads] == [
        ("json_ld", '"A"', 3, 12),
        ("json_ld", '"Ä"', 3, 17),
        ("json_ld", "_:b0", 3, 33),
        ("json_ld", '"N"', 3, 42),
        ("microdata", "https://schema.org/Book", 4, 1),
        ("microdata", '"B"', 5, 3),
        ("rdfa", "http://schema.org/", 6, 1),
        ("rdfa", '"C"@de', 6, 48),
    ]
    assert quads[0] == Quad(f"{BASE}#a", "http://schema.org/name", Literal("A"), None, "json_ld")


def test_formats_chooses():
    assert {quad.format for quad in parse(PAGE).graph(BASE, formats=iter(["rdfa", "json_ld"])).quads} == {
        "json_ld",
        "rdfa",
    }
    assert parse(PAGE).graph(formats=[]) == Graph([], [])


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"formats": "rdfa"}, TypeError, "a list of format names"),
        ({"formats": [1]}, TypeError, "each of formats"),
        ({"formats": ["opengraph"]}, ValueError, "arrive as rdfa"),
        ({"formats": ["json-ld"]}, ValueError, "takes json_ld, microdata, rdfa"),
        ({"errors": "ignore"}, ValueError, "errors must be"),
        ({"base_url": "/p"}, ValueError, "absolute URL"),
        ({"contexts": ["http://c/"]}, TypeError, "contexts"),
    ],
)
def test_wrong_arguments(options, error, words):
    with pytest.raises(error, match=words):
        parse("").graph(**options)


@pytest.mark.parametrize("errors", ["repair", "strict"])
def test_one_query_covers_every_format_once_schema_org_is_unified(errors):
    dataset = parse(PAGE).graph(BASE, errors=errors, unify_schema_org=True).to_rdflib()
    rows = dataset.query(f"SELECT ?name {{ <{BASE}#a> <https://schema.org/name> ?name }}")
    assert sorted(str(row.name) for row in rows) == ["A", "B", "C", "Ä"]


def test_unifying_leaves_text_and_other_hosts_and_makes_no_repeats():
    markup = (
        "<a rel='dc:a' href='http://schema.org/T'></a><a rel='dc:a' href='HTTPS://www.Schema.org/T'></a>"
        "<a rel='dc:a' href='http://schema.org.example/T'></a><b property=dc:a datatype=schema:URL>http://schema.org/T"
    )
    assert objects(markup, unify_schema_org=True, errors="skip")[0] == [
        "https://schema.org/T",
        "http://schema.org.example/T",
        Literal("http://schema.org/T", None, "https://schema.org/URL"),
    ]


@pytest.mark.parametrize(
    ("markup", "as_written"),
    [
        ("<p itemscope itemtype=http://www.schema.org/T>", "http://www.schema.org/T"),
        ("<p vocab=http://schema.org typeof=T>", "http://schema.orgT"),
        ("<p vocab=schema.org typeof=T>", "https://b/schema.orgT"),
        ("<p prefix='s: http://schema.org' typeof=s:T>", "http://schema.orgT"),
    ],
)
def test_a_misspelt_namespace_is_mended_only_under_repair(markup, as_written):
    found, repaired = objects(markup)
    assert (found[-1], set(repaired)) == ("http://schema.org/T", {True})
    found, repaired = objects(markup, errors="strict")
    assert (found[-1], repaired) == (as_written, [])


@pytest.mark.parametrize(
    ("value", "repaired"),
    [
        ({"@id": "https://h/?q={search_term_string}"}, "https://h/?q=%7Bsearch_term_string%7D"),
        ({"@id": "https://h/a b"}, "https://h/a%20b"),
        ({"@id": "https://h/a\u202eb"}, "https://h/a%E2%80%AEb"),
        ({"@id": "https://h:port/"}, None),
        ({"@id": "https://a b/"}, None),
        ({"@value": "t", "@language": "en_US"}, Literal("t", "en-US")),
        ({"@value": "t", "@language": "{{lang}}"}, Literal("t")),
    ],
)
def test_an_ill_formed_term_is_mended_or_costs_only_its_statement(value, repaired):
    markup = script({"a:p": [value, "kept"]})
    assert objects(markup) == ([*filter(None, [repaired]), Literal("kept")], [repaired is not None])
    assert objects(markup, errors="skip") == objects(markup, errors="strict") == ([Literal("kept")], [False])


@pytest.mark.parametrize("errors", ["repair", "strict"])
def test_html_urls_and_languages_are_mended_in_every_mode(errors):
    markup = "<a rel=dc:a href='a b'></a><b lang=en_US property=dc:a>1</b><b lang=en_US property=dc:a>2</b>"
    assert objects(markup, errors=errors) == (
        ["https://b/a%20b", Literal("1", "en-US"), Literal("2", "en-US")],
        [True, True],
    )


def test_odd_literals():
    assert objects("<b property=dc:a datatype=rdf:langString>1</b>") == ([Literal("1")], [True])
    assert objects("<b property=dc:a datatype=xsd:string>1</b><b property=dc:a>1</b>") == ([Literal("1")], [])
    assert objects(script({"a:p": "한\ud800"}))[0] == [Literal("한\ufffd")]


def test_with_no_base():
    markup = "<meta property=og:title content=T><a about=a:s rel=dc:a href=/x></a><b about=a:s property=dc:a>1</b>"
    assert objects(markup, None) == ([Literal("T"), "https://unknown.invalid/x", Literal("1")], [True])
    assert objects(markup, None, errors="skip") == ([Literal("1")], [False])
    assert objects(f"<base href=http://o/>{markup}", None) == ([Literal("T"), "http://o/x", Literal("1")], [])


def test_a_problem_names_its_place_and_quotes_safely():
    [problem] = parse(f"\n <b property='\x1b\u202e{'a' * 500}'>").graph(BASE).problems
    assert (problem.format, problem.repaired, problem.line, problem.column) == ("rdfa", False, 2, 2)
    assert problem.message.startswith('property "\\u001B\\u202Eaaa')
    assert '..." has no IRI' in problem.message
    assert len(problem.message) < 250


def test_a_bad_block_costs_only_itself_unless_strict():
    markup = script({"@context": "https://unknown.example/", "a": 1}) + "<b property=dc:a>1</b>"
    assert objects(markup, errors="skip") == ([Literal("1")], [False])
    with pytest.raises(JSONLDError) as raised:
        objects(markup, errors="strict")
    assert raised.value.code == "loading remote context failed"
    contexts = {"https://unknown.example/": {"@context": {"a": "v:p"}}}
    assert len(objects(markup, errors="strict", contexts=contexts)[0]) == 2


def test_a_statement_comes_once_for_each_format_and_once_in_a_crawl():
    markup = script({"@id": "a:s", "a:p": ["1", "1"]}) + "<b about=a:s property=a:p>1</b>" * 2
    assert [quad.format for quad in parse(markup).graph(BASE).quads] == ["json_ld", "rdfa"]
    assert page_nquads(markup, BASE) == b'<a:s> <a:p> "1" .\n'


def test_formats_share_no_blank_nodes():
    markup = script({"@id": "_:b0", "a:p": "1"}) + "<b about=_:b0 property=a:p>1</b>"
    assert [quad.subject for quad in parse(markup).graph(BASE).quads] == ["_:b0", "_:b1"]


def test_a_crawl_names_the_graph_and_the_blank_nodes():
    markup = script({"@id": "a:g", "@graph": {"a:p": "1"}})
    options = {"graph_name": "https://b/a b", "blank_prefix": "p7n"}
    assert parse(markup).graph().to_nquads() == '_:b0 <a:p> "1" <a:g> .\n'
    assert page_nquads(markup.encode(), **options) == b'_:p7n0 <a:p> "1" <https://b/a%20b> .\n'


def test_rdflib_gets_graph_names_literals_as_written_and_fresh_blank_nodes():
    integer = rdflib.XSD.integer
    graph = Graph(
        [Quad("_:b0", "a:p", Literal("01", None, str(integer)), "a:g"), Quad("_:b0", "a:p", Literal("t", "de"))]
    )
    dataset = graph.to_rdflib()
    [(subject, _, value)] = dataset.graph(rdflib.URIRef("a:g"))
    assert (str(value), value.datatype) == ("01", integer)
    assert set(dataset.objects(subject)) == {value, rdflib.Literal("t", "de")}
    assert subject not in set(graph.to_rdflib().subjects())


def test_without_rdflib_the_error_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "rdflib", None)
    with pytest.raises(ImportError, match=r"\[rdf\]"):
        Graph().to_rdflib()


def test_pickles_and_plain_values():
    graph = parse(PAGE).graph(BASE)
    copy = pickle.loads(pickle.dumps(graph))
    assert (copy, copy.quads[0].line) == (graph, 3)
    assert json.loads(json.dumps(graph.to_dict()))["quads"][0]["object"]["value"] == "A"
    assert len({*graph.quads, *copy.quads}) == len(graph.quads)


def test_the_notebook_view():
    markup = PAGE + "<b property='dc:a x' content='<img src=x>\u202e'></b>"
    view = parse(parse(markup).graph(BASE)._repr_html_())
    chips = [chip.text for chip in view.select(".th-chips span")]
    assert chips == ["JSON-LD 4", "Microdata 2", "RDFa 3", "2 problems"]
    assert "<img src=x>\\u202e" in [text.text for text in view.select(".th-text")]
    assert view.select("img") == []
    many = Graph([Quad(f"a:{number}", TYPE, "a:T", None, "rdfa") for number in range(5000)])._repr_html_()
    assert "4,850 more not shown" in many
    assert len(many) < 100_000


@pytest.mark.parametrize("convert", [page_graph, page_nquads])
def test_a_long_subject_is_charged_in_each_statement(convert):
    markup = f"<p about=a:{'s' * 100_000}>" + "".join(f"<b property=a:p>{number}</b>" for number in range(1000))
    with pytest.raises(LimitError, match="max_extraction"):
        convert(markup, BASE)
    with pytest.raises(LimitError, match="max_extraction"):
        convert(PAGE, BASE, limits=Limits(max_extraction=1000))


def test_making_statements_and_checking_them_each_have_the_budget():
    """Sixteen to a byte, as a page of any size has, is enough for a long list of short entries."""
    entries = [{"@type": "ListItem", "position": number, "name": f"Town {number}"} for number in range(2000)]
    markup = script({"@context": "https://schema.org", "itemListElement": entries})
    assert len(parse(markup, limits=Limits(max_extraction=16 * len(markup))).graph(BASE).quads) == 8000


def test_the_triples_of_a_long_list_fit_the_budget():
    markup = "<ul vocab=a: typeof=A>" + "".join(f'<li property="b" inlist>item {number}</li>' for number in range(2000))
    assert len(parse(markup, limits=Limits(max_extraction=20 * len(markup))).rdfa_triples(BASE)) == 4003


def test_threads_share_a_document():
    document = parse(PAGE * 50)
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda _: document.graph(BASE).to_dict(), range(16)))
    assert found == [document.graph(BASE).to_dict()] * 16


@pytest.mark.unsanitized
def test_the_graph_is_loaded_only_when_asked_for():
    code = "import sys, turbohtml_lexbor; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "turbohtml_lexbor._extraction" in loaded
    assert "turbohtml_lexbor._linked_data" not in loaded


odd = st.text(max_size=6) | st.sampled_from(
    ["//[", "_:", "_:a", "en_US", "1:a", " a:b", "a://h:p", "schema.org/a", "%"]
)


@given(st.lists(odd, min_size=5, max_size=5), st.sampled_from([None, BASE]), st.sampled_from(["repair", "skip"]))
def test_every_line_is_valid_whatever_the_page_holds(texts, base_url, errors):
    subject, name, value, language, kind = texts
    values = [{"@id": value}, {"@value": value, "@language": language}, {"@value": value, "@type": f"a:{kind}"}]
    markup = script(
        {"@context": {"@vocab": "a:"}, "@id": value, "@graph": {"@id": subject, "@type": kind, name: values}}
    )
    subject, name, value, language, kind = ("".join(f"&#{ord(char)};" for char in text) for text in texts)
    markup += (
        f'<p lang="{language}" about="{subject}" typeof="{kind}" itemscope itemid="{subject}" itemtype="{kind}">'
        f'<a property="a:{name}" itemprop="{name}" href="{value}"></a><b itemprop="{name}">{value}</b>'
        f'<b property=a:p datatype="a:{kind}">{value}</b>'
    )
    graph = parse(markup).graph(base_url, errors=errors)
    lines = graph.to_nquads().splitlines()
    assert len(load(graph.to_nquads())) == len(lines) == len(graph.quads)
    assert page_nquads(markup, base_url, errors=errors).decode().splitlines() == list(dict.fromkeys(lines))


@pytest.mark.unsanitized
def test_every_real_page_loads_in_pyoxigraph_and_rdflib(real_pages):
    total = 0
    for page in real_pages:
        document = parse(page.html)
        for graph in (document.graph(page.url), document.graph(), document.graph(page.url, errors="skip")):
            assert len(load(graph.to_nquads())) == len(graph.quads), page.name
        nquads = page_nquads(document, page.url)
        dataset = rdflib.Dataset().parse(data=nquads, format="nquads")
        assert bool(nquads) == any(True for _ in dataset.quads()), page.name
        total += nquads.count(b"\n")
    assert total > 30_000
