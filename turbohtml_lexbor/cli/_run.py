"""Call `crawl.write` as the arguments ask, and show its results to a person or pass them to a program."""

import json
import os
import shutil
import sys
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from typing import Any

from .. import crawl
from .._base.limits import Limits
from .._base.stderr import write_to_stderr
from .._display import terminal_text
from ..crawl._inputs.head import REDIRECTS
from ..frames._text import to_json
from ._streams import Signals, StandardOutput, has_color, tell

# These arguments have the names of the function's, which has the defaults.
_PASSED_ON = """urls kind columns typed resume restart formats base_url locale severity ignore threads timeout
connections per_host retries""".split()

_Write = Callable[..., crawl.Totals]


class _Indented(StandardOutput):
    def write(self, lines: bytes) -> None:
        super().write("".join(to_json(json.loads(line), indented=True) + "\n" for line in lines.splitlines()).encode())


def run(arguments: Namespace, signals: Signals) -> crawl.Totals:
    is_watched = sys.stderr is not None and sys.stderr.isatty() and not arguments.quiet
    on_terminal = arguments.output is None and sys.stdout.isatty()
    options: dict[str, Any] = {name: value for name in _PASSED_ON if (value := getattr(arguments, name)) is not None}
    options.update(
        limits=Limits(**dict(arguments.limit)),
        selectors=dict(arguments.select) or None,
        headers=dict(arguments.header),
        # What a pipe leads to, such as jq or less, may be writing to the same terminal.
        progress=is_watched and (arguments.output is not None or on_terminal or sys.stdout.seekable()),
        log=None if arguments.quiet else tell,
    )
    write: _Write = partial(crawl.write, arguments.inputs, **options)
    stdout = StandardOutput(signals)
    wants_rows = arguments.json or arguments.columns
    output = arguments.output or (_Indented(signals) if on_terminal else stdout)
    if arguments.check:
        return _check(arguments, write, output if arguments.output or wants_rows else None, stdout, is_watched)
    totals = write(None, on_result=partial(_show, stdout)) if on_terminal and not wants_rows else write(output)
    if is_watched and (totals.pages > 1 or not on_terminal):
        write_to_stderr(f"{totals}\n")
    return totals


def _show(stdout: StandardOutput, result: crawl.Result[Any]) -> None:
    if result.data is not None or result.error is None:  # an error goes to standard error
        note = " (truncated)" if result.truncated else " (redirect)" if result.status in REDIRECTS else ""
        title = (result.url or "") + note
        text = terminal_text(result.data, title=title, color=has_color(), width=shutil.get_terminal_size().columns)
        stdout.write(f"{text}\n".encode())


def _check(arguments: Namespace, write: _Write, output: Any, stdout: StandardOutput, is_watched: bool) -> crawl.Totals:
    """Print the findings, or write them to `output`, and record or apply a baseline."""
    from .. import audit

    try:
        baseline = audit.Baseline.read(arguments.baseline) if arguments.baseline else None
        if (old := arguments.write_baseline) and os.path.exists(old) and os.path.getsize(old):
            audit.Baseline.read(old)  # where its name was forgotten, this is a page, and must not be replaced
    except FileNotFoundError:
        raise crawl.UsageError(f"there is no {arguments.baseline}: make it with --write-baseline") from None
    except OSError as error:
        raise crawl.UsageError(f"the baseline {error.filename} cannot be read: {error.strerror}") from None
    except ValueError as error:
        raise crawl.UsageError(str(error)) from None
    recorded = audit.Baseline(arguments.write_baseline) if arguments.write_baseline else None
    prints = output is None and recorded is None
    is_folded = prints and sys.stdout.isatty()
    report = audit.TerminalReport(sys.stdout, color=is_folded and has_color())

    def add(result: crawl.Result[Any]) -> None:
        name = result.url or arguments.base_url or "standard input"
        if result.error is not None:
            return report.fail(name, result.error)
        findings = [] if result.data is None else result.data
        report.write(name, findings)
        if recorded is not None:
            recorded.add(name, findings)
        elif prints and not is_folded:
            stdout.write("".join(audit.finding_line(name, finding) + "\n" for finding in findings).encode())

    totals = write(output, baseline=baseline, on_result=add)
    if recorded is not None and totals.read:
        recorded.write()
    if is_folded:
        report.close()
    elif recorded is not None and not arguments.quiet:
        outcome = f"now has {len(recorded):,} findings" if totals.read else "is not written, since no page was read"
        tell(f"{arguments.write_baseline} {outcome}")
    elif is_watched:
        write_to_stderr(f"{totals}\n" if arguments.resume else report.summary())
    return totals
