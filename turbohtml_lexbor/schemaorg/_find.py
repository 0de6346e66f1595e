"""From a page to the views of one type."""

from typing import TypeVar, cast

from .._base.limits import Limits
from .._display import RecordList
from .._entities import entities
from .._html.inputs import PageInput
from .._vocabulary.schemaorg import family
from ._reading import own_type
from ._view import View, class_named, make_view

T = TypeVar("T", bound=View)


def find(
    page: PageInput,
    cls: type[T],
    *,
    base_url: str | None = None,
    encoding: str | None = None,
    limits: Limits | None = None,
) -> RecordList[T]:
    """Return everything of one type, or of its subtypes, that a page describes in any format, nested things too.

    Each has the class of its own type, so a search for `Event` gives a `MusicEvent` where the page has one. The order
    is that of `schema.entities`. With `base_url`, URLs are absolute.
    """
    if not isinstance(cls, type) or not issubclass(cls, View) or cls is View:
        raise TypeError(f"cls must be one of the module's classes, such as schemaorg.Event, not {cls!r}")
    name = next(base.__name__ for base in cls.__mro__ if base.__module__ == View.__module__)
    wanted, is_callers_subclass = family(name), cls is not class_named(name)
    views: RecordList[T] = RecordList()
    for entity in entities(page, name, base_url=base_url, encoding=encoding, limits=limits):
        if own := own_type(entity, wanted):  # every entity is a Thing, but not every one is of this vocabulary
            views.append(cls(entity) if is_callers_subclass else cast(T, make_view(own, entity)))
    return views
