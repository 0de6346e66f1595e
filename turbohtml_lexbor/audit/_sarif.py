"""Findings as a SARIF 2.1.0 log, with the properties that GitHub code scanning requires, and within its limits.

Both are in https://docs.github.com/en/code-security/reference/code-scanning/sarif-files/sarif-support-for-code-scanning.
"""

from __future__ import annotations

import io
import json
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Protocol
from urllib.parse import quote

from .._base.version import VERSION
from .._display import printable
from ._baseline import URL_START, identity, without_numbers
from ._finding import CODES, SEVERITIES, Finding

# GitHub rejects a log with more results than this, or that is larger than this once compressed.
MAX_RESULTS = 25_000
MAX_COMPRESSED_BYTES = 10_000_000
_FAILURES_LISTED = 1000

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_URL = re.compile(rf"({URL_START.pattern}(?:\[[0-9a-fA-F:.]+\])?)([^#]*)(#?)(.*)", re.DOTALL)
_STRAY_PERCENT = re.compile(r"%(?![0-9a-fA-F]{2})")
_URI_PUNCTUATION = "%/?:@!$&'()*+,;="


class _Writable(Protocol):
    def write(self, text: str, /) -> object: ...


class SarifWriter:
    """Gathers findings a page at a time, and writes one SARIF log to a text file when it is closed or its `with` ends.

    Past `max_results` findings, or `max_bytes` after gzip, it keeps the most severe. The log then says so, and
    `omitted` is the number left out. The defaults are GitHub's limits.
    """

    def __init__(
        self, file: _Writable, *, max_results: int = MAX_RESULTS, max_bytes: int = MAX_COMPRESSED_BYTES
    ) -> None:
        self.omitted = 0
        self._file, self._max_results, self._max_bytes = file, max_results, max_bytes
        self._results: dict[str, list[tuple[int, str]]] = {severity: [] for severity in SEVERITIES}  # numbered JSON
        self._failures: list[dict[str, object]] = []
        self._result_count = self._failure_count = 0
        self._has_absolute_path = self._is_closed = False

    def write(self, page: str, findings: Iterable[Finding]) -> None:
        """Add the findings of the page with this path or URL."""
        uri = _uri(page)
        self._has_absolute_path |= uri.startswith("file:")
        occurrences = Counter[str]()
        for finding in findings:
            self._result_count += 1
            digest = f"{zlib.crc32(_bytes(printable(without_numbers(identity(finding))))):08x}"
            occurrences[digest] += 1
            if len(results := self._results[finding.severity]) < self._max_results:
                result = _result(uri, finding, f"{digest}:{occurrences[digest]}")
                results.append((self._result_count, json.dumps(result)))

    def fail(self, page: str, message: str) -> None:
        """Record that a page could not be checked."""
        self._failure_count += 1
        if self._failure_count <= _FAILURES_LISTED:
            location = {"physicalLocation": {"artifactLocation": {"uri": _uri(page)}}}
            self._failures.append({"level": "error", "message": _message(message), "locations": [location]})

    def close(self) -> None:
        """Write the log. The file stays open."""
        self._end(is_complete=True)

    def __enter__(self) -> SarifWriter:
        return self

    def __exit__(self, error_type: type[BaseException] | None, error: object, traceback: object) -> None:
        self._end(is_complete=error_type is None)

    def _end(self, is_complete: bool) -> None:
        if self._is_closed:
            return
        self._is_closed = True
        results = [result for severity in SEVERITIES for result in self._results[severity]][: self._max_results]
        log = self._log(results, is_complete)
        # The fastest level gives the largest size, so the log fits at the usual ones.
        while results and len(log) > self._max_bytes and len(zlib.compress(log.encode(), 1)) > self._max_bytes:
            results = results[: len(results) * 3 // 4]
            log = self._log(results, is_complete)
        self._file.write(log)

    def _log(self, results: list[tuple[int, str]], is_complete: bool) -> str:
        self.omitted = self._result_count - len(results)
        notifications = list(self._failures)
        if unlisted := self._failure_count - len(self._failures):
            notifications.append(
                {"level": "error", "message": _message(f"{unlisted:,} more pages could not be checked")}
            )
        if self.omitted:
            text = f"The log is full: it lacks the {self.omitted:,} least severe of {self._result_count:,} findings"
            notifications.append({"level": "warning", "message": _message(text)})
        invocation: dict[str, object] = {
            "executionSuccessful": is_complete and not self._failure_count,
            "toolExecutionNotifications": notifications,
        }
        if self._has_absolute_path:  # which GitHub makes relative to this
            invocation["workingDirectory"] = {"uri": Path.cwd().as_uri().removesuffix("/") + "/"}
        tool = {"driver": {"name": "turbohtml-lexbor", "semanticVersion": VERSION, "rules": list(map(_rule, CODES))}}
        lines = ",".join([f"\n{text}" for _, text in sorted(results)])
        return (
            f'{{"$schema": "{_SCHEMA}", "version": "2.1.0", "runs": [{{"tool": {json.dumps(tool)}, '
            f'"columnKind": "unicodeCodePoints", "results": [{lines}\n], '
            f'"invocations": [{json.dumps(invocation)}]}}]}}\n'
        )


def to_sarif(findings: Mapping[str, Iterable[Finding]]) -> str:
    """Return the SARIF log for the findings of some pages, which are given by each page's path or URL."""
    text = io.StringIO()
    with SarifWriter(text) as writer:
        for page, found in findings.items():
            writer.write(page, found)
    return text.getvalue()


def _rule(name: str) -> dict[str, object]:
    code = CODES[name]
    return {
        "id": name,
        "shortDescription": {"text": code.title},
        "fullDescription": {"text": code.description},
        "help": {"text": code.help},
        "defaultConfiguration": {"level": code.severity},
        "properties": {"problem.severity": "recommendation" if code.severity == "note" else code.severity},
    }


def _result(uri: str, finding: Finding, fingerprint: str) -> dict[str, object]:
    # A region is required, so a finding about the whole page is put at its start.
    line, column = finding.line or 1, finding.column or 1
    location: dict[str, object] = {"artifactLocation": {"uri": uri}, "region": _region(line, column, column + 1)}
    # A context must be more than its region.
    if finding.excerpt and finding.excerpt_column and len(finding.excerpt) > 1:
        start = column - finding.excerpt_column + 1
        region = _region(line, start, max(start + len(finding.excerpt), column + 1))
        location["contextRegion"] = {**region, "snippet": {"text": finding.excerpt}}
    properties = {"format": finding.format, "type": finding.type, "property": finding.property}
    return {
        "ruleId": finding.code,
        "level": finding.severity,
        "message": _message(finding.message),
        "locations": [{"physicalLocation": location}],
        # GitHub reads no other key. It adds the rule and the path itself.
        "partialFingerprints": {"primaryLocationLineHash": fingerprint},
        "properties": {name: value for name, value in properties.items() if value is not None},
    }


def _region(line: int, start: int, end: int) -> dict[str, int]:
    return {"startLine": line, "startColumn": start, "endLine": line, "endColumn": end}


def _message(text: str) -> dict[str, str]:
    """Escape a message, since SARIF reads `{0}` as a placeholder (3.11.5), and `[a](b)` as a link (3.11.6)."""
    text = printable(text).replace("{", "{{").replace("}", "}}")
    return {"text": re.sub(r"[\\\[\]]", r"\\\g<0>", text) if "](" in text else text}


def _uri(page: str) -> str:
    """Return a URL or a path as an RFC 3986 reference. A relative path stays relative, as code hosts need."""
    if url := _URL.match(page):
        start, rest, mark, fragment = url.groups()
        rest, fragment = (quote(_bytes(_STRAY_PERCENT.sub("%25", part)), _URI_PUNCTUATION) for part in (rest, fragment))
        return start + rest + mark + fragment
    path = Path(page)
    return path.as_uri() if path.is_absolute() else quote(_bytes(path.as_posix()))


def _bytes(name: str) -> bytes:
    return name.encode("utf-8", "surrogateescape")
