"""The nodes that summaries and typed views read."""

import gc
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import turbohtml_lexbor as turbohtml
from tests.support.markup import ld
from turbohtml_lexbor import schema
from turbohtml_lexbor._entities import ITEM_FORMATS, Node, PageNodes
from turbohtml_lexbor._values.numbers import Number
from turbohtml_lexbor._values.text import clean
from turbohtml_lexbor._vocabulary.schemaorg import family

PAGE = """<script type="application/ld+json">{"@type": "Car",
  "schema:name": ["A &amp; B", " "], "offers": {"price": 1.250}}</script>
<div itemscope itemtype="https://schema.org/Car">
  <a itemprop="URL" href="a">A</a><p itemprop="offers" itemscope content="x"></div>
<div vocab="https://schema.org/" typeof="Car">
  <b property="name">A</b></div>
<p class="h-product">A"""
SMALL = turbohtml.Limits(max_extraction=200_000)


def test_nodes_by_type_in_every_format():
    page = PageNodes(PAGE)
    found = [node for format in ITEM_FORMATS for node in page.find(format, family("Product"))]
    assert [node.format for node in found] == list(ITEM_FORMATS)
    assert [page.element(node).tag for node in found] == ["script", "div", "div", "p"]
    assert [page.position(node) for node in found] == [(1, 36), (3, 1), (5, 1), (7, 1)]
    assert found[0].is_a(family("Vehicle")) and not found[3].is_a(family("Vehicle"))
    assert page.nodes("json_ld") is page.nodes("json_ld")


def test_values_are_as_written_until_they_are_read():
    car, offer = PageNodes(PAGE).nodes("json_ld")
    assert car.properties == {"name": ["A &amp; B", " "], "offers": [offer]}
    assert (car.text("offers", "name"), car.texts("name"), car.text("offers")) == ("A & B", ["A & B"], None)
    assert car.values("offers", "name") == [offer, "A &amp; B", " "]
    assert car.nodes("name", "offers", "offers") == [offer]
    assert (offer.parent, offer.role, car.parent) == (car, "offers", None)
    assert (offer.text("price"), type(offer.text("price"))) == ("1.25", Number)
    assert repr(car) == "<Node Car in json_ld: name offers>"


def count_nodes():
    return sum(type(value) is Node for value in gc.get_objects())


def test_leaving_the_block_frees_the_nodes_at_once():
    before = count_nodes()
    with PageNodes(PAGE + ld({"@id": "#a", "knows": {"@id": "#b", "knows": {"@id": "#a"}}})) as page:
        assert len(page.nodes("json_ld")) == 4
    del page
    found = schema.entities(PAGE, "Car")
    assert count_nodes() <= before
    assert found[0].item("offers").text("price") == "1.25"


def test_a_node_is_safe_without_its_page():
    document = turbohtml.parse(PAGE)
    before = sys.getrefcount(PAGE)
    car = PageNodes(PAGE).nodes("microdata")[0]
    assert sys.getrefcount(PAGE) == before
    gc.collect()
    assert car.text("url") == "a"
    with pytest.raises(ValueError, match="another reading"):
        PageNodes(document).element(car)
    with pytest.raises(TypeError):
        Node()
    with pytest.raises(ValueError, match="opengraph"):
        PageNodes(document).nodes("opengraph")


@pytest.mark.parametrize(
    ("base", "url", "expected"),
    [
        ("", "b", "https://example.com/a/b"),
        ("/c/", "b", "https://example.com/c/b"),
        ("ftp://other.example/", "b", "https://example.com/a/b"),
        ("", "https://other.example/a/../b", "https://other.example/b"),
        ("", "https:/b", "https://example.com/b"),
        ("", "https://other.example\\b\tc", "https://other.example/bc"),
        ("", "\ud800", "https://example.com/a/?"),
    ],
)
def test_absolute(base, url, expected):
    assert PageNodes(f'<base href="{base}">', "https://example.com/a/").absolute(url) == expected
    assert PageNodes(f'<base href="{base}">').absolute(url) == url


def test_repeated_reading_meets_the_limit():
    page = PageNodes(ld({"name": ["a"] * 100}), "https://example.com/" + "a" * 1000, None, SMALL)
    (node,) = page.nodes("json_ld")
    for read in (lambda: page.absolute("#a"), lambda: node.values("name")):
        with pytest.raises(turbohtml.LimitError, match="max_extraction"):
            for _ in range(1000):
                read()


@given(st.text() | st.text(" \t\n\x1c\x85\xa0\xad\u200b\u2028\x00ab<>&;p\ud800"))
def test_the_shortcut_for_tidy_text_changes_nothing(text):
    page = PageNodes(PAGE)
    assert page.nodes("json_ld")[0].clean(text) == clean(text, True)
    assert page.nodes("microdata")[0].clean(text) == clean(text)


def test_a_long_chain_of_nodes_is_freed_without_recursion():
    chain = [{"@id": f"#{index}", "a": {"@id": f"#{index + 1}", "b": 1}} for index in range(20_000)]
    last = PageNodes(ld(chain)).nodes("json_ld")[-1]
    assert last.parent.parent.id == "#19998"
    del last
    assert gc.collect() > 20_000
