"""What a reader sees next to a page's main heading, where its dateline or its price is."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from .._html.selectors import Element

_NOT_TEXT = frozenset(["aside", "figure", "nav", "noscript", "picture", "script", "select", "style", "svg", "template"])


def label_of(element: Element) -> str:
    attrs = element.attrs
    return f"{attrs.get('class', '')[:300]} {attrs.get('id', '')[:100]}".lower()


def is_within(element: Element, tags: tuple[str, ...], labels: re.Pattern[str], levels: int) -> bool:
    """Whether the element or a near ancestor has one of the tags, or a class or id that matches."""
    outer: Element | None = element
    for _ in range(levels):
        if outer is None or outer.tag in ("article", "main", "body"):
            break
        if outer.tag in tags or labels.search(label_of(outer)):
            return True
        outer = outer.parent
    return False


def following_siblings(element: Element, most: int) -> list[Element]:
    siblings = element.parent.children if element.parent else [element]
    start = siblings.index(element) + 1
    return siblings[start : start + most]


def elements_after(start: Element, most: int) -> Iterator[Element]:
    """The next elements in tree order, without those that hold no running text."""

    def every() -> Iterator[Element]:
        outer: Element | None = start
        while outer and outer.tag != "body":
            stack = following_siblings(outer, most)[::-1]
            while stack:
                element = stack.pop()
                if element.tag not in _NOT_TEXT:
                    yield element
                    stack += element.children[:most][::-1]
            outer = outer.parent

    return islice(every(), most)
