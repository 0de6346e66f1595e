"""`read_pandas`, `read_polars` and `read_dask`: from paths to the table that the command writes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from .._base.extras import require
from ..frames._libraries import arrow_table, pandas_frame, polars_frame
from ..frames._table import Row, Table, tabulate_results
from ._inputs.inputs import Paths
from ._inputs.signatures import PAGE_NAME
from ._inputs.sources import Source
from ._jobs.kinds import public
from ._outputs.writers import Parquet
from ._pipeline import Options, Plan, make_plan, results, run
from ._progress import Progress, is_watched

if TYPE_CHECKING:
    import dask.dataframe
    import pandas
    import polars
    from typing_extensions import Unpack

_PAGES_IN_A_PARTITION = 1000  # a task for each would cost the scheduler more than the page costs the worker
_BATCH_BYTES = 16 << 20  # of Python's objects, before they are turned into Arrow's


def read_pandas(
    paths: Paths = (),
    *,
    kind: str | type = "structured_data",
    columns: Iterable[str] | None = None,
    typed: bool = False,
    progress: bool | None = None,
    **options: Unpack[Options],
) -> pandas.DataFrame:
    """Read files, folders, archives or URLs into a pandas DataFrame, with the rows and columns of the command's files.

    `kind` is "product", a schema.org type such as "Event", or any other of `extract_many`'s. `columns` are dotted paths
    such as "offers.price". Without them, a schema.org type has the columns that the pages fill. `typed` makes prices
    exact decimals. `progress` shows a bar, by default in a notebook and on a terminal. A page that fails has a row with
    an `error`. The other options are those of `read_pages` and `extract_many`.
    """
    require("pandas", "pandas")
    frame: pandas.DataFrame = pandas_frame(*_tabulate(paths, kind, progress, columns=columns, typed=typed, **options))
    return frame


def read_polars(
    paths: Paths = (),
    *,
    kind: str | type = "structured_data",
    columns: Iterable[str] | None = None,
    typed: bool = False,
    progress: bool | None = None,
    **options: Unpack[Options],
) -> polars.DataFrame:
    """Read files, folders, archives or URLs into a Polars DataFrame. The arguments are those of `read_pandas`."""
    require("polars", "polars")
    frame: polars.DataFrame = polars_frame(*_tabulate(paths, kind, progress, columns=columns, typed=typed, **options))
    return frame


def _tabulate(paths: Paths, kind: str | type, progress: bool | None, **options: Any) -> tuple[Table, list[Row]]:
    plan, inputs = make_plan(paths, kind, **options)
    is_shown, job = is_watched() if progress is None else progress, plan.job
    found = results(plan, Progress(is_shown, inputs.count() if is_shown else None))
    return tabulate_results(found, public(job.kind.record), job.columns, job.typed)


def read_dask(
    paths: Paths = (),
    *,
    kind: str | type = "structured_data",
    columns: Iterable[str] | None = None,
    typed: bool = False,
    **options: Unpack[Options],
) -> dask.dataframe.DataFrame:
    """Return a lazy Dask DataFrame with the rows and columns of the command's Parquet file.

    The arguments are those of `read_pandas`, and every worker must be able to reach the paths. Each archive is a
    partition, and other files and URLs share partitions of up to 1,000. A partition depends only on its inputs, so Dask
    can redo a lost one. The limits on connections hold for each partition by itself.
    """
    dataframe = require("dask.dataframe", "dask")
    # By default on one thread, since Dask already runs a task on each core.
    plan, inputs = make_plan(paths, kind, columns=columns, typed=typed, **{"threads": 1, **options})
    empty = _Partition(plan._replace(sources=()))
    partitions = [_Partition(plan._replace(sources=sources)) for sources in _group(inputs)] or [empty]
    frame: dask.dataframe.DataFrame = dataframe.from_map(_read, partitions, meta=_read(empty), label="turbohtml")
    return frame


class _Partition:
    """Hides a plan from Dask, which would look into a tuple for tasks."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan


def _group(sources: Iterable[Source]) -> Iterator[list[Source]]:
    pages: list[Source] = []
    for source in sources:
        is_page = source.is_download or source.page or source.relative_path or PAGE_NAME.search(source.path)
        is_alone = source.named_as_archive or not is_page
        if pages and (is_alone or len(pages) == _PAGES_IN_A_PARTITION):
            yield pages
            pages = []
        if is_alone:
            yield [source]
        else:
            pages.append(source)
    if pages:
        yield pages


def _read(partition: _Partition) -> Any:
    from ..frames._dask import as_partition

    writer = Parquet(partition.plan.job)
    tables, rows, size = [], [], 0
    for done in run(partition.plan, writer, Progress()):
        rows += done.part
        size += done.size
        if size >= _BATCH_BYTES:
            tables.append(arrow_table(writer.table, rows))
            rows, size = [], 0
    return as_partition(require("pyarrow", "dask").concat_tables([*tables, arrow_table(writer.table, rows)]))
