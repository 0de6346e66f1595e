"""The `turbohtml-lexbor` command: how a run starts and ends. docs/command.md is its manual."""

import sys
from collections.abc import Sequence

from ._stdout import Signals, drop_pending

__all__ = ["main"]

CLEAN, PAGES_FAILED, WRONG_CALL, OUTPUT_FAILED, ERRORS_FOUND = range(5)
# As a shell reports death by SIGINT and by SIGPIPE.
INTERRUPTED, PIPE_CLOSED = 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status."""
    try:
        with Signals() as signals:
            return _main(argv, signals)
    except KeyboardInterrupt:
        return INTERRUPTED
    finally:
        drop_pending(sys.stdout)
        drop_pending(sys.stderr)


def _main(argv: Sequence[str] | None, signals: Signals) -> int:
    # Imported here, so that Ctrl-C during start-up is as quiet as it is later.
    from ..crawl._failures import Refusal
    from ._arguments import parse_arguments
    from ._run import run, tell

    try:
        options = parse_arguments(argv)
        totals = run(options, signals)
    except (Refusal, ImportError) as error:
        tell(str(error))
        return WRONG_CALL
    except BrokenPipeError:
        return PIPE_CLOSED
    except OSError as error:  # those of the inputs have become rows
        tell(f"cannot write the output: {error.strerror or error}")
        return OUTPUT_FAILED
    if options.check and totals.finds["errors"]:
        return ERRORS_FOUND
    return PAGES_FAILED if totals.errors else CLEAN
