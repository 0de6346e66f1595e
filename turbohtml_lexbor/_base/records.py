"""The records that extraction returns, and the table of formats.

Pickles of format version 1 name this module, and pass each class its fields in order.
"""

from __future__ import annotations

from .errors import wrong_type
from .plain import plain_fields
from .record import Record, field, record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Generic, TypeVar, final

    import rdflib
    from typing_extensions import Self

    from .aliases import JSONValue

    _Value = TypeVar("_Value")

    class _HasProperties(Generic[_Value]):
        properties: dict[str, list[_Value]]

else:
    _Value = None

    def final(cls):
        return cls

    class _HasProperties:
        def __class_getitem__(cls, value):
            return cls


class Item(_HasProperties[_Value], Record):
    """What Microdata, RDFa and microformat items share: properties, each with a list of values."""

    def get(self, name: str) -> _Value | None:
        """The first value of a property, or None."""
        values = self.properties.get(name)
        return values[0] if values else None

    def get_all(self, name: str) -> list[_Value]:
        """Every value of a property, in document order."""
        return list(self.properties.get(name, ()))

    def text(self, name: str) -> str | None:
        """The first value of a property that is text, or None."""
        for value in self.properties.get(name, ()):
            if isinstance(value, str):
                return value
            if isinstance(value, dict):  # a microformat's image with its alt, or its embedded markup
                return value.get("value")
        return None

    def item(self, name: str) -> Self | None:
        """The first value of a property that is a nested item, or None."""
        return next((value for value in self.properties.get(name, ()) if isinstance(value, type(self))), None)


@final
@record(public="")
class MicrodataItem(Item["str | MicrodataItem"]):
    """An element with `itemscope`: its `itemtype` text, its `itemid`, and its properties in tree order."""

    type: str | None
    id: str | None
    properties: dict[str, list[str | MicrodataItem]]

    @property
    def types(self) -> list[str]:
        """The tokens of `type`, each once."""
        spaced = (self.type or "").translate({9: 32, 10: 32, 12: 32, 13: 32})
        return [token for token in dict.fromkeys(spaced.split(" ")) if token]

    def json(self) -> str:
        """The item in the HTML Standard's JSON form, as text."""
        import json

        return json.dumps(self, default=_standard_form, ensure_ascii=False)


def _standard_form(item: MicrodataItem) -> dict[str, object]:
    if not isinstance(item, MicrodataItem):
        raise wrong_type("a property's value", "a str or a MicrodataItem", item)
    form = {"type": item.types or None, "id": item.id, "properties": item.properties}
    return {key: value for key, value in form.items() if value is not None}


@final
@record(public="")
class RdfaItem(Item["str | RdfaItem"]):
    """A typed RDFa resource in Microdata's shape. `resource` is its IRI, or None for a blank node."""

    type: list[str]
    resource: str | None
    properties: dict[str, list[str | RdfaItem]]


@final
@record(public="")
class MicroformatItem(Item["str | dict[str, str] | MicroformatItem"]):
    """A microformat. `value`, and for an `e-` property `html`, are set where the item is the value of a property."""

    type: list[str]
    properties: dict[str, list[str | dict[str, str] | MicroformatItem]]
    children: list[MicroformatItem] = field(default_factory=list)
    id: str | None = None
    value: str | dict[str, str] | None = None
    html: str | None = None

    if TYPE_CHECKING:  # only to say that `children` may be given as None

        def __init__(
            self,
            type: list[str],
            properties: dict[str, list[str | dict[str, str] | MicroformatItem]],
            children: list[MicroformatItem] | None = None,
            id: str | None = None,
            value: str | dict[str, str] | None = None,
            html: str | None = None,
        ) -> None: ...

    def to_dict(self) -> dict[str, Any]:
        """The item's mf2 JSON, which leaves out the members that it does not have."""
        members = {name: value for name, value in plain_fields(self, self._fields).items() if value is not None}
        if not self.children:
            del members["children"]
        return members


@final
@record(public="")
class Literal(Record):
    """An RDF literal: its lexical text, with a language tag or a datatype IRI. `str()` gives its N-Triples form."""

    value: str
    language: str | None = None
    datatype: str | None = None

    def __str__(self) -> str:
        from .ntriples import literal_term

        return literal_term(self)


