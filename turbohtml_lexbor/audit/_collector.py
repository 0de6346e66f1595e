"""Gather a page's findings within its budget, leave out those that the caller does not want, and order the rest."""

from collections.abc import Iterable
from functools import cached_property
from operator import itemgetter

from .._base.errors import wrong_type
from .._html.tree import select
from ._finding import CODES, SEVERITIES, Finding, Findings, Severity
from ._markup import Markup, Statement
from ._messages import listed, quoted
from ._spelling import Speller
from ._types import type_of

_FINDING_COST = 256  # charged to the extraction budget, besides its texts: half the bytes of a finding and its excerpt


class Selection:
    """The `severity` and `ignore` arguments of `check`, validated."""

    def __init__(self, severity: Severity, ignore: str | Iterable[str]) -> None:
        if not isinstance(severity, str):
            raise wrong_type("severity", "a str", severity)
        if severity not in SEVERITIES:
            raise ValueError(f"severity must be {listed(SEVERITIES)}, not {quoted(severity)}")
        if not isinstance(ignore, Iterable):
            raise wrong_type("ignore", "a list of str", ignore)
        self._severities = SEVERITIES[: SEVERITIES.index(severity) + 1]
        self._ignored = set(map(_code_and_name, [ignore] if isinstance(ignore, str) else ignore))

    def wants(self, code: str, severity: Severity, type: str | None = None, property: str | None = None) -> bool:
        if severity not in self._severities:
            return False
        return not self._ignored or self._ignored.isdisjoint(
            [(code, ""), (code, type), (code, property), (code, f"{type}.{property}")]
        )


def _code_and_name(text: object) -> tuple[str, str | None]:
    if not isinstance(text, str):
        raise wrong_type("each item of ignore", "a str", text)
    code, _, name = (part.strip() for part in text.partition(":"))
    if code not in CODES:
        nearest = Speller(CODES).nearest(code)
        advice = f'did you mean "{nearest}"?' if nearest else f"the codes are {listed([*CODES], 'and')}"
        raise ValueError(f"cannot ignore {quoted(code)}, which is not a finding's code; {advice}")
    return code, name


class Collector:
    """The findings of one page. One that repeats another at the same position, as an itemref can cause, is left out."""

    def __init__(self, markup: Markup, selection: Selection) -> None:
        self.markup = markup
        self.selection = selection
        self.faulty: set[Statement] = set()  # those whose value has a finding, since one for each is enough
        self.rich_results: dict[str, bool] = {}
        self.looked_up: set[object] = set()  # the misspelt names for which a suggestion was sought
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
        found = (offset, code, severity, message, format, type, property)
        if found not in self._found and self.selection.wants(code, severity, type, property):
            self.markup.spend(_FINDING_COST + len(message) + len(type or "") + len(property or ""))
            self._found[found] = None

    def on_name(self, statement: Statement, code: str, severity: Severity, message: str) -> None:
        """Add a finding at a statement's key."""
        type_name = type_of(statement.subject)
        self.add(statement.name_offset, code, severity, message, statement.format, type_name, statement.name)

    def on_value(self, statement: Statement, code: str, severity: Severity, message: str) -> None:
        """Add a finding at a statement's value, unless it has one."""
        if statement not in self.faulty:
            self.faulty.add(statement)
            type_name = type_of(statement.subject)
            self.add(statement.value_offset, code, severity, message, statement.format, type_name, statement.name)

    @cached_property
    def has_code_sample(self) -> bool:
        return bool(select(self.markup.tree, "code, pre", True))

    def findings(self) -> Findings:
        position = self.markup.position
        ordered = sorted(self._found, key=itemgetter(0))
        return Findings([Finding(*found[1:], *position(found[0])) for found in ordered], self.rich_results)
