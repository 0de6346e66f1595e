"""The outline of what a page shows, and the work that the summaries do on pages made to be slow."""

import sys

import pytest

import turbohtml_lexbor as turbohtml
from tests.support.markup import ld, meta
from turbohtml_lexbor import schema
from turbohtml_lexbor._summaries.page import PageView
from turbohtml_lexbor._summaries.visible import marks
from turbohtml_lexbor._summaries.visible.phrases import Phrases


def outline(html):
    return PageView(html, None, None, None).visible


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("above-the-fold golden older", []),
        ("is_old isOld OLD2", ["old", "Old", "OLD"]),
        ("Add-to-Cart addtocart add to\ncart", ["Add-to-Cart", "addtocart"]),
        ("Grundpreis Preise Zutatenliste", ["preis", "Zutat"]),
        ("é主材料 5€/kg ΤΙΜΉΣ", ["材料", "/kg", "ΤΙΜΉΣ"]),
        ("not old \ud800 old", ["old"]),
    ],
)
def test_phrases_match_whole_words(text, found):
    phrases = Phrases({1: "old, add to cart, *preis, zutat*, 材料, /kg, τιμής", 0: "not old"})
    assert [text[start:end] for _, start, end in phrases.search(text)] == found


@pytest.mark.parametrize("lead", ["", "x" * 61 + "-", "é" * 31 + "-", "x" * 127 + "_"])
@pytest.mark.parametrize("name", ["price", "Preis", "salePrice", "endpreis", "preco2"])
def test_a_phrase_is_found_anywhere_in_a_class(lead, name):
    visible = PageView(f'<p class="{lead}{name}">', None, None, None, rules=marks.SHOP).visible
    assert [element.tag for element in visible.elements(marks.PRICE)] == ["p"]


def test_the_flat_text():
    visible = outline(
        "<title>No</title><h1>A \n<b> b</b>c</h1><p>1&nbsp;200,50<sup>9&shy;9</sup><br>x<script>no</script>"
        '<select><option>no</select><input type="submit" value="Buy"><input value="no">'
    )
    assert visible.raw_text(0, visible.size) == "\nA b\x1fc\n1 200,50\x1f99\nx\nBuy\n"
    assert [line.text for line in visible.lines()] == ["A bc", "1 200,5099", "x", "Buy"]
    assert [(number.text, number.element.tag) for number in visible.numbers()] == [("1 200,50", "p"), ("99", "sup")]


def test_marks_pass_down_except_from_what_holds_the_heading():
    visible = outline('<div class="sidebar-layout"><h1>A</h1><p>b</p><aside><p>c</p></aside><p class="has-sidebar">d')
    assert [element.text for element in visible.elements(marks.PARAGRAPH, outside=marks.ASIDE)] == ["b", "d"]
    assert [span.text for span in visible.find(Phrases({1: "b, c, d"}), marks.ASIDE)] == ["b", "d"]


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<nav>a<ul><li>menu</ul>b</nav><ul><li>c</ul>", "a b c"),
        ("<div class=related>other</div>a<dialog>b</dialog>", "a"),
        ("<nav><ol class=breadcrumb><li>a</ol></nav>", "a"),
        ("<div class=modal><b itemprop=price>a</b></div>", "a"),
        ("<body class=menu-open><ul><li>a</ul>", "a"),
        ("<div class=popup><div class=popup>b</div><div class=menu><ul><li>a</ul><main>c</main></div></div>", "a c"),
        ("<div class=related><h1>a</h1><div class=related><h1>b</h1></div><p class=related>c</div>", "a b"),
    ],
)
def test_a_shop_is_outlined_without_its_menus_and_teasers(html, text):
    visible = PageView(html, None, None, None, rules=marks.SHOP).visible
    assert visible.text(0, visible.size) == text


def test_pictures_are_outlined_without_the_rest_of_the_page():
    html = "<ul><li>no</ul><h1><a href=/><b>a</b></a></h1><p>no</p><aside><p>no</p><p>b<img src=c.jpg></p></aside>"
    visible = PageView(html, None, None, None).outline_by(marks.PICTURES)
    assert visible.text(0, visible.size) == "a b"
    assert [bool(image.within & marks.ASIDE) for image in visible.elements(marks.IMAGE)] == [True]


def test_a_selector_reaches_into_a_dialog():
    page = "<h1>Kettle</h1><div class=modal><p>$5.00</p></div>"
    assert schema.product(page, selectors={"price": ".modal"}).price == 5


