"""JSON-LD to RDF. Expected graphs leave out the final dots, and shorten the well-known namespaces."""

import json
import math
import threading
from types import MappingProxyType

import pytest
from hypothesis import given
from hypothesis import strategies as st

import turbohtml_lexbor as turbohtml
from tests.support import fuzz

BASE = "https://example.com/a/page"
SHORT = {
    "http://www.w3.org/1999/02/22-rdf-syntax-ns#": "rdf:",
    "http://www.w3.org/2001/XMLSchema#": "xsd:",
    "http://schema.org/": "s:",
    "https://example.com": "",
}
V = {"@vocab": "v:"}


def page_of(*blocks, limits=None):
    texts = [block if isinstance(block, str) else json.dumps(block) for block in blocks]
    return turbohtml.parse("".join(f'<script type="application/ld+json">{t}</script>' for t in texts), limits=limits)


def lines(graph):
    text = graph.to_nquads()
    for namespace, short in SHORT.items():
        text = text.replace(namespace, short)
    return "; ".join(line.removesuffix(" .") for line in text.splitlines())


def convert(*blocks, errors="strict", **options):
    return page_of(*blocks).graph(BASE, errors=errors, **options)


def under(terms, **members):
    return {"@context": V | terms, "@id": "x:s", **members}


CONVERSIONS = {
    "page order": (
        under({}, b={"@type": "T", "c": None}, a=[[True], {"@set": ["x"]}, {"@value": None}]),
        '<x:s> <v:b> _:b0; _:b0 <rdf:type> <v:T>; <x:s> <v:a> "true"^^<xsd:boolean>; <x:s> <v:a> "x"',
    ),
    "terms that depend on later ones": (
        {"@context": {"a": "b", "b": "c:x", "c": "d:y/", "d": "v:/"}, "@id": "../b", "a": "1", "unmapped": "2"},
        '</b> <v:/y/x> "1"',
    ),
    "only a prefix that ends in a delimiter, or says so": (
        {"@context": {"p": "v:p", "q": {"@id": "v:q", "@prefix": True}}, "@id": "q:s", "p:a": "1"},
        '<v:qs> <p:a> "1"',
    ),
    "coercion": (
        under({"i": {"@type": "@id"}, "w": {"@type": "@vocab"}, "d": {"@type": "D"}}, i=["k", True], w="k", d="k"),
        '<x:s> <v:i> </a/k>; <x:s> <v:i> "true"^^<xsd:boolean>; <x:s> <v:w> <v:k>; <x:s> <v:d> "k"^^<v:D>',
    ),
    "languages": (
        under(
            {"@language": "en", "n": {"@language": None}, "m": {"@container": "@language"}},
            a=["1", {"@value": "2"}, {"@value": "3", "@language": "ar", "@direction": "rtl"}],
            n="4",
            m={"de": ["5", None], "@none": "6"},
        ),
        '<x:s> <v:a> "1"@en; <x:s> <v:a> "2"; <x:s> <v:a> "3"@ar; <x:s> <v:n> "4"; <x:s> <v:m> "5"@de; <x:s> <v:m> "6"',
    ),
    "lists of lists": (
        under({"l": {"@container": "@list"}}, l=[["a"], []]),
        '<x:s> <v:l> _:b0; _:b0 <rdf:first> _:b1; _:b0 <rdf:rest> _:b2; _:b1 <rdf:first> "a"; '
        "_:b1 <rdf:rest> <rdf:nil>; _:b2 <rdf:first> <rdf:nil>; _:b2 <rdf:rest> <rdf:nil>",
    ),
    "a list that no statement holds has no cells": (
        under({"l": "_:p"}, l={"@list": ["a", {"@id": "x:o", "b": "c"}]}),
        '<x:o> <v:b> "c"',
    ),
    "the default graph": ({"@context": V, "@graph": [{"@id": "x:s", "a": "1"}, "free"]}, '<x:s> <v:a> "1"'),
    "named graphs": (
        under({"g": {"@container": ["@graph", "@id"]}}, g={"x:g": {"a": "1"}}) | {"@graph": {"a": "2"}},
        '<x:s> <v:g> <x:g>; _:b0 <v:a> "1" <x:g>; _:b1 <v:a> "2" <x:s>',
    ),
    "a graph container": (
        under({"g": {"@container": "@graph"}}, g={"a": "1"}),
        '<x:s> <v:g> _:b0; _:b1 <v:a> "1" _:b0',
    ),
    "reverse": (
        under({"r": {"@reverse": "v:p"}}, r={"@id": "x:1"}) | {"@reverse": {"q": {"@id": "x:2"}, "r": {"@id": "x:3"}}},
        "<x:1> <v:p> <x:s>; <x:2> <v:q> <x:s>; <x:s> <v:p> <x:3>",
    ),
    "nest and included": (
        under({"n": "@nest"}, n=[{"a": "1", "@nest": {"b": "2"}}]) | {"@included": {"@id": "x:i", "c": "3"}},
        '<x:s> <v:a> "1"; <x:s> <v:b> "2"; <x:i> <v:c> "3"',
    ),
    "index maps": (
        under(
            {"t": {"@container": "@type"}, "p": {"@container": "@index", "@index": "k"}, "i": {"@container": "@index"}},
            t={"T": "x:1"},
            p={"key": {"@id": "x:2"}},
            i={"key": "3"},
        ),
        '<x:s> <v:t> <x:1>; <x:1> <rdf:type> <v:T>; <x:s> <v:p> <x:2>; <x:2> <v:k> "key"; <x:s> <v:i> "3"',
    ),
    "a JSON literal": (
        under({"j": {"@type": "@json"}}, j={"\ue000": [1.0, 1e21, 1e-7], "😀": None, "": "\n"}),
        '<x:s> <v:j> "{\\"\\":\\"\\\\n\\",\\"😀\\":null,\\"\ue000\\":[1,1e+21,1e-7]}"^^<rdf:JSON>',
    ),
    "a property's context propagates, and a type's does not": (
        under(
            {"p": {"@context": {"a": "p:a"}}, "T": {"@context": {"b": "t:b"}}},
            p={"@type": "T", "b": {"a": "1", "b": "2"}},
        ),
        '<x:s> <v:p> _:b0; _:b0 <rdf:type> <v:T>; _:b0 <t:b> _:b1; _:b1 <p:a> "1"; _:b1 <v:b> "2"',
    ),
    "types apply in the order of their names": (
        under({"A": {"@context": {"p": "a:p"}}, "B": {"@context": [{"p": "b:p"}]}}, p="1") | {"@type": ["B", "A"]},
        '<x:s> <b:p> "1"; <x:s> <rdf:type> <v:B>; <x:s> <rdf:type> <v:A>',
    ),
    "@propagate": (
        under({}, a={"@context": {"@propagate": False, "b": "i:b"}, "b": {"b": "1"}}),
        '<x:s> <v:a> _:b0; _:b0 <i:b> _:b1; _:b1 <v:b> "1"',
    ),
    "a protected term may be repeated, and a property may override it": (
        {
            "@context": [{"@protected": True, "a": "v:a"}, {"a": "v:a", "p": {"@id": "v:p", "@context": None}}],
            "@id": "x:s",
            "p": {"@id": "x:o", "a": "1"},
        },
        "<x:s> <v:p> <x:o>",
    ),
    "schema.org": (
        {"@context": "https://schema.org", "id": "#a", "type": "Book", "url": "b", "dateCreated": "2020", "dc:x": "y"},
        '</a/page#a> <rdf:type> <s:Book>; </a/page#a> <s:url> </a/b>; </a/page#a> <s:dateCreated> "2020"^^<s:Date>; '
        '</a/page#a> <http://purl.org/dc/elements/1.1/x> "y"',
    ),
    "schema.org's terms replace earlier ones and outlast its vocabulary": (
        {"@context": [{"name": "v:n", "own": "v:o"}, "http://schema.org/", V], "name": "1", "own": "2", "other": "3"},
        '_:b0 <s:name> "1"; _:b0 <v:o> "2"; _:b0 <v:other> "3"',
    ),
    "schema.org imported": (
        {"@context": {"@import": "https://schema.org/", "url": "v:u"}, "name": "1", "url": "2"},
        '_:b0 <s:name> "1"; _:b0 <v:u> "2"',
    ),
}


