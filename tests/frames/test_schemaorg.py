"""Any schema.org type makes a table, with dotted, typed columns."""

import json
import re
from datetime import date, datetime, timedelta, timezone
from decimal import Decimal

import pytest

from tests.frames.support import column, page_of, rows, types
from turbohtml_lexbor import schema, schemaorg
from turbohtml_lexbor._vocabulary.schemaorg import PARENTS
from turbohtml_lexbor.crawl import Result
from turbohtml_lexbor.frames import to_arrow
from turbohtml_lexbor.frames._table import Table
from turbohtml_lexbor.schemaorg import Event, Product

CONCERT = {
    "@type": "MusicEvent",
    "name": "Spring concert",
    "url": "https://hall.example/spring",
    "startDate": "2027-05-14T19:30:00-07:00",
    "location": {"name": "Mill Hall", "address": {"streetAddress": "2 Weir Lane", "addressLocality": "Exampleton"}},
    "performer": [{"@type": "MusicGroup", "name": "The Weirs"}, "Ada Reed"],
    "offers": [{"price": "12.50", "priceCurrency": "GBP"}, {"price": "20", "priceCurrency": "GBP"}],
    "maximumAttendeeCapacity": "240",
}


def found(node):
    return schemaorg.find(page_of(node), getattr(schemaorg, node["@type"]))[:1]


def cells(node, *paths, **options):
    [row] = to_arrow(found(node), columns=paths, **options).to_pylist()
    return [row[path] for path in paths]


def test_a_frame_has_the_useful_columns_first_and_no_empty_ones(convert):
    [row] = rows(convert(found(CONCERT)))
    assert json.loads(row.pop("properties")) == found(CONCERT)[0].to_dict()
    assert list(row.items()) == [
        ("type", "MusicEvent"),
        ("name", "Spring concert"),
        ("startDate", datetime(2027, 5, 14, 19, 30)),
        ("location.name", "Mill Hall"),
        ("location.address", "2 Weir Lane, Exampleton"),
        ("location.address.addressLocality", "Exampleton"),
        ("offers.price", 12.5),
        ("offers.priceCurrency", "GBP"),
        ("performer.name", "The Weirs"),
        ("url", "https://hall.example/spring"),
        ("maximumAttendeeCapacity", 240),
        ("id", None),
        ("startDate_utc", datetime(2027, 5, 15, 2, 30, tzinfo=timezone.utc)),
    ]


def test_a_rare_property_is_left_to_the_properties_column():
    views = found(CONCERT) + found({"@type": "Event", "name": "Talk", "typicalAgeRange": "18-"}) * 9 + [None]
    table = to_arrow(views)
    assert {"typicalAgeRange", "offers.price"} <= set(table.column_names)
    assert "maximumAttendeeCapacity" not in table.column_names
    assert table["type"].to_pylist() == ["MusicEvent", *["Event"] * 9, None]


def test_a_files_columns_depend_on_the_type_alone():
    assert (
        Table(Product).names[:7] == "url error type name offers.price offers.priceCurrency offers.availability".split()
    )
    assert Table(Event).names[3:7] == ["name", "startDate", "endDate", "location.name"]
    assert {"isbn", "numberOfPages", "author.name"} <= set(Table(schemaorg.Book).names)
    assert to_arrow([], record_class=Event).column_names[:3] == ["type", "name", "startDate"]


def test_every_type_has_a_modest_table_with_distinct_names():
    for name in PARENTS:
        if isinstance(cls := getattr(schemaorg, name, None), type):
            names = Table(cls).names
            assert len(set(names)) == len(names) < 50, name


def test_results_have_the_pages_url_beside_the_things(convert):
    results = [Result("a.html", found(CONCERT) * 2), Result("b.html", []), Result("c.html", None, "unreadable")]
    frame = convert(results, record_class=Event, columns=["name", "url", "offers.price"])
    assert list(types(frame))[:5] == ["url", "error", "name", "canonical_url", "offers.price"]
    assert column(frame, "url") == ["a.html", "a.html", "c.html"]
    assert column(frame, "canonical_url") == [CONCERT["url"], CONCERT["url"], None]
    assert column(convert(results), "offers.price") == [12.5, 12.5, None]


def test_a_property_does_not_hide_a_column_of_the_page():
    action = found({"@type": "Action", "error": {"@type": "Thing", "name": "Jam"}})
    [row] = to_arrow([Result("a", action)], columns=["error"]).to_pylist()
    assert (row["error"], row["own_error"]) == (None, "Jam")


def test_paths_are_typed():
    offer = {"@type": "AggregateOffer", "lowPrice": "1,299.50", "offerCount": "3", "priceValidUntil": "2027-01-31"}
    product = {"@type": "Product", "offers": offer, "aggregateRating": {"ratingValue": "4.5"}, "isFamilyFriendly": True}
    paths = "offers.lowPrice offers.offerCount offers.priceValidUntil aggregateRating.ratingValue isFamilyFriendly"
    assert cells(product, *paths.split(), decimals=True) == [Decimal("1299.50"), 3, date(2027, 1, 31), 4.5, True]
    assert cells({"@type": "Recipe", "cookTime": "PT5M"}, "cookTime") == [timedelta(minutes=5)]
    assert cells(CONCERT, "startDate_utc") == [datetime(2027, 5, 15, 2, 30, tzinfo=timezone.utc)]


