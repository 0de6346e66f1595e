"""The base of the classes, and the making of each class when it is first asked for."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from .._base.errors import wrong_type
from .._base.record import Record, exported_by
from .._entities import Entity
from .._vocabulary.schemaorg import PARENTS
from ._hierarchy import bases, declared, identifier

if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, ClassVar


@exported_by("schemaorg")
@dataclass(frozen=True, repr=False)
class View(Record):
    """An `Entity` seen as a schema.org type. Its values are read when they are asked for.

    `find` makes these. To see an entity as another of its types, call that class: `schemaorg.Book(product.entity)`.
    """

    __slots__ = ("entity",)  # so that a misspelt property cannot be assigned either
    entity: Entity

    if TYPE_CHECKING:
        _properties: ClassVar[dict[str, Property]]
    else:
        _properties = {}

        @property
        def all(self):
            """The same properties, each as a list of every value that can be read."""
            return All(self)

    def __post_init__(self) -> None:
        if not isinstance(self.entity, Entity):
            raise wrong_type("entity", "a schema.Entity", self.entity)

    def _exported(self) -> dict[str, Any]:
        """The type, the id and the values that can be read, as JSON-LD has them: a list only for several values."""
        return {"@type": type(self).__name__} | ({"@id": self.entity.id} if self.entity.id else {}) | self._shown()

    def _shown(self) -> dict[str, object]:
        """The properties that have a value, in the page's order. The repr and the notebook show these."""
        known = self._properties
        found = {name: [*known[name].values(self)] for name in self.entity.properties if name in known}
        return {name: values[0] if len(values) == 1 else values for name, values in found.items() if values}


class Property:
    """A property on the class that declares it."""

    def __init__(self, name: str, domain: str) -> None:
        self.name = name
        self.domain = domain
        self.__doc__ = f"The first value of https://schema.org/{name}, or None."

    def __get__(self, view: View | None, owner: type | None = None) -> object:
        return self if view is None else next(self.values(view), None)

    def values(self, view: View) -> Iterator[object]:
        from ._reading import read

        return read(view.entity, self.name, self.domain)


class All:
    """A view's properties, each as a list of every value that can be read."""

    __slots__ = ("_view",)

    def __init__(self, view: View) -> None:
        self._view = view

    def __getattr__(self, name: str) -> list[object]:
        if name.startswith("_"):
            raise AttributeError(name)
        if not isinstance(found := getattr(type(self._view), name, None), Property):
            raise AttributeError(f"{type(self._view).__name__!r} has no property {name!r}")
        return [*found.values(self._view)]

    def __dir__(self) -> list[str]:
        return [*map(identifier, self._view._properties)]

    def __repr__(self) -> str:
        return f"{self._view!r}.all"


_classes: dict[str, type[View]] = {}


def class_named(name: str) -> type[View]:
    """The class of a type, or a KeyError. Making them all would take longer than most programs spend on a page."""
    if name not in _classes:
        parents = tuple(map(class_named, bases(name))) if PARENTS[name] else (View,)
        own = {property: Property(property, name) for property in declared(name)}
        members = {
            "__module__": View.__module__,
            "__slots__": (),
            "__doc__": f"A view of https://schema.org/{name}.",
            "_properties": {key: value for parent in parents[::-1] for key, value in parent._properties.items()} | own,
            **own,
            **{identifier(property): value for property, value in own.items()},
        }
        _classes.setdefault(name, type(name, parents, members))  # of two threads, the first one's stands
    return _classes[name]


def class_for(entity: Entity, wanted: frozenset[str]) -> type[View] | None:
    """The class of the entity's first type among `wanted`, or of a subtype of that which it also has."""
    chosen = None
    for name in entity.types:
        if name in wanted and (chosen is None or issubclass(class_named(name), chosen)):
            chosen = class_named(name)
    return chosen
