"""Small pages modelled on public bug reports about prices, dates, authors and previews. The labels are a model's."""

from decimal import Decimal

import pytest

from tests.support.summary_examples import CASES
from turbohtml_lexbor import schema


@pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])
def test_case(case):
    record = getattr(schema, case["call"])(case["html"], base_url=case["base_url"])
    found, expected = record and record.to_dict()[case["field"]], case["expected"]
    if case["field"] == "price" and found and expected:
        found, expected = Decimal(found), Decimal(expected)
    assert found == expected
