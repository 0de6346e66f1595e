"""The running count and the closing count."""

import os
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import TextIO

_REDRAW_SECONDS = 0.2


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


class Progress:
    """Counts pages, errors, and the pages with a find under each name. If `live`, `draw` shows them on one line."""

    def __init__(self, names: Iterable[str], stream: TextIO | None, *, live: bool) -> None:
        self.pages = self.errors = self._pages_before = 0
        self.finds = dict.fromkeys(names, 0)
        self._stream, self._live = stream, live
        self._started = self._drawn = time.perf_counter()
        self._shown = 0

    def count(self, found: Iterable[str], error: str | None) -> None:
        self.pages += 1
        self.errors += error is not None
        for name in found:
            self.finds[name] += 1

    @property
    def counts(self) -> list[int]:
        return [self.pages, self.errors, *self.finds.values()]

    def go_on_from(self, counts: list[int]) -> None:
        """Start from the `counts` of an interrupted run."""
        self.pages, self.errors, *finds = counts
        self.finds, self._pages_before = dict(zip(self.finds, finds, strict=True)), self.pages

    def draw(self) -> None:
        if self._live and time.perf_counter() - self._drawn >= _REDRAW_SECONDS:
            self._drawn = time.perf_counter()
            line = self._totals()[: self._width() - 1]  # a carriage return cannot undo a line that wrapped
            self._write(f"\r{line:<{self._shown}}")
            self._shown = len(line)

    def clear(self) -> None:
        """Make way for other text. This uses spaces, as notebooks and old consoles do not know the erase sequence."""
        if self._shown:
            self._write(f"\r{'':<{self._shown}}\r")
            self._shown = 0

    def sum_up(self) -> None:
        self.clear()
        finds = ", ".join(f"{name} {count:,}" for name, count in self.finds.items())
        self._write(f"{self._totals()}\npages with {finds}\n" if finds else f"{self._totals()}\n")

    def _totals(self) -> str:
        seconds = time.perf_counter() - self._started
        rate = (self.pages - self._pages_before) / seconds if seconds else 0
        return (
            f"{_counted(self.pages, 'page')} in {seconds:,.1f} s, {rate:,.{0 if rate >= 10 else 1}f} pages/s, "
            f"{_counted(self.errors, 'error')}"
        )

    def _width(self) -> int:
        try:
            return (self._stream and os.get_terminal_size(self._stream.fileno()).columns) or 80
        except (OSError, ValueError):
            return 80

    def _write(self, text: str) -> None:
        write_aside(self._stream, text)


def write_aside(stream: TextIO | None, text: str) -> None:
    """Write to standard error. If that is closed or full, the run is still worth finishing."""
    if stream is not None:
        with suppress(OSError, ValueError):
            stream.write(text)
            stream.flush()
