"""The drop-in, with extruct as the oracle."""

import inspect
import json
import logging
import random
import subprocess
import sys
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from importlib import import_module

import extruct
import lxml.etree
import lxml.html
import pytest

from tests.crawl.support import serving
from tests.support import agreement, corpus
from turbohtml_lexbor import Limits
from turbohtml_lexbor import extruct as ours

BASE = "https://example.com/a/b?q"

SNIPPETS = {
    "microdata text": (
        "<div itemscope><div itemprop=a> A<b>b</b>, c<!--x-->d (<i>e</i>)<p>f&nbsp; g<br>h</p><script>s</script></div>"
    ),
    "microdata values": (
        "<p itemscope itemtype='A B' itemid=' i '><time itemprop=a>t</time><a itemprop='b b' href=' ../x//y?z '></a>"
        "<b itemprop=c content=''>t</b><input itemprop=q-input name=q required>"
        "<img itemprop=d><i itemprop=e itemscope>v</i>"
    ),
    "itemref": (
        "<b id=x itemprop=a>1</b><p itemscope itemref='y x z'><b itemprop=a>2</b></p><p itemscope itemref=y></p>"
        "<p id=y itemprop=s itemscope><b itemprop=a>3</b></p><p id=z itemscope><b itemprop=a>4</b></p>"
    ),
    "libxml2's tree": (
        "<table><div itemscope><tr><td itemprop=a>1</table><span itemscope/><b itemprop=b>2</b>"
        "<b itemscope><p itemprop=c>3</p></b><a itemscope><div></a><i itemprop=d>4</i></div></a>"
        "<template><p itemscope><i itemprop=e>5\0</template></html><p itemscope><meta name=title content=late>"
    ),
    "opengraph": (
        "<html prefix='fb: http://fb/#'><head prefix='x:http://x/'>"
        "<meta property=og:type content=t><meta name=og:a content=0>"
        "<meta property=og:a content=' '><meta property=og:a content=1><meta property=og:a content=2>"
        "<meta property=fb:id content=3><meta property=x:y content=4><meta property=no:z content=5></head>"
    ),
    "dublin core": (
        "<link rel=schema.DC href='http://purl.org/dc/elements/1.1/'>"
        "<meta name=DC.type content=a><meta name=type content=b>"
        "<meta name=description content=c lang=en><meta name=DCTERMS.isPartOf content=d><link rel=license href=e>"
    ),
    "json-ld": (
        '<script type=application/ld+json>[{}, 1, {"a": "\n"}, null]</script>'
        '<script type=application/ld+json>// c\n{"b": [1,],}</script>'
    ),
    "rdfa": (
        "<html lang=de><body typeof=schema:A><nav id=n role='navigation x:y'></nav><p role=main xml:lang=EN>"
        "<meta property=twitter:card content=s>"
        "<time property=dc:date datetime=2024>t</time><a rel='license next' href='l#'></a>"
        "<b property=dc:l inlist>1</b><b property=dc:l inlist>2</b><i vocab=http://v/ typeof=T rel=r property=p>x</i>"
    ),
    "rdfa literals": "<p about=#a>"
    + "".join(
        f"<b property=dc:{kind} datatype=xsd:{kind}>{text}</b>"
        for kind, text in [
            ("integer", "05"),
            ("integer", "x"),
            ("int", "010"),
            ("double", "1.50"),
            ("float", "1"),
            ("decimal", "1.50"),
            ("boolean", "1"),
            ("string", "s"),
            ("token", " a  b"),
            ("date", "2024-03-09Z"),
            ("dateTime", "2024-03-09T10:30:00Z"),
            ("time", "10:30"),
            ("duration", "PT90M"),
        ]
    ),
    "rdfa 1.0": (
        "<html version='XHTML+RDFa 1.0' xmlns='http://www.w3.org/1999/xhtml' xmlns:v='http://v/'>"
        "<link rel=stylesheet href=s>"
        "<img src=i typeof=v:I><div about=/n property='v:c og:x'>a<b class=k>b</b>c</div>"
    ),
    "mf2": (
        "<html lang=en><div class='h-entry h-full' id=e><p class=p-name> A <b>b</b>"
        "<br>c</p><img class=u-photo src=p alt=x srcset='a 2x, b'>"
        "<div class=e-content lang=de><p>One\n  <a title='\"' class=' y  x' href=u>&nbsp;two</a>"
        "</p>  \n <pre> p </pre><img src=i></div>"
        "<p class=dt-start><b class=value>2024-069</b><b class=value>7pm</b></p><b class=dt-end>8:30 a.m.</b>"
        "<b class=dt-x><i class=value>no</i></b><a class='p-author u-by h-card' href=u>N</a><p class=h-cite>C</p></div>"
    ),
    "classic": (
        "<div class=hentry><a class=entry-title rel=bookmark href=u>T</a><a class=category rel=tag href=/t/a%20b/>c</a>"
        "<p class='author vcard'><a class='fn url' href=v>N</a>"
        "</p><p class=author><b class=published>2024</b></p></div>"
        "<div class=hreview><b class='item fn'>F</b><b class=rating><i class=value-title title=5></i></b></div>"
    ),
}


