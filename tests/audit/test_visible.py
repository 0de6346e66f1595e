"""A declared price or availability against the visible page."""

import pytest

from tests.audit.support import FORMATS, GOOD, Page, changed, script, thing
from turbohtml_lexbor import audit

KETTLE = GOOD["Merchant listing"]  # at 24.50 EUR, and in stock
BUY = "<button>Add to cart</button>"


def contradictions(markup, body, **options):
    found = audit.check(f"{markup}<h1>Kettle</h1>{body}", **options)
    return [finding for finding in found if finding.code == "inconsistent"]


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(
    ("body", "name", "said"),
    [
        (f'<p class="price">€39.99</p>{BUY}', "price", "24.50, but the page shows 39.99"),
        ("<p>Preis: 39,99 €</p>", "price", "shows 39.99"),
        (f'<p class="price"><del>€24.50</del> €19.00</p>{BUY}', "price", "shows 19.00"),
        (f'<p class="price">€19.00 -22%</p>{BUY}', "price", "shows 19.00"),
        ('<p class="price">€24.50</p><p>Sold out</p>', "availability", "InStock, but the page shows OutOfStock"),
    ],
)
def test_the_page_shows_something_else(body, name, said, format):
    page = Page(KETTLE, format)
    [found] = contradictions(page.html, body)
    assert (found.severity, found.format, found.type, found.property) == ("warning", format, "Offer", name)
    assert (found.line, found.column) == page.values["offers", name]
    assert said in found.message
    assert contradictions(page.html, body, severity="error") == []


def test_a_product_that_is_declared_as_gone_is_shown_in_stock():
    markup = script(changed(KETTLE, ("offers", "availability"), "https://schema.org/OutOfStock"))
    [found] = contradictions(markup, f'<p class="price">€24.50</p><p>In stock</p>{BUY}')
    assert found.property == "availability"


def test_an_opengraph_price():
    tags = '<meta property="og:type" content="product">\n<meta property="product:price:amount" content="24.50">'
    [found] = contradictions(tags, f'<p class="price">€39.99</p>{BUY}')
    assert (found.format, found.property, found.line) == ("opengraph", "product:price:amount", 2)


@pytest.mark.parametrize(
    "body",
    [
        "",
        '<p class="price">24,50 €</p><p>Shipping €4.99</p>',
        "<p>Shipping €4.99</p>",
        '<p class="price">£21.00</p>',
        '<p class="price">$29.00</p>',
        '<p class="price">€25</p>',
        '<p class="price">€20 - €30</p>',
        '<p class="price">From €19.00</p>',
        '<p class="price">€20.59 excl. VAT</p>',
        '<p class="price">€2.45 / 100 g</p>',
        '<p class="price" hidden>€19.00</p>',
        '<aside><a href="/mug">Mug</a><p class="price">€5.00</p></aside>',
        '<p class="price">€8.17/month</p>',
        '<p class="price">€24.50</p><p hidden>Out of stock</p>',
        '<p class="price">€24.50</p><select><option>Red - sold out</select>',
    ],
)
def test_the_page_does_not_clearly_differ(body):
    assert contradictions(script(KETTLE), body + BUY) == []


def test_the_page_may_show_any_of_the_offers():
    offers = [KETTLE["offers"], thing("Offer", price="39.99", priceCurrency="EUR")]
    assert contradictions(script({**KETTLE, "offers": offers}), f'<p class="price">€39.99</p>{BUY}') == []
