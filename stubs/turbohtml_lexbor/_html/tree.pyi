from typing import final

@final
class Tree:
    def locate(self, offset: int) -> tuple[int, int] | tuple[None, None]: ...
