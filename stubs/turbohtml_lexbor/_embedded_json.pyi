from collections.abc import Iterable
from decimal import Decimal
from typing import final

from ._base.aliases import JSONValue
from ._html.tree import Tree

@final
class Keys:
    def __new__(cls, keys: Iterable[str]) -> Keys: ...

def embedded_json(tree: Tree) -> dict[str, JSONValue]: ...
def values_under(
    tree: Tree, keys: Keys, limit: int = 200
) -> list[tuple[tuple[str | int, ...], str | Decimal | bool, str | None, int]]: ...
