"""The records that extraction returns. Stored pickles name this module."""

cimport cython
from cython.dataclasses cimport dataclass, field

from .record cimport Item, Record, register_record_class

import json

from .. import _display
from .errors import wrong_type
from .ntriples import literal_term, quad_lines, statement_line
from .to_rdflib import dataset_of

# The fields of StructuredData that hold a format.
FORMATS = ("json_ld", "microdata", "opengraph", "microformats", "rdfa", "dublin_core")

# The formats that make RDF statements, in the order of the store's `Format`.
GRAPH_FORMATS = ("json_ld", "microdata", "rdfa")


@cython.final
@dataclass(frozen=True, repr=False)
cdef class MicrodataItem(Item):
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
        """Return the item in the HTML Standard's JSON form, as text."""
        return json.dumps(self, default=standard_form, ensure_ascii=False)


def standard_form(item) -> dict[str, object]:
    if not isinstance(item, MicrodataItem):
        raise wrong_type("a property's value", "a str or a MicrodataItem", item)
    form = {"type": item.types or None, "id": item.id, "properties": item.properties}
    return {key: value for key, value in form.items() if value is not None}


@cython.final
@dataclass(frozen=True, repr=False)
cdef class RdfaItem(Item):
    """A typed RDFa resource in Microdata's shape. `resource` is its IRI, or None for a blank node."""

    type: list[str]
    resource: str | None
    properties: dict[str, list[str | RdfaItem]]


@cython.final
@dataclass(frozen=True, repr=False)
cdef class MicroformatItem(Item):
    """A microformat. `value`, and for an `e-` property `html`, are set where the item is the value of a property.

    `to_dict()` gives its mf2 JSON, which leaves out the members that it does not have.
    """

    type: list[str]
    properties: dict[str, list[str | dict[str, str] | MicroformatItem]]
    children: list[MicroformatItem] = field(default_factory=list)
    id: str | None = None
    value: str | dict[str, str] | None = None
    html: str | None = None

    def _exported(self) -> dict[str, Any]:
        members = {name: value for name, value in Record._exported(self).items() if value is not None}
        if not self.children:
            members.pop("children", None)
        return members


# The next four hold only text, numbers and literals, so the garbage collector need not visit them.

@cython.final
@cython.no_gc
@dataclass(frozen=True, repr=False)
cdef class Literal(Record):
    """An RDF literal: its lexical text, with a language tag or a datatype IRI. `str()` gives its N-Triples form."""

    value: str
    language: str | None = None
    datatype: str | None = None

    def __str__(self):
        return literal_term(self)


cdef int check_object(object value) except -1:
    if not isinstance(value, (str, Literal)):
        raise wrong_type("object", "a str or a Literal", value)
    return 0


@cython.final
@cython.no_gc
@dataclass(frozen=True, repr=False)
cdef class Triple(Record):
    """One RDF statement. A blank node starts with `_:`. `str()` gives its N-Triples line."""

    subject: str
    predicate: str
    object: str | Literal

    def __post_init__(self):
        check_object(self.object)

    def __str__(self):
        return statement_line(self, None)


@cython.final
@cython.no_gc
@dataclass(frozen=True, repr=False)
cdef class Quad(Record):
    """One statement of a page's graph. A blank node starts with `_:`. `str()` gives its N-Quads line.

    `graph` is None for the default graph, and `format` is "json_ld", "microdata" or "rdfa". `line` and `column` locate
    the JSON value or the element that makes the statement. They count from 1, and take no part in `==`.
    """

    subject: str
    predicate: str
    object: str | Literal
    graph: str | None = None
    format: str = ""
    line: int | None = field(default=None, compare=False)
    column: int | None = field(default=None, compare=False)

    def __post_init__(self):
        check_object(self.object)

    def __str__(self):
        return statement_line(self, self.graph)


@cython.final
@cython.no_gc
@dataclass(frozen=True, repr=False)
cdef class Problem(Record):
    """Something in the page that was repaired or skipped. The message says where it is and why.

    `line` and `column` count from 1, in characters of the decoded page, and take no part in `==`.
    """

    format: str
    message: str
    repaired: bool
    line: int | None = field(default=None, compare=False)
    column: int | None = field(default=None, compare=False)


@cython.final
@dataclass(frozen=True, repr=False)
cdef class Graph(Record):
    """A page's JSON-LD, Microdata and RDFa as one RDF dataset, and the problems met while reading it.

    The quads come format by format, in page order. A statement that two formats make is there once for each.
    """

    quads: list[Quad] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    def to_nquads(self) -> str:
        """Return an N-Quads document, with a line for each quad."""
        return quad_lines(self.quads)

    def to_rdflib(self) -> rdflib.Dataset:
        """Return the quads in rdflib, which the `rdf` extra installs. Literals keep their text; blank nodes are fresh.

        A query that names no graph sees the named graphs as well as the default one.
        """
        return dataset_of(self.quads)

    def _repr_html_(self) -> str:
        return _display.graph_html(self, GRAPH_FORMATS)


@cython.final
@dataclass(frozen=True, repr=False)
cdef class StructuredData(Record):
    """A page's metadata in all six formats, and the problems met while reading it. A format not found is empty.

    Of an OpenGraph or Dublin Core key with several values, the mappings keep the last, and `repeats` has them all in
    page order. `to_dict()` gives every field but `problems`.
    """

    json_ld: list[dict[str, JSONValue]] = field(default_factory=list)
    microdata: list[MicrodataItem] = field(default_factory=list)
    opengraph: dict[str, str] = field(default_factory=dict)
    microformats: list[MicroformatItem] = field(default_factory=list)
    rdfa: list[RdfaItem] = field(default_factory=list)
    dublin_core: dict[str, str] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    repeats: dict[str, list[str]] = field(default_factory=dict)

    def _exported(self) -> dict[str, Any]:
        members = Record._exported(self)
        del members["problems"]
        return members

    def _repr_html_(self) -> str:
        return _display.structured_data_html(self)


for record_class in (MicrodataItem, RdfaItem, MicroformatItem, Literal, Triple, Quad, Problem, Graph, StructuredData):
    register_record_class(record_class)
del record_class
