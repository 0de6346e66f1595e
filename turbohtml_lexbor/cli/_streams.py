"""The standard streams, and signals. A run that is stopped leaves only whole rows."""

import errno
import os
import select
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any

from .._base.passwords import without_passwords
from .._base.stderr import write_to_stderr
from .._display import printable

_GRACE_SECONDS = 3  # for a pipe's reader to take the rest of a row


class Signals:
    """Turns Ctrl-C, `kill` and a closed terminal into exceptions, which unwind the stack, but not within a row."""

    def __init__(self) -> None:
        self.received: int | None = None
        self._is_held = False
        self._replaced: dict[int, Any] = {}

    def __enter__(self) -> "Signals":
        if threading.current_thread() is threading.main_thread():
            for name in ("SIGINT", "SIGTERM", "SIGHUP"):
                number = getattr(signal, name, None)
                # One that is ignored, as under nohup, stays so.
                if number and signal.getsignal(number) in (signal.SIG_DFL, signal.default_int_handler):
                    self._replaced[number] = signal.signal(number, self._receive)
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in self._replaced.items():
            if number == getattr(signal, "SIGALRM", None):
                signal.alarm(0)
            signal.signal(number, handler)

    @contextmanager
    def held(self) -> Iterator[None]:
        self._is_held = True
        try:
            yield
        finally:
            self._is_held = False
            if self.received is not None:
                self._stop()

    def _receive(self, number: int, _: object) -> None:
        is_first, self.received = self.received is None, self.received or number
        if not (self._is_held and is_first):
            self._stop()
        if hasattr(signal, "alarm"):
            self._replaced[signal.SIGALRM] = signal.signal(signal.SIGALRM, self._receive)
            signal.alarm(_GRACE_SECONDS)

    def _stop(self) -> None:
        raise KeyboardInterrupt if self.received == signal.SIGINT else SystemExit(128 + (self.received or 0))


class StandardOutput:
    """Writes lines as bytes, which are UTF-8 in any locale. It has no buffer, so it knows how far it got."""

    def __init__(self, signals: Signals) -> None:
        self._signals = signals

    def write(self, lines: bytes) -> None:
        file = getattr(sys.stdout.buffer, "raw", sys.stdout.buffer)
        written, end = 0, len(lines)
        with self._signals.held():
            while written < end:
                try:
                    count = file.write(memoryview(lines)[written:end])
                except OSError as error:  # Windows reports a closed pipe as an invalid argument
                    raise BrokenPipeError if error.errno == errno.EINVAL else error from None
                if count is None and sys.platform != "win32":  # another program made the pipe non-blocking
                    select.select([], [file], [])
                written += count or 0
                if self._signals.received is not None:
                    end = written and lines.index(b"\n", written - 1) + 1


def tell(message: str) -> None:
    write_to_stderr(f"turbohtml-lexbor: {printable(without_passwords(message))}\n")


def has_color() -> bool:
    """Tell whether to colour what goes to the terminal."""
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    # The old console of Windows would print the escape sequences. Newer terminals set one of these.
    return sys.platform != "win32" or any(name in os.environ for name in ("WT_SESSION", "TERM_PROGRAM", "TERM"))


def drop_pending(stream: IO[str] | None) -> None:
    """Keep Python from trying a failed write again at exit, which would change the exit status."""
    try:
        if stream is not None and not stream.closed:
            stream.flush()
    except OSError:
        with suppress(OSError), open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), stream.fileno())  # type: ignore[union-attr]
