"""`entities`, the records, and pages that try to exhaust the process."""

import dataclasses
import json
import pickle
import typing
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import turbohtml_lexbor as turbohtml
from tests.support.markup import ld
from turbohtml_lexbor import schema
from turbohtml_lexbor._base.record import plain_value
from turbohtml_lexbor._vocabulary.schemaorg import RANGES
from turbohtml_lexbor.schema import Entity

FUNCTIONS = [schema.entities, schema.product, schema.article, schema.recipe, schema.preview]
KINDS = ["Product", "Article", "Recipe"]


def exported_size(page):
    """Do all that callers do with every result, and return the length of the JSON."""
    size = 0
    for function in FUNCTIONS:
        found = function(page, base_url="https://example.com/")
        assert pickle.loads(pickle.dumps(found)) == found
        for record in found if isinstance(found, list) else filter(None, [found]):
            assert repr(record).startswith(type(record).__name__)
        size += len(json.dumps(plain_value(found), allow_nan=False))
    return size


def test_one_shape_for_every_format():
    page = ld({"@type": "Person", "name": "Ada"}) + (
        '<p itemscope itemtype="http://schema.org/Person"><b itemprop="name"> Ada </b></p>'
        '<p vocab="https://schema.org/" typeof="Person"><b property="name">Ada</b></p><p class="h-card">Ada</p>'
    )
    formats = ["json_ld", "microdata", "rdfa", "microformats"]
    assert schema.entities(page) == [Entity(["Person"], None, {"name": ["Ada"]}, format) for format in formats]


@pytest.mark.parametrize(
    "spelling",
    [
        "Product",
        "product",
        "schema:Product",
        "http://schema.org/Product",
        "https://www.schema.org/Product/",
        "//schema.org/Product",
    ],
)
def test_spellings_of_a_type(spelling):
    assert [entity.types for entity in schema.entities(ld({"@type": spelling}), "Product")] == [["Product"]]
    assert len(schema.entities(ld({"@type": "Car"}), spelling)) == 1


def test_a_declared_prefix_and_another_vocabulary():
    block = {
        "@context": {"s": "http://schema.org/"},
        "@type": ["s:Book", "https://other.example/Product"],
        "s:name": "B",
    }
    assert schema.entities(ld(block)) == [
        Entity(["Book", "https://other.example/Product"], None, {"name": ["B"]}, "json_ld")
    ]
    assert schema.entities(ld(block), "Product") == []


@pytest.mark.parametrize(
    ("asked", "written", "count"),
    [
        ("Article", "LiveBlogPosting", 1), ("CreativeWork", "Recipe", 1), ("Organization", "Bakery", 1),
        ("Place", "Bakery", 1), ("Event", "MusicEvent", 1), ("Offer", "AggregateOffer", 1), ("Thing", "Unheard", 1),
        ("Unheard", "Unheard", 1), ("NewsArticle", "Article", 0),
    ],
)  # fmt: skip
def test_subtypes(asked, written, count):
    assert len(schema.entities(ld({"@type": written}), asked)) == count


def test_graphs_nested_nodes_and_values():
    offer = {"@type": "Offer", "price": 4.5, "flag": True, "none": None, "list": {"@list": [["a"], {"@value": "b"}]}}
    product, found = schema.entities(ld({"@graph": [{"@type": "Product", "offers": offer}]}))
    assert found.properties == {"price": ["4.5"], "flag": ["true"], "list": ["a", "b"]}
    assert product.item("offers") == found


@pytest.mark.parametrize("reference", [{"@id": "#ada"}, {"@id": "https://example.com/a#ada"}, "#ada"])
def test_references_across_blocks(reference):
    page = ld(
        {"@type": "Recipe", "author": reference}, {"@type": "Person", "@id": "#ada", "name": "Ada", "url": "/ada"}
    )
    author = schema.entities(page, "Recipe", base_url="https://example.com/a")[0].item("author")
    assert (author.id, author.text("url")) == ("https://example.com/a#ada", "https://example.com/ada")
    assert len(schema.entities(page, "Person")) == 1


def test_descriptions_of_one_id_merge_unless_they_contradict():
    ada = {"@type": "Person", "@id": "#p", "name": "Ada"}
    found = schema.entities(ld(ada, {**ada, "email": "a@example.com"}, {**ada, "name": "Bo"}))
    assert [entity.properties for entity in found] == [{"name": ["Ada"], "email": ["a@example.com"]}, {"name": ["Bo"]}]


def test_a_long_list_of_references_is_followed_whole():
    products = [{"@type": "Product", "@id": f"#{index}", "sku": str(index)} for index in range(3000)]
    page = ld({"@type": "ItemList", "itemListElement": [{"@id": node["@id"]} for node in products]}, products)
    assert [entry.text("sku") for entry in schema.entities(page)[0].get_all("itemListElement")] == [
        *map(str, range(3000))
    ]


