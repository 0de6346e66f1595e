"""Both resolvers, each against a reference."""

import html
import re
import sys
from urllib.parse import urljoin

import pytest
from hypothesis import assume, given, settings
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
@given(st.sampled_from(["http://h", "HTTP://H:80/", "git://h", "file:///", "urn:"]), tails, tails)
def test_resolution_matches_rfc_3986(start, tail, reference):
    assume(not re.match("(?i)http:(?!//)|(http:)?///", reference))  # where browsers differ
    assert extract.microdata(page(reference), start + tail)[0].text("u") == by_rfc_3986(start + tail, reference)


@pytest.mark.parametrize(
    ("reference", "expected"),
    [
        ("/a\n/b\t?c=\r\nd#e\tf", "https://h/a/b?c=d#ef"),
        ("\x01 ht\ntps://O/%7e\t \x1f", "https://O/%7e"),
        ("a b", "https://h/d/a b"),
        (r"..\x\y?a\b#c\d", r"https://h/x/y?a\b#c\d"),
        (r"\x", "https://h/x"),
        (r"\\o\x", "https://o/x"),
        (r"/\o", "https://o"),
        (r"HTTP:\\O\x", "HTTP://O/x"),
        ("https:/x", "https://h/x"),
        ("HTTPS:x", "https://h/d/x"),
        ("https:a:b", "https://h/d/a:b"),
        ("https:", "https://h/d/p?q"),
        ("https: a", "https://h/d/ a"),
        ("http:/o/x", "http://o/x"),
        ("http:o", "http://o"),
        ("https:////o/x", "https://o/x"),
        ("///o", "https://o"),
        ("http:", "http:"),
        ("file:///x\\y", "file:///x/y"),
        ("mailto:a\\b\n@c", "mailto:a\\b@c"),
        ("git:/x", "git:/x"),
    ],
)
def test_urls_are_read_as_browsers_read_them_but_not_normalised(reference, expected):
    attribute = "".join(f"&#{ord(char)};" for char in reference)
    data = extract.structured_data(
        f'<meta property=og:url content="{attribute}"><p itemscope typeof=T class=h-card>'
        f'<a itemprop=u property=u class=u-url href="{attribute}">',
        "https://h/d/p?q#f",
    )
    found = data.microdata[0].text("u"), data.rdfa[0].text("u"), data.microformats[0].text("url")
    assert {*found, data.opengraph["og:url"]} == {expected}


def test_a_base_is_read_as_browsers_read_it():
    assert extract.microdata(page("u"), "https:\\\\h\\a\n\\b")[0].text("u") == "https://h/a/u"


def test_the_drop_in_leaves_backslashes_as_extruct_does():
    [item] = extruct.MicrodataExtractor().extract(page("a\\b"), "https://h/")
    assert item["properties"]["u"] == "https://h/a\\b"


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
