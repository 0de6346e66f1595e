"""`product`: which entity and which offer are chosen, and where the gaps are filled from."""

from datetime import datetime
from decimal import Context, Decimal, localcontext

import pytest

from tests.support import corpus
from tests.support.markup import ld, meta
from tests.support.summary_examples import Example, labelled
from turbohtml_lexbor import schema
from turbohtml_lexbor.schema import Offer

URL = "https://example.com/shop/kettle"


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


@labelled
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
    yield Example("product", page, URL, name="Kettle", price=2, sku=None)


def test_a_list_of_products_has_no_main_one():
    listing = {"@type": "ItemList", "itemListElement": [item("Mug", 1), item("Kettle", 2)]}
    assert schema.product("<title>Kitchen</title>" + ld(listing)) is None


@labelled
def test_a_related_product_fills_no_gap():
    related = '<p itemscope itemtype="https://schema.org/Product"><b itemprop="name">Mug</b><b itemprop="price">1</b>'
    yield Example("product", ld({"@type": "Product", "name": "Kettle"}) + related, price=None)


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


@labelled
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
    yield Example("product", markup, name="Kettle", price="9.50", currency="EUR")


@labelled
def test_a_price_alone_is_not_a_product():
    yield Example("product", '<h1>News</h1><b class="price">€9.50</b>')


@labelled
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
    yield Example("product", ld(item("Kettle", 1)) + markup, "https://example.com/p/12345", sku=sku)


def specified(*specifications, **offer):
    return schema.product(ld({"@type": "Product", "offers": {"priceSpecification": specifications, **offer}}))


def priced(price, kind, key="priceType"):
    return {"@type": "UnitPriceSpecification", "price": price, key: f"https://schema.org/{kind}"}


@pytest.mark.parametrize(
    ("specifications", "offer", "expected"),
    [
        ([priced(30, "RegularPrice"), priced(20, "SalePrice")], {}, (20, 30)),
        ([priced(20, "SalePrice"), priced(30, "RegularPrice")], {"price": 30}, (20, 30)),
        ([priced(30, "RegularPrice")], {}, (30, None)),
        ([priced(30, "RegularPrice"), {"price": 20}], {}, (20, 30)),
        ([priced(30, "ListPrice")], {"price": 20}, (20, 30)),
        ([priced(20, "StrikethroughPrice")], {"price": 20}, (20, None)),
        ([priced(30, "MSRP")], {}, (None, 30)),
        ([priced(5, "Downpayment", "priceComponentType"), {"price": 20}], {}, (20, None)),
        ([priced(5, "Installment", "priceComponentType")], {}, (None, None)),
        ([priced(5, "Subscription", "priceComponentType")], {}, (5, None)),
        ([{"price": 20, "priceComponent": [priced(5, "Downpayment", "priceComponentType")]}], {}, (20, None)),
        ([{"price": 16, "valueAddedTaxIncluded": False}, {"price": 20, "valueAddedTaxIncluded": True}], {}, (20, None)),
        ([{"price": 16, "eligibleQuantity": {"minValue": 10}}, {"price": 20}], {}, (20, None)),
        ([{**priced(16, "SalePrice"), "validForMemberTier": "gold"}], {"price": 20}, (20, None)),
    ],
)
def test_the_kinds_of_specification(specifications, offer, expected):
    product = specified(*specifications, **offer)
    assert (product.price, product.list_price) == expected


def test_a_list_price_from_opengraph():
    product = schema.product(meta(("product:price:amount", "30"), ("product:sale_price:amount", "20")))
    assert (product.price, product.list_price, product.sources["list_price"]) == (20, 30, "opengraph")


def test_variants():
    offer = {"price": 20, "itemCondition": "https://schema.org/NewCondition", "priceValidUntil": "2031-01-31"}
    small = {"name": "Kettle S", "size": {"name": "S"}, "color": "red", "gtin13": "4006381333931", "offers": offer}
    large = {"sku": "L", "mpn": "M-2", "image": "l.jpg", "additionalProperty": {"name": "Plug", "value": "UK"}}
    large["offers"] = {"price": 25, "priceSpecification": priced(30, "ListPrice")}
    page = ld({"@type": "ProductGroup", "name": "Kettle", "hasVariant": [small, large, {"sku": "XL"}]})
    assert schema.product(page).offers == [
        Offer(
            20, name="Kettle S", condition="NewCondition", gtin="4006381333931", valid_until=datetime(2031, 1, 31),
            options={"size": "S", "color": "red"},
        ),
        Offer(25, sku="L", list_price=30, options={"Plug": "UK"}),
        Offer(sku="XL"),
    ]  # fmt: skip
    assert (schema.product(page).condition, schema.product(page).gtin) == ("NewCondition", "4006381333931")
    chosen = schema.product(page, base_url=URL + "?utm_source=mail&sku=L")
    assert (chosen.price, chosen.list_price, chosen.sku, chosen.mpn, chosen.gtin) == (25, 30, "L", "M-2", None)
    assert chosen.images == ["https://example.com/shop/l.jpg"]


