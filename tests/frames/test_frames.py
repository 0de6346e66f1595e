import json
import pickle
import re
import subprocess
import sys
from dataclasses import dataclass, fields, replace
from datetime import datetime, timedelta, timezone
from decimal import Decimal

import polars as pl
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.frames.support import column, rows, types
from turbohtml_lexbor import Literal, MicrodataItem, MicroformatItem, Problem, RdfaItem, StructuredData, Triple, parse
from turbohtml_lexbor.frames import to_arrow, to_pandas, to_polars
from turbohtml_lexbor.schema import Article, Candidate, Entity, Offer, Preview, Product, Recipe

UTC = timezone.utc
LAMP = Product(
    name="Lamp",
    price=Decimal("19.99"),
    rating=4.5,
    review_count=12,
    offers=[Offer(price=Decimal("19.99"), currency="EUR")],
    sources={"name": "json_ld"},
)
SAMPLES = [
    LAMP,
    LAMP.offers[0],
    Article(title="News", authors=["Desk"], published=datetime(2024, 3, 1)),
    Recipe(title="Soup", ingredients=["water"], total_time=timedelta(minutes=5)),
    Preview(title="Home"),
    Entity(["Product"], "#p", {"name": ["Lamp"], "brand": [Entity(["Brand"])]}, "json_ld"),
    MicrodataItem("https://schema.org/Product", None, {"name": ["Lamp"]}),
    RdfaItem(["https://schema.org/Product"], None, {"https://schema.org/name": ["Lamp"]}),
    MicroformatItem(["h-product"], {"name": ["Lamp"]}, [MicroformatItem(["h-card"], {})]),
    Triple("_:a", "https://schema.org/name", Literal("Lamp", "en")),
    Problem("json_ld", "broken", False),
    StructuredData(opengraph={"og:title": "Lamp"}, problems=[Problem("json_ld", "broken", False)]),
]


@pytest.mark.parametrize(
    ("record", "name", "expected"),
    [
        (Product(), "name", ("string", pl.String, pa.string())),
        (Product(), "price", ("float64", pl.Float64, pa.float64())),
        (Product(), "review_count", ("Int64", pl.Int64, pa.int64())),
        (Article(), "published", ("datetime64[us]", pl.Datetime("us"), pa.timestamp("us"))),
        (Article(), "published_utc", ("datetime64[us, UTC]", pl.Datetime("us", "UTC"), pa.timestamp("us", "UTC"))),
        (Article(), "authors", ("object", pl.List(pl.String), pa.list_(pa.string()))),
        (Recipe(), "total_time", ("timedelta64[us]", pl.Duration("us"), pa.duration("us"))),
        (Problem("", "", True), "repaired", ("boolean", pl.Boolean, pa.bool_())),
    ],
)
def test_column_types(record, name, expected):
    assert tuple(types(convert([record]))[name] for convert in (to_pandas, to_polars, to_arrow)) == expected


@pytest.mark.parametrize("record", SAMPLES, ids=lambda record: type(record).__name__)
def test_types_depend_only_on_the_class(convert, record):
    expected = types(convert([record]))
    assert expected
    for records in ([], [None], [None, record]):
        frame = convert(records, record_class=type(record))
        assert (types(frame), len(frame)) == (expected, len(records))


@pytest.mark.parametrize("record", SAMPLES, ids=lambda record: type(record).__name__)
def test_libraries_agree_and_parquet_keeps_the_table(record, tmp_path):
    table = to_arrow([record, None])
    assert rows(to_pandas([record, None])) == rows(to_polars([record, None])) == rows(table)
    pq.write_table(table, tmp_path / "table.parquet")
    assert rows(pq.read_table(tmp_path / "table.parquet")) == rows(table)


@pytest.mark.parametrize("summary", [Product, Offer, Article, Recipe, Preview])
def test_a_summary_has_a_column_for_each_field(convert, summary):
    names = [name for name in types(convert([summary()])) if not name.endswith("_utc")]
    assert names == [field.name for field in fields(summary)]


def test_product_values(convert):
    [row] = rows(convert(iter([LAMP])))
    assert (row["name"], row["price"], row["rating"], row["review_count"], row["sku"]) == ("Lamp", 19.99, 4.5, 12, None)
    assert [(offer["price"], offer["currency"]) for offer in row["offers"]] == [(19.99, "EUR")]
    assert (row["sources"]["name"], row["sources"]["sku"]) == ("json_ld", None)


