"""`read_dask`: the same line on a cluster. A partition depends only on its inputs, so Dask can redo a lost one."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from .._base.errors import wrong_type
from .._base.extras import require
from .._base.limits import Limits
from .._base.record import rough_size
from ._inputs.responses import CONNECTIONS, PER_HOST, RETRIES, TIMEOUT, Settings, checked_settings
from ._inputs.sources import Source, find_sources
from ._jobs.job import Job, checked_job
from ._outputs.formats import Parquet
from ._read import pages_in

if TYPE_CHECKING:
    from dask.dataframe import DataFrame

_PAGES_IN_A_PARTITION = 1000  # a task for each would cost the scheduler more than the page costs the worker
_BATCH_BYTES = 16 << 20  # of Python's objects, before they are turned into Arrow's


class _Partition:
    """This and `_Reading` are not tuples, which Dask would look into for tasks."""

    def __init__(self, sources: tuple[Source, ...]) -> None:
        self.sources = sources


class _Reading:
    def __init__(self, job: Job, typed: bool, settings: Settings) -> None:
        self.job, self.typed, self.settings = job, typed, settings


def read_dask(
    paths: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
    *,
    formats: Iterable[str] | None = None,
    limits: Limits | None = None,
    timeout: float = TIMEOUT,
    storage_options: Mapping[str, Any] | None = None,
    kind: str = "structured_data",
    typed: bool = False,
    base_url: str | None = None,
    locale: str | None = None,
    selectors: Mapping[str, str] | None = None,
    connections: int = CONNECTIONS,
    per_host: int = PER_HOST,
    retries: int = RETRIES,
    headers: Mapping[str, str] | None = None,
) -> DataFrame:
    """A lazy Dask DataFrame with the rows and columns of the command's Parquet file, in version 2 if `typed`.

    `paths` is one or many of what `read_pages` takes, and every worker must be able to reach them. The other arguments
    are those of `read_pages` and `extract_many`. Each archive is a partition, and HTML files and addresses share
    partitions of up to 1,000. The limits on connections hold for each partition by itself.

    The frame's `to_parquet` writes the command's types and metadata, and no index, also after a selection of rows or
    columns.
    """
    if isinstance(paths, str | os.PathLike):
        paths = [paths]
    elif isinstance(paths, bytes) or not isinstance(paths, Iterable):
        raise wrong_type("paths", "a path or an iterable of paths", paths)
    job = checked_job(kind, formats, base_url, limits, locale=locale, selectors=selectors)
    reading = _Reading(job, bool(typed), checked_settings(timeout, connections, per_host, retries, headers))
    dataframe = require("dask.dataframe", "dask")
    from ._outputs.dask_frame import CrawlFrame

    nothing = _Partition(())
    frame = dataframe.from_map(
        _read_partition,
        list(_partitions(find_sources(paths, storage_options))) or [nothing],
        args=[reading],
        meta=_read_partition(nothing, reading),
        label="turbohtml",
    )
    return CrawlFrame.of(frame, Parquet(job, typed=reading.typed).batches.schema)


def _partitions(sources: Iterable[Source]) -> Iterator[_Partition]:
    pages: list[Source] = []
    for source in sources:
        is_page = source.named_as_page or (source.is_download and not source.named_as_archive)
        if pages and (not is_page or len(pages) == _PAGES_IN_A_PARTITION):
            yield _Partition(tuple(pages))
            pages = []
        if is_page:
            pages.append(source)
        else:
            yield _Partition((source,))
    if pages:
        yield _Partition(tuple(pages))


def _read_partition(partition: _Partition, reading: _Reading) -> Any:
    # On one thread, since Dask already runs a task on each core.
    form = Parquet(reading.job, typed=reading.typed)
    tables, rows, size = [], [], 0
    for page in pages_in(partition.sources, reading.settings, reading.job.limits.max_input_bytes):
        cells = form.process(page, "")[1]
        rows += cells
        size += rough_size(cells)
        if size >= _BATCH_BYTES:
            tables.append(form.batches.batch(rows))
            rows, size = [], 0
    table = require("pyarrow", "dask").concat_tables([*tables, form.batches.batch(rows)])
    return table.to_pandas(types_mapper=require("pandas", "dask").ArrowDtype)
