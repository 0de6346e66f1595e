"""OpenGraph and Dublin Core."""

import pickle

import pytest

from turbohtml_lexbor import extract, parse

BASE = "https://example.com/a/b"


def test_keys_come_from_property_and_name():
    page = parse(
        "<meta property=' OG:Title ' name=twitter:title content=' T '><meta property='og:a book:b' content=1>"
        "<meta property=og:same name=og:same content=2><meta property=fb:id name=music:c content=3>"
        "<meta property=og:none><meta property=og: content=4><meta name=description content=5>"
    )
    assert page.opengraph_tags() == [
        ("og:title", " T "),
        ("twitter:title", " T "),
        ("og:a", "1"),
        ("book:b", "1"),
        ("og:same", "2"),
        ("music:c", "3"),
    ]


@pytest.mark.parametrize(
    ("contents", "kept"), [(["a", "b"], "b"), (["a", ""], "a"), (["a", " "], "a"), (["", "a"], "a"), ([""], "")]
)
def test_the_last_filled_value_wins(contents, kept):
    page = parse("".join(f"<meta name=og:a content='{text}'><meta name=DC.A content='{text}'>" for text in contents))
    assert (page.opengraph(), page.dublin_core()) == ({"og:a": kept}, {"dc.a": kept})
    assert page.opengraph_tags() == [("og:a", text) for text in contents]


def test_only_filled_url_tags_are_resolved():
    page = parse(
        "<meta name=og:image content=' i.png '><meta name=twitter:player content=//v/p><meta name=og:title content=t>"
        "<meta name=og:image:width content=5><meta name=og:url content=''><base href=/c/><base href=/d/>"
    )
    assert list(page.opengraph(BASE).values()) == ["https://example.com/c/i.png", "https://v/p", "t", "5", ""]
    assert page.opengraph()["og:image"] == " i.png "


def test_dublin_core_needs_its_prefix():
    page = parse("<meta name=DCTERMS.issued content=1><meta name=title content=2><meta name=dcx.a content=3>")
    assert page.dublin_core() == {"dcterms.issued": "1"}


def test_the_opengraph_mapping():
    tags = {"title": "T", "type": "website", "image": "/i", "url": "/u"}
    html = "".join(f"<meta property=og:{key} content={value}>" for key, value in tags.items())
    found = extract.opengraph(html + "<meta name=twitter:card content=summary>")
    assert found == tags == pickle.loads(pickle.dumps(found))
    assert found.is_valid()
    assert not extract.opengraph(html.replace("website", "''")).is_valid()
    assert extract.opengraph(html, BASE)["url"] == "https://example.com/u"
    with pytest.raises(TypeError):
        found["title"] = "other"


def metas(*tags):
    return "".join(f'<meta name="{name}" content="{content}">' for name, content in tags)


def test_repeats_has_every_filled_value_of_a_key_that_has_two_different_ones():
    page = metas(
        *[("article:tag", value) for value in ("a", " ", "b", "a", "&nbsp;")],
        *[("og:title", "same"), ("OG:Title", "same"), ("og:type", "once"), ("og:type", "")],
        *[("DC.creator", "Ada"), ("dc.Creator", "Ben"), ("description", "1"), ("description", "2")],
    )
    data = extract.structured_data(page)
    assert data.repeats == {"article:tag": ["a", "b", "a"], "dc.creator": ["Ada", "Ben"]}
    assert (data.opengraph["article:tag"], data.dublin_core) == ("a", {"dc.creator": "Ben"})
    assert data.to_dict()["repeats"] == pickle.loads(pickle.dumps(data)).repeats == data.repeats
    assert extract.structured_data(page, formats=["dublin_core"]).repeats == {"dc.creator": ["Ada", "Ben"]}
    assert extract.structured_data(page, formats=["json_ld"]).repeats == {}


def test_repeats_compares_resolved_urls():
    page = metas(("og:image", "/a"), ("og:image", "https://example.com/a"), ("og:video", "c"), ("og:video", "/c"))
    assert list(extract.structured_data(page).repeats) == ["og:image", "og:video"]
    assert extract.structured_data(page, BASE).repeats == {
        "og:video": ["https://example.com/a/c", "https://example.com/c"]
    }
