"""Any value as a collapsible tree, within a budget."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping
from datetime import date, timedelta
from decimal import Decimal
from itertools import chain, islice
from typing import Any, NamedTuple

from .markup import escaped, span
from .reading import counted, fields_of, is_record
from .reprs import scalar_repr

DEEPEST = 12
MOST_ROWS = 100  # of one list or mapping
LONGEST_TEXT = 400
LONGEST_NAME = 80
WIDEST_KEYS = 36
MOST_TYPES = 4

_VOCABULARY = re.compile(r"https?://.*[/#](?=.)")
_NAMING_KEYS = ("name", "headline", "title", "https://schema.org/name", "http://schema.org/name", "value", "@id")


class Branch(NamedTuple):
    """A value with members. `rows` is lazy, because a page can give it millions."""

    rows: Iterable[tuple[object, Any]]
    size: int
    types: list[str]
    name: str
    sources: Mapping[str, str] = {}


def branch_of(value: Any, *, every_field: bool = False) -> Branch | None:
    """The members of an item, another record, a mapping or a list; None for anything else.

    A record's fields that are None or an empty dict count only with `every_field`: deep in a tree they are clutter.
    """
    if is_record(value):
        fields = fields_of(value)
        if isinstance(fields.get("properties"), Mapping):
            return _item_branch(fields)
        sources = fields.pop("sources", None) or {}
        fields = {name: member for name, member in fields.items() if every_field or member not in (None, {})}
        return Branch(fields.items(), len(fields), [type(value).__name__], _name_in(fields), sources)
    if isinstance(value, Mapping):
        return _mapping_branch(value)
    if isinstance(value, (list, tuple)):
        return Branch(enumerate(value), len(value), [], "")
    return None


def _mapping_branch(members: Mapping[Any, Any]) -> Branch:
    written = members.get("@type")
    # A row for the type is needed only where the label cannot show it as written.
    labelled = isinstance(written, str) and len(written) <= LONGEST_NAME and written.isalnum() and len(members) > 1
    rows = (row for row in members.items() if not (labelled and row[0] == "@type"))
    return Branch(rows, len(members) - labelled, _types(written), _name_in(members))


def _item_branch(fields: dict[str, Any]) -> Branch:
    properties = fields.pop("properties")
    types = fields.pop("type", None) or fields.pop("types", None)
    if isinstance(types, str):
        types = types.split(None, MOST_TYPES + 1)
    # The dot tells an item's own attribute from a property that has the same name.
    own = [(f".{name}", value) for name, value in fields.items() if value]
    rows = chain(((key, _only(values)) for key, values in properties.items()), own)
    return Branch(rows, len(properties) + len(own), _types(types), _name_in(properties))


def _only(value: Any) -> Any:
    return value[0] if isinstance(value, (list, tuple)) and len(value) == 1 else value


def _types(value: object) -> list[str]:
    names = value[: MOST_TYPES + 1] if isinstance(value, (list, tuple)) else [value]
    return [name for name in names if isinstance(name, str) and name]


def _name_in(members: Mapping[str, Any]) -> str:
    names = (_only(members.get(key)) for key in _NAMING_KEYS)
    return next((name for name in names if isinstance(name, str) and name), "")


def split_iri(name: str) -> tuple[str, str]:
    vocabulary = _VOCABULARY.match(name) if len(name) <= LONGEST_NAME else None
    return (vocabulary[0], name[vocabulary.end() :]) if vocabulary else ("", name)


def type_label(types: list[str]) -> str:
    """Type names without their vocabulary, which the tooltip keeps."""
    if not types:
        return ""
    names = [escaped(split_iri(name)[1], LONGEST_NAME) for name in types[:MOST_TYPES]]
    in_full = " ".join(escaped(name, LONGEST_NAME) for name in types[:MOST_TYPES])
    more = ", …" if len(types) > MOST_TYPES else ""
    return f'<span class="th-type" title="{in_full}">{", ".join(names)}{more}</span> '


def glimpse(members: Collection[Any]) -> str:
    """What a closed list or mapping says of its contents: the first few types, texts or keys."""
    words = []
    for member in islice(members, 6):
        branch = branch_of(member)
        if branch is None:
            words.append(member if isinstance(member, str) else scalar_repr(member, 40))
        else:
            fallback = "@graph" if isinstance(member, Mapping) and "@graph" in member else branch.name
            words.append(split_iri(branch.types[0])[1] if branch.types else fallback)
    shown = ", ".join(escaped(word, 40) for word in words if word)
    return shown + (", …" if shown and len(members) > len(words) else "")


def note_row(text: str) -> str:
    return f'<li class="th-row">{span("note", text)}</li>'


def _leaf(value: object) -> str:
    if isinstance(value, str):
        if not value.strip():
            return span("note", "blank" if value else "empty")
        rest = len(value) - LONGEST_TEXT
        more = " " + span("note", counted(rest, "more character")) if rest > 0 else ""
        return span("text", escaped(value, LONGEST_TEXT) + more)
    if value is None:
        return span("note", "None")
    text = str(value) if isinstance(value, (Decimal, date, timedelta)) else scalar_repr(value, LONGEST_TEXT)
    return span("scalar", escaped(text, LONGEST_TEXT))


class TreeWriter:
    """Writes rows until `room` characters are spent, and leaves branches open until `lines` rows are in sight."""

    def __init__(self, room: int, lines: int) -> None:
        self.room = room
        self.lines = lines

    def opens(self, size: int) -> bool:
        """Whether a branch with this many rows starts open, which takes its share of the lines."""
        if size > self.lines:
            return False
        self.lines -= size
        return True

    def rows(self, branch: Branch, in_sight: bool, depth: int = 0) -> str:
        """The members of a branch as a list, whose last row counts those left out."""
        written, width = [], 0
        for key, value in islice(branch.rows, MOST_ROWS):
            if self.room <= 0:
                break
            name = key if isinstance(key, str) else scalar_repr(key, LONGEST_NAME)
            width = max(width, len(name))
            written.append(self._row(name, value, branch.sources.get(name), in_sight, depth))
        if len(written) < branch.size:
            written.append(note_row(f"{branch.size - len(written):,} more not shown"))
        return f'<ul style="--th-keys:{min(width, WIDEST_KEYS) + 1}ch">{"".join(written)}</ul>'

    def _row(self, name: str, value: Any, source: str | None, in_sight: bool, depth: int) -> str:
        vocabulary, term = split_iri(name)
        prefix = span("prefix", escaped(vocabulary, LONGEST_NAME)).rstrip() if vocabulary else ""
        line = span("key", prefix + escaped(term, LONGEST_NAME))
        origin = span("source", escaped(source, LONGEST_NAME)) if source else ""
        branch = branch_of(value)
        if branch is None:
            line += _leaf(value)
        elif not branch.size:
            line += type_label(branch.types) + span("note", "empty")
        elif depth >= DEEPEST:
            line += type_label(branch.types) + span("note", "nested too deeply to show")
        else:
            line += _summary(value, branch) + origin
            self.room -= len(line) + 100
            is_open = in_sight and self.opens(branch.size)
            members = self.rows(branch, is_open, depth + 1)
            return f"<li><details{' open' * is_open}><summary>{line}</summary>{members}</details></li>"
        row = f'<li class="th-row">{line}{origin}</li>'
        self.room -= len(row)
        return row


def _summary(value: Any, branch: Branch) -> str:
    if isinstance(value, (list, tuple)) and not is_record(value):
        return span("count", counted(branch.size, "value")) + span("hint", glimpse(value))
    label = type_label(branch.types) or span("count", counted(branch.size, "property", "properties"))
    graph = value.get("@graph") if isinstance(value, Mapping) else None
    hint = glimpse(graph) if isinstance(graph, list) else escaped(branch.name, LONGEST_NAME)
    return label + (span("hint", hint) if hint else "")
