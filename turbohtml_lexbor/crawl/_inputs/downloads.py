"""Run many downloads at once on a thread of their own, and hand them on in the order of the inputs."""

import asyncio
import math
import sys
import threading
from collections import deque
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from typing import Any

from .client import Client
from .http import Response, Settings, Version
from .sources import Source
from .spool import Spool

# While the reader waits for a slow page or a busy host, later inputs go ahead: this many, or this much of them.
_INPUTS_AHEAD, _BYTES_AHEAD = 2048, 1 << 30
_SIGNAL_WAIT = 0.2  # Windows does not interrupt a wait for Ctrl-C
_STOP_WAIT = 2.0


class Downloads:
    def __init__(self, settings: Settings, limit: int, spool: Spool, log: Callable[[str], None]) -> None:
        self._client = Client(settings, limit, log)
        self._spool, self._near = spool, 2 * settings.connections
        self._lock, self._is_closed = threading.Lock(), False
        self._loop = asyncio.SelectorEventLoop()  # the default loop of Windows cannot watch libcurl's sockets
        self._thread = threading.Thread(target=self._run, name="turbohtml-downloads", daemon=True)
        self._thread.start()

    def in_order(self, inputs: Iterator[tuple[int, Source]]) -> Iterator[tuple[int, Source, Response | None]]:
        """Yield each input, with its response if it is the URL of a page."""
        ahead: deque[tuple[int, Source, Future[None] | None]] = deque()
        while True:
            # Go a little ahead, and further only instead of waiting.
            while len(ahead) < self._near or (len(ahead) < _INPUTS_AHEAD and ahead[0][2] and not ahead[0][2].done()):
                if (entry := next(inputs, None)) is None:
                    break
                is_needed = entry[1].is_page_download and entry[0] not in self._spool
                ahead.append((*entry, self._submit(self._download, entry[0], entry[1].path) if is_needed else None))
            if not ahead:
                return
            number, source, finished = ahead.popleft()
            while finished and not finished.done():
                self._allow_up_to(math.inf if self._spool.waiting_bytes < _BYTES_AHEAD else number)
                wait([finished], _SIGNAL_WAIT)
            self._allow_up_to(number + self._near)
            if finished:
                finished.result()
            yield number, source, self._spool.take(number) if source.is_page_download else None

    @contextmanager
    def archive(self, number: int | None, url: str, offset: int) -> Iterator[tuple[Version, Iterator[bytes]]]:
        """Give an archive's version and its bytes from `offset` on, over as many connections as that takes."""
        queue: SimpleQueue[Any] = SimpleQueue()
        filling = self._submit(self._client.archive, number, url, offset, queue)
        filling.add_done_callback(queue.put)

        def items() -> Iterator[Any]:
            yield from iter(queue.get, filling)
            filling.result()

        try:
            yield next(found := items()), found
        finally:
            with suppress(RuntimeError):  # the loop is closed
                filling.cancel()

    def close(self) -> None:
        """Stop the downloads. Any thread may call this, also while another is reading."""
        if sys.is_finalizing():
            return
        with self._lock:
            if not self._is_closed:
                self._is_closed = True
                self._loop.call_soon_threadsafe(self._loop.stop)
        if self._thread is not threading.current_thread():
            self._thread.join(_STOP_WAIT)

    async def _download(self, number: int, url: str) -> None:
        self._spool.put(number, await self._client.page(number, url))

    def _allow_up_to(self, number: float) -> None:
        self._loop.call_soon_threadsafe(self._client.slots.allow_up_to, number)

    def _submit(self, work: Callable[..., Coroutine[Any, Any, None]], *arguments: object) -> "Future[None]":
        with self._lock:
            if self._is_closed:
                raise RuntimeError("the downloads were stopped")
            return asyncio.run_coroutine_threadsafe(work(*arguments), self._loop)

    def _run(self) -> None:
        self._loop.run_forever()
        self._loop.run_until_complete(self._shut_down())
        self._loop.close()

    async def _shut_down(self) -> None:
        tasks = asyncio.all_tasks() - {asyncio.current_task()}
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await self._client.session.multi.aclose()
