"""From a page to the views of one type."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._entities import PageNodes
from .._vocabulary.schemaorg import family
from ._view import View, class_for

if TYPE_CHECKING:
    from typing import TypeVar

    from .._base.limits import Limits
    from .._html.inputs import PageInput

    T = TypeVar("T", bound=View)


def find(
    page: PageInput,
    cls: type[T],
    *,
    base_url: str | None = None,
    encoding: str | None = None,
    limits: Limits | None = None,
) -> list[T]:
    """Everything of one type, or of its subtypes, that a page describes in any format, nested things too.

    Each has the class of its own type, so a search for `Event` gives a `MusicEvent` where the page has one. The order
    is that of `schema.entities`. With `base_url`, addresses are absolute.
    """
    if not isinstance(cls, type) or not issubclass(cls, View) or cls is View:
        raise TypeError(f"cls must be one of the module's classes, such as schemaorg.Event, not {cls!r}")
    name = next(base.__name__ for base in cls.__mro__ if base.__module__ == View.__module__)
    wanted = family(name)
    views = []
    with PageNodes(page, base_url, encoding, limits) as things:
        entities = things.entities(name)
    for entity in entities:
        if own := class_for(entity, wanted):  # every entity is a Thing, but not every one is of this vocabulary
            views.append(own(entity) if issubclass(own, cls) else cls(entity))  # the latter for a caller's subclass
    return views
