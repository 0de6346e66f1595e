"""Small pages modelled on public bug reports against metadata parsers. The expected values are model-labelled."""

from pathlib import Path

import pytest

import turbohtml_lexbor as turbohtml
from tests.support.corpus import json_lines

CASES = json_lines(Path(__file__).with_name("field-faults.jsonl"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_field_fault(case):
    data = turbohtml.parse(case["html"]).structured_data(case["base_url"])
    assert data.to_dict()[case["format"]] == case["expected"]
    assert turbohtml.extract.structured_data(case["html"].encode(), case["base_url"]) == data
