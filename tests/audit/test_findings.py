"""Values that disagree, placeholders, link previews, pages with no markup, and JSON-LD that is not read."""

import io
import json

import pytest

import turbohtml_lexbor as turbohtml
from tests.audit.support import BASE, DAY, FORMATS, GOOD, URL, Page, changed, grave, script, thing
from turbohtml_lexbor import audit, crawl


def codes(page, **options):
    return [found.code for found in audit.check(page, **options)]


def only(page, **options):
    [found] = audit.check(page, **options)
    return found


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(
    ("node", "name"),
    [
        (thing("Event", startDate=DAY, endDate="2024-03-08"), "endDate"),
        (thing("Event", startDate=f"{DAY}T19:30", endDate=f"{DAY}T18:00"), "endDate"),
        (thing("Event", startDate=f"{DAY}T19:30-05:00", endDate=f"{DAY}T21:00Z"), "endDate"),
        (thing("Event", startDate=f"{DAY}T19:30Z", endDate="2024-03-08T19:30"), "endDate"),
        (thing("Event", startDate=f"{DAY}T19:30Z", endDate="2024-03-08"), "endDate"),
        (thing("JobPosting", datePosted=DAY, validThrough="2024-01-01"), "validThrough"),
        (thing("Offer", validFrom=DAY, validThrough="2024-01-01"), "validThrough"),
        (thing("AggregateOffer", lowPrice=100, highPrice="20.00"), "highPrice"),
        (thing("QuantitativeValue", minValue=3, maxValue=1), "maxValue"),
        (thing("Clip", startOffset=30, endOffset=9), "endOffset"),
    ],
)
def test_a_range_that_ends_before_it_starts(node, name, format):
    page = Page(node, format)
    [found] = page.check(rich_results=False)
    assert (found.code, found.severity, found.property) == ("inconsistent", "error", name)
    assert (found.line, found.column) == page.values[name,]


@pytest.mark.parametrize(
    "node",
    [
        thing("Event", startDate=f"{DAY}T19:30", endDate=DAY),
        thing("Event", startDate=DAY, endDate=f"{DAY}T00:00"),
        thing("Event", startDate=f"{DAY}T19:30+02:00", endDate=f"{DAY}+02:00"),
        thing("Event", startDate=f"{DAY}T19:30+09:00", endDate=f"{DAY}T12:00Z"),
        thing("Event", startDate=f"{DAY}T23:00Z", endDate=f"{DAY}T20:00"),
        thing("Event", startDate=f"{DAY}T01:00Z", endDate="2024-03-08"),
        thing("Event", startDate="2024-03-09", endDate="2024-03"),
        thing("Event", startDate=[DAY, "2024-01-01"], endDate=["2024-01-02", DAY]),
        thing("Event", startDate="0001-01-01T00:00+14:00", endDate="9999-12-31T23:59-12:00"),
        thing("AggregateOffer", lowPrice="9", highPrice="10"),
        thing("AggregateOffer", lowPrice="9.0", highPrice=9),
        thing("OpeningHoursSpecification", opens="22:00", closes="02:00"),
        thing("Article", datePublished=DAY, dateModified="2024-03-01"),  # a scheduled post
    ],
)
def test_a_range_that_may_be_right(node):
    assert codes(script(node), rich_results=False) == []


@pytest.mark.parametrize("format", FORMATS)
def test_a_repeated_position(format):
    page = Page(changed(GOOD["Breadcrumb"], ("itemListElement", 1, "position"), 1), format)
    [found] = page.check()
    assert (found.code, found.property) == ("inconsistent", "position")
    assert (found.line, found.column) == page.values["itemListElement", 1, "position"]


def test_a_list_that_is_given_twice_repeats_no_position():
    trail = {**GOOD["Breadcrumb"], "@id": "#trail"}
    assert codes(script(trail, trail), rich_results=False) == []


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(
    ("name", "right"),
    [("gtin13", "4006381333931"), ("gtin12", "036000291452"), ("gtin8", "96385074"), ("gtin", "10614141000415")],
)
def test_a_wrong_check_digit(name, right, format):
    assert Page(thing("Offer", **{name: right}), format).check() == []
    [found] = Page(thing("Offer", **{name: right[:-1] + "9"}), format).check(rich_results=False)
    assert (found.code, found.property) == ("wrong-value", name)
    assert found.message.endswith(f"check digit should be {right[-1]}")


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("name", "{{ product.title }}"),
        ("name", "Buy {{product.title|escape}} today"),
        ("name", "${product.name}"),
        ("name", "<%= name %>"),
        ("name", "<?php echo $name; ?>"),
        ("name", "{$product.name}"),
        ("name", "{product_name}"),
        ("name", "%%title%% - Kettles"),
        ("name", "undefined"),
        ("description", "{% if a %}"),
        ("image", "[object Object]"),
        ("image", "https://example.com/%7B%7B%20image%20%7D%7D"),
        ("image", "http://localhost:4000/a.jpg"),
        ("image", "https://127.0.0.1/a.jpg"),
        ("image", "http://0.0.0.0:8000"),
        ("image", "http://[::1]/a.jpg"),
        ("image", "//shop.localhost/a.jpg"),
        ("image", "HTTP://LOCALHOST/a.jpg"),
        ("offers.price", "{{ price }}"),
    ],
)
def test_a_placeholder(path, value, format):
    path = tuple(path.split("."))
    page = Page(changed(GOOD["Merchant listing"], path, value), format)
    [found] = page.check()
    assert (found.code, found.severity, found.property) == ("placeholder", "error", path[-1])
    assert (found.line, found.column) == page.values[path]


