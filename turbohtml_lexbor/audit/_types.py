"""The supertypes and the properties that follow from a resource's types."""

from functools import lru_cache

from .._vocabulary.schemaorg import PARENTS, ancestors, local_name, properties_of
from ._markup import Markup, Resource

TYPE_SETS_CACHED = 1024  # a page can combine types in any number of ways, and real ones use a few hundred in all
_PROPERTY_COST = 32  # charged to the extraction budget: half the bytes of a member of a set


class TypeSet:
    """A combination of types. It is open where some type is unknown or foreign, so that any property may belong."""

    __slots__ = ("ancestors", "is_open", "properties")

    def __init__(self, types: tuple[str, ...], is_open: bool, additional: tuple[str, ...] = ()) -> None:
        self.ancestors = frozenset[str]().union(*map(ancestors, types))
        self.properties = frozenset[str]().union(*map(properties_of, types + additional))
        self.is_open = is_open or not types


_type_set = lru_cache(TYPE_SETS_CACHED)(TypeSet)
_UNTYPED = TypeSet((), True)


def assign_type_sets(markup: Markup) -> None:
    """Set each resource's `type_set`. Each new combination of types is charged for, since it has a set of its own."""
    combinations: dict[tuple[tuple[str, ...], bool, tuple[str, ...]], TypeSet] = {}
    for node in markup.resources:
        types = node.types
        if not types:
            node.type_set = _UNTYPED
        elif (
            len(types) == 1
            and types[0].name in PARENTS
            and not (node.has_other_type or "additionalType" in node.values)
        ):
            node.type_set = _type_set((types[0].name,), False)
        else:
            key = _combination(node)
            if key not in combinations:
                combinations[key] = _type_set(*key)
                markup.spend(_PROPERTY_COST * len(combinations[key].properties))
            node.type_set = combinations[key]


def _combination(node: Resource) -> tuple[tuple[str, ...], bool, tuple[str, ...]]:
    """Return the arguments of a `TypeSet`. `additionalType` counts, since that is how Microdata gives a second type."""
    names = {written.name for written in node.types if written.form == "link"}
    known = PARENTS.keys() & names
    additional = PARENTS.keys() & {local_name(value.text) for value in node.values.get("additionalType", ())}
    return tuple(sorted(known)), node.has_other_type or known != names, tuple(sorted(additional))


def type_of(node: Resource) -> str | None:
    """Return the type that findings name for a resource: its first, as the page spells it."""
    return node.types[0].name if node.types else None
