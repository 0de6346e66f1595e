"""The public record of a node."""

from .._base.record import Record, field, record


@record(public="schema")
class Entity(Record):
    """A thing that a page describes, in one shape whichever format it was written in.

    `types` and the keys of `properties` are bare schema.org names, such as "Product"; those of other vocabularies
    stay as written. `format` is "json_ld", "microdata", "rdfa" or "microformats". `line` and `column` are those of the
    `{` or the element that describes it, and take no part in `==`.
    """

    types: list[str] = field(default_factory=list)
    id: str | None = None
    properties: dict[str, list["str | Entity"]] = field(default_factory=dict)
    format: str = ""
    line: int | None = field(default=None, compare=False)
    column: int | None = field(default=None, compare=False)

    def get(self, name: str) -> "str | Entity | None":
        """The first value of a property, or None."""
        return next(iter(self._values(name)), None)

    def get_all(self, name: str) -> list["str | Entity"]:
        """Every value of a property, as a new list."""
        return list(self._values(name))

    def text(self, name: str) -> str | None:
        """The first value of a property that is text, or None."""
        return next((value for value in self._values(name) if isinstance(value, str)), None)

    def item(self, name: str) -> "Entity | None":
        """The first value of a property that is an entity, or None."""
        return next((value for value in self._values(name) if isinstance(value, Entity)), None)

    def _values(self, name: str) -> list["str | Entity"]:
        if not isinstance(name, str):
            raise TypeError(f"name must be a str, not {type(name).__name__}")
        return self.properties.get(name, [])
