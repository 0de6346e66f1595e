"""The measure of the summaries, and a floor under their scores."""

import math
from types import SimpleNamespace

from tests.support import corpus, summary_scores
from tests.support.summary_scores import Field, fold_of, score
from turbohtml_lexbor import schema

# The weights were fitted on these pages, so these only catch a regression. Cross-validation gives the true scores.
FLOORS = {
    "title": 0.88, "published": 0.89, "authors": 0.74, "price": 0.88, "currency": 0.95, "availability": 0.87,
    "sku": 0.84, "brand": 0.88, "gtin": 0.9, "ingredients": 0.92, "total_time": 0.94,
}  # fmt: skip


def page(host, **labels):
    return corpus.Page(host, b"", f"https://{host}/", "web", labels)


def test_only_labelled_pages_count_and_text_compares_by_its_letters():
    answers = {"a.example": "“Ｒain”, at last", "b.example": "Snow", "c.example": None, "d.example": "Hail"}
    pages = [*(page(host, title="Rain at last") for host in list(answers)[:3]), page("d.example")]
    scores = score(pages, lambda _, each: SimpleNamespace(title=answers[each.name], confidence={"title": 0.95}))
    found = scores[Field("article", "title", "title")]
    low, high = found.interval()
    assert low < found.f1 == 2 / 5 < high
    assert found.band(0.9)[0] == 1 and math.isnan(found.band(0, 0.9)[2])


def test_authors_compare_as_a_set():
    assert summary_scores.comparable("authors", "Bo Ek; Ada") == summary_scores.comparable("authors", ["ada", "Bo Ek"])


def test_a_site_is_in_one_fold_under_all_its_domains():
    assert len({fold_of(page(host), 1000) for host in ("shop.kettle.co.uk", "kettle.de", "www.kettle.com")}) == 1


def test_f1_on_real_pages(real_pages):
    scores = score(real_pages, lambda kind, each: getattr(schema, kind)(each.html, base_url=each.url))
    assert len(scores) == len(summary_scores.FIELDS)
    assert {str(field): found.f1 for field, found in scores.items() if found.f1 < FLOORS[field.name]} == {}