def test_a_placeholder_in_an_id():
    found = only(script({**GOOD["Organization"], "@id": "http://localhost:1313/#shop"}))
    assert (found.code, found.property) == ("placeholder", "@id")


@pytest.mark.parametrize(
    "node",
    [
        thing("WebSite", potentialAction=thing("SearchAction", target=f"{URL}?q={{{{words}}}}")),
        thing("Book", name="100% cotton, 50% off {new}", description="Why is it undefined?"),
        thing("Book", name="Solve ${x}$", description=r"A half is \frac{{a}}{2}"),
        thing("Book", name="Serving on localhost", description="http://localhost:3000 is refused"),
        thing("Book", url="https://localhost.example.com/", image="https://example.com/localhost/a.jpg"),
        thing("Comment", text="Write {{ name }} there"),
    ],
)
def test_text_that_is_no_placeholder(node):
    assert codes(script(node), rich_results=False) == []


def test_a_page_about_templates_may_name_a_variable():
    about, sample = thing("Book", name="When to use ${name} in a string"), "<code>${name}</code>"
    assert codes(script(about)) == codes(script(thing("Book", name="${name}")) + sample) == ["placeholder"]
    assert codes(script(about) + sample) == []


def test_a_development_server_may_name_itself():
    assert codes(script(thing("Book", url="http://localhost:4000/a")), base_url="http://127.0.0.1:4000/a") == []


def meta(key, value, attribute="property"):
    return f'<meta {attribute}="{key}" content="{value}">'


def canonical(href):
    return f'<link rel="canonical" href="{href}">'


TITLE = meta("og:title", "Tea")


@pytest.mark.parametrize(
    ("before", "tag", "name", "said"),
    [
        ("", meta("og:image", "/a.jpg"), "og:image", "not an absolute URL"),
        ("", meta("OG:Image", "//cdn.example/a.jpg"), "og:image", "not an absolute URL"),
        ("", meta("og:url", "https://"), "og:url", "not a URL"),
        ("", meta("twitter:image", "a.jpg", "name"), "twitter:image", "not an absolute URL"),
        ("", meta("twitter:card", "large", "name"), "twitter:card", "summary_large_image"),
        ("", meta("og:image:width", "600px"), "og:image:width", "whole number"),
        ("", meta("article:published_time", "9 March"), "article:published_time", "ISO 8601"),
        ("", meta("og:image", " "), "og:image", "no content"),
        ("", meta("og:title", "Coffee"), "og:title", "another value"),
        ("", meta("og:site-name", "Kettles"), "og:site-name", '"og:site_name"'),
        ("", meta("og:url", URL, "name") + meta("og:type", "website", "name"), "og:url", 'property="og:url"'),
        ("", f'<meta property="og:url" value="{URL}">', "og:url", 'content="..."'),
        (canonical(URL), canonical(BASE), "canonical", "second"),
        ("", canonical("www.example.com/a"), "canonical", "lacks https://"),
        ("<body>", canonical(URL), "canonical", "in the body"),
    ],
)
def test_a_fault_in_a_link_preview(before, tag, name, said):
    found = only(f"{TITLE}{before}\n {tag}", base_url=BASE)
    assert (found.code, found.severity, found.property) == ("link-preview", "warning", name)
    assert (found.line, found.column, found.format) == (2, 2, "html" if name == "canonical" else "opengraph")
    assert said in found.message


@pytest.mark.parametrize(
    "tags",
    [
        meta("og:image", URL) + meta("og:image", BASE) + meta("og:image", ""),
        meta("og:title", " tea.") + meta("og:title", "Tea", "name"),
        meta("twitter:card", "summary") + '<meta name="twitter:site" value="@ada">',
        meta("og:price:amount", "5") + meta("og:titles:count", "1") + meta("og:description", ""),
        canonical("https://shop.example/") + canonical("https://Shop.example") + canonical("/#top"),
        canonical(URL) * 2 + canonical("/a") + f'<a rel="canonical" href="{BASE}">',
        f"<noscript><img src=a></noscript>{canonical(URL)}</head><body>",
    ],
)
def test_a_link_preview_that_works(tags):
    assert codes(TITLE + tags) == []


def test_a_relative_canonical_link_is_a_note():
    assert only(TITLE + canonical("/a")).severity == "note"


