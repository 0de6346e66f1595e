"""Pages from files, archives and addresses. What a file holds is told by its first bytes, not by its name."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from typing import Any

from .._base.errors import NotHTMLError, wrong_type
from .._base.limits import Limits, limits_or_default
from . import _http, _warc
from ._failures import Unreadable, describe
from ._records import Page
from ._sources import STANDARD_INPUT, Source, find_sources
from ._streams import GZIP_SIGNATURE, Gunzip, chunks_of, join, peek

TIMEOUT = 30.0
_MAX_TIMEOUT = 1_000_000  # within what every platform's sockets and locks take

# Servers give these types to files that they know nothing about.
_VAGUE_TYPES = ("", "text/plain", "text/xml", "application/xml", "application/octet-stream")


def read_pages(
    *paths: str | os.PathLike[str],
    limits: Limits | None = None,
    timeout: float = TIMEOUT,
    storage_options: Mapping[str, Any] | None = None,
) -> Iterator[Page]:
    """The pages in HTML and WARC files, plain or gzipped, one at a time.

    A path is a file, a folder, a glob, an http(s) address or an fsspec URL; one that means no file raises
    `FileNotFoundError` at once. A page that cannot be read, and the damage that ends an archive, each come as a
    `Page` with an `error`. `limits.max_input_bytes` applies while decompressing, `timeout` is in seconds for each
    download, and `storage_options` go to fsspec.
    """
    return read_sources(find_sources(paths, storage_options), limits_or_default(limits), checked_timeout(timeout))


def checked_timeout(timeout: object) -> float:
    if not isinstance(timeout, int | float):
        raise wrong_type("timeout", "a number of seconds", timeout)
    if not timeout > 0:
        raise ValueError(f"timeout must be more than 0 seconds, not {timeout}")
    return min(timeout, _MAX_TIMEOUT)


def read_sources(sources: Iterable[Source], limits: Limits, timeout: float) -> Iterator[Page]:
    for source in sources:
        try:
            if source.is_download:
                yield from _read_download(source, limits.max_input_bytes, timeout)
            else:
                yield from _read_file(source, limits.max_input_bytes)
        except ImportError:
            raise  # every other archive would fail in the same way
        except Exception as error:
            yield Page(b"", _url_of(source), None, source.name, describe(error))


def _url_of(source: Source) -> str | None:
    return None if source is STANDARD_INPUT else source.name


def _unwrap(chunks: Iterator[bytes], source: Source) -> tuple[Iterator[bytes], Gunzip | None, bool]:
    """The content, the reader of its gzip layer if it has one, and whether it is an archive."""
    head, chunks = peek(chunks, len(_warc.SIGNATURE))
    gunzip = Gunzip(chunks) if head.startswith(GZIP_SIGNATURE) else None
    if gunzip is not None:
        head, chunks = peek(iter(gunzip), len(_warc.SIGNATURE))
    if source.named_as_archive and head != _warc.SIGNATURE:
        raise Unreadable("the archive is damaged at byte 0: it does not begin with a WARC record")
    return chunks, gunzip, head == _warc.SIGNATURE


def _read_file(source: Source, limit: int) -> Iterator[Page]:
    with source.open() as file:
        chunks, gunzip, is_archive = _unwrap(chunks_of(file), source)
        if is_archive:
            yield from _warc.read_archive(chunks, gunzip, source.name, limit)
        else:
            yield Page(join(chunks, limit), _url_of(source), None, source.name)


def _read_download(source: Source, limit: int, timeout: float) -> Iterator[Page]:
    from ._fetch import Download  # urllib takes longer to import than the rest of the command

    with closing(Download(source.path, timeout)) as download:
        chunks, gunzip, is_archive = _unwrap(iter(download), source)
        if is_archive:
            download.lift_deadline()
            yield from _warc.read_archive(chunks, gunzip, source.name, limit)
            return
        declared = _http.media_type(download.content_type)
        if declared not in _http.HTML_TYPES + _VAGUE_TYPES and "gzip" not in declared:
            raise NotHTMLError(f"the response is not HTML but {declared[:100]}")
        applied = _http.codings(download.content_encoding)
        if gunzip is not None:
            del applied[-1:]
        html = _http.decode(join(chunks, limit), applied, limit)
        yield Page(html, download.url, _http.charset(download.content_type), source.name)
