"""Many downloads at once, handed on in the order of the inputs. This is the bridge to the client's thread."""

import asyncio
import math
import sys
import threading
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, TimeoutError
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from .._failures import Refusal
from .client import Client
from .responses import Response, Settings, Version
from .sources import Source
from .spool import Spool

T = TypeVar("T")

# While the reader waits for a slow page or a busy host, later inputs go ahead: this many, or this much of them.
_INPUTS_AHEAD, _BYTES_AHEAD = 2048, 1 << 30
_ARCHIVE_CHUNKS_AHEAD = 32  # of at most 64 kB
_SIGNAL_WAIT = 0.2  # Windows does not interrupt a wait for Ctrl-C
_STOP_WAIT = 2.0


class Downloads:
    def __init__(self, settings: Settings, limit: int, spool: Spool) -> None:
        try:
            self._client = Client(settings, limit)
        except ImportError:
            raise
        except Exception as error:
            raise Refusal(f"the proxy or certificate settings in the environment cannot be used: {error}") from error
        self._spool, self._near = spool, 2 * settings.connections
        self._lock, self._is_closed = threading.Lock(), False
        self._tasks: set[Any] = set()  # without those that httpx starts, which end with these
        self._loop = asyncio.new_event_loop()
        self._loop.set_default_executor(ThreadPoolExecutor(settings.connections))  # which looks up host names
        self._thread = threading.Thread(target=self._run, name="turbohtml-downloads", daemon=True)
        self._thread.start()

    def in_order(self, inputs: Iterator[tuple[int, Source]]) -> Iterator[tuple[int, Source, Response | None]]:
        """Each input, with its response if it is the address of a page."""
        ahead: deque[tuple[int, Source, Future[None] | None]] = deque()
        while True:
            # A little at a time, and further only instead of waiting.
            while len(ahead) < self._near or (len(ahead) < _INPUTS_AHEAD and _is_pending(ahead[0][2])):
                if (entry := next(inputs, None)) is None:
                    break
                ahead.append((*entry, self._start(*entry)))
            if not ahead:
                return
            number, source, finished = ahead.popleft()
            while finished is not None and not finished.done():
                self._allow_up_to(math.inf if self._spool.waiting_bytes < _BYTES_AHEAD else number)
                with suppress(TimeoutError):
                    finished.exception(_SIGNAL_WAIT)
            self._allow_up_to(number + self._near)
            if finished is not None:
                finished.result()
            yield number, source, None if finished is None else self._spool.take(number)

    @contextmanager
    def archive(self, number: int, url: str, offset: int) -> Iterator[tuple[Version, Iterator[bytes]]]:
        """An archive's version and its bytes from `offset` on, over as many connections as that takes."""
        queue: asyncio.Queue[object] = asyncio.Queue(_ARCHIVE_CHUNKS_AHEAD)

        def take() -> Any:
            taken = self._submit(queue.get).result()
            if isinstance(taken, Exception):
                raise taken
            return taken

        filling = self._submit(self._client.archive, number, url, offset, queue)
        try:
            yield take(), iter(take, None)
        finally:
            with suppress(RuntimeError):  # the loop is closed
                filling.cancel()

    def close(self) -> None:
        """Any thread may call this, also while another is reading."""
        if sys.is_finalizing():
            return
        with self._lock:
            if not self._is_closed:
                self._is_closed = True
                self._loop.call_soon_threadsafe(self._loop.stop)
        if self._thread is not threading.current_thread():
            self._thread.join(_STOP_WAIT)

    def _start(self, number: int, source: Source) -> "Future[None] | None":
        if not source.is_download or source.named_as_archive:
            return None
        if number in self._spool:
            finished: Future[None] = Future()
            finished.set_result(None)
            return finished
        return self._submit(self._download, number, source.path)

    async def _download(self, number: int, url: str) -> None:
        self._spool.put(number, await self._client.page(number, url))

    def _allow_up_to(self, number: float) -> None:
        self._loop.call_soon_threadsafe(self._client.slots.allow_up_to, number)

    def _submit(self, work: Callable[..., Awaitable[T]], *arguments: object) -> "Future[T]":
        with self._lock:
            if self._is_closed:
                raise RuntimeError("the downloads were stopped")
            return asyncio.run_coroutine_threadsafe(self._as_ours(work, arguments), self._loop)

    async def _as_ours(self, work: Callable[..., Awaitable[T]], arguments: tuple[object, ...]) -> T:
        self._tasks.add(task := asyncio.current_task())
        try:
            return await work(*arguments)
        finally:
            self._tasks.remove(task)

    def _run(self) -> None:
        self._loop.run_forever()
        self._loop.run_until_complete(self._wind_up())
        self._loop.run_until_complete(self._loop.shutdown_asyncgens())
        self._loop.close()

    async def _wind_up(self) -> None:
        while tasks := asyncio.all_tasks() - {asyncio.current_task()}:
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(tasks, timeout=0.01)
        await self._client.close()


def _is_pending(finished: "Future[None] | None") -> bool:
    return finished is not None and not finished.done()
