"""What a property takes, and the members of its enumerations."""

import pytest

from turbohtml_lexbor._vocabulary.ranges import range_of
from turbohtml_lexbor._vocabulary.schemaorg import RANGES


def test_each_type_of_a_range_is_of_one_kind():
    for name, types in RANGES.items():
        found = range_of(name)
        assert sorted(found.data_types + found.enumerations + found.things) == sorted(types)
    assert range_of("gender").data_types + range_of("gender").enumerations == ("Text", "GenderType")


def test_members_are_those_of_closed_enumerations():
    assert range_of("gender").members == {"Female", "Male"}
    assert (range_of("specialty").enumerations, range_of("specialty").members) == (("Specialty",), set())


@pytest.mark.parametrize(
    ("name", "text", "member"),
    [
        ("availability", "http://www.schema.org/InStock/", "InStock"),
        ("availability", "out_of stock", "OutOfStock"),
        ("availability", "NewCondition", None),
        ("itemCondition", "used", "UsedCondition"),
        ("businessFunction", "http://purl.org/goodrelations/v1#Sell", "Sell"),
        ("name", "InStock", None),
    ],
)
def test_read_member(name, text, member):
    assert range_of(name).read_member(text) == member
