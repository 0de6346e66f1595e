"""Members of schema.org's enumerations, as pages spell them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import get_args

from ..._entities import Node
from ..._values.text import folded, words
from .. import lexicon
from ..records import Availability, Condition
from ..visible.phrases import Phrases
from . import shop

GONE = ("OutOfStock", "SoldOut", "Discontinued")
NEGATIONS = Phrases({1: lexicon.phrases("stock.negation")})

_STATES: dict[int, Availability] = {
    shop.IN_STOCK: "InStock",
    shop.OUT_OF_STOCK: "OutOfStock",
    shop.PRE_ORDER: "PreOrder",
    shop.BACK_ORDER: "BackOrder",
    shop.DISCONTINUED: "Discontinued",
}
STOCK_PHRASES = sum(_STATES)
_AVAILABILITY: dict[str, Availability] = {
    **{state.lower(): state for state in get_args(Availability)},
    "availablefororder": "BackOrder",
    "true": "InStock",
    "yes": "InStock",
    "false": "OutOfStock",
    "oos": "OutOfStock",
    "outstock": "OutOfStock",
}
_CONDITIONS: dict[str, Condition] = {
    folded(phrase): name
    for name in get_args(Condition)
    for phrase in (name, *lexicon.phrases(f"condition.{name.removesuffix('Condition').lower()}"))
}
_AFTER_NEW = frozenset(lexicon.phrases("condition.after_new"))


def term(text: str) -> str:
    """Return the last word of "https://schema.org/InStock", "schema:InStock" or "in_stock", as "instock"."""
    name = text.strip().rstrip("/").rpartition("/")[2].rpartition("#")[2].rpartition(":")[2]
    return name.lower() if name.isalpha() else folded(name).replace("_", "")


def terms(node: Node, name: str) -> Iterator[str]:
    """Yield a property's members of an enumeration, which are written as text or as a reference."""
    for value in node.values(name):
        yield value if isinstance(value, str) else value.id or value.text("name") or "".join(value.types[:1])


def read_availability(text: str) -> Availability | None:
    if state := _AVAILABILITY.get(term(text)):
        return state
    found = [(kind, start) for kind, start, _ in shop.PHRASES.search(text) if kind & STOCK_PHRASES]
    if len({kind & STOCK_PHRASES for kind, _ in found}) != 1:
        return None
    return stock_state(found[0][0], text[: found[0][1]])


def stock_state(kind: int, before: str) -> Availability:
    """Return what a phrase such as "in stock" means after the words before it, which may be "no longer" or "0"."""
    if kind & shop.IN_STOCK and before:
        clause = before.rpartition(".")[2].rpartition(",")[2].rpartition(":")[2]
        if clause.split()[-1:] == ["0"] or NEGATIONS.kinds(clause):
            return "OutOfStock"
    return _STATES[kind & STOCK_PHRASES]


def read_condition(text: str) -> Condition | None:
    if condition := _CONDITIONS.get(term(text)) or _CONDITIONS.get(folded(text)):
        return condition
    # "Used - very good" and "Certified refurbished" count, but "Like new" and "Never used" do not.
    first, *others = [word for word in words(text) if word not in ("certified", "seller", "manufacturer")] or [""]
    condition = _CONDITIONS.get(first)
    return condition if condition != "NewCondition" or not others or others[0] in _AFTER_NEW else None
