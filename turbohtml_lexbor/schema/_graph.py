"""The items of each format as one kind of node, with references followed. The graph may have cycles."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from decimal import Decimal
from math import isfinite
from typing import Any

from .._base.records import MicrodataItem, MicroformatItem, RdfaItem
from .._values.numbers import Number
from .._values.text import clean
from .._vocabulary.schemaorg import local_name, property_name, type_name
from . import _microformats

# Properties whose text may be the id of another node. Under any other, such as `url`, an id is just an address.
_REFERRING_NAMES = """about aggregateRating author brand creator hasVariant image isPartOf isVariantOf itemOffered
    itemReviewed location logo mainEntity manufacturer offers organizer performer primaryImageOfPage provider publisher
    seller"""
_REFERRING = frozenset(_REFERRING_NAMES.split())
# Two nodes that differ in one of these are two things, although a template gave them one id.
_DISTINGUISHING = ("name", "headline", "text", "price", "sku")
# Lists in which an entry may come twice, and to which a second description of the node must not add.
_ORDERED = ("recipeIngredient", "recipeInstructions", "step")
# How much of one property a summary reads. Many nodes can refer to one, so these multiply.
_MOST_VALUES = 1000
_MOST_TEXTS = 10
_MOST_TYPES = 64


class Node:
    """One item. Its text is as the page has it, and is cleaned when read. `parent` is the node it is written in."""

    __slots__ = ("_cleaned", "format", "id", "parent", "properties", "role", "types")

    def __init__(self, format: str, parent: Node | None, role: str | None, id: str | None = None) -> None:
        self.format = format
        self.parent = parent
        self.role = role
        self.id = id
        self.types: list[str] = []
        self._cleaned: dict[str, str] = {}
        self.properties: dict[str, list[str | Node]] = {}

    def is_a(self, types: frozenset[str]) -> bool:
        return not types.isdisjoint(self.types)

    def clean(self, text: str) -> str:
        if isinstance(text, Number):
            return text
        if text not in self._cleaned:
            self._cleaned[text] = clean(text, self.format == "json_ld")
        return self._cleaned[text]

    def values(self, *names: str, most: int = _MOST_VALUES) -> Iterator[str | Node]:
        for name in names:
            yield from self.properties.get(name, ())[:most]

    def nodes(self, *names: str) -> list[Node]:
        return list(dict.fromkeys(value for value in self.values(*names) if isinstance(value, Node)))

    def texts(self, *names: str) -> Iterator[str]:
        for value in self.values(*names, most=_MOST_TEXTS):
            if isinstance(value, str) and (text := self.clean(value)):
                yield text

    def text(self, *names: str) -> str | None:
        return next(self.texts(*names), None)


class _JsonLdReader:
    def __init__(self, resolve: Callable[[str], str]) -> None:
        self.resolve = resolve
        self.nodes: list[Node] = []
        self.by_id: dict[str, Node] = {}
        self.merged: set[Node] = set()
        self.first_members: dict[Node, dict[str, Any]] = {}
        self.prefixes: tuple[str, ...] = ()

    def read(self, block: dict[str, Any]) -> None:
        self.prefixes = _schema_prefixes(block.get("@context"))
        # Each entry is what remains of a list of (property, value) pairs, and the node that they belong to.
        stack: list[tuple[Node | None, Iterator[tuple[str, Any]]]] = [(None, iter([("", block)]))]
        while stack:
            owner, members = stack[-1]
            for name, value in members:
                if isinstance(value, dict) and "@value" in value:
                    value = value["@value"]
                if not isinstance(value, (dict, list)):
                    if owner and name and (text := _scalar(value)):
                        owner.properties.setdefault(name, []).append(text)
                    continue
                if isinstance(value, list):
                    stack.append((owner, iter([(name, member) for member in value])))
                elif "@list" in value or "@set" in value:
                    stack.append((owner, iter([(name, value.get("@list", value.get("@set")))])))
                else:
                    node = self.node(value, owner if name else None, name)
                    if owner and name:
                        owner.properties.setdefault(name, []).append(node)
                    stack.append((node, iter(self.new_members(node, value))))
                break
            else:
                stack.pop()

    def new_members(self, node: Node, source: dict[str, Any]) -> list[tuple[str, Any]]:
        """The members that add to what is known: a second description of a node often repeats the first."""
        members = self.members(source)
        if node not in self.merged:
            if node.id and not node.properties:
                self.first_members[node] = dict(members)
            return members
        known = self.first_members.get(node, {})
        return [
            (name, value)
            for name, value in members
            if name not in known or (name not in _ORDERED and value != known[name])
        ]

    def members(self, source: dict[str, Any]) -> list[tuple[str, Any]]:
        """The properties, and with no name the nodes that are only written here, as those of a `@graph` are."""
        skipped = "@type" if "@type" in source else "type"
        return [
            ("" if key[0] == "@" else property_name(self.unprefixed(key) if self.prefixes else key), value)
            for key, value in source.items()
            if key and key != skipped and (key[0] != "@" or key in ("@graph", "@included", "@reverse"))
        ]

    def unprefixed(self, name: str) -> str:
        return name.partition(":")[2] if name.startswith(self.prefixes) else name

    def node(self, source: dict[str, Any], parent: Node | None, role: str) -> Node:
        id = source.get("@id")
        id = id.strip() or None if isinstance(id, str) else None
        key = id and (id if id.startswith("_:") else self.resolve(id))
        node = self.by_id.get(key) if key else None
        if node is None or _contradicts(source, node):
            node = Node("json_ld", parent, role or None, id)
            self.nodes.append(node)
            if key:
                self.by_id.setdefault(key, node)
        elif node.properties:
            if len(source) > 1:
                self.merged.add(node)
        elif len(source) > 1 + ("@type" in source) and parent is not node:
            node.parent, node.role = parent, role or None  # until now it was only referred to
        written = source.get("@type", source.get("type"))
        for types in written if isinstance(written, list) else (written,):
            if isinstance(types, str) and (name := type_name(self.unprefixed(types))):
                node.types.append(name)
        return node


def _schema_prefixes(context: object) -> tuple[str, ...]:
    """The prefixes that a context declares for schema.org."""
    prefixes = [
        f"{prefix}:"
        for part in (context if isinstance(context, list) else [context])
        if isinstance(part, dict)
        for prefix, namespace in part.items()
        if isinstance(namespace, str) and namespace and local_name(namespace + "Thing") == "Thing"
    ]
    return tuple(prefixes[:8])


def _contradicts(source: dict[str, Any], node: Node) -> bool:
    for name in _DISTINGUISHING:
        known = node.properties.get(name)
        if known and (text := _scalar(source.get(name))) and text != known[0]:
            return True
    return False


def _scalar(value: object) -> str | None:
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int):
        return Number(value) if value.bit_length() < 1000 else None
    if isinstance(value, float) and isfinite(value):
        return Number(format(Decimal(repr(value)), "f") if 1e-18 < abs(value) < 1e30 else value)
    return None


def from_json_ld(blocks: Sequence[dict[str, Any]], resolve: Callable[[str], str]) -> list[Node]:
    reader = _JsonLdReader(resolve)
    for block in blocks:
        reader.read(block)
    for node in reader.merged:
        for name, values in node.properties.items():
            if name not in _ORDERED:
                node.properties[name] = list(dict.fromkeys(values))
    return _linked(reader.nodes, reader.by_id, resolve)


def _linked(nodes: list[Node], by_id: dict[str, Node], resolve: Callable[[str], str]) -> list[Node]:
    """Replace the text that is another node's id with that node."""
    for node in nodes:
        if len(node.types) > 1:
            node.types = list(dict.fromkeys(node.types))[:_MOST_TYPES]
        for name in _REFERRING.intersection(node.properties) if by_id else ():
            values = node.properties[name]
            for index, value in enumerate(values):
                if isinstance(value, str) and value:
                    target = by_id.get(value) or (by_id.get(resolve(value)) if value[0] in "#/" else None)
                    if target and target is not node and target.properties:
                        values[index] = target
    return nodes


