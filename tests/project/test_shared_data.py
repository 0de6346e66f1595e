"""The public suites and the real pages."""

import base64
import json

import pytest

import turbohtml_lexbor as turbohtml
from tests.support import conformance, corpus, examples, fuzz
from turbohtml_lexbor._base.records import FORMATS

# This case keeps the colon in an assembled time zone, which three others drop.
KNOWN_FAILURES = {"Microformats": ["v2-unit/value/value-dt"]}
SIZES = {
    "Encoding": 82,
    "JSON-LD to RDF": 356,
    "JSON-LD in HTML": 16,
    "Microdata": 102,
    "Microdata to RDF": 81,
    "Microformats": 140,
    "RDFa, by query": 198,
    "RDFa, by graph": 195,
}


@pytest.mark.parametrize("title", conformance.JUDGES)
def test_conformance(shared, title):
    assert conformance.judge(title) == (SIZES[title], KNOWN_FAILURES.get(title, []))


def test_one_call_equals_parse_with_no_shortcuts(real_pages):
    for page in real_pages:
        with fuzz.shortcut_level("plain"):
            expected = turbohtml.parse(page.html).structured_data(page.url)
        assert turbohtml.extract.structured_data(page.html, page.url) == expected, page.name
        for name in FORMATS:
            value = json.loads(json.dumps(expected.to_dict()[name]))
            assert turbohtml.extract.structured_data(page.html, page.url, formats=[name]).to_dict()[name] == value


@pytest.mark.parametrize("part", range(8))
def test_shortcuts_give_the_same_trees_on_real_pages(real_pages, part):
    """Every page is read as bytes, and one in eight as text too. The parts let the cores share the work."""
    for page in real_pages[part::8]:
        fuzz.check_levels(page.html, limits=None)
        if part == 0:
            fuzz.check_levels(page.html.decode(errors="replace"), limits=None)


def test_shortcuts_on_the_suites(shared):
    pages = [case["html"] for name in ("microdata", "microformats", "rdfa") for case in corpus.suite(name)]
    pages += [case[key] for case in corpus.suite("schemaorg") for key in ("microdata", "rdfa", "jsonld") if case[key]]
    for html in [
        *map(str.encode, pages),
        *(base64.b64decode(case["bytes_base64"]) for case in corpus.suite("encoding")),
    ]:
        fuzz.check_page(html, limits=None)


@pytest.mark.unsanitized
@pytest.mark.parametrize(("syntax", "count"), [("rdfa", 182), ("microdata", 208)])
def test_every_difference_from_other_parsers_is_explained(shared, syntax, count):
    kinds = examples.differences(syntax)
    assert (kinds.total(), kinds["unexplained"]) == (count, 0)
