import json
import pickle
import subprocess
import sys
from dataclasses import fields
from datetime import datetime, timedelta, timezone
from decimal import Decimal

import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from turbohtml_lexbor import Literal, MicrodataItem, MicroformatItem, Problem, RdfaItem, StructuredData, Triple, parse
from turbohtml_lexbor.crawl import extract_many
from turbohtml_lexbor.frames import to_arrow, to_pandas, to_polars
from turbohtml_lexbor.schema import Article, Entity, Offer, Preview, Product, Recipe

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


@pytest.fixture(params=[to_pandas, to_polars, to_arrow], scope="module")
def convert(request):
    return request.param


def rows(frame):
    if isinstance(frame, pd.DataFrame):
        return frame.astype(object).where(frame.notna(), None).to_dict("records")
    return frame.to_dicts() if isinstance(frame, pl.DataFrame) else frame.to_pylist()


def column(frame, name):
    return [row[name] for row in rows(frame)]


def types(frame):
    if isinstance(frame, pd.DataFrame):
        return frame.dtypes.to_dict()
    return dict(frame.schema) if isinstance(frame, pl.DataFrame) else {field.name: field.type for field in frame.schema}


@pytest.mark.parametrize(
    ("record", "name", "expected"),
    [
        (Product(), "name", ("string", pl.String, pa.string())),
        (Product(), "price", ("float64", pl.Float64, pa.float64())),
        (Product(), "review_count", ("Int64", pl.Int64, pa.int64())),
        (Article(), "published", ("datetime64[us, UTC]", pl.Datetime("us", "UTC"), pa.timestamp("us", "UTC"))),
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
    assert list(types(convert([summary()]))) == [field.name for field in fields(summary)]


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


def test_naive_and_aware_times_share_a_column(convert):
    times = [datetime(2024, 3, 1, 9), datetime(2024, 3, 1, 9, tzinfo=timezone(timedelta(hours=2))), None]
    frame = convert([Article(published=time) for time in times])
    assert column(frame, "published") == [
        datetime(2024, 3, 1, 9, tzinfo=UTC),
        datetime(2024, 3, 1, 7, tzinfo=UTC),
        None,
    ]


@pytest.mark.parametrize(
    ("summary", "name", "value", "expected"),
    [
        (Product, "price", Decimal("1e999"), None),
        (Product, "price", Decimal("sNaN"), None),
        (Product, "price", Decimal("0.00000001"), 1e-8),
        (Product, "rating", float("inf"), None),
        (Product, "review_count", 2**63, None),
        (Product, "review_count", 2**63 - 1, 2**63 - 1),
        (Product, "name", "a\ud800b\x00", "a\ufffdb\x00"),
        (Article, "authors", ["\udfff"], ["\ufffd"]),
        (Article, "published", datetime.min, datetime.min.replace(tzinfo=UTC)),
        (Article, "published", datetime(1500, 1, 1), datetime(1500, 1, 1, tzinfo=UTC)),
        (Article, "published", datetime.max, datetime.max.replace(tzinfo=UTC)),
        (Article, "published", datetime.min.replace(tzinfo=timezone(timedelta(hours=1))), None),
        (Recipe, "total_time", timedelta.max, None),
        (Recipe, "total_time", timedelta.min, None),
        (Recipe, "total_time", timedelta(days=1_000_000), timedelta(days=1_000_000)),
    ],
    ids=ascii,
)
def test_extreme_values(convert, summary, name, value, expected):
    frame = convert([summary(**{name: value}), None])
    assert column(frame, name) == [expected, None]
    assert types(frame) == types(convert([summary()]))
    assert name in repr(frame[[name]] if convert is to_pandas else frame.select([name]))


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


def test_json_text_is_strict(convert):
    data = parse('<script type="application/ld+json">{"a": 1e999, "b": NaN}</script>').structured_data()
    assert column(convert([data]), "json_ld") == ['[{"a": null, "b": null}]']


@pytest.mark.parametrize("convert", [to_polars, to_arrow])
def test_decimals_are_exact_or_null(convert):
    prices = ["19.99", "12345678901234567890.123456789", "1e-10", "1e29", "NaN"]
    frame = convert([Product(offers=[Offer(Decimal(price))], price=Decimal(price)) for price in prices], decimals=True)
    expected = [Decimal(prices[0]), Decimal(prices[1]), 0, None, None]
    assert column(frame, "price") == [offers[0]["price"] for offers in column(frame, "offers")] == expected


@pytest.mark.parametrize("kind", ["structured_data", "product", "entities"])
def test_results_of_any_kind(convert, kind):
    page = '<p itemscope itemtype="https://schema.org/Product"><b itemprop=name>Lamp</b>'
    failed, found = rows(convert(extract_many([b"%PDF-1.7", page], kind=kind)))
    assert (failed["data"], found["error"]) == (None, None)
    assert "Lamp" in str(found["data"])
    assert isinstance(found["data"], list if kind == "entities" else dict)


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

print(sum(len(getattr(frames, sys.argv[1])([record, None])) for record in pickle.load(sys.stdin.buffer)))
"""


@pytest.mark.parametrize(
    "arguments", ["to_pandas polars pyarrow", "to_polars pandas pyarrow numpy", "to_arrow pandas polars numpy"]
)
def test_each_function_needs_only_its_own_library(arguments):
    command = [sys.executable, "-c", ALONE, *arguments.split()]
    done = subprocess.run(command, input=pickle.dumps(SAMPLES), capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    assert int(done.stdout) == 2 * len(SAMPLES)
