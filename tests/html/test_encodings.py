"""The names that `encoding` and a page's declaration take."""

import codecs
import encodings.aliases

import pytest
from webencodings.labels import LABELS

from turbohtml_lexbor import extruct, parse


def text_of(html, encoding):
    return parse(html, encoding=encoding).select_one("body").text


def test_every_label_of_the_standard():
    assert len(LABELS) >= 228
    in_a_meta = {"utf-16le": "utf-8", "utf-16be": "utf-8", "x-user-defined": "windows-1252"}
    for label, name in LABELS.items():
        assert parse(b"\xff", encoding=f" {label.upper()}\t").encoding == name, label
        assert parse(f"<meta charset={label}>".encode() + b"\xff").encoding == in_a_meta.get(name, name), label


@pytest.mark.parametrize(
    ("codec", "text", "name"),
    [
        ("cp932", "①日本語", "shift_jis"),
        ("cp949", "똠방각하", "euc-kr"),
        ("big5hkscs", "香港嘅", "big5"),
        ("cp950", "臺灣", "big5"),
        ("cp874", "ภาษาไทย€", "windows-874"),
        ("iso2022_jp", "日本語", "iso-2022-jp"),
        ("eucjp", "日本語", "euc-jp"),
        ("mac_roman", "café", "macintosh"),
        ("latin_1", "café", "windows-1252"),
        ("iso8859_16", "țară", "iso-8859-16"),
        ("utf_16_be", "café", "utf-16be"),
        ("utf_8_sig", "café", "utf-8"),
        ("cp437", "café ╬", "cp437"),
        ("iso2022_kr", "한국어", "iso2022_kr"),
        ("utf-32", "café", "utf-32"),
        ("utf-32-be", "café", "utf-32-be"),
    ],
)
def test_pythons_names(codec, text, name):
    html = f"<meta charset=koi8-r><meta property=og:title content='{text}'><p>{text}".encode(codec)
    assert (parse(html, encoding=codec).encoding, text_of(html, codec)) == (name, text)
    found = extruct.extract(html, encoding=codec, syntaxes=["opengraph"])
    assert found["opengraph"][0]["properties"] == [("og:title", text)]


def test_no_name_that_python_knows_raises():
    for name in [*encodings.aliases.aliases, *encodings.aliases.aliases.values()]:
        for data in [bytes(range(256)), b"\x1b.J\x1bNa", b"\x1b$" + b"(" * 12]:
            assert parse(data, encoding=name).encoding


@pytest.mark.parametrize(
    "name", ["utf-7", "punycode", "idna", "unicode_escape", "zlib", "rot13", "", "a\0", "a.b", "é"]
)
def test_what_is_no_character_set_counts_as_no_name(name):
    assert text_of("<p>+ADw-é\\x3c".encode(), name) == "+ADw-é\\x3c"


@pytest.mark.parametrize("codec", ["cp437", "utf-32"])
def test_a_byte_order_mark_wins(codec):
    assert text_of(codecs.BOM_UTF8 + "é".encode(), codec) == text_of("é".encode("utf-16"), codec) == "é"
