"""`product`, `article`, `recipe` and `preview`: which entity is chosen, and where its gaps are filled from."""

from datetime import datetime, timedelta

import pytest

from tests.support.markup import ld, meta
from tests.support.summary_examples import Example, labelled
from turbohtml_lexbor import schema

URL = "https://example.com/shop/kettle"


def item(name, price, **more):
    return {"@type": "Product", "name": name, "offers": {"@type": "Offer", "price": price}, **more}


@pytest.mark.parametrize("page", ["", "<p>Hello", "<title>Hello</title>", ld({"@type": "Person", "name": "Ada"})])
def test_a_page_about_nothing(page):
    assert (schema.product(page), schema.article(page), schema.recipe(page)) == (None, None, None)


def test_article():
    story = {
        "@type": "NewsArticle", "headline": "Rain at last", "datePublished": "2024-03-09",
        "publisher": {"@id": "#paper"},
        "author": [{"@id": "#ada"}, {"givenName": "Bo", "familyName": "Ek"}, "https://example.com/cy"],
        "image": {"@id": "#image"},
    }  # fmt: skip
    others = [{"@id": "#ada", "name": "Ada"}, {"@id": "#paper", "name": "Post"}, {"@id": "#image", "url": "a.jpg"}]
    head = '<html lang="en-GB"><base href="/media/"><link rel="canonical" href="/rain">'
    tags = meta(("article:modified_time", "2024-03-10"), ("DC.description", "Wet."))
    article = schema.article(head + tags + ld(story, others), base_url=URL)
    assert article == schema.Article(
        "Rain at last", ["Ada", "Bo Ek"], datetime(2024, 3, 9), datetime(2024, 3, 10), "Post", "Wet.",
        "https://example.com/media/a.jpg", "https://example.com/rain", "en-GB", article.sources, site_name="Post",
    )  # fmt: skip
    assert [article.sources[name] for name in ("modified", "description", "language")] == [
        "opengraph",
        "dublin_core",
        "html",
    ]


@labelled
@pytest.mark.parametrize(
    ("head", "title"),
    [
        ("<title>Rain at last - Example</title>", "Rain at last"),
        ("<title>Example.com: Rain at last</title>", "Rain at last"),
        ("<title>Rain at last | Post</title>", "Rain at last"),
        ("<title>Rain - at last</title>", "Rain - at last"),
        ("<title>Weather » Rain at last » Post</title><h1>Post</h1><h1>Rain at last</h1>", "Rain at last"),
        (meta(("og:title", "Rain – at last – The Post"), ("og:site_name", "The Post")), "Rain – at last"),
        (meta(("og:title", "Post"), ("og:site_name", "Post")) + "<h1>Rain at last</h1>", "Rain at last"),
        ("<svg><title>Menu</title></svg><h1>Rain at last</h1>", "Rain at last"),
    ],
)
def test_a_title_loses_the_name_of_the_site(head, title):
    yield Example("article", head + "<article>Text</article>", URL, title=title)


@labelled
@pytest.mark.parametrize(
    ("markup", "authors"),
    [
        (meta(("author", "By Ada Byron, Bo Ek and Cy Dahl")), ["Ada Byron", "Bo Ek", "Cy Dahl"]),
        (meta(("article:author", "https://example.com/ada"), ("author", "Byron, Ada")), ["Byron, Ada"]),
        (meta(("author", "van der Berg, Jan Willem")), ["van der Berg, Jan Willem"]),
        (meta(("citation_author", "Ada"), ("citation_author", "Bo")), ["Ada", "Bo"]),
        ('<p class="byline"><b class="author">Ada</b>', ["Ada"]),
        ('<div class="comments"><a rel="author">Bo</a>', []),
    ],
)
def test_authors(markup, authors):
    yield Example("article", meta(("og:type", "article")) + markup, authors=authors)


