import pytest

from turbohtml_lexbor import MicroformatItem, parse
from turbohtml_lexbor._formats.microformats import classic

BASE = "https://example.com/"


def items(markup):
    return parse(markup).mf2(BASE)["items"]


def properties(markup):
    [item] = items(markup)
    return item["properties"]


@pytest.mark.parametrize(
    ("element", "value"),
    [
        ("<p class=p-a> x <img alt=y><img src=z><script>s</script></p>", f"x y {BASE}z"),
        ("<abbr class=p-a title=t>x</abbr>", "t"),
        ("<p class=p-a>n<b class=value>1</b><i><data class=value value=2></data></i></p>", "12"),
        ("<p class=p-a><b class=value-title title=t>x</b></p>", "t"),
        ("<a class=u-a href=u>x</a>", BASE + "u"),
        ("<img class=u-a src=u alt=''>", {"value": BASE + "u", "alt": ""}),
        ("<video class=u-a poster=u></video>", BASE + "u"),
        ("<p class=u-a> u </p>", BASE + "u"),
        ("<time class=dt-a datetime=2024-03-09T10:30-05:00></time>", "2024-03-09T10:30-05:00"),
        ("<p class=dt-a><b class=value>7 p.m.</b><b class=value>2024-069</b><b class=value>z</b>", "2024-03-09 19:00Z"),
        ("<p class=dt-a><b class=value>2024-03-09</b><b class=value>12:05am+01:00</b>", "2024-03-09 00:05+0100"),
        ("<p class=dt-a>soon <b class=value>ish</b></p>", "soon ish"),
        ("<p class=e-a> <a href=u>x&amp;</a><br> </p>", {"html": f'<a href="{BASE}u">x&amp;</a><br>', "value": "x&"}),
    ],
)
def test_property_values(element, value):
    assert properties(f"<div class=h-x>{element}</div>")["a"] == [value]


def test_a_time_takes_an_earlier_date():
    markup = "<p class=h-event><time class=dt-start datetime='2024-03-09 10:00'></time><b class=dt-end>5pm</b>"
    assert properties(markup)["end"] == ["2024-03-09 17:00"]


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<a class=h-x href=u> n </a>", {"name": ["n"], "url": [BASE + "u"]}),
        (
            "<p class=h-x><a href=u><img src=i alt=n></a></p>",
            {"name": ["n"], "photo": [{"value": BASE + "i", "alt": "n"}], "url": [BASE + "u"]},
        ),
        ("<p class=h-x><a href=u>a</a><a href=v>b</a></p>", {"name": ["ab"]}),
        ("<a class=h-x href=u><b class=p-a>1</b></a>", {"a": ["1"], "url": [BASE + "u"]}),
        ("<a class=h-x href=u><b class=h-y>1</b></a>", {}),
        ("<a class=vcard href=u>n</a>", {}),
    ],
)
def test_implied_properties(markup, expected):
    assert properties(markup) == expected


def test_nested_items_and_children():
    [entry] = parse(
        "<div class='h-entry h-a' id=e><a class='p-author u-by e-bio h-card' href=u>N</a><p class=h-cite>C</p></div>"
    ).microformats(BASE)
    card = {"name": ["N"], "url": [BASE + "u"]}
    assert (entry.type, entry.id) == (["h-a", "h-entry"], "e")
    assert entry.item("author") == MicroformatItem(["h-card"], card, value="N")
    assert entry.item("by").value == BASE + "u"
    assert entry.item("bio").html == "N"
    assert entry.children == [MicroformatItem(["h-cite"], {"name": ["C"]})]


@pytest.mark.parametrize("name", ["h-screen", "h-full", "h-64", "h-md-auto", "h-screen-safe", "h-captcha", "h-[2px]"])
def test_utility_classes_are_not_roots(name):
    assert properties(f"<p class=h-card><i class='{name}'><b class=p-name>N</b></i></p>") == {"name": ["N"]}
    assert items(f"<p class='{name}'>x</p>") == []


@pytest.mark.parametrize("root", [name for name in classic.VOCABULARIES if not name.startswith("reviewed-")])
def test_every_classic_root_is_found(root):
    assert items(f"<p class='x\t{root}'></p>") == [{"type": [classic.VOCABULARIES[root][0]], "properties": {}}]


def test_classic_properties_and_rels():
    found = properties(
        "<div class=hentry><a class='entry-title p-ignored' rel=Bookmark href=u>T</a>"
        "<a rel='category tag' href='/tags/caf%C3%A9/?x'>c</a><p class='author vcard'><b class=fn>N</b></p></div>"
    )
    author = {"type": ["h-card"], "properties": {"name": ["N"]}, "value": "N"}
    assert found == {"name": ["T"], "url": [BASE + "u"], "category": ["café"], "author": [author]}


def test_a_reviewed_item_needs_no_root():
    [item] = properties("<div class=hreview><p class=item><b class=fn>N</b></p></div>")["item"]
    assert item == {"type": ["h-item"], "properties": {"name": ["N"]}, "value": "N"}


@pytest.mark.parametrize(
    "card",
    [
        "<p class=vcard><a class=include href=#o></a><a class=include href=#o></a></p>",
        "<p class=vcard><object class=include data=#o></object></p>",
        "<p class=vcard itemref='missing o'></p>",
        "<table><tr><td class=vcard headers=o></table>",
    ],
)
def test_the_include_pattern(card):
    assert properties(card + "<p id=o class=org>O<a class=include href=#o></a></p>") == {"org": ["O"]}


def test_an_include_ring_ends():
    first, _ = items("<p id=a class=vcard itemref='a b'></p><p id=b class=vcard itemref=a></p>")
    assert first["children"] == [{"type": ["h-card"], "properties": {}}]


def test_rels():
    found = parse(
        "<base href=http://b/><link rel='me author' href=u type=t><a rel=me href=u title=x>T</a><a rel=me>"
    ).mf2()
    assert found["rels"] == {"me": ["http://b/u"], "author": ["http://b/u"]}
    assert found["rel-urls"] == {"http://b/u": {"rels": ["author", "me"], "type": "t", "title": "x", "text": "T"}}
