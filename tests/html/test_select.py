import contextlib
import gc
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from turbohtml_lexbor import LimitError, Limits, parse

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
        ("CLIPPATH, [VIEWBOX^='0']", ["svg", "clipPath"]),
        ("[class~=b][class|='a b'][class*=' ']", ["li"]),
        ("[class~=''], [class^=''], [class$=''], [class*=''], .A, #LIST, no-such, [no-such]", []),
        ("[hidden=''], li:lexbor-contains('THREE' i) > :empty", ["li", "br"]),
        (":root:only-child > :last-child > :nth-last-child(3)", ["ul"]),
        ("li:hover", []),
        ("li :lexbor-contains('')", ["b", "script"]),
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


@pytest.mark.parametrize("outer", [":is({})", ":where({}, b)", ":has({})", ":not({})", "li:nth-child(1 of b, {})"])
@pytest.mark.parametrize("bad", [":lexbor-contains(+)", ":lexbor-contains(a b):nth-child(1 of1)", ":lang(en)", "!"])
def test_a_bad_part_of_a_list_is_not_passed_over(outer, bad):
    with pytest.raises(ValueError, match="CSS selector"):
        PAGE.select(outer.format(bad))


def test_jumbled_selectors_are_answered_or_refused():
    functions = "is has not where current nth-child nth-of-type lexbor-contains lang unknown".split()
    pieces = [f":{name}(" for name in functions] + [*")))),,+>!* b[]='", "::before", "2n+1", " of ", "'a' i", "|"]
    generator, answered = random.Random(4), 0
    for _ in range(20_000):
        with contextlib.suppress(ValueError):
            answered += isinstance(PAGE.select("".join(generator.choices(pieces, k=generator.randint(1, 14)))), list)
    assert 0 < answered < 20_000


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


@pytest.mark.parametrize(
    ("css", "ids"),
    [
        (":checked", "ac"),
        (":disabled", "bd"),
        ("input:enabled", "a"),
        (":required", "a"),
        (":optional", "b"),
        (":read-write", ""),
        (":link", "e"),
        ("[href]", "ef"),
        ("[href=u][href=v]", "f"),
        ("[type=RADIO]", "a"),
        ("[type=RADIO s]", ""),
        (".x, #D", "ad"),
    ],
)
def test_states_and_case_in_quirks_mode(css, ids):
    page = parse(
        "<input id=a class=X type=radio checked required><input id=b checked disabled><option id=c selected></option>"
        "<button id=d disabled></button><a id=e href></a><svg><use id=f xlink:href=u href=v>"
    )
    assert "".join(element.attrs["id"] for element in page.select(css)) == ids


@pytest.mark.parametrize(
    ("css", "html"),
    [
        (":enabled", "<p><input id=yes><input disabled><fieldset disabled><legend><input id=yes></legend><input>"),
        (":disabled", "<x-y disabled></x-y><fieldset id=yes disabled><legend></legend><legend><p><button id=yes>"),
        (":disabled", "<select><optgroup id=yes disabled><option id=yes></optgroup><option></select>"),
        (":link", "<link href=a><a></a><a id=yes href=a></a><area id=yes href=a>"),
        (":read-write", "<input id=yes><input type=Submit><input readonly><textarea id=yes></textarea>"),
        (":read-write", "<p id=yes contenteditable><b id=yes></b><i contenteditable=false><u>"),
        (":placeholder-shown", "<input id=yes placeholder=a><input placeholder=a value=b><textarea placeholder=a>b"),
        (":checked", "<input id=yes type=CHECKBOX checked><input checked><x-y checked>"),
        (":hover, :focus, :active, :current(p)", "<p hover focus active>"),
    ],
)
def test_states_follow_the_html_standard(css, html):
    page = parse(html)
    assert page.select(css) == page.select("#yes")


def random_page(generator):
    return parse("".join(generator.choices(["<u>", "<i>", "<i class=x>", "</i>", "</u>", "</i>x", "<!---->"], k=50)))


def test_has_against_its_definition():
    generator = random.Random(4)
    for _ in range(300):
        page = random_page(generator)
        css, matching = "", None
        for combinator, compound in zip(
            generator.choices(" >+~", k=2), generator.choices(["u", "i.x", "*"], k=2), strict=True
        ):
            css = combinator + compound + css
            ends = [each for each in page.select(compound) if matching is None or each in matching]
            matching = {other for each in ends for other in related(each, combinator)}
        assert page.select(f":has({css})") == [each for each in page.select("*") if each in matching], css