@pytest.mark.parametrize("errors", ["strict", "repair"])
@pytest.mark.parametrize("title", CONVERSIONS)
def test_conversion(title, errors):
    block, expected = CONVERSIONS[title]
    assert lines(convert(block, errors=errors)) == expected


@pytest.mark.parametrize(
    ("written", "value", "datatype"),
    [
        ("-0", "0", "integer"),
        ("-0.0", "0", "integer"),
        ("5.0", "5", "integer"),
        ("12e3", "12000", "integer"),
        ("9007199254740993", "9007199254740993", "integer"),
        ("1" + "0" * 21, "1.0E21", "double"),
        ("-19.99", "-1.999E1", "double"),
        ("9.95", "9.949999999999999E0", "double"),
        ("0.005", "5.0E-3", "double"),
        ("1e999", "INF", "double"),
    ],
)
def test_numbers_take_their_canonical_form(written, value, datatype):
    assert lines(convert(f'{{"v:a": {written}}}')) == f'_:b0 <v:a> "{value}"^^<xsd:{datatype}>'


def as_json_literal(value):
    return convert({"v:a": {"@type": "@json", "@value": value}}).quads[0].object.value


@given(st.floats(allow_nan=False, allow_infinity=False) | st.integers(-1074, 1023).map(lambda n: math.ldexp(1, n)))
def test_a_json_literal_has_the_shortest_digits_of_a_number(number):
    def digits(text):
        return text.partition("e")[0].replace(".", "").strip("-0")

    written = as_json_literal(number)
    assert (float(written), digits(written)) == (number, digits(repr(number)))


