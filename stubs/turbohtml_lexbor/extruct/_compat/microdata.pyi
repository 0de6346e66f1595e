from typing import Any

from .tree import Source

def read_microdata(
    source: Source, base_url: str | None, nested: bool, strict: bool, add_text_content: bool, add_html_node: bool
) -> list[dict[str, Any]]: ...
