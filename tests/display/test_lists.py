"""A list of records is a table in a notebook."""

import pickle
from decimal import Decimal

import pytest

from tests.display.support import HUGE, View
from tests.support.corpus import EXAMPLES, ROOT
from turbohtml_lexbor import RecordList, audit, parse, schemaorg
from turbohtml_lexbor.schema import Candidate, Entity, Product


def test_it_is_a_list_whose_slices_and_pickles_keep_the_class():
    records = RecordList([Product("A"), Product("B")])
    assert records == [Product("A"), Product("B")]
    assert repr(records) == repr(list(records))
    assert (type(records[:1]), records[:1], records[-1]) == (RecordList, [Product("A")], Product("B"))
    assert type(pickle.loads(pickle.dumps(records))) is RecordList
    assert b"_display" not in pickle.dumps(records)


def test_the_lists_of_a_document_are_tables():
    page = parse(EXAMPLES / "kettle.html")
    found = page.entities(), page.find(schemaorg.Product), page.products(), page.explain("product", "price")
    for records in (*found, page.check()):
        assert isinstance(records, RecordList)
        assert len(View(records).rows) == 1 + len(records) > 1


def test_summaries_show_the_fields_that_most_of_them_have():
    products = [Product("Lamp", Decimal("4.50"), "EUR"), Product("Rug", Decimal(30)), Product("Vase", sku="V1")]
    assert View(RecordList(products)).rows == [
        ["", "name", "price", "also has"],
        ["0", "Lamp", "4.50", "currency"],
        ["1", "Rug", "30", ""],
        ["2", "Vase", "", "sku"],
    ]


def test_a_nested_thing_is_its_name_or_its_first_values():
    head, row = View(parse(ROOT / "docs" / "examples" / "whats-on.html").find(schemaorg.Event)).rows
    cells = dict(zip(head, row, strict=True))
    assert (cells["location"], cells["performer"], cells["offers"]) == (
        "Mill Hall",
        "The Weirs +1",
        "12.50 · GBP · InStock",
    )


def test_entities_of_several_types_show_the_type():
    entities = [Entity(["Person"], None, {"name": ["Ada"]}), Entity(["Offer"], None, {"price": ["5"]}), Entity()]
    assert View(RecordList(entities)).rows[:3] == [
        ["", "type", "name", "also has"],
        ["0", "Person", "Ada", ""],
        ["1", "Offer", "", "price"],
    ]


def test_candidates_show_their_confidence_and_reasons():
    reasons = {"declared in the metadata": 2.04, "struck through": -3.0}
    candidate = Candidate(Decimal("4.50"), 0.93, ["json_ld", "html"], 12, 5, "<del>4.50</del>", reasons)
    assert View(RecordList([candidate])).rows == [
        ["Value", "Confidence", "Line", "Excerpt and reasons"],
        ["4.50", "93%", "12:5 JSON-LD, HTML", "<del>4.50</del> -3.0 struck through +2.0 declared in the metadata"],
    ]


def test_a_view_that_refers_to_a_huge_one_reads_little_of_it():
    class Counted(list):
        def __iter__(self):
            for value in super().__iter__():
                reads.append(value)
                yield value

    reads = []
    festival = Entity(["Festival"], None, {"subEvent": Counted([Entity(["Event"])] * 100_000)})
    act = schemaorg.Event(Entity(["Event"], None, {"superEvent": [festival]}))
    assert "100,000 values" in View(act).text
    assert "Festival" in repr(act) and "Festival" in View(RecordList([act])).text
    assert len(reads) < 1000


def test_a_reason_that_every_candidate_has_comes_last():
    candidates = [
        Candidate(1, reasons={"shown": 9.0, "a": 1.0, "b": 2.0, "c": 3.0}),
        Candidate(2, reasons={"shown": 9.0}),
    ]
    assert View(RecordList(candidates)).rows[1][-1] == "+3.0 c +2.0 b +1.0 a 1 more +9.0 shown"


def test_findings_say_which_rich_results_pass():
    findings = audit.Findings([], {"Recipe": True, "Event": False})
    assert View(findings).text == "Findings none Recipe passes Event fails"


def test_empty_long_and_mixed_lists():
    assert (View(RecordList()).text, View(audit.check("", severity="error")).text) == ("List empty", "Findings none")
    assert View(RecordList([Product("Lamp")] * 5000)).text.endswith("4,970 more not shown")
    assert len(View(RecordList([Product("Lamp"), None, 5, Entity()])).rows) == 5


@pytest.mark.parametrize("name", HUGE)
def test_a_table_of_huge_records_is_bounded(name):
    assert len(View(RecordList([HUGE[name]()] * 100)).markup) < 600_000