@given(st.text(st.characters(codec=None, exclude_characters="<", max_codepoint=0xDBFF)))
def test_a_json_literal_escapes_only_what_it_must(text):
    expected = json.dumps(text, ensure_ascii=False).encode(errors="backslashreplace").decode()
    assert as_json_literal(text) == expected


def term(definition):
    return {"@context": V | {"t": definition}}


FAULTS = [
    ("colliding keywords", {"@context": {"id": "@id"}, "id": "x:1", "@id": "x:2"}),
    ("conflicting indexes", {"v:a": [{"@id": "x:1", "@index": "a"}, {"@id": "x:1", "@index": "b"}]}),
    ("context overflow", {"@context": "loop"}),
    ("cyclic IRI mapping", {"@context": {"a": "b:x", "b": "a:y"}}),
    ("invalid @id value", {"@id": 5}),
    ("invalid @import value", {"@context": {"@import": {}}}),
    ("invalid @included value", {"@included": "text"}),
    ("invalid @index value", {"@index": 1}),
    ("invalid @nest value", {"@nest": {"@value": 1}}),
    ("invalid @nest value", term({"@nest": "@id"})),
    ("invalid @prefix value", term({"@prefix": 1})),
    ("invalid @propagate value", {"@context": {"@propagate": 0}}),
    ("invalid @protected value", term({"@protected": "yes"})),
    ("invalid @reverse value", {"@reverse": []}),
    ("invalid @version value", {"@context": {"@version": "1.1"}}),
    ("invalid base direction", {"@context": {"@direction": "up"}}),
    ("invalid base direction", {"v:a": {"@value": "x", "@direction": "up"}}),
    ("invalid base IRI", {"@context": [{"@base": None}, {"@base": "relative"}]}),
    ("invalid container mapping", term({"@container": ["@list", "@set"]})),
    ("invalid context entry", {"@context": {"@import": "importing"}}),
    ("invalid context nullification", {"@context": [{"@protected": True, "a": "v:a"}, None]}),
    ("invalid default language", {"@context": {"@language": 1}}),
    ("invalid IRI mapping", {"@context": {"a": {}}}),
    ("invalid IRI mapping", {"@context": {"v:a": "v:b"}}),
    ("invalid keyword alias", term("@context")),
    ("invalid language map value", term({"@container": "@language"}) | {"t": {"en": 1}}),
    ("invalid language mapping", term({"@language": 1})),
    ("invalid language-tagged string", {"v:a": {"@value": "x", "@language": 1}}),
    ("invalid language-tagged value", {"v:a": {"@value": 1, "@language": "en"}}),
    ("invalid local context", {"@context": 1}),
    ("invalid remote context", {"@context": "array"}),
    ("invalid reverse property", term({"@reverse": "v:a", "@container": "@list"})),
    ("invalid reverse property map", {"@reverse": {"@id": "x:1"}}),
    ("invalid reverse property value", {"@reverse": {"v:a": "text"}}),
    ("invalid scoped context", term({"@context": {"u": {"@id": "v:u", "@context": {"@vocab": 1}}}})),
    ("invalid script element", '{"v:a": NaN}'),
    ("invalid script element", " "),
    ("invalid set or list object", {"v:a": {"@list": [], "@id": "x:1"}}),
    ("invalid term definition", term({"unknown": 1})),
    ("invalid term definition", term({"@index": "p"})),
    ("invalid type mapping", term({"@type": "_:b"})),
    ("invalid type value", {"@type": ["v:T", None]}),
    ("invalid typed value", {"v:a": {"@value": "x", "@type": "_:b"}}),
    ("invalid value object", {"v:a": {"@value": "x", "v:b": "y"}}),
    ("invalid value object value", {"v:a": {"@value": {}}}),
    ("invalid vocab mapping", {"@context": {"@vocab": 1}}),
    ("keyword redefinition", {"@context": {"@id": "v:id"}}),
    ("loading remote context failed", {"@context": "https://unknown.example/"}),
    ("loading remote context failed", {"@context": "broken"}),
    ("loading remote context failed", {"@context": "http://www.schema.org"}),
    ("protected term redefinition", {"@context": [{"@protected": True, "name": "v:a"}, "https://schema.org"]}),
]
REMOTE = {
    "https://example.com/a/loop": {"@context": ["other"]},
    "https://example.com/a/other": {"@context": "loop"},
    "https://example.com/a/importing": {"@context": {"@import": "importing"}},
    "https://example.com/a/array": "[]",
    "https://example.com/a/broken": "{",
}


