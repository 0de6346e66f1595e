"""The notebook view of a list of records: a table with a row for each."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from .branches import MOST_ROWS, Branch, branch_of, key_text, leaf_text, split_iri, type_names
from .markup import card, chips, escaped, footer, span
from .records import LONGEST_NAME, LONGEST_TEXT, counted, percent, source_title, start_of
from .trees import type_label

MOST_RECORDS = 30
MOST_COLUMNS = 8
LONGEST_CELL = 32  # characters
_LEADING = ("name", "title", "headline")
REASONS_IN_SIGHT = 3
MOST_FINDINGS = 200
# From the gravest down, with the class that colours each.
SEVERITIES = {"error": "error", "warning": "warning", "note": "found"}


def list_html(records: Sequence[Any]) -> str:
    """Show a list as the table that suits its records, which are known by their fields."""
    classes = set(map(type, records))
    fields = getattr(classes.pop(), "__dataclass_fields__", ()) if len(classes) == 1 else ()
    if "severity" in fields:
        return findings_html(records)
    if "reasons" in fields:
        return _candidates_html(records)
    return _records_html(records)


def _table(headings: Iterable[str], rows: Sequence[Iterable[str]], total: int, *, is_grid: bool = False) -> str:
    """Lay out cells of markup. In a grid no cell wraps, and otherwise the last column takes the remaining width."""
    head = "".join(f"<th>{escaped(heading, LONGEST_CELL)}</th>" for heading in headings)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    table = f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    rest = footer(f"{total - len(rows):,} more not shown") if total > len(rows) else ""
    return f'<div class="th-table{" th-grid" * is_grid}">{table}</div>{rest}'


def _records_html(records: Sequence[Any]) -> str:
    """Show the members that many of the records have as columns, and name each record's other members after them."""
    if not records:
        return card("List", span("note", "empty"), "", "")
    branches = [branch_of(record) or Branch([("value", record)], 1, [], "") for record in records[:MOST_RECORDS]]
    members = [{split_iri(key_text(key))[1]: value for key, value in islice(own.rows, MOST_ROWS)} for own in branches]
    counts = Counter(name for own in members for name in own if not name.startswith("."))
    common = [name for name, count in counts.items() if 2 * count >= len(members) or name in _LEADING]
    # The name leads, and long texts are the first to go where there are too many columns.
    common.sort(key=lambda name: (name not in _LEADING, any(_is_long(own.get(name)) for own in members)))
    columns = common[:MOST_COLUMNS]
    others = [", ".join(name for name in own if name in counts and name not in columns) for own in members]
    kind = _common_class(records)
    has_types = any(branch.types != [kind] for branch in branches)
    rows = [
        [span("count", str(index))]
        + [type_label(branch.types)] * has_types
        + [_cell(own[name]) if name in own else "" for name in columns]
        + [span("count", escaped(other, 2 * LONGEST_CELL))] * any(others)
        for index, (branch, own, other) in enumerate(zip(branches, members, others, strict=True))
    ]
    headings = ["", *["type"] * has_types, *columns, *["also has"] * any(others)]
    table = _table(headings, rows, len(records), is_grid=True)
    return card(kind, span("count", counted(len(records), "row")), "", table)


def _common_class(records: Sequence[Any]) -> str:
    classes = set(map(type, records))
    common = next(base for base in type(records[0]).__mro__ if all(issubclass(cls, base) for cls in classes))
    return common.__name__ if hasattr(common, "__dataclass_fields__") else "List"


def _is_long(value: object) -> bool:
    return isinstance(value, str) and len(value) > LONGEST_CELL


def _cell(value: Any) -> str:
    """Show a value in a few words, with more in a tooltip. Of a list, show the first member and count the rest."""
    rest = ""
    if isinstance(value, (list, tuple)) and value:
        value, rest = value[0], span("count", f"+{len(value) - 1:,}") * (len(value) > 1)
    branch = branch_of(value)
    text = start_of(leaf_text(value) if branch is None else branch.name or _outline(branch))
    kind = "scalar" if branch is None and not isinstance(value, str) else "text"
    tooltip = f' title="{escaped(text, LONGEST_TEXT)}"' if _is_long(text) else ""
    return f'<span class="th-{kind}"{tooltip}>{escaped(text, LONGEST_CELL)}</span> {rest}'