@pytest.mark.parametrize(
    ("shown", "price", "condition"), [("", 30, "NewCondition"), ("<h1>Kettle</h1><p>€20</p>", 20, "UsedCondition")]
)
def test_new_goes_before_used_unless_the_page_shows_the_used_one(shown, price, condition):
    offers = [{"price": 20, "itemCondition": "used"}, {"price": 30, "itemCondition": {"@id": "schema:NewCondition"}}]
    product = schema.product(ld({"@type": "Product", "name": "Kettle", "offers": offers}) + shown)
    assert (product.price, product.condition) == (price, condition)


def test_a_digital_link_is_a_gtin():
    assert schema.product(ld(item("Kettle", 1, gtin="https://id.gs1.org/01/09506000134352"))).gtin == "09506000134352"


def test_images():
    product = schema.product(ld(item("Kettle", 1, image=["a.jpg", {"url": "b.jpg"}, "a.jpg", "javascript:x"])))
    assert (product.image, product.images) == ("a.jpg", ["a.jpg", "b.jpg"])


@labelled
@pytest.mark.parametrize(
    "markup",
    [
        '<b itemprop="brand" itemscope itemtype="https://schema.org/Brand" content="Acme"></b>',
        '<a itemprop="brand" itemscope itemtype="https://schema.org/Brand" href="/acme">Acme</a>',
        '<b itemprop="brand">Brand: Acme</b>',
        '<b itemprop="brand">Mehr von der Marke: Acme</b>',
        '<b itemprop="brand">品牌：Acme</b>',
        "<table><tr><th>Marque</th><td>Acme</td></tr></table>",
        "<p>Hersteller: <a href=/acme>Acme</a></p>",
        "<ul><li><b>Brand</b> Acme</li></ul>",
        '<p class="product__vendor">Acme</p>',
        "<p>Brand: Acme (see all)</p>",
        "<p>Marchio: <a href=/acme>Acme</a> <a href=/all>Vedi tutti</a></p>",
        '<a href="/znacka/acme">Acme</a>',
    ],
)
def test_the_brand(markup):
    page = f'<div itemscope itemtype="https://schema.org/Product"><h1 itemprop="name">Kettle</h1>{markup}'
    yield Example("product", page, brand="Acme")


@labelled
@pytest.mark.parametrize(
    "markup",
    [
        '<nav><a class="navbar-brand">Shop</a></nav>',
        "<p>Brand new in its box</p>",
        "<p>Make tea in minutes</p>",
        "<aside><h3>Brand</h3><ul><li>Other<li>Acme</ul></aside>",
        "<table><tr><th>Brand</th><th>Model</th></tr><tr><td>Acme</td><td>K</td></tr></table>",
    ],
)
def test_what_is_no_brand(markup):
    yield Example("product", "<h1>Kettle</h1>" + markup + ld(item("Kettle", 1)), brand=None)


@labelled
@pytest.mark.parametrize(
    ("markup", "brand"),
    [
        ("<p>by <a href=/a>Acme</a></p>", "Acme"),
        ("<p>by <a href=/a>Ada</a></p>", None),
        ("<a href=/a>Visit the Acme Store</a>", "Acme"),
        ('<div data-brand="ACME"></div>', "Acme"),
        ('<div data-brand="Acm"></div>', None),
    ],
)
def test_a_brand_that_the_name_bears_out(markup, brand):
    yield Example("product", "<h1>Acme kettle</h1>" + markup + ld(item("Acme kettle", 1)), brand=brand)


@labelled
@pytest.mark.parametrize(
    ("declared", "markup", "brand"),
    [
        ("Example", "", "Example"),
        ("Example", "<p>Brand: Acme</p>", "Acme"),
        ("example.com", "", None),
        ("Does not apply", "", None),
        ("--", "<p>Brand: Acme</p>", "Acme"),
    ],
)
def test_a_template_fills_in_the_shop_or_a_blank_for_the_brand(declared, markup, brand):
    yield Example("product", "<h1>Kettle</h1>" + markup + ld(item("Kettle", 1, brand=declared)), URL, brand=brand)


