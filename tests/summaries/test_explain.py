"""Confidence, `explain`, and the conflicts that the checker reports."""

import json
import math
import pickle
from decimal import Decimal

import pytest

import turbohtml_lexbor as turbohtml
from tests.support.markup import ld, meta
from turbohtml_lexbor._summaries.pool import BASE_RATE, Pool, Scale
from turbohtml_lexbor._summaries.product.conflicts import find_conflicts

OFFER = {"@type": "Offer", "price": "60.00", "priceCurrency": "EUR", "availability": "InStock"}
BLOCK = json.dumps({"@type": "Product", "name": "Stool", "offers": OFFER}, indent=1)
DECLARED = f'<script type="application/ld+json">\n{BLOCK}\n</script>\n<h1>Stool</h1>\n'
PAGE = f'{DECLARED}<p class="price">Was <del>80,00 €</del>\n<b>60,00 €</b></p>\n<p>Delivery: 4,90 €</p>'


def test_every_candidate_has_its_position_excerpt_and_reasons():
    page = turbohtml.parse(PAGE)
    best, *others = candidates = page.explain("product", "price")
    assert isinstance(candidates, turbohtml.RecordList) and "<table" in candidates._repr_html_()
    assert (best.value, best.confidence, best.sources) == (60, page.product().confidence["price"], ["json_ld", "html"])
    assert (best.line, best.column, best.excerpt) == (7, 3, "price: 60.00")
    assert best.reasons["is the price of the product's offer"] > 0
    former = next(each for each in others if each.value == 80)
    assert (former.line, former.column) == (14, 22) and "Was 80,00 €" in former.excerpt
    assert former.reasons["struck through or labelled as a former price"] < 0
    assert {each.value for each in others} == {80, Decimal("4.90")}
    assert pickle.loads(pickle.dumps(candidates)) == candidates and json.dumps(best.to_dict())


def test_the_reasons_add_up_to_the_confidence():
    (only,) = turbohtml.parse(meta(("og:type", "article"), ("DC.date", "2024-03-09"))).explain("article", "published")
    assert only.confidence == pytest.approx(1 / (1 + math.exp(-sum(only.reasons.values()))), abs=0.002)
    assert only.excerpt == '<meta name="DC.date" content="2024-03-09">'


def test_a_search_that_stopped_early_still_lists_the_others():
    story = ld({"@type": "Article", "datePublished": "2024-03-09"}) + meta(("article:published_time", "2024-03-09"))
    found = turbohtml.parse(f"{story}<h1>Rain</h1><p>2 May 2020</p>").explain("article", "published")
    assert [str(each.value.date()) for each in found] == ["2024-03-09", "2020-05-02"]


def test_a_selector_is_the_only_candidate_and_is_not_ranked():
    page, selectors = turbohtml.parse(PAGE), {"price": "del"}
    (only,) = page.explain("product", "price", selectors=selectors)
    assert (only.value, only.sources, only.line) == (80, ["selector"], 14)
    assert "price" not in page.product(selectors=selectors).confidence


def test_nothing_to_explain():
    assert turbohtml.parse("").explain("article", "authors") == []


@pytest.mark.parametrize(
    ("kind", "field", "message"),
    [("product", "prise", "those are name, price"), ("product", "image", "not a ranked"), ("event", "name", "kind")],
)
def test_a_field_that_is_not_ranked_is_refused(kind, field, message):
    with pytest.raises(ValueError, match=message):
        turbohtml.parse(PAGE).explain(kind, field)


def test_the_first_candidate_is_the_answer_in_any_order_of_calls(real_pages):
    for real in real_pages[::9]:
        page = turbohtml.parse(real.html, real.url)
        for kind in ("recipe", "product", "article"):
            record = getattr(page, kind)()
            for field, confidence in record.confidence.items() if record else ():
                candidates = page.explain(kind, field)
                chances = [each.confidence for each in candidates]
                assert (candidates[0].value, chances[0]) == (getattr(record, field), confidence), (real.name, field)
                assert chances == sorted(chances, reverse=True) and sum(chances) <= 1
            again = getattr(page, kind)()
            assert (again and again.to_dict()) == (record and record.to_dict())


def test_features_add_up_but_only_the_best_occurrence_counts():
    pool = Pool()
    pool.add("a", "a", "html", None, ["one"], ["bad"])
    pool.add("a", "a", "html", None, ["one", "two"], ["good"])
    pool.add("b", "b", "html", None, ["unknown"])
    total = 1 + math.exp(2) + math.exp(-1)
    weights = {BASE_RATE: -100, "one": 100, "two": 150, "bad": -900, "good": 50}
    assert pool.probabilities(weights) == pytest.approx([math.exp(2) / total, math.exp(-1) / total], abs=1e-6)
    assert pool.probabilities({"one": 90000})[0] == pytest.approx(1)


def test_a_scale_names_its_ranges():
    assert list(map(Scale("{} words", 1, 4), (0, 3.5, 4))) == ["0 words", "1 to 3 words", "4 or more words"]


@pytest.mark.parametrize(
    ("shown", "conflicts"),
    [
        ("<p class=price>45,00 €</p><button>Kaufen</button>", [("price", 60, 45, "json_ld", 7, 3)]),
        (
            "<p class=price>60,00 €</p><p class=stock>Sold out</p>",
            [("availability", "InStock", "OutOfStock", "json_ld", 9, 3)],
        ),
        ("<p class=price>60,00 €</p><p>In stock</p><button>Kaufen</button>", []),
        ("<p class=price>£45.00</p><button>Buy</button>", []),
        ("<p>Delivery: 4,90 €</p>", []),
    ],
)
def test_conflicts_with_the_visible_page(shown, conflicts):
    assert find_conflicts(DECLARED + shown) == conflicts
