"""Gathers findings, within the page's budget, and puts them in page order."""

from operator import itemgetter

from ._finding import Finding, Findings, Severity
from ._kinds import type_of
from ._markup import Markup, Statement

_FINDING_COST = 256  # to the budget, besides its texts: half of what a finding and its excerpt take


class Report:
    """The findings of one page. One that repeats another in the same place, as an itemref can cause, is left out."""

    def __init__(self, markup: Markup) -> None:
        self.markup = markup
        self.faulty: set[Statement] = set()  # those whose value has a finding, since one for each is enough
        self._found: dict[tuple[int, str, Severity, str, str, str | None, str | None], None] = {}

    def add(
        self,
        offset: int,
        code: str,
        severity: Severity,
        message: str,
        format: str,
        type: str | None = None,
        property: str | None = None,
    ) -> None:
        self.markup.spend(_FINDING_COST + len(message) + len(type or "") + len(property or ""))
        self._found[offset, code, severity, message, format, type, property] = None

    def on_name(self, statement: Statement, code: str, severity: Severity, message: str) -> None:
        """Add a finding at a statement's key."""
        kind = type_of(statement.subject)
        self.add(statement.name_offset, code, severity, message, statement.format, kind, statement.name)

    def on_value(self, statement: Statement, code: str, severity: Severity, message: str) -> None:
        """Add a finding at a statement's value, unless it has one."""
        if statement not in self.faulty:
            self.faulty.add(statement)
            kind = type_of(statement.subject)
            self.add(statement.value_offset, code, severity, message, statement.format, kind, statement.name)

    def findings(self) -> Findings:
        place = self.markup.place
        ordered = sorted(self._found, key=itemgetter(0))
        return Findings([Finding(*found[1:], *place(found[0])) for found in ordered])
