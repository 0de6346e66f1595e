"""The checker as a site's maintainer runs it: from another checkout, on a terminal, and as a pre-commit hook."""

import json
import re
import shutil
import sys

from tests.audit.support import GOOD, changed, script, thing
from tests.crawl.support import write
from tests.support.corpus import ROOT

TYPO = script(thing("Book", nmae="Tea"))


def test_a_baseline_goes_with_the_checkout(command, tmp_path, monkeypatch):
    page = write(tmp_path / "one/site/a.html", TYPO.encode())
    assert command(page.parent, "--write-baseline", "one/known.json")[0] == 0
    shutil.move(tmp_path / "one", tmp_path / "two")
    monkeypatch.chdir(tmp_path / "two/site")
    assert command("a.html", "--baseline", "../known.json") == (0, "", "")
    write(tmp_path / "two/site/a.html", f"<h1>Tea</h1>\n{TYPO}\n{TYPO}".encode())
    status, out, _ = command(".", "--baseline", "../known.json")
    assert (status, re.findall(r"a\.html:(\d+)", out)) == (4, ["3"])


def test_a_terminal_gets_each_cause_once_and_a_pipe_gets_every_finding(command, tmp_path, monkeypatch):
    for name in "abc":
        write(tmp_path / f"site/{name}.html", script(changed(GOOD["Event"], ("name",)), GOOD["Article"]).encode())
    status, out, _ = command("--check", "site")
    assert (status, out.count("\n"), out.count("requires name")) == (4, 3, 3)
    monkeypatch.setenv("NO_COLOR", "1")
    for stream in (sys.stdout, sys.stderr):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    status, out, err = command("--check", "site")
    assert (status, out.count("requires name"), out.count("^"), "\x1b" in out, "error" in err) == (
        4,
        1,
        1,
        False,
        False,
    )
    assert out.splitlines()[-3:] == [
        "Checked 3 pages: 3 errors, from 1 cause.",
        "Rich results that pass: Article (3 pages)",
        "Rich results that fail: Event (3 pages)",
    ]


def test_a_json_ld_file_has_its_own_lines_in_sarif(command, tmp_path):
    write(tmp_path / "a.jsonld", json.dumps({"@context": "https://schema.org", "@type": "Bok"}, indent=2).encode())
    assert command("--check", "a.jsonld", "-o", "out.sarif")[0] == 4
    [result] = json.loads((tmp_path / "out.sarif").read_bytes())["runs"][0]["results"]
    location = result["locations"][0]["physicalLocation"]
    assert location["artifactLocation"] == {"uri": "a.jsonld"}
    assert (location["region"]["startLine"], location["region"]["startColumn"]) == (3, 12)


def test_the_pre_commit_hook(command, tmp_path):
    hook = dict(re.findall(r"(\w+): (.*)", (ROOT / ".pre-commit-hooks.yaml").read_text("utf-8")))
    program, *arguments = hook["entry"].split() + hook["args"].strip("[]").split(", ")
    assert program == "turbohtml-lexbor"
    files = {"a.html": "<p>No markup", "b.HTM": script(GOOD["Event"]), "c.jsonld": "{", "package.json": "{}"}
    for name, text in files.items():
        write(tmp_path / name, text.encode())
    *good, bad = [name for name in files if re.search(hook["files"], name)]
    assert command(*arguments, *good) == (0, "", "")
    status, out, _ = command(*arguments, *good, bad)
    assert (status, out.partition(":")[0]) == (4, "c.jsonld")
