"""Input of every kind: types, encodings, and the ordinary variety of real pages."""

import codecs
import gzip
import io
import sys
import zipfile

import pytest

import turbohtml_lexbor as turbohtml
from turbohtml_lexbor import extract, parse
from turbohtml_lexbor._base.records import FORMATS

PAGE = """<!DOCTYPE html>
<html><head>{declaration}<title>Café</title>
<meta property="og:title" content="Café crème">
<meta name="dc.title" content="Café">
<script type="application/ld+json">
{{"name": "Café"}}
</script>
</head><body>
<p itemscope itemtype="https://schema.org/Place"><b itemprop="name">Café
crème</b></p>
<p vocab="https://schema.org/" typeof="Place"><b property="name">Café</b></p>
<p class="h-card">Café</p>
</body></html>"""
PLAIN = PAGE.format(declaration="")
XML = '<?xml version="1.0" encoding="{}"?>\n'
XHTML = PLAIN.replace("<html>", '<html xmlns="http://www.w3.org/1999/xhtml">')


def title(html, **options):
    return parse(html, **options).opengraph()["og:title"]


def titled(text, head=""):
    return f'{head}<meta property="og:title" content="{text}">'


def test_the_page_has_all_six_formats():
    data = parse(PLAIN).structured_data()
    assert all(getattr(data, name) for name in FORMATS)


VARIANTS = {
    "UTF-8": PLAIN.encode(),
    "bytearray": bytearray(PLAIN.encode()),
    "memoryview": memoryview(b"junk" + PLAIN.encode())[4:],
    "strided memoryview": memoryview(
        bytes(b for pair in zip(PLAIN.encode(), PLAIN.encode(), strict=True) for b in pair)
    )[::2],
    "UTF-8 BOM": PLAIN.encode("utf-8-sig"),
    "BOM in a str": "\ufeff" + PLAIN,
    "UTF-16LE": codecs.BOM_UTF16_LE + PLAIN.encode("utf-16-le"),
    "UTF-16BE": codecs.BOM_UTF16_BE + PLAIN.encode("utf-16-be"),
    "UTF-16 with no BOM": PLAIN.encode("utf-16-le"),
    "undeclared windows-1252": PLAIN.encode("cp1252"),
    "declared macintosh": PAGE.format(declaration="<meta charset=macintosh>").encode("mac-roman"),
    "CRLF": PLAIN.replace("\n", "\r\n"),
    "CR": PLAIN.replace("\n", "\r"),
    "XML declaration in a str": XML.format("koi8-r") + PLAIN,
    "XML declaration": (XML.format("macintosh") + PLAIN).encode("mac-roman"),
    "entities": PLAIN.replace("ld+json", "ld&#43;json").replace("og:", "og&colon;").replace("h-card", "h&#x2d;card"),
    "upper case": (
        PLAIN.replace("<meta", "<META")
        .replace("script", "SCRIPT")
        .replace("item", "ITEM")
        .replace("class", "CLASS")
        .replace("property", "Property")
        .replace("typeof", "TYPEOF")
        .replace("content", "CONTENT")
    ),
    "XHTML": XHTML.replace("<head>", '<head><script src="a.js"/><style/>').replace("<title>Café</title>", "<title/>"),
    "XHTML with a declaration": XML.format("utf-8") + XHTML.replace("<body>", '<body><i class="h-screen"/><textarea/>'),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_variants_of_a_page_give_the_same_result(name):
    assert parse(VARIANTS[name]).structured_data() == parse(PLAIN).structured_data()
    assert extract.structured_data(VARIANTS[name]) == parse(PLAIN).structured_data()


def test_a_slash_closes_ordinary_elements_only_in_xml():
    body = '<p itemscope=""><span itemprop="a" content="1"/><span itemprop="b"/>2</p>'
    root = '<html xmlns="http://www.w3.org/1999/xhtml">'
    assert extract.microdata(root + body)[0].text("b") == "2"
    assert extract.microdata(XML.format("utf-8") + root + body)[0].text("b") == ""


@pytest.mark.parametrize(
    ("html", "given", "expected"),
    [
        (codecs.BOM_UTF8 + b"<meta charset=koi8-r>", "big5", "utf-8"),
        (b"<meta charset=koi8-r>", " Big5 ", "big5"),
        (b"<meta charset=koi8-r>", "no-such-label", "koi8-r"),
        (b"", "latin_1", "windows-1252"),
        (b"", "utf_16_be", "utf-16be"),
        (b"<meta charset=' latin2 '>", None, "iso-8859-2"),
        (b"<meta charset=bogus><meta charset=koi8-r>", None, "koi8-r"),
        (b"<meta charset=utf-16>", None, "utf-8"),
        (b"<meta charset=x-user-defined>", None, "windows-1252"),
        (b"<meta content='text/html; charset=\"sjis\"' http-equiv=Content-Type>", None, "shift_jis"),
        (b"<meta content='text/html; charset=sjis'>", None, "windows-1252"),
        (b"<!-- <meta charset=koi8-r> -->", None, "windows-1252"),
        (b"<script>'<meta charset=big5>'</script><meta charset=koi8-r>", None, "koi8-r"),
        (b" " * 2000 + b"<script>'<meta charset=big5>'</script>", None, "windows-1252"),
        (b"<?xml version='1.0' encoding='big5'?><meta charset=koi8-r>", None, "koi8-r"),
        (b"<meta charset=iso-2022-kr>", None, "replacement"),
        ("é".encode(), None, "utf-8"),
        ("éé".encode()[:-1], None, "utf-8"),
        (b"caf\xe9", None, "windows-1252"),
        (b"plain", None, "windows-1252"),
        ("<meta charset=koi8-r>", "big5", None),
    ],
)
def test_the_order_of_encodings(html, given, expected):
    assert parse(html, encoding=given).encoding == expected


@pytest.mark.parametrize(
    ("label", "text"),
    [
        ("koi8-r", "Чайник"),
        ("shift_jis", "やかん表示" * 40),
        ("euc-jp", "やかん a" * 40),
        ("iso-2022-jp", "やかん a" * 40),
        ("gb18030", "水壶\U0001f375a" * 40),
        ("big5", "水壺功a" * 40),
        ("euc-kr", "주전자 a" * 40),
    ],
)
@pytest.mark.parametrize("padding", [0, 3000])
def test_legacy_encodings_declared_early_or_late(label, text, padding):
    html = titled(text, f"<!--{'x' * padding}--><meta charset={label}>").encode(label)
    assert title(html) == extract.opengraph(html)["title"] == text


@pytest.mark.parametrize("padding", range(50, 60))
def test_a_gb18030_error_does_not_spoil_later_characters(padding):
    html = b"<p>\xb0\xa1" + b"a" * padding + b"\x81\x30\xb0\xa1\x81\x30\x81\x30\x81\x30\xb0\xa1\x80\x81\x30"
    assert parse(html, encoding="gbk").select_one("p").text == f"啊{'a' * padding}\ufffd0啊\x80\ufffd0啊€\ufffd"


def test_what_is_not_a_character_is_replaced():
    assert title(titled("a\ud800b\0")) == "a\ufffdb\ufffd"
    assert title(b"<meta charset=utf-8><meta name=og:title content='a\xed\xa0\x80b\xe2\x82'>") == "a���b�"


@pytest.mark.parametrize("text", ["é", "€", "\U0001f375"])
def test_a_str_is_left_as_it_was(text):
    html = titled(text * 50 + "a" * 50)
    size = sys.getsizeof(html)
    assert title(html) == text * 50 + "a" * 50
    assert sys.getsizeof(html) == size


def test_a_document_does_not_follow_a_changed_buffer():
    buffer = bytearray(titled("before").encode())
    document = parse(buffer)
    buffer[:] = b"x" * 1000
    assert document.opengraph() == {"og:title": "before"}


@pytest.mark.parametrize("html", ["", b"", " ", "\0", "<", b"\xff\xfe"])
def test_empty_input_is_an_empty_document(html):
    assert parse(html).structured_data() == turbohtml.StructuredData()


def test_a_truncated_page_gives_what_it_holds():
    whole = PLAIN.encode()
    for end in range(len(whole)):
        data = extract.structured_data(whole[:end])
        assert bool(data.opengraph) == (end > whole.index(b'me">') + 3)
        assert data.opengraph.get("og:title") in (None, "Café crème")


def zipped():
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("a.html", PLAIN)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [(gzip.compress(b"<p>"), "gzip"), (b"%PDF-1.7\n", "PDF"), (zipped(), "ZIP"), (b"\x89PNG\r\n\x1a\n", "PNG")],
    ids=["gzip", "PDF", "ZIP", "PNG"],
)
def test_other_kinds_of_file_are_named(data, cause):
    with pytest.raises(turbohtml.NotHTMLError, match=cause):
        parse(data)


