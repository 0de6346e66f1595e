import gc
import random

import pytest

from turbohtml_lexbor import parse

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


def related(element, combinator):
    """The elements that a combinator can join this one to."""
    if element.parent is None:
        return []
    siblings = element.parent.children
    earlier = siblings[: siblings.index(element)]
    return {
        " ": [element.parent, *related(element.parent, " ")],
        ">": [element.parent],
        "~": earlier,
        "+": earlier[-1:],
    }[combinator]


def test_combinators_against_their_definition():
    generator = random.Random(3)
    compounds = ["*", "a", "p", "i", ".x", "p.x", "i:not(.x)", ":first-child", ":has(> a)", ":is(a i, p)"]
    for _ in range(400):
        page = parse("".join(generator.choices(["<p>", "<i>", "<i class=x>", "<a class=x>", "</i>", "</a>"], k=40)))
        css = generator.choice(compounds)
        matching = set(page.select(css))
        for combinator, compound in zip(
            generator.choices("  >+~", k=3), generator.choices(compounds, k=3), strict=True
        ):
            css += combinator + compound
            matching = {each for each in page.select(compound) if matching & {*related(each, combinator)}}
        matching |= set(page.select("body>a"))
        for scope in [page, *page.select("p")]:
            assert scope.select(f"{css}, body>a") == [each for each in scope.select("*") if each in matching], css


def test_combinators_on_a_deep_or_wide_page_end():
    assert parse("<div>" * 2000).select("article div div div div") == []
    assert len(parse("<p>" * 100_000 + "<h1></h1><p>").select("h1 ~ p")) == 1
