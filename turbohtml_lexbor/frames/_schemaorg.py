"""The table of a schema.org type: a row for each thing, and a dotted, typed column for each useful property."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, timedelta
from decimal import Decimal
from functools import cache, partial
from itertools import islice, repeat
from typing import Any

from .._base.record import plain_value
from .._vocabulary.schemaorg import PARENTS, family
from ..audit._features import rich_result_properties
from ..schemaorg import View
from ..schemaorg._view import class_named
from ._cells import MisfitError
from ._columns import JSON, RENAMED, UTC_SUFFIX, Column, Instant, Layout, ListOf, unknown_column, with_instants

# The columns that a type and its subtypes usually need. Those that the rich-result rules name too lead the table.
_USUAL = {
    "AggregateOffer": "lowPrice highPrice",
    "AggregateRating": "ratingValue ratingCount reviewCount",
    "Article": "headline",
    "CreativeWork": "author.name datePublished",
    "Event": "startDate endDate location.name location.address offers.price offers.priceCurrency",
    "JobPosting": "title hiringOrganization",
    "MonetaryAmount": "currency value value.minValue value.maxValue value.unitText",
    "Offer": "price priceCurrency availability",
    "Person": "jobTitle worksFor sameAs",
    "Place": "address geo.latitude geo.longitude",
    "PostalAddress": "addressLocality addressCountry",
    "Product": "offers.price offers.priceCurrency offers.availability brand.name sku "
    "offers.priceSpecification.price offers.priceSpecification.priceCurrency",
    "Question": "acceptedAnswer",
    "Rating": "ratingValue",
}
# The rules name these, but they are seldom there, or are too deep for a cell.
_RARE = frozenset(
    "cssSelector hasCertification hasMerchantReturnPolicy hasPart isAccessibleForFree potentialAction publication "
    "shippingDetails subjectOf".split()
)
# The properties whose values a table breaks into the usual columns of a type.
_PARTS = {"address": "PostalAddress", "aggregateRating": "AggregateRating", "baseSalary": "MonetaryAmount"}
# The properties whose first value is of no use alone. A path that starts with one has a list of every value.
_PLURAL = ("itemListElement", "recipeIngredient", "recipeInstructions", "sameAs")
_FEW_PROPERTIES = 12  # a type that declares no more, and has no rich result, gets a column for each
_COMMON = 0.2  # the share of a frame's rows that must have any other property for it to get a column
_ALL = "all."  # as in `view.all`, the start of a path to every value
_NUMBERS = (int, float, Decimal)
_TYPED = (bool, *_NUMBERS, date, datetime, timedelta)
# The properties that stand for a thing in a cell of text, in order of preference.
_LABELS = {
    "MediaObject": ("url", "contentUrl", "name"),
    "HowToStep": ("text", "name"),
    "Thing": ("name", "text", "url"),
}
_LABEL = "@label"
_LONGEST_OUTLINE = 8  # properties


class _Row:
    """A view, and what has been read from it and from the other views of its page, which may share nodes."""

    __slots__ = ("exported", "known", "view")

    def __init__(self, view: View, known: dict[Any, Any], exported: object) -> None:
        self.view, self.known, self.exported = view, known, exported

    def first(self, holder: View, name: str) -> Any:
        """Return the first value of a thing's property, or for `_LABEL` the thing as text."""
        key = id(holder.entity), type(holder), name
        if key not in self.known:  # The holder is kept too, so that no other can take its id.
            self.known[key] = holder, _label(self, holder) if name == _LABEL else getattr(holder, name, None)
        return self.known[key][1]

    def at(self, steps: Sequence[str]) -> Any:
        """Return the value at the end of a path that takes the first value of each property, or None."""
        value: Any = self.view
        for step in steps:
            if not isinstance(value, View) or step not in value.entity.properties:
                return None
            value = self.first(value, step)
        return value


def view_layout(cls: Any, paths: Sequence[str] | None, sample: Sequence[View]) -> Layout:
    """Return the layout of a schema.org class.

    Without `paths`, it has the type's default columns. Given a `sample`, those that are empty in it are left out,
    and its other common properties follow.
    """
    if paths is None:
        chosen = _paths_found(cls, sample) if sample else _default_paths(cls.__name__)
        paths = ["type", *chosen, "id", "properties"]
    return Layout(with_instants(_column(cls, path) for path in paths), partial(_rows, exports="properties" in paths))