@pytest.mark.parametrize(
    ("call", "argument"),
    [
        (lambda: parse(None), "page"),
        (lambda: parse(io.StringIO("")), "page"),
        (lambda: parse(b"", encoding=8), "encoding"),
        (lambda: parse("", limits={}), "limits"),
        (lambda: parse("").microdata(b"https://example.com"), "base_url"),
        (lambda: parse("").json_ld(errors=None), "errors"),
        (lambda: parse("").select(1), "css"),
        (lambda: extract.structured_data("", formats="rdfa"), "formats"),
        (lambda: extract.structured_data("", formats=[1]), "formats"),
        (lambda: turbohtml.Limits(max_depth="1"), "max_depth"),
        (turbohtml.Document, "parse"),
        (turbohtml.Element, "select"),
    ],
)
def test_a_wrong_type_is_named(call, argument):
    with pytest.raises(TypeError, match=argument):
        call()


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"errors": "ignore"}, "'ignore'"),
        ({"formats": ["json-ld"]}, "json_ld"),
        *[({"base_url": url}, "absolute") for url in ["", "/a", "//example.com", "example.com", "http://[::1"]],
    ],
)
def test_a_wrong_value_is_named(options, named):
    with pytest.raises(ValueError, match=named):
        extract.structured_data("", **options)


@pytest.mark.parametrize("name", FORMATS)
def test_formats_leaves_the_others_empty(name):
    whole = parse(PLAIN).structured_data()
    assert extract.structured_data(PLAIN, formats=[name]) == turbohtml.StructuredData(**{name: getattr(whole, name)})
    assert getattr(parse(PLAIN), name)() == getattr(whole, name)


def test_templates_are_inert_and_options_are_not_copied():
    html = (
        f"<template>{PLAIN}</template><select itemscope><button>"
        "<selectedcontent></button><option selected><i itemprop=a>1"
    )
    data = parse(html).structured_data()
    assert data == turbohtml.StructuredData(microdata=[turbohtml.MicrodataItem(None, None, {"a": ["1"]})])