@pytest.mark.parametrize("declared", ["Steel kettle", URL])
def test_a_name_or_an_address_is_no_sku(declared):
    assert schema.product("<p>SKU: K-1</p>" + ld(item("Steel kettle", 1, sku=declared))).sku == "K-1"


@pytest.mark.parametrize(("value", "state"), [(True, "InStock"), (False, "OutOfStock"), (7, None)])
def test_availability_that_is_no_text(value, state):
    block = {"@type": "Product", "name": "Kettle", "offers": {"price": 1, "availability": value}}
    assert schema.product(ld(block)).availability == state


def test_a_colon_may_be_part_of_a_brand():
    assert schema.product(ld(item("Kettle", 1, brand="Re:Store"))).brand == "Re:Store"


@labelled
@pytest.mark.parametrize(
    ("markup", "field", "value"),
    [
        ("<p>EAN: 4006381333931.</p>", "gtin", "4006381333931"),
        ("<p>EAN: 4006381333932</p>", "gtin", None),
        ("<p>Herstellernummer: AB 123-X</p>", "mpn", "AB 123-X"),
        ("<p>Condition: Pre-owned</p>", "condition", "UsedCondition"),
        ("<p>Артикул: 77-12</p>", "sku", "77-12"),
        ('<b class="product-sku">K-170</b>', "sku", "K-170"),
        ("<p>Ilmoitus: 7654321</p>", "sku", "7654321"),
        ("<p>Use code: SUMMER20</p>", "sku", None),
        ("<p>Code: SUMMER20 for 20% off</p>", "sku", None),
        ("<p>Артикул № <b>K</b>-<b>170</b></p>", "sku", "K-170"),
        ("<p>Acme - Rif. K-170</p>", "sku", "K-170"),
        ("<p>Cod. art. 4711</p>", "sku", "4711"),
        ("<p>(Cód. Item 4711)</p>", "sku", "4711"),
        ("<p>Model: K-170</p>", "sku", "K-170"),
        ("<p>Model: 2020</p>", "sku", None),
        ("<p>Ships in 24 hours</p>", "availability", "InStock"),
        ("<p>Ships in 6 weeks</p>", "availability", None),
        ("<button>Contact seller</button>", "availability", "InStock"),
        ("<p>Produto indisponível no momento</p>", "availability", "OutOfStock"),
        ("<p>Nėra sandėlyje</p>", "availability", "OutOfStock"),
        ("<p>In stock</p>", "availability", "InStock"),
        ("<p>Verfügbarkeit: nicht auf Lager</p><button>Kaufen</button>", "availability", "OutOfStock"),
        ("<button>Add to cart</button>", "availability", "InStock"),
        ("<button disabled>Add to cart</button>", "availability", None),
        ("<p hidden>Sold out</p><button>Add to cart</button>", "availability", "InStock"),
        ('<button class="add-to-cart" disabled>Sold out</button>', "availability", "OutOfStock"),
        ("<p>Tell me when it is back in stock</p>", "availability", None),
        ("<p>Available in three colours</p>", "availability", None),
    ],
)
def test_what_the_page_shows(markup, field, value):
    yield Example("product", "<h1>Kettle</h1>" + markup + ld(item("Kettle", 1)), URL + "-7654321", **{field: value})


@labelled
@pytest.mark.parametrize(
    ("declared", "shown", "sku"),
    [("238440995", "", "4711"), ("238440995", "238440995", "238440995"), ("K-1", "", "K-1")],
)
def test_a_database_key_yields_to_the_code_that_shoppers_see(declared, shown, sku):
    page = f"<h1>Kettle</h1><p>Product code: 4711</p><p>{shown}</p>" + ld(item("Kettle", 1, sku=declared))
    yield Example("product", page, sku=sku)


