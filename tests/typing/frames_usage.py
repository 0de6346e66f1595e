"""A caller of `turbohtml_lexbor.frames`, for `mypy --strict` to check."""

import pandas
import polars
import pyarrow
from typing_extensions import assert_type

import turbohtml_lexbor as turbohtml
from turbohtml_lexbor import crawl, frames, schema, schemaorg


def summaries(pages: list[bytes]) -> None:
    products = [schema.product(page) for page in pages]
    assert_type(frames.to_pandas(products), pandas.DataFrame)
    assert_type(frames.to_polars(map(schema.article, pages)), polars.DataFrame)
    assert_type(frames.to_arrow(products, record_class=schema.Product), pyarrow.Table)
    assert_type(frames.to_arrow(schema.preview(page) for page in pages).num_rows, int)


def items(page: turbohtml.Document) -> None:
    assert_type(frames.to_pandas(schema.entities(page)), pandas.DataFrame)
    assert_type(frames.to_pandas(page.microdata()), pandas.DataFrame)
    assert_type(frames.to_polars(page.rdfa()), polars.DataFrame)
    assert_type(frames.to_polars(page.microformats()), polars.DataFrame)
    assert_type(frames.to_arrow(page.rdfa_triples()), pyarrow.Table)
    assert_type(frames.to_arrow(page.structured_data().problems), pyarrow.Table)


def results(page: turbohtml.Document) -> None:
    found = crawl.extract_many(crawl.read_pages("pages"), kind="product")
    assert_type(frames.to_pandas(found, columns=["name", "offers.price"], decimals=True), pandas.DataFrame)
    events = page.find(schemaorg.Event)
    assert_type(events[:2], turbohtml.RecordList[schemaorg.Event])
    assert_type(frames.to_polars(events, record_class=schemaorg.Event), polars.DataFrame)


def mistakes(page: turbohtml.Document) -> None:
    # Strict mode reports an ignore that is not needed, so each of these must stay an error.
    frames.to_pandas(page.json_ld())  # type: ignore[arg-type]
    frames.to_pandas(schema.preview(page))  # type: ignore[arg-type]
