"""The price that a page shows, among all the other amounts round it."""

import json
from decimal import Decimal

import pytest

from tests.support.summary_examples import Example, labelled
from turbohtml_lexbor import schema

BUTTON = '<button class="add-to-cart">+</button>'


def shop(markup, language="en", button=BUTTON, head=""):
    return f'<html lang="{language}"><title>Oak stool</title>{head}<main><h1>Oak stool</h1>{markup}{button}</main>'


def declared(price, **more):
    block = {"@type": "Product", "name": "Oak stool", "offers": {"price": price, **more}}
    return f'<script type="application/ld+json">{json.dumps(block)}</script>'


def tag(text):
    return f'<div class="price">{text}</div>'


def priced(page, price, list_price=None):
    return Example("product", page, price=price, list_price=list_price)


@labelled
@pytest.mark.parametrize(
    ("markup", "price"),
    [
        (tag("129<sup>90</sup> €"), "129.90"),
        (tag("$129<sup>90</sup>"), "129.90"),
        (tag("<sup>$</sup>129<sup>.90</sup>"), "129.90"),
        (tag("129,<sup>90</sup>&nbsp;zł"), "129.90"),
        (tag("1.299<sup>90</sup> lei"), "1299.90"),
        (tag("1 299<small>90</small> Kč"), "1299.90"),
        (tag("$1,299<sup>90</sup>"), "1299.90"),
        (tag("129<sup>€90</sup>"), "129.90"),
        (tag("129<sup>€</sup><sup>90</sup>"), "129.90"),
        (tag("129€90"), "129.90"),
        (tag("129<span>90</span> €"), "129.90"),
        (tag("129 zł 90 gr"), "129.90"),
        (tag("129 руб. 90 коп."), "129.90"),
        (tag("129:90 kr"), "129.90"),
        (tag("<span>£</span> <span>129</span> <span>90</span>"), "129.90"),
        (tag("<span>129</span> <span>,</span> <span>90</span> <span>€</span>"), "129.90"),
        (tag('<div>$</div><div class="whole">129</div><div class="fraction">90</div>'), "129.90"),
        (tag("R$ <b>1</b><b>.</b><b>299</b><b>,</b><b>90</b>"), "1299.90"),
        (tag("$129<!-- -->.<!-- -->90"), "129.90"),
        (tag("$129⁹⁰"), "129.90"),
        (tag("KWD 12<sup>500</sup>"), "12.500"),
        (tag("129<sup>,-</sup> kr"), "129"),
        (tag("129<sup>:-</sup>"), "129"),
        (tag("$129<sup>1</sup>"), "129"),
        (tag("$129.90<sup>12</sup>"), "129.90"),
        (tag("<span>$129</span> <span>12</span> reviews"), "129"),
        (tag("<span>$129</span><span>20% off</span>"), "129"),
        (tag("<span>$27.49</span><span aria-hidden><i>$</i><i>27<i>.</i></i><i>49</i></span>"), "27.49"),
        ("<p>€ 43<sup>75</sup></p>", "43.75"),
    ],
)
def test_an_amount_in_pieces(markup, price):
    yield priced(shop(markup), price)


@labelled
@pytest.mark.parametrize(
    "markup",
    [
        tag("Was $80.00 Now $60.00"),
        tag("Now $60.00, was $80.00"),
        tag("$60.00 (RRP $80.00)"),
        tag("$80.00 MSRP") + tag("$60.00"),
        tag("UVP 80,00 €") + tag("60,00 €"),
        tag("statt 80,00 € nur 60,00 €"),
        tag("60,00 € au lieu de 80,00 €"),
        tag("Prix conseillé : 80,00 €") + tag("60,00 €"),
        tag("Antes 80,00 € Ahora 60,00 €"),
        tag("De R$ 80,00 por R$ 60,00"),
        tag("Van € 80,00 voor € 60,00"),
        tag("Původní cena 80,00 Kč") + tag("60,00 Kč"),
        tag("Старая цена: 80,00 ₽") + tag("Цена: 60,00 ₽"),
        tag("原价 ¥80.00 现价 ¥60.00"),
        tag("<del>$80.00</del> <ins>$60.00</ins>"),
        tag("<s>80<sup>00</sup> €</s>60<sup>00</sup> €"),
        tag('<i style="text-decoration: line-through">$80.00</i><i>$60.00</i>'),
        tag('<i class="line-through">$80.00</i><i>$60.00</i>'),
        tag("<i>$80.00</i> <i>-25%</i> <i>$60.00</i>"),
        '<b class="oldPrice">$80.00</b><b class="price">$60.00</b>',
        '<b class="price--compare">$80.00</b><b class="price">$60.00</b>',
        '<b class="regular-price">$80.00</b><b class="special-price">$60.00</b>',
        "<dl><dt>List price</dt><dd>$80.00</dd><dt>Price</dt><dd>$60.00</dd></dl>",
        "<table><tr><td>RRP:<td>£80.00<tr><td>You save:<td>£20.00<tr><td>Price:<td>£60.00</table>",
        tag("Regular price $80.00") + tag("Sale price $60.00"),
    ],
)
def test_a_former_price_is_the_list_price(markup):
    yield priced(shop(markup), "60.00", "80.00")


