"""Terms and lines of N-Triples and N-Quads, judged by pyoxigraph and rdflib."""

import pyoxigraph
import pytest
import rdflib
from hypothesis import given, settings
from hypothesis import strategies as st

from turbohtml_lexbor import Graph, Literal, Quad, Triple

BIDIRECTIONAL = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def written(iri):
    return str(Triple("a:s", "a:p", iri)).removeprefix("<a:s> <a:p> <").removesuffix("> .")


def accepts(make):
    try:
        make()
    except ValueError:
        return False
    return True


@pytest.mark.parametrize(
    ("iri", "expected"),
    [
        ("https://h/?q={search_term_string}", "https://h/?q=%7Bsearch_term_string%7D"),
        ("https://h/a b|c", "https://h/a%20b%7Cc"),
        ("https://h/100%/%7e%a", "https://h/100%25/%7e%25a"),
        ("https://h/?a[]=1#b#c", "https://h/?a%5B%5D=1#b%23c"),
        ("https://a@b@h/", "https://a%40b@h/"),
        ("https://h/é\xa0\ue000?\ue000", "https://h/é%C2%A0%EE%80%80?\ue000"),
        ("https://[::1]:80/../", "https://[::1]:80/../"),
        ("https://h:port/", "https://h%3Aport/"),
        ("//[", "https://%5B"),
        ("", "https://unknown.invalid/"),
    ],
)
def test_iris(iri, expected):
    assert written(iri) == expected


@pytest.mark.parametrize("control", [*BIDIRECTIONAL, "\x1b", "\x7f", "\x85", "\u2028"], ids=ascii)
def test_controls_are_escaped(control):
    assert str(Literal(f"x{control}y")) == f'"x\\u{ord(control):04X}y"'
    assert written(f"a:x{control}y") == f"a:x%{control.encode().hex('%').upper()}y"


def test_other_text_stays_as_it_is():
    assert str(Literal('§ ، — 한 😀 "\\\n', "en_GB")) == '"§ ، — 한 😀 \\"\\\\\\n"@en-GB'


pieces = [*"ab1:/@[]%?#.-é", "//", "::", "ff", "1.2.3.4", "256", "%41", "\ue000", "\ufffe", "\U000e0001", "\U0001f600"]
iris = st.builds(
    "{}{}{}".format,
    st.sampled_from(["a:", "a://", "a://[", "a://[1:2:3:4:5:6:"]),
    st.lists(st.sampled_from(pieces), max_size=6).map("".join),
    st.sampled_from(["", "]", "]:1/"]),
)


@settings(max_examples=600)
@given(iris)
def test_exactly_the_ill_formed_iris_change(iri):
    assert (written(iri) == iri) == accepts(lambda: pyoxigraph.NamedNode(iri))
    pyoxigraph.NamedNode(written(iri))


subtags = ["en", "GB", "oed", "x", "a", "i", "ami", "Latn", "419", "1996", "valencia", "overlylong", "", "1", "é"]


@settings(max_examples=600)
@given(st.lists(st.sampled_from(subtags), min_size=1, max_size=5).map("-".join))
def test_exactly_the_well_formed_language_tags_stay(tag):
    is_well_formed = accepts(lambda: pyoxigraph.Literal("t", language=tag))
    assert str(Literal("t", tag)) == (f'"t"@{tag}' if is_well_formed else '"t"')


texts = (
    st.text(st.characters(exclude_categories=[])) | iris | st.sampled_from(["_:", "_:a-", str(rdflib.RDF.langString)])
)
optional = st.none() | texts


@given(st.builds(Quad, texts, texts, texts | st.builds(Literal, texts, optional, optional), optional))
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_any_quad_is_one_valid_line(quad):
    text = Graph([quad]).to_nquads()
    assert text.splitlines() == [str(quad)]
    assert len(list(pyoxigraph.parse(text, pyoxigraph.RdfFormat.N_QUADS))) == 1
    assert len(list(rdflib.Dataset().parse(data=text, format="nquads").quads())) == 1


def test_a_term_that_is_not_text_is_refused():
    with pytest.raises(TypeError, match="must be a str, not int"):
        str(Quad("a:s", 1, "a:o"))
    with pytest.raises(TypeError, match="object must be a str or a Literal"):
        Quad("a:s", "a:p", 1)
