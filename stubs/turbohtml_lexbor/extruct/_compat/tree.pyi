from typing import final

from typing_extensions import Self

from ..._base.aliases import HTML
from ..._base.limits import Limits

@final
class Source:
    def __new__(
        cls,
        html: HTML,
        encoding: str | None,
        limits: Limits,
        syntaxes: list[str] | None,
        element_index: int | None = None,
    ) -> Self: ...
    @property
    def is_empty(self) -> bool: ...
    @property
    def item_count(self) -> int: ...
    @property
    def markup(self) -> bytes: ...