@pytest.mark.parametrize(("code", "block"), FAULTS)
def test_a_fault_has_its_code_and_costs_only_its_block(code, block):
    good = {"@id": "x:s", "v:good": "1"}
    block = block | {"v:kept": "2"} if isinstance(block, dict) else block
    with pytest.raises(turbohtml.JSONLDError, match="block 2") as caught:
        convert(good, block, contexts=REMOTE)
    assert (caught.value.code, caught.value.line) == (code, 1)

    skipped = convert(block, good, block, errors="skip", contexts=REMOTE)
    assert lines(skipped) == '<x:s> <v:good> "1"'
    assert [(problem.format, problem.repaired) for problem in skipped.problems] == [("json_ld", False)] * 2

    repaired = lines(convert(block, good, errors="repair", contexts=REMOTE))
    assert repaired.endswith('<x:s> <v:good> "1"')
    assert ("<v:kept>" in repaired) == isinstance(block, dict)


BOOK = '_:b0 <rdf:type> <s:Book>; _:b0 <s:name> "A"'


@pytest.mark.parametrize(
    ("context", "said"),
    [
        *(
            (spelling, "read as schema.org's")
            for spelling in (
                "http://www.schema.org schema.org https://schema.org/Book http:/schema.org https://bib.schema.org/ "
                "http:\\/\\/schema.org htps://schema.org ttp://schema.org/ https//schema.org"
            ).split()
        ),
        ({"@vocab": "http://schema.org"}, "closing slash"),
        *(({"@vocab": vocab}, "read as schema.org's") for vocab in ("schema.org", "//schema.org/", "www.schema.org/")),
        *((nothing, "no @context") for nothing in ("", None, {}, [])),
        (["https://schema.org", "https://unknown.example/"], "contexts="),
    ],
)
def test_repair_reads_the_context_that_was_meant(context, said):
    graph = convert({"@context": context, "@type": "Book", "name": "A"}, errors="repair")
    assert lines(graph) == BOOK
    assert [said in problem.message for problem in graph.problems] == [True]


