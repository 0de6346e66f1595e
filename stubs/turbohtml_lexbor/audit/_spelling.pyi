from collections.abc import Iterable
from typing import final

@final
class Speller:
    def __new__(cls, names: Iterable[str]) -> Speller: ...
    def nearest(self, written: str, preferred: frozenset[str] = ...) -> str | None: ...
