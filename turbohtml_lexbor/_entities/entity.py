"""The public record of a node."""

from dataclasses import dataclass, field

from .._base.record import Item, exported_by


@exported_by("schema")
@dataclass(frozen=True, repr=False)
class Entity(Item["str | Entity"]):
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
