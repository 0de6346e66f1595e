"""An attribute that is computed once."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Generic, TypeVar

_Value = TypeVar("_Value")


class cached(Generic[_Value]):
    """`functools.cached_property` without its lock, which before Python 3.12 makes all threads take turns."""

    def __init__(self, compute: Callable[[Any], _Value]) -> None:
        self._compute = compute
        self._name = compute.__name__

    def __get__(self, instance: object, owner: type) -> _Value:
        value = instance.__dict__[self._name] = self._compute(instance)
        return value
