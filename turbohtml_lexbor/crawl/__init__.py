"""Many pages: read files, archives and URLs, and extract their metadata on threads or on a Dask cluster."""

from ._dask import read_dask
from ._extract import extract_many
from ._read import read_pages
from ._records import Page, Result

__all__ = ["Page", "Result", "extract_many", "read_dask", "read_pages"]
