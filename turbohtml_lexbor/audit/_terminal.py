"""Findings as text: one line each for a pipe, and a folded report with source lines for a terminal."""

from __future__ import annotations

import os
import re
import shutil
import textwrap
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TextIO

from .._display import printable
from .._display.records import counted
from ._baseline import without_numbers
from ._finding import SEVERITIES, Finding, Findings, without_repeats
from ._messages import listed

_OTHERS_SHOWN = 3  # further locations of one cause
_MOST_CAUSES = 2000  # of one severity. Any more are only counted, which keeps memory flat
_STYLES = {"error": "1;31", "warning": "1;33", "note": "1;36", "pass": "32", "bold": "1", "dim": "2"}
_QUOTED = re.compile(r'".*"')
_RECOMMENDATION = re.compile(r"(.*) recommends? (.*) (on this .*)")


def finding_line(page: str, finding: Finding) -> str:
    """Format a finding as a compiler would: `page:line:column: severity code: message`.

    `page` is the path or URL to print. The result is one line, with nothing in it that a terminal would act on.
    """
    return printable(f"{_location(page, finding)}: {finding.severity} {finding.code}: {finding.message}")


@dataclass
class _Cause:
    """Findings that differ only in their position and value, as those from one template do."""

    page: str
    first: Finding
    last_page: str
    count: int = 1
    page_count: int = 1
    others: list[str] = field(default_factory=list)


class TerminalReport:
    """Gathers the findings of many pages, and prints each cause once, with its source line, and then a summary.

    It prints when it is closed, or its `with` ends. Errors come last, beside the summary. By default there is colour if
    `file` is a terminal and `NO_COLOR` is not set, and `width` is the terminal's.
    """

    def __init__(self, file: TextIO, *, color: bool | None = None, width: int | None = None) -> None:
        if color is None:
            color = file.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        self._file, self._has_color = file, color
        self._width = max(width or shutil.get_terminal_size().columns, 40)
        self._causes: dict[str, dict[tuple[str | None, ...], _Cause]] = {severity: {} for severity in SEVERITIES}
        self._counts = Counter[str]()
        self._rich_results = Counter[tuple[str, bool]]()
        self._page_count = self._failure_count = self._unshown_count = 0
        self._is_closed = False

    def write(self, page: str, findings: Iterable[Finding]) -> None:
        """Add the findings of the page with this path or URL. A page that has none still counts in the summary."""
        self._page_count += 1
        if isinstance(findings, Findings):
            self._rich_results.update(findings.rich_results.items())
        for finding in findings:
            self._counts[finding.severity] += 1
            causes, key = self._causes[finding.severity], _cause_key(finding)
            if cause := causes.get(key):
                cause.count += 1
                cause.page_count += page != cause.last_page
                cause.last_page = page
                if len(cause.others) < _OTHERS_SHOWN:
                    cause.others.append(_location(page, finding))
            elif len(causes) < _MOST_CAUSES:
                causes[key] = _Cause(page, finding, page)
            else:
                self._unshown_count += 1

    def fail(self, page: str, message: str) -> None:
        """Count a page that could not be checked."""
        self._failure_count += 1

    def summary(self) -> str:
        """Return the report's closing lines, without colour."""
        return self._summary(has_color=False)

    def close(self) -> None:
        """Print the report. The file stays open."""
        if self._is_closed:
            return
        self._is_closed = True
        for message, cause in self._entries():
            self._print(self._entry(message, cause))
        if self._unshown_count:
            unshown = counted(self._unshown_count, "more finding")
            self._print(f"{unshown} not shown: a pipe or a file gets them all.\n\n")
        self._print(self._summary(self._has_color))

    def __enter__(self) -> TerminalReport:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _print(self, text: str) -> None:
        encoding = getattr(self._file, "encoding", None) or "utf-8"
        self._file.write(text.encode(encoding, "backslashreplace").decode(encoding))

    def _entries(self) -> list[tuple[str, _Cause]]:
        return [entry for name in reversed(SEVERITIES) for entry in _merge_recommendations(self._causes[name].values())]

    def _entry(self, message: str, cause: _Cause) -> str:
        finding, has_color = cause.first, self._has_color
        location = _styled(printable(_location(cause.page, finding)) + ":", "bold", has_color)
        label = _styled(printable(f"{finding.severity} {finding.code}:"), finding.severity, has_color)
        lines = [f"{location} {label} {printable(message)}"]
        if finding.excerpt and finding.excerpt_column and finding.code != "no-markup":
            gutter = f"{finding.line:>5} | "
            before, rest = _fit_excerpt(finding.excerpt, finding.excerpt_column - 1, self._width - len(gutter) - 1)
            caret = " " * _columns(before) + _styled("^", finding.severity, has_color)
            lines.append(_styled(gutter, "dim", has_color) + before + rest)
            lines.append(_styled("| ".rjust(len(gutter)), "dim", has_color) + caret)
        if cause.others:
            lines.append(_styled(printable(_repeats_line(cause, self._width)), "dim", has_color))
        return "\n".join(lines) + "\n\n"

    def _summary(self, has_color: bool) -> str:
        counts = [
            _styled(counted(count, name), name, has_color) for name in SEVERITIES if (count := self._counts[name])
        ]
        found = listed(counts, "and") if counts else "nothing to report"
        text = f"Checked {counted(self._page_count, 'page')}: {found}"
        cause_count = len(self._entries())
        if cause_count < self._counts.total() and not self._unshown_count:
            text += f", from {counted(cause_count, 'cause')}"
        text += f". {counted(self._failure_count, 'page')} could not be read.\n" if self._failure_count else ".\n"
        for passes, verb, style in ((True, "pass", "pass"), (False, "fail", "error")):
            label = f"Rich results that {verb}:"
            names = [
                name if self._page_count == 1 else f"{name} ({counted(count, 'page')})"
                for (name, outcome), count in sorted(self._rich_results.items())
                if outcome == passes
            ]
            if names:
                # A no-break space keeps each name on one line.
                line = f"{label} {', '.join([name.replace(' ', chr(0xA0)) for name in names])}"
                lines = textwrap.fill(line, self._width, subsequent_indent="  ").replace("\xa0", " ")
                text += _styled(label, style, has_color) + lines.removeprefix(label) + "\n"
        return text


