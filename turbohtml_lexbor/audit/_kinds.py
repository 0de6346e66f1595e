"""What follows from a node's types."""

from functools import lru_cache

from .._vocabulary.schemaorg import PARENTS, ancestors, local_name, properties_of
from ._markup import Markup, Node

KINDS_KEPT = 1024  # a page can combine types in any number of ways, and real ones use a few hundred in all
_PROPERTY_COST = 32  # to the budget: half of what a member of a set takes


class Kind:
    """A combination of types. It is open where some type is unknown or foreign, so that any property may belong."""

    __slots__ = ("ancestors", "is_open", "properties")

    def __init__(self, types: tuple[str, ...], is_open: bool, additional: tuple[str, ...] = ()) -> None:
        self.ancestors = frozenset[str]().union(*map(ancestors, types))
        self.properties = frozenset[str]().union(*map(properties_of, types + additional))
        self.is_open = is_open or not types


_kind = lru_cache(KINDS_KEPT)(Kind)
_UNTYPED = Kind((), True)


def assign_kinds(markup: Markup) -> None:
    """Set each node's `kind`. Each new combination of types is charged for, since it has a set of its own."""
    combinations: dict[tuple[tuple[str, ...], bool, tuple[str, ...]], Kind] = {}
    for node in markup.nodes:
        types = node.types
        if not types:
            node.kind = _UNTYPED
        elif (
            len(types) == 1
            and types[0].name in PARENTS
            and not (node.has_other_type or "additionalType" in node.values)
        ):
            node.kind = _kind((types[0].name,), False)
        else:
            key = _combination(node)
            if key not in combinations:
                combinations[key] = _kind(*key)
                markup.spend(_PROPERTY_COST * len(combinations[key].properties))
            node.kind = combinations[key]


def _combination(node: Node) -> tuple[tuple[str, ...], bool, tuple[str, ...]]:
    """A type in `additionalType` brings its properties, since that is how Microdata gives an item a second one."""
    names = {written.name for written in node.types if written.form == "link"}
    known = PARENTS.keys() & names
    additional = PARENTS.keys() & {local_name(value.text) for value in node.values.get("additionalType", ())}
    return tuple(sorted(known)), node.has_other_type or known != names, tuple(sorted(additional))


def type_of(node: Node) -> str | None:
    """The name by which findings call a node's type: its first, as the page spells it."""
    return node.types[0].name if node.types else None
