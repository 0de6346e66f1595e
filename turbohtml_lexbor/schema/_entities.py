"""`entities`: the graph as finite trees.

References make a graph with cycles, and with diamonds whose tree is exponentially large. So each entity is unfolded
breadth first, within a budget, and no node appears inside itself. What is written inside an entity costs nothing, since
the page's size bounds it. Where unfolding stops, a stub with the node's types, id and name takes its place.
"""

from __future__ import annotations

from collections import deque

from .._base.aliases import HTML
from .._base.errors import wrong_type
from .._base.limits import Limits
from .._document import Document
from .._values.text import decode_references
from .._vocabulary.schemaorg import family, type_name
from ._graph import Node
from ._page import ITEM_FORMATS, Reading
from ._records import Entity

_MAX_DEPTH = 24  # keeps ==, pickle and json.dumps well within the recursion limit
# A unit of budget is one value, or 64 characters.
_SHARED_BUDGET = 40_000  # divided among the results, with twice the size of the page's own data
_BUDGET_PER_VALUE = 12  # earned by each value of the entity itself, so that a long list of references is followed
_LONGEST_IN_STUB = 300
_URL_PROPERTIES = frozenset(
    ["contentUrl", "embedUrl", "image", "item", "logo", "mainEntityOfPage", "sameAs", "thumbnailUrl", "url"]
)


def entities(
    page: Document | HTML,
    type: str | None = None,
    *,
    base_url: str | None = None,
    encoding: str | None = None,
    limits: Limits | None = None,
) -> list[Entity]:
    """Everything with a type that the page describes in JSON-LD, Microdata, RDFa or microformats, nested ones too.

    `type` keeps those of one schema.org type, in any spelling, or of its subtypes: "Article" also finds a NewsArticle.
    References by `@id` are followed. With `base_url`, ids and URL values are absolute.
    """
    if type is not None and not isinstance(type, str):
        raise wrong_type("type", "a str or None", type)
    source = Reading(page, base_url, encoding, limits)
    nodes = [node for format in ITEM_FORMATS for node in source.read_nodes(format)]
    if type is None or type_name(type) == "Thing":
        roots = [node for node in nodes if node.types]
    else:
        wanted = family(type_name(type))
        roots = [node for node in nodes if node.is_a(wanted)]
    if not roots:
        return []
    unfolder = _Unfolder(source, nodes)
    share = (_SHARED_BUDGET + 2 * sum(unfolder.sizes.values())) // len(roots)
    return [unfolder.unfold(root, share) for root in roots]


def _size(node: Node) -> int:
    characters = len(node.id or "") + sum(map(len, node.types))
    count = 1 + len(node.types)
    for name, values in node.properties.items():
        count += len(values)
        characters += len(name) + sum(len(value) for value in values if isinstance(value, str))
    return count + characters // 64


class _Unfolder:
    def __init__(self, page: Reading, nodes: list[Node]) -> None:
        self.page = page
        self.sizes = {node: _size(node) for node in nodes}
        self.cleaned: dict[Node, dict[str, list[str | Node]]] = {}
        self.ids = {node: self.id_of(node) for node in nodes}

    def id_of(self, node: Node) -> str | None:
        is_address = node.id and node.format == "json_ld" and not node.id.startswith("_:")
        return self.page.absolute(node.id) if node.id and is_address else node.id

    def properties(self, node: Node) -> dict[str, list[str | Node]]:
        if node not in self.cleaned:
            self.cleaned[node] = {
                name: kept
                for name, values in node.properties.items()
                if (kept := [found for value in values if (found := self.value(node, name, value))])
            }
        return self.cleaned[node]

    def value(self, node: Node, name: str, value: str | Node) -> str | Node:
        if isinstance(value, Node):
            return value
        if name in _URL_PROPERTIES and node.format == "json_ld" and len(value.split()) == 1:
            return self.page.absolute(decode_references(value.strip()))
        return str(node.clean(value))

    def stub(self, node: Node) -> Entity:
        types = [name for name in node.types[:4] if len(name) <= _LONGEST_IN_STUB]
        name = next(iter(self.properties(node).get("name", ())), None)
        is_short = isinstance(name, str) and len(name) <= _LONGEST_IN_STUB
        return Entity(types, self.ids[node], {"name": [str(name)]} if is_short else {}, node.format)

    def unfold(self, root: Node, share: int) -> Entity:
        budget = share + _BUDGET_PER_VALUE * sum(map(len, root.properties.values()))
        top = Entity(list(root.types), self.ids[root], {}, root.format)
        written_inside = {root}
        queue: deque[tuple[Entity, tuple[Node, ...]]] = deque([(top, (root,))])
        while queue:
            entity, path = queue.popleft()
            node = path[-1]
            for name, values in self.properties(node).items():
                converted = entity.properties[name] = []
                for value in values:
                    if isinstance(value, str):
                        converted.append(value)
                        continue
                    is_own = value.parent is node and node in written_inside and value not in written_inside
                    cost = 0 if is_own else self.sizes[value]
                    if cost > budget or len(path) >= _MAX_DEPTH or value in path:
                        converted.append(self.stub(value))
                        continue
                    budget -= cost
                    if is_own:
                        written_inside.add(value)
                    inner = Entity(list(value.types), self.ids[value], {}, value.format)
                    converted.append(inner)
                    queue.append((inner, (*path, value)))
        return top
