"""The `turbohtml-lexbor` command: how a run starts and ends. docs/command.md is its manual."""

import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

__all__ = ["main"]

CLEAN, PAGES_FAILED, WRONG_CALL, OUTPUT_FAILED = range(4)
# As a shell reports death by SIGINT and by SIGPIPE.
INTERRUPTED, PIPE_CLOSED = 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status."""
    try:
        with _signals_as_exits():
            return _main(argv)
    except KeyboardInterrupt:
        return INTERRUPTED


def _main(argv: Sequence[str] | None) -> int:
    # Imported here, so that Ctrl-C during start-up is as quiet as it is later.
    from ._arguments import WrongCall, parse_arguments
    from ._run import run, tell

    try:
        return PAGES_FAILED if run(parse_arguments(argv)) else CLEAN
    except (WrongCall, ImportError) as error:
        tell(str(error))
        return WRONG_CALL
    except BrokenPipeError:
        _drop_pending_output()
        return PIPE_CLOSED
    except OSError as error:  # those of the inputs have become rows
        _drop_pending_output()
        tell(f"cannot write the output: {error.strerror or error}")
        return OUTPUT_FAILED


def _drop_pending_output() -> None:
    """Keep Python from trying the same write again at exit, and printing a traceback."""
    try:
        if sys.stdout is not None:
            sys.stdout.flush()
    except OSError:
        with suppress(OSError), open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), sys.stdout.fileno())


@contextmanager
def _signals_as_exits() -> Iterator[None]:
    """Let `kill` and a closed terminal unwind the stack, which removes an unfinished file."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    on_main_thread = threading.current_thread() is threading.main_thread()
    # One that is ignored, as under nohup, stays so.
    numbers = [number for number in numbers if on_main_thread and signal.getsignal(number) == signal.SIG_DFL]
    for number in numbers:
        signal.signal(number, lambda received, _: sys.exit(128 + received))
    try:
        yield
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)
