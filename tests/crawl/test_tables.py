"""Every kind gives the same through the command, `extract_many` and `read_dask`, in files that can be queried."""

import csv
import gzip
import json
from datetime import datetime, timezone
from decimal import Decimal

import dask
import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pyoxigraph
import pytest

import turbohtml_lexbor as turbohtml
from tests.crawl.support import KETTLE, gzipped, response, rows_of, titled, write
from tests.support.corpus import EXAMPLES
from turbohtml_lexbor import audit, frames, schema
from turbohtml_lexbor.crawl import extract_many, read_dask, read_pages
from turbohtml_lexbor.crawl._jobs.kinds import KINDS

SINGLE_CALLS = {
    "structured_data": turbohtml.extract.structured_data,
    **{name: getattr(schema, name) for name in ("product", "article", "recipe", "preview", "entities")},
    "quads": lambda html, base_url: turbohtml.parse(html).graph(base_url).quads,
    "findings": audit.check,
}


@pytest.fixture
def archive(tmp_path):
    records = [
        response(path.read_bytes(), f"https://shop.example/{path.stem}") for path in sorted(EXAMPLES.glob("*.html"))
    ]
    records += [response(b"", status="404 Not Found"), response(b"%PDF-1.7")]
    return write(tmp_path / "a.warc.gz", gzipped(records))


def priced(price):
    offer = {"@type": "Offer", "price": price, "priceCurrency": "EUR"}
    rating = {"@type": "AggregateRating", "ratingValue": 4.5, "reviewCount": 3}
    product = {
        "@context": "https://schema.org",
        "@type": "Product",
        "name": "A",
        "offers": offer,
        "aggregateRating": rating,
    }
    return f'<script type="application/ld+json">{json.dumps(product)}</script>'.encode()


@pytest.mark.parametrize("kind", KINDS)
def test_results_are_those_of_single_calls(archive, kind):
    *pages, _ = read_pages(archive)
    *results, failed = extract_many(read_pages(archive), kind=kind)
    assert [result.data for result in results] == [SINGLE_CALLS[kind](page.html, base_url=page.url) for page in pages]
    assert any(result.data for result in results)
    assert (results[-1].status, failed.data, failed.status, bool(failed.error)) == (404, None, 200, True)


@pytest.mark.parametrize("kind", KINDS)
def test_typed_files_have_the_columns_and_cells_of_frames(command, archive, kind):
    assert command(archive, "--as", kind, "--typed", "-o", "out.parquet")[0] == 1
    table = pq.read_table("out.parquet")
    assert (
        table.schema.metadata.items() >= {b"turbohtml.schema_version": b"2", b"turbohtml.kind": kind.encode()}.items()
    )
    *results, failed = extract_many(read_pages(archive), kind=kind)
    pairs = [(result, each) for result in results for each in (result.data if KINDS[kind].is_many else [result.data])]
    expected = frames.to_arrow([each for _, each in pairs], record_class=KINDS[kind].record_class, decimals=True)
    own = table.drop_columns(["url", "error", "status", "fetched"])
    assert own.column_names == ["canonical_url" if name == "url" else name for name in expected.column_names]
    assert own[:-1].rename_columns(expected.column_names).equals(expected)
    assert table.select(["url", "error", "status", "fetched"]).to_pylist() == [
        {"url": result.url, "error": result.error, "status": result.status, "fetched": result.fetched}
        for result in [*(result for result, _ in pairs), failed]
    ]


@pytest.mark.parametrize("kind", KINDS)
def test_version_1_files_hold_the_same_rows(command, archive, kind):
    lines = rows_of(command(archive, "--as", kind)[1])
    command(archive, "--as", kind, "-o", "out.parquet")
    for line, row in zip(lines, pq.read_table("out.parquet").to_pylist(), strict=True):
        as_json = [name for name in row if isinstance(row[name], str) and isinstance(line[name], list | dict)]
        assert row | {name: json.loads(row[name]) for name in as_json} == line
    if kind != "structured_data":
        command(archive, "--as", kind, "-o", "out.csv")
        with open("out.csv", encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file))
        assert [(list(row), row["url"]) for row in rows] == [(list(line), line["url"]) for line in lines]


@pytest.mark.unsanitized
@pytest.mark.parametrize("typed", [False, True])
@pytest.mark.parametrize("kind", KINDS)
def test_dask_writes_what_the_command_writes(command, archive, tmp_path, kind, typed):
    command(archive, "--as", kind, *["--typed"] * typed, "-o", "one.parquet")
    frame = read_dask([archive, archive], kind=kind, typed=typed)
    frame[frame.url != ""].to_parquet("many", compute_kwargs={"scheduler": "sync"})
    one, many = pq.read_table("one.parquet"), pq.read_table("many")
    assert many.equals(pa.concat_tables([one, one]))
    assert many.schema.metadata.items() >= one.schema.metadata.items()
    assert len(pd.read_parquet("many")) == len(frame.compute(scheduler="sync")) == 2 * len(one)
    assert len(pl.read_parquet(["one.parquet", "many/part.0.parquet"])) == 2 * len(one)


