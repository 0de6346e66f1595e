"""The public record of a node."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from .._base.record import Item, exported_by
from .traversal import Exporter, all_equal, pickled_arguments, restore_entity


@exported_by("schema")
@dataclass(frozen=True, repr=False)
class Entity(Item["str | Entity"]):
    """A thing that a page describes, in one shape whichever format it was written in.

    `types` and the keys of `properties` are bare schema.org names, such as "Product"; those of other vocabularies
    stay as written. `format` is "json_ld", "microdata", "rdfa" or "microformats". `line` and `column` are those of the
    `{` or the element that describes it, and take no part in `==`.

    A reference is the entity that it refers to, so entities can share values and form cycles.
    """

    types: list[str] = field(default_factory=list)
    id: str | None = None
    properties: dict[str, list[str | Entity]] = field(default_factory=dict)
    format: str = ""
    line: int | None = field(default=None, compare=False)
    column: int | None = field(default=None, compare=False)

    def to_dict(self) -> dict[str, Any]:
        """Return the fields, with nested entities, in a form that `json.dumps` accepts.

        Where an entity is not written again, its types, id and name stand for it, with the reason under "cut": "cycle"
        inside itself, "depth" below 64 levels, or "size" once repeats would make the result many times larger.
        """
        return Exporter(Entity, 1).export(self)

    @classmethod
    def _to_dicts(cls, entities: Sequence[Entity]) -> Iterator[dict[str, Any]]:
        """Yield `to_dict()` of each, but with one limit on size for them all."""
        return map(Exporter(Entity, len(entities)).export, entities)

    def __eq__(self, other: object) -> bool:
        return all_equal([self], [other], type(self)) if type(other) is type(self) else NotImplemented

    @classmethod
    def _all_equal(cls, left: Iterable[object], right: Iterable[object]) -> bool:
        """Compare two lists, and what their entities share only once."""
        return all_equal(list(left), list(right), Entity)

    def __reduce__(self) -> tuple[Any, ...]:
        return _UNPICKLE, pickled_arguments(self, Entity)

    @classmethod
    def _unpickle(cls, _: object, arguments: tuple[Any, ...]) -> Entity:
        """Stored pickles call this by name."""
        return restore_entity(*arguments)

    def __copy__(self) -> Entity:
        return replace(self)


_UNPICKLE = Entity._unpickle  # one object, which a pickler writes only once