@labelled
@pytest.mark.parametrize("dash", [",-", ":-", ".–"])
def test_a_dash_for_the_cents_makes_a_number_money(dash):
    yield priced(shop(tag(f"Førpris 499{dash} <b>349{dash}</b>"), "nb"), "349", "499")


OTHER_AMOUNTS = [
    "Free shipping on orders over $50",
    "Free delivery over £50",
    "Spend $50 for free shipping",
    "Versandkostenfrei ab 50 €",
    "Ab 50 € versandkostenfrei",
    "Livraison offerte dès 50 €",
    "Envío gratis a partir de 50 €",
    "Spedizione gratuita sopra i 50 €",
    "Gratis verzending vanaf € 50",
    "Darmowa dostawa od 50 zł",
    "Fri frakt över 499 kr",
    "Бесплатная доставка от 5000 ₽",
    "5,000円以上で送料無料",
    "满99元包邮",
    "Shipping: $4.99",
    "+ 4,99 € Versand",
    "$4.99 delivery",
    "$5.00/mo",
    "From $5.00 per month",
    "or 4 interest-free payments of $15.00",
    "4 x 15,00 €",
    "12x de R$ 5,00 sem juros",
    "ab 5,00 € mtl.",
    "Monatliche Rate: 5,00 €",
    "dès 5,00 €/mois",
    "12 cuotas de $5.00",
    "Rata od 5,00 zł",
    "от 500 ₽/мес",
    "月々500円",
    "Save $20.00",
    "$20 off",
    "Sie sparen 20,00 €",
    "zzgl. 0,25 € Pfand",
    "RRP £50.00",
    "150 TL ve üzeri kargo bedava",
    "Gratis ab 29 €",
    "VAT: £10.00",
    "DPH 21%: 104 Kč",
    "Garantieverlängerung 19,99 €",
    "Uw voordeel € 20,00",
    "4 платежа по 500 ₽",
    "월 5,000원",
    "月 3,000円",
    "Vanha hinta 50,00 €",
]
LAST_RESORTS = [
    "24,00 €/kg",
    "(24,00 € / 100 g)",
    "$2.40 per lb",
    "Grundpreis: 24,00 €",
    "1 kg = 24,00 €",
    "24,00 € le kg",
    "240 ₽/кг",
    "£50.00 ex. VAT",
    "Excl. VAT: £50.00",
    "50,00 € HT",
    "50,00 zł netto",
    "50,00 € zzgl. MwSt.",
    "€ 50,00 excl. btw",
    "50,00 € + IVA",
    "Member price $50.00",
    "Used from $50.00",
    "50,00 € zzgl. 19 % MwSt.",
    "Cena s kódem 500 Kč",
    "Prix fidélité 50,00 €",
]


@labelled
@pytest.mark.parametrize("other", OTHER_AMOUNTS + LAST_RESORTS)
@pytest.mark.parametrize("layout", ['<p class="price">{}</p><p class="price">{}</p>', "<p>{}</p><p>{}</p>"])
def test_another_amount_is_not_the_price(other, layout):
    for pair in (other, "60.00 USD"), ("60.00 USD", other):
        yield priced(shop(layout.format(*pair)), "60.00")


@labelled
@pytest.mark.parametrize("other", OTHER_AMOUNTS)
def test_no_price_is_better_than_another_amount(other):
    yield Example("product", shop(tag(other), head=declared(None)), price=None)


