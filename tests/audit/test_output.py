"""Findings in a terminal, in a notebook, in SARIF, in a table and in a pickle."""

import gzip
import io
import json
import pickle
import re
from html.parser import HTMLParser

import pytest

from tests.audit.support import GOOD, Page, changed, script, thing
from turbohtml_lexbor import audit
from turbohtml_lexbor.audit import Finding

TEXTS = [
    "\x1b[2J\x07\x9b\u202e\u2028\r\nx:1:1: error",
    "<img src=x onerror=a()>",
    "[click](https://a.example) {0}",
    "\ud800",
]
FINDING = Finding("unknown-type", "error", "no such type", "json_ld", "Bok", None, 3, 10, '"@type": "Bok"', 10)


def findings_with(text):
    node = thing(text.replace(":", ""), **{text.replace(":", ""): 1}, datePublished=text)
    found = audit.check(f"{script(node)}<p itemscope itemtype=//schema.org/Book><b itemprop=url title='{text}'>a b")
    assert len(found) == 4
    return found


class Table(HTMLParser):
    def __init__(self, findings):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(findings._repr_html_().encode().decode().split("</style>", 1)[1])

    def handle_starttag(self, tag, attrs):
        assert tag in {"div", "span", "b", "br", "table", "thead", "tbody", "tr", "th", "td", "ul", "li"}
        assert set(dict(attrs)) <= {"class"}
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


def results_of(log):
    return json.loads(log)["runs"][0]["results"]


def test_a_line_reads_like_a_compiler_s():
    assert audit.finding_line("a.html", FINDING) == "a.html:3:10: error unknown-type: no such type"
    assert audit.finding_line("a.html", Finding("syntax", "warning", "odd", "rdfa")) == "a.html: warning syntax: odd"


@pytest.mark.parametrize("text", TEXTS)
def test_page_text_stays_text(text):
    findings = findings_with(text)
    assert all(audit.finding_line(text, found).isprintable() for found in findings)
    table = Table(findings)
    assert table.tags.count("tr") == 5
    assert table.text.isprintable()
    log = audit.to_sarif({"a.html": findings})
    assert log.isascii()
    for result in results_of(log):
        message = result["message"]["text"]
        assert message.isprintable()
        assert not re.search(r"(?<!\\)\]\(|[{}]", message.replace("{{", "").replace("}}", ""))


def test_the_table_has_the_source_line():
    findings = audit.check(script(thing("Bok")))
    assert '"@type": "Bok"}</script>' in Table(findings).text
    assert Table(findings[0]).text == Table(findings).text
    assert "none" in Table(audit.check(script(thing("Book")))).text


def test_a_long_table_keeps_the_errors_and_counts_the_rest():
    table = Table(audit.Findings([Finding("missing-recommended", "note", "more", "rdfa")] * 300 + [FINDING]))
    assert "no such type" in table.text
    assert "101 more not shown" in table.text


def test_an_excerpt_is_a_short_part_of_its_line():
    page = f"<p>{'日本' * 500}<b itemscope itemtype=//schema.org/Bok>{'語' * 500}"
    [found] = audit.check(page)
    start = found.column - found.excerpt_column
    assert found.column == 1004
    assert 30 < len(found.excerpt) <= 120
    assert page[start:].startswith(found.excerpt)


def test_a_sarif_log():
    log = json.loads(audit.to_sarif({"site/a.html": [FINDING], "b.html": []}))
    [run] = log["runs"]
    [result] = run["results"]
    assert (log["version"], run["columnKind"]) == ("2.1.0", "unicodeCodePoints")
    assert result["ruleId"] in [rule["id"] for rule in run["tool"]["driver"]["rules"]]
    assert (result["level"], result["message"]) == ("error", {"text": "no such type"})
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "site/a.html"},
        "region": {"startLine": 3, "startColumn": 10, "endLine": 3, "endColumn": 11},
        "contextRegion": {
            "startLine": 3,
            "startColumn": 1,
            "endLine": 3,
            "endColumn": 15,
            "snippet": {"text": '"@type": "Bok"'},
        },
    }
    assert run["invocations"][0]["executionSuccessful"]
    assert results_of(audit.to_sarif({})) == []


@pytest.mark.parametrize(
    ("page", "uri"),
    [
        ("my site/é#1.html", "my%20site/%C3%A9%231.html"),
        ("a:b.html", "a%3Ab.html"),
        ("https://a.example/b c?d[]=50%&e=%20#f#g", "https://a.example/b%20c?d%5B%5D=50%25&e=%20#f%23g"),
        ("http://[::1]:8000/", "http://[::1]:8000/"),
        ("\udcff.html", "%FF.html"),
    ],
)
def test_a_page_s_name_becomes_a_uri(page, uri):
    [result] = results_of(audit.to_sarif({page: [FINDING]}))
    assert result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == uri


def test_a_page_that_could_not_be_checked_is_in_the_log():
    file = io.StringIO()
    with audit.SarifWriter(file) as writer:
        writer.fail("a.html", "no such file")
        writer.close()
    [invocation] = json.loads(file.getvalue())["runs"][0]["invocations"]
    assert not invocation["executionSuccessful"]
    assert invocation["toolExecutionNotifications"][0]["message"] == {"text": "no such file"}


def test_findings_pickle_with_their_positions_which_take_no_part_in_equality():
    findings = audit.check(script(thing("Bok")))
    [copy] = pickle.loads(pickle.dumps(findings))
    assert copy.to_dict() == findings[0].to_dict()
    assert audit.check("\n" + script(thing("Bok"))) == [copy]


