import gc

import pytest

from turbohtml import parse

PAGE = parse(
    "<!DOCTYPE html><ul id=list><li class='a b' data-x=Y hidden>One &amp; <b>two</b><script>s</script></li>"
    "<li>Three&nbsp;<br></li></ul><svg viewBox='0 1'><clipPath/></svg><template><li>inert</li></template>"
)


@pytest.mark.parametrize(
    ("css", "tags"),
    [
        ("li", ["li", "li"]),
        ("b, .a, li.b", ["li", "b"]),
        ("#list > :last-child br", ["br"]),
        ("[data-x=y i]", ["li"]),
        ("[data-x=y]", []),
        ("[class^=a][class$=b][hidden]", ["li"]),
        ("li:not(:has(b))", ["li"]),
        (":root", ["html"]),
        ("svg > *", ["clipPath"]),
    ],
)
def test_selectors(css, tags):
    assert [element.tag for element in PAGE.select(css)] == tags
    assert PAGE.select_one(css) == next(iter(PAGE.select(css)), None)


def test_an_element():
    first, second = PAGE.select("li")
    assert first.attrs == {"class": "a b", "data-x": "Y", "hidden": ""}
    assert first.text == "One & two"
    assert second.html == "<li>Three&nbsp;<br></li>"
    assert first.parent.children == [first, second]
    assert len({first, first.select_one("b").parent}) == 1
    assert first.select("li") == []
    assert first.select_one("script").text == "s"
    assert PAGE.select_one("html").parent is None
    assert PAGE.select_one("svg").attrs == {"viewBox": "0 1"}
    assert PAGE.select_one("template").html == "<template><li>inert</li></template>"


def test_an_element_keeps_its_document_alive():
    element = parse(f"<p title={'x' * 20}>kept".encode()).select_one("p")
    gc.collect()
    parse("<i>overwritten" * 100)
    assert element.html == f'<p title="{"x" * 20}">kept</p>'


@pytest.mark.parametrize("css", ["", "li >", "a[", "1a", "a,,b", ":no-such", "a{}", "li:nth-child(x)"])
def test_a_bad_selector_is_quoted(css):
    with pytest.raises(ValueError, match="CSS selector") as caught:
        PAGE.select(css)
    assert repr(css) in str(caught.value)


def test_huge_selectors_end():
    assert PAGE.select(":is(" * 3000 + "b" + ")" * 3000) == PAGE.select("b")
    with pytest.raises(ValueError, match="longer than"):
        PAGE.select("b" * 100_000)
