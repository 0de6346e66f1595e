import html

import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st

from turbohtml_lexbor import Literal, RdfaItem, Triple, parse

BASE = "https://example.com/page"
RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
XSD = "http://www.w3.org/2001/XMLSchema#"


def triples(markup):
    """As short lines, with v: for the prefix that the page declares."""
    found = parse(f"<html prefix='v: http://v/'>{markup}").rdfa_triples(BASE + "#fragment")
    text = "\n".join(map(str, found))
    for long, short in [(BASE, ""), ("http://v/", "v:"), (RDF, "rdf:"), (XSD, "xsd:"), (" .", "")]:
        text = text.replace(long, short)
    return text.splitlines()


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<p property='v:a v:a v:b'>x</p>", ['<> <v:a> "x"', '<> <v:b> "x"']),
        ("<a property=v:a href=#x rel=nofollow>t</a>", ["<> <v:a> <#x>"]),
        ("<a about=#s rel=v:a rev=v:b href=#o></a>", ["<#s> <v:a> <#o>", "<#o> <v:b> <#s>"]),
        ("<p rel=v:a><i><b about=#x></b><img src=#y></i></p>", ["<> <v:a> <#x>", "<> <v:a> <#y>"]),
        ("<p rel=v:a><b property=v:b>x</b></p>", ["<> <v:a> _:b0", '_:b0 <v:b> "x"']),
        ("<p property=v:a typeof=v:T></p>", ["_:b0 <rdf:type> <v:T>", "<> <v:a> _:b0"]),
        ("<body typeof=v:T>", ["<> <rdf:type> <v:T>"]),
        ("<p about=[_:x] rel=v:a resource=_:x></p>", ["_:b0 <v:a> _:b0"]),
        ("<p about=[no:x] property=V:a content=c></p>", ['<> <v:a> "c"']),
        ("<p xmlns:v=http://w/ property=v:a>1</p><p property=v:a>2</p>", ['<> <http://w/a> "1"', '<> <v:a> "2"']),
        ("<a rel='LICENSE nofollow' href=#x></a>", ["<> <http://www.w3.org/1999/xhtml/vocab#license> <#x>"]),
        ("<p lang=de><b property=v:a>1</b><b lang='' property=v:a>2</b>", ['<> <v:a> "1"@de', '<> <v:a> "2"']),
        ("<svg xml:lang=fr lang=de><g property=v:a>1</g></svg>", ['<> <v:a> "1"@fr']),
        ("<p lang=de property=v:a datatype=xsd:int content=1>", ['<> <v:a> "1"^^<xsd:int>']),
        ("<p property=v:a datatype=rdf:HTML><b>&lt;</b><br></p>", ['<> <v:a> "<b>&lt;</b><br>"^^<rdf:HTML>']),
        ("<p rel=v:a inlist></p>", ["<> <v:a> <rdf:nil>"]),
        (
            "<b property=v:a inlist>1</b><a rel=v:a inlist href=#x></a>",
            [
                "<> <v:a> _:b0",
                '_:b0 <rdf:first> "1"',
                "_:b0 <rdf:rest> _:b1",
                "_:b1 <rdf:first> <#x>",
                "_:b1 <rdf:rest> <rdf:nil>",
            ],
        ),
        (
            "<link about=#s property=rdfa:copy href=#a>"
            "<p resource=#a typeof=rdfa:Pattern><link property=rdfa:copy href=#b><b property=v:a>1</b></p>"
            "<p resource=#b typeof=rdfa:Pattern><link property=rdfa:copy href=#a><b property=v:b>2</b></p>",
            ['<#s> <v:b> "2"', '<#s> <v:a> "1"'],
        ),
    ],
)
def test_triples(markup, expected):
    assert triples(markup) == expected


def test_an_xml_literal_declares_what_is_in_scope():
    [triple] = parse("<p xmlns:v=http://v/ property=v:a datatype=rdf:XMLLiteral>a<b><br></b></p>").rdfa_triples(BASE)
    assert triple.object.value == 'a<b xmlns="http://www.w3.org/1999/xhtml" xmlns:v="http://v/"><br/></b>'


