"""Open each input in its turn, as a stream of bytes or as a finished download."""

import os
import stat
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from typing import IO, TYPE_CHECKING, Any, NamedTuple

from ..._base.extras import require
from .chunks import chunks_of
from .http import Response, Settings, Version
from .sources import STANDARD_INPUT, FileSystem, Source
from .spool import Spool

if TYPE_CHECKING:
    from .downloads import Downloads


class Stream(NamedTuple):
    """An open input. It has a `file` if it can seek, and `is_pipe` if it can be read only once."""

    chunks: Iterator[bytes]
    file: IO[bytes] | None = None
    version: Version = Version()
    is_pipe: bool = False


class Opener:
    """Opens the inputs of one run. `close` stops its downloads, from any thread."""

    def __init__(
        self, settings: Settings, limit: int, spool: Spool | None = None, log: Callable[[str], None] | None = None
    ) -> None:
        self.limit = limit
        self._settings, self._spool, self._log = settings, Spool() if spool is None else spool, log or (lambda _: None)
        self._downloads: Downloads | None = None
        self._mounted: tuple[FileSystem, Any] | None = None
        self._lock, self._is_closed = threading.Lock(), False

    def in_order(self, sources: Iterable[Source], first: int = 0) -> Iterator[tuple[int, Source, Response | None]]:
        """Yield each input from the `first` on, with its number, and its response if it is the URL of a page."""
        inputs = islice(enumerate(sources), first, None)
        for number, source in inputs:
            if source.is_download:
                yield from self._started().in_order(chain([(number, source)], inputs))
            else:
                yield number, source, None

    @contextmanager
    def open(self, number: int | None, source: Source, offset: int = 0) -> Iterator[Stream]:
        if source.is_download:
            with self._started().archive(number, source.path, offset) as (version, chunks):
                yield Stream(chunks, None, version)
        elif source is STANDARD_INPUT:
            # Python aborts at exit if a thread is still waiting inside the buffered reader.
            yield Stream(chunks_of(getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)), is_pipe=True)
        elif source.file_system is None:
            with open(source.path, "rb", buffering=0) as local:
                if stat.S_ISREG((about := os.fstat(local.fileno())).st_mode):
                    local.seek(offset)
                    yield Stream(chunks_of(local), local, Version(about.st_size))
                else:
                    yield Stream(chunks_of(local), is_pipe=True)
        else:
            if self._mounted is None or self._mounted[0] is not source.file_system:
                self._mounted = source.file_system, source.file_system.open()[0]
            with self._mounted[1].open(source.path, "rb") as file:
                if offset:
                    file.seek(offset)
                size = getattr(file, "size", None)
                yield Stream(chunks_of(file), file, Version(size if type(size) is int else None))

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
        if self._downloads is not None:
            self._downloads.close()
        self._spool.close()

    def _started(self) -> "Downloads":
        for library in ("pycurl", "certifi", "idna"):
            require(library, "crawl")
        from .downloads import Downloads

        with self._lock:
            if self._is_closed:
                raise RuntimeError("the run has ended")
            if self._downloads is None:
                self._downloads = Downloads(self._settings, self.limit, self._spool, self._log)
            return self._downloads
