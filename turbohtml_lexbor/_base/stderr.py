"""Write to standard error without risking the work that it reports on."""

import sys
from contextlib import suppress


def write_to_stderr(text: str) -> None:
    """Write the text if that can be done. If the stream is closed or full, the run is still worth finishing."""
    if sys.stderr is not None:
        with suppress(OSError, ValueError):
            print(text, end="", file=sys.stderr, flush=True)
