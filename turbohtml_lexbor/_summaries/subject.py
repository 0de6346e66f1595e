"""Choosing the entity that a page is about, among related ones, list entries and teasers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from .._entities import ITEM_FORMATS, Node
from .._values.text import words
from .cached import cached
from .page import PageView, likeness

# Under these properties a node is something other than the page's subject.
_ASIDE_NAMES = """citation comment hasOfferCatalog hasPart isAccessoryOrSparePartFor isBasedOn isConsumableFor isPartOf
    isRelatedTo isSimilarTo item itemListElement makesOffer mentions owns relatedLink"""
_ASIDE = frozenset(_ASIDE_NAMES.split())
_SURELY_ALIKE = 0.75
_ALIKE = 0.6
_UNLIKE = 0.4


class Subject:
    """The nodes that describe the page's main entity of some types: the best first, then the others that agree.

    Iterating reads each format only once the earlier ones are used up, unless the choice is in doubt.
    """

    def __init__(self, page: PageView, types: frozenset[str], telling: Sequence[str]) -> None:
        """`telling` are the properties that a full description has and a teaser lacks."""
        self.page = page
        self.types = types
        self.telling = telling
        self._candidates: dict[str, list[Node]] = {}
        self._agreeing: dict[str, list[Node]] = {}
        self._asides: dict[Node, bool] = {}
        self._names: dict[Node, frozenset[str]] = {}
        self._scores: dict[Node, float] = {}
        self._relations: dict[str, tuple[set[Node], set[Node]]] = {}
        self.main = self._choose()
        self._all: list[Node] | None = None if self.main else []  # once every format has been read
        if self.main and len(self._candidates) == len(ITEM_FORMATS) and sum(map(len, self._candidates.values())) == 1:
            self._all = [self.main]

    def __iter__(self) -> Iterator[Node]:
        return iter(self._all) if self._all is not None else self._gradually()

    def _gradually(self) -> Iterator[Node]:
        found = []
        if self.main:
            found.append(self.main)
            yield self.main
            for format in ITEM_FORMATS:
                if format not in self._agreeing:
                    self._agreeing[format] = self._same_as(self.main, format) if self.rivals(format) else []
                found += self._agreeing[format]
                yield from self._agreeing[format]
        self._all = found

    def _choose(self) -> Node | None:
        best: Node | None = None
        for format in ITEM_FORMATS:
            if not self.page.find(format, self.types):
                self._candidates[format] = self._agreeing[format] = []
                continue
            if best and self._is_settled(best):
                break
            # A less trusted format must be clearly better.
            if (ranked := self.rivals(format)) and (best is None or self._score(ranked[0]) > self._score(best) + 2):
                best = ranked[0]
        return best

    def _is_settled(self, node: Node) -> bool:
        return not self.is_aside(node) and self._is_like_title(node, _ALIKE)

    def rivals(self, format: str) -> list[Node]:
        """Return the nodes of a format that may be the subject, best first."""
        if format not in self._candidates:
            found = self.page.find(format, self.types)
            if len(found) > 1:
                found = without_variants([node for node in found if node.properties])
            if found:
                found = [node for node in found if node.properties and not self._is_elsewhere(node, len(found) > 2)]
            self._candidates[format] = sorted(found, key=self._score, reverse=True) if len(found) > 1 else found
        return self._candidates[format]

    def _is_elsewhere(self, node: Node, is_crowd: bool) -> bool:
        """Return whether the node is only a pointer to another page's entity."""
        if node.role == "mainEntity" or not (node.role or is_crowd):
            return False
        if self.is_aside(node):
            return self.url_agreement(node) != 1 and not self._is_like_title(node, _SURELY_ALIKE)
        return is_crowd and self.url_agreement(node) == -1 and not self._is_like_title(node, _UNLIKE)

    def _score(self, node: Node) -> float:
        if node not in self._scores:
            declared, related = self._relations_in(node.format)
            score = 4 * self.likeness(node) + 1.5 * self.url_agreement(node)
            score += 2 * sum(name in node.properties for name in self.telling) / len(self.telling)
            score += min(len(node.properties), 10) / 20
            if node in declared:
                score += 4
            elif node in related or self.is_aside(node):
                score -= 3
            elif node.parent and node.parent.is_a(self.types):
                score -= 2
            self._scores[node] = score
        return self._scores[node]

    def _relations_in(self, format: str) -> tuple[set[Node], set[Node]]:
        """Return the nodes that are named as a `mainEntity`, and those that a candidate names as related to it."""
        if format not in self._relations:
            nodes, found = self.page.nodes(format), self.page.find(format, self.types)
            self._relations[format] = (
                {main for node in nodes if "mainEntity" in node.properties for main in node.nodes("mainEntity")},
                {other for node in found for other in node.nodes(*_ASIDE.intersection(node.properties))},
            )
        return self._relations[format]

    def is_aside(self, node: Node) -> bool:
        """Return whether a node is in a list, or under another property that makes it something beside the subject."""
        climbed = []
        outer: Node | None = node
        while outer is not None and outer not in self._asides and outer.role not in _ASIDE:
            self._asides[outer] = False  # ends a cycle
            climbed.append(outer)
            outer = outer.parent
        found = outer is not None and self._asides.get(outer, True)
        if found:
            self._asides.update(dict.fromkeys(climbed, True))
        return found

    def _name(self, node: Node) -> frozenset[str]:
        if node not in self._names:
            self._names[node] = frozenset(next(filter(None, map(words, node.texts("headline", "name"))), ()))
        return self._names[node]

    @cached
    def _headings(self) -> list[frozenset[str]]:
        """The words of the first two `<h1>`s, as one is often the site's, and of the other most like the title."""
        headings = [frozenset(words(text)) for text in self.page.headings]
        titles = self.page.title_words
        likest = max(
            headings[2:], key=lambda own: max((likeness(own, title) for title in titles), default=0), default=None
        )
        return headings[:2] + ([likest] if likest else [])

    def likeness(self, node: Node) -> float:
        """Return how alike a node's name is to the page's titles and headings, from 0 to 1."""
        name = self._name(node)
        return max((likeness(name, title) for title in self.page.title_words + self._headings), default=0.0)

    def _is_like_title(self, node: Node, least: float) -> bool:
        name = self._name(node)
        # The head mostly settles it, which spares a walk for the headings.
        return any(likeness(name, title) >= least for title in self.page.title_words) or self.likeness(node) >= least

    def url_agreement(self, node: Node) -> int:
        """Return 1 if a node gives the page's URL as its own, -1 if it gives only others, and otherwise 0."""
        values = node.values("url", "mainEntityOfPage")
        urls = [url for value in values if (url := value if isinstance(value, str) else value.id)]
        if not urls or not self.page.urls:
            return 0
        return 1 if any(self.page.is_own(url.strip()) for url in urls) else -1

    def _same_as(self, main: Node, format: str) -> list[Node]:
        ranked = [node for node in self.rivals(format) if node is not main]

        def agrees(node: Node) -> bool:
            name, other = self._name(main), self._name(node)
            if self.is_aside(node) and other != name:
                return False
            if not name or not other:
                return len(ranked) == 1 and self.url_agreement(node) >= 0
            if format == main.format or len(ranked) > 1:
                # Siblings have names as alike as "Kettle" and "Kettle lid".
                return other == name or (node is ranked[0] and format != main.format and self.url_agreement(node) == 1)
            return likeness(name, other) >= _ALIKE or self._is_like_title(node, _SURELY_ALIKE)

        return list(filter(agrees, ranked))


def without_variants(nodes: list[Node]) -> list[Node]:
    """Drop the variants of a group, whether it names them or they name it."""
    variants = {each for node in nodes for each in node.properties.get("hasVariant", ()) if each is not node}
    groups = {node for node in nodes if "ProductGroup" in node.types and "hasVariant" not in node.properties}
    groups = {group for group in groups if group.parent is None}
    ids = {group.text("productGroupID") for group in groups} - {None}
    return [
        node
        for node in nodes
        if node not in variants
        if not groups or (groups.isdisjoint(node.nodes("isVariantOf")) and node.text("inProductGroupWithID") not in ids)
    ]
