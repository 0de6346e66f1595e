"""The JSON that is written from the C values equals, byte for byte, that of the records."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.fuzz import check_json_text
from turbohtml_lexbor import LimitError, Limits, _extraction

FORMATS = 7  # with the repeats


def script(text):
    return f'<script type="application/ld+json">{text}</script>'


def test_the_example_pages(example_pages):
    assert sum(check_json_text(page.html) for page in example_pages) > 0.9 * FORMATS * len(example_pages)


def test_the_real_pages(real_pages):
    assert sum(check_json_text(page.html, None) for page in real_pages) > 0.98 * FORMATS * len(real_pages)


def test_every_character():
    text = "".join(map(chr, [*range(1, 0xD800), *range(0xE000, 0x10100), 0x10FFFF]))
    escaped = text.replace("&", "&amp;").replace('"', "&quot;")
    page = f'<meta property="og:title" content="{escaped}">' + script(json.dumps({"\0" + text: text}))
    assert check_json_text(page, None) == FORMATS


@pytest.mark.parametrize(
    "page",
    [
        "<p itemscope><b itemprop='a b'>1</b><b itemprop=c itemscope></b><b itemprop='b a'>2</b><b itemprop=c>3</b>",
        "<p itemscope itemtype='' itemid=''><p vocab=a: typeof=T><b property=a>1</b><b property=a typeof=U></b>",
        "<div class=h-a id=i><b class='p-a h-b'>1</b><b class='e-a h-b'><i>2</i></b>"
        "<img class=u-a src=a alt=b><b class=h-c>",
        *(
            f'<meta property=og:a content="{first}"><meta property=og:b content=b><meta property=og:a content="{last}">'
            for first in ("a", "", "\u2003")
            for last in ("c", " ", "\xa0\u3000\x1c", "\u200b")
        ),
        script('[{"a": 1, "b": [], "a": {}}, 5, [{"c": 1}], {"d": [1.50, -0, -0.0, 1E5, 1e22, 1e-7, 1e999, 5e-324]}]'),
        script("") + script("null") + script("{}") + script('{"a": 123456789012345678901234567890}'),
    ],
)
def test_repeats_and_numbers(page):
    assert check_json_text(page) == FORMATS


@pytest.mark.parametrize(
    "page",
    [
        *map(script, ['{"a": NaN}', '{"a": "\\ud800"}', '{"a": 1,}', "{"]),
        "<div itemscope>" + "<div itemprop=a itemscope>" * 127 + "<b itemprop=a>",
    ],
)
def test_what_is_rare_is_left_to_python(page):
    assert check_json_text(page) < FORMATS


def test_the_same_limit_is_reached_at_the_same_size():
    page = f"<p itemscope><b itemprop='{' '.join(f'p{n}' for n in range(50))}'>{'é' * 1000}</b>"

    def least_limit(read):
        low, high = 1, 1 << 20
        while low < high:
            try:
                read(page, None, None, None, "repair", Limits(max_extraction=(low + high) // 2))
                high = (low + high) // 2
            except LimitError:
                low = (low + high) // 2 + 1
        return low

    assert 100_000 < least_limit(_extraction.encoded_data) == least_limit(_extraction.structured_data) < 1 << 20


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=15,
)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(VALUES, st.booleans())
def test_any_json(value, as_ascii):
    assert (
        check_json_text(script(json.dumps({"a": value}, ensure_ascii=as_ascii).replace("<", "\\u003c"))) >= FORMATS - 1
    )
