from collections.abc import Iterable
from typing import Any

def plain_fields(record: object, names: Iterable[str]) -> dict[str, Any]: ...
