"""No value that a cut touches is taken from a truncated page."""

import pytest

from tests.crawl.support import priced, record, response, write
from turbohtml_lexbor import schema
from turbohtml_lexbor.crawl import Page, extract_many, read_pages

ITEM = '<div itemscope itemtype="https://schema.org/Product"><h1 itemprop=name>Sofa <b>für</b> two</h1>'
OFFER = '<div itemprop=offers itemscope itemtype="https://schema.org/Offer"><meta itemprop=priceCurrency content=EUR>'
TITLE = "<meta property=og:type content=product><title>Sofa für two</title><h1>Sofa für two</h1>"
PAGES = {
    "text": f"{ITEM}{OFFER}<span itemprop=price>1299.00</span></div></div>",
    "attribute": f'{ITEM}{OFFER}<meta itemprop=price title="a > b" content=1299.00></div></div>',
    "in parts": f"{ITEM}{OFFER}<div itemprop=price><b>1</b>29<i>9</i>.00</div></div></div>",
    "RDFa": '<div vocab="https://schema.org/" typeof=Product><p property=name>Sofa für two</p>'
    "<p property=offers typeof=Offer><b property=price>12<u>99</u></b></p></div>",
    "JSON-LD": priced(1299).decode().replace('"A"', '"Sofa für two"') + "<p>",
    "visible": f"{TITLE}<p class=price>€<span>1,299</span><sup>50</sup></p><button>Add to cart</button>",
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("html", PAGES.values(), ids=PAGES)
def test_wherever_the_cut_falls_a_value_is_whole_or_absent(html, encoding):
    content = html.encode(encoding)
    cuts = range(len(content), 0, -1 if encoding == "utf-8" else -7)
    results = list(extract_many([Page(content[:cut], truncated=True) for cut in cuts], kind="product", threads=1))
    products = [result.data for result in results if result.data]
    whole = schema.product(html)
    assert (products[0].name, products[0].price, whole.price > 0) == ("Sofa für two", whole.price, True)
    assert {product.name for product in products} <= {None, "Sofa für two"}
    assert {product.price for product in products} <= {None, whole.price}


CUT = f"{ITEM}{OFFER}<span itemprop=price>12".encode()


@pytest.mark.parametrize(
    "cut",
    [
        response(CUT, warc_headers="WARC-Truncated: length\r\n"),
        response(CUT, "https://site.example/", "Content-Length: 9999"),
        response(CUT, status="206 Partial Content"),
        record(CUT, "resource", WARC_Truncated="disconnect"),
    ],
    ids=["marked", "short", "partial", "resource"],
)
def test_an_archive_says_that_a_page_is_cut(tmp_path, cut):
    pages = list(read_pages(write(tmp_path / "a.warc", cut + response(CUT))))
    results = extract_many(pages, kind="product")
    assert [(result.truncated, result.data.name, result.data.price) for result in results] == [
        (True, "Sofa für two", None),
        (False, "Sofa für two", 12),
    ]
    assert schema.product(pages[0]).price is None