@pytest.mark.parametrize(
    "markup",
    [
        ld({"@type": "BreadcrumbList", "itemListElement": [
            {"position": 10, "item": {"@id": "/k", "name": "Tea & coffee"}}, {"position": "9", "name": "Home"},
        ]}),
        ld({"@type": "WebPage", "breadcrumb": "Home > Tea & coffee"}),
        '<i itemscope itemtype="http://data-vocabulary.org/Breadcrumb"><b itemprop="title">Home</b></i>'
        '<i itemscope itemtype="http://data-vocabulary.org/Breadcrumb"><b itemprop="title">Tea & coffee</b></i>',
        '<nav aria-label="Breadcrumb"><ol><li><a href="/">Home</a><ul><li>Menu</ul><li>Tea & coffee</ol></nav>',
        '<p class="breadcrumbs">Sie sind hier: <a href="/">Home</a> / <a href="/k">Tea & coffee</a> ›</p>',
        '<body class="breadcrumbs-on"><p id="breadCrumb"><a href="/">Home</a> » Tea & coffee</p>',
    ],
)  # fmt: skip
def test_breadcrumbs(markup):
    page = markup + "<h1>Kettle</h1>"
    assert schema.product(page + ld(item("Kettle", 1))).breadcrumbs == ["Home", "Tea & coffee"]
    assert schema.article(page + ld({"@type": "Article", "headline": "Kettle"})).breadcrumbs == ["Home", "Tea & coffee"]


@pytest.mark.parametrize(
    ("name", "price", "list_price"), [("649997ee9241", Decimal("17.10"), 18), ("5ecbfa59ed51", None, None)]
)
def test_real_pages_whose_metadata_misleads(real_pages, name, price, list_price):
    (page,) = (page for page in real_pages if name in page.name)
    product = schema.product(page.html, base_url=page.url)
    assert (product.price, product.list_price) == (price, list_price)


@labelled
@pytest.mark.parametrize("heading", ["", "<title>Kettle</title><h1>Kettle</h1>"])
@pytest.mark.parametrize(
    "properties",
    [{}, {"aggregateRating": {"ratingValue": 4}}, {"offers": {"@type": "AggregateOffer", "lowPrice": 9}}],
)
def test_a_declared_product_needs_no_more_evidence(heading, properties):
    yield Example("product", heading + ld({"@type": "Product", "name": "Kettle", **properties}), name="Kettle")
    yield Example(
        "product",
        heading + ld({"@type": "Product", "description": "Boils", **properties}),
        price=properties.get("offers", {}).get("lowPrice"),
    )


@labelled
def test_the_product_with_the_pages_title_is_found_among_many():
    others = [item(f"Other{number}", 1) for number in range(8)]
    yield Example(
        "product", "<title>Kettle</title>" + ld([*others, {"@type": "Product", "name": "Kettle"}]), name="Kettle"
    )


def card(name, price):
    return (
        f'<article itemscope itemtype="https://schema.org/Product"><a itemprop=url href="/p/{price}">'
        f'<h2 itemprop=name>{name}</h2></a><b class=price itemprop=price content="{price}">{price} €</b></article>'
    )


MUGS = [item(f"Mug {name}", price, url=f"/p/{price}") for name, price in (("Fox", 11), ("Bear", 14), ("Owl", 9))]
CARDS = "".join(card(mug["name"], mug["offers"]["price"]) for mug in MUGS)


@labelled
@pytest.mark.parametrize(
    "markup",
    [
        CARDS,
        CARDS + ld(MUGS),
        ld(MUGS),
        ld([{key: mug[key] for key in ("@type", "name", "offers")} for mug in MUGS]),
        ld({"@type": "ItemList", "itemListElement": [{"@type": "ListItem", "item": mug} for mug in MUGS]}),
    ],
)
@pytest.mark.parametrize("title", ["Mugs", "Tassen und Becher"])
def test_a_category_has_no_product_and_lists_its_own(title, markup):
    page = f"<title>{title}</title><h1>{title}</h1>{markup}"
    yield Example("product", page, "https://example.com/8-mugs")
    listed = schema.products(page, base_url="https://example.com/8-mugs")
    assert [(each.name, each.price) for each in listed] == [("Mug Fox", 11), ("Mug Bear", 14), ("Mug Owl", 9)]


@labelled
@pytest.mark.parametrize(
    "others",
    [
        ld({"@type": "Article", "headline": "Steel kettle"}),
        ld({"@type": "Article", "headline": "Steel kettle"}) + meta(("og:type", "article")),
        ld({"@type": "Recipe", "name": "Tea"}),
        ld(item("Toaster", 30), item("Mug", 4), item("Pan", 12)),
    ],
)
def test_other_declarations_leave_a_page_the_product_that_it_names(others):
    page = "<title>Steel kettle | Shop</title><h1>Steel kettle</h1>" + ld(item("Steel kettle", 19)) + others
    yield Example("product", page, price="19")


