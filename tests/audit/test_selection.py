"""Which findings are reported: `severity`, `ignore` and the baseline. Also which rich results pass."""

import json
import pickle
import shutil
import unicodedata

import pytest

import turbohtml_lexbor as turbohtml
from tests.audit.support import GOOD, changed, script, thing
from turbohtml_lexbor import audit
from turbohtml_lexbor.audit._features import rich_result_properties

PAGE = script(thing("Book", nmae="Tea", flightNumber="1", datePublished="soon"), thing("Article", url="a b"))
TYPO = thing("Book", nmae="Tea")


def names(findings):
    return [found.property for found in findings if found.code != "missing-recommended"]


@pytest.mark.parametrize("check", [audit.check, lambda page, **options: turbohtml.parse(page).check(**options)])
def test_severity_is_the_least_that_is_reported(check):
    for index, severity in enumerate(audit.SEVERITIES):
        expected = [found for found in check(PAGE) if found.severity in audit.SEVERITIES[: index + 1]]
        assert check(PAGE, severity=severity) == expected
        assert expected[0].severity == "error" and severity in {found.severity for found in expected}
    assert names(check(PAGE, ignore=["wrong-value"])) == ["nmae", "flightNumber"]


@pytest.mark.parametrize(
    ("ignore", "left"),
    [
        ("wrong-value", "nmae flightNumber"),
        (["wrong-value:url", "unknown-property:url"], "nmae flightNumber datePublished"),
        (["wrong-value:Book"], "nmae flightNumber url"),
        (["wrong-value:Article.url", "wrong-value:Article.datePublished"], "nmae flightNumber datePublished"),
        (iter(["unknown-property", "misplaced-property"]), "datePublished url"),
    ],
)
def test_ignore(ignore, left):
    assert names(audit.check(PAGE, ignore=ignore)) == left.split()


def test_ignore_takes_a_name_with_a_colon():
    assert audit.check('<meta property="og:image" content="a.jpg">', ignore=["link-preview:og:image"]) == []


@pytest.mark.parametrize(
    ("options", "error", "said"),
    [
        ({"severity": "fatal"}, ValueError, "error, warning or note"),
        ({"severity": 2}, TypeError, "severity"),
        ({"ignore": ["wrong_values:price"]}, ValueError, 'did you mean "wrong-value"'),
        ({"ignore": ["price"]}, ValueError, "the codes are syntax, "),
        ({"ignore": [1]}, TypeError, "ignore"),
        ({"ignore": 1}, TypeError, "ignore"),
    ],
)
def test_a_wrong_selection(options, error, said):
    with pytest.raises(error, match=said):
        audit.check(PAGE, **options)


@pytest.mark.parametrize("feature", GOOD)
def test_a_good_page_passes(feature):
    results = audit.check(script(GOOD[feature])).rich_results
    assert feature in results and all(results.values())


@pytest.mark.parametrize(
    ("path", "value", "failed"),
    [
        (("sku",), None, set()),
        (("image",), None, {"Merchant listing"}),
        (("offers", "price"), 0, {"Merchant listing"}),
        (("offers", "price"), "call", {"Merchant listing", "Product snippet"}),
        (("offers", "url"), "a b", set()),
        (("aggregateRating", "ratingValue"), 9, {"Review snippet"}),
    ],
)
def test_a_rich_result_fails_whatever_is_reported(path, value, failed):
    page = script(changed(GOOD["Merchant listing"], path, value))
    findings = audit.check(page, severity="error", ignore=["wrong-value"])
    assert {name for name, passes in findings.rich_results.items() if not passes} == failed
    assert pickle.loads(pickle.dumps(findings)).rich_results == findings.rich_results


def test_a_block_that_is_not_json_gives_no_rich_result():
    page = script(GOOD["Event"]).replace("}</script>", ",}</script>") + script(GOOD["Article"])
    assert audit.check(page).rich_results == {"Event": False, "Article": True}


def test_the_properties_that_the_rules_name():
    required, recommended = rich_result_properties("MusicEvent")
    assert required == ("name", "startDate", "location", "location.address")
    assert {"location.name", "offers.price"} <= set(recommended)
    assert rich_result_properties("Mountain") == ((), ())


def new_messages(tmp_path, before, after):
    baseline = audit.Baseline(tmp_path / "baseline.json")
    baseline.add("a.html", audit.check(before))
    baseline.write()
    return [
        found.message for found in audit.Baseline.read(tmp_path / "baseline.json").new("a.html", audit.check(after))
    ]