def _outline(branch: Branch) -> str:
    """Describe something that has no name by its first plain values, such as an offer by its price and currency."""
    rows = [(key_text(key), value) for key, value in islice(branch.rows, MOST_COLUMNS)]
    texts = [leaf_text(value) for key, value in rows if not key.startswith(".") and branch_of(value) is None]
    return " · ".join(sorted(texts, key=lambda text: "://" in text)[:3]) or type_names(branch.types)


def _candidates_html(candidates: Sequence[Any]) -> str:
    """Show the values that a field of a summary could have had, each with its confidence and its weightiest reasons."""
    shown = candidates[:MOST_RECORDS]
    shared = set(shown[0].reasons.items()).intersection(*(candidate.reasons.items() for candidate in shown))
    rows = [
        (
            _cell(candidate.value),
            span("scalar", percent(candidate.confidence)),
            _position(candidate) + "<br>" + _source(", ".join(map(source_title, candidate.sources))),
            _excerpt(candidate.excerpt) + _reasons(candidate.reasons, shared),
        )
        for candidate in shown
    ]
    table = _table(("Value", "Confidence", "Line", "Excerpt and reasons"), rows, len(candidates))
    return card("Candidates", span("count", f"{len(candidates):,}, the best first"), "", table)


def _reasons(weights: dict[str, float], shared: set[tuple[str, float]]) -> str:
    """List the weightiest reasons that set a candidate apart, and fold the others."""
    ordered = sorted(weights.items(), key=lambda reason: (reason in shared, -abs(reason[1])))[:MOST_ROWS]
    lines = [
        f'<li class="th-reason">{span("scalar" if weight > 0 else "against", f"{weight:+.1f}")}'
        f"{span('text', escaped(reason, LONGEST_TEXT))}</li>"
        for reason, weight in ordered
    ]
    if rest := lines[REASONS_IN_SIGHT:]:
        summary = f"<summary>{span('note', f'{len(rest)} more')}</summary>"
        lines[REASONS_IN_SIGHT:] = [f"<li><details>{summary}<ul>{''.join(rest)}</ul></details></li>"]
    return f"<ul>{''.join(lines)}</ul>"


def findings_html(findings: Sequence[Any]) -> str:
    """Count the findings by severity, say which rich results pass, and list the findings, or the gravest of many."""
    outcomes = [
        span("found" if passes else "error", f"{escaped(name, LONGEST_NAME)} {'passes' if passes else 'fails'}")
        for name, passes in getattr(findings, "rich_results", {}).items()
    ]
    rich_results = chips(outcomes) if outcomes else ""
    if not findings:
        return card("Findings", span("note", "none"), rich_results, "")
    counts = Counter(finding.severity for finding in findings)
    heading = "".join(span(kind, counted(counts[name], name)) for name, kind in SEVERITIES.items() if counts[name])
    ranks = {name: rank for rank, name in enumerate(SEVERITIES)}
    gravest = sorted(range(len(findings)), key=lambda index: ranks.get(findings[index].severity, 0))[:MOST_FINDINGS]
    rows = [_finding_row(findings[index]) for index in sorted(gravest)]
    return card("Findings", heading, rich_results, _table(("Line", "Severity", "Code", "Message"), rows, len(findings)))


def _finding_row(finding: Any) -> tuple[str, ...]:
    return (
        _position(finding),
        span(SEVERITIES.get(finding.severity, "error"), escaped(finding.severity, LONGEST_NAME)),
        f"{escaped(finding.code, LONGEST_NAME)}<br>{_source(source_title(finding.format))}",
        span("text", escaped(finding.message, LONGEST_TEXT)) + _excerpt(finding.excerpt, finding.excerpt_column),
    )


def _source(title: str) -> str:
    return span("source", escaped(title, LONGEST_NAME))


def _position(record: Any) -> str:
    position = ":".join(str(number) for number in (record.line, record.column) if number is not None)
    return span("count", escaped(position, LONGEST_NAME))


def _excerpt(source_line: str | None, column: int | None = None) -> str:
    """Show a piece of the page's source, dimmed up to a column."""
    if not source_line:
        return ""
    at = (column or 1) - 1
    before, after = (escaped(part, LONGEST_TEXT) for part in (source_line[:at], source_line[at:]))
    return f'<div class="th-excerpt"><span class="th-prefix">{before}</span>{after}</div> '
