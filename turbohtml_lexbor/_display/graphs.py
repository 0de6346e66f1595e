"""The notebook view of a graph: for each format, its subjects with their statements."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from .branches import split_iri
from .cards import problems_section
from .markup import card, chips, escaped, note_row, section, span
from .records import FORMAT_TITLES, LONGEST_NAME, LONGEST_TEXT, counted
from .trees import WIDEST_KEYS, type_label

MOST_QUADS = 150  # of one format
LINES = 24  # rows in sight at first
RDF_TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"


def graph_html(graph: Any, formats: Sequence[str]) -> str:
    """Show how many quads each format made, the first of them, and the problems."""
    by_format: dict[str, list[Any]] = defaultdict(list, {name: [] for name in formats})
    for quad in graph.quads:
        by_format[quad.format if quad.format in formats else "other"].append(quad)
    counts, sections, lines = [], [], LINES
    for format, quads in by_format.items():
        name = FORMAT_TITLES.get(format, format)
        if not quads:
            counts.append(span("absent", f"no {name}"))
            continue
        counts.append(span("found", f"{name} <b>{len(quads):,}</b>"))
        is_open = len(quads) <= lines
        lines -= len(quads) * is_open
        types = list(dict.fromkeys(split_iri(iri)[1] for iri in _types(quads[:MOST_QUADS])))
        hint = span("hint", escaped(", ".join(types), LONGEST_TEXT))
        summary = f"<b>{name}</b> {span('count', counted(len(quads), 'quad'))}{hint}"
        sections.append(section(summary, _subjects(quads), is_open))
    if graph.problems:
        counts.append(span("warning", counted(len(graph.problems), "problem")))
        sections.append(problems_section(graph.problems))
    heading = span("count", counted(len(graph.quads), "quad"))
    return card("Graph", heading, chips(counts), "".join(sections))


def _types(quads: Sequence[Any]) -> list[str]:
    return [quad.object for quad in quads if quad.predicate == RDF_TYPE and isinstance(quad.object, str)]


def _subjects(quads: Sequence[Any]) -> str:
    by_subject = defaultdict(list)
    for quad in quads[:MOST_QUADS]:
        by_subject[quad.subject, quad.graph].append(quad)
    rows = []
    for (subject, graph), own in by_subject.items():
        label = type_label(_types(own)) + span("scalar", escaped(subject, LONGEST_TEXT))
        if graph is not None:
            label += span("source", f"in {escaped(graph, LONGEST_NAME)}")
        width = min(max(len(quad.predicate) for quad in own), WIDEST_KEYS) + 1
        statements = f'<ul style="--th-keys:{width}ch">{"".join(map(_statement, own))}</ul>'
        rows.append(f"<li><details open><summary>{label}</summary>{statements}</details></li>")
    if len(quads) > MOST_QUADS:
        rows.append(note_row(f"{len(quads) - MOST_QUADS:,} more not shown"))
    return f"<ul>{''.join(rows)}</ul>"


def _statement(quad: Any) -> str:
    vocabulary, term = ("rdf:", "type") if quad.predicate == RDF_TYPE else split_iri(quad.predicate)
    key = span("key", span("prefix", escaped(vocabulary, LONGEST_NAME)).rstrip() + escaped(term, LONGEST_NAME))
    position = span("source", escaped(f"line {quad.line}", LONGEST_NAME)) if quad.line else ""
    return f'<li class="th-row">{key}{_value(quad.object)}{position}</li>'


def _value(value: Any) -> str:
    if isinstance(value, str):
        return span("scalar", escaped(value, LONGEST_TEXT))
    mark = split_iri(value.datatype)[1] if value.datatype else value.language and f"@{value.language}"
    text = span("text", escaped(value.value, LONGEST_TEXT)) if value.value else span("note", "empty")
    return text + (span("count", escaped(mark, LONGEST_NAME)) if mark else "")