_Item = MicrodataItem | RdfaItem | MicroformatItem


def _describe(item: _Item) -> tuple[list[str], str | None, Mapping[str, str]]:
    """An item's types, its id, and the schema.org names of the properties that have other names in its format."""
    if isinstance(item, MicrodataItem):
        return [type_name(name) for name in item.types], item.id, {}
    if isinstance(item, RdfaItem):
        return [type_name(name) for name in item.type], item.resource, {}
    types = [_microformats.TYPES.get(name, name) for name in item.type]
    if types == ["Person"] and item.text("org") and item.text("org") == item.text("name"):
        types = ["Organization"]  # as hCard has it
    own_names = _microformats.PROPERTIES_BY_TYPE.get(types[0], {}) if types else {}
    return types, item.id, _microformats.PROPERTIES | own_names


def from_items(items: Sequence[_Item], format: str, resolve: Callable[[str], str]) -> list[Node]:
    nodes: list[Node] = []
    by_id: dict[str, Node] = {}
    made: dict[int, Node] = {}  # an item that is the value of two properties is one object
    stack: list[tuple[_Item, Node]] = [(item, Node(format, None, None)) for item in reversed(items)]
    while stack:
        item, node = stack.pop()
        nodes.append(node)
        node.types, node.id, renamed = _describe(item)
        if node.id and format != "microformats":  # there it is the element's id
            by_id.setdefault(resolve(node.id), node)
        nested: list[tuple[_Item, Node]] = []
        for written, values in item.properties.items():
            name = renamed.get(written) or property_name(written)
            converted = node.properties.setdefault(name, [])
            for value in values:
                if isinstance(value, str):
                    converted.append(value)
                elif isinstance(value, dict):
                    converted.append(value.get("value", ""))
                else:
                    if id(value) not in made:
                        made[id(value)] = Node(format, node, name)
                        nested.append((value, made[id(value)]))
                    converted.append(made[id(value)])
        if isinstance(item, MicroformatItem):
            nested += [(child, Node(format, node, None)) for child in item.children]
        stack += reversed(nested)
    return _linked(nodes, by_id, resolve)
