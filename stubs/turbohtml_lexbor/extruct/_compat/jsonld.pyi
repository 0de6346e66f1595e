from collections.abc import Callable
from typing import Any

from .tree import Source

def read_json_ld(source: Source, on_failure: Callable[[ValueError], None]) -> list[Any]: ...