@labelled
def test_a_page_that_scripts_will_draw_has_the_product_that_it_declares():
    yield Example("product", '<title>Acme Shop</title><div id="app"></div>' + ld(item("Steel kettle", 19)), price="19")


@labelled
@pytest.mark.parametrize("shown", ["", "<p>Item number</p>", "<p>Enter a SKU to search</p>"])
def test_a_declared_number_stands_where_the_page_shows_no_other_code(shown):
    yield Example("product", f"<h1>Kettle</h1>{shown}" + ld(item("Kettle", 19, sku="145307")), sku="145307")


@labelled
@pytest.mark.parametrize("shown", ["<p>Price: €60.00</p><h1>Mug</h1>", '<h1>Mug</h1><p class="price">€60.00</p>'])
def test_an_offer_that_is_shown_goes_before_an_opengraph_price_that_is_not(shown):
    net = meta(("product:price:amount", "50.00"))
    yield Example("product", net + shown + ld(item("Mug", "60.00")), price="60.00")


@labelled
def test_a_quantity_does_not_replace_the_declared_price():
    tiers = '<li><span class="price">1–9</span> <span>20</span><li><span class="price">10–49</span> <span>15.00</span>'
    yield Example("product", meta(("product:price:amount", "20")) + f"<h1>Tee</h1><ul>{tiers}</ul>", price="20")


@labelled
def test_a_hidden_notice_does_not_overrule_a_buy_button():
    notice = '<div style="display: none"><div class="outofstock"><span>Out of Stock</span> Sorry.</div></div>'
    page = f'<h1>Bag</h1><p class="price">£105.00</p><form>{notice}<button>Add to bag</button></form>'
    yield Example("product", page, availability="InStock")


def test_products_have_only_their_own_markup():
    group = {"@type": "ProductGroup", "name": "Kettle", "brand": "Acme", "hasVariant": [item("S", 1), item("L", 2)]}
    page = meta(("og:image", "/shop.jpg")) + ld(group, item("Mug", 3, sku="M", image="m.jpg"), {"@type": "Product"})
    kettle, mug = schema.products(page, base_url=URL)
    assert (kettle.brand, kettle.price, len(kettle.offers), kettle.image) == ("Acme", 1, 2, None)
    assert (mug.sku, mug.images, mug.sources["price"]) == ("M", ["https://example.com/shop/m.jpg"], "json_ld")
    assert schema.products("<h1>Nothing</h1>") == []


@pytest.mark.parametrize("name", ["$brandname", "${brand}", "{{ product.vendor }}", "%%brand%%", "{$item->maker}"])
def test_a_templates_variable_is_no_value(name):
    found = schema.product(ld(item("Kettle", 1, brand=name, sku=name, description=name)))
    assert (found.brand, found.sku, found.description) == (None, None, None)


@pytest.mark.parametrize(
    "other",
    [
        {"@type": "Demand", "price": 299},
        {"price": 299, "businessFunction": "http://purl.org/goodrelations/v1#LeaseOut"},
        {"price": 299, "businessFunction": {"@id": "gr:Buy"}},
        {"price": 299, "validThrough": "2020-01-01"},
    ],
)
def test_an_offer_that_does_not_sell_gives_no_price(other):
    assert schema.product(ld({"@type": "Product", "offers": [other, {"price": 30000}]})).price == 30000


@pytest.mark.parametrize("year", [2001, 2399])
@pytest.mark.parametrize(
    ("rest", "starts", "price"),
    [
        ("", False, 299),
        ("", True, 300),
        (meta(("og:updated_time", "YEAR-07-01")), False, 300),
        (ld({"@type": "WebPage", "dateModified": "YEAR-07-01"}), False, 300),
        (ld({"@type": "WebPage", "dateModified": "YEAR-06-30"}), False, 299),
        ("<p class=price>$300.00</p>", False, 300),
        ("<p class=price>$299.00</p>", True, 299),
    ],
)
def test_the_page_and_not_the_clock_says_whether_a_price_has_ended(year, rest, starts, price):
    first = {**priced(299, "SalePrice"), "validThrough": "YEAR-06-30"}
    second = {"price": 300, "validThrough": "YEAR-12-31"} | ({"validFrom": "YEAR-07-01"} if starts else {})
    for offers in ([first | {"@type": "Offer"}, second], {"priceSpecification": [first, second]}):
        page = ld({"@type": "Product", "name": "Van", "offers": offers}) + f"<h1>Van</h1>{rest}"
        assert schema.product(page.replace("YEAR", str(year))).price == price


