import copy
import gc
import json
import pickle
from pathlib import Path

import pytest

import turbohtml_lexbor as turbohtml
from turbohtml_lexbor import (
    Limits,
    Literal,
    MicrodataItem,
    MicroformatItem,
    Problem,
    RdfaItem,
    StructuredData,
    Triple,
    parse,
)

INNER = MicrodataItem(None, None, {})
RECORDS = [
    MicrodataItem("T", "i", {"a": [INNER, "x"]}),
    RdfaItem(["T"], None, {"a": ["x"]}),
    MicroformatItem(
        ["h-a"], {"a": [{"html": "<b>x</b>", "value": "x"}]}, [MicroformatItem(["h-b"], {})], "i", "v", "h"
    ),
    Triple("_:b0", "http://p", Literal("x", "en")),
    Literal("1", None, "http://t"),
    Problem("json_ld", "why", True),
    StructuredData([{"a": None}], [INNER], {"og:a": "x"}, problems=[Problem("json_ld", "why", False)]),
    Limits(max_depth=5, max_extraction=7),
]
each_record = pytest.mark.parametrize("record", RECORDS, ids=lambda record: type(record).__name__)


@each_record
def test_records_are_frozen(record):
    before = copy.deepcopy(record)
    for name in [*record.__dataclass_fields__, "other"]:
        with pytest.raises(AttributeError):
            setattr(record, name, None)
    assert record == before


@each_record
def test_records_compare_pickle_and_convert(record):
    assert [other for other in RECORDS if other == record] == [record]
    assert pickle.loads(pickle.dumps(record)) == record
    assert eval(repr(record), vars(turbohtml)) == record
    assert json.loads(json.dumps(record.to_dict())) == record.to_dict()


def test_stored_pickles_still_open():
    """The file is what a release wrote for RECORDS. Add files for later formats; never rewrite this one."""
    assert pickle.loads((Path(__file__).parents[1] / "stored" / "records-1.pickle").read_bytes()) == RECORDS


def test_records_of_plain_values_can_be_in_sets():
    assert len({*RECORDS[3:6], *copy.deepcopy(RECORDS[3:6]), Limits(), Limits()}) == 4


def test_match():
    match RECORDS[3]:
        case Triple(subject, _, Literal(value, language="en")):
            assert (subject, value) == ("_:b0", "x")
        case _:
            pytest.fail("no match")


def test_accessors():
    item = RECORDS[0]
    assert (item.get("a"), item.get_all("a"), item.text("a"), item.item("a")) == (INNER, [INNER, "x"], "x", INNER)
    assert (item.get("b"), item.get_all("b"), item.text("b"), item.item("b")) == (None, [], None, None)
    assert RECORDS[2].text("a") == "x"


def test_to_dict_shares_nothing_and_leaves_out_the_problems():
    converted = RECORDS[6].to_dict()
    converted["json_ld"][0].clear()
    assert RECORDS[6].json_ld == [{"a": None}]
    assert list(converted) == ["json_ld", "microdata", "opengraph", "microformats", "rdfa", "dublin_core", "repeats"]


def test_records_outlive_their_document():
    data = parse(b"<p itemscope><b itemprop=a>kept</b>".replace(b"a>", b"name>")).structured_data()
    gc.collect()
    parse("<p itemscope><b itemprop=other>overwritten</b>")
    assert data.microdata[0].properties == {"name": ["kept"]}


def test_the_deepest_items_allowed_can_be_used():
    data = parse("<div itemscope itemprop=a typeof=A property=a class='h-a p-a'>" * 128).structured_data()
    assert pickle.loads(pickle.dumps(data)) == copy.deepcopy(data) == data
    assert "MicrodataItem(" in repr(data)
    assert json.dumps(data.to_dict()).count("properties") == 3 * 128
    assert data.microdata[0].json().count("properties") == 128


def test_a_deep_copy_shares_within_itself_only():
    shared = MicroformatItem(["h-a"], {"a": [{"value": "x"}]})
    first, second = copy.deepcopy([MicroformatItem(["h-b"], {"b": [shared]}, [shared]), shared])
    assert first.get("b") is first.children[0] is second
    assert second == shared
    assert second.get("a") is not shared.get("a")


def test_a_chain_beyond_the_stack_is_an_error_not_a_crash():
    item = INNER
    for _ in range(200_000):
        item = MicrodataItem(None, None, {"a": [item]})
    with pytest.raises(RecursionError):
        item.to_dict()


def test_errors_pickle():
    error = pickle.loads(pickle.dumps(turbohtml.LimitError("max_depth", 5)))
    assert (error.limit, error.value) == ("max_depth", 5)
    assert isinstance(error, turbohtml.Error)


@pytest.mark.parametrize("is_on", [True, False])
def test_the_garbage_collector_does_not_run_while_a_result_is_built(is_on):
    items = "<p itemscope><b itemprop=a>1</b></p>" * 20_000
    page = turbohtml.parse(f"<script type=application/ld+json>[{'[[]],' * 20_000}{{}}]</script>{items}")
    starts = []

    def note(phase, _):
        starts.extend([phase] * (phase == "start"))

    gc.callbacks.append(note)
    (gc.enable if is_on else gc.disable)()
    try:
        data = page.structured_data()
        assert len(starts) < 10  # it was over 100
        with pytest.raises(turbohtml.LimitError):
            turbohtml.extract.structured_data(
                f"<p itemscope><b itemprop='a b c d e f g h'>{'x' * 50_000}",
                limits=turbohtml.Limits(max_extraction=200_000),
            )
        assert gc.isenabled() is is_on
    finally:
        gc.enable()
        gc.callbacks.remove(note)
    assert len(data.microdata) == 20_000
