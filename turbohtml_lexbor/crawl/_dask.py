"""A crawl as a Dask DataFrame. A partition depends on nothing but its files, so Dask can redo one that is lost."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from .._base.errors import wrong_type
from .._base.extras import require
from .._base.limits import Limits, limits_or_default
from .._document import checked_formats
from ._arrow import Batcher
from ._read import TIMEOUT, checked_timeout, read_sources
from ._sources import Source, find_sources
from ._tables import FormatsTable

if TYPE_CHECKING:
    from dask.dataframe import DataFrame

_PAGE_FILES_IN_A_PARTITION = 1000  # a task for each would cost the scheduler more than the page costs the worker


@dataclass(frozen=True)
class _Partition:
    sources: tuple[Source, ...]


def read_dask(
    paths: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
    *,
    formats: Iterable[str] | None = None,
    limits: Limits | None = None,
    timeout: float = TIMEOUT,
    storage_options: Mapping[str, Any] | None = None,
) -> DataFrame:
    """A lazy Dask DataFrame with a row for each page and a partition for each archive.

    Its columns are those of the command's Parquet files: `url`, `error`, and each of the six formats as JSON text.
    `paths` is one or many of what `read_pages` takes, and every worker must be able to reach them.
    """
    if isinstance(paths, str | os.PathLike):
        paths = [paths]
    elif isinstance(paths, bytes) or not isinstance(paths, Iterable):
        raise wrong_type("paths", "a path or an iterable of paths", paths)
    table = FormatsTable(checked_formats(formats), None, limits_or_default(limits))
    timeout = checked_timeout(timeout)
    dataframe = require("dask.dataframe", "dask")
    nothing = _Partition(())
    frame: DataFrame = dataframe.from_map(
        _read_partition,
        list(_partitions(find_sources(paths, storage_options))) or [nothing],
        args=[table, timeout],
        meta=_read_partition(nothing, table, timeout),
        label="turbohtml",
    )
    return frame


def _partitions(sources: Iterable[Source]) -> Iterator[_Partition]:
    pages: list[Source] = []
    for source in sources:
        if pages and (not source.named_as_page or len(pages) == _PAGE_FILES_IN_A_PARTITION):
            yield _Partition(tuple(pages))
            pages = []
        if source.named_as_page:
            pages.append(source)
        else:
            yield _Partition((source,))
    if pages:
        yield _Partition(tuple(pages))


def _read_partition(partition: _Partition, table: FormatsTable, timeout: float) -> Any:
    # On one thread, since Dask already runs a task on each core.
    batcher = Batcher(table)
    batches = []
    for page in read_sources(partition.sources, table.limits, timeout):
        batcher.add(batcher.encode(table.read(page)[0]))
        if batcher.is_full:
            batches.append(batcher.take())
    batches.append(batcher.take())
    text = require("pandas", "dask").StringDtype("pyarrow")
    return require("pyarrow", "dask").Table.from_batches(batches).to_pandas(types_mapper=lambda _: text)
