"""Many pages: read files, archives and URLs into results, data frames or files, on threads or on a Dask cluster."""

from ._errors import UsageError
from ._extract import extract_many, read_pages
from ._frames import read_dask, read_pandas, read_polars
from ._progress import Totals
from ._records import Page, Result
from ._write import write

__all__ = [
    "Page",
    "Result",
    "Totals",
    "UsageError",
    "extract_many",
    "read_dask",
    "read_pages",
    "read_pandas",
    "read_polars",
    "write",
]
