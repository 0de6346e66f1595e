"""`product`: which entity and which offer are chosen, and where the gaps are filled from."""

import json
from decimal import Decimal

import pytest

from bench import corpus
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
        images=["https://shop.example/images/kettle.jpg"], breadcrumbs=["Kitchen"],
    )  # fmt: skip
    assert [product.sources[name] for name in ("price", "rating", "image", "url")] == [
        "json_ld",
        "microdata",
        "opengraph",
        "html",
    ]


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