def assert_agrees(found, expected):
    assert list(found) == list(expected)
    for syntax, items in found.items():
        if syntax == "rdfa":
            assert agreement.canonical_graph(items) == agreement.canonical_graph(expected[syntax])
        else:
            assert items == expected[syntax]


@pytest.mark.parametrize(
    "options", [{}, {"base_url": BASE}, {"uniform": True}, {"uniform": True, "with_og_array": True}], ids=str
)
@pytest.mark.parametrize("name", SNIPPETS)
def test_snippets(name, options):
    if name == "libxml2's tree":
        agreement.require_current_libxml2()
    assert_agrees(ours.extract(SNIPPETS[name], **options), extruct.extract(SNIPPETS[name], **options))


def test_tag_soup_nests_as_in_extruct():
    agreement.require_current_libxml2()
    generator = random.Random(2)
    tags = [
        "div",
        "p",
        "b",
        "a",
        "span",
        "table",
        "tr",
        "td",
        "li",
        "ul",
        "form",
        "h1",
        "select",
        "option",
        "body",
        "head",
    ]
    shapes = [
        "<{} itemscope>",
        "<{} itemprop=a>",
        "<{} itemprop=b itemscope>",
        "<{}>",
        "</{}>",
        "</{}>",
        "<{} itemprop=c/>",
        "x ",
        ".",
    ]
    for _ in range(500):
        html = "<html>" + "".join(generator.choice(shapes).format(generator.choice(tags)) for _ in range(20))
        assert ours.MicrodataExtractor().extract(html) == extruct.MicrodataExtractor().extract(html), html


@pytest.mark.parametrize("option", ["nested", "strict", "add_text_content"])
@pytest.mark.parametrize("name", ["microdata values", "itemref"])
def test_microdata_options(name, option):
    options = {option: option != "nested"}
    expected = extruct.MicrodataExtractor(**options).extract(SNIPPETS[name], BASE)
    assert ours.w3cmicrodata.LxmlMicrodataExtractor(**options).extract(SNIPPETS[name], BASE) == expected


def test_compact_rdfa():
    html = (
        "<p prefix='v: http://v/' about=v:s typeof=schema:A>"
        "<b property='v:a og:b'>1</b><b property=v:n datatype=xsd:integer>2</b>"
    )
    assert ours.RDFaExtractor().extract(html, expanded=False) == extruct.RDFaExtractor().extract(html, expanded=False)


@pytest.mark.parametrize("name", SNIPPETS)
def test_lxml_trees_as_input(name):
    if name == "libxml2's tree":
        agreement.require_current_libxml2()
    syntaxes = ["microdata", "json-ld", "opengraph", "rdfa"]
    expected = extruct.extract(extruct.utils.parse_xmldom_html(SNIPPETS[name], "UTF-8"), BASE, syntaxes=syntaxes)
    root = ours.utils.parse_xmldom_html(SNIPPETS[name], "UTF-8")
    assert_agrees(ours.extract(root, BASE, syntaxes=syntaxes), expected)
    assert_agrees(ours.extract(root.getroottree(), BASE, syntaxes=syntaxes), expected)