@pytest.mark.parametrize(
    ("block", "expected", "said"),
    [
        ([{"@type": "Book", "name": "A"}, {"name": "B"}], BOOK + '; _:b1 <s:name> "B"', "no @context"),
        ({"@context": {"s": "http://schema.org"}, "@type": "s:Book", "s:name": "A"}, BOOK, "closing slash"),
        (
            {"@context": "https://schema.org.example/", "@type": "Book", "name": "A", "v:a": "1"},
            '_:b0 <v:a> "1"',
            "fetch",
        ),
        ({"@context": {"@import": "x:unknown"}, "@type": "Book", "name": "A", "v:a": "1"}, '_:b0 <v:a> "1"', "fetch"),
        ({"@context": "https://schema.org", "@type": "schema.org/Book", "name": "A"}, BOOK, "schema.org's namespace"),
        ({"@context": {"@base": None}, "v:a": ["1", {"@id": "b"}]}, '_:b0 <v:a> "1"', "cannot be made absolute"),
        ({"@context": V, "@Type": "T"}, "_:b0 <rdf:type> <v:T>", "misspells"),
        ({"@context": V, "@typ": "T", "a": "1"}, '_:b0 <v:a> "1"', "not a keyword"),
        ({"@context": {"a": "v:a", "n": None}, "a": "1", "b": "2", "n": "3"}, '_:b0 <v:a> "1"', 'key "b" no IRI'),
        ({"@context": "https://schema.org", "id": 7, "name": "A"}, '_:b0 <s:name> "A"', "invalid @id value"),
        ({"@context": "https://schema.org", "id": "7", "@id": "x:s", "name": "A"}, '<x:s> <s:name> "A"', "colliding"),
        ({"@context": "https://schema.org", "sameAs": ["@handle", "x:o"]}, "_:b0 <s:sameAs> <x:o>", "no IRI"),
        ({"v:a": {"@value": "x", "@language": "en", "@type": "v:T"}}, '_:b0 <v:a> "x"@en', "invalid value object"),
        ('{"v:a": "1", "v:b": "2", "v:a": "3"}', '_:b0 <v:a> "3"; _:b0 <v:b> "2"', "repeated"),
        ('{"v:a": "1"} {"v:a": "2",}', '_:b0 <v:a> "1"; _:b1 <v:a> "2"', "several values"),
    ],
)
def test_repair_keeps_the_rest_and_says_what_it_did(block, expected, said):
    graph = convert(block, errors="repair")
    assert lines(graph) == expected
    assert [said in problem.message for problem in graph.problems] == [True]


def test_a_block_in_expanded_form_needs_no_context():
    graph = convert([{"@graph": [], "@type": "v:T", "v:a": [{"@value": "1"}]}], errors="repair")
    assert (lines(graph), graph.problems) == ('_:b0 <rdf:type> <v:T>; _:b0 <v:a> "1"', [])


def test_a_repeated_key_among_many_is_settled_as_json_loads_does():
    text = "{" + ",".join(f'"v:{n % 30}": "{n}"' for n in range(100)) + "}"
    assert [(quad.predicate, quad.object.value) for quad in convert(text).quads] == list(json.loads(text).items())


def test_blocks_share_blank_node_labels_but_not_contexts():
    assert lines(convert({"@context": V, "@id": "_:x", "a": "1"}, {"@id": "_:x", "a": "2", "v:b": "3"})) == (
        '_:b0 <v:a> "1"; _:b0 <v:b> "3"'
    )


def test_a_fragment_selects_a_script_only_when_strict():
    page = turbohtml.parse(
        '<script type="application/ld+json" id=one>{"v:a": "1"}</script>'
        '<script type="application/ld+json" id=twö>{"v:a": "2"}</script>'
    )
    assert lines(page.graph(BASE + "#tw%C3%B6", errors="strict")) == '_:b0 <v:a> "2"'
    assert len(page.graph(BASE + "#one", errors="skip").quads) == 2
    with pytest.raises(turbohtml.JSONLDError, match="three") as caught:
        page.graph(BASE + "#three", errors="strict")
    assert (caught.value.code, caught.value.line) == ("loading document failed", None)


