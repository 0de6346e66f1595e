"""Type aliases that several public functions share."""

from typing import Literal, TypeAlias

JSONValue: TypeAlias = bool | int | float | str | list["JSONValue"] | dict[str, "JSONValue"] | None
HTML: TypeAlias = str | bytes | bytearray | memoryview
Errors: TypeAlias = Literal["repair", "skip", "strict"]