def test_microformats_take_schema_org_names():
    page = """<div class="h-feed"><div class="h-entry"><b class="p-name">Hi</b><div class="e-content"><p>Text</div>
        <time class="dt-published" datetime="2024-03-09"></time>
        <p class="p-author h-card"><b class="p-name p-org">Co</b>"""
    (entry,) = schema.entities(page, "Article")
    assert (entry.text("articleBody"), entry.text("datePublished")) == ("Text", "2024-03-09")
    assert entry.item("author").types == ["Organization"]


def test_source_positions():
    page = """<script type="application/ld+json">{"@type": "Book", "author": {"@id": "#a"},
 "é": {"@type": "Offer"},}</script><script type="application/ld+json">
[{"@type": "Person", "@id": "#a", "name": "Ada"}]</script>
é <p itemscope itemtype="http://schema.org/Person"></p>\r
  <p vocab="https://schema.org/" typeof="Person"></p>
   <p class="h-entry"><b class="p-author h-card">Ada</b></p>"""
    found = schema.entities(page)
    positions = [(1, 36), (3, 2), (2, 7), (4, 3), (5, 3), (6, 4), (6, 23)]
    assert [(entity.line, entity.column) for entity in found] == positions
    assert found[0].item("author").line == 3
    assert [(entity.line, entity.column) for entity in pickle.loads(pickle.dumps(found))] == positions
    assert schema.entities("\n" + page) == found


@pytest.mark.parametrize(
    ("page", "types"),
    [
        ('<a class="h-h h-w" href="/"><img src="a.png" alt="A"></a>', []),
        ('<div class="h-h"><p class="h-w"><b class="h-card">Ada</b></div>', [["Person"]]),
        ('<p class="h-widget"><b class="p-name">A</b>', [["h-widget"]]),
        ('<p class="h-app">A', [["h-app"]]),
    ],
)
def test_a_class_that_only_looks_like_a_microformat(page, types):
    assert [entity.types for entity in schema.entities(page)] == types


def test_such_a_class_on_a_property_leaves_its_text():
    (entry,) = schema.entities('<div class="h-entry"><b class="p-name h-h">Hi</b></div>')
    assert entry.properties == {"name": ["Hi"]}


@pytest.mark.parametrize(
    "page",
    [
        ld({"@type": "Person", "name": "Ada", "@reverse": {"author": {"@type": "Book"}}}),
        """<p itemscope itemtype="https://schema.org/Person"><b itemprop="name">Ada</b>
        <i itemprop-reverse="author" itemscope itemtype="https://schema.org/Book">""",
        """<p vocab="https://schema.org/" typeof="Person"><b property="name">Ada</b>
        <i rev="author" typeof="Book" resource="#b">""",
    ],
)
def test_a_reverse_property_is_on_its_subject(page):
    (book,) = schema.entities(page, "Book")
    assert book.item("author").text("name") == "Ada"


@pytest.mark.parametrize(
    "page",
    [
        """<p itemscope itemtype="https://schema.org/Book" itemref="a"><p itemscope itemtype="https://schema.org/Book"
        itemref="a"><p id="a" itemprop="author" itemscope itemtype="https://schema.org/Person">""",
        """<div vocab="https://schema.org/"><p typeof="Book"><link property="author" href="#a"><p typeof="Book">
        <link property="author" href="#a"><p typeof="Person" resource="#a">""",
        '<p class="h-entry"><b class="p-author p-publisher h-card">Ada</b>',
    ],
)
def test_what_two_properties_share_is_listed_once(page):
    first, *_ = found = schema.entities(page)
    assert [entity for entity in found if entity.types == ["Person"]] == [first.item("author")]


def test_a_repeated_description_adds_only_what_is_new():
    logo, photo = ({"@type": "ImageObject", "url": url} for url in ("logo.png", "photo.png"))
    first = {"@type": "Recipe", "@id": "#r", "image": logo, "recipeIngredient": ["salt", "salt"], "keywords": "a"}
    second = {**first, "image": [logo, photo], "recipeIngredient": "oil", "keywords": ["b", "a"]}
    recipe, *images = schema.entities(ld(first, second))
    assert recipe.properties == {"image": images, "recipeIngredient": ["salt", "salt"], "keywords": ["a", "b"]}
    assert [image.text("url") for image in images] == ["logo.png", "photo.png"]


def test_only_schema_orgs_names_take_its_capitals():
    item = '<p itemscope itemtype="{}/product"><b itemprop="GivenName">A</b>'
    found = schema.entities(item.format("https://schema.org") + item.format("https://other.example"))
    assert [(entity.types, *entity.properties) for entity in found] == [
        (["Product"], "givenName"),
        (["https://other.example/product"], "GivenName"),
    ]


