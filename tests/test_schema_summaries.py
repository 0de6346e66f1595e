"""`product`, `article`, `recipe` and `preview`: which entity is chosen, and where its gaps are filled from."""

import json
from datetime import datetime, timedelta
from decimal import Decimal

import pytest

from bench import corpus, summaries
from turbohtml_lexbor import schema
from turbohtml_lexbor.schema import Offer

URL = "https://example.com/shop/kettle"


def ld(*blocks):
    texts = (json.dumps(block).replace("</", "<\\/") for block in blocks)
    return "".join(f'<script type="application/ld+json">{text}</script>' for text in texts)


def meta(*pairs):
    return "".join(f'<meta name="{name}" content="{content}">' for name, content in pairs)


def item(name, price, **more):
    return {"@type": "Product", "name": name, "offers": {"@type": "Offer", "price": price}, **more}


def test_a_product_from_four_sources():
    product = schema.product((corpus.EXAMPLES / "kettle.html").read_bytes(), base_url="https://shop.example/kettle")
    assert product == schema.Product(
        name="Steel kettle", price=Decimal("24.50"), currency="EUR", availability="InStock", sku="K-170",
        brand="Example Kitchen", image="https://shop.example/images/kettle.jpg", url="https://shop.example/kettle",
        description="Boils 1.7 litres in four minutes.", rating=4.6, review_count=38,
        offers=[Offer(Decimal("24.50"), "EUR", "InStock")], sources=product.sources,
    )  # fmt: skip
    assert [product.sources[name] for name in ("price", "rating", "image", "url")] == [
        "json_ld",
        "microdata",
        "opengraph",
        "html",
    ]


@pytest.mark.parametrize("page", ["", "<p>Hello", "<title>Hello</title>", ld({"@type": "Person", "name": "Ada"})])
def test_a_page_about_nothing(page):
    assert (schema.product(page), schema.article(page), schema.recipe(page)) == (None, None, None)


@pytest.mark.parametrize(
    "page",
    [
        "<title>Kettle | Shop</title>" + ld(item("Kettle lid", 1), item("Kettle", 2)),
        ld(item("Mug", 1, url="/mug"), item("Kettle", 2, url=URL + "/")),
        ld(item("Mug", 1), {"@type": "WebPage", "mainEntity": item("Kettle", 2)}),
        ld(item("Kettle", 2, isRelatedTo=item("Mug", 1, sku="M", description="Holds tea"))),
        ld(item("Mug", 1, **{"@id": "#mug"}), item("Kettle", 2, isSimilarTo={"@id": "#mug"})),
        ld({"@type": "ItemList", "itemListElement": [item("Mug", 1, sku="M")]}, item("Kettle", 2)),
        ld(item("Mug", 1, sku="M"))
        + '<div itemscope itemtype="https://schema.org/Product"><h1 itemprop="name">Kettle</h1>'
        '<b itemprop="price">2</b>',
    ],
)
def test_the_main_product_is_chosen(page):
    product = schema.product(page, base_url=URL)
    assert (product.name, product.price, product.sku) == ("Kettle", 2, None)


def test_a_list_of_products_has_no_main_one():
    listing = {"@type": "ItemList", "itemListElement": [item("Mug", 1), item("Kettle", 2)]}
    assert schema.product("<title>Kitchen</title>" + ld(listing)) is None


def test_a_related_product_fills_no_gap():
    related = '<p itemscope itemtype="https://schema.org/Product"><b itemprop="name">Mug</b><b itemprop="price">1</b>'
    assert schema.product(ld({"@type": "Product", "name": "Kettle"}) + related).price is None


def test_aggregate_offer():
    members = [{"price": 12, "availability": {"@id": "schema:InStock"}, "seller": {"name": "Ada"}}]
    offers = {"@type": "AggregateOffer", "lowPrice": "10", "highPrice": "20", "priceCurrency": "USD", "offers": members}
    product = schema.product(ld({"@type": "Product", "offers": offers}))
    assert (product.price, product.currency, product.availability) == (10, "USD", "InStock")
    assert product.offers == [Offer(10, "USD", high_price=20), Offer(12, "USD", "InStock", seller="Ada")]


def test_price_specifications():
    specifications = [
        {"@type": "DeliveryChargeSpecification", "price": 3},
        {"price": 30, "priceType": "https://schema.org/StrikethroughPrice"},
        {"price": 18, "validForMemberTier": "gold"},
        {"price": 20, "priceCurrency": "GBP"},
    ]
    product = schema.product(ld({"@type": "Product", "offers": {"priceSpecification": specifications}}))
    assert (product.price, product.currency) == (20, "GBP")


@pytest.mark.parametrize("inverse", [False, True])
@pytest.mark.parametrize(("query", "price", "sku"), [("", 1, "S"), ("?size=l", 2, "L")])
def test_product_group(inverse, query, price, sku):
    variants = [item(f"Kettle {size}", n, sku=size, url=f"?size={size.lower()}") for n, size in ((1, "S"), (2, "L"))]
    group = {"@type": "ProductGroup", "@id": "#group", "name": "Kettle", "brand": "Acme"}
    blocks = (
        [group, *({**node, "isVariantOf": {"@id": "#group"}} for node in variants)]
        if inverse
        else [{**group, "hasVariant": variants}]
    )
    product = schema.product("<h1>Kettle</h1>" + ld(*blocks), base_url=URL + query)
    assert (product.name, product.price, product.sku, product.brand) == ("Kettle", price, sku, "Acme")
    assert len(product.offers) == 2


def test_the_offer_that_can_be_bought_gives_the_price():
    offers = [{"price": 0}, {"price": 1, "availability": "out of stock"}, {"price": 2, "availability": "InStock"}]
    assert schema.product(ld({"@type": "Product", "offers": offers})).price == 2


