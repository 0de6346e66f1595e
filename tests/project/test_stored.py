"""What each release stored, by tests/stored/make.py, opens whole. Never write those files again."""

import copy
import csv
import json
import pickle

import pyarrow.parquet as pq
import pytest

from tests.stored.make import BASE, KINDS, described
from tests.support.corpus import EXAMPLES, ROOT
from turbohtml_lexbor import cli, frames, pickles, schema

V1 = ROOT / "tests" / "stored" / "v1"
PAGES = "bridge flatbread grinder kettle rainfall scale seedlings skillet soup teapot".split()


def without_later_fields(now, then):
    """`now`, less the fields that its records have gained since `then`."""
    if isinstance(now, dict) and isinstance(then, dict):
        names = then if "class" in then else now
        return {name: without_later_fields(now[name], then.get(name)) for name in names}
    if isinstance(now, list) and isinstance(then, list):
        return [without_later_fields(*pair) for pair in zip(now, then, strict=True)]
    return now


@pytest.fixture(params=[0, 5])
def pickled(request):
    return (V1 / f"records-protocol-{request.param}.pickle").read_bytes()


@pytest.mark.parametrize("loads", [pickle.loads, pickles.loads])
def test_every_field_of_every_record_is_as_it_was(pickled, loads):
    then = json.loads((V1 / "records.json").read_text("utf-8"))
    assert len({record["class"] for record in then}) == 17
    assert without_later_fields(json.loads(json.dumps(loads(pickled), default=described)), then) == then


def test_the_records_work_as_new_ones_do(pickled):
    records = pickles.loads(pickled)
    assert pickle.loads(pickle.dumps(records)) == copy.deepcopy(records) == records
    for record in records:
        assert repr(record).startswith(type(record).__name__)
        if hasattr(record, "__match_args__"):  # the constructor gives the later fields the same defaults
            assert type(record)(**{name: getattr(record, name) for name in record.__match_args__}) == record
    products = [record for record in records if isinstance(record, schema.Product)]
    assert frames.to_arrow(products)["name"].to_pylist() == [product.to_dict()["name"] for product in products] != []
    assert all(product.name in product._repr_html_() for product in products)


def test_load_takes_one_object_at_a_time(pickled, tmp_path):
    (tmp_path / "two").write_bytes(pickled + pickle.dumps("the end"))
    with (tmp_path / "two").open("rb") as file:
        assert [pickles.load(file), pickles.load(file)] == [pickles.loads(pickled), "the end"]


def lines_of(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def cells_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


@pytest.mark.parametrize("kind", KINDS)
def test_the_files_of_a_kind_hold_the_same_rows(kind):
    lines, rows = lines_of(V1 / f"{kind}.jsonl"), pq.read_table(V1 / f"{kind}.parquet").to_pylist()
    assert [line["url"] for line in lines] == [f"{page}.html" for page in PAGES]
    for line, row in zip(lines, rows, strict=True):
        as_json = [name for name in row if isinstance(row[name], str) and isinstance(line[name], list | dict)]
        assert row | {name: json.loads(row[name]) for name in as_json} == line


@pytest.mark.parametrize("stored", sorted(path.name for path in V1.iterdir() if path.stem in KINDS))
def test_new_files_begin_with_the_stored_columns(stored, tmp_path, monkeypatch):
    """So a program that reads the old ones reads the new, and both go into one table. Values may be corrected."""
    old, new = V1 / stored, tmp_path / stored
    monkeypatch.chdir(EXAMPLES)
    options = ["--base-url", BASE, *(["--as", old.stem] if old.stem != KINDS[0] else []), "-o", str(new)]
    assert cli.main([*(f"{page}.html" for page in PAGES), *options]) == 0
    if old.suffix == ".parquet":
        then, now = pq.read_schema(old), pq.read_schema(new)
        assert then.metadata.items() <= now.metadata.items()
    elif old.suffix == ".csv":
        then, now = cells_of(old)[0], cells_of(new)[0]
    else:
        then, now = lines_of(old)[0], lines_of(new)[0]
        for before, after in zip(lines_of(old), lines_of(new), strict=True):
            filled = [name for name in before if None not in (before[name], after[name])]
            assert [type(after[name]) for name in filled] == [type(before[name]) for name in filled]
    assert list(now)[: len(then)] == list(then)
