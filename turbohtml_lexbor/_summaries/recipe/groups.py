"""A recipe's lines under their headings."""

from __future__ import annotations

import re

from ..records import Group

_BULLETS = "-–•*▢☐·●◦"
_DOUBLE_BRACKETS = re.compile(r"\(\(((?:[^()]|\([^()]*\))*)\)\)")
_MEANINGFUL = re.compile(r"[^\W_]")
_STARTS_WITH_SIGN = re.compile(r"\n[\W_]")
_UNTIDY = (":\n", "：\n", "((", "(,", " , ")
_LONGEST_TITLE = 60


class Grouping:
    """Groups in the making. A title with nothing under it leaves no trace."""

    def __init__(self) -> None:
        self._groups: list[Group] = []
        self._title: str | None = None
        self._items: list[str] | None = None
        self._pending = ""  # a line that is a title only if an entry follows it

    @property
    def groups(self) -> list[Group]:
        self._settle()
        return self._groups

    def _settle(self) -> None:
        line, self._pending = self._pending, ""
        if line:
            self.add(line)

    def start(self, title: str | None) -> None:
        self._settle()
        title = (title or "").rstrip(" :：") or None
        if title or self._title:
            self._title, self._items = title, None

    def add(self, line: str) -> None:
        if not (line[:1].isalnum() or _MEANINGFUL.search(line)):
            return
        if self._pending:
            title, self._pending = self._pending, ""
            self.start(title)
        if self._items is None:
            self._items = []
            self._groups.append(Group(self._title, self._items))
        self._items.append(_tidy(line))

    def add_written(self, line: str) -> None:
        """Add a line of a flat list, in which a heading is an entry like "For the sauce:"."""
        if is_title(line):
            self._settle()
            self._pending = line
        else:
            self.add(line)


def is_title(line: str) -> bool:
    """Return whether a line is a heading with a colon, and neither an amount nor a sentence."""
    return line[-1:] in (":", "：") and len(line) <= _LONGEST_TITLE and line.count(" ") < 6 and not line[0].isdigit()


def grouped(lines: list[str]) -> list[Group]:
    # Most lists have no heading and nothing to tidy, which one search of them all shows.
    whole = "\n".join(["", *lines, ""])
    if lines and not any(map(whole.__contains__, _UNTIDY)) and not _STARTS_WITH_SIGN.search(whole):
        return [Group(None, lines)]
    grouping = Grouping()
    for line in lines:
        grouping.add_written(line)
    return grouping.groups


def flat(groups: list[Group]) -> list[str]:
    return [line for group in groups for line in group.items]


def _tidy(line: str) -> str:
    """Remove a list's bullet, and the brackets and spaces that a template put around a note."""
    if line[0] in _BULLETS and line[1:2] == " ":
        line = line[2:]
    if "((" in line:
        line = _DOUBLE_BRACKETS.sub(r"(\1)", line)
    return line.replace(" , ", ", ").replace("(, ", "(")
