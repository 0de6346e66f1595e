import sys
from typing import Literal

from typing_extensions import assert_type

from turbohtml_lexbor import audit

findings = audit.check(
    b"<p>", base_url="https://example.com/", rich_results=False, severity="warning", ignore=["syntax"]
)
assert_type(findings, audit.Findings)
assert_type(findings.rich_results["Recipe"], bool)
for finding in findings:
    assert_type(finding.severity, Literal["error", "warning", "note"])
    assert_type(finding.property, str | None)
    assert_type(finding.line, int | None)
    assert_type(audit.finding_line("a.html", finding), str)

assert_type(audit.to_sarif({"a.html": findings}), str)
with audit.SarifWriter(sys.stdout) as writer:
    writer.write("a.html", findings)

baseline = audit.Baseline.read("baseline.json")
with audit.TerminalReport(sys.stdout) as report:
    report.write("a.html", baseline.new("a.html", findings))
