"""What follows from a node's types."""

from functools import lru_cache

from .._vocabulary.schemaorg import PARENTS, ancestors, local_name, properties_of
from ._markup import Node

KINDS_KEPT = 1024  # a page can combine types in any number of ways, and real ones use a few hundred in all


class Kind:
    """A combination of types. It is open where some type is unknown or foreign, so that any property may belong."""

    __slots__ = ("ancestors", "is_open", "properties")

    def __init__(self, types: tuple[str, ...], is_open: bool, additional: tuple[str, ...] = ()) -> None:
        self.ancestors = frozenset[str]().union(*map(ancestors, types))
        self.properties = frozenset[str]().union(*map(properties_of, types + additional))
        self.is_open = is_open or not types


_kind = lru_cache(KINDS_KEPT)(Kind)
UNTYPED = Kind((), True)


def kind_of(node: Node) -> Kind:
    """A schema.org type in `additionalType` brings its properties, since that is how Microdata gives a second type."""
    if not node.types:
        return UNTYPED
    names = [written.name for written in node.types if written.form == "link"]
    if len(names) == 1 and names[0] in PARENTS and "additionalType" not in node.values:
        return _kind((names[0],), node.has_other_type)
    known = PARENTS.keys() & names
    is_open = node.has_other_type or not known.issuperset(names)
    additional = PARENTS.keys() & [local_name(value.text) for value in node.values.get("additionalType", ())]
    return _kind(tuple(sorted(known)), is_open, tuple(sorted(additional)))


def type_of(node: Node) -> str | None:
    """The name by which findings call a node's type: its first, as the page spells it."""
    return node.types[0].name if node.types else None
