"""Files that version 1 of the schemas wrote from docs/pages/kettle.html and a PDF. Never write them again."""

import json

import pyarrow.parquet as pq

from tests.crawl.support import KETTLE, rows_of
from tests.support.corpus import ROOT
from turbohtml_lexbor import cli

STORED = ROOT / "tests" / "stored"


def test_both_files_open_whole():
    kettle, failed = lines = rows_of((STORED / "crawl-v1.jsonl").read_bytes())
    assert (kettle["url"], kettle["error"]) == ("https://shop.example/kettle", None)
    assert kettle["json_ld"][0]["offers"]["price"] == "24.50"
    assert kettle["microdata"][0]["properties"]["name"] == ["Steel kettle"]
    assert kettle["opengraph"]["og:image"] == "https://shop.example/images/kettle.jpg"
    assert kettle["microformats"][0]["type"] == ["h-card"]
    assert kettle["rdfa"][0]["type"] == ["https://schema.org/BreadcrumbList"]
    assert kettle["dublin_core"] == {"dc.language": "en"}
    assert "not HTML" in failed["error"]

    table = pq.read_table(STORED / "crawl-v1.parquet")
    assert table.schema.metadata[b"turbohtml.schema_version"] == b"1"
    for row, line in zip(table.to_pylist(), lines, strict=True):
        assert {name: cell if name in ("url", "error") else json.loads(cell) for name, cell in row.items()} == line


def test_new_lines_keep_the_stored_shape(tmp_path):
    assert cli.main([str(KETTLE), "-o", str(tmp_path / "new.jsonl")]) == 0
    stored, new = (rows_of(path.read_bytes())[0] for path in (STORED / "crawl-v1.jsonl", tmp_path / "new.jsonl"))
    assert [(name, type(new[name])) for name in stored] == [(name, type(value)) for name, value in stored.items()]
    for name in ("microdata", "microformats", "rdfa"):
        assert new[name][0].keys() >= stored[name][0].keys()
