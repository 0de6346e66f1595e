from typing import final

from .._base.limits import Limits
from .._html.inputs import PageInput
from .._html.tree import Element, Tree
from .entity import Entity
from .node import Node

__all__ = ["ITEM_FORMATS", "PageNodes", "read_entities"]

ITEM_FORMATS: tuple[str, ...]

@final
class PageNodes:
    def __new__(
        cls,
        page: PageInput,
        base_url: str | None = None,
        encoding: str | None = None,
        limits: Limits | None = None,
    ) -> PageNodes: ...
    @property
    def tree(self) -> Tree: ...
    def __enter__(self) -> PageNodes: ...
    def __exit__(self, kind: object, error: object, traceback: object) -> None: ...
    def nodes(self, format: str) -> list[Node]: ...
    def find(self, format: str, types: frozenset[str]) -> list[Node]: ...
    def absolute(self, url: str) -> str: ...
    def element(self, node: Node) -> Element | None: ...
    def position(self, node: Node) -> tuple[int, int] | tuple[None, None]: ...

def read_entities(
    page: PageInput, type: str, base_url: str | None, encoding: str | None, limits: Limits | None
) -> list[Entity]: ...
