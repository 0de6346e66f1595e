"""`read_pages`: the caller's inputs, as pages."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from typing import Any

from .._base.limits import Limits, limits_or_default
from ._inputs.opening import Opener
from ._inputs.responses import CONNECTIONS, PER_HOST, RETRIES, TIMEOUT, Settings, checked_settings
from ._inputs.sources import Source, find_sources
from ._pages.unpack import captures_in
from ._records import Page


def read_pages(
    *paths: str | os.PathLike[str],
    limits: Limits | None = None,
    timeout: float = TIMEOUT,
    storage_options: Mapping[str, Any] | None = None,
    connections: int = CONNECTIONS,
    per_host: int = PER_HOST,
    retries: int = RETRIES,
    headers: Mapping[str, str] | None = None,
) -> Iterator[Page]:
    """The pages in HTML files, in WARC and WACZ archives and at addresses, one at a time and in order.

    A path is a file, a folder, a glob, an http(s) address or an fsspec URL. One that means no file raises
    `FileNotFoundError` at once, except that a download or a remote archive is not looked for until its turn. A page
    that cannot be read, and the damage that ends an archive, each come as a `Page` with an `error`.

    `limits.max_input_bytes` applies while decompressing, and `storage_options` go to fsspec. Addresses are downloaded
    `connections` at once, at most `per_host` from one host and port, with the `headers` and up to `retries` more
    tries. `timeout` is the seconds that each page has in all, and the longest silence in an archive's download.
    """
    settings = checked_settings(timeout, connections, per_host, retries, headers)
    return pages_in(find_sources(paths, storage_options), settings, limits_or_default(limits).max_input_bytes)


def pages_in(sources: Iterable[Source], settings: Settings, limit: int) -> Iterator[Page]:
    with closing(Opener(settings, limit)) as opener:
        for capture, _ in captures_in(sources, opener):
            if (page := capture.decoded(limit)) is not None:
                yield page
