from collections.abc import Callable
from typing import Any, Generic, TypeVar, final

_Value = TypeVar("_Value")

@final
class lazy(Generic[_Value]):
    def __new__(cls, compute: Callable[[Any], _Value]) -> lazy[_Value]: ...
    def __get__(self, instance: object, owner: type | None = None, /) -> _Value: ...