@pytest.mark.parametrize(
    ("text", "datatype"),
    [
        ("2024", "gYear"),
        ("2024-03", "gYearMonth"),
        ("2024-03-09Z", "date"),
        ("2024-03-09T10:30:00.5-05:00", "dateTime"),
        ("10:30:00", "time"),
        ("-P1Y2DT3.5S", "duration"),
        ("2024-02-29+14:00", "date"),
        ("2000-02-29T24:00:00", "dateTime"),
        ("2024-03:00", "gYear"),
        *((text, None) for text in "0000-00-00 1900-02-29 2023-02-29 2024-04-31 2024-13 24:00:01 10:60:00".split()),
        ("2024-03-09+14:30", None),
        ("PT", None),
        ("2024-03-09T10:30", None),
        ("March", None),
    ],
)
def test_time_is_typed_by_its_form(text, datatype):
    [triple] = parse(f"<time property=dc:date datetime={text}>then</time>").rdfa_triples(BASE)
    assert triple.object == Literal(text, None, datatype and XSD + datatype)


def test_with_no_base_iris_stay_relative_until_they_are_written():
    [triple] = parse("<a property=dc:source href='a b'>").rdfa_triples()
    assert triple == Triple("", "http://purl.org/dc/terms/source", "a b")
    assert str(triple).endswith(" <https://unknown.invalid/a%20b> .")
    assert parse("<base href=http://b/><a property=dc:source href=a>").rdfa_triples()[0].object == "http://b/a"
    assert parse("<a property=dc:source href=_:a>").rdfa_triples()[0].object == "./_:a"


@given(st.lists(st.text() | st.sampled_from(["//[", "_:", "en_US", "1:a", "a:\x85"]), min_size=5, max_size=5))
def test_a_triple_is_one_valid_line_whatever_the_page_holds(texts):
    about, language, content, datatype, name = map(html.escape, texts)
    page = parse(
        f'<p about="{about}" lang="{language}" property="dc:a x:{name}" content="{content}">'
        f'<b property=dc:b datatype="x:{datatype}">{content}</b><a rel=dc:c href="{name}">'
    )
    for triple in page.rdfa_triples():
        assert len(str(triple).splitlines()) == 1
        assert len(rdflib.Graph().parse(data=str(triple), format="nt")) == 1


def items(markup):
    return parse(markup).rdfa()


def test_items_keep_names_that_have_no_iri():
    markup = (
        "<p typeof='Thing x:T schema:T' resource=#a><b property='name x:n og:title'>1</b><a rel=nofollow href=u></a>"
        "<i rel=part><i typeof=''></i></i><b property=n inlist datatype=xsd:int>02</b>"
    )
    expected = {"name": ["1"], "x:n": ["1"], "http://ogp.me/ns#title": ["1"], "part": [RdfaItem([], None, {})]}
    assert items(markup) == [RdfaItem(["Thing", "x:T", "http://schema.org/T"], "#a", {**expected, "n": ["02"]})]


def test_items_nest_by_reference_and_a_cycle_ends_in_a_name():
    first, second = (
        "<p typeof=A resource=#a><a property='to also' href=#b></a></p>",
        "<p typeof=B resource=#b><a property=back href=#a></a></p>",
    )
    inner = RdfaItem(["B"], "#b", {"back": ["#a"]})
    assert items(first + second) == [RdfaItem(["A"], "#a", {"to": [inner], "also": [inner]})]


def test_an_untyped_blank_node_is_kept_and_an_unlinked_item_is_top_level():
    [outer, inner] = items("<div vocab=v: typeof=A><p rel=r><b property=n>1</b></p><p typeof=B></p></div>")
    assert outer.item("v:r") == RdfaItem([], None, {"v:n": ["1"]})
    assert inner.type == ["v:B"]


def test_a_long_chain_of_named_resources_goes_on_at_the_top_level():
    episode = "<p typeof=A resource=#{}><b property=by typeof=B></b><a property=next href=#{}></a></p>"
    found = items("".join(episode.format(n, n + 1) for n in range(150)))
    assert [item.resource for item in found] == ["#0", "#32", "#64", "#96", "#128"]