def test_identifiers():
    product = schema.product(ld(item("Kettle", 1, sku="SKU: K-1", gtin="n/a", gtin13="4 006381 333931")))
    assert (product.sku, product.gtin) == ("K-1", "4006381333931")


def test_a_product_from_opengraph():
    tags = ("product:price:amount", "9,50"), ("product:price:currency", "EUR"), ("product:availability", "in stock")
    product = schema.product(meta(("og:title", "Kettle - Shop"), ("og:site_name", "Shop"), *tags))
    assert (product.name, product.price, product.availability) == ("Kettle", Decimal("9.50"), "InStock")
    assert set(product.sources.values()) == {"opengraph"}


@pytest.mark.parametrize(
    "markup",
    [
        '<p class="h-product"><b class="p-name">Kettle</b> <b class="p-price">€9,50</b>',
        '<p vocab="http://schema.org/" typeof="Product"><b property="name">Kettle</b>'
        '<b property="offers" typeof="Offer"><i property="price">9.50 EUR</i></b>',
        '<h1>Kettle</h1><p itemscope itemtype="https://schema.org/Offer"><b itemprop="price">9.50 €</b>',
        meta(("og:type", "product")) + '<title>Kettle</title><b itemprop="price">9.50 €</b>',
        '<b class="price">€1</b><h1>Kettle</h1><del class="price">€12</del><b class="old-price">€11</b>'
        '<b class="price">9,50 €</b><button class="add-to-cart">Add</button>',
    ],
)
def test_a_price_from_other_markup(markup):
    product = schema.product(markup)
    assert (product.name, product.price, product.currency) == ("Kettle", Decimal("9.50"), "EUR")


def test_a_price_alone_is_not_a_product():
    assert schema.product('<h1>News</h1><b class="price">€9.50</b>') is None


@pytest.mark.parametrize(
    ("markup", "sku"),
    [
        ("<dl><dt>Item number:</dt><dd>K-170</dd><dt>Colour</dt></dl>", "K-170"),
        ("<p>Art.-Nr. 4711</p>", "4711"),
        ("<p>SKU: A100</p> <p>SKU: B200</p>", None),
        ('<i data-product-id="999"></i><input name="product_id" value="12345">', "12345"),
        ('<input name="product_id" value="54321">', None),
    ],
)
def test_a_sku_from_plain_html(markup, sku):
    assert schema.product(ld(item("Kettle", 1)) + markup, base_url="https://example.com/p/12345").sku == sku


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
    assert schema.article(head + "<article>Text</article>", base_url=URL).title == title


@pytest.mark.parametrize(
    ("markup", "authors"),
    [
        (meta(("author", "By Ada Byron, Bo Ek and Cy Dahl")), ["Ada Byron", "Bo Ek", "Cy Dahl"]),
        (meta(("article:author", "https://example.com/ada"), ("author", "Byron, Ada")), ["Byron, Ada"]),
        (meta(("citation_author", "Ada"), ("citation_author", "Bo")), ["Ada", "Bo"]),
        ('<p class="byline"><b class="author">Ada</b>', ["Ada"]),
        ('<div class="comments"><a rel="author">Bo</a>', []),
    ],
)
def test_authors(markup, authors):
    assert schema.article(meta(("og:type", "article")) + markup).authors == authors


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
    assert schema.article("<title>Rain</title>" + markup).published == datetime(2024, 3, 9)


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


def test_preview_takes_the_first_image():
    tags = meta(("twitter:image", "c.jpg"), ("og:image", "/a.jpg"), ("og:image", "/b.jpg"), ("og:title", "Kettle"))
    page = f'<title>Other</title>{tags}<link rel="Shortcut Icon" href="/i.png">' + ld(
        {"@type": "WebSite", "name": "Shop"}
    )
    assert schema.preview(page, base_url=URL) == schema.Preview(
        title="Kettle",
        image="https://example.com/a.jpg",
        site_name="Shop",
        icon="https://example.com/i.png",
        sources={"title": "opengraph", "image": "opengraph", "site_name": "json_ld", "icon": "html"},
    )
    assert schema.preview(page).image == "/a.jpg"


def test_preview_of_plain_and_empty_pages():
    preview = schema.preview("<title> A\n page </title>" + meta(("Description", "About it")))
    assert (preview.title, preview.description) == ("A page", "About it")
    assert schema.preview("") == schema.Preview()


@pytest.mark.parametrize(
    "url", ["javascript:alert(1)", "JAVA\tSCRIPT:alert(1)", "\x01javascript:alert(1)", "data:text/html,x"]
)
def test_a_url_is_never_a_script(url):
    preview = schema.preview(meta(("og:url", url)) + f'<link rel="icon" href="{url}">')
    assert (preview.url, preview.icon) == (None, None)


def test_scoring():
    score = summaries.Score()
    for value, accepted in ((1, [1, 2]), (3, [1]), (3, []), (None, [1]), (None, [])):
        score.add(URL, value, accepted)
    assert (score.true_positives, score.false_positives, score.false_negatives, score.f1) == (1, 2, 2, 1 / 3)


def test_f1_on_real_pages(real_pages):
    scores = summaries.score(real_pages)
    assert {
        field.name: scores[field.name].f1 for field in summaries.FIELDS if scores[field.name].f1 < (field.target or 0)
    } == {}


def test_sources_name_exactly_the_filled_fields(real_pages):
    for page in real_pages[::4]:
        for function in (schema.product, schema.article, schema.recipe, schema.preview):
            if record := function(page.html, base_url=page.url):
                fields = record.to_dict()
                sources = fields.pop("sources")
                assert set(sources) == {name for name, value in fields.items() if value not in (None, [], {})}
