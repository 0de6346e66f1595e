"""Each input in its turn, as an open stream of bytes or as a finished download."""

import os
import stat
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from typing import IO, TYPE_CHECKING, Any, NamedTuple

from ..._base.extras import require
from .chunks import chunks_of
from .responses import Response, Settings, Version
from .sources import STANDARD_INPUT, Mount, Source
from .spool import Spool

if TYPE_CHECKING:
    from .downloads import Downloads


class Stream(NamedTuple):
    """`file` is set where the bytes are all there already: it can seek, and reading ahead never waits for a writer."""

    chunks: Iterator[bytes]
    file: IO[bytes] | None = None
    version: Version = Version()


class Opener:
    """Opens the inputs of one run. `close` stops its downloads, from any thread."""

    def __init__(self, settings: Settings, limit: int, spool: Spool | None = None) -> None:
        self.limit = limit
        self._settings, self._spool = settings, Spool() if spool is None else spool
        self._downloads: Downloads | None = None
        self._mounted: tuple[Mount, Any] | None = None
        self._lock, self._is_closed = threading.Lock(), False

    def in_order(self, sources: Iterable[Source], first: int = 0) -> Iterator[tuple[int, Source, Response | None]]:
        """Each input from the `first` on, with its number, and its response if it is the address of a page."""
        inputs = islice(enumerate(sources), first, None)
        for number, source in inputs:
            if not source.is_download:
                yield number, source, None
                continue
            try:
                require("httpx", "crawl")
            except ImportError:
                from .plain import download

                if number not in self._spool:
                    self._spool.put(number, download(source.path, self._settings, self.limit))
                yield number, source, self._spool.take(number)
            else:
                yield from self._started().in_order(chain([(number, source)], inputs))

    @contextmanager
    def open(self, number: int, source: Source, offset: int) -> Iterator[Stream]:
        if source.is_download:
            with self._started().archive(number, source.path, offset) as (version, chunks):
                yield Stream(chunks, None, version)
        elif source is STANDARD_INPUT:
            # Python aborts at exit if a thread is still waiting inside the buffered reader.
            yield Stream(chunks_of(getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)))
        else:
            with self._file(source) as file:
                is_whole = source.mount is not None or stat.S_ISREG(os.fstat(file.fileno()).st_mode)
                if offset:
                    file.seek(offset)
                size = getattr(file, "size", None)
                yield Stream(chunks_of(file), file if is_whole else None, Version(size if type(size) is int else None))

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
        if self._downloads is not None:
            self._downloads.close()
        self._spool.close()

    def _file(self, source: Source) -> IO[bytes]:
        if source.mount is None:
            return open(source.path, "rb", buffering=0)
        if self._mounted is None or self._mounted[0] is not source.mount:
            self._mounted = source.mount, source.mount.open()[0]
        file: IO[bytes] = self._mounted[1].open(source.path, "rb")
        return file

    def _started(self) -> "Downloads":
        require("httpx", "crawl")
        from .downloads import Downloads  # which takes longer to import than the rest of the command

        with self._lock:
            if self._is_closed:
                raise RuntimeError("the run has ended")
            if self._downloads is None:
                self._downloads = Downloads(self._settings, self.limit, self._spool)
            return self._downloads
