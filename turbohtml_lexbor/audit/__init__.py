"""Check a page's structured data, and say what is wrong and where.

`check` gives the findings, and a `Baseline` keeps only the new ones. `TerminalReport` and `finding_line` write them as
text, and `to_sarif` and `SarifWriter` as SARIF.
"""

from ._baseline import Baseline
from ._check import check
from ._finding import SEVERITIES, Finding, Findings, Severity
from ._sarif import SarifWriter, to_sarif
from ._terminal import TerminalReport, finding_line

__all__ = [
    "SEVERITIES",
    "Baseline",
    "Finding",
    "Findings",
    "SarifWriter",
    "Severity",
    "TerminalReport",
    "check",
    "finding_line",
    "to_sarif",
]
