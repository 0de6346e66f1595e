"""Type aliases. Nothing imports this module at start-up, since it needs `typing`."""

from typing import Literal, TypeAlias, Union

JSONValue: TypeAlias = Union[None, bool, int, float, str, list["JSONValue"], dict[str, "JSONValue"]]  # noqa: UP007
HTML: TypeAlias = str | bytes | bytearray | memoryview
Errors: TypeAlias = Literal["repair", "skip", "strict"]
