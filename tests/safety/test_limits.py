import sys

import pytest

from tests.support import hostile
from turbohtml_lexbor import Error, LimitError, Limits, extract, extruct

PAGES = {
    "max_input_bytes": (100, "x" * 101),
    "max_depth": (10, "<div>" * 10),
    "max_attributes": (3, "<p a b c d>"),
    "max_names": (5, "<x-a a1 a2 a3><x-b a4>"),
    "max_tree_bytes": (500_000, "<p>x" * 10_000),
    "max_parser_work": (1000, "<div>" * 100),
    "max_item_depth": (2, "<div itemscope itemprop=a>" * 3),
    "max_extraction": (1000, f"<p itemscope><b itemprop=a>{'x' * 1000}"),
}


@pytest.mark.parametrize("name", PAGES)
def test_each_limit_can_be_set_and_is_named(name):
    value, html = PAGES[name]
    with pytest.raises(LimitError, match=rf"{name}={value}.*Limits\({name}=") as caught:
        extract.structured_data(html, limits=Limits(**{name: value}))
    assert isinstance(caught.value, Error)
    assert isinstance(caught.value, ValueError)
    assert extract.structured_data(html, limits=Limits(**{name: 10**30})) == extract.structured_data(html)


@pytest.mark.parametrize("item", ["typeof=A property=a", "class='h-a p-a'", "class=vcard"])
def test_item_depth_holds_for_every_format(item):
    with pytest.raises(LimitError, match="max_item_depth"):
        extract.structured_data(f"<div {item}>" * 129)


def test_each_search_of_an_annotations_attributes_is_charged():
    names = " ".join(f"a{number}" for number in range(200))
    limits = Limits(max_parser_work=500_000)
    extract.structured_data(f"<math><mi {names} encoding=text/html>" + "<br>" * 5000, limits=limits)
    with pytest.raises(LimitError, match="max_parser_work"):
        extract.structured_data(f"<math><annotation-xml {names} encoding=text/html>" + "<br>" * 5000, limits=limits)


def test_the_input_limit_counts_the_bytes_of_a_str():
    with pytest.raises(LimitError, match="max_input_bytes"):
        extract.structured_data("é" * 60, limits=Limits(max_input_bytes=100))


def test_a_limit_must_be_positive():
    with pytest.raises(ValueError, match="max_names"):
        Limits(max_names=0)


@pytest.mark.parametrize(
    ("name", "item"),
    [
        ("microdata", "<p itemscope></p>"),
        ("rdfa", "<p typeof=A><b property=a>1</b></p>"),
        ("microformats", "<p class=h-card>N</p>"),
        ("json_ld", "<script type=application/ld+json>{}</script>"),
    ],
)
def test_100_000_items_are_within_the_default_limits(name, item):
    assert len(getattr(extract.structured_data(item * 100_000), name)) == 100_000


def test_the_drop_in_has_its_own_way_to_set_limits():
    extruct.set_limits(Limits(max_depth=5))
    try:
        with pytest.raises(LimitError, match=r"set_limits\(turbohtml.Limits\(max_depth="):
            extruct.extract("<div>" * 10)
        assert extruct.extract("<div>" * 10, errors="ignore") == {}
    finally:
        extruct.set_limits(None)
    assert extruct.extract("<div>" * 10)["microdata"] == []


# These ask for no more than their size warrants, so no limit may refuse them.
READABLE = [
    "60,000 options",
    "many XHTML roots after many spaces",
    "text between stray end tags",
    "1,000 items with 1,000 references",
    "10,000 prefixes",
    "100,000-deep JSON",
    "huge integers",
    "stray quotes",
    "quotes before comments",
    "100,000 broken blocks",
]


@pytest.mark.unsanitized
@pytest.mark.skipif(sys.platform != "linux", reason="needs RLIMIT_AS")
@pytest.mark.parametrize("call", hostile.CALLS)
@pytest.mark.parametrize("page", dict.fromkeys([*hostile.PAGES, *READABLE]))
def test_hostile_pages_end_within_a_memory_cap(page, call):
    outcome, _ = hostile.run(page, call)  # which raises unless the process ends with a result or a LimitError
    is_a_million_quads = (page, call) == ("1,000 items with 1,000 references", "graph")
    assert outcome == "a result" or page not in READABLE or is_a_million_quads


@pytest.mark.parametrize("page", hostile.PAGES)
def test_small_limits_refuse_a_hostile_page_or_change_nothing(page):
    """In this process, so that the sanitizers see each way out."""
    html = hostile.PAGES[page]()
    limits = Limits(max_extraction=1 << 20, max_tree_bytes=1 << 25, max_parser_work=1 << 23)
    try:
        data = extract.structured_data(html, hostile.BASE, limits=limits)
    except LimitError as error:
        assert error.value == getattr(limits, error.limit)
    else:
        assert data == extract.structured_data(html, hostile.BASE)