@labelled
@pytest.mark.parametrize(
    "markup",
    [
        tag("2 for $60.00"),
        tag("3 Stück für 60,00 €"),
        tag("$60.00 (20% off)"),
        tag("-20% $60.00"),
        tag("Save 20%: now $60.00"),
        tag("$60.00 + free shipping"),
        tag("$60.00 or $5.00/month"),
        tag("$60.00 or 4 payments of $15.00"),
        tag("60,00 € inkl. MwSt., zzgl. 4,90 € Versand"),
        tag("60,00 € inkl. MwSt. zzgl. Versandkosten"),
        tag("60,00 € (24,00 €/kg)"),
        tag("50,00 € HT 60,00 € TTC"),
        tag("bez DPH 50,00 € s DPH 60,00 €"),
        tag("<span>£50.00 <i>ex VAT</i></span> <span>£60.00 <i>inc VAT</i></span>"),
        tag("$60.00 – $90.00"),
        tag("$60.00-$90.00"),
        tag("60,00 - 90,00 €"),
        tag("From $60.00"),
        '<p class="retail-price">£60.00</p>' + tag("£50.00 ex VAT"),
        tag("Regular price $60.00"),
        tag("£60.00 per metre"),
        tag("$60.00 Save $20.00"),
        tag("60.00"),
        tag("Price: 60.00"),
        tag("250g € 60,00"),
        tag("MRP: ₹60.00"),
        tag("Lowest price: $60.00"),
        tag("Price after discount: $60.00"),
        tag("Preis inkl. Versand: 60,00 €"),
        tag("60,00 € Livraison 24h"),
        tag("$60.00 <span>Shipping calculated at checkout</span>"),
        tag("<span>60,00 €</span><span>-20,00 €</span>"),
        tag("<span>$60.00</span><span class=discount>$20.00</span>"),
        "<p><b>60,00 EUR</b> inkl. 19% MwSt. zzgl. Versand, Lieferzeit 3-4 Tage ab Lager</p>",
        "<table><tr><td>1-9<td class=price>$60.00<tr><td>10-49<td class=price>$55.00</table>",
        "<div><p>Free shipping</p><p>$60.00</p></div>",
        "<div><p>$5.00</p><p>per month</p></div><p>$60.00</p>",
        "<dl><dt>Delivery</dt><dd>$5.00</dd><dt>Price</dt><dd>$60.00</dd></dl>",
        '<p class="price" hidden>$50.00</p>' + tag("$60.00"),
        '<p class="shipping-price">$5.00</p>' + tag("$60.00"),
        "<p>Our critic would pay $500 for one as good as this.</p>" + tag("$60.00"),
        "<p>Well made.</p>" * 500 + tag("$60.00"),
        '<div class="related"><a href="/b">Bench</a><b class="price">$90.00</b></div>' + tag("$60.00"),
        '<ul><li><a href="/b">Bench</a> <b class="price">$90.00</b></ul>' + tag("$60.00"),
        '<a href="/b"><img src="b.png"><b class="price">$90.00</b></a>' + tag("$60.00"),
        '<aside><b class="price">$60.00</b></aside>',
        *(f'<div class="{name}">{tag("$60.00")}</div>' for name in ("gold", "font-bold", "holder", "wash", "offer")),
        *(f'<div class="{name}">{tag("$60.00")}</div>' for name in ("has-savings", "unit-card", "md:hidden")),
    ],
)
def test_the_price_among_its_remarks(markup):
    yield priced(shop(markup), "60.00")


@labelled
@pytest.mark.parametrize(
    "button",
    [
        "<button>Add to basket</button>",
        "<button><span>In den Warenkorb</span></button>",
        '<input type="submit" value="Ajouter au panier">',
        '<a href="/cart?add=1">Comprar</a>',
        '<div role="button">カートに入れる</div>',
        '<button id="addToCart"><svg></svg></button>',
        "<p>Item number: 4711</p>",
        "<button>Заказать</button>",
        '<div class="cta">Add to basket</div>',
        '<input type="image" src="/i/add_to_cart.gif">',
        '<a href="/message">Contact seller</a>',
        '<a href="/out/1">Zum Shop</a>',
    ],
)
def test_what_shows_that_a_thing_is_for_sale(button):
    yield priced(shop(tag("$60.00"), button=button), 60)


CARD = '<div class="card"><h2>{}</h2><b class="price">$9.00</b><button>Add to cart</button></div>'


@labelled
@pytest.mark.parametrize(
    "page",
    [
        shop(tag("$60.00"), button="<button>Subscribe</button>"),
        shop(tag("$60.00"), button="<p>Tell us what you would add to cart and why you would want to buy it.</p>"),
        shop(CARD.format("Bench") + CARD.format("Table"), button=""),
        shop("<section><h2>You may also like</h2>" + tag("$9.00") + BUTTON + "</section>", button=""),
        "<h1>Ihr Warenkorb (1)</h1>" + tag("9,00 €") + "<button>Jetzt kaufen</button>",
    ],
)
def test_a_page_that_sells_no_one_thing(page):
    yield Example("product", page)