@pytest.mark.parametrize("value", [31000, "31000", {"@type": "QuantitativeValue", "value": "31000"}])
def test_an_amount_of_money_is_a_number_however_it_is_written(value):
    job = {"@type": "JobPosting", "baseSalary": {"@type": "MonetaryAmount", "value": value}}
    assert cells(job, "baseSalary.value") == [31000]


@pytest.mark.parametrize("text", [False, True])
@pytest.mark.parametrize("value", [True, "=1+1", {"@type": "StructuredValue", "name": "=1+1"}])
def test_an_amount_that_is_no_number_is_reported(value, text):
    amount = {"@type": "MonetaryAmount", "value": {"@type": "QuantitativeValue", "value": value}}
    table = Table(schemaorg.JobPosting, ["baseSalary.value"], decimals=True, text=text)
    [[_, error, cell, *_]] = table.rows(Result("a", found({"@type": "JobPosting", "baseSalary": amount})))
    assert cell is None
    assert error.endswith("does not fit the column baseSalary.value")


def test_a_path_may_go_through_a_subtype():
    match = {"@type": "SportsEvent", "homeTeam": {"@type": "SportsTeam", "name": "Otters"}}
    table = to_arrow(found(match) + found(CONCERT), columns=["homeTeam.name"])
    assert table["homeTeam.name"].to_pylist() == ["Otters", None]


def test_all_gives_every_value():
    assert cells(CONCERT, "all.offers.price", "all.performer") == [[12.5, 20], ["The Weirs", "Ada Reed"]]
    section = {"@type": "HowToSection", "name": "Finish", "itemListElement": [{"@type": "HowToStep", "text": "Blend."}]}
    steps = [{"@type": "HowToStep", "name": "Chop", "text": "Chop the onion."}, section]
    recipe = {"@type": "Recipe", "recipeIngredient": ["onion", "stock"], "recipeInstructions": steps}
    assert cells(recipe, "recipeIngredient", "recipeInstructions") == [
        ["onion", "stock"],
        ["Chop the onion.", "Blend."],
    ]


def test_things_written_as_text_are_not_confused_between_rows():
    events = schemaorg.find(page_of(*({"@type": "Event", "performer": [f"A{n}", f"B{n}"]} for n in range(50))), Event)
    assert column(to_arrow(events, columns=["all.performer"]), "all.performer") == [
        [f"A{n}", f"B{n}"] for n in range(50)
    ]


def test_a_price_in_a_specification_has_a_column():
    offer = {"@type": "Offer", "priceSpecification": {"@type": "UnitPriceSpecification", "price": "9.50"}}
    table = to_arrow(found({"@type": "Product", "offers": offer}))
    assert column(table, "offers.priceSpecification.price") == [9.5]


def test_a_thing_is_its_name_but_an_image_is_its_url():
    image = {"@type": "ImageObject", "name": "Front", "url": "https://shop.example/a.jpg"}
    assert cells({"@type": "Product", "image": image, "brand": {"name": "Acme"}}, "image", "brand") == [
        image["url"],
        "Acme",
    ]


def test_text_that_is_not_of_its_columns_type_is_reported():
    views = found(
        {"@type": "Event", "name": "Gala", "startDate": " ", "endDate": "late", "offers": {"price": "Call us"}}
    )
    [row] = to_arrow([Result("a", views)]).to_pylist()
    assert (row["name"], row["offers.price"]) == ("Gala", None)
    assert row["error"].split("; ") == [
        "'late' does not fit the column endDate",
        "'Call us' does not fit the column offers.price",
    ]


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("offers.prise", "Event has no column 'offers.prise'. Did you mean 'offers.price'?"),
        ("startdate", "Did you mean 'startDate'?"),
        ("all.ofers.price", "Did you mean 'all.offers.price'?"),
        ("name.first", "'name' has no parts."),
        ("location.zzzz", "See https://schema.org/location."),
        ("name_utc", "no column 'name_utc'"),
    ],
)
def test_a_wrong_path_is_explained(path, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        Table(Event, [path])


@pytest.mark.parametrize("read", [schema.entities, lambda page: schemaorg.find(page, Event)], ids=["entities", "views"])
def test_the_table_of_a_connected_graph_grows_with_the_page(read):
    def size(count):
        events = [
            {"@type": "Event", "@id": f"#{n}", "name": "Act", "superEvent": {"@id": "#all"}} for n in range(count)
        ]
        festival = {"@type": "Festival", "@id": "#all", "subEvent": [{"@id": event["@id"]} for event in events]}
        table = to_arrow([Result("a", read(page_of(festival, *events)))])
        assert table.num_rows == count + 1
        return table.nbytes

    assert size(600) < 2.5 * size(300)