@final
@record(public="")
class Triple(Record):
    """One RDF statement. A blank node starts with `_:`. `str()` gives its N-Triples line."""

    subject: str
    predicate: str
    object: str | Literal

    def __post_init__(self) -> None:
        if not isinstance(self.object, (str, Literal)):
            raise wrong_type("object", "a str or a Literal", self.object)

    def __str__(self) -> str:
        from .ntriples import statement_line

        return statement_line(self, None)


@final
@record(public="")
class Quad(Record):
    """One statement of a page's graph. A blank node starts with `_:`. `str()` gives its N-Quads line.

    `graph` is None for the default graph, and `format` is "json_ld", "microdata" or "rdfa". `line` and `column` are the
    place of the JSON value or of the element that makes it, count from 1, and take no part in `==`.
    """

    subject: str
    predicate: str
    object: str | Literal
    graph: str | None = None
    format: str = ""
    line: int | None = field(default=None, compare=False)
    column: int | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        if not isinstance(self.object, (str, Literal)):
            raise wrong_type("object", "a str or a Literal", self.object)

    def __str__(self) -> str:
        from .ntriples import statement_line

        return statement_line(self, self.graph)


@final
@record(public="")
class Problem(Record):
    """Something in the page that was repaired or skipped. The message says where it is and why.

    `line` and `column` count from 1, in characters of the decoded page, and take no part in `==`.
    """

    format: str
    message: str
    repaired: bool
    line: int | None = field(default=None, compare=False)
    column: int | None = field(default=None, compare=False)


@final
@record(public="")
class Graph(Record):
    """A page's JSON-LD, Microdata and RDFa as one RDF dataset, and the problems met while reading it.

    The quads come format by format, in page order. A statement that two formats make is there once for each.
    """

    quads: list[Quad] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    def to_nquads(self) -> str:
        """An N-Quads document, with a line for each quad."""
        from .ntriples import quad_lines

        return quad_lines(self.quads)

    def to_rdflib(self) -> rdflib.Dataset:
        """The quads in rdflib, which the `rdf` extra installs. Literals keep their text, and blank nodes are fresh.

        A query that names no graph sees the named graphs as well as the default one.
        """
        from .to_rdflib import dataset_of

        return dataset_of(self.quads)

    def _repr_html_(self) -> str:
        from .._display import graph_html

        return graph_html(self)


@final
@record(public="")
class StructuredData(Record):
    """A page's metadata in all six formats, and the problems met while reading it. A format not found is empty."""

    # The table of formats: each field with a title is one.
    json_ld: list[dict[str, JSONValue]] = field(default_factory=list, title="JSON-LD")
    microdata: list[MicrodataItem] = field(default_factory=list, title="Microdata")
    opengraph: dict[str, str] = field(default_factory=dict, title="OpenGraph")
    microformats: list[MicroformatItem] = field(default_factory=list, title="Microformats")
    rdfa: list[RdfaItem] = field(default_factory=list, title="RDFa")
    dublin_core: dict[str, str] = field(default_factory=dict, title="Dublin Core")
    problems: list[Problem] = field(default_factory=list)

    if TYPE_CHECKING:  # only to say that each field may be given as None

        def __init__(
            self,
            json_ld: list[dict[str, JSONValue]] | None = None,
            microdata: list[MicrodataItem] | None = None,
            opengraph: dict[str, str] | None = None,
            microformats: list[MicroformatItem] | None = None,
            rdfa: list[RdfaItem] | None = None,
            dublin_core: dict[str, str] | None = None,
            problems: list[Problem] | None = None,
        ) -> None: ...

    def to_dict(self) -> dict[str, Any]:
        """The six formats by field name, as plain values that `json.dumps` accepts."""
        return plain_fields(self, FORMATS)


# Each format's name in code, and its name for people.
FORMATS = {name: member.title for name, member in StructuredData._fields.items() if member.title}

# Those that make statements, in the order of the store's `Format`.
GRAPH_FORMATS = ("json_ld", "microdata", "rdfa")
