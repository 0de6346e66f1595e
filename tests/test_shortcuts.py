"""Every shortcut against the plain path, on pages built to fool it."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import turbohtml_lexbor as turbohtml
from bench import fuzz

PIECES = [
    *"<script> </script> </SCRIPT </scriptx> <script/> <!--<script> <!-- --> --!> <!--> <style> </style>".split(),
    "</style/",
    *"< </ </> <! <? > /> = ' \" & &amp; &amp &notit; &#x41 &#0; &#x80; &nGt; &copy= - ! a é / <![CDATA[ ]]>".split(),
    *"<table> <tr> <td> </table> <b> </b> <a> <p> </p> <svg> </svg> <math> <select> <template> </template>".split(),
    *"<title> </title> <textarea> <noscript> <plaintext> <pre> <frameset> <body> <head> </html> <xmp> <iframe>".split(),
    *[
        " ",
        "\n",
        "\r",
        "\r\n",
        "\t",
        "\f",
        "\0",
        "\x0b",
        "x" * 17,
        "<p a",
        "<P A=b c='d' e = \"f\"",
        " a-very-long-name-indeed=",
    ],
    *["<input type=hidden>", '<annotation-xml encoding="text/html">', "<!DOCTYPE html>", "<?php x ?>"],
    *["<meta name=og:a content=1>", "<META PROPERTY='og&#58;url' CONTENT=u>", "<meta/name=dc.a content=2>"],
    *["<base href=/b/>", "<meta charset=koi8-r>", "<metadata>", '<html xmlns="http://www.w3.org/1999/xhtml">'],
    *['<script type="application/ld&#43;json">{"a": "</p>"}', "<i ITEMSCOPE itemprop=a>", "<i class=h-a typeof=A>"],
]


def test_generated_pages():
    generator = random.Random(1)
    for _ in range(4000):
        fuzz.check_page("".join(generator.choices(PIECES, k=generator.randint(1, 30))).encode())


def test_example_pages_cut_at_every_few_bytes(example_pages):
    for page in example_pages:
        for end in range(0, len(page.html), 23):
            fuzz.check_page(page.html[:end])


def test_metadata_in_the_last_bytes():
    html = "<meta name=og:a content=1>" + "<p>x" * 1000 + "<table><MeTa name=og:a content=2>"
    assert turbohtml.extract.opengraph(html) == {"a": "2"}


def test_a_frameset_after_the_last_meta_removes_it():
    html = "<div><meta name=og:a content=1></div><frameset>"
    assert turbohtml.extract.opengraph(html) == turbohtml.parse(html).opengraph() == {}


@pytest.mark.parametrize("template", ["{}x>", "<p title='{}'>", "<title>{}</title>"])
def test_a_reference_that_outgrows_its_name_at_the_end_of_the_buffer(template):
    for length in range(16_370, 16_390):
        text = "&lt;" + "x" * length + "&nGt;" + "y" * 30_000
        fuzz.check_levels(template.format(text))
        assert "\u226b\u20d2y" in turbohtml.parse(template.format(text)).select_one("html").html


characters = st.sampled_from(["a" * 7, "é", "€", "\U0001f375", "\ud7ff", "\U0010ffff"]).map(str.encode)
faults = st.sampled_from(
    [b"\x80", b"\xc0\x80", b"\xe0\x9f\x80", b"\xed\xa0\x80", b"\xf0\x8f\x80\x80", b"\xf4\x90\x80\x80"]
)


@settings(max_examples=500)
@given(
    st.lists(characters, max_size=60),
    st.lists(st.tuples(st.integers(0, 250), faults | st.binary(max_size=2)), max_size=1),
)
def test_utf8_validation_agrees_with_python(parts, damage):
    data = b"<p>" + b"".join(parts) + b"."
    for offset, fault in damage:
        data = data[: offset + 3] + fault + data[offset + 3 :] + b"."
    is_utf8 = not data.isascii() and data.decode(errors="ignore").encode() == data
    fuzz.check_levels(data)
    assert turbohtml.parse(data).encoding == ("utf-8" if is_utf8 else "windows-1252")


@given(st.lists(st.sampled_from(["a" * 9, "é", "\u0100", "\u8020", "\ud800", "\U00010020"]), max_size=30).map("".join))
def test_a_str_of_any_width_is_encoded_as_python_does(text):
    fuzz.check_levels(text)
    assert turbohtml.parse(text).select_one("body").text == text.replace("\ud800", "\ufffd")
