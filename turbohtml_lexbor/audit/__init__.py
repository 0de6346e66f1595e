"""Check a page's schema.org markup, and say what is wrong and where.

`check` gives the findings. `finding_line` writes one for a terminal, and `to_sarif` and `SarifWriter` write SARIF.
"""

from ._check import check
from ._finding import Finding, Findings
from ._sarif import SarifWriter, to_sarif
from ._text import finding_line

__all__ = ["Finding", "Findings", "SarifWriter", "check", "finding_line", "to_sarif"]
