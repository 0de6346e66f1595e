"""Any value as a collapsible tree in HTML, of bounded size."""

from collections.abc import Collection, Mapping
from itertools import islice
from typing import Any

from .branches import (
    DEEPEST,
    MOST_ROWS,
    MOST_TYPES,
    Branch,
    SeenItems,
    branch_of,
    key_text,
    leaf_text,
    split_iri,
    type_names,
)
from .markup import escaped, note_row, span
from .records import LONGEST_NAME, LONGEST_TEXT, counted

WIDEST_KEYS = 36


def type_label(types: list[str]) -> str:
    """Show type names without their vocabulary, which the tooltip keeps."""
    if not types:
        return ""
    in_full = " ".join(escaped(name, LONGEST_NAME) for name in types[:MOST_TYPES])
    return f'<span class="th-type" title="{in_full}">{escaped(type_names(types), LONGEST_TEXT)}</span> '


def glimpse(members: Collection[Any]) -> str:
    """Show what a closed list or mapping holds: the first few types, texts or keys."""
    words = []
    for member in islice(members, 6):
        branch = branch_of(member)
        if branch is None:
            words.append(leaf_text(member))
        else:
            fallback = "@graph" if isinstance(member, Mapping) and "@graph" in member else branch.name
            words.append(split_iri(branch.types[0])[1] if branch.types else fallback)
    shown = ", ".join(escaped(word, 40) for word in words if word)
    return shown + (", …" if shown and len(members) > len(words) else "")


class TreeWriter:
    """Writes rows until `room` characters are spent, and leaves branches open until `lines` rows are in sight."""

    def __init__(self, room: int, lines: int) -> None:
        self.room = room
        self.lines = lines
        self.seen = SeenItems()

    def opens(self, size: int) -> bool:
        """Return whether a branch with this many rows starts open, which takes its share of the lines."""
        if size > self.lines:
            return False
        self.lines -= size
        return True

    def rows(self, branch: Branch, in_sight: bool, depth: int = 0) -> str:
        """Show the members of a branch as a list, whose last row counts those left out."""
        written, width = [], 0
        for key, value in islice(branch.rows, MOST_ROWS):
            if self.room <= 0:
                break
            name = key_text(key)
            width = max(width, len(name))
            written.append(self._row(name, value, branch.origins.get(name), in_sight, depth))
        if len(written) < branch.size:
            written.append(note_row(f"{branch.size - len(written):,} more not shown"))
        return f'<ul style="--th-keys:{min(width, WIDEST_KEYS) + 1}ch">{"".join(written)}</ul>'

    def _row(self, name: str, value: Any, origin: str | None, in_sight: bool, depth: int) -> str:
        vocabulary, term = split_iri(name)
        prefix = span("prefix", escaped(vocabulary, LONGEST_NAME)).rstrip() if vocabulary else ""
        line = span("key", prefix + escaped(term, LONGEST_NAME))
        branch = branch_of(value)
        origin = origin or (branch.position if branch else None)
        source = span("source", escaped(origin, LONGEST_NAME)) if origin else ""
        if branch is None:
            line += _leaf(value)
        elif not branch.size:
            line += type_label(branch.types) + span("note", "empty")
        elif depth >= DEEPEST:
            line += type_label(branch.types) + span("note", "nested too deeply to show")
        elif self.seen.is_repeat(value):
            line += _summary(value, branch) + span("note", "shown above")
        else:
            line += _summary(value, branch) + source
            self.room -= len(line) + 100
            is_open = in_sight and self.opens(branch.size)
            members = self.rows(branch, is_open, depth + 1)
            return f"<li><details{' open' * is_open}><summary>{line}</summary>{members}</details></li>"
        row = f'<li class="th-row">{line}{source}</li>'
        self.room -= len(row)
        return row


def _leaf(value: object) -> str:
    if value is None:
        return span("note", "None")
    if not isinstance(value, str):
        return span("scalar", escaped(leaf_text(value), LONGEST_TEXT))
    if not value.strip():
        return span("note", "blank" if value else "empty")
    rest = len(value) - LONGEST_TEXT
    more = " " + span("note", counted(rest, "more character")) if rest > 0 else ""
    return span("text", escaped(value, LONGEST_TEXT) + more)


def _summary(value: Any, branch: Branch) -> str:
    if isinstance(value, (list, tuple)):
        return span("count", counted(branch.size, "value")) + span("hint", glimpse(value))
    label = type_label(branch.types) or span("count", counted(branch.size, "property", "properties"))
    graph = value.get("@graph") if isinstance(value, Mapping) else None
    hint = glimpse(graph) if isinstance(graph, list) else escaped(branch.name, LONGEST_NAME)
    return label + (span("hint", hint) if hint else "")