def test_a_sarif_log_has_what_github_requires():
    [run] = json.loads(audit.to_sarif({"a.html": [FINDING, Finding("no-markup", "note", "none", "html")]}))["runs"]
    for rule in run["tool"]["driver"]["rules"]:
        assert all(0 < len(rule[name]["text"]) <= 1024 for name in ("shortDescription", "fullDescription", "help"))
    for result in run["results"]:
        assert result["partialFingerprints"]["primaryLocationLineHash"]
        region = result["locations"][0]["physicalLocation"]["region"]
        assert region.keys() == {"startLine", "startColumn", "endLine", "endColumn"}


def test_a_context_is_more_than_its_region():
    [result] = results_of(
        audit.to_sarif({"a.jsonld": audit.check('{\n"@context": "https://schema.org", "name": "a"}')})
    )
    assert "contextRegion" not in result["locations"][0]["physicalLocation"]


def test_fingerprints_differ_within_a_page_and_survive_a_move():
    def fingerprints(page):
        results = results_of(audit.to_sarif({"a.html": audit.check(page)}))
        return [result["partialFingerprints"]["primaryLocationLineHash"] for result in results]

    page = script(thing("Bok"), thing("Bok"), thing("Flim"))
    assert len(set(fingerprints(page))) == 3
    assert fingerprints(f"<h1>Tea</h1>\n{page}") == fingerprints(page)


@pytest.mark.parametrize("limit", [{"max_results": 50}, {"max_bytes": 5000}])
def test_a_full_log_keeps_the_errors_and_says_what_it_left_out(limit):
    file = io.StringIO()
    with audit.SarifWriter(file, **limit) as writer:
        for number in range(500):
            writer.write(f"{number}.html", [Finding("no-markup", "note", str(number**9), "html")])
        writer.write("a.html", [FINDING])
    [run] = json.loads(file.getvalue())["runs"]
    assert 1 < len(run["results"]) == 501 - writer.omitted <= limit.get("max_results", 500)
    assert len(gzip.compress(file.getvalue().encode())) <= 5000
    assert run["results"][-1]["level"] == "error"
    assert f"{writer.omitted} least severe" in run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"]


def report_of(pages, file=None, **options):
    file = file or io.StringIO()
    with audit.TerminalReport(file, **{"width": 80, **options}) as report:
        for name, page in pages.items():
            report.write(name, audit.check(page))
    return file.getvalue()


def test_a_report_folds_a_cause_and_points_at_it():
    pages = {
        f"{number}.html": Page(changed(GOOD["Event"], ("startDate",), f"{number} March"), "json_ld").html
        for number in range(1, 6)
    }
    assert report_of({**pages, "good.html": script(GOOD["Event"], GOOD["Article"])}).splitlines() == [
        '1.html:8:16: error wrong-value: startDate "1 March" is not an ISO 8601 date, such as 2024-03-09 or '
        "2024-03-09T18:30:00+01:00",
        '    8 | "startDate": "1 March",',
        "      |              ^",
        "      = 5 times on 5 pages; also at 2.html:8:16, 3.html:8:16, 4.html:8:16, ...",
        "",
        "Checked 6 pages: 5 errors, from 1 cause.",
        "Rich results that pass: Article (1 page), Event (1 page)",
        "Rich results that fail: Event (5 pages)",
    ]


def test_a_report_keeps_causes_apart_and_ends_with_the_errors():
    report = report_of({"a.html": script(thing("Bok"), thing("Flim"), thing("Article", headline="Tea"))})
    assert [line.split(": ", 1)[1] for line in report.splitlines() if line.startswith("a.html")] == [
        "note missing-recommended: Article recommends author, dateModified, datePublished and image on this Article",
        'error unknown-type: "Bok" is not a schema.org type; did you mean "Book"?',
        'error unknown-type: "Flim" is not a schema.org type',
    ]
    assert report.endswith("Checked 1 page: 2 errors and 4 notes, from 3 causes.\nRich results that pass: Article\n")


def test_the_summary_counts_pages_that_could_not_be_read():
    report = audit.TerminalReport(io.StringIO())
    report.write("a.html", [])
    report.fail("b.html", "no such file")
    assert report.summary() == "Checked 1 page: nothing to report. 1 page could not be read.\n"


@pytest.mark.parametrize(("text", "columns"), [("日本", 4), ("e\u0301", 1), ("\t", 1), ("\x1b", 4)])
def test_the_caret_is_under_its_character(text, columns):
    source, caret = report_of({"a": f"<p>{text}<b itemscope itemtype=//schema.org/Bok>{'語' * 99}"}).split("\n")[1:3]
    assert caret.index("^") == len("    1 | <p>") + columns
    assert len(source) + source.count("語") < 80


@pytest.mark.parametrize("text", TEXTS)
def test_page_text_stays_text_in_a_report(text):
    file = io.TextIOWrapper(io.BytesIO(), "ascii", newline="")
    with audit.TerminalReport(file) as report:
        report.write(text, [*findings_with(text)] * 2)
    file.seek(0)
    lines = file.read().split("\n")
    assert all(line.isprintable() and not line.startswith("x:1:1") for line in lines)


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_colour_is_for_a_terminal_without_no_color(monkeypatch):
    pages = {"a.html": script(thing("Bok"), GOOD["Event"])}
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", "")
    coloured = report_of(pages, Terminal())
    assert coloured != re.sub(r"\x1b\[[\d;]+m", "", coloured) == report_of(pages)
    monkeypatch.setenv("NO_COLOR", "1")
    assert report_of(pages, Terminal()) == report_of(pages)
