"""The record that the checker returns, and its codes."""

from dataclasses import dataclass, field
from typing import Literal

from .._base.record import Record, exported_by
from .._display import findings_html

Severity = Literal["error", "warning", "note"]

CODES = {
    "syntax": "A block had to be repaired, or was skipped.",
    "unknown-type": "A type is not in schema.org.",
    "unknown-property": "A property is not in schema.org.",
    "misplaced-property": "A property is in schema.org, but not for this type.",
    "wrong-value": "A value is outside its property's range, or breaks a rich result's rule.",
    "superseded": "A type, property or member has a successor.",
    "dangling-reference": "An itemref, or a local @id, leads nowhere.",
    "missing-required": "A rich result needs a property that is missing.",
    "missing-recommended": "A rich result would use a property that is missing.",
}


@exported_by("audit")
@dataclass(frozen=True, repr=False)
class Finding(Record):
    """Something that a page's owner should change.

    `format` is "json_ld", "microdata" or "rdfa". `type` and `property` are bare names, as the page spells them.
    `line` and `column` count from 1, in characters of the decoded page. `excerpt` is the part of that line around the
    place, which is at `excerpt_column` in it. These four take no part in `==`.
    """

    code: str
    severity: Severity
    message: str
    format: str
    type: str | None = None
    property: str | None = None
    line: int | None = field(default=None, compare=False)
    column: int | None = field(default=None, compare=False)
    excerpt: str | None = field(default=None, compare=False)
    excerpt_column: int | None = field(default=None, compare=False)

    def _repr_html_(self) -> str:
        return Findings([self])._repr_html_()


class Findings(list[Finding]):
    """A list of findings, which a notebook shows as a table."""

    __module__ = Finding.__module__
    __slots__ = ()

    def _repr_html_(self) -> str:
        return findings_html(self)
