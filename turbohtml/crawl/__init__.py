"""Many pages: read files, archives and URLs, and extract their metadata on threads or on a Dask cluster."""

from turbohtml.crawl._dask import read_dask
from turbohtml.crawl._extract import extract_many
from turbohtml.crawl._read import read_pages
from turbohtml.crawl._records import Page, Result

__all__ = ["Page", "Result", "extract_many", "read_dask", "read_pages"]
