"""The records that the checker returns, and the codes that they can have."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Literal, NamedTuple

from .._base.record import Record, exported_by
from .._display import RecordList, findings_html

Severity = Literal["error", "warning", "note"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "note")  # the most severe first


class Code(NamedTuple):
    """The documentation of one code, which a SARIF log carries."""

    severity: Severity  # the usual one
    title: str
    description: str
    help: str


CODES = {
    "syntax": Code(
        "error",
        "Markup is malformed",
        "A block or an item had to be repaired, or cannot be read at all. A search engine may ignore all of it.",
        "Write JSON-LD with a JSON encoder, in a script of type application/ld+json, with schema.org as its @context.",
    ),
    "unknown-type": Code(
        "error",
        "A type is unknown or absent",
        "A type is not in schema.org, or a JSON-LD block has no @type.",
        "Use a type from https://schema.org/docs/full.html, with its capitals.",
    ),
    "unknown-property": Code(
        "error",
        "A property is unknown",
        "A property is not in schema.org, so its value is ignored.",
        "Use a property that schema.org lists for the type, with its capitals.",
    ),
    "misplaced-property": Code(
        "warning",
        "A property is on the wrong type",
        "A property is in schema.org, but none of this node's types has it.",
        "Move the property to a node of a type that has it, or add that type to this node.",
    ),
    "wrong-value": Code(
        "error",
        "A value is not valid",
        "A value is outside its property's range, or breaks a rule of a rich result.",
        "Write dates and durations in ISO 8601, currencies in ISO 4217, and numbers in digits with a decimal point.",
    ),
    "superseded": Code(
        "warning",
        "A name is superseded",
        "schema.org has replaced this type, property or enumeration member.",
        "Use the successor that the message names.",
    ),
    "dangling-reference": Code(
        "warning",
        "A reference leads nowhere",
        "An itemref or a local @id names something that is not on the page.",
        "Describe the thing under exactly that id, or remove the reference.",
    ),
    "missing-required": Code(
        "error",
        "A required property is missing",
        "The page cannot get one of Google's rich results without this property.",
        "Add the property. See https://developers.google.com/search/docs/appearance/structured-data.",
    ),
    "missing-recommended": Code(
        "note",
        "A recommended property is missing",
        "One of Google's rich results would use this property.",
        "Add the property if it applies. See https://developers.google.com/search/docs/appearance/structured-data.",
    ),
    "inconsistent": Code(
        "error",
        "Two values disagree",
        "A range ends before it starts, a list repeats a position, or the page shows another price or availability.",
        "Fill the markup from the same data as the visible page.",
    ),
    "placeholder": Code(
        "error",
        "A value is a placeholder",
        "A template's variable was never filled in, or a URL is on a development server.",
        "Check the built page rather than its template, and build it with the site's public URL.",
    ),
    "link-preview": Code(
        "warning",
        "A link preview may be wrong",
        "An OpenGraph tag, a Twitter card tag or the canonical link is faulty.",
        "Give each of these tags once, in the head, with absolute URLs. See https://ogp.me/.",
    ),
    "no-markup": Code(
        "note",
        "The page has no structured data",
        "The page has no JSON-LD, Microdata, RDFa, OpenGraph, Dublin Core or microformats.",
        "If a script adds the markup, check the page as the browser renders it.",
    ),
}


@exported_by("audit")
@dataclass(frozen=True, repr=False)
class Finding(Record):
    """Something that a page's owner should change.

    `format` is "json_ld", "microdata", "rdfa", "opengraph" or "html". `type` and `property` are bare names, as the page
    spells them. `line` and `column` count from 1, in characters of the decoded page. `excerpt` is the part of that line
    around the position, which is at `excerpt_column` in it. These four take no part in `==`.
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


@exported_by("audit")
class Findings(RecordList[Finding]):
    """The findings of one page, in a list that a notebook shows as a table."""

    _rich_results: Mapping[str, bool] = MappingProxyType({})

    def __init__(self, findings: Iterable[Finding] = (), rich_results: Mapping[str, bool] | None = None) -> None:
        super().__init__(findings)
        if rich_results:
            self._rich_results = dict(rich_results)

    @property
    def rich_results(self) -> dict[str, bool]:
        """Each rich result that the page's markup is meant for, and whether it meets Google's requirements."""
        return dict(self._rich_results)

    def _repr_html_(self) -> str:
        return findings_html(self)


_REPEATS = re.compile(r" and ([0-9][0-9,]{0,14}) more$")


def without_repeats(finding: Finding) -> tuple[str, int]:
    """Split a message such as "... on this Offer and 2 more" into its text for one node and the number of nodes."""
    found = _REPEATS.search(finding.message) if finding.code == "missing-recommended" else None
    return (finding.message[: found.start()], 1 + int(found[1].replace(",", ""))) if found else (finding.message, 1)