@pytest.mark.parametrize("name", ["nth-child", "nth-last-child", "nth-of-type", "nth-last-of-type"])
def test_counting_against_its_definition(name):
    generator = random.Random(5)
    for _ in range(200):
        page, a, b = random_page(generator), generator.randint(-2, 3), generator.randint(-3, 4)
        of = generator.choice(["", " of .x", " of u, :nth-child(2)"]) if "child" in name else ""
        counted, expected = page.select(of[4:] or "*"), []
        for each in page.select("body *"):
            siblings = [other for other in each.parent.children if other in counted]
            siblings = [other for other in siblings if "child" in name or other.tag == each.tag]
            if each in siblings and siblings[:: -1 if "last" in name else 1].index(each) + 1 - b in [
                a * n for n in range(60)
            ]:
                expected.append(each)
        assert page.select(f"body :{name}({a}n{b:+}{of})") == expected, (a, b, of)


WIDE = '<div class="' + "a " * 5000 + '">' + "<a class=fn></a>" * 5000
DEEP = "<div>" * 2000


@pytest.mark.parametrize("html", [WIDE, DEEP], ids=["wide", "deep"])
@pytest.mark.parametrize(
    "css",
    [
        ".x > a",
        ".fn:is(.x > *)",
        ":not(.x ~ *, .x *):root",
        ":has(b)",
        ":has(~ b)",
        ":nth-child(0)",
        ":nth-last-of-type(0)",
    ],
)
def test_selectors_take_linear_work(html, css):
    assert len(parse(html, limits=Limits(max_extraction=30 * len(html))).select(css)) == css.count(":root")


@pytest.mark.parametrize(
    "css", [", ".join([":has(b)"] * 1000), ", ".join([":nth-child(0 of a)"] * 800)], ids=["has", "nth"]
)
def test_the_limits_stop_the_rest(css):
    with pytest.raises(LimitError, match="max_extraction"):
        parse(WIDE).select(css)


def test_a_search_within_an_element_does_not_pay_for_the_page():
    page = parse("<p>" * 50_000 + "<ul><li><b>", limits=Limits(max_extraction=1))
    assert [element.tag for element in page.select_one("ul").select(", ".join(["i b"] * 50 + ["ul b"]))] == ["b"]


def test_answers_are_kept_apart_on_a_long_page():
    page = parse("<p><b></b></p><p><i></i></p>" * 3000)
    assert page.select("p:nth-child(odd)") == page.select("p:has(b)") == page.select("p")[::2]


@pytest.mark.parametrize("css", ["b", "#list b", "li.a > b", "[data-x] b"])
def test_a_low_limit_leaves_room_for_a_plain_search(css):
    page = parse("<p>" * 5000 + "<ul id=list><li class=a data-x><b>", limits=Limits(max_extraction=1))
    assert [element.tag for element in page.select(css)] == ["b"]
    with pytest.raises(LimitError, match=r"max_extraction=1\)"):
        page.select(", ".join([":has(i)"] * 100))


def work_of_selecting_in_each_row(count, css):
    page = parse("<table>" + "<tr><td>1<td>Kettle<td>4.50" * count)
    found = [cell for row in page.select("tr") for cell in row.select(css)]
    work = page._tree.selector_work
    assert found == page.select(css)
    return work


@pytest.mark.parametrize(
    "css",
    [
        "tr:nth-child(odd) td",
        "tr:nth-last-child(3n) > td",
        "tr:nth-of-type(2n) td",
        "tr:nth-last-of-type(2n) td",
        "tr:nth-child(2n of :not(.x)) td",
        ".x ~ tr td",
        "tr:first-child ~ tr > td",
        "tr:not(:has(~ .x)) td",
        "table:not(:has(.x)) td",
    ],
)
def test_selecting_in_each_row_takes_linear_work(css):
    assert work_of_selecting_in_each_row(4000, css) < 5 * work_of_selecting_in_each_row(1000, css)


def test_threads_and_many_selectors_share_the_kept_answers():
    page = parse("<table>" + "<tr><td>x" * 2000)
    rows = page.select("tr")

    def count_cells(step):
        return sum(len(row.select(f"tr:nth-child({step}n) td")) for row in rows[:200])

    steps = [*range(1, 41)] * 2
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(count_cells, steps)) == [200 // step for step in steps]
