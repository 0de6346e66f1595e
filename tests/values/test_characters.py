"""The compiled passes over text, against what they mean in plain Python."""

import re
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from turbohtml_lexbor._values.text import Number, collapse, folded, is_url, words

INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b\ufeff\ud800-\udfff]")


def check(text):
    assert collapse(text) == " ".join(INVISIBLE.sub("", text).split())
    assert words(text) == re.findall(r"\w+", text.casefold())
    assert folded(text) == "".join(words(text))


@given(st.text() | st.text("  \t\n\x1f\x85\xa0\xad\u200b\x00aZ_9!ßİ語😀\ud800"))
def test_any_text(text):
    check(text)


@pytest.mark.parametrize("last", [0x7F, 0xFF, 0xFFFF, sys.maxunicode])
def test_every_character(last):
    check("a".join(map(chr, range(last + 1))))


def test_a_subclass_gives_plain_text():
    assert type(collapse(Number("1.5"))) is str


@pytest.mark.parametrize(
    ("text", "expected"),
    [("HTTPS://a", True), ("//a", True), ("Www.a", True), ("/a", False), ("how", False), ("", False)],
)
def test_is_url(text, expected):
    assert is_url(text) is expected
