"""Every kind gives the same through the command, `extract_many` and the frames, in files that can be queried."""

import csv
import gzip
from datetime import datetime, timezone
from decimal import Decimal

import duckdb
import pandas as pd
import polars as pl
import pyarrow.parquet as pq
import pyoxigraph
import pytest

import turbohtml_lexbor as turbohtml
from tests.crawl.support import KETTLE, gzipped, priced, response, rows_of, titled, write
from tests.support.corpus import EXAMPLES
from turbohtml_lexbor import audit, frames, schema, schemaorg
from turbohtml_lexbor.crawl import extract_many, read_dask, read_pages, read_pandas, read_polars
from turbohtml_lexbor.crawl._jobs.kinds import KINDS

SINGLE_CALLS = {
    "structured_data": turbohtml.extract.structured_data,
    **{name: getattr(schema, name) for name in ("product", "article", "recipe", "preview", "entities")},
    "products": lambda html, base_url: schema.products(html, base_url=base_url),
    "quads": lambda html, base_url: turbohtml.parse(html).graph(base_url, unify_schema_org=True).quads,
    "Offer": lambda html, base_url: schemaorg.find(html, schemaorg.Offer, base_url=base_url),
    "findings": audit.check,
}


@pytest.fixture
def archive(tmp_path):
    records = [
        response(path.read_bytes(), f"https://shop.example/{path.stem}") for path in sorted(EXAMPLES.glob("*.html"))
    ]
    records += [response(b""), response(b"%PDF-1.7")]
    return write(tmp_path / "a.warc.gz", gzipped(records))


@pytest.mark.parametrize("kind", [*KINDS, "Offer"])
def test_results_are_those_of_single_calls(archive, kind):
    *pages, _ = read_pages(archive)
    *results, failed = extract_many(read_pages(archive), kind=kind)
    assert [result.data for result in results] == [SINGLE_CALLS[kind](page.html, base_url=page.url) for page in pages]
    assert any(result.data for result in results)
    assert (results[-1].error, failed.data, failed.status, bool(failed.error)) == (None, None, 200, True)


def test_numbers_are_numbers_to_duckdb_and_polars(command, tmp_path):
    write(tmp_path / "a.warc", b"".join(map(response, [titled("none"), priced("99"), priced("1000.10")])))
    command("a.warc", "--as", "product", "--typed", "-o", "out.parquet")
    query = "select max(price), max(offers[1].price), max(epoch(fetched)) from 'out.parquet' where status = 200"
    date = datetime(2026, 1, 1, tzinfo=timezone.utc).timestamp()
    assert duckdb.sql(query).fetchall() == [(Decimal("1000.10"), Decimal("1000.10"), date)]
    command("a.warc", "--as", "product", "-o", "out.parquet")
    assert duckdb.sql(query).fetchall() == [(1000.1, 1000.1, date)]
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


def test_nquads_of_separate_runs_can_be_joined(command):
    subjects = []
    for price in ("1", "2", "1"):
        command("-o", "out.nq", stdin=priced(price))
        subjects.append({quad.subject for quad in pyoxigraph.parse(path="out.nq")})
    assert subjects[0] == subjects[2]
    assert subjects[0].isdisjoint(subjects[1])


@pytest.mark.unsanitized
@pytest.mark.parametrize(
    ("kind", "typed", "columns"),
    [*((kind, False, None) for kind in KINDS), ("product", True, None), ("Product", False, ["name", "offers.price"])],
)
def test_every_way_gives_the_same_table(command, archive, kind, typed, columns):
    flags = ["--as", kind, *(["--columns", ",".join(columns)] if columns else [])]
    assert command(archive, *flags, *["--typed"] * typed, "-o", "one.parquet")[0] == 1
    table, options = pq.read_table("one.parquet"), {"kind": kind, "typed": typed, "columns": columns}
    assert table.schema.metadata[b"turbohtml.kind"] == kind.encode()
    results = list(extract_many(read_pages(archive), kind=kind))
    assert table.equals(frames.to_arrow(results, columns=columns, decimals=typed))
    assert read_pandas(archive, **options).equals(frames.to_pandas(results, columns=columns, decimals=typed))
    assert read_polars([archive], **options).equals(pl.read_parquet("one.parquet"))

    read_dask(archive, **options).to_parquet("many", write_index=False, compute_kwargs={"scheduler": "sync"})
    assert pq.read_table("many").equals(table)
    assert len(pd.read_parquet("many")) == len(table)

    lines = rows_of(command(archive, *flags)[1])
    assert [(line["url"], line["input"]) for line in lines] == [(url, str(archive)) for url in table["url"].to_pylist()]
    if kind != "structured_data":
        command(archive, *flags, "-o", "out.csv")
        with open("out.csv", encoding="utf-8", newline="") as file:
            assert [list(row) for row in csv.DictReader(file)] == [list(line) for line in lines]


def test_a_schemaorg_type_has_a_row_for_each_thing_and_only_filled_columns(tmp_path):
    write(tmp_path / "a.html", priced("5") + priced("7.50").replace(b'"A"', b'"B"'))
    write(tmp_path / "b.html", titled("nothing"))
    frame = read_pandas(tmp_path, kind=schemaorg.Product)
    assert (list(frame["name"]), list(frame["offers.price"])) == (["A", "B"], [5, 7.5])
    assert "brand" not in frame


def test_wrong_arguments_raise_before_any_work():
    with pytest.raises(ValueError, match=r"offers\.price"):
        read_pandas(KETTLE, kind="Product", columns=["offers.prise"])
    with pytest.raises(TypeError, match="columns must be a list"):
        read_polars(KETTLE, kind="Product", columns="name")
    with pytest.raises(TypeError, match="thread'"):
        read_pandas(KETTLE, thread=2)


def test_a_value_that_does_not_fit_is_reported(command):
    status, _, err = command("--as", "Product", "--typed", "-o", "out.parquet", stdin=priced("9" * 18))
    [row] = pq.read_table("out.parquet").to_pylist()
    assert (status, row["name"], row["offers.price"]) == (1, "A", None)
    assert "does not fit the column offers.price" in row["error"] and row["error"] in err


def test_bulk_quads_have_one_schemaorg_namespace(command, tmp_path):
    pages = [b'<p itemscope itemtype="%b://schema.org/Thing"><b itemprop=name>a</b>' % s for s in (b"http", b"https")]
    write(tmp_path / "a.warc", b"".join(map(response, pages)))
    command("a.warc", "-o", "out.nq")
    for text in ((tmp_path / "out.nq").read_text(), command("a.warc", "--as", "quads")[1]):
        assert (text.count("https://schema.org/"), text.count("http://schema.org/")) == (4, 0)


def test_a_tripped_limit_is_an_error_in_the_row():
    page = priced("1") + b"<div itemscope>" + b"<div itemprop=a itemscope>" * 200
    for kind in [*KINDS.keys() - {"quads", "findings"}, "Product"]:
        [result] = extract_many([page], kind=kind)
        assert (kind, result.data, "max_item_depth" in result.error) == (kind, None, True)


@pytest.mark.parametrize("kind", ["product", "article", "recipe", "preview", "products"])
def test_a_page_that_is_only_an_obstacle_has_an_error(command, kind):
    page = b"<title>Just a moment...</title><h1>Checking your browser</h1><p>Verify you are human.</p>"
    status, out, _ = command("--as", kind, stdin=page)
    [row] = rows_of(out)
    assert (status, "the page is only a bot check" in row["error"]) == (1, True)
    assert row.get("obstacle") == ("bot_check" if kind == "preview" else None)
