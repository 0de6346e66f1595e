"""The files that each release stored, by tests/stored/make.py, open whole, also together with today's."""

import csv
import json
from datetime import datetime, timedelta

import duckdb
import pandas as pd
import polars as pl
import pyarrow.parquet as pq
import pytest

from tests.stored.make import KINDS
from tests.support.corpus import EXAMPLES, ROOT
from turbohtml_lexbor import cli

STORED = ROOT / "tests" / "stored"
FILES = sorted(path for path in STORED.glob("v*/*") if path.name.partition(".")[0] in KINDS)


def name_of(path):
    return f"{path.parent.name}/{path.name}"


def lines_of(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def header_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return next(csv.reader(file))


@pytest.fixture(scope="module")
def today(tmp_path_factory):
    """Return a function that gives today's file of the example pages, by the name of a stored one."""
    folder = tmp_path_factory.mktemp("today")

    def file_named(name):
        if not (folder / name).exists():
            options = ["--as", name.partition(".")[0], *["--typed"] * ("typed" in name), "-o", str(folder / name)]
            assert cli.main([str(EXAMPLES), *options]) == 0
        return folder / name

    return file_named


@pytest.mark.parametrize("path", [path for path in FILES if path.suffix == ".parquet"], ids=name_of)
def test_stored_parquet_opens_and_holds_the_rows_of_its_json_lines(path):
    lines, table = lines_of(path.with_name(f"{path.name.partition('.')[0]}.jsonl")), pq.read_table(path)
    assert len(pd.read_parquet(path)) == len(pl.read_parquet(path)) == len(lines) > 0
    assert duckdb.read_parquet(str(path)).project("url").fetchall() == [(line["url"],) for line in lines]
    if "typed" not in path.name:
        for line, row in zip(lines, table.to_pylist(), strict=True):
            as_json = [name for name in row if isinstance(row[name], str) and isinstance(line[name], list | dict)]
            assert row | {name: json.loads(row[name]) for name in as_json} == line


@pytest.mark.parametrize("old", FILES, ids=name_of)
def test_new_files_begin_with_the_stored_columns(old, today):
    """A program that reads the old JSON Lines or CSV reads the new. Values may have been corrected."""
    new = today(old.name)
    if old.suffix == ".parquet":
        then, now = pq.read_schema(old).names, pq.read_schema(new).names
    elif old.suffix == ".csv":
        then, now = header_of(old), header_of(new)
    else:
        then, now = list(lines_of(old)[0]), list(lines_of(new)[0])
        for name in then:
            before, after = ({type(line[name]) for line in lines_of(path)} - {type(None)} for path in (old, new))
            assert before == after or not (before and after), name
    assert now[: len(then)] == then


def together(selection, old, new):
    """Join two files as the changelog's upgrade step does."""
    return duckdb.sql(f"select {selection} from '{old}' union all by name select * from '{new}'")


@pytest.mark.parametrize("name", ["v1/product.parquet", "v2/product.parquet", "v2/product.typed.parquet"])
def test_old_prices_are_read_with_the_new(name, today):
    both = together("* replace (price::double as price)", STORED / name, today("product.parquet"))
    assert both.filter("name = 'Steel kettle'").project("price").fetchall() == [(24.5,), (24.5,)]
    assert both.aggregate("max(price), count(*)").fetchall() == [(59.9, 20)]


@pytest.mark.parametrize("name", ["v1/article.parquet", "v2/article.parquet"])
def test_old_times_as_text_are_read_with_the_new(name, today):
    both = together("* replace (published[:19]::timestamp as published)", STORED / name, today("article.parquet"))
    stated = both.filter("title like 'Footbridge%'").project("published").fetchall()
    assert stated == [(datetime(2024, 3, 18, 7, 30),)] * 2


def test_the_times_of_an_old_typed_file_are_the_new_instants(today):
    old = STORED / "v2" / "article.typed.parquet"
    both = together("* rename (published as published_utc)", old, today("article.typed.parquet"))
    seconds = both.filter("title like 'Footbridge%'").project("epoch(published_utc)").fetchall()
    assert [datetime(1970, 1, 1) + timedelta(seconds=each) for [each] in seconds] == [datetime(2024, 3, 18, 6, 30)] * 2
