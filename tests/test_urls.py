"""Both resolvers, each against a reference."""

import html
import re
import sys
from urllib.parse import urljoin

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from turbohtml_lexbor import extract, extruct

COMPONENTS = re.compile(r"(?:([a-zA-Z][a-zA-Z0-9+.-]*):)?(?://([^/?#]*))?([^?#]*)(?:\?([^#]*))?(?:#(.*))?")


def without_dots(path):
    kept = []
    while path:
        if path.startswith(("../", "./")):
            path = path.partition("/")[2]
        elif dots := re.match(r"/(\.\.?)(/|$)", path):
            path = "/" + path[dots.end() :]
            del kept[len(kept) - (dots[1] == "..") :]
        elif path in (".", ".."):
            break
        else:
            kept.append(re.match("/?[^/]*", path)[0])
            path = path[len(kept[-1]) :]
    return "".join(kept)


def by_rfc_3986(base, reference):
    scheme, host, path, query, fragment = COMPONENTS.fullmatch(reference).groups()
    base_scheme, base_host, base_path, base_query, _ = COMPONENTS.fullmatch(base).groups()
    is_local = scheme is None and host is None
    if is_local and not path:
        path, query = base_path, base_query if query is None else query
    else:
        if is_local and not path.startswith("/"):
            path = ("/" if base_host is not None and not base_path else base_path[: base_path.rfind("/") + 1]) + path
        path = without_dots(path)
    parts = [("//", base_host if is_local else host), ("", path), ("?", query), ("#", fragment)]
    return f"{scheme or base_scheme}:" + "".join(mark + part for mark, part in parts if part is not None)


def page(reference):
    return f'<p itemscope><a itemprop=u href="{html.escape(reference)}">'


pieces = ["a", "B", "/", "/", "//", ".", "..", "../", "./", "?", "#", ":", "%7e", "é", "http:", "HTTP:", "g:"]
tails = st.lists(st.sampled_from(pieces), max_size=7).map("".join)


@settings(max_examples=1000)
@given(st.sampled_from(["http://h", "HTTP://H:80/", "file:///", "urn:"]), tails, tails)
def test_resolution_matches_rfc_3986(start, tail, reference):
    assert extract.microdata(page(reference), start + tail)[0].text("u") == by_rfc_3986(start + tail, reference)


@pytest.mark.parametrize(
    ("base_href", "expected"),
    [("b/", "http://h/a/b/u"), ("//o", "http://o/u"), ("javascript:0", "http://h/a/u"), ("http://[", "http://h/a/u")],
)
def test_the_base_element_refines_the_base_url(base_href, expected):
    markup = f"<base target=_top><base href='{base_href}'>{page('u')}"
    assert extract.microdata(markup, "http://h/a/")[0].text("u") == expected


@pytest.mark.skipif(sys.version_info[:2] != (3, 11), reason="other Pythons join a few odd URLs differently")
@settings(max_examples=1000)
@given(st.sampled_from(["http://h", "http://h/", "HTTP://H/", "urn:"]), tails, tails)
def test_the_drop_in_matches_urljoin(start, tail, reference):
    [item] = extruct.MicrodataExtractor().extract(page(reference), start + tail)
    assert item["properties"]["u"] == urljoin(start + tail, reference)
