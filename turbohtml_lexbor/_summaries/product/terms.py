"""Members of schema.org's enumerations, as pages spell them."""

from __future__ import annotations

from collections.abc import Iterator

from ..._entities import Node
from ..._values.text import folded, words
from . import wording

_STATES = """BackOrder Discontinued InStock InStoreOnly LimitedAvailability MadeToOrder OnlineOnly OutOfStock PreOrder
    PreSale Reserved SoldOut"""
_AVAILABILITY = {state.lower(): state for state in _STATES.split()} | {
    "availablefororder": "BackOrder",
    "true": "InStock",
    "yes": "InStock",
    "false": "OutOfStock",
    "oos": "OutOfStock",
    "outstock": "OutOfStock",
}
GONE = ("OutOfStock", "SoldOut", "Discontinued")

_CONDITION_WORDS = {
    "NewCondition": "new brandnew neu neuf nuevo novo nuovo nieuw ny nowy nové новый новое 新品",
    "UsedCondition": "used preowned secondhand openbox gebraucht occasion doccasion usado usato gebruikt "
    "używany použité begagnad бу 中古",
    "RefurbishedCondition": "refurbished renewed reconditioned generalüberholt reconditionné reacondicionado "
    "recondicionado ricondizionato",
    "DamagedCondition": "damaged beschädigt endommagé",
}
_AFTER_NEW = [[word] for word in "product with without in mit ohne avec sans con sin".split()]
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
    found = [(kind, start) for kind, start, _ in wording.PHRASES.search(text) if kind & wording.STOCK]
    if len({kind & wording.STOCK for kind, _ in found}) != 1:
        return None
    return stock_state(found[0][0], text[: found[0][1]])


def stock_state(kind: int, before: str) -> str:
    """What a phrase such as "in stock" means after the words before it, which may be "no longer" or "0"."""
    if kind & wording.IN_STOCK and before:
        clause = before.rpartition(".")[2].rpartition(",")[2].rpartition(":")[2]
        if clause.split()[-1:] == ["0"] or wording.NEGATIONS.kinds(clause):
            return "OutOfStock"
    return wording.STOCK_STATES[kind & wording.STOCK]


def read_condition(text: str) -> str | None:
    if condition := _CONDITIONS.get(term(text)):
        return condition
    # "Used - very good" and "Certified refurbished", but not "Like new" or "Never used".
    first, *others = [word for word in words(text) if word not in ("certified", "seller", "manufacturer")] or [""]
    condition = _CONDITIONS.get(first)
    return condition if condition != "NewCondition" or others[:1] in ([], *_AFTER_NEW) else None