def _location(page: str, finding: Finding) -> str:
    return page + "".join([f":{number}" for number in (finding.line, finding.column) if number is not None])


def _cause_key(finding: Finding) -> tuple[str | None, ...]:
    message = without_repeats(finding)[0]
    if finding.property:  # what is quoted is then that name, or its value
        message = _QUOTED.sub("", message)
    return finding.code, finding.type, finding.property, without_numbers(message)


def _merge_recommendations(causes: Iterable[_Cause]) -> Iterable[tuple[str, _Cause]]:
    """Give each cause with its message, making one entry of all that a rich result recommends for the same nodes."""
    entries: list[tuple[_Cause, list[str]]] = []
    merged: dict[tuple[object, ...], list[str]] = {}
    for cause in causes:
        finding = cause.first
        parts = _RECOMMENDATION.fullmatch(finding.message) if finding.code == "missing-recommended" else None
        if parts is None:
            entries.append((cause, []))
            continue
        key = (parts[1], parts[3], _location(cause.page, finding), cause.count, *cause.others)
        if key not in merged:
            entries.append((cause, merged.setdefault(key, [])))
        merged[key].append(finding.property or parts[2])
    for cause, names in entries:
        message = cause.first.message
        if len(names) > 1 and (parts := _RECOMMENDATION.fullmatch(message)):
            message = message[: parts.start(2)] + listed(names, "and") + message[parts.end(2) :]
        yield message, cause


def _repeats_line(cause: _Cause, width: int) -> str:
    """Say how often a cause occurs, with as many of its other locations as fit, but at least one."""
    pages = f" on {cause.page_count:,} pages" if cause.page_count > 1 else ""
    for count in range(len(cause.others), 0, -1):
        rest = ", ..." if count < cause.count - 1 else ""
        line = f"      = {cause.count:,} times{pages}; also at {', '.join(cause.others[:count])}{rest}"
        if len(line) < width:
            break
    return line


def _fit_excerpt(excerpt: str, position: int, width: int) -> tuple[str, str]:
    """Return the text before a position and the text from it on, cut to fit so that the line does not wrap."""
    before, rest = (printable(part.replace("\t", " ")) for part in (excerpt[:position], excerpt[position:]))
    while _columns(before) > width // 2:
        before = before[1:]
    room = width - _columns(before)
    if _columns(rest) > room:
        rest = rest[: room - 3]
        while _columns(rest) > room - 3:
            rest = rest[:-1]
        rest += "..."
    return before, rest


def _columns(text: str) -> int:
    """Return how many columns of a terminal the text takes."""
    if text.isascii():
        return len(text)
    visible = [char for char in text if unicodedata.category(char) not in ("Mn", "Me", "Cf")]
    return sum(2 if unicodedata.east_asian_width(char) in ("W", "F") else 1 for char in visible)


def _styled(text: str, style: str, has_color: bool) -> str:
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if has_color else text
