"""What each release stored, by tests/stored/make.py, opens whole. Never write those files again."""

import csv
import json

import pyarrow.parquet as pq
import pytest

from tests.stored.make import BASE, SUMMARIES
from tests.support.corpus import EXAMPLES, ROOT
from turbohtml_lexbor import cli

V1 = ROOT / "tests" / "stored" / "v1"
KINDS = ("structured_data", *SUMMARIES)
PAGES = "bridge flatbread grinder kettle rainfall scale seedlings skillet soup teapot".split()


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
