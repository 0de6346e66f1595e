"""Choosing the entity that a page is about, among related ones, list entries and teasers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property

from .._things import ITEM_FORMATS, Node
from .._values.text import words
from ._page import Reading

# Under these properties a node is something other than the page's subject.
_ASIDE_NAMES = """citation comment hasOfferCatalog hasPart isAccessoryOrSparePartFor isBasedOn isConsumableFor isPartOf
    isRelatedTo isSimilarTo item itemListElement makesOffer mentions owns relatedLink"""
_ASIDE = frozenset(_ASIDE_NAMES.split())
_MOST_CANDIDATES = 500
_LONGEST_NAME = 500


def _name_words(node: Node) -> frozenset[str]:
    for value in node.values("headline", "name"):
        if isinstance(value, str) and (found := words(node.clean(value[:_LONGEST_NAME]))):
            return frozenset(found)
    return frozenset()


def _overlap(one: frozenset[str], other: frozenset[str]) -> float:
    """Mostly how much of the shorter name is in the longer, and a little how alike they are."""
    shared = len(one & other)
    return shared and 0.6 * shared / min(len(one), len(other)) + 0.4 * shared / len(one | other)


def _is_aside(node: Node) -> bool:
    outer: Node | None = node
    for _ in range(4):
        if outer is None:
            break
        if outer.role in _ASIDE:
            return True
        outer = outer.parent
    return False


def _names_its_group(node: Node) -> bool:
    """Whether the node is a variant of a group that the page describes in its own right."""
    return any(
        group.parent is None
        and group.properties
        and "ProductGroup" in group.types
        and "hasVariant" not in group.properties
        for group in node.nodes("isVariantOf")
    )


class Subject:
    """The nodes that describe the page's main entity of some types: the best first, then the others that agree.

    Iterating reads each format only once the earlier ones are used up, unless the choice is in doubt.
    """

    def __init__(self, page: Reading, types: frozenset[str], telling: Sequence[str]) -> None:
        """`telling` are the properties that a full description has and a teaser lacks."""
        self.page = page
        self.types = types
        self.telling = telling
        self._ranked: dict[str, list[tuple[float, Node]]] = {}
        self._agreeing: dict[str, list[Node]] = {}
        self._counts: dict[str, int] = {}
        self.main = self._choose()

    def __iter__(self) -> Iterator[Node]:
        if self.main:
            yield self.main
            for format in ITEM_FORMATS:
                if format not in self._agreeing:
                    self._agreeing[format] = self._same_as(self.main, format)
                yield from self._agreeing[format]

    @cached_property
    def _titles(self) -> list[frozenset[str]]:
        titles = (self.page.meta("og:title"), self.page.title, *self.page.headings[:3])
        return [frozenset(words(title[:_LONGEST_NAME])) for title in titles if title]

    def _likeness(self, node: Node) -> float:
        name = _name_words(node)
        return max((_overlap(name, title) for title in self._titles), default=0.0)

    def _place(self, node: Node) -> int:
        """1 if the node gives the page's address as its own, -1 if it gives only others, and 0 if it cannot be told."""
        urls = [value if isinstance(value, str) else value.id for value in node.values("url", "mainEntityOfPage")]
        urls = urls[:4] if self.page.addresses else []
        if any(url and self.page.is_own(url.strip()[:2048]) for url in urls):
            return 1
        return -1 if any(urls) else 0

    def _is_elsewhere(self, node: Node) -> bool:
        """Whether the node is only a pointer to another page's entity."""
        if node.role == "mainEntity" or not (_is_aside(node) or self._is_one_of_many(node)):
            return False
        return self._likeness(node) < 0.75 and self._place(node) != 1

    def _is_one_of_many(self, node: Node) -> bool:
        return self._counts[node.format] > 2 and self._place(node) == -1 and self._likeness(node) < 0.4

    def _score(self, node: Node, declared: set[Node], related: set[Node]) -> float:
        score = 4 * self._likeness(node) + 1.5 * self._place(node)
        score += 2 * sum(name in node.properties for name in self.telling) / len(self.telling)
        score += min(len(node.properties), 10) / 20
        if node in declared:
            score += 4
        elif node in related or _is_aside(node):
            score -= 3
        elif node.parent and node.parent.is_a(self.types):
            score -= 2
        return score

    def _rank(self, format: str) -> list[tuple[float, Node]]:
        if format not in self._ranked:
            nodes = self.page.nodes(format)
            found = [node for node in nodes if node.properties and node.is_a(self.types)]
            # A group stands for its variants.
            variants = {
                variant for node in found for variant in node.properties.get("hasVariant", ()) if variant is not node
            }
            found = [node for node in found if node not in variants and not _names_its_group(node)]
            if len(found) > _MOST_CANDIDATES:
                found = sorted(found, key=_is_aside)[:_MOST_CANDIDATES]
            self._counts[format] = len(found)
            declared = {main for node in nodes if "mainEntity" in node.properties for main in node.nodes("mainEntity")}
            related = {other for node in found for other in node.nodes(*_ASIDE.intersection(node.properties))}
            scored = [(self._score(node, declared, related), node) for node in found if not self._is_elsewhere(node)]
            self._ranked[format] = sorted(scored, key=lambda pair: -pair[0])
        return self._ranked[format]

    def _choose(self) -> Node | None:
        best: tuple[float, Node] | None = None
        for format in ITEM_FORMATS:
            # A less trusted format must be clearly better.
            if (ranked := self._rank(format)) and (best is None or ranked[0][0] > best[0] + 2):
                best = ranked[0]
            if best and self._likeness(best[1]) >= 0.6 and not _is_aside(best[1]):
                break
        return best[1] if best else None

    def _same_as(self, main: Node, format: str) -> list[Node]:
        ranked = [node for _, node in self._rank(format) if node is not main]
        name = _name_words(main)

        def agrees(node: Node) -> bool:
            other = _name_words(node)
            if _is_aside(node) and other != name:
                return False
            if not name or not other:
                return len(ranked) == 1 and self._place(node) >= 0
            if format == main.format or len(ranked) > 1:
                # Siblings have names as alike as "Kettle" and "Kettle lid".
                return other == name or (node is ranked[0] and format != main.format and self._place(node) == 1)
            return _overlap(name, other) >= 0.6 or self._likeness(node) >= 0.75

        return [node for node in ranked if agrees(node)][:5]
