"""Google's rules on values. Each returns a severity and the rest of a sentence that starts with a feature's name."""

import re
from datetime import date, timedelta

from .._vocabulary.schemaorg import local_name
from ._finding import Severity
from ._literals import NUMBER
from ._markup import Resource, Statement
from ._messages import listed, quoted
from ._types import type_of

Verdict = tuple[Severity, str] | None

REVIEWABLE = """Book Course CreativeWorkSeason CreativeWorkSeries Episode Event Game HowTo LocalBusiness MediaObject
    Movie MusicPlaylist MusicRecording Organization Product Recipe SoftwareApplication""".split()
_AVAILABILITIES = """BackOrder Discontinued InStock InStoreOnly LimitedAvailability OnlineOnly OutOfStock PreOrder
    PreSale SoldOut""".split()
_CONDITIONS = ["NewCondition", "RefurbishedCondition", "UsedCondition"]
_SCALE = ("worstRating", "bestRating")
_SHORT = 100  # characters, which a reviewer's name and a price range must stay under
_DESCRIPTION_LENGTHS = range(50, 5001)
_GTIN_LENGTHS = {"gtin": (8, 12, 13, 14), "gtin8": (8,), "gtin12": (12,), "gtin13": (13,), "gtin14": (14,)}

_RATING = re.compile(rf"({NUMBER.pattern})(?: ?(%)| ?/ ?({NUMBER.pattern}))?", re.ASCII)


def number_in(node: Resource, name: str) -> float | None:
    """Return a property's first value if it is a plain number. A long one is not read, since many may ask for it."""
    found = node.values.get(name)
    return float(found[0].text) if found and len(found[0].text) < _SHORT and NUMBER.fullmatch(found[0].text) else None


def rating(statement: Statement) -> Verdict:
    found = _RATING.fullmatch(statement.text)
    if not found:
        wanted = "a number, a fraction or a percentage, with a dot for decimals"
        return "error", f"needs {wanted}, not {quoted(statement.text)}"
    if found[2] or found[3]:
        worst, best = 0.0, float(found[3] or 100)
    else:
        stated = [number_in(statement.subject, name) for name in _SCALE]
        if any(end is None and name in statement.subject.values for name, end in zip(_SCALE, stated, strict=True)):
            return None  # the scale is at fault
        worst, best = 1.0 if stated[0] is None else stated[0], 5.0 if stated[1] is None else stated[1]
    if min(worst, best) <= float(found[1]) <= max(worst, best):
        return None
    return "error", f"needs a ratingValue on its scale, from {worst:g} to {best:g}, not {quoted(statement.text)}"


def end_of_scale(statement: Statement) -> Verdict:
    if NUMBER.fullmatch(statement.text):
        return None
    return "error", f"needs a number for {statement.name}, with a dot for decimals, not {quoted(statement.text)}"


def reviewer(statement: Statement) -> Verdict:
    names = statement.node.values.get("name") if statement.node else [statement]
    if names and len(names[0].text) >= _SHORT:
        return "error", f"needs an author's name of under {_SHORT} characters, not {len(names[0].text):,}"
    return None


def reviewable(statement: Statement) -> Verdict:
    item = statement.node if statement.name == "itemReviewed" else statement.subject
    if item is None or item.type_set.is_open or not item.type_set.ancestors.isdisjoint(REVIEWABLE):
        return None
    return "warning", f"is not shown for {type_of(item)}, only for such types as Product, Recipe, Book or LocalBusiness"


def pros_and_cons(statement: Statement) -> Verdict:
    """Report too few notes once, on the first of a review's lists."""
    sides = [statement.subject.values.get(name, []) for name in ("positiveNotes", "negativeNotes")]
    notes = sides[0][:2] + sides[1][:2]
    count = sum(len(each.node.values.get("itemListElement", [each])) if each.node else 1 for each in notes)
    if count < 2 and statement is notes[0]:
        return "warning", "needs at least two statements across positiveNotes and negativeNotes"
    return None


def availability(statement: Statement) -> Verdict:
    return _one_of(statement, _AVAILABILITIES)


def condition(statement: Statement) -> Verdict:
    return _one_of(statement, _CONDITIONS)


def above_zero(statement: Statement) -> Verdict:
    if NUMBER.fullmatch(statement.text) and float(statement.text) <= 0:
        return "warning", f"needs a price above zero, not {quoted(statement.text)}"
    return None


def not_past(statement: Statement) -> Verdict:
    """Give only a note, since this depends on the day of the check. Yesterday is still today in some time zone."""
    day = statement.text[:10]
    if day[4:5] == day[7:8] == "-" and day < (date.today() - timedelta(days=1)).isoformat():
        return "note", f"may be hidden, as priceValidUntil {quoted(statement.text)} is past"
    return None


def sku(statement: Statement) -> Verdict:
    if statement.text != statement.subject.values["sku"][0].text:
        return "warning", f"takes one sku, and {quoted(statement.text)} is another"
    if len(statement.text.split(None, 1)) > 1:
        return "warning", f"needs a sku without whitespace, not {quoted(statement.text)}"
    return None


def gtin(statement: Statement) -> Verdict:
    text, lengths = statement.text, _GTIN_LENGTHS[statement.name]
    is_gtin = text.isascii() and text.isdigit() and len(text) in _GTIN_LENGTHS["gtin"]
    # Leading zeros do not change a GTIN, so a shorter kind fits in the property of a longer.
    if is_gtin and len(text.lstrip("0")) <= max(lengths):
        return None
    return "warning", f"needs a {statement.name} of {listed([*map(str, lengths)])} digits, not {quoted(text)}"


def short(statement: Statement) -> Verdict:
    if len(statement.text) >= _SHORT:
        return "warning", f"needs a {statement.name} of under {_SHORT} characters, not {len(statement.text):,}"
    return None


def dataset_description(statement: Statement) -> Verdict:
    if statement.node is None and len(statement.text) not in _DESCRIPTION_LENGTHS:
        lengths = f"{_DESCRIPTION_LENGTHS[0]} to {_DESCRIPTION_LENGTHS[-1]:,}"
        return "error", f"needs a description of {lengths} characters, not {len(statement.text):,}"
    return None


def like_the_first(statement: Statement) -> Verdict:
    """Check that the item of a list's element has the type of the first element's item."""
    element = statement.subject.values["^itemListElement"][0].subject.values["itemListElement"][0].node
    first = element.values["item"][0].node if element and "item" in element.values else None
    item = statement.node
    if not (first and item) or first.type_set.is_open or item.type_set.is_open:
        return None
    if type_of(first) in item.type_set.ancestors or type_of(item) in first.type_set.ancestors:
        return None
    return "warning", f"needs items of one type, not {type_of(first)} and {type_of(item)}"


def without_xpath(statement: Statement) -> Verdict:
    values = statement.subject.values
    if ("xpath" in values or "xPath" in values) and statement is values["cssSelector"][0]:
        return "error", "takes cssSelector or xpath, not both"
    return None


def _one_of(statement: Statement, members: list[str]) -> Verdict:
    if local_name(statement.text) in members or not statement.text:
        return None
    return "warning", f"does not take the {statement.name} {quoted(statement.text)}, only {listed(members)}"
