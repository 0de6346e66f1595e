"""Members of schema.org's enumerations, as pages spell them."""

from __future__ import annotations

from collections.abc import Iterator

from ..._things import Node
from ..._values.text import folded
from . import wording

_STATES = """BackOrder Discontinued InStock InStoreOnly LimitedAvailability MadeToOrder OnlineOnly OutOfStock PreOrder
    PreSale Reserved SoldOut"""
_AVAILABILITY = {state.lower(): state for state in _STATES.split()} | {
    "availablefororder": "BackOrder",
    "oos": "OutOfStock",
}
GONE = ("OutOfStock", "SoldOut", "Discontinued")

_CONDITION_WORDS = {
    "NewCondition": "new brandnew neu neuf nuevo novo nuovo nieuw ny nowy nové новый новое 新品",
    "UsedCondition": "used preowned secondhand openbox gebraucht occasion doccasion usado usato gebruikt "
    "używany бу 中古",
    "RefurbishedCondition": "refurbished renewed reconditioned generalüberholt reconditionné reacondicionado "
    "recondicionado ricondizionato",
    "DamagedCondition": "damaged beschädigt endommagé",
}
_CONDITIONS = {word: name for name, words in _CONDITION_WORDS.items() for word in (name.lower(), *words.split())}


def term(text: str) -> str:
    """The last word of "https://schema.org/InStock", "schema:InStock" or "in_stock", as "instock"."""
    name = text.strip().rstrip("/").rpartition("/")[2].rpartition(":")[2]
    return name.lower() if name.isalpha() else folded(name).replace("_", "")


def terms(node: Node, name: str) -> Iterator[str]:
    """An enumeration's member is written as text or as a reference."""
    for value in node.values(name):
        yield value if isinstance(value, str) else value.id or value.text("name") or "".join(value.types[:1])


def read_availability(text: str) -> str | None:
    if state := _AVAILABILITY.get(term(text)):
        return state
    states = {wording.STOCK_STATES.get(kind) for kind, _, _ in wording.PHRASES.search(text)} - {None}
    return states.pop() if len(states) == 1 else None


def read_condition(text: str) -> str | None:
    return _CONDITIONS.get(term(text))
