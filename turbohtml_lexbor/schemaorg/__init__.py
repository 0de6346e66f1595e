"""schema.org's types as classes, whose properties have Python's types.

    for event in page.find(schemaorg.Event):
        event.startDate      # the first value that can be read, or None
        event.all.performer  # every such value
        event.entity         # the `Entity` beneath, with everything as written

Every type of the release `RELEASE` is here, and inherits as it does in the vocabulary.
"""

from typing import TYPE_CHECKING

from .._vocabulary.schemaorg import RELEASE as RELEASE
from ._find import find as find
from ._view import View as View

if TYPE_CHECKING:
    from ._types import *  # noqa: F403 (a stub that the build generates)
else:
    from ._hierarchy import TYPES_BY_IDENTIFIER as _TYPES
    from ._view import class_named as _class_named

    __all__ = ["RELEASE", "View", "find"]
    __all__.extend(list(_TYPES))

    def __getattr__(name):
        try:
            cls = globals()[name] = _class_named(_TYPES.get(name, name))
        except KeyError:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}") from None
        return cls

    def __dir__():
        return __all__