def _rows(views: Sequence[View], exports: bool) -> Iterator[_Row]:
    return map(_Row, views, repeat({}), View._to_dicts(views) if exports else repeat(None))


# Choosing the columns


@cache
def _default_paths(type_name: str) -> tuple[str, ...]:
    """Return the name, the properties that the rich-result rules name, and then the type's other usual ones."""
    cls = class_named(type_name) if type_name in PARENTS else View
    required, recommended = rich_result_properties(type_name)
    named = [path for path in (*required, *recommended) if path.count(".") < 2 and _RARE.isdisjoint(path.split("."))]
    usual = [path for base in cls.__mro__ for path in _USUAL.get(base.__name__, "").split()]
    own = [name for name in cls._properties if name in vars(cls)]
    if named or len(own) > _FEW_PROPERTIES:
        own = []
    paths = ["name", *(path for path in usual if path in named), *named, *usual, *own, "description", "url", "image"]
    paths = [part for path in paths for part in _with_parts(path) if not part.startswith("recipeInstructions.")]
    # A thing whose properties have columns needs none itself, unless it is as often text or a number.
    holders = {path.rpartition(".")[0] for path in paths if not path.rpartition(".")[0].endswith(("address", "value"))}
    paths = [path for path in dict.fromkeys(paths) if path not in holders and _is_path(cls, path)]
    return _grouped(paths)


def _grouped(paths: list[str]) -> tuple[str, ...]:
    """Move each path up to the first one that starts with the same property."""
    starts = {start: n for n, start in enumerate(dict.fromkeys(path.partition(".")[0] for path in paths))}
    return tuple(sorted(paths, key=lambda path: starts[path.partition(".")[0]]))


def _with_parts(path: str) -> list[str]:
    parts = _USUAL.get(_PARTS.get(path.rpartition(".")[2], ""), "").split()
    return [path, *(f"{path}.{part}" for part in parts)]


def _paths_found(cls: type[View], views: Sequence[View]) -> list[str]:
    """Return the default paths that have a value in any of the views, and then the other paths that are common."""
    rows, defaults = list(_rows(views, exports=False)), _default_paths(cls.__name__)
    filled = [path for path in defaults if _is_stated(path, rows)]
    counts = Counter(path for row in rows for path in _other_paths(row, defaults))
    common = [path for path, count in counts.most_common() if count >= _COMMON * len(rows) and _is_path(cls, path)]
    return [*filled, *_grouped(common)]


def _is_stated(path: str, rows: list[_Row]) -> bool:
    *steps, name = path.split(".")
    return any(isinstance(holder := row.at(steps), View) and name in holder.entity.properties for row in rows)


def _other_paths(row: _Row, defaults: Sequence[str]) -> Iterator[str]:
    """Yield a view's other properties. An intangible, such as an offer, is broken into its own plain values."""
    for name in _stated(row.view):
        value = None if name in defaults else row.first(row.view, name)
        if isinstance(value, class_named("Intangible")):
            plain = (inner for inner in _stated(value) if not isinstance(row.first(value, inner), View | None))
            yield from (path for inner in plain if (path := f"{name}.{inner}") not in defaults)
        elif value is not None and not any(path.startswith(f"{name}.") for path in defaults):
            yield name


def _stated(view: View) -> Iterator[str]:
    """Yield the names of the properties that the page gives a thing and its type allows, in the page's order."""
    return filter(view._properties.__contains__, view.entity.properties)


# Typing a path


def _column(cls: type[View], path: str) -> Column:
    if path == "type":
        return Column(path, str, lambda row: type(row.view).__name__)
    if path == "id":
        return Column(path, str, lambda row: row.view.entity.id)
    if path == "properties":
        return Column(path, JSON, lambda row: row.exported)
    path = next((name for name, renamed in RENAMED.items() if path == renamed), path)
    if (time := path.removesuffix(UTC_SUFFIX)) != path and (local := _column(cls, time)).type is datetime:
        return Column(path, Instant, local.read)
    steps, cell_type = path.removeprefix(_ALL).split("."), _type_at(cls, path)
    if path.startswith(_ALL) or steps[0] in _PLURAL:
        return Column(path, ListOf(cell_type), partial(_every_value, steps, cell_type))
    return Column(path, cell_type, partial(_first_value, steps[:-1], steps[-1], cell_type))


