"""The line and the column of elements and problems."""

import random
import re

import pytest

from tests.support import fuzz
from turbohtml_lexbor import extract, parse
from turbohtml_lexbor._html import parser


def places(document):
    return [(element.tag, element.line, element.column) for element in document.select("*")]


@pytest.fixture(params=parser.SHORTCUT_LEVELS)
def _level(request):
    with fuzz.shortcut_level(request.param):
        yield


@pytest.mark.usefixtures("_level")
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", [None, "utf-8", "utf-8-sig", "utf-16", "utf-32", "gb18030", "shift_jis", "iso2022_jp"]
)
def test_columns_count_characters(newline, encoding):
    html = "<html>\n<body>日本<p\ntitle='\n語'>&amp;<b>\n\n\t<svg><a/></svg><IMG>".replace("\n", newline)
    assert places(parse(html.encode(encoding) if encoding else html, encoding=encoding)) == [
        ("html", 1, 1),
        ("head", None, None),
        ("body", 2, 1),
        ("p", 2, 9),
        ("b", 4, 9),
        ("svg", 6, 2),
        ("a", 6, 7),
        ("img", 6, 17),
    ]


@pytest.mark.usefixtures("_level")
@pytest.mark.parametrize(
    ("html", "css", "columns"),
    [
        ("<table><td></table>", "table, tbody, tr, td", [1, None, None, 8]),
        ("<table><i></i><tr>", "i, table", [8, 1]),
        ("<p><b>x<p>y", "b", [4, None]),
        ("<b><p>x</b>", "b", [1, None]),
        ("x</p></br>", "p, br", [None, None]),
        ("x<body id=a>", "body", [None]),
        ("<head></head><meta>", "meta", [14]),
        ("<image><a b=&lt><a b=1 b=2>", "img, a", [1, 8, 17]),
        ("\U0001f375\0<p>", "p", [3]),
    ],
)
def test_only_an_element_with_a_start_tag_has_a_place(html, css, columns):
    assert [element.column for element in parse(html).select(css)] == columns


def test_long_pages_in_any_order():
    generator = random.Random(5)
    html = "".join(generator.choices(["<br>", "\r", "\n", "\r\n", "é", "x" * 100, "\U0001f375"], k=3000))
    lines = re.split("\r\n|\r|\n", html)
    expected = [(number, tag.start() + 1) for number, line in enumerate(lines, 1) for tag in re.finditer("<br>", line)]
    pairs = list(zip(parse(html.encode()).select("br"), expected, strict=True))
    generator.shuffle(pairs)
    assert [(element.line, element.column) for element, _ in pairs] == [place for _, place in pairs]


def test_a_problem_has_a_place_that_takes_no_part_in_equality():
    block = '<script type="application/ld+json">\r\n{"é": 1,}</script>'
    [first], [second] = (extract.structured_data(html).problems for html in (block, "\n" + block))
    assert (first.line, second.line) == (2, 3)
    assert first == second


def test_each_place_in_the_real_pages_has_that_tag(real_pages):
    for page in real_pages[::8]:
        fuzz.check_places(page.html.decode(errors="replace"), None)
