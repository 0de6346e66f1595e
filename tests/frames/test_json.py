"""The JSON writer agrees with the json module, and writes nothing that a reader would refuse or a terminal act on."""

import json
import re
import sys
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from turbohtml_lexbor import Literal
from turbohtml_lexbor._display import CONTROL_CHARACTERS
from turbohtml_lexbor.frames._text import NumberText, spreadsheet_cell, to_json

texts = st.text('a"\\\n\t\x00\x7f\x9bé\u202e€😀')
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | texts,
    lambda members: st.lists(members) | st.dictionaries(texts, members),
    max_leaves=12,
)


@settings(max_examples=60)
@given(values, st.booleans())
def test_the_text_is_that_of_the_json_module_with_more_escapes(value, indented):
    expected = json.dumps(value, ensure_ascii=False, indent=2 if indented else None)
    expected = re.sub(f"(?!\n)[{CONTROL_CHARACTERS}]", lambda found: f"\\u{ord(found[0]):04x}", expected)
    assert to_json(value, indented=indented) == expected


@pytest.mark.parametrize("special", ["\x00", "\x1f", '"', "\\", "\x7f", "\x80"])
def test_a_character_is_escaped_at_any_offset(special):
    for offset in range(18):
        text = "~ !"[offset % 3] * offset + special + "a" * 9
        assert to_json(text) == json.dumps(text)


def test_what_json_cannot_hold_is_replaced():
    value = [float("nan"), float("-inf"), {"\ud800": "é\udfff"}, 10**5000]
    assert json.loads(to_json(value)) == [None, None, {"\ufffd": "é\ufffd"}, "1" + "0" * 5000]


def test_records_and_prices_are_as_in_to_dict():
    value = (Literal("a"), Decimal("4.50"), NumberText("1.0"))
    assert json.loads(to_json(value)) == [Literal("a").to_dict(), "4.50", "1.0"]
    with pytest.raises(TypeError, match="set cannot be written as JSON"):
        to_json([set()])


def test_a_cycle_is_an_error():
    cycle = []
    cycle.append(cycle)
    with pytest.raises(RecursionError):
        to_json(cycle)


def test_a_string_is_not_left_larger():
    text = "é" * 1000 + str(1)
    size = sys.getsizeof(text)
    to_json(text)
    assert sys.getsizeof(text) == size


@pytest.mark.parametrize(
    ("text", "expected"), [("=1+1", "'=1+1"), ("\u202e @a", "' @a"), ("a\nb\x1b\ud800", "a b\ufffd"), ("a-b", "a-b")]
)
def test_a_spreadsheet_cell_is_text(text, expected):
    assert spreadsheet_cell(text) == expected
