"""An ordered, lazy map over threads.

A page takes under a millisecond, so `concurrent.futures` would spend a good part of a second core on hand-overs, and
its `map` reads all its input first. Here each worker takes its next item for itself, and the caller is woken once
for a run of results.
"""

import math
import os
import threading
from collections.abc import Callable, Generator, Iterator
from typing import Any, Generic, TypeVar

from ..._base.errors import wrong_type
from .._chores import Helpers

T = TypeVar("T")
R = TypeVar("R")

# How far, for each thread, the workers may run ahead of the caller. An item counts until it is done, then its result.
_ITEMS_AHEAD = 32
_BYTES_AHEAD = 16 << 20

_BATCH = 16  # this many results wake the caller
_BATCH_WAIT = 0.02  # seconds after which fewer will do
_SIGNAL_WAIT = 0.2  # Windows does not interrupt a wait for Ctrl-C
_STOP_WAIT = 0.1


def usable_cores() -> int:
    """The cores that this process may run on, or its container's share of them."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    try:
        with open("/sys/fs/cgroup/cpu.max", "rb") as file:
            quota, period = map(int, file.read().split())
    except (OSError, ValueError):
        return cores
    return min(cores, math.ceil(quota / period))


def checked_threads(threads: object) -> int:
    if threads is None:
        return usable_cores()
    if not isinstance(threads, int) or isinstance(threads, bool):
        raise wrong_type("threads", "an int or None", threads)
    if threads < 1:
        raise ValueError(f"threads must be at least 1, not {threads}")
    return threads


def map_in_batches(
    function: Callable[[T], R], items: Iterator[T], threads: int, size_of: Callable[[Any], int]
) -> Generator[list[R], None, None]:
    """`function` of each item, in order, in lists of as many as are ready. An exception comes in its item's turn.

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
        self._helpers = Helpers(threads)
        self._reading = threading.Lock()  # held by the one worker that is inside the iterator
        self._lock = threading.Lock()  # guards all that follows
        self._has_room = threading.Condition(self._lock)
        self._has_results = threading.Condition(self._lock)
        self._taken = self._given = self._bytes_ahead = 0
        self._done: dict[int, tuple[R, int]] = {}
        self._first_missing = 0
        self._wanted = _BATCH
        self._end: int | None = None  # the index at which the items ran out, or failed
        self._failure: BaseException | None = None

    def next_batch(self) -> list[R]:
        """The next results, or an empty list after the last."""
        with self._lock:
            if not self._workers:
                self._add_worker()
            self._wanted = _BATCH
            if not self._has_results.wait_for(self._is_ready, _BATCH_WAIT):
                self._wanted = 1
                while not self._has_results.wait_for(self._is_ready, _SIGNAL_WAIT):
                    pass
            end = self._first_missing if self._end is None else min(self._first_missing, self._end)
            ready = [self._done.pop(index) for index in range(self._given, end)]
            self._given = end
            self._bytes_ahead -= sum(size for _, size in ready)
            self._has_room.notify()
        if not ready and self._failure is not None:
            raise self._failure
        return [result for result, _ in ready]

    def stop(self) -> None:
        with self._lock:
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

    def _is_ready(self) -> bool:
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
        self._has_room.notify()
        self._has_results.notify()

    def _work(self) -> None:
        self._helpers.join()
        while self._do_one():
            self._helpers.do_chores()

    def _do_one(self) -> bool:
        index = 0
        try:
            with self._reading:
                with self._lock:
                    while self._end is None and self._is_full():
                        self._has_room.wait()
                    if self._end is not None:
                        return False
                    index = self._taken
                try:
                    item = next(self._items)
                    size = self._size_of(item)
                    with self._lock:
                        self._taken += 1
                        self._bytes_ahead += size
                        # Started one by one, so that a single page does not pay for a thread on every core.
                        if len(self._workers) < self._threads and self._end is None:
                            self._add_worker()
                except BaseException as error:
                    # Noted before another worker can get at the iterator.
                    with self._lock:
                        self._end_at(index, None if isinstance(error, StopIteration) else error)
                    return False
            result = self._function(item)
            result_size = self._size_of(result)
        except BaseException as error:
            with self._lock:
                self._end_at(index, error)
            return False
        with self._lock:
            self._done[index] = (result, result_size)
            self._bytes_ahead += result_size - size
            if result_size < size:
                self._has_room.notify()
            while self._first_missing in self._done:
                self._first_missing += 1
            if self._is_ready():
                self._has_results.notify()
        return True