@pytest.mark.parametrize("errors", ["skip", "repair"])
@pytest.mark.parametrize("text", ["context.json", '{"@context": {},}', ""])
def test_a_given_context_that_is_not_json_is_named_as_the_cause(text, errors):
    contexts = {"https://example.com/a/c": text}
    given, unknown = convert({"@context": "c"}, {"@context": "d"}, errors=errors, contexts=contexts).problems
    assert ("is not JSON" in given.message, "give its JSON" in unknown.message) == (True, True)


GIVEN = {"@context": {"@base": "ignored:", "a": "v:a"}}


@pytest.mark.parametrize(
    "document",
    [GIVEN, json.dumps(GIVEN), *map(json.dumps(GIVEN).encode, ["utf-8-sig", "utf-16"]), MappingProxyType(GIVEN)],
)
@pytest.mark.parametrize("url", ["https://c.example", "https://c.example/", "https://schema.org"])
def test_contexts_are_text_or_values_and_replace_the_built_in_one(url, document):
    contexts = {"https://c.example/": document, "https://schema.org/": document}
    assert lines(convert({"@context": url, "@id": "s", "a": "1"}, contexts=contexts)) == '</a/s> <v:a> "1"'


def test_the_built_in_context_is_the_release_s(shared):
    release = (shared / "suites" / "schemaorg-30.0" / "schemaorgcontext.jsonld").read_text("utf-8")
    names = json.loads(release)["@context"].keys() - {"@vocab", "id", "type"}
    block = {"@context": ["https://schema.org", V], **{key: "x" for name in names for key in (name, f"{name}:x")}}
    built_in = convert(block)
    assert built_in == convert(block, contexts={"https://schema.org": release})
    assert len(built_in.quads) > 6000


def test_a_context_may_be_given_bare_when_repairing():
    assert lines(convert({"@context": "x:c", "a": "1"}, errors="repair", contexts={"x:c": V})) == '_:b0 <v:a> "1"'


@pytest.mark.parametrize("contexts", ["x:c", [("x:c", "{}")], {1: "{}"}, {"x:c": None}, {"x:c": {"@context": {1j}}}])
def test_contexts_of_the_wrong_type(contexts):
    with pytest.raises(TypeError, match="contexts"):
        convert({"@context": "x:c"}, contexts=contexts)


def test_a_scoped_context_may_name_its_own_document():
    contexts = {"x:c": {"@context": {"a": {"@id": "v:a", "@context": "x:c"}}}}
    assert lines(convert({"@context": "x:c", "a": {"a": "1"}}, contexts=contexts)) == '_:b0 <v:a> _:b1; _:b1 <v:a> "1"'


def test_a_fault_in_a_remote_context_is_placed_where_the_page_names_it():
    contexts = {"x:c": " " * 500 + '{"@context": {"@language": 1}}'}
    [problem] = convert('\n{"@context": [{},\n  "x:c"]}', errors="skip", contexts=contexts).problems
    assert (problem.line, problem.column) == (3, 3)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "text",
    [
        '{"v:a": "é\\n",\n "v:b": ["X",\n "Y"], "@id": 5}',
        "// note\n{'v:a': 'say \"é\"\n', /* c */ 'v:b': ['X',,\n 'Y',], @id: 5}",
        "{&quot;v:a&quot;: &quot;&eacute;&quot;,\n&quot;v:b&quot;: [&#34;X&#34;, &#34;Y&#34;,],\n&quot;@id&quot;: 5}",
    ],
)
def test_values_keep_their_place_through_repairs(text, newline):
    html = f'<p>😀\n<script type="application/ld+json">\n{text}</script>'
    graph = turbohtml.parse(html.replace("\n", newline)).graph()
    places = [*graph.quads[1:], graph.problems[-1]]
    found = [html.split("\n")[place.line - 1][place.column - 1 :].replace("&#34;", "'") for place in places]
    assert [found[0][1], found[1][1], found[2]] == ["X", "Y", "5}</script>"]


