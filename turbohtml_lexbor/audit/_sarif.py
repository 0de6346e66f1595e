"""Findings as a SARIF 2.1.0 log, which code hosts and editors show beside the source."""

from __future__ import annotations

import io
import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Protocol
from urllib.parse import quote

from ._finding import CODES, Finding
from ._text import printable

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_RULES = [{"id": code, "shortDescription": {"text": text}} for code, text in CODES.items()]
_ADDRESS = re.compile(r"([a-zA-Z][a-zA-Z0-9+.-]+://(?:\[[0-9a-fA-F:.]+\])?)([^#]*)(#?)(.*)", re.DOTALL)
_STRAY_PERCENT = re.compile(r"%(?![0-9a-fA-F]{2})")
_URI_MARKS = "%/?:@!$&'()*+,;="


class _Writable(Protocol):
    def write(self, text: str, /) -> object: ...


class SarifWriter:
    """Writes one SARIF log to a text file, a page at a time. Close it, or use it in a `with`, to end the log."""

    def __init__(self, file: _Writable) -> None:
        self._file = file
        self._separator = "\n"
        self._failures: list[dict[str, object]] = []
        self._is_closed = False
        tool = json.dumps({"driver": {"name": "turbohtml-lexbor", "rules": _RULES}})
        file.write(
            f'{{"$schema": "{_SCHEMA}", "version": "2.1.0", '
            f'"runs": [{{"tool": {tool}, "columnKind": "unicodeCodePoints", "results": ['
        )

    def write(self, page: str, findings: Iterable[Finding]) -> None:
        """Add the findings of the page with this path or address."""
        uri = _uri(page)
        for finding in findings:
            self._file.write(self._separator + json.dumps(_result(uri, finding)))
            self._separator = ",\n"

    def fail(self, page: str, message: str) -> None:
        """Record that a page could not be checked."""
        location = {"physicalLocation": {"artifactLocation": {"uri": _uri(page)}}}
        self._failures.append({"level": "error", "message": _message(message), "locations": [location]})

    def close(self) -> None:
        """End the log. The file stays open."""
        self._end(not self._failures)

    def __enter__(self) -> SarifWriter:
        return self

    def __exit__(self, error_type: type[BaseException] | None, error: object, traceback: object) -> None:
        self._end(error_type is None and not self._failures)

    def _end(self, is_successful: bool) -> None:
        if not self._is_closed:
            self._is_closed = True
            invocation = {"executionSuccessful": is_successful, "toolExecutionNotifications": self._failures}
            self._file.write(f'\n], "invocations": [{json.dumps(invocation)}]}}]}}\n')


def to_sarif(findings: Mapping[str, Iterable[Finding]]) -> str:
    """The SARIF log for the findings of some pages, given by each page's path or address."""
    text = io.StringIO()
    with SarifWriter(text) as writer:
        for page, found in findings.items():
            writer.write(page, found)
    return text.getvalue()


def _result(uri: str, finding: Finding) -> dict[str, object]:
    location: dict[str, object] = {"artifactLocation": {"uri": uri}}
    if finding.line and finding.column:
        location["region"] = {"startLine": finding.line, "startColumn": finding.column, "endColumn": finding.column + 1}
        if finding.excerpt and finding.excerpt_column:
            start = finding.column - finding.excerpt_column + 1
            location["contextRegion"] = {
                "startLine": finding.line,
                "startColumn": start,
                "endColumn": max(start + len(finding.excerpt), finding.column + 1),
                "snippet": {"text": finding.excerpt},
            }
    facts = {"format": finding.format, "type": finding.type, "property": finding.property}
    return {
        "ruleId": finding.code,
        "level": finding.severity,
        "message": _message(finding.message),
        "locations": [{"physicalLocation": location}],
        "properties": {name: value for name, value in facts.items() if value is not None},
    }


def _message(text: str) -> dict[str, str]:
    """Even in plain text, SARIF reads `{0}` as a placeholder (3.11.5) and `[a](b)` as a link (3.11.6)."""
    text = printable(text).replace("{", "{{").replace("}", "}}")
    return {"text": re.sub(r"[\\\[\]]", r"\\\g<0>", text) if "](" in text else text}


def _uri(page: str) -> str:
    """An address or a path as an RFC 3986 reference. A relative path stays relative, as code hosts need."""
    if address := _ADDRESS.match(page):
        start, rest, mark, fragment = address.groups()
        rest, fragment = (quote(_bytes(_STRAY_PERCENT.sub("%25", part)), _URI_MARKS) for part in (rest, fragment))
        return start + rest + mark + fragment
    path = Path(page)
    return path.as_uri() if path.is_absolute() else quote(_bytes(path.as_posix()))


def _bytes(name: str) -> bytes:
    return name.encode("utf-8", "surrogateescape")