def test_rdfa_types_by_property_and_by_pattern():
    page = """<div vocab="https://schema.org/"><p typeof="Place"><link property="rdf:type" href="https://schema.org/City">
        <link property="rdfa:copy" href="#a"><p typeof="rdfa:Pattern" resource="#a"><b property="name">A</b>"""
    assert schema.entities(page) == [Entity(["Place", "City"], None, {"name": ["A"]}, "rdfa")]


def test_type_without_its_at_sign_under_an_unknown_context():
    page = ld({"@context": "https://www.w3.org/ns/activitystreams", "type": "Article", "name": "A"})
    assert schema.entities(page) == [Entity(["Article"], None, {"name": ["A"]}, "json_ld")]


def test_the_context_is_followed():
    context = ["https://schema.org", {"Buch": "schema:Book", "titel": "schema:name", "@base": "https://b.example/"}]
    page = ld({"@context": context, "@type": "Buch", "@id": "b", "titel": "B"})
    assert schema.entities(page, base_url="https://example.com/") == [
        Entity(["Book"], "https://b.example/b", {"name": ["B"]}, "json_ld")
    ]


@pytest.mark.parametrize(
    "fault",
    [
        {"@context": "https://other.example/context"}, {"@context": 5}, {"@context": {"name": None}}, {"@id": 5},
        {"@context": {"a": {"@id": 5}}}, {"@reverse": 5}, {"@language": 5}, {"@graph": 5},
    ],
)  # fmt: skip
def test_a_fault_in_json_ld_costs_nothing_else(fault):
    assert schema.entities(ld({**fault, "@type": "Book", "name": "B"})) == [
        Entity(["Book"], None, {"name": ["B"]}, "json_ld")
    ]


@pytest.mark.parametrize(
    ("written", "texts"),
    [("19.90", ["19.9"]), ("1e3", ["1000.0"]), ("1E-7", ["0.0000001"]), ("-0", ["0"]), ("NaN", []), ("1e999", [])],
)
def test_numbers(written, texts):
    (offer,) = schema.entities(f'<script type="application/ld+json">{{"@type": "Offer", "price": {written}}}</script>')
    assert offer.get_all("price") == texts


def test_urls_are_absolute():
    block = {"@type": "Map", "downloadUrl": "a.zip", "license": ["MIT", "/terms"], "keywords": "/a", "image": "no url"}
    assert schema.entities(ld(block), base_url="https://example.com/")[0].properties == {
        "downloadUrl": ["https://example.com/a.zip"],
        "license": ["MIT", "https://example.com/terms"],
        "keywords": ["/a"],
        "image": ["no url"],
    }


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("/my cat.jpg", "https://example.com/my cat.jpg"),
        ("https://cdn.example/a\n/b\t.jpg", "https://cdn.example/a/b.jpg"),
        ("https://a.example/\nhttps://b.example/", "https://a.example/ https://b.example/"),
        ("/a.jpg, /b.jpg", "/a.jpg, /b.jpg"),
        ("a\ncat", "a cat"),
    ],
)
def test_whitespace_in_a_url(written, expected):
    page = ld({"@type": "Thing", "image": written})
    assert schema.entities(page, base_url="https://example.com/")[0].get("image") == expected
    assert schema.entities(page)[0].get("image") == " ".join(written.split())


def test_every_type_is_kept():
    types = [f"T{index}" for index in range(100)]
    assert schema.entities(ld({"@type": types * 2}))[0].types == types


def test_a_long_name_is_read_once_for_all_its_values():
    name = "a" * 100_000
    assert len(schema.entities(ld({"@type": "Thing", name: ["b"] * 1000}))[0].get_all(name)) == 1000


def test_values_that_are_blank_once_cleaned_are_left_out():
    [book] = schema.entities(ld({"@type": "Book", "name": [" ", "B", "<p></p>"], "isbn": " ", "author": [" ", {}]}))
    assert book.properties == {"name": ["B"], "author": [Entity(format="json_ld")]}


def test_accessors():
    inner = Entity(["Person"])
    entity = Entity(properties={"author": [inner, "Ada"]})
    assert (entity.get("author"), entity.text("author"), entity.item("author")) == (inner, "Ada", inner)
    assert (entity.get("x"), entity.text("x"), entity.item("x"), entity.get_all("x")) == (None, None, None, [])
    entity.get_all("author").clear()
    assert entity.get_all("author") == [inner, "Ada"]
    with pytest.raises(TypeError, match="name must be"):
        entity.get(1)


@pytest.mark.parametrize("name", ["Entity", "Offer", "Product", "Article", "Recipe", "Preview"])
def test_records(name):
    kind = getattr(schema, name)
    assert b"_records" not in pickle.dumps(kind())
    assert tuple(typing.get_type_hints(kind)) == kind.__match_args__ == tuple(kind().to_dict())
    assert name in kind()._repr_html_()
    with pytest.raises(dataclasses.FrozenInstanceError):
        setattr(kind(), kind.__match_args__[0], None)


