"""Work that the reading thread hands to the other threads of its pool.

Only one thread can read an input at a time. What it can split off, it offers here, and each worker does the waiting
chores before it asks for its next page. So the work is shared without more threads than the caller asked for.
"""

import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Generic, TypeVar

R = TypeVar("R")

_of_this_thread = threading.local()


class Chore(Generic[R]):
    """Done once, by a helper or else by the thread that needs its result."""

    def __init__(self, work: Callable[[], R]) -> None:
        self._work: Callable[[], R] | None = work
        self._lock = threading.Lock()

    def result(self) -> R:
        with self._lock:
            self._do()
        return self._result

    def cancel(self) -> None:
        self._work = None

    def help(self) -> None:
        if self._lock.acquire(blocking=False):
            try:
                with suppress(Exception):  # it is tried again, and raises, in the thread that needs it
                    self._do()
            finally:
                self._lock.release()

    def _do(self) -> None:
        if (work := self._work) is not None:
            self._result, self._work = work(), None


class Helpers:
    """The threads of one pool, and the chores that wait for them."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._waiting: deque[Chore[Any]] = deque()

    def join(self) -> None:
        """Make this thread one of them."""
        _of_this_thread.helpers = self

    def offer(self, work: Callable[[], R]) -> Chore[R]:
        chore = Chore(work)
        self._waiting.append(chore)
        return chore

    def do_chores(self) -> None:
        with suppress(IndexError):  # another thread took the last
            while self._waiting:
                self._waiting.popleft().help()


def helpers() -> Helpers | None:
    """The pool that this thread works in, if any."""
    return getattr(_of_this_thread, "helpers", None)
