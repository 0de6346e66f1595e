"""The notebook view of a document or a record: a heading, then sections of trees."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

from .markup import STYLE, escaped, span
from .reading import FORMAT_TITLES, counted, start_of
from .trees import (
    LONGEST_NAME,
    LONGEST_TEXT,
    Branch,
    TreeWriter,
    branch_of,
    glimpse,
    note_row,
    type_label,
)

SECTION_ROOM = 40_000  # characters; each format has its own, so that a huge one leaves room for the others
FORMAT_LINES = 16  # rows in sight at first, besides the heading of each format
RECORD_LINES = 32
MOST_PROBLEMS = 20

SOURCE_NAMES = {**FORMAT_TITLES, "html": "HTML"}


def document_html(title: str, encoding: str | None, data: Any, unread: Collection[str]) -> str:
    """Show which formats a page has, their items, and the problems. `unread` are the formats that passed a limit."""
    heading = span("text", escaped(start_of(title), 2 * LONGEST_NAME))
    if encoding:
        heading += span("source", escaped(encoding, LONGEST_NAME))
    return _formats_card("Document", heading, data, unread)


def structured_data_html(data: Any) -> str:
    """Show the formats of a `StructuredData`, their items, and the problems."""
    return _formats_card("StructuredData", "", data, [])


def record_html(record: Any) -> str:
    """Show a record's fields as a tree."""
    branch = branch_of(record, every_field=True)
    if branch is None:
        raise TypeError(f"{type(record).__name__} is not a record")
    kind = type(record).__name__
    heading = type_label(branch.types) if branch.types != [kind] else ""
    heading += span("text", escaped(branch.name, 2 * LONGEST_NAME))
    footer = ""
    if "sources" in record.__dataclass_fields__:
        branch, footer = _without_gaps(branch)
    rows = TreeWriter(2 * SECTION_ROOM, RECORD_LINES).rows(branch, True)
    return card(kind, heading, "", (f'<div class="th-section">{rows}</div>' if branch.size else "") + footer)


def _without_gaps(summary: Branch) -> tuple[Branch, str]:
    """A summary's filled fields, and one line that names the rest."""
    fields = dict(summary.rows)
    gaps = [name for name, value in fields.items() if value is None or value in ("", [], (), {})]
    filled = [(name, value) for name, value in fields.items() if name not in gaps]
    sources = {name: SOURCE_NAMES.get(source, source) for name, source in summary.sources.items()}
    footer = note_row(escaped(f"Not on the page: {', '.join(map(str, gaps))}", LONGEST_TEXT))
    return (
        summary._replace(rows=filled, size=len(filled), sources=sources),
        f'<div class="th-section"><ul>{footer}</ul></div>' if gaps else "",
    )


def card(kind: str, heading: str, chips: str, body: str) -> str:
    # Without the last two classes, MathJax would read the text between two prices in dollars as TeX.
    return (
        f'<div class="turbohtml tex2jax_ignore mathjax_ignore">{STYLE}<div class="th-head">'
        f'<div class="th-title"><b>{escaped(kind, LONGEST_NAME)}</b> {heading}</div>{chips}</div>{body}</div>'
    )


def _formats_card(kind: str, heading: str, data: Any, unread: Collection[str]) -> str:
    chips, sections = [], []
    writer = TreeWriter(0, FORMAT_LINES)
    for field, name in FORMAT_TITLES.items():
        found = getattr(data, field)
        if isinstance(found, dict):
            found = {key: data.repeats.get(key, value) for key, value in found.items()}
        branch = branch_of(found)
        if field in unread:
            chips.append(span("warning", f"{name} not read"))
        elif branch is None or not branch.size:
            chips.append(span("absent", f"no {name}"))
        else:
            chips.append(span("found", f"{name} <b>{branch.size:,}</b>"))
            writer.room = SECTION_ROOM
            is_open = writer.opens(branch.size)
            count = counted(branch.size, "tag" if isinstance(found, dict) else "item")
            summary = f"<b>{name}</b> {span('count', count)}{span('hint', glimpse(found))}"
            sections.append(section(summary, writer.rows(branch, is_open), is_open))
    if data.problems:
        chips.append(span("warning", counted(len(data.problems), "problem")))
        sections.append(problems_section(data.problems))
    return card(kind, heading, f'<div class="th-chips">{"".join(chips)}</div>', "".join(sections))


def section(summary: str, rows: str, is_open: bool) -> str:
    return f'<details class="th-section"{" open" * is_open}><summary>{summary}</summary>{rows}</details>'


def _place(problem: Any) -> str:
    name = FORMAT_TITLES.get(problem.format, problem.format)
    return f"{name}, line {problem.line}" if problem.line else name


def problems_section(problems: list[Any]) -> str:
    rows = [
        f'<li class="th-row">{span("warning", "repaired" if problem.repaired else "skipped")}'
        f"{span('text', escaped(problem.message, LONGEST_TEXT))}"
        f"{span('source', escaped(_place(problem), LONGEST_NAME))}</li>"
        for problem in problems[:MOST_PROBLEMS]
    ]
    if len(problems) > MOST_PROBLEMS:
        rows.append(note_row(f"{len(problems) - MOST_PROBLEMS:,} more not shown"))
    summary = f"<b>Problems</b> {span('count', f'{len(problems):,}')}"
    return section(summary, f"<ul>{''.join(rows)}</ul>", len(problems) <= 5)
