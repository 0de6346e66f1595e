import json
import re
from datetime import datetime, timedelta, timezone
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.display.support import CONTROLS, HUGE, View, nested
from tests.support.corpus import EXAMPLES
from turbohtml_lexbor import (
    LimitError,
    Limits,
    Literal,
    MicrodataItem,
    MicroformatItem,
    StructuredData,
    Triple,
    parse,
)
from turbohtml_lexbor.schema import Article, Entity, Offer, Product, Recipe

LONGEST_REPR = 800
LARGEST_VIEW = 500_000


@pytest.fixture(scope="module")
def kettle():
    return parse((EXAMPLES / "kettle.html").read_bytes())


def ordinary_repr(record):
    return (
        f"{type(record).__name__}({', '.join(f'{name}={getattr(record, name)!r}' for name in record.__match_args__)})"
    )


@pytest.mark.parametrize(
    "record",
    [
        Triple("_:a", "p", Literal("it's", "en")),
        MicrodataItem("T", None, {"a": ["x" * 200, nested(1)], "b": [str(n) for n in range(30)]}),
        MicroformatItem(["h-card"], {"photo": [{"value": "a", "alt": ""}]}),
        StructuredData([{"a": [1, 2.5, True, None, [[[[[[[[]]]]]]]], (), (1,), {}]}]),
        Product(name="Lamp", price=Decimal("4.50"), offers=[Offer()], sources={"name": "rdfa"}),
        Article(published=datetime(2024, 3, 1, tzinfo=timezone(timedelta(hours=-5)))),
    ],
    ids=lambda record: type(record).__name__,
)
def test_a_small_record_has_the_ordinary_repr(record):
    assert repr(record) == ordinary_repr(record)


def test_a_shortened_repr_keeps_the_fields_and_marks_the_cuts():
    item = MicrodataItem("T", None, {"text": ["x" * 1000], "many": ["v"] * 100})
    many = "'v', " * 8 + "...92 more"
    assert repr(item) == f"MicrodataItem(type='T', id=None, properties={{'text': ['{'x' * 60}'...], 'many': [{many}]}})"


@pytest.mark.parametrize("name", HUGE)
def test_views_of_huge_records_are_bounded(name):
    record = HUGE[name]()
    assert len(repr(record)) <= LONGEST_REPR
    assert repr(record).startswith(f"{type(record).__name__}(")
    view = View(record)
    assert len(view.markup) < LARGEST_VIEW
    assert re.search(r"more not shown|more characters|nested too deeply|shown above|<int>", view.text)


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()),
    lambda values: (
        st.lists(values)
        | st.dictionaries(st.sampled_from(["@type", "@graph", "name", "properties"]) | st.text(st.characters()), values)
    ),
    max_leaves=20,
)


@given(json_values)
def test_any_json_can_be_shown(value):
    data = StructuredData([{"@type": value, "@graph": value}, {"name": value}])
    assert repr(data).isprintable()
    if len(ordinary_repr(data)) <= LONGEST_REPR:
        assert repr(data) == ordinary_repr(data)
    assert "JSON-LD 2 items" in View(data).text


def test_control_characters_are_written_as_escapes():
    block = json.dumps({CONTROLS: CONTROLS + "\ud800"})
    page = parse(
        f'<title>{CONTROLS}</title><script type="application/ld+json">{block}</script>'
        f'<body><x{CONTROLS} a{CONTROLS}="{CONTROLS}">{CONTROLS}'
    )
    for value in (page, page.structured_data(), page.select_one("body > *")):
        assert repr(value).isprintable()
        assert r"\x1b[2J" in repr(value)
    assert r"\x1b[2J\x07\x9b\x7f\u202e\u2028\ud800" in View(page).text
    assert View(page).markup.isprintable()


def test_document_repr(kettle):
    assert repr(kettle) == (
        "<Document 'Steel kettle, 1.7 l – Example Kitchen': "
        "1 json_ld, 1 microdata, 6 opengraph, 1 microformats, 1 rdfa, 1 dublin_core, 1 problem>"
    )
    assert repr(parse("<svg><title>An icon</title></svg>")) == "<Document: no metadata>"
    assert repr(parse("<title>" + "x" * 100_000)) == f"<Document '{'x' * 70}'...: no metadata>"


