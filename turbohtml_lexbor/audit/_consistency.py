"""Find values that are each valid, but contradict one another or their own check digit."""

import re
from collections.abc import Callable
from datetime import timedelta

from .._values.dates import read_iso_date
from .._values.gtins import has_check_digit
from . import _literals
from ._collector import Collector
from ._markup import Resource, Statement
from ._messages import quoted

_LONGEST_VALUE = 40  # characters, past which a text is no date or number
_LARGEST_UTC_OFFSET = timedelta(hours=14)
_TIME_OF_DAY = re.compile(r"[T\s]\d", re.IGNORECASE)


def _is_earlier(end_text: str, start_text: str) -> bool:
    """Return whether one date is before another, whichever time of day or time zone they leave unsaid."""
    end, start = read_iso_date(end_text), read_iso_date(start_text)
    if end is None or start is None:
        return False
    gap = start.replace(tzinfo=None) - end.replace(tzinfo=None)
    if not (_TIME_OF_DAY.search(end_text) and _TIME_OF_DAY.search(start_text)):
        # A time in UTC may be on another day than the local one, which is what a plain date gives.
        if start.utcoffset() == timedelta(0):
            return gap >= timedelta(days=1) + _LARGEST_UTC_OFFSET
        return gap > _LARGEST_UTC_OFFSET if end.utcoffset() == timedelta(0) else end.date() < start.date()
    return end < start if (end.tzinfo is None) == (start.tzinfo is None) else gap > _LARGEST_UTC_OFFSET


def _is_less(high: str, low: str) -> bool:
    return not (_literals.number(high) or _literals.number(low)) and float(high) < float(low)


# For the property that ends a range: those that can start it, the test that it fails, and the word for that.
_RANGES: dict[str, tuple[tuple[str, ...], Callable[[str, str], bool], str]] = {
    "endDate": (("startDate",), _is_earlier, "before"),
    "endTime": (("startTime",), _is_earlier, "before"),
    "validThrough": (("validFrom", "datePosted"), _is_earlier, "before"),
    "priceValidUntil": (("validFrom",), _is_earlier, "before"),
    "availabilityEnds": (("availabilityStarts",), _is_earlier, "before"),
    "deathDate": (("birthDate",), _is_earlier, "before"),
    "endOffset": (("startOffset",), _is_less, "before"),
    "highPrice": (("lowPrice",), _is_less, "below"),
    "maxPrice": (("minPrice",), _is_less, "below"),
    "maxValue": (("minValue",), _is_less, "below"),
}
_GTINS = frozenset(["gtin", "gtin8", "gtin12", "gtin13", "gtin14"])
_CHECKED = frozenset([*_RANGES, *_GTINS, "itemListElement"])


def check_consistency(collector: Collector) -> None:
    for node in collector.markup.resources:
        if _CHECKED.isdisjoint(node.values):
            continue
        for name in node.values:
            if name in _RANGES:
                _check_range(collector, node, name)
            elif name in _GTINS:
                _check_gtins(collector, node.values[name])
            elif name == "itemListElement":
                _check_positions(collector, node.values[name])


def _only_value(node: Resource, name: str) -> Statement | None:
    """Return a property's statement if the property has one short value, however often that is repeated."""
    statements = node.values.get(name)
    if not statements or len(statements[0].text) > _LONGEST_VALUE:
        return None
    return statements[0] if all(statement.text == statements[0].text for statement in statements) else None


def _check_range(collector: Collector, node: Resource, name: str) -> None:
    start_names, is_reversed, word = _RANGES[name]
    end = _only_value(node, name)
    for start_name in start_names:
        start = _only_value(node, start_name)
        if end and start and is_reversed(end.text, start.text):
            message = f"{name} {quoted(end.text)} is {word} {start_name} {quoted(start.text)}"
            collector.on_value(end, "inconsistent", "error", message)


def _check_gtins(collector: Collector, statements: list[Statement]) -> None:
    for statement in statements:
        text = statement.text
        if len(text) in (8, 12, 13, 14) and text.isascii() and text.isdigit() and not has_check_digit(text):
            right = next(digit for digit in "0123456789" if has_check_digit(text[:-1] + digit))
            message = f"{statement.name} {quoted(text)} has a wrong digit: its check digit should be {right}"
            collector.on_value(statement, "wrong-value", "warning", message)


def _check_positions(collector: Collector, elements: list[Statement]) -> None:
    """Report the first item of a list that has the position of a different, earlier one."""
    items: dict[str, Resource] = {}
    for item in dict.fromkeys([element.node for element in elements if element.node]):
        if "position" in item.values:
            position = item.values["position"][0]
            earlier = items.setdefault(position.text, item)
            # A list that the page gives twice under one id has each of its items twice.
            if earlier is not item and _label(earlier) != _label(item):
                message = f"position {quoted(position.text)} is also that of an earlier item of this list"
                collector.on_value(position, "inconsistent", "warning", message)
                return


def _label(item: Resource) -> list[str]:
    """Return the texts that tell a list's item from the others."""
    inner = item.values["item"][0].node if "item" in item.values else None
    nodes = [item, inner] if inner else [item]
    return [
        node.values[name][0].text for node in nodes for name in ("name", "url", "item", "text") if name in node.values
    ]
