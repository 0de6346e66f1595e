from typing import Any

from .tree import Source

def read_rdfa(
    source: Source, base_url: str | None, wants_prefixes: bool
) -> tuple[list[dict[str, Any]], bool, list[tuple[str, str]]]: ...
