"""`selectors` and `locale`, by which a caller corrects one site."""

from datetime import datetime, timedelta
from decimal import Decimal

import pytest

from turbohtml_lexbor import schema

DECLARED = """<script type="application/ld+json">{"@type": "Product", "name": "Kettle", "sku": "K",
    "offers": {"price": "10", "priceCurrency": "USD"}}</script><h1>Kettle</h1>"""


@pytest.mark.parametrize(
    ("field", "markup", "value"),
    [
        ("price", "<p id=x>1.299,00 €", Decimal("1299.00")),
        ("price", "<p id=x>129<sup>90</sup>", Decimal("129.90")),
        ("price", "<p id=x>Was $80 Now $60", 60),
        ("price", "<p id=x><del>$80</del> $60", 60),
        ("price", "<nav><del id=x>60</del></nav>", 60),
        ("price", "<p id=x>0,00 €", 0),
        ("price", '<meta id=x content="1.250">', Decimal("1.25")),
        ("price", '<input id=x type=hidden value="60">', 60),
        ("price", "<p id=x>Ask us", None),
        ("list_price", "<p id=x><del>$80</del> $60", 80),
        ("list_price", "<p id=x>RRP $80", 80),
        ("currency", "<p id=x>60 €", "EUR"),
        ("name", "<p id=x> Steel\n<b>kettle</b>", "Steel kettle"),
        ("sku", "<p id=x>SKU: 4711", "4711"),
        ("gtin", "<p id=x>EAN 4006381333931", "4006381333931"),
        ("brand", '<img id=x alt="Acme">', "Acme"),
        ("availability", "<p id=x>Nicht auf Lager", "OutOfStock"),
        ("availability", '<link id=x href="https://schema.org/PreOrder">', "PreOrder"),
        ("condition", "<p id=x>Refurbished", "RefurbishedCondition"),
        ("rating", "<p id=x>4,5 von 5", 4.5),
        ("review_count", "<p id=x>(1,204 reviews)", 1204),
        ("image", '<p id=x><a href="/zoom"><img src="k.jpg"></a>', "https://shop.example/k.jpg"),
        ("url", '<a id=x href="javascript:x">Here</a>', None),
        ("images", '<p id=x><img src="a"><img src="b">', ["https://shop.example/a", "https://shop.example/b"]),
        ("breadcrumbs", "<p id=x>Home &gt; Kitchen", ["Home", "Kitchen"]),
    ],
)
def test_a_selector_wins_and_is_read_by_the_rules_of_its_field(field, markup, value):
    product = schema.product(DECLARED + markup, base_url="https://shop.example/", selectors={field: "#x"})
    assert (getattr(product, field), product.sources.get(field)) == (value, None if value is None else "selector")


def test_a_selected_price_brings_its_currency():
    product = schema.product(DECLARED + "<p id=x>60 €", selectors={"price": "#x"})
    assert (product.price, product.currency, product.sku) == (60, "EUR", "K")
    assert schema.product(DECLARED + "<p id=x>60", selectors={"price": "#x"}).currency == "USD"


@pytest.mark.parametrize("field", ["name", "price", "currency", "sku", "images"])
def test_a_selector_that_matches_nothing_leaves_its_field_empty(field):
    product = schema.product(DECLARED + '<meta property="og:image" content="a.jpg">', selectors={field: "#gone"})
    assert not getattr(product, field) and field not in product.sources


def test_a_match_makes_a_record_of_a_page_that_declares_none():
    assert schema.product("<p id=x>60 €", selectors={"price": "#x"}).price == 60
    assert schema.product("<p>60 €", selectors={"price": "#x"}) is None


def test_a_selected_byline_with_no_name_gives_no_authors():
    assert schema.article("<h1>Rain</h1><i>@ada</i>", selectors={"authors": "i"}).authors == []


def test_articles_and_recipes():
    page = "<p id=t>Soup</p><i>By Ada Byron</i><p id=d>01/02/2024</p><ul><li>egg<li>salt</ul><b>1 hr</b>"
    article = schema.article(page, locale="en-GB", selectors={"title": "#t", "authors": "i", "published": "#d"})
    assert (article.title, article.authors, article.published) == ("Soup", ["Ada Byron"], datetime(2024, 2, 1))
    for items in ("ul", "li", "ul, li"):
        recipe = schema.recipe(page, selectors={"ingredients": items, "total_time": "b"})
        assert (recipe.ingredients, recipe.total_time) == (["egg", "salt"], timedelta(hours=1))


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"selectors": {"prise": "b"}}, ValueError, "'prise' of Product; it takes name, price"),
        ({"selectors": {"offers": "b"}}, ValueError, "'offers'"),
        ({"selectors": {"price": "b["}}, ValueError, "not a valid CSS selector"),
        ({"selectors": {"price": 1}}, TypeError, "must be a str"),
        ({"selectors": "#now"}, TypeError, "selectors must be a dict"),
        ({"locale": "Germany"}, ValueError, "language tag"),
        ({"locale": 1}, TypeError, "locale"),
    ],
)
def test_a_bad_argument_is_refused_whatever_the_page(options, error, message):
    with pytest.raises(error, match=message):
        schema.product("", **options)


def test_a_locale_settles_a_declared_sign_and_date_but_not_a_decimal_point():
    page = DECLARED.replace('"10"', '"1.250"').replace('"USD"', '"$", "priceValidUntil": "01/02/2031"')
    assert schema.product(page).offers == [schema.Offer(Decimal("1.25"))]
    assert schema.product(page, locale="es-AR").offers == [
        schema.Offer(Decimal("1.25"), "ARS", valid_until=datetime(2031, 2, 1))
    ]


@pytest.mark.parametrize("css", ["a", "p"])
def test_a_selected_pdf_is_the_links_target(css):
    page = '<h1>Rain</h1><p><a href="/rain.pdf">Download</a></p>'
    assert schema.article(page, selectors={"pdf_url": css}).pdf_url == "/rain.pdf"