@labelled
@pytest.mark.parametrize(
    ("title", "other"),
    [
        ("Woodshop: fine furniture", '<h1><a href="/">Woodshop</a></h1>'),
        ("Oak stool", '<ul><li><a href="/bench"><h1>Oak bench</h1><b class=price>$90.00</b></a></ul>'),
    ],
)
def test_an_h1_that_leads_elsewhere_is_not_the_name(title, other):
    page = f'<title>{title}</title>{other}<div><h2 class="product-name">Oak stool</h2>{tag("$60.00")}{BUTTON}</div>'
    yield priced(page, 60)


@labelled
def test_a_slogan_is_not_the_name():
    page = f'<title>Fine furniture</title><h2 class="product-name">Oak stool</h2>{tag("$60.00")}{BUTTON}'
    yield Example("product", page, name="Oak stool")


@labelled
@pytest.mark.parametrize("text", ["Цена: 60", "60 <span class=rub>a</span>"])
def test_a_whole_price_whose_sign_a_font_draws(text):
    yield priced(shop(tag(text)), 60)


@pytest.mark.parametrize(("label", "price"), [("Price", 60), ("Shipping", None)])
def test_a_price_on_a_twitter_card(label, price):
    head = f'<meta name="twitter:label1" content="{label}"><meta name="twitter:data1" content="$60.00 USD">'
    assert schema.product(shop("", head=head + declared(None))).price == price


def test_the_name_need_not_be_in_an_h1():
    page = "<title>Oak stool</title><header><h1>Woodshop</h1><b class=price>$0.00</b></header><div><h2>Oak stool</h2>"
    assert schema.product(page + tag("$60.00") + BUTTON).price == 60


@labelled
@pytest.mark.parametrize(
    ("price", "markup", "expected"),
    [
        ("60.00", tag("<del>$80.00</del> $60.00"), ("60.00", "80.00")),
        ("80.00", tag("<del>$80.00</del> $60.00"), ("60.00", "80.00")),
        ("80.00", tag("$80.00") + tag("Member price $60.00"), ("80.00", None)),
        ("80.00", tag("<del>$80.00</del>"), ("80.00", None)),
        ("80.00", tag("$60.00"), ("80.00", None)),
        ("12990", tag("$129.90"), ("129.90", None)),
        ("1.299", tag("1.299 €"), ("1299", None)),
        ("0", tag("$60.00"), ("60.00", None)),
        ("0", tag("Price on request"), (None, None)),
        ("0", "", (None, None)),
        ("0", tag("Free"), ("0", None)),
        ("0.00", tag("$0.00"), ("0.00", None)),
    ],
)
def test_a_declared_price_is_held_against_the_page(price, markup, expected):
    yield priced(shop(markup, head=declared(price)), *expected)


@pytest.mark.parametrize(
    "markup",
    [
        '<div itemscope itemtype="https://schema.org/Product"><h1 itemprop="name">Stool</h1><p itemprop="offers" '
        'itemscope itemtype="https://schema.org/Offer"><span itemprop="price">129<sup>90</sup></span> €',
        '<div itemscope itemtype="https://schema.org/Product"><b itemprop="name">Stool</b><p itemprop="offers" '
        'itemscope itemtype="https://schema.org/Offer"><span itemprop="price">129<sup>90</sup></span>',
        '<div vocab="https://schema.org/" typeof="Product"><h1 property="name">Stool</h1><p property="offers" '
        'typeof="Offer"><span property="price">129<sup>90</sup></span>',
        '<div class="h-product"><h1 class="p-name">Stool</h1><span class="p-price">€129<sup>90</sup></span>',
    ],
)
def test_cents_in_a_sup_in_the_metadata(markup):
    product = schema.product(markup)
    assert [product.price, product.offers[0].price] == [Decimal("129.90")] * 2