def test_none_is_a_row_of_nulls(convert):
    first, second = rows(convert([None, LAMP]))
    assert set(first.values()) == {None}
    assert second["name"] == "Lamp"


@pytest.mark.parametrize("records", [[], [None, None]])
def test_no_record_and_no_class_gives_no_columns(convert, records):
    assert types(convert(records)) == {}


def test_a_time_keeps_its_day_and_has_an_instant_only_with_an_offset(convert):
    evening = datetime(2024, 3, 1, 19, 30)
    times = [evening, evening.replace(tzinfo=timezone(timedelta(hours=-8))), None]
    frame = convert([Article(published=time) for time in times])
    assert column(frame, "published") == [evening, evening, None]
    assert column(frame, "published_utc") == [None, datetime(2024, 3, 2, 3, 30, tzinfo=UTC), None]
    [[offer]] = column(convert([Product(offers=[Offer(valid_until=times[1])])]), "offers")
    assert (offer["valid_until"], offer["valid_until_utc"]) == (evening, times[1])


@pytest.mark.parametrize(
    ("summary", "name", "value", "expected"),
    [
        (Product, "price", Decimal("0.00000001"), 1e-8),
        (Product, "review_count", 2**63 - 1, 2**63 - 1),
        (Product, "name", "a\ud800b\x00", "a\ufffdb\x00"),
        (Article, "authors", ["\udfff"], ["\ufffd"]),
        (Article, "published", datetime.min, datetime.min),
        (Article, "published", datetime.max, datetime.max),
        (Recipe, "total_time", timedelta(days=1_000_000), timedelta(days=1_000_000)),
    ],
    ids=ascii,
)
@pytest.mark.filterwarnings("error")
def test_extreme_values(convert, summary, name, value, expected):
    frame = convert([summary(**{name: value}), None])
    assert column(frame, name) == [expected, None]
    assert types(frame) == types(convert([summary()]))
    assert name in repr(frame[[name]] if convert is to_pandas else frame.select([name]))