def test_a_placeholder_in_a_link_preview():
    page = meta("og:title", "{{ title }}") + meta("og:image", "{{ image }}") + canonical("http://localhost:4000/")
    assert codes(page) == ["placeholder"] * 3


def test_a_page_with_no_markup():
    found = only(f"<!DOCTYPE html><title>Tea</title>{canonical(URL)}<a rel=nofollow href=a>Tea</a>")
    assert (found.code, found.severity, found.line, found.column) == ("no-markup", "note", 1, 1)


@pytest.mark.parametrize(
    "page",
    [
        TITLE,
        '<meta name="DC.title" content="Tea">',
        '<p class="h-card">Ada',
        '<p itemscope itemtype="https://other.example/Gadget">',
        '<p typeof="foaf:Person">',
        script({"@context": "https://other.example/", "@type": "Gadget"}),
    ],
)
def test_any_structured_data_counts_as_markup(page):
    assert codes(page) == []


def test_a_block_with_no_type():
    found = only(script({"name": "Kettle"}), rich_results=False)
    assert (found.code, found.severity, found.column) == ("unknown-type", "error", 36)
    assert "no @type" in found.message
    assert grave(audit.check(script({"@graph": [{"name": "Kettle"}]}))) == [("unknown-type", None)]


def test_a_block_needs_no_type_if_its_node_has_one_or_is_a_value():
    assert codes(script({"@id": "#b", "name": "Tea"}, thing("Book", **{"@id": "#b"}))) == []
    assert codes(script({"@id": "#a", "name": "Ada"}, thing("Book", author={"@id": "#a"}))) == []
    assert codes(script({"type": "Book", "name": "Tea"})) == []


@pytest.mark.parametrize(
    "type",
    "application/json+ld|application/json-ld|application/jsonld|application/ld json|application/ld-json|ld+json|"
    "text/ld+json|aplication/ld+json|application/ld+jsno|application/id+json|application/json|".split("|"),
)
def test_json_ld_in_a_script_of_another_type(type):
    found = only("\n" + script(thing("Book")).replace("application/ld+json", type))
    assert (found.code, found.severity, found.line, found.column) == ("syntax", "error", 2, 1)
    assert 'did you mean "application/ld+json"?' in found.message


@pytest.mark.parametrize(
    "page",
    [
        script(thing("Book")).replace("ld+json", "LD+JSON; charset=utf-8"),
        script(thing("Book")).replace('ld+json"', 'json" id="state"'),
        script(thing("Book")).replace("ld+json", "x-widget+json"),
        '<script type="application/json-ld">{"greeting": "Hello"}</script>',
    ],
)
def test_a_script_whose_type_is_meant(page):
    assert codes(TITLE + page) == []


BOOK = '{"@context": "https://schema.org",\n "@type": "Book", "name": "</script><!-- é", "nmae": 1,\n\t"url": "a b"}\n'


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_json_ld_file(tmp_path, line_end, encoding):
    path = tmp_path / "book.jsonld"
    path.write_bytes(BOOK.replace("\n", line_end).encode(encoding))
    for page in (path, path.read_bytes(), io.BytesIO(path.read_bytes()), turbohtml.parse(path), BOOK):
        assert [(found.code, found.line, found.column) for found in audit.check(page)] == [
            ("unknown-property", 2, 46),
            ("wrong-value", 3, 9),
        ]


def test_html_in_the_strings_of_a_json_ld_file_is_not_parsed():
    books = [thing("Book", description="<div>Tea</div>")] * 50
    text = json.dumps({"@context": "https://schema.org", "@graph": books}).replace("</", "<\\/")
    assert codes(text, limits=turbohtml.Limits(max_depth=20)) == []


def test_the_first_line_of_a_json_ld_file_has_true_columns():
    text = json.dumps([{"@context": "https://schema.org", "@type": "Bok"}])
    found = only(text)
    assert (found.line, found.column) == (1, text.index('"Bok"') + 1)
    assert text[found.column - found.excerpt_column :] == found.excerpt


@pytest.mark.parametrize("text", ["", "42", "[]", "Hello", BOOK[:50], f"// note\n{BOOK}", script(thing("Book"))])
def test_a_json_ld_file_that_is_not_json_ld(tmp_path, text):
    path = tmp_path / "book.JSONLD"
    path.write_text(text, "utf-8")
    with path.open("rb") as file:
        for page in (path, file, crawl.Page(text, "https://example.com/book.jsonld")):
            assert ("syntax", "error") in [(found.code, found.severity) for found in audit.check(page)]


def test_a_query_does_not_make_a_page_a_json_ld_file():
    assert codes(crawl.Page(script(thing("Book")), "https://example.com/view?file=book.jsonld")) == []


@pytest.mark.parametrize("start", ["{% extends 'base.html' %}", "{{> head}}", '{"title": "Front matter"}'])
def test_a_page_that_starts_with_a_brace_is_html(start):
    assert codes(start + script(thing("Bok"))) == ["unknown-type"]
