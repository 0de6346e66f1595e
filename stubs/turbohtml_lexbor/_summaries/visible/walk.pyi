from typing import final

from .phrases import Phrases

@final
class MarkRules:
    def __new__(
        cls,
        tags: dict[str, int],
        attributes: dict[str, int],
        tokens: dict[str, Phrases],
        whole_tokens: dict[str, int],
        values: dict[str, Phrases],
        void_kind: int,
    ) -> MarkRules: ...
    def skip_subtrees(self, inside: int, skip: int, unless_contains: int, keep: int) -> MarkRules: ...
