"""The one base of every record. A class lists its fields, and all else follows from that list.

    @record(public="schema")
    class Offer(Record):
        price: Decimal | None = None
        options: dict[str, str] = field(default_factory=dict)

A new field goes last and has a default, so that older calls still work and older pickles open with it filled in.

This is `dataclasses` in small, since importing that takes longer than importing the whole package. Its functions,
such as `replace` and `asdict`, accept records all the same.
"""

from __future__ import annotations

from .errors import PACKAGE
from .plain import plain_fields

TYPE_CHECKING = False  # as typing's, which is slow to import too
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, ClassVar, NoReturn, TypeVar

    from typing_extensions import dataclass_transform

    _Class = TypeVar("_Class", bound="type[Record]")
else:

    def dataclass_transform(**options):
        return lambda decorator: decorator


_REQUIRED = object()


class Field:
    """What `field` was told. `title` is set on the formats of `StructuredData`."""

    __slots__ = ("compare", "default", "default_factory", "hash", "title")

    def __init__(
        self, default: object, default_factory: Callable[[], object] | None, compare: bool, hash: bool, title: str
    ) -> None:
        self.default = default
        self.default_factory = default_factory
        self.compare = compare
        self.hash = hash and compare
        self.title = title


def field(
    *,
    default: object = _REQUIRED,
    default_factory: Callable[[], object] | None = None,
    compare: bool = True,
    hash: bool = True,
    title: str = "",
) -> Any:
    """A field with more to it than a plain default. One with a `default_factory` also takes None for that default."""
    return Field(None if default_factory else default, default_factory, compare, hash, title)


class Record:
    """A frozen value. It can be hashed if its fields can."""

    if TYPE_CHECKING:
        __match_args__: ClassVar[tuple[str, ...]]
        _fields: ClassVar[dict[str, Field]]
        _compared: ClassVar[tuple[str, ...]]
    else:  # hidden, or type checkers would let callers assign any name

        def __setattr__(self, name, value):
            _refuse(f"assign to field {name!r}")

        def __delattr__(self, name):
            _refuse(f"delete field {name!r}")

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        return [getattr(self, name) for name in self._compared] == [getattr(other, name) for name in self._compared]

    def __hash__(self) -> int:
        return hash(tuple([getattr(self, name) for name, field in self._fields.items() if field.hash]))

    def __setstate__(self, state: dict[str, object]) -> None:
        """A pickle has its fields by name, and lacks those that were added after it was made."""
        for name, field in self._fields.items():
            self.__dict__[name] = field.default_factory() if field.default_factory else field.default
        self.__dict__.update(state)

    def __repr__(self) -> str:
        from .._display import record_repr

        return record_repr(self)

    def _repr_html_(self) -> str:
        from .._display import record_html

        return record_html(self)

    def to_dict(self) -> dict[str, Any]:
        """The fields in a form that `json.dumps` accepts: prices as text, dates and durations as ISO 8601 text."""
        return plain_fields(self, self.__match_args__)


def _refuse(action: str) -> NoReturn:
    from dataclasses import FrozenInstanceError

    raise FrozenInstanceError(f"cannot {action}")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def record(*, public: str | None = None, kw_only: bool = False) -> Callable[[_Class], _Class]:
    """Make the annotated names of a `Record` its fields. Its `__post_init__`, if it has one, checks a new record.

    `public` is the submodule that exports the class, or "" for the package. Pickles name that, so the class may move.
    """

    def decorate(cls: _Class) -> _Class:
        cls._fields = {}
        for name in cls.__annotations__:
            given = cls.__dict__.get(name, _REQUIRED)
            cls._fields[name] = given if isinstance(given, Field) else field(default=given)
            if isinstance(given, Field):
                delattr(cls, name)
        cls._compared = tuple([name for name, field in cls._fields.items() if field.compare])
        made = {
            "__module__": cls.__module__ if public is None else f"{PACKAGE}.{public}".rstrip("."),
            "__match_args__": tuple(cls._fields),
            "__init__": _LateInitialiser(cls, kw_only),
            **{name: _AsDataclass(name, kw_only) for name in ("__dataclass_fields__", "__dataclass_params__")},
        }
        for name, value in made.items():
            setattr(cls, name, value)
        return cls

    return decorate


def _initialiser(cls: type[Record], kw_only: bool) -> Callable[..., None]:
    parameters, lines = ["self", "*"] if kw_only else ["self"], ["own = self.__dict__"]
    for name, field in cls._fields.items():
        parameters.append(name if field.default is _REQUIRED else f"{name}=_fields[{name!r}].default")
        fresh = f"_fields[{name!r}].default_factory() if {name} is None else " if field.default_factory else ""
        lines.append(f"own[{name!r}] = {fresh}{name}")
    if hasattr(cls, "__post_init__"):
        lines.append("self.__post_init__()")
    names: dict[str, Any] = {"_fields": cls._fields, "__name__": cls.__module__}
    exec(f"def __init__({', '.join(parameters)}): {'; '.join(lines)}", names)
    initialiser: Callable[..., None] = names["__init__"]
    initialiser.__qualname__ = f"{cls.__qualname__}.__init__"
    initialiser.__annotations__ = {**cls.__annotations__, "return": None}
    return initialiser


class _LateInitialiser:
    """Stands for `__init__` until it is first used. Compiling each one would be a tenth of the package's import."""

    def __init__(self, cls: type[Record], kw_only: bool) -> None:
        self.cls = cls
        self.kw_only = kw_only

    def __get__(self, instance: object, owner: type | None = None) -> object:
        initialiser = _initialiser(self.cls, self.kw_only)
        setattr(self.cls, "__init__", initialiser)  # noqa: B010 (type checkers refuse the assignment)
        return initialiser.__get__(instance, owner)


class _AsDataclass:
    """Stands for an attribute by which `dataclasses` knows its own, until something first asks for it."""

    def __init__(self, name: str, kw_only: bool) -> None:
        self.name = name
        self.kw_only = kw_only

    def __get__(self, instance: object, owner: type[Record]) -> object:
        import dataclasses

        cls: type[Record] = next(base for base in owner.__mro__ if "_fields" in base.__dict__)
        members = []
        for name, field in cls._fields.items():
            options: dict[str, Any] = {"compare": field.compare, "hash": None if field.hash else False}
            if field.default_factory:
                options["default_factory"] = field.default_factory
            elif field.default is not _REQUIRED:
                options["default"] = field.default
            members.append((name, cls.__annotations__[name], dataclasses.field(**options)))
        twin = dataclasses.make_dataclass(cls.__name__, members, frozen=True, kw_only=self.kw_only)
        setattr(cls, self.name, getattr(twin, self.name))
        return getattr(twin, self.name)
