"""The notebook view of a checker's findings: a table, with the source line under each message."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

from .cards import card
from .markup import escaped, span
from .reading import FORMAT_TITLES, counted
from .trees import LONGEST_NAME, LONGEST_TEXT, note_row

MOST_FINDINGS = 200
# From the gravest down, with the class that colours each.
SEVERITIES = {"error": "error", "warning": "warning", "note": "found"}


def findings_html(findings: Sequence[Any]) -> str:
    """How many there are of each severity, and a row for each. Where there are too many, the gravest are shown."""
    counts = Counter(finding.severity for finding in findings)
    chips = "".join(span(kind, counted(counts[name], name)) for name, kind in SEVERITIES.items() if counts[name])
    if not findings:
        return card("Findings", span("note", "none"), "", "")
    ranks = {name: rank for rank, name in enumerate(SEVERITIES)}
    gravest = sorted(range(len(findings)), key=lambda index: ranks.get(findings[index].severity, 0))[:MOST_FINDINGS]
    rows = "".join(_row(findings[index]) for index in sorted(gravest))
    rest = len(findings) - len(gravest)
    footer = f"<ul>{note_row(f'{rest:,} more not shown')}</ul>" if rest else ""
    head = "<thead><tr><th>Line</th><th>Severity</th><th>Code</th><th>Message</th></tr></thead>"
    return card("Findings", chips, "", f"<table>{head}<tbody>{rows}</tbody></table>{footer}")


def _row(finding: Any) -> str:
    place = ":".join(str(number) for number in (finding.line, finding.column) if number is not None)
    source = span("source", escaped(FORMAT_TITLES.get(finding.format, finding.format), LONGEST_NAME))
    cells = (
        span("count", escaped(place, LONGEST_NAME)),
        span(SEVERITIES.get(finding.severity, "error"), escaped(finding.severity, LONGEST_NAME)),
        f"{escaped(finding.code, LONGEST_NAME)}<br>{source}",
        span("text", escaped(finding.message, LONGEST_TEXT)) + _excerpt(finding),
    )
    return f"<tr>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"


def _excerpt(finding: Any) -> str:
    """The source line, dimmed up to the place of the finding."""
    if not finding.excerpt:
        return ""
    at = (finding.excerpt_column or 1) - 1
    before, after = (escaped(part, LONGEST_TEXT) for part in (finding.excerpt[:at], finding.excerpt[at:]))
    return f'<div class="th-excerpt"><span class="th-prefix">{before}</span>{after}</div>'
