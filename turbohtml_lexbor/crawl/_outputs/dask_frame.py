"""A Dask DataFrame whose Parquet files are like the command's. Dask itself has no place for a table's metadata."""

from decimal import Decimal
from functools import partial
from typing import Any

import pandas
import pyarrow
from dask.dataframe import DataFrame
from dask.dataframe.dispatch import make_meta_dispatch

# Dask has no stand-in for a decimal result, so `frame.price.max()` would fail.
make_meta_dispatch.register(Decimal, lambda number, index=None: number)  # type: ignore[no-untyped-call]


class CrawlFrame(DataFrame):
    _crawl_schema: Any

    @classmethod
    def of(cls, frame: DataFrame, schema: Any) -> DataFrame:
        if not isinstance(frame, DataFrame):
            return frame
        ours = cls(frame.expr)
        ours._crawl_schema = schema
        return ours

    def to_parquet(self, path: Any, **options: Any) -> Any:
        """As Dask's, with turbohtml's metadata, and by default without the index, which only counts rows."""
        options["custom_metadata"] = {**self._crawl_schema.metadata, **(options.get("custom_metadata") or {})}
        options.setdefault("write_index", self.index.name is not None)
        frame: Any = DataFrame(self.expr)  # type: ignore[no-untyped-call]
        # pandas notes each column's dtype in the file, and then cannot read one that has a list, struct or decimal.
        names = [name for name, dtype in frame.dtypes.items() if _has_parameters(getattr(dtype, "pyarrow_dtype", None))]
        if names and options.get("schema", "infer") == "infer":
            sample = frame._meta_nonempty
            if options["write_index"]:  # Dask writes it as a column
                sample = sample.reset_index(names=frame.index.name or "__null_dask_index__")
            options["schema"] = pyarrow.Schema.from_pandas(sample, preserve_index=False).remove_metadata()
            frame = frame.map_partitions(_as_objects, names, meta=_as_objects(frame._meta, names))
        return frame.to_parquet(path, **options)


def _has_parameters(kind: Any) -> bool:
    return kind is not None and (pyarrow.types.is_nested(kind) or pyarrow.types.is_decimal(kind))


def _as_objects(partition: Any, names: list[str]) -> Any:
    objects = {
        name: pandas.Series(pyarrow.array(partition[name]).to_pylist(), partition.index, object) for name in names
    }
    return partition.assign(**objects)


def _keeping_class(name: str) -> Any:
    def method(self: CrawlFrame, *arguments: Any, **options: Any) -> Any:
        return CrawlFrame.of(getattr(DataFrame, name)(self, *arguments, **options), self._crawl_schema)

    method.__doc__ = getattr(DataFrame, name).__doc__
    return method


class _Indexer:
    def __init__(self, name: str, frame: CrawlFrame) -> None:
        self._indexer, self._schema = getattr(super(CrawlFrame, frame), name), frame._crawl_schema

    def __getitem__(self, key: Any) -> Any:
        return CrawlFrame.of(self._indexer[key], self._schema)


# The operations after which the columns still mean what they did.
for _name in """
    __getitem__ query drop dropna drop_duplicates sample head tail nlargest nsmallest get_partition
    sort_values shuffle repartition set_index reset_index assign fillna rename copy persist optimize
""".split():
    setattr(CrawlFrame, _name, _keeping_class(_name))
for _name in ("loc", "iloc", "partitions"):
    setattr(CrawlFrame, _name, property(partial(_Indexer, _name), doc=getattr(DataFrame, _name).__doc__))