def test_element_repr(kettle):
    assert repr(kettle.select_one("h1")) == "<Element h1 itemprop='name': 'Steel kettle'>"
    assert repr(parse("<br>").select_one("br")) == "<Element br>"
    crowded = parse(f"<p a b c d={'x' * 999} e>{'y' * 999}").select_one("p")
    assert repr(crowded) == f"<Element p a='' b='' c='' d='{'x' * 40}'... ...: '{'y' * 40}'...>"


def test_a_format_past_a_limit_does_not_hide_the_others():
    html = '<meta property="og:title" content="Lamp"><p itemscope>' + '<b itemprop="a" itemscope>' * 5
    page = parse(html, limits=Limits(max_item_depth=2))
    with pytest.raises(LimitError):
        page.structured_data()
    assert repr(page) == "<Document: 1 opengraph, 1 problem (could not read microdata)>"
    for expected in ("Microdata not read", "og:title Lamp", "max_item_depth=2"):
        assert expected in View(page).text


def test_a_page_with_no_room_to_extract_anything_can_be_shown():
    page = parse((EXAMPLES / "kettle.html").read_bytes(), limits=Limits(max_extraction=1))
    assert "could not read" in repr(page)
    assert "max_extraction=1" in View(page).text
    assert repr(page.select_one("main")).startswith("<Element main ")


def test_the_view_of_a_document(kettle):
    text = View(kettle).text
    for expected in (
        "Document Steel kettle, 1.7 l – Example Kitchen utf-8",
        "JSON-LD 1 Microdata 1 OpenGraph 6 Microformats 1 RDFa 1 Dublin Core 1 1 problem",
        "offers Offer price 24.50",
        "aggregateRating AggregateRating ratingValue 4.6",
        "https://schema.org/name Kitchen",
        f"repaired {kettle.structured_data().problems[0].message} JSON-LD, line 22",
    ):
        assert expected in text
    assert "no JSON-LD no Microdata" in View(parse("")).text


def test_a_huge_format_is_cut_and_closed_and_leaves_room_for_the_rest():
    view = View(parse("<p itemscope><b itemprop=a>x</b></p>" * 5000 + '<meta name="dc.title" content="Last">'))
    assert "4,900 more not shown" in view.text
    assert "dc.title Last" in view.text
    assert (view.open[0], view.open[-1]) == (False, True)


def test_the_view_of_a_summary_gives_sources_and_gaps():
    recipe = Recipe(title="Soup", total_time=timedelta(minutes=35), rating=0.0, sources={"title": "json_ld"})
    assert View(recipe).text == (
        "Recipe Soup title Soup JSON-LD total_time 0:35:00 rating 0.0 "
        "Not found: authors, ingredients, instructions, prep_time, cook_time, yields, image, description, url, "
        "categories, cuisines, keywords, nutrition, rating_count, ingredient_groups, instruction_groups"
    )


def test_confidence_is_shown_beside_the_source():
    sources, confidence = {"name": "html", "price": "json_ld"}, {"name": 0.424, "price": 0.9999}
    text = View(Product("Lamp", Decimal("4.50"), sources=sources, confidence=confidence)).text
    assert text.startswith("Product Lamp name Lamp HTML 42% price 4.50 JSON-LD 99% Not found: currency,")
    assert "confidence" not in text


def test_an_entity_is_shown_once_with_its_position():
    brand = Entity(["Brand"], None, {"name": ["Acme"]}, "rdfa", 7)
    product = Entity(["Product"], None, {"brand": [brand], "manufacturer": [brand]}, "rdfa", 3)
    assert View(product).text == (
        "Entity Product RDFa, line 3 brand Brand Acme RDFa, line 7 name Acme "
        "manufacturer Brand Acme shown above RDFa, line 7"
    )


def test_only_the_outermost_record_shows_fields_that_are_none():
    assert View(Literal("a")).text == "Literal a value a language None datatype None"
    assert View(Triple("s", "p", Literal("a"))).text == "Triple subject s predicate p object Literal a value a"


def test_the_view_of_an_item_tells_its_id_from_a_property():
    item = MicrodataItem("https://schema.org/Book", "urn:a", {"id": ["7"], "tag": ["x", ""]})
    assert View(item).text == "MicrodataItem Book id 7 tag 2 values x 0 x 1 empty .id urn:a"


def test_every_example_page_can_be_shown(example_pages):
    for page in example_pages:
        document = parse(page.html)
        assert "not shown" not in View(document).text
        for record in (*document.microdata(), *document.rdfa(), *document.microformats(), *document.rdfa_triples()):
            assert View(record).text.startswith(type(record).__name__)
