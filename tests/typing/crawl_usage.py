"""A caller of turbohtml_lexbor.crawl, for `mypy --strict` to check. It is not run."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

import pandas
import polars
from dask.dataframe import DataFrame
from typing_extensions import assert_type

from turbohtml_lexbor import Limits, Quad, StructuredData, audit, crawl, schema, schemaorg
from turbohtml_lexbor.crawl import Page, Result, extract_many, read_dask, read_pages

pages = read_pages("crawl/*.warc.gz", Path("pages"), limits=Limits(max_input_bytes=1_000_000), timeout=5)
assert_type(pages, Iterator[Page])

for page in pages:
    assert_type(page.html, str | bytes)
    assert_type(page.url, str | None)
    assert_type(page.encoding, str | None)
    assert_type(page.error, str | None)

results = extract_many([Page(b"", "https://shop.example/"), "<p>", b"<p>"], formats=["json_ld"], threads=2)
for result in results:
    assert_type(result, Result)
    assert_type(result.data, StructuredData | None)
    match result:
        case Result(url, StructuredData() as data):
            assert_type(url, str | None)
            assert_type(data.opengraph, dict[str, str])
        case Result(error=str() as error):
            assert_type(error, str)
results.close()

for product in extract_many(pages, kind="product", locale="de-DE", selectors={"price": "#now"}):
    assert_type(product.data, schema.Product | None)
    assert_type(product.status, int | None)
    assert_type(product.fetched, datetime | None)
assert_type(next(extract_many(pages, kind="article")).data, schema.Article | None)
assert_type(next(extract_many(pages, kind="recipe")).data, schema.Recipe | None)
assert_type(next(extract_many(pages, kind="preview")).data, schema.Preview | None)
assert_type(next(extract_many(pages, kind="entities")).data, list[schema.Entity] | None)
assert_type(next(extract_many(pages, kind="quads", threads=2)).data, list[Quad] | None)
assert_type(next(extract_many(pages, kind="findings")).data, list[audit.Finding] | None)
assert_type(read_dask("crawl", kind="product", typed=True), DataFrame)

as_iterator: Iterator[Result] = extract_many(pages, progress=True)

assert_type(read_dask("crawl/*.warc.gz", formats=("rdfa",)), DataFrame)
assert_type(read_dask([Path("a.warc.gz")], storage_options={"anon": True}), DataFrame)


assert_type(read_pages(["a.html", Path("b.html")], urls="urls.csv"), Iterator[Page])
assert_type(next(extract_many(pages, kind="products")).data, list[schema.Product] | None)
assert_type(next(extract_many(pages, kind=schemaorg.Event)).data, list[schemaorg.Event] | None)
assert_type(next(extract_many(pages, kind="findings", severity="error")).truncated, bool)
assert_type(crawl.read_pandas("pages/", kind="Event", columns=["name"], timeout=5), pandas.DataFrame)
assert_type(crawl.read_polars(urls="urls.csv", kind="product", typed=True), polars.DataFrame)
assert_type(crawl.write("pages/", Path("out.parquet"), kind="product", resume=True, log=print).errors, int)