def test_an_element_narrows_the_search_and_is_given_back():
    root = lxml.html.fromstring(
        '<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Strict//EN" "http://www.w3.org/TR/xhtml1/DTD/xhtml1-strict.dtd">'
        "<html><head></head><p itemscope id=a></p><div>"
        "<p itemscope id=b itemref=c></p></div><p id=c itemprop=p itemscope>"
    )
    [item] = ours.extract(root.find(".//div"), syntaxes=["microdata"], return_html_node=True)["microdata"]
    assert item["htmlNode"] is root.get_element_by_id("b")
    assert item["properties"]["p"]["htmlNode"] is root.get_element_by_id("c")
    [item] = ours.extract("<meta charset=koi8-r><p itemscope>ч".encode("koi8-r"), return_html_node=True)["microdata"]
    assert (item["htmlNode"].tag, item["htmlNode"].text) == ("p", "ч")


@pytest.mark.parametrize(
    ("label", "codec", "text"),
    [("shift_jis", "cp932", "①髙"), ("euc-kr", "cp949", "똠"), ("x-mac-cyrillic", "mac-cyrillic", "б")],
)
def test_an_item_s_element_has_the_same_text(label, codec, text):
    page = f"<meta charset={label}><p itemscope>{text}".encode(codec)
    [item] = ours.extract(page, syntaxes=["microdata"], return_html_node=True)["microdata"]
    assert item["htmlNode"].text == item["value"] == text


def test_an_item_in_an_xml_tree_has_its_element():
    root = lxml.etree.fromstring('<html><p itemScope=""/><b itemscope=""/></html>')
    items = ours.extract(root, syntaxes=["microdata"], return_html_node=True)["microdata"]
    assert [item["htmlNode"] for item in items] == [*root]


def test_an_item_after_the_root_has_its_element():
    page = "<html><p itemscope itemref=a></p></html><b id=a itemprop=x itemscope>"
    [item] = ours.extract(page, syntaxes=["microdata"], return_html_node=True)["microdata"]
    assert (item["htmlNode"].tag, item["properties"]["x"]["htmlNode"].tag) == ("p", "b")


def test_each_extractor_agrees_with_extract():
    html = "".join(SNIPPETS[name] for name in ["opengraph", "dublin core", "json-ld", "itemref", "classic"])
    expected = ours.extract(html, BASE)
    extractors = [ours.MicrodataExtractor, ours.JsonLdExtractor, ours.OpenGraphExtractor, ours.MicroformatExtractor]
    for syntax, make in zip(
        expected, [*extractors, ours.RDFaExtractor, ours.dublincore.DublinCoreExtractor], strict=True
    ):
        document = html if syntax == "microformat" else ours.utils.parse_html(html, "UTF-8")
        assert make().extract(html, BASE) == list(make().extract_items(document, BASE)) == expected[syntax] != []


@pytest.mark.parametrize(
    "name",
    [
        "_extruct.extract",
        "tool.metadata_from_url",
        "tool.main",
        "utils.parse_html",
        "uniform.flatten_dict",
        "uniform.infer_context",
        "w3cmicrodata.MicrodataExtractor",
        "rdfa.RDFaExtractor.extract",
        "rdfa.RDFaExtractor.extract_items",
        "microformat.MicroformatExtractor.extract_items",
    ],
)
def test_signatures(name):
    def parameters(package):
        module, *path = name.split(".")
        found = import_module(f"{package}.{module}")
        for part in path:
            found = getattr(found, part)
        return [(each.name, each.default, each.kind) for each in inspect.signature(found).parameters.values()]

    assert parameters("turbohtml_lexbor.extruct") == parameters("extruct")


@pytest.mark.parametrize(
    "options",
    [
        {"syntaxes": ("rdfa",)},
        {"syntaxes": ["x"]},
        {"errors": "repair"},
        {"htmlstring_or_tree": lxml.html.Element("p")},
    ],
)
def test_the_same_value_errors(options):
    messages = []
    for module in (ours, extruct):
        with pytest.raises(ValueError, match=r"syntax|error") as caught:
            module.extract(**{"htmlstring_or_tree": "<p>", **options})
        messages.append(str(caught.value))
    assert messages[0] == messages[1]


