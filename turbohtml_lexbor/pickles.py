"""Open pickles that name the package `turbohtml`, where PyPI's unrelated project has that name.

Without that project, `pickle` itself opens them. As with `pickle`, open only what you trust.
"""

import io
import pickle
from typing import IO, Any

from ._base.errors import PACKAGE

__all__ = ["load", "loads"]

_SHORT_NAME = "turbohtml"


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        package, dot, rest = module.partition(".")
        return super().find_class(PACKAGE + dot + rest if package == _SHORT_NAME else module, name)


def load(file: IO[bytes]) -> Any:
    """The next object in a binary file, as from `pickle.load`, whichever of the package's names it was stored under."""
    return _Unpickler(file).load()


def loads(data: bytes) -> Any:
    """The object in `data`, as from `pickle.loads`, whichever of the package's names it was stored under."""
    return load(io.BytesIO(data))
