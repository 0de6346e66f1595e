"""The class of the lists of records that the package returns."""

from typing import Any, SupportsIndex, TypeVar, overload

from .tables import list_html

Member = TypeVar("Member")


class RecordList(list[Member]):
    """A list of records, which a notebook shows as a table. A slice of one is a `RecordList` too."""

    __module__ = __name__.partition(".")[0]  # pickles name the public module
    __slots__ = ()

    @overload
    def __getitem__(self, index: SupportsIndex, /) -> Member: ...
    @overload
    def __getitem__(self, index: slice, /) -> "RecordList[Member]": ...
    def __getitem__(self, index: Any, /) -> Any:
        found = super().__getitem__(index)
        return RecordList(found) if isinstance(index, slice) else found

    def __eq__(self, other: object) -> bool:
        # Records that share a graph are compared together, since each alone would go over all of it.
        all_equal = getattr(type(self[0]), "_all_equal", None) if self and isinstance(other, list) else None
        return bool(all_equal(self, other)) if all_equal else super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def _repr_html_(self) -> str:
        return list_html(self)