def nested(opening, middle, closing, depth):
    return opening * depth + middle + closing * depth


DEEP = 20_000
DEEP_BLOCKS = {
    "objects": (nested('{"v:a":', "1", "}", DEEP), DEEP),
    "lists": ('{"v:a":' + nested('{"@list":', "1", "}", DEEP) + "}", 2 * DEEP + 1),
    "nests": (nested('{"@nest":', '{"v:a":1}', "}", DEEP), 1),
    "a JSON literal": ('{"v:a":{"@type":"@json","@value":' + nested("[", "", "]", DEEP) + "}}", 1),
    "scoped contexts": ('{"v:a":1,"@context":' + nested('{"t":{"@id":"v:t","@context":', "{}", "}}", 2000) + "}", 1),
    "terms": ({"@context": {f"t{n}": f"t{n + 1}" for n in range(DEEP)} | {f"t{DEEP}": "v:a"}, "t0": 1}, 1),
}


@pytest.mark.unsanitized
@pytest.mark.parametrize("title", DEEP_BLOCKS)
def test_depth_takes_no_stack(title):
    block, count = DEEP_BLOCKS[title]
    page = page_of(block, limits=turbohtml.Limits(max_json_depth=10**6, max_extraction=10**8))
    convert({})  # the imports need more
    found = []
    usual = threading.stack_size(128 * 1024)
    try:
        thread = threading.Thread(target=lambda: found.append(len(page.graph(errors="strict").quads)))
        thread.start()
    finally:
        threading.stack_size(usual)
    thread.join()
    assert found == [count]


def many_terms(count):
    return {f"t{n}": f"v:{n}" for n in range(count)}


@pytest.mark.parametrize(
    "block",
    [
        {"@context": V | {"T": {"@context": many_terms(2000)}}, "@graph": [{"@type": "T", "t1": 1}] * 2000},
        {"@context": V | {"p": {"@context": many_terms(2000)}}, "p": [{"t1": 1}] * 2000},
        {"@context": many_terms(2000), "@graph": [{"@context": {"u": "v:u"}, "u": 1}] * 2000},
        [{"@context": ["x:c", {"u": "v:u"}], "t1": 1}] * 2000,
        [{"@context": "https://schema.org", "name": {"@context": "https://schema.org"}}] * 2000,
        {"@context": [{f"t{n}": "v:a"} for n in range(2000)], "@graph": [{"t0": 1}] * 2000},
    ],
)
def test_a_context_is_not_copied_or_processed_again_for_each_node(block):
    page = page_of(block, limits=turbohtml.Limits(max_extraction=4_000_000))
    assert len(page.graph(errors="strict", contexts={"x:c": {"@context": many_terms(2000)}}).quads) >= 2000


IMPORT = {"@version": 1.1, "@import": "https://schema.org"}


@pytest.mark.parametrize("errors", ["skip", "repair"])
@pytest.mark.parametrize(
    "members",
    [
        {"@context": ["https://schema.org", "x:c"]},
        {"@context": [V, "x:c"]},
        {"@context": [None, "x:c", V]},
        {"@context": IMPORT},
        {"@context": {"@import": "x:c"} | V},
        {"@context": IMPORT | {"T": {"@id": "v:T", "@context": V}}},
        {"@context": "https://schema.org", "about": {"@context": "x:c"}},
        {"@context": V, "about": {"@context": "x:c"}},
    ],
)
def test_a_context_is_processed_once_for_all_blocks(members, errors):
    contexts = {"x:c": {"@context": many_terms(2000)}}
    blocks = [members | {"name": str(number)} for number in range(60)]
    faulty = [block | {"@id": 5} for block in blocks]
    page = page_of(*faulty, *blocks, limits=turbohtml.Limits(max_extraction=4_000_000))
    each = len(convert(blocks[0], contexts=contexts).quads)
    assert len(page.graph(BASE, errors=errors, contexts=contexts).quads) == each * (60 if errors == "skip" else 120)


