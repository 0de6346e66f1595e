"""The checker's flags."""

import json
import os

import pytest

from tests.crawl.support import KETTLE, rows_of, titled, write
from turbohtml_lexbor import audit

BLOCK = b'{"@context": "https://schema.org", "@type": "Offer", "price": "call", "nmae": "a"}'
PAGE = b'<script type="application/ld+json">%b</script>' % BLOCK


def lines(name, html, **options):
    return [audit.finding_line(str(name), finding) for finding in audit.check(html, **options)]


def test_findings_are_printed_and_an_error_fails_the_run(command, tmp_path):
    write(tmp_path / "bad.html", b"%PDF-1.7")
    status, out, err = command("--check", KETTLE, "bad.html")
    assert (status, out.splitlines(), "PDF" in err) == (4, lines(KETTLE, KETTLE), True)
    assert command("--check", "bad.html")[:2] == (1, "")
    assert [command(KETTLE, "--as", "findings", *check, "-o", "out.csv")[0] for check in ([], ["--check"])] == [0, 4]
    status, out, _ = command("--check", KETTLE, "--json")
    assert (status, [row["code"] for row in rows_of(out)]) == (4, [finding.code for finding in audit.check(KETTLE)])


def test_sarif(command, tmp_path):
    write(tmp_path / "bad.html", b"%PDF-1.7")
    assert command("--check", KETTLE, "bad.html", "--base-url", "https://a.example/", "-o", "out.sarif")[:2] == (4, "")
    [run] = json.loads((tmp_path / "out.sarif").read_bytes())["runs"]
    [expected] = json.loads(audit.to_sarif({str(KETTLE): audit.check(KETTLE, base_url="https://a.example/")}))["runs"]
    assert run["results"] == expected["results"]
    assert len(run["invocations"][0]["toolExecutionNotifications"]) == 1


def test_severity_and_ignore_imply_a_check(command):
    errors = audit.check(PAGE, severity="error")
    assert command("--severity", "error", stdin=PAGE)[:2] == (
        4,
        "\n".join([*lines("standard input", PAGE, severity="error"), ""]),
    )
    codes = ",".join(finding.code for finding in errors)
    assert command("--severity", "error", "--ignore", codes, stdin=PAGE) == (0, "", "")


@pytest.mark.parametrize("output", [[], ["-o", "out.jsonl"], ["-o", "out.sarif"]])
def test_a_baseline_leaves_only_new_findings(command, tmp_path, output):
    write(tmp_path / "site/a.html", PAGE)
    status, out, err = command("site", "--write-baseline", "known.json")
    assert (status, out, "known.json now has" in err) == (0, "", True)
    write(tmp_path / "site/a.html", b"\n\n" + PAGE)
    assert command("site", "--baseline", "known.json", *output) == (0, "", "")
    write(tmp_path / "site/b.html", PAGE)
    status, out, _ = command("site", "--baseline", "known.json", *output)
    text = (tmp_path / output[1]).read_text() if output else out
    assert (status, "a.html" in text, "b.html" in text) == (4, False, True)


def test_a_run_that_reads_nothing_leaves_the_baseline(command, tmp_path):
    command("--write-baseline", known := tmp_path / "known.json", stdin=PAGE)
    old = known.read_bytes()
    assert (command("--write-baseline", known, stdin=b"%PDF-1.7")[0], known.read_bytes()) == (1, old)


def test_a_baseline_replaces_no_other_file(command, tmp_path):
    page = write(tmp_path / "a.html", PAGE)
    assert (command("--write-baseline", page, KETTLE)[0], page.read_bytes()) == (2, PAGE)


def test_json_ld_files_are_checked_also_in_a_folder(command, tmp_path):
    write(tmp_path / "site/a.jsonld", BLOCK)
    write(tmp_path / "site/b.jsonld", b"not even JSON")
    write(tmp_path / "site/index.html", titled("a"))
    status, out, _ = command("--severity", "error", "site")
    names = {line.partition(":")[0] for line in out.splitlines()}
    assert (status, names >= {os.path.join("site", "a.jsonld"), os.path.join("site", "b.jsonld")}) == (4, True)
    assert len(rows_of(command("site")[1])) == 1
    assert "not HTML but JSON" in command("site/a.jsonld")[2]