def test_url_is_deprecated():
    with pytest.warns(DeprecationWarning, match="base_url") as caught:
        assert ours.extract("<a itemscope href=x>", url=BASE)["microdata"] == [{"value": "https://example.com/a/x"}]
    assert caught[0].filename == __file__


def test_an_empty_page_is_an_error():
    with pytest.raises(lxml.etree.ParserError, match="empty"):
        ours.extract("<!-- nothing -->")
    assert ours.extract("", errors="ignore") == {}
    assert ours.MicroformatExtractor().extract("") == []


def test_a_block_beyond_repair(caplog):
    html = '<script type=application/ld+json>no</script><script type=application/ld+json>{"a": 1}</script>'
    with pytest.raises(json.JSONDecodeError):
        ours.extract(html)
    assert ours.extract(html, errors="ignore")["json-ld"] == [{"a": 1}]
    assert not caplog.records
    assert ours.extract(html, errors="log")["json-ld"] == [{"a": 1}]
    assert [(record.name, record.levelno) for record in caplog.records] == [("extruct.jsonld", logging.ERROR)]


@pytest.mark.parametrize(
    "prelude",
    [
        '<?xml version="1.0" encoding="UTF-8"?>',
        "<p about=[] property=dc:a>x</p>",
        "<a rel=license href='http://[x'></a>",
        "<script type=application/ld+json></script>",
        "<script type=application/ld+json>" + "[" * 5000 + "</script>",
        "<div>" * 20_000,
    ],
    ids=lambda prelude: prelude[:30],
)
def test_extructs_accidents_do_not_happen(prelude):
    found = ours.extract(prelude + "<p itemscope><a itemprop=u href='//[x'></a></p>", BASE)
    assert found["microdata"] == [{"properties": {"u": "//[x"}}]


def test_items_nested_too_deeply_go_on_at_the_top_level():
    found = ours.extract("<div itemscope itemtype=A itemprop=a class='h-a p-a'>" * 600, uniform=True)
    assert (len(found["microdata"]), len(found["microformat"])) == (3, 3)
    assert json.dumps(found["microdata"]).count("@type") == 600


def test_opengraph_outside_the_head():
    html = (
        "<html prefix='dc: http://dc/'><meta property=og:a content=1>"
        "<p><meta property=og:b content=2><meta property=dc:c content=3>"
    )
    assert [found["properties"] for found in ours.extract(html)["opengraph"]] == [[("og:a", "1"), ("og:b", "2")]]


@pytest.mark.parametrize(
    ("head", "content", "options", "expected"),
    [
        (b"<meta charset=koi8-r>", "ч".encode("koi8-r"), {}, "ч"),
        (b"<meta charset=koi8-r>", "ч".encode(), {}, "ч"),
        (b"<meta charset=koi8-r>", "ч".encode("koi8-r"), {"encoding": "UTF-8"}, "\ufffd"),
        (b"", b"\xe9.", {}, "é."),
        (b"", "é".encode() + b"....\xff", {}, "é....\ufffd"),
        (b"", b"\xa1", {"encoding": "windows-874"}, "ก"),
        (b"", "é".encode(), {"encoding": ""}, "é"),
        (b"", b"\x80", {"encoding": "ISO-8859-1"}, "\x80"),
    ],
)
def test_encodings(head, content, options, expected):
    [found] = ours.extract(head + b"<meta property=og:a content='" + content + b"'>", **options)["opengraph"]
    assert found["properties"] == [("og:a", expected)]


def test_blank_nodes_differ_between_pages():
    first, second = (ours.extract(f"<p role=main>{text}")["rdfa"][0]["@id"] for text in ("a", "bc"))
    assert first != second


def run_python(*arguments):
    return subprocess.check_output([sys.executable, *arguments], cwd=corpus.ROOT, text=True, timeout=120)


