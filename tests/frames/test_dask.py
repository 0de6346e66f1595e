"""Whatever is done to a Dask frame of our partitions, its Parquet files open in pandas."""

from decimal import Decimal

import dask
import dask.dataframe as dd
import pandas as pd
import pyarrow.parquet as pq
import pytest

from turbohtml_lexbor.crawl import Result
from turbohtml_lexbor.frames._dask import as_partition
from turbohtml_lexbor.frames._libraries import arrow_schema, arrow_table
from turbohtml_lexbor.frames._table import Table
from turbohtml_lexbor.schema import Offer, Product

pytestmark = pytest.mark.unsanitized

TABLE = Table(Product, decimals=True)


def partition(price):
    product = Product("Lamp", Decimal(price), "EUR", offers=[Offer(Decimal(price))], images=["a.jpg"])
    return as_partition(
        arrow_table(TABLE, TABLE.rows(Result(price, product)) + TABLE.rows(Result(f"no {price}", None)))
    )


@pytest.fixture
def frame():
    with dask.config.set(scheduler="sync"):
        yield dd.from_map(partition, ["99", "1000.10"], meta=as_partition(arrow_table(TABLE, [])))


CHANGES = {
    "none": lambda frame: frame,
    "merge": lambda frame: frame.merge(frame[["url"]], on="url"),
    "astype": lambda frame: frame.astype({"rating": "float64"}),
    "compute": lambda frame: frame.compute(),
    "set_index": lambda frame: frame.set_index("url"),
    "assign": lambda frame: frame[frame.price > 0].assign(double=frame.price * 2),
}


@pytest.mark.parametrize("change", CHANGES)
def test_pandas_opens_what_is_written(frame, tmp_path, change):
    CHANGES[change](frame).to_parquet(tmp_path / "out")
    stored = pd.read_parquet(tmp_path / "out").dropna(subset="price")
    assert sorted(stored.price) == sorted(offers[0]["price"] for offers in stored.offers) == [99, Decimal("1000.10")]
    written, expected = pq.read_table(tmp_path / "out").schema, arrow_schema(TABLE)
    assert all(written.field(name).type == expected.field(name).type for name in ("price", "offers", "sources"))


def test_decimals_take_part_in_arithmetic(frame):
    assert frame.price.max().compute() == Decimal("1000.10")
    assert (frame.price * 2).compute().dropna().tolist() == [198, Decimal("2000.20")]
    assert ((frame.price * 2 - frame.price) / frame.price * 100).compute().dropna().tolist() == [100, 100]
    assert float(frame.groupby("currency").price.mean().compute()["EUR"]) == pytest.approx(549.55)
