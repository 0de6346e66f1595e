"""The results of many pages make the flat table that the command writes."""

import json
from datetime import datetime, timedelta, timezone
from decimal import Decimal

import duckdb
import pandas as pd
import polars as pl
import pyarrow.parquet as pq
import pytest

from tests.frames.support import column, rows, types
from tests.support.corpus import EXAMPLES
from turbohtml_lexbor import StructuredData, cli, extract
from turbohtml_lexbor.crawl import Result, extract_many, read_pages
from turbohtml_lexbor.frames import to_arrow
from turbohtml_lexbor.frames._table import Table
from turbohtml_lexbor.frames._text import to_json
from turbohtml_lexbor.schema import Article, Entity, Product, Recipe

KINDS = ["structured_data", "product", "article", "recipe", "preview", "entities", "quads", "findings"]
PAGE_COLUMNS = ["url", "error", "status", "fetched", "input", "truncated"]
NOON = datetime(2026, 1, 1, 12, tzinfo=timezone.utc)
LAMP = Product("Lamp", Decimal("19.90"), url="https://shop.example/lamp")


def test_a_row_has_the_page_and_the_record(convert):
    results = [
        Result("https://shop.example/b", LAMP, None, 200, NOON, "https://shop.example/a", True),
        Result("https://shop.example/c", None, "HTTP 404", 404),
    ]
    found, failed = rows(convert(iter(results)))
    assert [found[name] for name in PAGE_COLUMNS] == [results[0].url, None, 200, NOON, results[0].input, True]
    assert (found["name"], found["price"], found["canonical_url"]) == ("Lamp", 19.9, LAMP.url)
    assert (failed["error"], failed["status"], failed["name"], failed["truncated"]) == ("HTTP 404", 404, None, False)


def test_a_list_gives_a_row_for_each_record_and_a_failed_page_one(convert):
    results = [Result("a", []), Result("b", [Entity(["Person"]), Entity(["Place"])]), Result("c", None, "unreadable")]
    frame = convert(results)
    assert column(frame, "url") == ["b", "b", "c"]
    assert column(frame, "types") == [["Person"], ["Place"], None]


def test_without_a_record_only_record_class_tells_the_columns(convert):
    assert list(types(convert([Result("a", None)]))) == PAGE_COLUMNS
    assert types(convert([Result("a", None)], record_class=Product)) == types(convert([Result("a", LAMP)]))


def test_chosen_columns_are_between_those_of_the_page(convert):
    frame = convert([Result("a", LAMP)], columns=["price", "status", "url", "canonical_url"])
    assert list(types(frame)) == ["url", "error", "price", "canonical_url", *PAGE_COLUMNS[2:]]


@pytest.mark.parametrize("stranger", [None, LAMP])
def test_results_are_not_mixed_with_anything_else(stranger):
    with pytest.raises(TypeError, match="here Result, but the one at index 1"):
        to_arrow([Result("a", LAMP), stranger])


@pytest.mark.filterwarnings("error")
def test_a_value_that_does_not_fit_is_named_in_the_error(convert):
    results = [Result("a", Product("Ship", Decimal("1e20"))), Result("b", LAMP)]
    ship, lamp = rows(convert(results, decimals=True))
    assert (ship["name"], ship["price"], ship["error"]) == ("Ship", None, "1E+20 does not fit the column price")
    assert (lamp["price"], lamp["error"]) == (Decimal("19.90"), None)


def as_text(record):
    table = Table(type(record), text=True)
    [row] = table.rows(Result("a", record, fetched=NOON))
    return json.loads(to_json(dict(zip(table.names, row, strict=True))))


def test_text_files_keep_the_text_of_prices_times_and_durations():
    assert as_text(Product(price=Decimal("1e30")))["price"] == "1" + "0" * 30
    assert (as_text(LAMP)["price"], as_text(LAMP)["fetched"]) == ("19.90", "2026-01-01T12:00:00+00:00")
    assert as_text(Recipe(total_time=timedelta(minutes=95)))["total_time"] == "PT1H35M"
    row = as_text(Article(published=datetime.fromisoformat("2024-03-01T19:30-08:00"), modified=datetime(2024, 3, 5)))
    assert (row["published"], row["published_utc"]) == ("2024-03-01T19:30:00-08:00", "2024-03-02T03:30:00+00:00")
    assert (row["modified"], row["modified_utc"]) == ("2024-03-05T00:00:00", None)


def test_repeats_have_a_column(convert):
    data = extract.structured_data('<meta property="article:tag" content=a><meta property="article:tag" content=b>')
    assert column(convert([Result("a", data)]), "repeats") == ['{"article:tag": ["a", "b"]}']
    assert as_text(data)["repeats"] == {"article:tag": ["a", "b"]}


def test_a_page_that_failed_has_empty_formats():
    table = Table(StructuredData)
    row = dict(zip(table.names, table.rows(Result("a", None, "unreadable"))[0], strict=True))
    assert (row["json_ld"], row["opengraph"], row["problems"]) == (b"[]", b"{}", [])


def written(path, kind, *options):
    assert cli.main([str(EXAMPLES), "--as", kind, *options, "-o", str(path)]) == 0
    return str(path)


@pytest.mark.parametrize("decimals", [False, True])
@pytest.mark.parametrize("kind", KINDS)
def test_the_command_writes_the_same_table_and_other_tools_open_it(tmp_path, kind, decimals):
    path = written(tmp_path / "out.parquet", kind, *["--typed"] * decimals)
    expected = to_arrow(extract_many(read_pages(EXAMPLES), kind=kind), decimals=decimals)
    stored = pq.read_table(path)
    assert stored.equals(expected)
    assert stored.schema.metadata[b"turbohtml.schema_version"] == b"3"
    assert pd.read_parquet(path).shape == pl.read_parquet(path).shape == expected.shape
    assert duckdb.read_parquet(path).to_arrow_table().shape == expected.shape


def test_duckdb_reads_prices_as_numbers_and_durations_as_microseconds(tmp_path):
    products, recipes = (written(tmp_path / f"{kind}.parquet", kind) for kind in ("product", "recipe"))
    assert duckdb.read_parquet(products).aggregate("max(price), max(offers[1].price)").fetchall() == [(59.9, 59.9)]
    soup = duckdb.read_parquet(recipes).filter("title = 'Red lentil soup'")
    assert soup.project("total_time, to_microseconds(total_time)").fetchall() == [(35 * 60e6, timedelta(minutes=35))]
