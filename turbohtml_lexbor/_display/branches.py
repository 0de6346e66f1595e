"""Any value as a tree of named rows, which the notebook and the terminal then draw in their own ways."""

import re
from collections.abc import Iterable, Mapping
from datetime import date, time, timedelta
from decimal import Decimal
from itertools import chain
from typing import Any, NamedTuple

from .records import LONGEST_NAME, LONGEST_TEXT, fields_of, is_empty, is_record, percent, position_text, source_title
from .reprs import scalar_repr

DEEPEST = 12
MOST_ROWS = 100  # of one list or mapping
MOST_TYPES = 4

_VOCABULARY = re.compile(r"https?://.*[/#](?=.)")
_NAMING_KEYS = ("name", "headline", "title", "https://schema.org/name", "http://schema.org/name", "value", "@id")


class Branch(NamedTuple):
    """A value with members. `rows` is lazy, because a page can give it millions.

    `origins` has the source and confidence of each field of a summary, and `missing` names its empty fields.
    `position` is the format and line that an entity was read from.
    """

    rows: Iterable[tuple[object, Any]]
    size: int
    types: list[str]
    name: str
    origins: Mapping[str, str] = {}
    missing: tuple[str, ...] = ()
    position: str = ""


def branch_of(value: Any, *, every_field: bool = False) -> Branch | None:
    """Return the members of an item, another record, a mapping or a list, and None for anything else.

    A record's empty fields count only with `every_field`, since deep in a tree they are clutter.
    """
    if is_record(value):
        fields = fields_of(value)
        if isinstance(fields.get("properties"), Mapping):
            return _item_branch(fields)
        if isinstance(fields.get("sources"), Mapping):
            return _summary_branch(type(value).__name__, fields)
        fields = {name: member for name, member in fields.items() if every_field or not is_empty(member)}
        return Branch(fields.items(), len(fields), [type(value).__name__], _name_in(fields))
    if isinstance(value, Mapping):
        return _mapping_branch(value)
    if isinstance(value, (list, tuple)):
        return Branch(enumerate(value), len(value), [], "")
    return None


class SeenItems:
    """The items that a view has shown. Entities form a graph, so one can be reached many times, or from itself."""

    def __init__(self) -> None:
        self._items: dict[int, object] = {}  # holding an item keeps its id from being used again

    def is_repeat(self, value: Any) -> bool:
        """Return whether the value is an item, or a view of one, that was passed here before."""
        item = getattr(value, "entity", value)
        if not hasattr(item, "properties"):
            return False
        is_repeat = id(item) in self._items
        self._items[id(item)] = item
        return is_repeat


def split_iri(name: str) -> tuple[str, str]:
    """Return the vocabulary of a name, which may be empty, and the rest."""
    vocabulary = _VOCABULARY.match(name) if len(name) <= LONGEST_NAME else None
    return (vocabulary[0], name[vocabulary.end() :]) if vocabulary else ("", name)


def type_names(types: list[str]) -> str:
    """Return the first few types, without their vocabulary."""
    names = [split_iri(name)[1][:LONGEST_NAME] for name in types[:MOST_TYPES]]
    return ", ".join(names + ["…"] * (len(types) > MOST_TYPES))


def key_text(key: object) -> str:
    return key if isinstance(key, str) else scalar_repr(key, LONGEST_NAME)


def leaf_text(value: object) -> str:
    """Return a value that has no members as a person would write it, not yet escaped."""
    return str(value) if isinstance(value, (str, Decimal, date, time, timedelta)) else scalar_repr(value, LONGEST_TEXT)


def _summary_branch(kind: str, fields: dict[str, Any]) -> Branch:
    origins = {name: source_title(source) for name, source in fields.pop("sources").items()}
    for name, probability in fields.pop("confidence", {}).items():
        origins[name] = f"{origins.get(name, '')} {percent(probability)}".lstrip()
    filled = {name: value for name, value in fields.items() if not is_empty(value)}
    missing = tuple(name for name in fields if name not in filled)
    return Branch(filled.items(), len(filled), [kind], _name_in(filled), origins, missing)


def _mapping_branch(members: Mapping[Any, Any]) -> Branch:
    written = members.get("@type")
    # A row for the type is needed only where the label cannot show it as written.
    labelled = isinstance(written, str) and len(written) <= LONGEST_NAME and written.isalnum() and len(members) > 1
    rows = (row for row in members.items() if not (labelled and row[0] == "@type"))
    return Branch(rows, len(members) - labelled, _types(written), _name_in(members))


def _item_branch(fields: dict[str, Any]) -> Branch:
    properties = fields.pop("properties")
    types = fields.pop("type", None) or fields.pop("types", None)
    if isinstance(types, str):
        types = types.split(None, MOST_TYPES + 1)
    position = position_text(fields.pop("format", ""), fields.pop("line", None))
    fields.pop("column", None)
    # The dot tells an item's own attribute from a property that has the same name.
    own = [(f".{name}", value) for name, value in fields.items() if value]
    rows = chain(((key, _only(values)) for key, values in properties.items()), own)
    return Branch(rows, len(properties) + len(own), _types(types), _name_in(properties), position=position)


def _only(value: Any) -> Any:
    return value[0] if isinstance(value, (list, tuple)) and len(value) == 1 else value


def _types(value: object) -> list[str]:
    names = value[: MOST_TYPES + 1] if isinstance(value, (list, tuple)) else [value]
    return [name for name in names if isinstance(name, str) and name]


def _name_in(members: Mapping[str, Any]) -> str:
    names = (_only(members.get(key)) for key in _NAMING_KEYS)
    return next((name for name in names if isinstance(name, str) and name), "")
