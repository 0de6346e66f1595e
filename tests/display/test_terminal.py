"""The terminal view, and the one definition of control characters."""

import json
import re
import sys
from decimal import Decimal

import pytest

from tests.display.support import CONTROLS, HUGE
from tests.support.corpus import EXAMPLES
from turbohtml_lexbor import Literal, Problem, Quad, StructuredData, extract, parse
from turbohtml_lexbor._display import CONTROL_CHARACTERS, printable, terminal_text
from turbohtml_lexbor.frames._text import to_json
from turbohtml_lexbor.schema import Entity, Product

STYLE = re.compile(r"\x1b\[[\d;]+m")


def test_python_and_c_agree_on_the_control_characters():
    characters = [chr(code) for code in range(sys.maxunicode + 1) if not 0xD800 <= code <= 0xDFFF]
    text = "".join(characters).replace('"', "").replace("\\", "")
    escaped_in_c = json.loads('"' + "".join(re.findall(r"\\u....|\\.", to_json(text))) + '"')
    assert "".join(re.findall(f"[{CONTROL_CHARACTERS}]", text)) == escaped_in_c != ""


def test_printable_escapes_controls_and_leaves_scripts_and_emoji_whole():
    assert printable(f"{CONTROLS}\n\ud800") == r"\x1b[2J\x07\x9b\x7f\u202e\u2028\n\ud800"
    text = "می\u200cخواهم 👩\u200d🍳 1\xa0€"
    assert printable(text) == text


def test_a_small_page_takes_a_few_lines():
    lines = terminal_text(extract.structured_data(EXAMPLES / "kettle.html"), title="kettle.html").splitlines()
    assert lines[:3] == ["kettle.html", "JSON-LD", "  Product"]
    assert "    brand     Brand  name Example Kitchen" in lines
    assert "  og:title      Steel kettle" in lines
    assert re.fullmatch("Repaired .* JSON-LD, line 22", lines[-1])
    assert len(lines) < 32


def test_a_summary_has_its_sources_confidence_and_gaps():
    product = Product("Lamp", Decimal("4.50"), sources={"name": "html", "price": "rdfa"}, confidence={"price": 0.9})
    *lines, gaps = terminal_text(product).splitlines()
    assert lines == ["Product", "  name   Lamp  [HTML]", "  price  4.50  [RDFa 90%]"]
    assert gaps.startswith("  Not found: currency, ")


def test_nothing_is_said_in_words():
    assert terminal_text(None) == terminal_text([]) == "Nothing found\n"
    assert terminal_text(StructuredData()) == "No metadata found\n"


def test_a_statement_is_one_line():
    quad = Quad("_:a", "https://schema.org/name", Literal("Lamp"))
    assert terminal_text([quad]) == f"{quad}\n"


def test_prose_is_cut_to_the_width_but_a_url_is_not():
    url = "https://shop.example/" + "a" * 100
    text = terminal_text(StructuredData(opengraph={"og:url": url, "og:title": "word " * 100}), width=60)
    _, url_line, title_line = text.splitlines()
    assert url_line.endswith(url)
    assert (len(title_line), title_line[-1]) == (60, "…")


def test_colour_changes_no_text(example_pages):
    for page in example_pages:
        document = parse(page.html)
        for value in (document.structured_data(), document.entities(), document.product(), document.check()):
            plain, coloured = terminal_text(value, title="a"), terminal_text(value, title="a", color=True)
            assert "\x1b" not in plain
            assert plain == STYLE.sub("", coloured) != coloured


@pytest.mark.parametrize("color", [False, True])
def test_page_text_adds_no_line_and_no_control(color):
    def lines_with(text):
        data = StructuredData([{"@type": [text], text: [text, {text: text}]}], problems=[Problem(text, text, False)])
        values = [data, [Entity([text], text, {text: [text]}, text)], Product(text, sources={"name": text})]
        views = [terminal_text(value, title=text, color=color, width=500) for value in values]
        return STYLE.sub("", "".join(views)).split("\n")

    lines = lines_with(f"a\r\n{CONTROLS}\ud800")
    assert all(line.isprintable() for line in lines)
    assert len(lines) == len(lines_with("a b"))


@pytest.mark.parametrize("name", HUGE)
def test_the_view_of_a_huge_record_is_bounded_and_marks_the_cut(name):
    text = terminal_text(HUGE[name]())
    assert text.count("\n") < 1500
    assert len(text) < 1_000_000
    assert re.search("more not shown|…|nested too deeply|shown above|<int>", text)