@labelled
@pytest.mark.parametrize(
    "markup",
    [
        meta(("DC.date", "2024-03-09")),
        ld({"@type": "Article", "datePublished": "soon"}) + meta(("article:published_time", "2024-03-09")),
        ld({"@type": "WebPage", "datePublished": "2024-03-09"}),
        '<link rel="canonical" href="/2024/03/09/rain/">',
        '<aside><time>2020-01-01</time></aside><time class="updated">2025-01-01</time><time datetime="2024-03-09">',
        "<h1>Rain</h1><p>It began on 1 May 2020.</p><p>Ada, 9 March 2024</p>",
    ],
)
def test_the_day_of_publication(markup):
    yield Example("article", "<title>Rain</title>" + markup, published=datetime(2024, 3, 9))


def test_a_product_page_has_no_article():
    assert schema.article("<title>Kettle</title><article>Text</article>" + ld(item("Kettle", 1))) is None


def test_recipe():
    steps = [
        {
            "@type": "HowToSection",
            "name": "Dough",
            "itemListElement": [{"@type": "HowToStep", "name": "1", "text": "Mix."}],
        },
        {"@type": "HowToSection", "name": "Empty"},
        {"@type": "HowToStep", "itemListElement": {"@type": "HowToDirection", "text": "Bake."}},
        "Cool\n it.",
    ]
    ingredients = ["- 1 egg ((large))", "", "salt", "salt", {"@type": "PropertyValue", "value": 2, "name": "figs"}]
    block = {
        "@type": "Recipe", "@id": "#r", "name": "Bread", "author": "Ada", "recipeIngredient": ingredients,
        "recipeInstructions": steps, "prepTime": "PT10M", "cookTime": "PT1H", "recipeYield": [4, "4 slices"],
        "image": ["a.jpg", "b.jpg"], "aggregateRating": {"ratingValue": 5},
    }  # fmt: skip
    recipe = schema.recipe(ld(block))
    assert recipe == schema.Recipe(
        "Bread", ["Ada"], ["1 egg (large)", "salt", "salt", "2 figs"], ["Mix.", "Bake.", "Cool it."],
        timedelta(minutes=70), timedelta(minutes=10), timedelta(hours=1), "4 slices", "a.jpg", 5.0, recipe.sources,
        ingredient_groups=[schema.Group(None, recipe.ingredients)],
        instruction_groups=[schema.Group("Dough", ["Mix."]), schema.Group("Empty", ["Bake.", "Cool it."])],
    )  # fmt: skip
    assert schema.recipe(ld(block, block)) == recipe


@pytest.mark.parametrize(
    "page",
    [
        ld(
            {
                "@type": "Recipe",
                "ingredients": "egg\nsalt",
                "recipeInstructions": "<ol><li>Mix.</li><li>Bake.</li></ol>",
            }
        ),
        '<div itemscope itemtype="https://schema.org/Recipe"><b itemprop="recipeIngredient">egg</b>'
        '<b itemprop="recipeIngredient">salt</b><ol itemprop="recipeInstructions"><li>Mix.<li>Bake.</ol>',
        '<div class="h-recipe"><b class="p-ingredient">egg</b><b class="p-ingredient">salt</b>'
        '<ol class="e-instructions"><li>Mix.<li>Bake.</ol>',
        "<h2>Ingredients for two</h2><ul><li>egg<li>salt</ul><h2>Method</h2><p>Mix.<p>Bake.<h2>Comments</h2><p>Nice",
        "<p><span>Zutaten:</span></p><ul><li>egg<li>salt</ul><p><span>Zubereitung</span></p><ol><li>Mix.<li>Bake.</ol>",
    ],
)
def test_recipe_lists(page):
    recipe = schema.recipe(page)
    assert (recipe.ingredients, recipe.instructions) == (["egg", "salt"], ["Mix.", "Bake."])


def test_ingredients_alone_are_not_a_recipe():
    assert schema.recipe("<h1>Soap</h1><h2>Ingredients</h2><ul><li>lye</ul>") is None


def test_sources_name_exactly_the_filled_fields(real_pages):
    for page in real_pages[::4]:
        for function in (schema.product, schema.article, schema.recipe, schema.preview):
            if record := function(page.html, base_url=page.url):
                fields = record.to_dict()
                sources, confidence = fields.pop("sources"), fields.pop("confidence", {})
                assert confidence.keys() <= sources.keys()
                assert set(sources) == {name for name, value in fields.items() if value not in (None, [], {})}
