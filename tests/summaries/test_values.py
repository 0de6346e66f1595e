"""Prices, dates, durations and text, read through the public functions."""

import json
from datetime import timedelta
from decimal import Decimal

import pytest

from turbohtml_lexbor import schema


def page(type, lang="", **properties):
    data = json.dumps({"@type": type, "name": "A thing", **properties}).replace("</", "<\\/")
    return f'<html lang="{lang}"><script type="application/ld+json">{data}</script>'


@pytest.mark.parametrize(
    ("written", "price", "currency"),
    [
        ("1.250,00 €", "1250.00", "EUR"), ("$1,250.00", "1250.00", None), ("1 250,50 zł", "1250.50", "PLN"),
        ("1\u202f250,50\xa0€", "1250.50", "EUR"), ("CHF 1'250.50", "1250.50", "CHF"), ("£.99", "0.99", "GBP"),
        ("₹1,23,456", "123456", "INR"), ("Rs.1,299", "1299", None), ("R$ 12,5", "12.5", "BRL"), ("206,-", "206", None),
        ("1.250 €", "1250", "EUR"), ("1,250", "1250", None), ("1.250", "1.250", None), ("0,250", "0.250", None),
        ("1.250.000", "1250000", None), ("１２００円", "1200", "JPY"), ("KWD 1.250", "1.250", "KWD"), ("0", "0", None),
        (19.99, "19.99", None), (1.255, "1.255", None), (20, "20", None), ({"@value": "5"}, "5", None),
    ],
)  # fmt: skip
def test_price(written, price, currency):
    product = schema.product(page("Product", offers={"price": written}))
    assert (str(product.price), product.currency) == (price, currency)


@pytest.mark.parametrize(
    "written",
    [
        "", "Call us", "10 - 20", "-5", "$-5", -5, "20%", "1e1", "1e999999", "NaN", "1.2.3", "12,34,5", "1.5k", "12²",
        "9" * 50, 1e300, float("nan"), float("inf"), True, None, [], {},
    ],
)  # fmt: skip
def test_unreadable_price(written):
    product = schema.product(page("Product", offers={"price": written}))
    assert product.price is None
    assert "price" not in product.sources


@pytest.mark.parametrize(("written", "price"), [("19.990", "19990"), (19.995, "19.995")])
def test_a_currency_without_cents_settles_a_point_in_text(written, price):
    assert schema.product(page("Product", offers={"price": written, "priceCurrency": "clp"})).price == Decimal(price)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("2024-03-09", "2024-03-09T00:00:00"),
        ("2024-03-09T10:20:30Z", "2024-03-09T10:20:30+00:00"),
        ("2024-03-09T10:20:30.123456789+0530", "2024-03-09T10:20:30.123456+05:30"),
        ("2024-03-09 10:20:30 -0500", "2024-03-09T10:20:30-05:00"),
        ("2024-03-09T10:20+01", "2024-03-09T10:20:00+01:00"),
        ("2024-03-09-05:00", "2024-03-09T00:00:00"),
        ("2024/3/9", "2024-03-09T00:00:00"),
        ("20240309", "2024-03-09T00:00:00"),
        ("20240309T102030Z", "2024-03-09T10:20:30+00:00"),
        ("Sat, 09 Mar 2024 10:20:30 GMT", "2024-03-09T10:20:30+00:00"),
        ("Sat Mar 09 10:20:30 EST 2024", "2024-03-09T10:20:30-05:00"),
        ("March 9th, 2024 at 1:05 p.m.", "2024-03-09T13:05:00"),
        ("Mar. 9, 2024 12:05 AM", "2024-03-09T00:05:00"),
        ("9. März 2024, 10:20 Uhr", "2024-03-09T10:20:00"),
        ("1er août 2024 à 10h20", "2024-08-01T10:20:00"),
        ("9 de marzo de 2024", "2024-03-09T00:00:00"),
        ("2024年3月9日", "2024-03-09T00:00:00"),
        ("09.03.2024", "2024-03-09T00:00:00"),
        ("25/03/2024", "2024-03-25T00:00:00"),
        ("03/25/2024", "2024-03-25T00:00:00"),
        (1709979630, "2024-03-09T10:20:30+00:00"),
        ("1709979630000", "2024-03-09T10:20:30+00:00"),
    ],
)
def test_date(written, expected):
    assert schema.article(page("Article", datePublished=written)).published.isoformat() == expected


