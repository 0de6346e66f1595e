from collections.abc import Hashable, Iterable, Sequence
from typing import Any, final

from typing_extensions import Never

BASE_RATE: str

@final
class Entry:
    value: Any
    comparisons: Sequence[str]
    def __init__(self, *args: Never, **kwargs: Never) -> None: ...
    @property
    def features(self) -> set[str]: ...
    @property
    def mentions(self) -> list[tuple[Sequence[str], str, Any]]: ...
    @property
    def source(self) -> str: ...

@final
class Pool(dict[Hashable, Entry]):
    context: tuple[str, ...]
    def add(
        self, key: Hashable, value: Any, source: str, origin: object, shared: Iterable[str], own: Sequence[str] = ()
    ) -> Entry: ...
    def snapshot(self) -> Pool: ...
    def probabilities(self, weights: dict[str, int]) -> list[float]: ...

@final
class Scale:
    def __new__(cls, template: str, *edges: int) -> Scale: ...
    def __call__(self, number: float) -> str: ...

@final
class Flags:
    def __new__(cls, names: dict[int, str]) -> Flags: ...
    def __call__(self, bits: int) -> list[str]: ...