def events(count):
    return script(*[changed(GOOD["Event"], ("image",))] * count)


BROKEN = '<script type="application/ld+json">{"@type": "Book" "name"}</script>'


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (PAGE, f"<h1>Tea</h1>\n\n  {PAGE}"),
        (PAGE, "\r\n".join(reversed(PAGE.split("\n"))).replace(", ", ",\n  ")),
        (BROKEN, script(thing("Book")) + BROKEN.replace("{", "{\n   ")),
        (script(TYPO, TYPO), script(TYPO)),
        (events(3), events(1)),
        (script(thing("Offer", price="9,50")), script(thing("Offer", price="11,00"))),
        (script(thing("Bök \ud800")), script(thing("Bök \ud800"))),
    ],
)
def test_a_finding_that_moved_is_not_new(tmp_path, before, after):
    assert audit.check(after)
    assert new_messages(tmp_path, before, after) == []


@pytest.mark.parametrize(
    ("before", "after", "said"),
    [
        (script(TYPO), script(TYPO, TYPO), '"nmae"'),
        (script(TYPO), script(thing("Book", tilte="Tea")), '"tilte"'),
        (script(TYPO), script(thing("Movie", nmae="Tea")), '"nmae"'),
        (events(2), events(3), "and 2 more"),
        (
            script(thing("Offer", price="9,50")),
            script(thing("Offer", price="1,00"), thing("Offer", price="9,50")),
            "1,00",
        ),
    ],
)
def test_a_further_finding_is_new(tmp_path, before, after, said):
    [message] = new_messages(tmp_path, before, after)
    assert said in message


def test_a_baseline_is_the_same_on_every_machine(tmp_path, monkeypatch):
    findings, name = audit.check(PAGE), "site/é.html"
    spellings = [
        name,
        f"./{name}",
        name.replace("/", "\\"),
        unicodedata.normalize("NFD", name),
        tmp_path / "one" / name,
    ]
    (tmp_path / "one" / "site").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "one")
    texts = set()
    for spelling in spellings:
        baseline = audit.Baseline("baseline.json")
        baseline.add(spelling, findings)
        baseline.add(spelling, findings)
        baseline.write()
        texts.add((tmp_path / "one" / "baseline.json").read_bytes())
    [text] = texts
    assert list(json.loads(text)["pages"]) == [name]
    assert len(baseline) == len(findings)

    shutil.copytree(tmp_path / "one", tmp_path / "two")
    monkeypatch.chdir(tmp_path / "two" / "site")
    baseline = audit.Baseline.read("../baseline.json")
    assert baseline.new("é.html", findings) == baseline.new(tmp_path / "two" / name, findings) == []
    assert baseline.new(name, findings) == baseline.new("https://example.com/é.html", findings) == findings
    assert baseline.new("é.html", findings).rich_results == {"Article": True}


def test_a_baseline_that_is_kept_apart_from_the_site(tmp_path, monkeypatch):
    findings, baseline = audit.check(PAGE), audit.Baseline(tmp_path / "baseline.json")
    for folder in ("one", "two"):
        (tmp_path / folder).mkdir()
    monkeypatch.chdir(tmp_path / "one")
    baseline.add("site/a.html", findings)
    baseline.write()
    monkeypatch.chdir(tmp_path / "two")
    assert audit.Baseline.read(tmp_path / "baseline.json").new("site/a.html", findings) == []


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "not valid JSON"),
        ("<<<<<<< HEAD\n{}", "not valid JSON"),
        ('{"version": "2.1.0", "runs": []}', "not a baseline"),
        ('{"version": 1, "pages": {"a.html": ["syntax"]}}', "not a baseline"),
        ('{"version": 2}', "later release"),
    ],
)
def test_a_file_that_is_no_baseline(tmp_path, text, said):
    (tmp_path / "baseline.json").write_text(text)
    with pytest.raises(ValueError, match=said):
        audit.Baseline.read(tmp_path / "baseline.json")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_baseline_that_an_editor_saved_again(tmp_path, encoding):
    path = tmp_path / "baseline.json"
    new_messages(tmp_path, PAGE, PAGE)
    path.write_bytes(path.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    assert audit.Baseline.read(path).new("a.html", audit.check(PAGE)) == []
