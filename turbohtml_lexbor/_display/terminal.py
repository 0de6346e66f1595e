"""The terminal view of a record: the notebook's tree as indented lines, with small branches on one line each."""

from itertools import islice
from typing import Any

from .branches import DEEPEST, MOST_ROWS, Branch, SeenItems, branch_of, key_text, leaf_text, split_iri, type_names
from .controls import printable
from .records import (
    FORMAT_TITLES,
    LONGEST_NAME,
    LONGEST_TEXT,
    counted,
    formats_of,
    is_record,
    position_text,
    shortened,
    start_of,
)

MOST_LINES = 300  # of one format, or of any other record
WIDEST_KEYS = 24
SHORTEST_TEXT = 30  # characters that a value keeps, however narrow the terminal

# A run of text that is not yet escaped, and its style, which is a key of _STYLES or empty.
Piece = tuple[str, str]
# ANSI's basic colours, which follow the terminal's theme.
_STYLES = {"title": "1;4", "heading": "1", "type": "1;34", "key": "36", "scalar": "32", "warning": "33", "note": "2"}


def terminal_text(value: Any, *, title: str = "", color: bool = False, width: int = 100) -> str:
    """Return lines that show a record, a list of records or None, under a title such as the page's URL.

    Prose is shortened to fit `width`, and a huge record is cut. Every cut is marked. Page text cannot add a line or
    a control sequence.
    """
    writer = _LineWriter(width)
    if title:
        writer.lines.append([(title, "title")])
    if is_record(value) and "json_ld" in value.__dataclass_fields__:
        writer.formats(value)
    elif value is None or value == []:
        writer.lines.append([("Nothing found", "note")])
    else:
        writer.records(value if isinstance(value, list) else [value], 0)
    return "".join(["".join([_styled(*piece, color) for piece in line]).rstrip() + "\n" for line in writer.lines])


def _styled(text: str, style: str, color: bool) -> str:
    return f"\x1b[{_STYLES[style]}m{printable(text)}\x1b[0m" if color and style and text else printable(text)


def _length(pieces: list[Piece]) -> int:
    return sum(len(text) for text, _ in pieces)


def _key(key: object) -> str:
    return shortened(split_iri(key_text(key))[1], LONGEST_NAME)


def _leaf(value: object, room: int) -> Piece:
    """Write a value without members. Prose is cut to the room that is left, but a URL is of no use in part."""
    text = start_of(leaf_text(value))
    if value is None or not text:
        return text or "empty", "note"
    longest = max(room - 1, SHORTEST_TEXT) if " " in text and len(text) > room else LONGEST_TEXT
    return shortened(text, longest), "" if isinstance(value, str) else "scalar"


def _one_line(value: Any, room: int) -> list[Piece] | None:
    """Write all the members of a branch side by side, or return None if they have members or do not fit."""
    branch, pieces = branch_of(value), list[Piece]()
    if branch is None or branch.missing:
        return None
    for key, member in branch.rows:
        if branch_of(member) is not None:
            return None
        if isinstance(value, (list, tuple)):
            pieces += [(" | " * bool(pieces), "note"), _leaf(member, LONGEST_TEXT)]
        else:
            pieces += [("  " * bool(pieces), ""), (_key(key), "key"), (" ", ""), _leaf(member, LONGEST_TEXT)]
        if _length(pieces) > room:
            return None
    return pieces


class _LineWriter:
    def __init__(self, width: int) -> None:
        self.width = width
        self.lines: list[list[Piece]] = []
        self.last_line = MOST_LINES
        self.seen = SeenItems()

    def formats(self, data: Any) -> None:
        """Write each format that a `StructuredData` has, and then its problems."""
        found = {name: members for name, members in formats_of(data).items() if members}
        if not found:
            self.lines.append([("No metadata found", "note")])
        for name, members in found.items():
            self.last_line = len(self.lines) + MOST_LINES
            self.lines.append([(FORMAT_TITLES[name], "heading")])
            if isinstance(members, dict):
                self.rows(Branch(members.items(), len(members), [], ""), 1)
            else:
                self.records(members, 1)
        for problem in data.problems[:MOST_ROWS]:
            outcome = "Repaired" if problem.repaired else "Skipped"
            message = f" {shortened(problem.message, LONGEST_TEXT)}  "
            position = position_text(problem.format, problem.line)
            self.lines.append([(outcome, "warning"), (message, ""), (position, "note")])
        self.count_the_rest(len(data.problems) - MOST_ROWS, 0)

    def records(self, values: Any, depth: int) -> None:
        """Write the members of a list, each under its type."""
        shown = 0
        for value in values[:MOST_ROWS]:
            if len(self.lines) >= self.last_line:
                break
            if is_record(value) and "predicate" in value.__dataclass_fields__:  # a statement, as its N-Quads line
                self.lines.append([("  " * depth + shortened(str(value), 2 * LONGEST_TEXT), "")])
            else:
                self.value([("  " * depth, "")], value, "", depth)
            shown += 1
        self.count_the_rest(len(values) - shown, depth)

    def rows(self, branch: Branch, depth: int) -> None:
        """Write the members of a record or a mapping, with the values aligned."""
        rows = [(_key(key), value) for key, value in islice(branch.rows, MOST_ROWS)]
        shown, width = 0, min(max((len(name) for name, _ in rows), default=0), WIDEST_KEYS)
        for name, value in rows:
            if len(self.lines) >= self.last_line:
                break
            shown += 1
            start = [("  " * depth, ""), (name, "key"), (" " * max(width - len(name), 0) + "  ", "")]
            self.value(start, value, branch.origins.get(name, ""), depth)
        self.count_the_rest(branch.size - shown, depth)
        if branch.missing:
            self.lines.append([("  " * depth, ""), (f"Not found: {', '.join(branch.missing)}", "note")])

    def value(self, start: list[Piece], value: Any, origin: str, depth: int) -> None:
        """Write a value on a line between `start` and its origin, and below it any members that do not fit there."""
        if origin and isinstance(value, list) and len(value) == 1:
            [value] = value
        branch = branch_of(value)
        origin = origin or (branch.position if branch and not depth else "")
        end = [(f"  [{origin}]", "note")] if origin else []
        room = self.width - _length(start) - _length(end)
        if branch is None:
            self.lines.append([*start, _leaf(value, room), *end])
            return
        label = [(type_names(branch.types), "type")] if branch.types else []
        gap = [("  ", "")] if label else []
        if not branch.size and not branch.missing:
            self.lines.append([*start, *label, *gap, ("empty", "note"), *end])
        elif depth >= DEEPEST:
            self.lines.append([*start, *label, *gap, ("nested too deeply to show", "note"), *end])
        elif members := _one_line(value, room - _length(label + gap)):
            self.lines.append([*start, *label, *gap, *members, *end])
        elif self.seen.is_repeat(value):
            name = shortened(start_of(branch.name), LONGEST_NAME)
            self.lines.append([*start, *label, *gap, (f"{name} (shown above)".lstrip(), "note"), *end])
        elif isinstance(value, (list, tuple)):
            self.lines.append([*start, (counted(len(value), "value"), "note"), *end])
            self.records(value, depth + 1)
        else:
            self.lines.append([*start, *(label or [("{…}", "note")]), *end])
            self.rows(branch, depth + 1)

    def count_the_rest(self, count: int, depth: int) -> None:
        if count > 0:
            self.lines.append([("  " * depth, ""), (f"{count:,} more not shown", "note")])