def test_nothing_is_capped():
    offers = [{"price": number + 1, "url": f"/p?v={number}"} for number in range(1500)]
    product = schema.product(ld({"@type": "Product", "offers": offers}), base_url="https://e.example/p?v=1200")
    assert (len(product.offers), product.price) == (1500, 1201)
    others = [{"@type": "Product", "name": f"Other{number}", "offers": {"price": 1}} for number in range(600)]
    kettle = {"@type": "Product", "name": "Kettle", "image": [f"{number}.jpg" for number in range(1100)]}
    product = schema.product("<title>Kettle</title>" + ld([*others, kettle]))
    assert (product.name, len(product.images)) == ("Kettle", 1100)
    page = "<h1>Menu</h1>" * 50 + "<title>Kettle</title><h1>Kettle</h1>" + "<p class=price>Ask</p>" * 50
    assert (
        schema.product(page + "<p class=price>€9</p>" + "<button>x</button>" * 600 + "<button>Buy</button>").price == 9
    )


HEAD = '<title>Kettle</title><meta property="og:type" content="product"><h1>Kettle</h1>'
ATTRIBUTES = " ".join(f"a{number}" for number in range(2000))
NESTED = '<span class="price sku brand" itemprop=price>$1 '
SHAPES = {
    "a long class": lambda n: HEAD + f'<div class="{"a " * 8 * n}">' + "<a class=price>$1</a>" * n,
    "a long class that the parser copies": lambda n: HEAD + f'<p><b class="{"a " * 8 * n}">' + "<p>$1" * n,
    "many attributes above": lambda n: HEAD + f"<div itemscope {ATTRIBUTES}>" + "<b itemprop=price>1</b>" * n,
    "one line of prices": lambda n: HEAD + "<p class=price>" + "was $2 now $1 " * n,
    "one amount in pieces": lambda n: HEAD + "<p class=price>" + "<i>100</i>" * n,
    "nested prices": lambda n: HEAD + (NESTED * 20 + "</span>" * 20) * (n // 20),
    "cards": lambda n: HEAD + "<div><h2>A</h2><b class=price>$1</b><button>Buy</button></div>" * n,
    "labels": lambda n: HEAD + "".join(f"<p>SKU: A{number} Brand: B In stock" for number in range(n)),
    "headings": lambda n: HEAD + "<h1>Kettle lid</h1><h2>Related products</h2>" * n,
    "stock": lambda n: HEAD + "<p>" + "in stock " * n,
    "bylines": lambda n: HEAD + "".join(f"<p class=author>By Ada Byron {i % 28 + 1} May 2020" for i in range(n)),
    "titles": lambda n: "<title>" + "Kettle | " * n + "</title>" + meta(*[("author", "Ada Byron")] * n),
    "breadcrumbs": lambda n: HEAD + "<p class=breadcrumb><a>x</a></p>" * n,
    "like products": lambda n: HEAD + ld([{"@type": "ProductGroup", "name": "Kettle", "offers": {"price": 1}}] * n),
    "keys": lambda n: HEAD + ld({"@type": "Product", "sku": [f"{key:0120}" for key in range(n)]}) + "<p>SKU: A1" * n,
    "a shared offer": lambda n: ld([
        {"@id": "#o", "price": 1, "name": "x" * n, "priceSpecification": [{"price": 2}] * n},
        {"@type": "ProductGroup", "hasVariant": [{"offers": {"@id": "#o"}}] * n},
    ]),
}  # fmt: skip


def calls(function, page):
    """The calls that a summary makes, within a budget in proportion to the page."""
    count = 0

    def counted(*_):
        nonlocal count
        count += 1

    document = turbohtml.parse(page)
    limits = turbohtml.Limits(max_extraction=200_000 + 200 * len(page))
    function(document, limits=limits)
    sys.setprofile(counted)
    try:
        function(document, limits=limits)
    finally:
        sys.setprofile(None)
    return count


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("function", [schema.product, schema.article, schema.recipe])
def test_work_grows_no_faster_than_the_page(function, shape):
    assert calls(function, SHAPES[shape](400)) < 5 * calls(function, SHAPES[shape](100))


def test_comparing_long_classes_is_within_the_limits():
    name = "a" * 8000
    page = turbohtml.parse(f'<h1>Kettle</h1><p><b class="{name}"><i class="{name}">' + "<p>x" * 500)
    with pytest.raises(turbohtml.LimitError, match="max_extraction"):
        schema.product(page, limits=turbohtml.Limits(max_extraction=300_000))


def test_reading_text_is_within_the_limits():
    with pytest.raises(turbohtml.LimitError, match="max_extraction"):
        schema.product(SHAPES["cards"](2000), limits=turbohtml.Limits(max_extraction=100_000))