def test_a_fault_in_a_context_that_blocks_share_is_located_in_the_block_that_meets_it():
    context = V | {"T": {"@context": {"@language": 5}}}
    first, second = json.dumps({"a": "x" * 500, "@context": context}), json.dumps({"@context": context, "@type": "T"})
    [problem] = convert(first, "\n" + second, errors="repair").problems
    assert ("block 2" in problem.message, problem.line, problem.column) == (True, 2, 14)
    unknown = {"@context": ["https://schema.org", "x:unknown"], "name": "a"}
    assert len(convert(unknown, unknown, errors="repair").problems) == 2


@pytest.mark.parametrize("errors", ["strict", "skip", "repair"])
@pytest.mark.parametrize(
    "block",
    [
        {"@context": "x:0"},
        {
            "@context": V | {"T": {"@context": many_terms(3000)}},
            "a": [{"@context": {"@vocab": f"v:{n}"}, "@type": "T"} for n in range(3000)],
        },
        {"@context": [{"@protected": True, "a": "v:a"}, *["https://schema.org"] * 3000]},
        {"@context": {"p0": "v:" + "a" * 50_000 + "/"}, **{f"p0:{n}": 1 for n in range(3000)}},
    ],
)
def test_contexts_that_multiply_work_meet_the_limit(block, errors):
    doubling = {f"x:{n}": {"@context": [f"x:{n + 1}", {}, f"x:{n + 1}", V]} for n in range(60)} | {"x:60": GIVEN}
    with pytest.raises(turbohtml.LimitError, match="max_extraction"):
        convert(block, errors=errors, contexts=doubling)


LONG = "a" * 100_000


def applied_anew(context):
    return {"@context": V | {"p": {"@context": context}}, "@graph": [{"@context": {}, "p": 1}] * 3000}


OFTEN_READ = {
    "a term, by terms": {"@context": {"l": f"v:{LONG}"} | {f"t{n}": "l" for n in range(3000)}},
    "a datatype": {"@context": {"l": f"v:{LONG}"}, "@graph": [{"@value": "", "@type": "l"}] * 3000},
    "a subject, by lists": {"@id": f"v:{LONG}", "v:a": [{"@list": []}] * 3000},
    "a base": applied_anew({"@base": f"{LONG}:"}),
    "a container": applied_anew({"a": {"@container": ["@set"] * 10_000}}),
    "a reserved word": applied_anew({"a": {"@id": f"@{LONG}"}}),
    "the key of an id map": {"@context": V | {"p": {"@container": "@id"}}, "p": {f"@{LONG}": [{}] * 3000}},
    "an index": {"@context": V | {"p": {"@container": "@index"}}, "p": {LONG: [{"@id": "v:b"}] * 3000}},
    "an alias of @type": {"@context": V | {LONG: "@type", "T": {"@context": {}}}, LONG: ["T"] * 3000},
}


@pytest.mark.parametrize("title", OFTEN_READ)
def test_a_long_text_is_charged_each_time_that_it_is_read(title):
    with pytest.raises(turbohtml.LimitError, match="max_extraction"):
        convert(OFTEN_READ[title])


KEYWORDS = """@base @container @context @direction @graph @id @import @included @index @json @language @list @nest @none
@prefix @propagate @protected @reverse @set @type @value @vocab""".split()
names = st.sampled_from([*KEYWORDS, "a", "b", "c", "a:b", "v:x", "_:b", "", "en"])
documents = st.recursive(
    names | st.sampled_from([None, True, 1, 1.5]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(names, inner, max_size=4),
    max_leaves=10,
)


@given(st.dictionaries(names, documents, max_size=3), st.dictionaries(names, documents, max_size=3), documents)
def test_any_document_converts_or_fails_with_a_code(context, members, remote):
    block = {"@context": [V, context], **members}
    fuzz.check_json_ld(f"{json.dumps(block)}\0{json.dumps({'@context': remote})}".encode())


@pytest.mark.unsanitized
@pytest.mark.parametrize("errors", ["skip", "repair"])
def test_every_difference_from_pyld_is_explained(real_pages, errors):
    from tests.support import json_ld_peers

    kinds = json_ld_peers.differences(real_pages, errors)
    assert (kinds["none"] > kinds.total() * 0.8, kinds["unexplained"]) == (True, 0)