@labelled
@pytest.mark.parametrize(
    ("text", "language", "locale", "expected"),
    [
        ("$60", "en-CA", None, (60, "CAD")),
        ("$60", "en", None, (60, None)),
        ("$60", "en", "en-CA", (60, "CAD")),
        ("$60.00 AUD", "en", "en-CA", (60, "AUD")),
        ("599 kr", "sv", None, (599, "SEK")),
        ("599,- Kč", "cs", None, (599, "CZK")),
        ("1.250 €", "en", "de-DE", (1250, "EUR")),
        ("$1.250", "en", "en-US", (Decimal("1.25"), "USD")),
        ("٢٤٥ د.إ", "ar", None, (245, "AED")),
        ("Rp 150.000", "id", None, (150000, "IDR")),
        ("Rs. 1,23,456", "en-IN", None, (123456, "INR")),
        ("1,980円(税込)", "ja", None, (1980, "JPY")),
        ("CHF 1'250.50", "de-CH", None, (Decimal("1250.50"), "CHF")),
        ("60 euros", "fr", None, (60, "EUR")),
    ],
)
def test_currencies(text, language, locale, expected):
    for markup in tag(text), f"<p>{text}</p>":
        yield Example("product", shop(markup, language), None, locale, price=expected[0], currency=expected[1])


# Price boxes in the shapes that shop systems' templates give them.
TEMPLATES = [
    '<div class="price price--on-sale"><div class="price__regular"><span class="visually-hidden">Regular price</span> '
    '<span class="price-item price-item--regular">$60.00 USD</span></div><div class="price__sale"><span>Regular price'
    '</span> <span><s class="price-item price-item--regular">$80.00 USD</s></span> <span>Sale price</span> <span '
    'class="price-item price-item--sale">$60.00 USD</span></div>'
    '<small class="unit-price hidden">Unit price / per</small>'
    "<span>Sale</span> <span>Sold out</span></div>",
    '<p class="price"><del><span class="amount"><bdi><span>£</span>80.00</bdi></span></del> <span class="sr">Original '
    'price was: £80.00.</span><ins><span class="amount"><bdi><span>£</span>60.00</bdi></span></ins><span class="sr">'
    "Current price is: £60.00.</span></p>",
    '<div class="price-box price-final_price"><span class="special-price">'
    '<span class="price-label">Special Price</span> '
    '<span class="price">$60.00</span></span> <span class="old-price"><span class="price-container price-final_price">'
    '<span class="price-label">Regular Price</span> <span class="price">$80.00</span></span></span></div>',
    '<div class="product-prices"><div class="product-discount"><span class="regular-price">80,00 €</span></div><div '
    'class="product-price has-discount"><div class="current-price"><span>60,00 €</span> <span class="discount">'
    'Économisez 25%</span></div></div><div class="tax-shipping-delivery-label">TTC</div></div>',
    '<p class="product-detail-price with-list-price">60,00 €* <span class="list-price-badge">%</span> <span class='
    '"list-price-price">80,00 €*</span> <span>(25% gespart)</span></p><div class="price-unit">Inhalt: 0.5 Liter '
    "(120,00 €* / 1 Liter)</div>",
    '<ul class="list-unstyled"><li><span style="text-decoration: line-through;">$80.00</span></li><li><h2>$60.00</h2>'
    "</li><li>Ex Tax: $50.00</li><li>Price in reward points: 400</li><li>10 or more $55.00</li></ul>",
    '<div class="price-section rrp-price--withoutTax">MSRP: <span class="price price--rrp">$80.00</span></div><div '
    'class="price-section"><span class="price-now-label">Now:</span> '
    '<span class="price price--withoutTax">$60.00</span>'
    '</div><div class="price-section price-section--saving">(You save <span class="price">$20.00</span>)</div>',
    '<div><span class="savingsPercentage">-25%</span><span class="a-price"><span>$60.00</span><span aria-hidden="true">'
    '<span>$</span><span>60<span>.</span></span><span class="a-price-fraction">00</span></span></span></div><div>List '
    'Price: <span class="a-price"><span>$80.00</span><span aria-hidden="true">$80.00</span></span></div>',
    '<div class="css-1x2y"><span class="css-9a">60,00 €</span><span class="css-3b">80,00 €</span>'
    "<span>-25 %</span></div>",
    '<div class="price-wrap"><p>Meilleur prix</p><p class="old">80,00 €</p><p>60,00 €</p>'
    "<p>dont 0,50 € d'éco-part.</p>"
    "<p>ou payez en 4 fois 15,00 €</p></div>",
]


@labelled
@pytest.mark.parametrize("markup", TEMPLATES)
@pytest.mark.parametrize("head", ["", declared("60.00")])
def test_the_price_boxes_of_shop_systems(markup, head):
    yield priced(shop(markup, head=head), "60.00", "80.00")


