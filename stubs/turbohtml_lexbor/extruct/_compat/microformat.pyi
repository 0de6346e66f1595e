from typing import Any

from .tree import Source

def read_microformat(source: Source, base_url: str | None) -> list[dict[str, Any]]: ...
