"""The notebook view of a document or a record: a heading, then sections of trees."""

from collections.abc import Collection
from typing import Any

from .branches import branch_of
from .markup import card, chips, escaped, footer, note_row, section, span
from .records import FORMAT_TITLES, LONGEST_NAME, LONGEST_TEXT, counted, formats_of, position_text, start_of
from .trees import TreeWriter, glimpse, type_label

SECTION_ROOM = 40_000  # characters; each format has its own, so that a huge one leaves room for the others
FORMAT_LINES = 16  # rows in sight at first, besides the heading of each format
RECORD_LINES = 32
MOST_PROBLEMS = 20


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
    """Show a record's fields as a tree. A summary's empty fields are named in one line below it."""
    branch = branch_of(record, every_field=True)
    if branch is None:
        raise TypeError(f"{type(record).__name__} is not a record")
    kind = type(record).__name__
    heading = type_label(branch.types) if branch.types != [kind] else ""
    heading += span("text", escaped(branch.name, 2 * LONGEST_NAME))
    if branch.position:
        heading += span("source", escaped(branch.position, LONGEST_NAME))
    writer = TreeWriter(2 * SECTION_ROOM, RECORD_LINES)
    writer.seen.is_repeat(record)
    body = f'<div class="th-section">{writer.rows(branch, True)}</div>' if branch.size else ""
    if branch.missing:
        body += footer(escaped(f"Not found: {', '.join(branch.missing)}", LONGEST_TEXT))
    return card(kind, heading, "", body)


def problems_section(problems: list[Any]) -> str:
    rows = [
        f'<li class="th-row">{span("warning", "repaired" if problem.repaired else "skipped")}'
        f"{span('text', escaped(problem.message, LONGEST_TEXT))}"
        f"{span('source', escaped(position_text(problem.format, problem.line), LONGEST_NAME))}</li>"
        for problem in problems[:MOST_PROBLEMS]
    ]
    if len(problems) > MOST_PROBLEMS:
        rows.append(note_row(f"{len(problems) - MOST_PROBLEMS:,} more not shown"))
    summary = f"<b>Problems</b> {span('count', f'{len(problems):,}')}"
    return section(summary, f"<ul>{''.join(rows)}</ul>", len(problems) <= 5)


def _formats_card(kind: str, heading: str, data: Any, unread: Collection[str]) -> str:
    counts, sections = [], []
    writer = TreeWriter(0, FORMAT_LINES)
    for field, found in formats_of(data).items():
        name, branch = FORMAT_TITLES[field], branch_of(found)
        if field in unread:
            counts.append(span("warning", f"{name} not read"))
        elif branch is None or not branch.size:
            counts.append(span("absent", f"no {name}"))
        else:
            counts.append(span("found", f"{name} <b>{branch.size:,}</b>"))
            writer.room = SECTION_ROOM
            is_open = writer.opens(branch.size)
            count = counted(branch.size, "tag" if isinstance(found, dict) else "item")
            summary = f"<b>{name}</b> {span('count', count)}{span('hint', glimpse(found))}"
            sections.append(section(summary, writer.rows(branch, is_open), is_open))
    if data.problems:
        counts.append(span("warning", counted(len(data.problems), "problem")))
        sections.append(problems_section(data.problems))
    return card(kind, heading, chips(counts), "".join(sections))