def test_to_dict_is_json():
    product = schema.Product(offers=[schema.Offer(Decimal("1E+3"))])
    assert product.to_dict()["offers"][0]["price"] == "1000"
    page = ld({"@type": ["Recipe", "Article"], "totalTime": "PT90M", "cookTime": "PT0M", "datePublished": "2024-03-09"})
    recipe = schema.recipe(page).to_dict()
    assert (recipe["total_time"], recipe["cook_time"]) == ("PT1H30M", "PT0S")
    assert schema.article(page).to_dict()["published"] == "2024-03-09T00:00:00"


@pytest.mark.parametrize("function", FUNCTIONS)
def test_arguments(function):
    page = ld({"@type": KINDS, "name": "É"})
    assert function(page) == function(page.encode()) == function(turbohtml.parse(page))
    with pytest.raises(TypeError, match="page must be"):
        function(None)
    with pytest.raises(TypeError, match="base_url"):
        function("", base_url=1)
    with pytest.raises(ValueError, match="base_url"):
        function("", base_url="/relative")


def test_type_must_be_text():
    with pytest.raises(TypeError, match="type must be"):
        schema.entities("", ["Product"])


def test_a_format_beyond_the_limits_is_an_error_in_a_summary_too():
    page = '<meta property="og:price:amount" content="5"><div itemscope>' + '<div itemprop="a" itemscope>' * 200
    with pytest.raises(turbohtml.LimitError, match="max_item_depth=128"):
        schema.product(page)
    with pytest.raises(turbohtml.LimitError):
        schema.entities(page)


def linked(count, targets):
    names = ("offers", "hasVariant", "recipeInstructions", "itemListElement", "author")
    return [
        {"@type": KINDS, "@id": f"#{index}", **{name: [{"@id": f"#{to}"} for to in targets(index)] for name in names}}
        for index in range(count)
    ]


def nested(depth):
    node = {"@type": KINDS}
    for _ in range(depth):
        node = {"@type": KINDS, "offers": node}
    return node


HOSTILE = {
    "diamonds": lambda: ld(linked(60, lambda index: [index + 1, index + 1])),
    "clique": lambda: ld(linked(12, lambda _: range(12))),
    "ring": lambda: ld(linked(100, lambda index: [(index + 1) % 100])),
    "deep": lambda: ld(nested(250)),
    "shared text": lambda: ld(
        {"@id": "#s", "name": "x " * 200_000}, [{"@type": "Offer", "seller": {"@id": "#s"}}] * 999
    ),
    "patterns": lambda: ld(
        [{"@type": KINDS, "name": text * 40_000} for text in ("<a ", "<!--", "<style>", "&a", " - ")]
    ),
    "numbers": lambda: (
        '<script type="application/ld+json">{"@type": "Product", "sku": 1e999, "price": 1%s}</script>' % ("0" * 4000)
    ),
    "nested elements": lambda: (
        "<h1>T</h1>" + '<div class="price date author-name" itemprop="price"><b>Ingredients</b>' * 900
    ),
}


@pytest.mark.parametrize("name", HOSTILE)
def test_hostile_pages_give_bounded_results(name):
    assert exported_size(HOSTILE[name]()) < 25_000_000


KEYS = """@id @type @graph @value @list @context @reverse name headline url image author offers price priceSpecification
    priceCurrency availability hasVariant isVariantOf mainEntity aggregateRating ratingValue reviewCount sku gtin brand
    datePublished totalTime recipeYield recipeIngredient recipeInstructions itemListElement"""
scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.sampled_from(["#a", "#b", *KINDS])
keys = st.sampled_from(KEYS.split())
values = st.recursive(scalars, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=5))


@settings(max_examples=50)
@given(st.dictionaries(keys, values, max_size=8))
def test_any_json_gives_records(properties):
    assert exported_size(ld({**properties, "@type": KINDS})) > 100


@pytest.mark.parametrize("value", [0, {"@type": "Thing", "name": 3, "value": 4, "text": 5}], ids=repr)
def test_any_property_takes_a_value_that_is_not_text(value):
    for name in RANGES:
        inner = {"@type": ["Offer", "AggregateRating", "PriceSpecification", "Person", "HowToSection"], name: value}
        holders = "offers aggregateRating author brand image nutrition recipeInstructions hasVariant".split()
        page = turbohtml.parse(ld({"@type": KINDS, "name": "N", **dict.fromkeys(holders, inner), name: value}))
        for function in (schema.product, schema.article, schema.recipe, schema.preview):
            assert json.dumps(function(page).to_dict())
