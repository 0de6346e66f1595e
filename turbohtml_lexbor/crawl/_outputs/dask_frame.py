"""A Dask DataFrame whose Parquet files are like the command's. Dask itself has no place for a table's metadata."""

from typing import Any

import pyarrow
from dask.dataframe import DataFrame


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
        types = {name: getattr(dtype, "pyarrow_dtype", None) for name, dtype in frame.dtypes.items()}
        nested = {name: kind for name, kind in types.items() if kind is not None and not _is_named_in_pandas(kind)}
        if nested and options.get("schema", "infer") == "infer":
            frame, options["schema"] = frame.map_partitions(_as_objects, list(nested)), nested
        return frame.to_parquet(path, **options)


def _is_named_in_pandas(kind: Any) -> bool:
    """pandas notes each column's dtype in the file, and cannot read the file if that is one with parameters."""
    return not (pyarrow.types.is_nested(kind) or pyarrow.types.is_decimal(kind))


def _as_objects(partition: Any, names: list[str]) -> Any:
    columns = {name: partition[name].astype(object) for name in names}
    return partition.assign(**columns)


def _keeping_class(name: str) -> Any:
    def method(self: CrawlFrame, *arguments: Any, **options: Any) -> Any:
        return CrawlFrame.of(getattr(DataFrame, name)(self, *arguments, **options), self._crawl_schema)

    method.__doc__ = getattr(DataFrame, name).__doc__
    return method


# The operations after which the columns still mean what they did.
for _name in "__getitem__ query drop dropna drop_duplicates sample sort_values repartition persist assign".split():
    setattr(CrawlFrame, _name, _keeping_class(_name))
