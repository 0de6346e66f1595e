from typing import final

from .phrases import Phrases

@final
class Marking:
    def __new__(
        cls,
        tags: dict[str, int],
        attributes: dict[str, int],
        tokens: dict[str, Phrases],
        whole_tokens: dict[str, int],
        values: dict[str, Phrases],
        void_kind: int,
    ) -> Marking: ...
    def hollowing(self, regions: int, hollow: int, landmarks: int, spared: int) -> Marking: ...