def test_a_price_declared_without_tax_yields_to_the_one_that_is_paid():
    product = schema.product(shop(tag("50,00 € bez DPH") + tag("60,00 € s DPH"), head=declared("50.00")))
    assert (product.price, product.list_price, product.sources["price"]) == (60, None, "html")
    assert schema.product(shop(tag("50,00 € bez DPH"), head=declared("50.00"))).sources["price"] == "json_ld"


def opengraph(price):
    return f'<meta property="product:price:amount" content="{price}">'


@labelled
@pytest.mark.parametrize("declare", [declared, opengraph, lambda price: declared(price) + opengraph(price)])
@pytest.mark.parametrize(
    ("price", "markup", "expected"),
    [
        ("16.80", tag("19,99 €"), ("19.99", None)),
        ("41.6600", tag("£49.99") + "<p><del>£60.00</del></p>", ("49.99", "60.00")),
        ("36.53", "<p>40.00 €</p><p>Brez DDV: 36.53 €</p>", ("40.00", None)),
        ("80.00", tag("<s>80,00 €</s> <b class=saving>60,00 €</b>"), ("60.00", "80.00")),
        ("12.345001", tag("12,35 zł"), ("12.35", None)),
    ],
)
def test_the_page_corrects_a_price_without_tax_before_a_sale_or_unrounded(declare, price, markup, expected):
    yield priced(shop(markup, head=declare(price)), *expected)


@pytest.mark.parametrize("head", [declared("80.00"), opengraph("80.00"), declared("80.00") + opengraph("80.00")])
@pytest.mark.parametrize("markup", [tag("$60.00"), "<p>$60.00</p>", "<p>Preis: 95,00 €</p>", tag("Now £9")])
def test_a_price_that_the_page_contradicts_is_not_sure(head, markup):
    assert schema.product(shop(markup, head=head)).confidence["price"] < 0.9
    assert schema.product(shop(tag("$80.00"), head=head)).confidence["price"] >= 0.9


@labelled
@pytest.mark.parametrize(
    ("head", "url", "currency"),
    [
        ("", "https://shop.example.com.au/stool", "AUD"),
        ("", "https://shop.example/en-ca/stool", "CAD"),
        ('<meta property="og:locale" content="en_NZ">', "https://shop.example/stool", "NZD"),
        ('<meta property="og:locale" content="en_US">', "https://shop.example/stool", "USD"),
        ('<meta property="og:locale" content="en_US">', "https://shop.example.ca/stool", "CAD"),
        ('<meta property="og:locale" content="es_MX">', "https://shop.example.com/stool", "MXN"),
        ('<script>var shop = {"currency": "SGD"}</script>', "https://shop.example.com/stool", "SGD"),
        ("", "https://shop.example.de/stool", None),
        ("", "https://shop.example/stool", None),
    ],
)
def test_a_bare_dollar_is_that_of_the_shops_country(head, url, currency):
    yield Example("product", shop(tag("$60.00"), head=head), url, price=60, currency=currency)


@labelled
@pytest.mark.parametrize(
    "script",
    [
        '<script>window.__STATE__ = {product: {title: "Oak stool", price: 60.5}, other: {title: "Bench", price: 9}}',
        '<script>dataLayer.push({"ecommerce": {"items": [{"name": "Oak stool", "price": "60.50"}]}})',
        '<script type="application/json" id="p">{"name": "Oak stool", "prices": {"was": 80, "current": 60.5}}',
    ],
)
def test_a_price_that_only_a_script_has(script):
    yield priced(shop("", head=f'<meta property="og:type" content="product">{script}</script>'), Decimal("60.5"))


@labelled
@pytest.mark.parametrize(
    "markup",
    [
        "<p class=stock>Sold out</p>",
        "<p>Ausverkauft</p><p>Art.-Nr. 4711</p>",
        '<button class="add-to-cart" disabled>Rupture de stock</button>',
        "<p>Out of stock</p><button>Notify me when available</button>",
    ],
)
def test_a_sold_out_product_with_no_price(markup):
    yield Example("product", shop(markup, button=""), name="Oak stool", price=None, availability="OutOfStock")


@labelled
def test_a_sold_out_concert_is_no_product_and_a_price_is_no_stock():
    yield Example("product", "<h1>Autumn concert</h1><p>Sold out</p><p>The choir sings at eight.</p>")
    yield Example("product", shop(tag("$60.00"), button="", head=declared("60")), availability=None)