@pytest.mark.parametrize(
    ("record", "name"),
    [
        (Product("Lamp", Decimal("1e999")), "price"),
        (Product("Lamp", Decimal("sNaN")), "price"),
        (Product("Lamp", rating=float("inf")), "rating"),
        (Product("Lamp", review_count=2**63), "review_count"),
        (Product("Lamp", review_count=10**5000), "review_count"),
        (Article("Lamp", published=datetime.min.replace(tzinfo=timezone(timedelta(hours=1)))), "published_utc"),
        (Recipe("Lamp", total_time=timedelta.max), "total_time"),
        (Recipe("Lamp", total_time=timedelta.min), "total_time"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_value_that_does_not_fit_is_null_with_a_warning(convert, record, name):
    with pytest.warns(UserWarning, match=f"does not fit the column {name}$") as caught:
        [row] = rows(convert([record]))
    assert (row[name], next(iter(row.values()))) == (None, "Lamp")
    assert [warning.filename for warning in caught] == [__file__]


def test_one_offer_that_does_not_fit_leaves_the_others(convert):
    with pytest.warns(UserWarning, match="1E[+]999 does not fit the column offers.price"):
        frame = convert([Product(offers=[Offer(Decimal("1e999"), "EUR"), Offer(Decimal(5))])])
    assert [(each["price"], each["currency"]) for each in column(frame, "offers")[0]] == [(None, "EUR"), (5, None)]


@pytest.mark.filterwarnings("ignore:Some values")
@settings(max_examples=40)
@given(
    st.lists(st.builds(Recipe, total_time=st.none() | st.timedeltas(), rating=st.floats()), min_size=1)
    | st.lists(st.builds(Article, published=st.datetimes(), title=st.text(st.characters())), min_size=1)
    | st.lists(st.builds(Product, price=st.decimals(), review_count=st.none() | st.integers()), min_size=1)
)
def test_libraries_agree_on_any_values(records):
    assert rows(to_pandas(records)) == rows(to_polars(records)) == rows(to_arrow(records))


def test_items_keep_their_properties_as_json(convert, example_pages):
    documents = [parse(page.html) for page in example_pages]
    for method in ("microdata", "rdfa", "microformats"):
        items = [item for document in documents for item in getattr(document, method)()]
        frame = convert(items)
        assert [json.loads(text) for text in column(frame, "properties")] == [
            item.to_dict()["properties"] for item in items
        ]
        assert any(column(frame, "name"))


def test_entity_row(convert):
    entity = Entity(["Product"], "#p", {"name": ["L\ud800"], "brand": [Entity(["Brand"])]}, "rdfa")
    [row] = rows(convert([entity]))
    assert json.loads(row.pop("properties")) == {"name": ["L\ufffd"], "brand": [Entity(["Brand"]).to_dict()]}
    assert row == {"types": ["Product"], "id": "#p", "name": "L\ufffd", "format": "rdfa", "line": None, "column": None}


def test_entities_without_their_properties(convert):
    entity = Entity(["Product"], None, {"name": ["Lamp"]})
    assert rows(convert([entity], columns=["types", "name"])) == [{"types": ["Product"], "name": "Lamp"}]


def test_json_text_is_strict(convert):
    data = parse('<script type="application/ld+json">{"a": 1e999, "b": NaN}</script>').structured_data()
    assert column(convert([data]), "json_ld") == ['[{"a": null, "b": null}]']


def test_decimals_are_exact_or_reported(convert):
    prices = ["19.99", "999999999999.999999", "19.989999999999998", "1e-7", "1e12", "NaN"]
    products = [Product(offers=[Offer(Decimal(price))], price=Decimal(price)) for price in prices]
    with pytest.warns(UserWarning, match="1E-7 does not fit the column price; .* and 3 more"):
        frame = convert(products, decimals=True)
    expected = [Decimal(prices[0]), Decimal(prices[1]), Decimal("19.99"), None, None, None]
    assert column(frame, "price") == [offers[0]["price"] for offers in column(frame, "offers")] == expected


def test_decimals_leave_room_for_arrows_arithmetic():
    price = to_arrow([LAMP], decimals=True)["price"]
    results = [pc.multiply(price, 2), pc.multiply(price, price), pc.subtract(price, price), pc.divide(price, 2)]
    assert [result[0].as_py() for result in results] == list(map(Decimal, ["39.98", "399.6001", "0", "9.995"]))


def test_confidence_is_a_struct_like_sources(convert):
    [row] = rows(convert([Product(name="Lamp", sources={"name": "rdfa"}, confidence={"name": 0.75})]))
    assert (row["confidence"]["name"], row["confidence"]["price"]) == (0.75, None)
    assert row["confidence"].keys() == row["sources"].keys()


def test_a_new_field_is_a_new_column(convert):
    @dataclass(frozen=True, repr=False)
    class Stocked(Product):
        restocked: datetime | None = None

    assert list(types(convert([Stocked()]))) == [*types(convert([Product()])), "restocked", "restocked_utc"]


def test_a_candidates_value_is_text(convert):
    candidates = [Candidate(Decimal("4.50")), Candidate("Lamp"), Candidate(["A", "B"]), Candidate()]
    assert column(convert(candidates), "value") == ["4.50", "Lamp", '["A", "B"]', None]


def test_columns_are_chosen_by_dotted_path(convert):
    lamp = replace(LAMP, confidence={"price": 0.5})
    paths = ["price", "offers.currency", "sources.name", "confidence.price", "price"]
    assert rows(convert([lamp, Product()], columns=paths)) == [
        {"price": 19.99, "offers.currency": "EUR", "sources.name": "json_ld", "confidence.price": 0.5},
        dict.fromkeys(paths),
    ]
    assert list(types(convert([Article()], columns=["published", "title"]))) == ["published", "title", "published_utc"]
    data = StructuredData(dublin_core={"dc.creator": "B"}, repeats={"dc.creator": ["A", "B"]})
    [row] = rows(convert([data], columns=["dublin_core.dc.creator", "repeats.dc.creator", "opengraph.og:title"]))
    assert list(row.values()) == ["B", '["A", "B"]', None]


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("prise", "Product has no column 'prise'. Did you mean 'price'?"),
        ("Offers.price", "Did you mean 'offers.price'?"),
        ("offers.curency", "Did you mean 'offers.currency'?"),
        ("name.first", "'name' has no parts."),
        ("", "The choices for '' are availability, brand,"),
    ],
)
def test_a_wrong_column_is_explained(path, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        to_arrow([LAMP], columns=[path])


def test_triples_tell_literals_from_resources(convert):
    triples = [
        Triple("_:a", "p", "o"),
        Triple("_:a", "p", Literal("o", "en")),
        Triple("s", "p", Literal("1", None, "d")),
    ]
    assert [tuple(row.values()) for row in rows(convert(triples))] == [
        ("_:a", "p", "o", False, None, None),
        ("_:a", "p", "o", True, "en", None),
        ("s", "p", "1", True, None, "d"),
    ]


def test_structured_data_rows(convert, example_pages):
    found = [parse(page.html).structured_data() for page in example_pages]
    for data, row in zip(found, rows(convert(found)), strict=True):
        assert row.pop("problems") == [problem.to_dict() for problem in data.problems]
        assert {name: json.loads(text) for name, text in row.items()} == data.to_dict()


@pytest.mark.parametrize(
    ("records", "options", "message"),
    [
        ([LAMP, None, Article()], {}, "one class, here Product, but the one at index 2 is of class Article"),
        ([LAMP], {"record_class": Article}, "here Article, but the one at index 0 is of class Product"),
        ([{"@type": "Product"}], {}, "cannot make a table of dict, which is not one of"),
        (LAMP, {}, "records must be an iterable of records, such as a list, not Product"),
        ("<p>", {}, "records must be an iterable"),
        ([], {"record_class": "Product"}, "record_class must be a class"),
        ([LAMP], {"columns": "name"}, "columns must be a list of names"),
        ([LAMP], {"columns": [1]}, "a column's name must be a str"),
    ],
)
def test_wrong_input(convert, records, options, message):
    with pytest.raises(TypeError, match=message):
        convert(records, **options)


@pytest.mark.parametrize(
    ("function", "module", "extra"),
    [(to_pandas, "pandas", "pandas"), (to_polars, "polars", "polars"), (to_arrow, "pyarrow", "arrow")],
)
def test_a_missing_library_names_its_extra(monkeypatch, function, module, extra):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(ImportError, match=rf"\[{extra}\]"):
        function([LAMP])


ALONE = """
import pickle, sys

class Absent:
    def find_spec(self, name, path, target=None):
        if name in sys.argv[2:]:
            raise ModuleNotFoundError(name=name)

sys.meta_path.insert(0, Absent())
from turbohtml_lexbor import frames

tables = [getattr(frames, sys.argv[1])([record, None]) for record in pickle.load(sys.stdin.buffer)]
found = [(table.schema, table.rows()) if sys.argv[1] == "to_polars" else len(table) for table in tables]
pickle.dump(found, sys.stdout.buffer)
"""


@pytest.mark.unsanitized
@pytest.mark.parametrize(
    "arguments", ["to_pandas polars pyarrow", "to_polars pandas pyarrow numpy", "to_arrow pandas polars numpy"]
)
def test_each_function_needs_only_its_own_library(arguments):
    command = [sys.executable, "-c", ALONE, *arguments.split()]
    done = subprocess.run(command, input=pickle.dumps(SAMPLES), capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    tables = [to_polars([record, None]) for record in SAMPLES]  # which here goes by way of Arrow
    expected = [(table.schema, table.rows()) if arguments.startswith("to_polars") else 2 for table in tables]
    assert pickle.loads(done.stdout) == expected


@pytest.mark.unsanitized
@pytest.mark.parametrize("records", ["page.entities()", "[page.product()]"])
def test_a_program_that_never_imports_the_module_of_its_records(records):
    program = f"""
from turbohtml_lexbor import frames, parse
page = parse('<p itemscope itemtype="https://schema.org/Product"><b itemprop=name>Lamp</b><b itemprop=sku>1</b>')
print(frames.to_arrow({records})["name"].to_pylist())
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "['Lamp']\n"


@pytest.mark.parametrize("records", [[], [None]])
def test_chosen_columns_are_there_without_a_record(records):
    assert to_arrow(records, columns=["name", "offers.price"]).to_pydict() == {"name": records, "offers.price": records}
