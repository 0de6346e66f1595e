"""From a page to its findings."""

from .._base.aliases import HTML
from .._base.limits import Limits
from .._document import Document, extract
from ._finding import Finding, Findings


def check(
    page: Document | HTML,
    *,
    base_url: str | None = None,
    rich_results: bool = True,
    encoding: str | None = None,
    limits: Limits | None = None,
) -> list[Finding]:
    """What is wrong with a page's JSON-LD, in page order."""
    problems = extract(page, base_url, ("json_ld",), encoding, "repair", limits).problems
    return Findings(
        Finding("syntax", "error", found.message, found.format, None, None, found.line, found.column)
        for found in problems
    )
