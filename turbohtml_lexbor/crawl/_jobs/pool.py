"""An ordered, lazy map over threads.

A page takes under a millisecond, so `concurrent.futures` would spend a good part of a second core on hand-overs, and
its `map` reads all its input first. Here the workers take turns to read, and the caller is woken once for a run of
results.
"""

import math
import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator
from functools import partial
from typing import Any, Generic, TypeVar

T = TypeVar("T")
R = TypeVar("R")

# How far, for each thread, the workers may run ahead of the caller. An item counts until it is done, then its result.
_ITEMS_AHEAD = 32
_BYTES_AHEAD = 16 << 20

# Items for each thread that are kept read, so that no worker waits while another decompresses.
_ITEMS_READY = 3

_BATCH = 16  # this many results wake the caller
_BATCH_WAIT = 0.02  # seconds after which fewer will do
_SIGNAL_WAIT = 0.2  # Windows does not interrupt a wait for Ctrl-C
_STOP_WAIT = 0.1


def usable_cores() -> int:
    """Return the cores that this process may run on, or its container's share of them."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    try:
        with open("/sys/fs/cgroup/cpu.max", "rb") as file:
            quota, period = map(int, file.read().split())
    except (OSError, ValueError):
        return cores
    return min(cores, math.ceil(quota / period))


def map_in_batches(
    function: Callable[[T], R], items: Iterator[T], threads: int, size_of: Callable[[Any], int]
) -> Generator[list[R], None, None]:
    """Yield `function` of each item, in order, in lists of as many as are ready. An exception comes in its turn.

    `size_of` gives the bytes that an item or a result holds.
    """
    if threads == 1:
        for item in items:
            yield [function(item)]
        return
    pool = _Pool(function, items, threads, size_of)
    try:
        while batch := pool.next_batch():
            yield batch
            batch.clear()  # or its results would be held while the next are made
    finally:
        pool.stop()


class _Pool(Generic[T, R]):
    def __init__(
        self, function: Callable[[T], R], items: Iterator[T], threads: int, size_of: Callable[[Any], int]
    ) -> None:
        self._function, self._items, self._threads, self._size_of = function, items, threads, size_of
        self._workers: list[threading.Thread] = []
        self._lock = threading.Lock()  # guards all that follows
        self._has_work = threading.Condition(self._lock)
        self._has_results = threading.Condition(self._lock)
        self._taken = self._given = self._bytes_ahead = 0
        self._is_reading = False  # whether a worker is inside the iterator
        self._ready: deque[tuple[int, T, int]] = deque()  # each item with its index and size
        self._done: dict[int, tuple[R, int]] = {}
        self._first_missing = 0
        self._wanted = _BATCH
        self._end: int | None = None  # the index at which the items ran out, or failed
        self._failure: BaseException | None = None

    def next_batch(self) -> list[R]:
        """Return the next results, or an empty list after the last."""
        with self._lock:
            if not self._workers:
                self._add_worker()
            self._wanted = _BATCH
            if not self._has_results.wait_for(self._has_batch, _BATCH_WAIT):
                self._wanted = 1
                while not self._has_results.wait_for(self._has_batch, _SIGNAL_WAIT):
                    pass
            end = self._first_missing if self._end is None else min(self._first_missing, self._end)
            ready = [self._done.pop(index) for index in range(self._given, end)]
            self._given = end
            self._bytes_ahead -= sum(size for _, size in ready)
            self._has_work.notify()
        if not ready and self._failure is not None:
            raise self._failure
        return [result for result, _ in ready]

    def stop(self) -> None:
        with self._lock:
            self._ready.clear()
            self._end_at(self._given, None)
        # A worker may be waiting inside the caller's iterator for good, which is also why they are daemons.
        for worker in self._workers:
            if worker.is_alive() and worker is not threading.current_thread():
                worker.join(_STOP_WAIT)
                if worker.is_alive():
                    break

    def _add_worker(self) -> None:
        worker = threading.Thread(target=self._work, name="turbohtml-worker", daemon=True)
        worker.start()
        self._workers.append(worker)

    def _has_batch(self) -> bool:
        ready = self._first_missing - self._given
        if self._end is not None and self._first_missing >= self._end:
            return True
        return ready >= self._wanted or (ready > 0 and self._is_full())

    def _is_full(self) -> bool:
        ahead = self._taken - self._given
        # Every thread may have an item, however large they are.
        return ahead >= self._threads * _ITEMS_AHEAD or (
            ahead >= self._threads and self._bytes_ahead >= self._threads * _BYTES_AHEAD
        )

    def _end_at(self, index: int, failure: BaseException | None) -> None:
        if self._end is None or index < self._end:
            self._end, self._failure = index, failure
        self._has_work.notify_all()
        self._has_results.notify()

    def _should_read(self) -> bool:
        is_short = len(self._ready) < self._threads * _ITEMS_READY
        return is_short and not self._is_reading and self._end is None and not self._is_full()

    def _may_process(self) -> bool:
        """Tell whether an item is ready, and large results do not fill the room for its own."""
        has_room = self._bytes_ahead < self._threads * _BYTES_AHEAD
        return bool(self._ready) and (has_room or self._ready[0][0] - self._given < self._threads)

    def _work(self) -> None:
        while True:
            with self._lock:
                while not (self._should_read() or self._may_process()):
                    if self._end is not None and not self._ready:
                        return self._has_work.notify_all()
                    self._has_work.wait()
                if self._should_read():
                    self._is_reading, task = True, partial(self._read, self._taken)
                else:
                    task = partial(self._process, *self._ready.popleft())
                if self._should_read() or self._may_process():
                    self._has_work.notify()
            try:
                task()
            except BaseException as error:
                is_exhausted = isinstance(error, StopIteration) and task.func == self._read
                with self._lock:
                    self._end_at(task.args[0], None if is_exhausted else error)
            del task  # or its item would be held while this thread waits

    def _read(self, index: int) -> None:
        item = next(self._items)
        size = self._size_of(item)
        with self._lock:
            self._is_reading = False
            if self._end is None:
                self._ready.append((index, item, size))
                self._taken, self._bytes_ahead = index + 1, self._bytes_ahead + size
                # They start one by one, so that a single page does not pay for a thread on every core.
                if len(self._workers) < self._threads:
                    self._add_worker()
                if self._has_batch():
                    self._has_results.notify()

    def _process(self, index: int, item: T, size: int) -> None:
        result = self._function(item)
        result_size = self._size_of(result)
        with self._lock:
            self._done[index] = (result, result_size)
            self._bytes_ahead += result_size - size
            while self._first_missing in self._done:
                self._first_missing += 1
            if self._has_batch():
                self._has_results.notify()
