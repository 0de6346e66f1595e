"""Count a run's pages, and show a progress bar in a notebook or on a terminal."""

import shutil
import sys
import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from .._base.record import exported_by
from .._base.stderr import write_to_stderr
from .._display.records import counted

_REDRAW_SECONDS = 0.2
_BAR_WIDTH = 20


@exported_by("crawl")
@dataclass
class Totals:
    """The counts of a run: its `pages`, those of them that were `read`, and those with an error in their rows.

    `found` has the number of pages with each format, kind or severity of finding, and of archived redirects.
    `is_written` is False where no page was read, and an older output file was therefore kept.
    """

    pages: int = 0
    read: int = 0
    errors: int = 0
    found: dict[str, int] = field(default_factory=dict)
    is_written: bool = True

    def __str__(self) -> str:
        found = ", ".join(f"{name} {count:,}" for name, count in self.found.items())
        return f"{counted(self.pages, 'page')}, {self.errors:,} failed" + (f"; with {found}" if found else "")


def is_watched() -> bool:
    """Tell whether a person is likely to see a progress bar."""
    return _in_notebook() or (sys.stderr is not None and sys.stderr.isatty())


def _in_notebook() -> bool:
    return "IPython" in sys.modules and hasattr(sys.modules["IPython"].get_ipython(), "kernel")


class Progress:
    """Keeps the `totals`, and draws them if it `is_shown`. The bar needs the `input_count`."""

    def __init__(self, is_shown: bool = False, input_count: int | None = None, totals: Totals | None = None) -> None:
        self.totals = totals or Totals()
        self.is_shown, self._input_count, self._pages_before = is_shown, input_count, self.totals.pages
        self._started = self._drawn = time.perf_counter()
        self._length = 0  # of the line on the terminal
        self._display: Any = None

    def count(self, is_read: bool, has_error: bool, found: Iterable[str]) -> None:
        totals = self.totals
        totals.pages += 1
        totals.read += is_read
        totals.errors += has_error
        for name in found:
            totals.found[name] = totals.found.get(name, 0) + 1

    def draw(self, inputs_done: float) -> None:
        if time.perf_counter() - self._drawn >= _REDRAW_SECONDS:
            self._drawn = time.perf_counter()
            rate = (self.totals.pages - self._pages_before) / (self._drawn - self._started)
            text = f"{counted(self.totals.pages, 'page')}, {self.totals.errors:,} failed, {rate:,.0f} a second"
            self._show(min(1, inputs_done / self._input_count) if self._input_count else None, text)

    def clear(self) -> None:
        """Make way for other text. This uses spaces, since old consoles do not know the sequence that erases."""
        if self._length:
            write_to_stderr(f"\r{'':<{self._length}}\r")
            self._length = 0

    def finish(self, is_complete: bool) -> None:
        """Leave the totals in place of the bar."""
        if self.is_shown and _in_notebook():
            self._show(1 if is_complete else None, str(self.totals))
        elif self.is_shown:
            self.clear()
            write_to_stderr(f"{self.totals}\n")

    def _show(self, fraction: float | None, text: str) -> None:
        line = text
        if fraction is not None:
            line = f"[{'#' * int(fraction * _BAR_WIDTH):-<{_BAR_WIDTH}}] {fraction:4.0%} {text}"
        if _in_notebook():
            bar = "" if fraction is None else f'<progress value="{fraction:.3f}"></progress> '
            bundle = {"text/plain": line, "text/html": bar + text}
            if self._display is None:
                self._display = sys.modules["IPython"].display.display(bundle, raw=True, display_id=True)
            else:
                self._display.update(bundle, raw=True)
        else:
            line = line[: shutil.get_terminal_size().columns - 1]  # a carriage return cannot undo a line that wrapped
            write_to_stderr(f"\r{line:<{self._length}}")
            self._length = len(line)
