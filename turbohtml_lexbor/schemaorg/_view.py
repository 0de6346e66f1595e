"""The base of the classes, and the making of each class when it is first asked for."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from .._base.errors import wrong_type
from .._base.record import Record, exported_by
from .._entities import Entity
from .._entities.traversal import Exporter
from .._vocabulary.schemaorg import PARENTS
from ._hierarchy import bases, declared, identifier
from ._reading import Memo, ValueReader

_PYTHON_TYPES = {cls.__name__: cls for cls in (int, float, Decimal, bool, datetime, date, time, timedelta, str)}
_MOST_READ_TO_SHOW = 50  # values of one property


@exported_by("schemaorg")
@dataclass(frozen=True, repr=False)
class View(Record):
    """An `Entity` seen as a schema.org type. Its values are read when they are asked for.

    `find` makes these. To see an entity as another of its types, call that class: `schemaorg.Book(product.entity)`.
    """

    __slots__ = ("entity",)  # so that a misspelt property cannot be assigned either
    entity: Entity

    # Type checkers take `all` from the stub, which gives it a type for each class. A ClassVar would join the fields.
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

    def to_dict(self) -> dict[str, Any]:
        """Return the type, the id and the values that can be read, as JSON-LD has them: a list only for several values.

        Where a thing is not written again, its type, id and name stand for it, with the reason under "@cut". The
        reasons are those of `Entity.to_dict`.
        """
        return _ViewExporter(1).export(self)

    @classmethod
    def _to_dicts(cls, views: Sequence[View]) -> Iterator[dict[str, Any]]:
        """Yield `to_dict()` of each, but with one limit on size for them all."""
        return map(_ViewExporter(len(views)).export, views)

    @classmethod
    def _all_equal(cls, left: Iterable[object], right: Iterable[object]) -> bool:
        """Compare two lists, and what their views share only once."""
        return Entity._all_equal(_classes_and_entities(left), _classes_and_entities(right))

    def _shown(self) -> dict[str, object]:
        """Return the values for the repr and the notebook, in the page's order.

        A long list is shown as the entity has it. Reading it would take time for every view that refers to this one.
        """
        written, known, shown = self.entity.properties, self._properties, {}
        for name in written if len(written) <= len(known) else known:
            if name in written and name in known:
                is_long = len(written[name]) > _MOST_READ_TO_SHOW
                if values := written[name] if is_long else list(known[name].values(self)):
                    shown[name] = values[0] if len(values) == 1 else values
        return shown


def _read_all(view: View, memo: Memo) -> dict[str, object]:
    """Return the properties that have a value, in the page's order."""
    entity, known = view.entity, view._properties
    found: dict[str, object] = {}
    for name, written in entity.properties.items():
        if name not in known:
            continue
        reader = known[name].reader
        if reader.is_plain_text and len(written) == 1 and type(written[0]) is str:
            found[name] = written[0]
        elif values := list(reader.values(entity, memo)):
            found[name] = values[0] if len(values) == 1 else values
    return found


def _classes_and_entities(values: Iterable[object]) -> Iterator[object]:
    for value in values:
        yield from (type(value), value.entity) if isinstance(value, View) else (None, value)


class _ViewExporter(Exporter):
    def __init__(self, view_count: int) -> None:
        super().__init__(View, view_count)
        self.memo: Memo = {}
        # Each view is read once. So a thing that stands for a text is one entity, wherever its holder is written.
        self.read: dict[tuple[type, int], dict[str, object]] = {}

    def entity_of(self, view: View) -> Entity:
        return view.entity

    def members(self, view: View) -> tuple[dict[str, Any], dict[str, Any]]:
        key = type(view), id(view.entity)
        if key not in self.read:
            self.read[key] = _read_all(view, self.memo)
        members = _heading(view, view.entity.id) | self.read[key]
        return members, members

    def reference(self, view: View, id: str | None, name: str | None, reason: str) -> dict[str, Any]:
        return _heading(view, id) | ({"name": name} if name else {}) | {"@cut": reason}


def _heading(view: View, id: str | None) -> dict[str, Any]:
    return {"@type": type(view).__name__, "@id": id} if id else {"@type": type(view).__name__}


class Property:
    """A property on the class that declares it."""

    def __init__(self, name: str, domain: str) -> None:
        self.name = name
        self.domain = domain
        self.__doc__ = f"The first value of https://schema.org/{name}, or None."

    @cached_property
    def reader(self) -> ValueReader:
        return ValueReader(self.name, self.domain, make_view)

    @property
    def types(self) -> tuple[type, ...]:
        """The classes that a value can have: those of views, then Python's."""
        return tuple(_PYTHON_TYPES.get(name) or class_named(name) for name in self.reader.allowed.names)

    def __get__(self, view: View | None, owner: type | None = None) -> object:
        if view is None:
            return self
        written = view.entity.properties.get(self.name)
        if not written:
            return None
        if type(written[0]) is str and self.reader.is_plain_text:
            return written[0]
        return next(self.values(view), None)

    def values(self, view: View) -> Iterator[object]:
        """Yield the values that can be read, in the page's order."""
        return self.reader.values(view.entity, {})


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
_set_entity = vars(View)["entity"].__set__


def class_named(name: str) -> type[View]:
    """Return a type's class, or raise `KeyError`. Making them all would take longer than most pages do to read."""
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


def make_view(name: str, entity: Entity) -> View:
    """Return `class_named(name)(entity)`, in half the time that the frozen dataclass's `__init__` would take."""
    view = object.__new__(_classes.get(name) or class_named(name))
    _set_entity(view, entity)
    return view