def _is_path(cls: type[View], path: str) -> bool:
    try:
        _type_at(cls, path)
    except ValueError:
        return False
    return True


def _type_at(cls: type[View], path: str) -> type:
    """Return the type of a path's column, which is text unless all its values have one type. Subtypes count too."""
    types: set[type] = {cls}
    steps = path.split(".")
    for index in range(path.startswith(_ALL), len(steps)):
        holders = frozenset(holder.__name__ for holder in types if issubclass(holder, View))
        known = _properties_of(holders)
        if steps[index] not in known:
            raise unknown_column(cls, path, index, known)
        types = known[steps[index]]
    if steps[-1] == "value" and "MonetaryAmount" in holders:
        return Decimal
    if len(types) > 1 and types.issubset(_NUMBERS):
        return Decimal if Decimal in types else float
    return next((scalar for scalar in _TYPED if types == {scalar}), str)


@cache
def _properties_of(type_names: frozenset[str]) -> dict[str, set[type]]:
    """Return each property of these types and their subtypes, with the classes that its values can have."""
    found: dict[str, set[type]] = {}
    names = {name for type_name in type_names & PARENTS.keys() for name in family(type_name)}
    for property in {property for name in names for property in class_named(name)._properties.values()}:
        found.setdefault(property.name, set()).update(property.types)
    return found


# Reading a path


def _first_value(steps: list[str], name: str, cell_type: type, row: _Row) -> Any:
    holder = row.at(steps)
    if not isinstance(holder, View) or name not in holder.entity.properties:
        return None
    value = row.first(holder, name)
    if value is not None:
        return _as_type(row, value, cell_type)
    if cell_type is not str and name in holder._properties and (text := (holder.entity.text(name) or "").strip()):
        raise MisfitError(repr(text))  # such as "Call us" for a price
    return None


def _every_value(steps: list[str], cell_type: type, row: _Row) -> list[Any]:
    values: list[Any] = [row.view]
    for step in steps:
        holders = {id(value.entity): value for value in values if isinstance(value, View)}
        values = [value for holder in holders.values() for value in _values(holder, step)]
    return [cell for value in _flattened(values) if (cell := _as_type(row, value, cell_type)) is not None]


def _values(view: View, name: str) -> Iterable[Any]:
    return view._properties[name].values(view) if name in view._properties else ()


def _flattened(values: Iterable[Any]) -> Iterator[Any]:
    """Yield the values, with the steps of a section of a recipe in place of the section."""
    for value in values:
        yield from _values(value, "itemListElement") if type(value).__name__ == "HowToSection" else [value]


def _as_type(row: _Row, value: Any, cell_type: type) -> Any:
    if cell_type is str:
        return row.first(value, _LABEL) if isinstance(value, View) else _text(value)
    if isinstance(value, View):  # an amount of money can be a QuantitativeValue, which holds the number
        value = row.first(value, "value")
    if value is None or type(value) is cell_type or (cell_type in _NUMBERS and type(value) in _NUMBERS):
        return value
    raise MisfitError(repr(_as_type(row, value, str)))


def _text(value: object) -> str:
    return str(plain_value(value))


def _label(row: _Row, thing: View) -> str | None:
    """Return a thing as text: its name or URL, or else its plain values, such as the parts of an address."""
    names = next((names for name, names in _LABELS.items() if isinstance(thing, class_named(name))), ())
    if label := next(filter(None, map(thing.entity.text, names)), None):
        return label
    values = (row.first(thing, name) for name in islice(_stated(thing), _LONGEST_OUTLINE))
    plain = [_text(value) for value in values if value is not None and not isinstance(value, View)]
    return ", ".join(plain) or (None if (thing.entity.id or "").startswith("_:") else thing.entity.id)