def test_install_and_running_without_extructs_dependencies():
    code = """
import sys
sys.modules.update(dict.fromkeys(["lxml", "rdflib", "mf2py", "w3lib", "requests"]))
from turbohtml_lexbor import extruct as ours
assert "extruct" not in sys.modules
ours.install()
import extruct.jsonld, extruct.tool
from extruct.w3cmicrodata import MicrodataExtractor
assert extruct is ours and MicrodataExtractor is ours.MicrodataExtractor
assert extruct.extract("<p class=h-card role=main itemscope>N", uniform=True)["microformat"]
for use in ["extract('<p>', return_html_node=True)", "XmlDomHTMLParser", "tool.requests"]:
    try:
        eval(f"extruct.{use}")
    except ImportError as error:
        print("[extruct]" in str(error))
"""
    assert run_python("-c", code).split() == ["True"] * 3


@pytest.mark.parametrize("status", [200, 302])
@pytest.mark.parametrize(
    ("chunk", "error"), [(b"a" * 65536, "max_input_bytes"), (b"a", "did not arrive")], ids=["much", "slow"]
)
def test_the_command_gives_up_on_an_endless_response(monkeypatch, status, chunk, error):
    tool = import_module("turbohtml_lexbor.extruct.tool")
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(tool._input, "_limits", Limits(max_input_bytes=200_000))
    monkeypatch.setattr(tool, "_TIMEOUT", 1 if len(chunk) == 1 else 60)

    def route(request):
        request.reply(b"", {"Content-Length": None, "Location": "/"}, status)
        while not server.released.wait(0.01):
            request.wfile.write(chunk)

    with serving() as server, pytest.raises((OSError, ValueError), match=error):
        server.routes["/"] = route
        tool.metadata_from_url(server.url)


def test_the_command(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=corpus.EXAMPLES)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/kettle.html"
        arguments = [url, "--syntaxes", "microdata", "opengraph", "--uniform", "True"]
        try:
            printed = run_python("-m", "turbohtml_lexbor.extruct", *arguments)
            assert printed == import_module("extruct.tool").main(arguments) + "\n"
            missing = import_module("turbohtml_lexbor.extruct.tool").metadata_from_url(url + "x")
        finally:
            server.shutdown()
    assert missing == {"url": url + "x", "status": "404 File not found"}


@pytest.mark.parametrize("uniform", [False, True])
def test_agreement_on_the_example_pages(example_pages, uniform):
    results = list(agreement.compare(example_pages, uniform))
    assert {syntax for syntax, _, _ in results} == set(ours.SYNTAXES)
    assert [(syntax, page.name) for syntax, page, agreed in results if not agreed] == []


@pytest.mark.unsanitized
def test_agreement_on_real_pages(real_pages):
    """Compare every third of the smaller pages, since extruct is slow. `make scores` compares them all."""
    agreement.require_current_libxml2()
    pages = [page for page in real_pages if len(page.html) < 100_000][::3]
    assert [(syntax, page.name) for syntax, page, agreed in agreement.compare(pages, False) if not agreed] == []


def test_no_real_page_raises(real_pages):
    for page in real_pages:
        assert len(ours.extract(page.html, page.url, errors="ignore", uniform=True)) == 6, page.name


@pytest.mark.unsanitized
def test_recipe_scrapers_reads_the_same_fields(shared):
    agreement.require_current_libxml2()
    code = """
import sys
from tests.support import corpus
if sys.argv[1] == "ours":
    __import__("turbohtml_lexbor.extruct").extruct.install()
from recipe_scrapers._schemaorg import SchemaOrg
print(sys.modules["extruct"].__name__)
for page in corpus.pages(corpus.SHARED / "pages"):
    if page.kind == "recipe":
        schema = SchemaOrg(page.html.decode(errors="replace"))
        print(ascii([page.name, schema.format, schema.data, schema.people, schema.ratingsdata, schema.website_name]))
"""
    (our_name, *found), (their_name, *expected) = (
        run_python("-c", code, side).splitlines() for side in ("ours", "theirs")
    )
    assert (our_name, their_name, len(found)) == ("turbohtml_lexbor.extruct", "extruct", 120)
    # Where one broken block costs extruct all of a page's JSON-LD, we find a recipe and it finds none.
    assert [line for line, other in zip(expected, found, strict=True) if line != other and "None, {}" not in line] == []
