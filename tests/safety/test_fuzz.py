"""The fuzz target without the fuzzer: its seeds, what it has found, and arbitrary bytes."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import fuzz

FINDINGS = {
    "a text token with no start": b"\0<!DOCTYPE html> x<p>",
    "a gb18030 error between pieces": b"\7\t<p>\xb0\xa1" + b"a" * 55 + b"\x81\x30\xb0\xa1" * 2 + b"x",
    "a bad selector that lexbor frees wrongly": b"\10b ~ :has(:lexbor-contains(+ #f g):nth-child(3 of1 :is(i))\n<a>",
}


def test_seeds():
    seeds = list(fuzz.seeds())
    assert {seed[0] for seed in seeds} == {0, *range(5, len(fuzz.CHECKS))}
    for seed in seeds:
        fuzz.check(seed)


@pytest.mark.parametrize("name", FINDINGS)
def test_findings(name):
    fuzz.check(FINDINGS[name])


@given(
    st.integers(0, len(fuzz.CHECKS) - 1),
    st.lists(st.binary(max_size=6) | st.sampled_from(fuzz.WORDS).map(str.encode), max_size=40),
)
def test_any_bytes_give_a_result_or_a_documented_error(check, parts):
    fuzz.check(bytes([check]) + b" ".join(parts))