@pytest.mark.parametrize(
    "written",
    [
        "yesterday", "2024", "March 2024", "2024-02-30", "2024-13-01", "0000-00-00", "0001-01-01T00:00:00",
        "1970-01-01T00:00:00Z", "2024-03-09T25:00", "2024-03-09T10:00+99:00", "01/02/2024", "9" * 500, {"a": 1},
    ],
)  # fmt: skip
def test_unreadable_date(written):
    assert schema.article(page("Article", datePublished=written)).published is None


@pytest.mark.parametrize(("lang", "month"), [("en-US", 1), ("en_GB", 2), ("fr", 2), ("pt-BR", 2), ("en", None)])
def test_the_language_settles_day_and_month(lang, month):
    published = schema.article(page("Article", lang, datePublished="01/02/2024")).published
    assert (published and published.month) == month


@pytest.mark.parametrize(
    ("written", "minutes"),
    [
        ("PT1H30M", 90), ("P0Y0M0DT0H35M0.000S", 35), ("P1DT2H", 1560), ("PT1.5H", 90), ("PT5400S", 90), ("pt20m", 20),
        ("1 hr 30 mins", 90), ("1 hour and 5 minutes", 65), ("1½ hours", 90), ("1 1/2 hours", 90), ("1h30", 90),
        ("ca. 1 Std. 10 Min.", 70), ("1:30", 90), ("00:45:00", 45), ("45", 45), (45, 45), ("1時間30分", 90),
        ({"@type": "Duration", "value": "PT5M"}, 5),
    ],
)  # fmt: skip
def test_duration(written, minutes):
    assert schema.recipe(page("Recipe", totalTime=written)).total_time == timedelta(minutes=minutes)


@pytest.mark.parametrize(
    "written",
    [
        "overnight",
        "PT",
        "P1M",
        "P1Y",
        "PT0M",
        "PT-5M",
        "-5",
        "20-30 min",
        "20 to 30 min",
        "4 servings",
        "P99999999999D",
    ],
)
def test_unreadable_duration(written):
    assert schema.recipe(page("Recipe", totalTime=written)).total_time is None


@pytest.mark.parametrize(
    ("rating", "count", "expected"),
    [
        ("4,5", "1,204", (4.5, 1204)),
        ("4.5/5", "(38 reviews)", (4.5, 38)),
        (0, 0, (None, 0)),
        ("1e9", "1.2k", (None, None)),
    ],
)
def test_rating(rating, count, expected):
    product = schema.product(page("Product", aggregateRating={"ratingValue": rating, "reviewCount": count}))
    assert (product.rating, product.review_count) == expected


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("  Salt &amp;amp;\n pepper&nbsp;mill ", "Salt & pepper mill"),
        ("<p>One</p><p>t<b>w</b>o<br>three</p>", "One two three"),
        ("&lt;p&gt;Escaped&lt;/p&gt;", "Escaped"),
        ("The &lt;div&gt; element", "The <div> element"),
        ("List<T> where 1 < 2 > 0", "List<T> where 1 < 2 > 0"),
        ("a<style>p {}</style><!-- note -->b", "ab"),
        ("?a=1&copy=2", "?a=1&copy=2"),
        ("so\xadft\u200b\ud800", "soft"),
    ],
)
def test_text_is_clean(written, text):
    assert schema.entities(page("Thing", description=written))[0].text("description") == text
