"""Microdata to RDF."""

import pytest

from turbohtml_lexbor import LimitError, Limits, parse

BASE = "http://b/p"
SHORT = {
    BASE: "",
    "http://www.w3.org/1999/02/22-rdf-syntax-ns#type": "a",
    "http://www.w3.org/2001/XMLSchema#": "xsd:",
    "http://schema.org/": "s:",
    "http://v/": "v:",
}
ITEM = "<div itemscope itemtype=http://v/T>"


def lines(markup, errors="strict"):
    text = parse(markup).graph(BASE, errors=errors).to_nquads().replace(" .\n", "\n")
    for long, short in SHORT.items():
        text = text.replace(long, short)
    return text.splitlines()


def problems(markup, errors="strict"):
    return [(found.message, found.repaired) for found in parse(markup).graph(BASE, errors=errors).problems]


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<b itemprop='n n'>1</b>", '"1"'),
        ("<a itemprop=n href='#a b'>1</a>", "<#a%20b>"),
        ("<a itemprop=n>1</a>", '""'),
        ("<p lang=de><meta itemprop=n content=1>", '"1"@de'),
        ("<p lang=de><i lang=''><b itemprop=n>1</b>", '"1"'),
        ("<svg lang=de xml:lang=fr><g itemprop=n>1</g></svg>", '"1"@fr'),
        ("<time lang=de itemprop=n datetime=2024-03-09>x</time>", '"2024-03-09"^^<xsd:date>'),
        ("<time lang=de itemprop=n>März</time>", '"März"@de'),
        ("<data itemprop=n value=-12></data>", '"-12"^^<xsd:integer>'),
        ("<meter itemprop=n value=.5e+3></meter>", '".5e+3"^^<xsd:double>'),
        ("<data lang=de itemprop=n value=1.></data>", '"1."'),
        ("<b itemprop=n content=c>1<script>2</script></b>", '"12"'),
    ],
)
def test_values(markup, expected):
    assert lines(ITEM + markup) == ["_:b0 <a> <v:T>", f"_:b0 <v:n> {expected}"]


@pytest.mark.parametrize(
    ("item_type", "predicate"),
    [
        ("http://v/a/T http://w/T", "v:a/n"),
        ("http://v/a#T", "v:a#n"),
        ("http://v/T?of=a/b", "v:n"),
        ("http://schema.org/Person/Teacher", "s:n"),
        ("http://microformats.org/profile/hcard", "http://microformats.org/profile/hcard#n"),
        ("http://w", "http://w#n"),
        ("urn:T", "urn:T#n"),
        ("T", "#n"),
        ("", "#n"),
    ],
)
def test_the_first_type_gives_the_vocabulary(item_type, predicate):
    assert lines(f"<p itemscope itemtype='{item_type}'><b itemprop=n>1</b>")[-1] == f'_:b0 <{predicate}> "1"'


def test_a_shared_item_is_one_node_in_each_vocabulary_that_it_inherits():
    markup = (
        "<p itemscope itemtype=http://v/T itemid=#a itemref=s></p>"
        "<p itemscope itemtype=http://schema.org/T itemid=#b itemref=s></p>"
        "<p id=s itemprop=p itemscope><b itemprop=n>1</b></p>"
    )
    assert [line for line in lines(markup) if "<a>" not in line] == [
        "<#a> <v:p> _:b0",
        '_:b0 <v:n> "1"',
        "<#b> <s:p> _:b0",
        '_:b0 <s:n> "1"',
    ]


def test_reverse_properties():
    markup = (
        "<p itemscope itemid=#early id=e itemprop-reverse=q></p><div itemscope itemtype=http://v/T itemid=#a itemref=e>"
        "<i><p itemprop=p itemprop-reverse=r itemscope><b itemprop=n>1</b></p></i><meta itemprop-reverse=t content=1>"
    )
    assert lines(markup)[1:] == ["<#early> <v:q> <#a>", "<#a> <v:p> _:b0", "_:b0 <v:r> <#a>", '_:b0 <v:n> "1"']
    assert problems(markup) == [('itemprop-reverse "t" has text for its value, and was left out', False)]
    assert [list(item.properties) for item in parse(markup).microdata()] == [[], ["p"]]


def test_an_additional_type_is_a_type():
    markup = "<p itemscope itemtype=http://schema.org/T><link itemprop=additionalType href=http://v/U>"
    assert lines(markup) == ["_:b0 <a> <s:T>", "_:b0 <s:additionalType> <v:U>", "_:b0 <a> <v:U>"]


def test_faults_of_itemref():
    markup = "<p itemscope itemref='a gone'></p><i id=a><b itemprop=p itemscope><u itemprop=q itemscope itemref=a>"
    assert lines(markup) == ["_:b0 <#p> _:b1", "_:b1 <#q> _:b2", "_:b2 <#p> _:b1"]
    assert problems(markup) == [
        ('itemref names "gone", which is the id of no element', False),
        ("through itemref, this item is inside itself", True),
    ]


@pytest.mark.parametrize(
    ("markup", "strict", "repaired"),
    [
        ("<p itemscope><b itemprop=n content=2>1</b>", ['_:b0 <#n> "1"'], ['_:b0 <#n> "2"']),
        ("<p itemprop=p itemscope><b itemprop=n>1</b>", [], ['_:b0 <#n> "1"']),
        (
            "<p itemscope itemtype=schema.org/T><b itemprop=n>1</b>",
            ['_:b0 <#n> "1"'],
            ["_:b0 <a> <s:T>", '_:b0 <s:n> "1"'],
        ),
    ],
)
def test_repairs(markup, strict, repaired):
    assert lines(markup) == lines(markup, "skip") == strict
    assert lines(markup, "repair") == repaired
    assert [was_repaired for _, was_repaired in problems(markup, "repair")] == [True]


def test_nesting_is_limited():
    document = parse("<div itemscope>" + "<div itemprop=p itemscope>" * 3, limits=Limits(max_item_depth=3))
    with pytest.raises(LimitError, match="max_item_depth"):
        document.graph(BASE)


def test_depth_and_sharing_do_not_multiply_the_work():
    deep = "<div itemscope lang=de>" + "<div>" * 1000 + "<i><b itemprop=n>1</b></i>" * 1000
    diamonds = "<p itemscope itemref='a0 b0'>" + "".join(
        f"<p id={side}{n} itemprop=p itemscope itemref='a{n + 1} b{n + 1}'>" for n in range(50) for side in "ab"
    )
    for markup, count in [(deep, 1), (diamonds, 2 + 49 * 4)]:
        assert len(parse(markup, limits=Limits(max_extraction=500_000)).graph(BASE).quads) == count


@pytest.mark.parametrize(
    "value", ["<data id=a itemprop=n value={}></data>", "<time id=a itemprop=n datetime=P{}></time>"]
)
def test_a_shared_value_is_charged_each_time_that_it_is_used(value):
    """The items are one subject, so the result is one quad, and only the work can meet the limit."""
    markup = value.format("1" * 20_000) + "<p itemscope itemid=#s itemref=a></p>" * 200
    assert len(parse(markup).graph(BASE).quads) == 1
    with pytest.raises(LimitError, match="max_extraction"):
        parse(markup, limits=Limits(max_extraction=1_500_000)).graph(BASE)
