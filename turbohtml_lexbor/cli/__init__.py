"""The `turbohtml-lexbor` command. docs/command.md is its manual."""

import sys
from collections.abc import Sequence

from ._streams import Signals, drop_pending, tell

__all__ = ["main"]

CLEAN, PAGES_FAILED, WRONG_CALL, OUTPUT_FAILED, ERRORS_FOUND = range(5)
# A shell reports death by SIGINT and by SIGPIPE with these.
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
    # These are imported here, so that Ctrl-C during start-up is as quiet as it is later.
    from ..crawl import UsageError
    from ._arguments import parse_arguments
    from ._run import run

    try:
        arguments = parse_arguments(argv)
        totals = run(arguments, signals)
    except (UsageError, ImportError) as error:
        tell(str(error))
        return WRONG_CALL
    except BrokenPipeError:
        return PIPE_CLOSED
    except OSError as error:  # those of the inputs have become rows
        tell(f"cannot write the output: {error.strerror or error}")
        return OUTPUT_FAILED
    if arguments.check and totals.found.get("errors") and not arguments.write_baseline:
        return ERRORS_FOUND
    return PAGES_FAILED if totals.errors or not totals.is_written else CLEAN
