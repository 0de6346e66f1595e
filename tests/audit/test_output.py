"""Findings in a terminal, in a notebook, in SARIF, in a table and in a pickle."""

import io
import json
import pickle
import re
from html.parser import HTMLParser

import pytest

from tests.audit.support import script, thing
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


def test_findings_pickle_with_their_places_which_take_no_part_in_equality():
    findings = audit.check(script(thing("Bok")))
    [copy] = pickle.loads(pickle.dumps(findings))
    assert copy.to_dict() == findings[0].to_dict()
    assert audit.check("\n" + script(thing("Bok"))) == [copy]
