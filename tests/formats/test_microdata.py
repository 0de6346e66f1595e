import html
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from turbohtml_lexbor import MicrodataItem, extract

BASE = "https://example.com/a/"


def properties(markup, base_url=None):
    return [item.to_dict()["properties"] for item in extract.microdata(markup, base_url)]


@pytest.mark.parametrize(
    ("element", "value"),
    [
        ("<meta itemprop=p content=' c '>", " c "),
        ("<meta itemprop=p>", ""),
        ("<a itemprop=p href=' u ' content=c>t</a>", BASE + "u"),
        ("<a itemprop=p>t</a>", ""),
        ("<link itemprop=p href=''>", BASE),
        ("<img itemprop=p src=../u>", "https://example.com/u"),
        ("<object itemprop=p data=u></object>", BASE + "u"),
        ("<a itemprop=p href='//[bad'></a>", "//[bad"),
        ("<svg><a itemprop=p xlink:href=x href=u></a></svg>", BASE + "u"),
        ("<data itemprop=p value=v content=c>t</data>", "v"),
        ("<time itemprop=p datetime=d content=c>t</time>", "d"),
        ("<time itemprop=p content=c>t</time>", "c"),
        ("<time itemprop=p>t<b>u</b></time>", "t"),
        ("<b itemprop=p content=''>t</b>", ""),
        ("<b itemprop=p> a<!--c--><i>b</i><script>s</script><template>t</template>\n</b>", " ab\n"),
        ("<script itemprop=p>s</script>", "s"),
    ],
)
def test_property_values(element, value):
    assert properties(f"<div itemscope>{element}</div>", BASE) == [{"p": [value]}]


def test_urls_are_as_written_without_a_base_url():
    [item] = extract.microdata("<base href='https://other.example/'><p itemscope itemid=#i><a itemprop=p href=' u'>")
    assert (item.id, item.text("p")) == ("#i", " u")


def test_each_name_counts_once():
    assert properties("<p itemscope><b itemprop='a b a'>1</b><b itemprop=' '>2</b>") == [{"a": ["1"], "b": ["1"]}]


def test_itemref_gives_tree_order_and_no_repeats():
    markup = (
        "<p id=a><b itemprop=p>1</b></p><p itemscope itemref='c a a own missing'><b id=own itemprop=p>2</b></p>"
        "<b id=c itemprop=p>3</b><b id=c itemprop=p>4</b>"
    )
    assert properties(markup) == [{"p": ["1", "2", "3"]}]


def test_a_cycle_gives_error():
    markup = (
        "<p itemscope itemref=a></p><p id=a itemscope itemprop=a itemref=b></p><p id=b itemscope itemprop=b itemref=a>"
    )
    assert extract.microdata(markup)[0].item("a").item("b").get("a") == "ERROR"


def test_an_item_that_belongs_to_none_is_top_level():
    markup = (
        "<div itemscope itemtype=A itemref=r><p itemscope itemtype=B itemprop=''></p></div>"
        "<p id=r itemscope itemtype=C itemprop=c></p><p id=s itemscope itemtype=D itemprop=d itemref=s></p>"
    )
    assert [item.type for item in extract.microdata(markup)] == ["A", "B", "D"]


def test_types_and_the_standard_json():
    [item] = extract.microdata("<p itemscope itemtype=' A\tB A ' itemid=i><b itemprop=p itemscope></b>")
    assert (item.type, item.types) == ("A\tB A", ["A", "B"])
    assert json.loads(item.json()) == {"type": ["A", "B"], "id": "i", "properties": {"p": [{"properties": {}}]}}


names = st.text("abcXYZ:/é", min_size=1, max_size=4)
texts = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0\r"), max_size=10)


def items_of(values):
    found = st.dictionaries(names, st.lists(values, min_size=1, max_size=3), max_size=3)
    return st.builds(MicrodataItem, st.none() | names, st.none() | names, found)


def markup_of(value, name=None):
    attributes = f' itemprop="{name}"' if name else ""
    if isinstance(value, str):
        return f"<span{attributes}>{html.escape(value)}</span>"
    attributes += "".join(f' {key}="{text}"' for key, text in [("itemtype", value.type), ("itemid", value.id)] if text)
    inner = "".join(markup_of(each, name) for name, values in value.properties.items() for each in values)
    return f"<div itemscope{attributes}><div>{inner}</div></div>"


@given(st.lists(items_of(st.recursive(texts, items_of, max_leaves=6)), max_size=3))
def test_items_survive_a_trip_through_markup(items):
    assert extract.microdata("".join(map(markup_of, items))) == items