def test_the_callers_decimal_context_changes_nothing():
    with localcontext(Context(prec=3)):
        assert schema.read_price("1234万5678円") == (12345678, "JPY")
        page = ld(item("Van", "12990.499")) + "<h1>Van</h1><p class=price>$12,990.50</p>"
        assert schema.product(page).price == Decimal("12990.50")


@pytest.mark.parametrize("sku", ["K-170", "145307", "KETTLE-STEEL-170-EU"])
def test_a_declared_sku_that_nothing_opposes_is_likely(sku):
    assert schema.product(ld(item("Kettle", 19, sku=sku)) + "<h1>Kettle</h1>").confidence["sku"] > 0.75


def test_a_variants_declared_sku_is_given_although_in_doubt():
    found = schema.product(ld(item("Kettle", 19, sku="84512-40-3")), base_url="https://example.com/p/84512")
    assert found.sku == "84512-40-3" and found.confidence["sku"] < 0.5


@pytest.mark.parametrize("price", ["19.990", "1.799"])
def test_the_point_of_a_declared_price_is_decimal_in_any_locale(price):
    for page in (ld(item("Kettle", price)), meta(("product:price:amount", price))):
        assert schema.product(page, locale="de-DE").price == Decimal(price)


@pytest.mark.parametrize(
    ("state", "markup"),
    [
        ("InStock", "<p class=stock>Sold out</p>"),
        ("InStock", "<p>Nicht auf Lager</p><button disabled>In den Warenkorb</button>"),
        ("InStock", "<p>Out of stock</p><button>Add to cart</button>"),
        ("OutOfStock", "<p>En stock</p><button>Ajouter au panier</button>"),
    ],
)
@pytest.mark.parametrize("is_repeated", [False, True])
def test_a_stock_that_the_page_contradicts_is_not_sure(state, markup, is_repeated):
    block = {"@type": "Product", "name": "Kettle", "offers": {"price": 5, "availability": state}}
    page = (
        ld(block)
        + meta(("product:availability", state)) * is_repeated
        + f"<h1>Kettle</h1><p class=price>$5</p>{markup}"
    )
    assert schema.product(page).confidence["availability"] < 0.9


@labelled
@pytest.mark.parametrize("state", ["OutOfStock", "SoldOut", "PreOrder"])
@pytest.mark.parametrize("markup", ["", "<p class=price>$5</p><button>Add to cart</button>"])
def test_a_buy_button_alone_does_not_overrule_the_declared_stock(state, markup):
    block = {"@type": "Product", "name": "Kettle", "offers": {"price": 5, "availability": state}}
    yield Example("product", f"{ld(block)}<h1>Kettle</h1>{markup}", availability=state)


@pytest.mark.parametrize(
    ("markup", "rating", "count"),
    [
        ('<div class="rating" aria-label="4.5 out of 5 stars"></div><a href="#r">38 reviews</a>', 4.5, 38),
        ('<p class="product-rating"><b>4,7</b> <span>(1.204)</span></p>', 4.7, 1204),
        ("<p>4,2 von 5 Sternen bei 12 Bewertungen</p>", 4.2, 12),
        ('<div class="stars" data-rating="3.8"></div>', 3.8, None),
        ("<p>Image 1 of 5</p>", None, None),
        ('<div class="related"><p class="rating">4.9 / 5</p></div>', None, None),
    ],
)
def test_a_rating_that_is_only_shown(markup, rating, count):
    found = schema.product(f"<h1>Kettle</h1>{markup}" + ld(item("Kettle", 1)))
    assert (found.rating, found.review_count) == (rating, count)


@pytest.mark.parametrize(
    "markup",
    [
        '<div class="gallery"><img src="/blank.gif" data-src="/k.jpg"></div>',
        '<img src="/delivery.jpg"><img src="/k.jpg" alt="Steel kettle">',
        '<img src="/visa.png" width="40" height="20"><img src="/k.jpg">',
    ],
)
def test_an_image_that_is_only_shown(markup):
    page = f'<header><img src="/logo.png"></header><main>{markup}<h1>Steel kettle</h1></main>' + ld(
        item("Steel kettle", 1)
    )
    found = schema.product(page, base_url=URL)
    assert (found.image, found.images) == ("https://example.com/k.jpg", ["https://example.com/k.jpg"])
