from collections.abc import Container, Iterable
from typing import final

@final
class Speller:
    def __new__(cls, names: Iterable[str]) -> Speller: ...
    def nearest(self, written: str, preferred: Container[str] = ()) -> str | None: ...