def test_numbers_are_numbers_to_duckdb_and_polars(command, tmp_path):
    write(tmp_path / "a.warc", b"".join(map(response, [titled("none"), priced("99"), priced("1000.10")])))
    command("a.warc", "--as", "product", "--typed", "-o", "out.parquet")
    query = "select max(price), max(offers[1].price), max(epoch(fetched)) from 'out.parquet' where status = 200"
    date = datetime(2026, 1, 1, tzinfo=timezone.utc).timestamp()
    assert duckdb.sql(query).fetchall() == [(Decimal("1000.10"), Decimal("1000.10"), date)]
    command("a.warc", "--as", "product", "-o", "out.csv")
    assert pl.read_csv("out.csv").select("name", "price", "rating", "review_count", "status").rows() == [
        (None, None, None, None, 200),
        ("A", 99.0, 4.5, 3, 200),
        ("A", 1000.1, 4.5, 3, 200),
    ]


def test_a_locale_and_selectors_reach_the_summary(command):
    page = priced("1") + b"<b id=now>1.250</b>"
    [row] = rows_of(command("--as", "product", "--locale", "de-DE", "--select", "price=#now", stdin=page)[1])
    [result] = extract_many([page], kind="product", locale="de-DE", selectors={"price": "#now"})
    assert (row["price"], row["sources"]["price"], result.data.price) == ("1250", "selector", 1250)


@pytest.mark.parametrize("name", ["out.nq", "out.nq.gz"])
def test_nquads_name_each_page_and_share_no_blank_node(command, tmp_path, name):
    urls = ["https://shop.example/a", "https://shop.example/a", "https://shop.example/b c>"]
    write(tmp_path / "a.warc", b"".join([*(response(priced("1"), url) for url in urls), *[response(b"%PDF-1.7")] * 12]))
    page = write(tmp_path / "a b.html", priced("1"))
    status, _, err = command("a.warc", page.name, page.name, "-o", name)
    assert (status, err.count("PDF")) == (1, 12)  # all of them, since the file has no place for an error
    content = (tmp_path / name).read_bytes()
    quads = list(pyoxigraph.parse(gzip.decompress(content) if "gz" in name else content, pyoxigraph.RdfFormat.N_QUADS))
    graphs = [*urls[:2], "https://shop.example/b%20c%3E", page.as_uri(), page.as_uri()]
    each = len(turbohtml.parse(priced("1")).graph().quads)
    assert [quad.graph_name.value for quad in quads] == [graph for graph in graphs for _ in range(each)]
    assert len({quad.subject for quad in quads}) == 3 * len(graphs)


def test_check_prints_findings_and_fails_on_an_error(command, tmp_path):
    write(tmp_path / "clean.html", titled("a"))
    write(tmp_path / "bad.html", b"%PDF-1.7")
    expected = [audit.finding_line(str(KETTLE), finding) for finding in audit.check(KETTLE.read_bytes())]
    status, out, err = command("--check", "clean.html", KETTLE, "bad.html")
    assert (status, out.splitlines(), "PDF" in err) == (4, expected, True)
    assert [command("--check", name)[:2] for name in ("clean.html", "bad.html")] == [(0, ""), (1, "")]
    assert [command(KETTLE, "--as", "findings", *check, "-o", "out.csv")[0] for check in ([], ["--check"])] == [0, 4]

    assert command("--check", KETTLE, "bad.html", "-o", "out.sarif")[:2] == (4, "")
    [run] = json.loads((tmp_path / "out.sarif").read_bytes())["runs"]
    assert (
        run["results"]
        == json.loads(audit.to_sarif({str(KETTLE): audit.check(KETTLE.read_bytes())}))["runs"][0]["results"]
    )
    assert len(run["invocations"][0]["toolExecutionNotifications"]) == 1


@pytest.mark.unsanitized
@pytest.mark.parametrize(
    "change",
    [
        lambda frame: frame.loc[frame.price.notnull()],
        lambda frame: frame.iloc[:, :16],
        lambda frame: frame.partitions[0],
        lambda frame: frame.head(2, compute=False),
        lambda frame: frame.reset_index(drop=True).fillna({"name": ""}).rename(columns={"name": "title"}),
        lambda frame: frame.set_index("url"),
    ],
    ids=["loc", "iloc", "partitions", "head", "tidied", "indexed"],
)
def test_a_dask_frame_that_was_worked_on_writes_a_file_that_pandas_reads(tmp_path, change):
    archive = write(tmp_path / "a.warc", response(priced("99")) + response(priced("1000.10")))
    with dask.config.set(scheduler="sync"):
        change(read_dask(archive, kind="product", typed=True)).to_parquet(tmp_path / "out")
    assert pq.read_table(tmp_path / "out").schema.metadata[b"turbohtml.schema_version"] == b"2"
    stored = pd.read_parquet(tmp_path / "out")
    assert sorted(stored.price) == [99, Decimal("1000.10")]
    assert list(stored.reset_index().url) == ["https://site.example/"] * 2


def test_nquads_of_separate_runs_can_be_joined(command):
    subjects = []
    for price in ("1", "2", "1"):
        command("-o", "out.nq", stdin=priced(price))
        subjects.append({quad.subject for quad in pyoxigraph.parse(path="out.nq")})
    assert subjects[0] == subjects[2]
    assert subjects[0].isdisjoint(subjects[1])
