from dataclasses import dataclass, field
from typing import final

import rdflib

from .aliases import JSONValue
from .record import Item, Record

FORMATS: tuple[str, ...]
GRAPH_FORMATS: tuple[str, ...]

def standard_form(item: MicrodataItem) -> dict[str, object]: ...

@final
@dataclass(frozen=True)
class MicrodataItem(Item[str | MicrodataItem]):
    type: str | None
    id: str | None
    properties: dict[str, list[str | MicrodataItem]]
    @property
    def types(self) -> list[str]: ...
    def json(self) -> str: ...

@final
@dataclass(frozen=True)
class RdfaItem(Item[str | RdfaItem]):
    type: list[str]
    resource: str | None
    properties: dict[str, list[str | RdfaItem]]

@final
@dataclass(frozen=True)
class MicroformatItem(Item[str | dict[str, str] | MicroformatItem]):
    type: list[str]
    properties: dict[str, list[str | dict[str, str] | MicroformatItem]]
    children: list[MicroformatItem] = field(default_factory=list)
    id: str | None = None
    value: str | dict[str, str] | None = None
    html: str | None = None

@final
@dataclass(frozen=True)
class Literal(Record):
    value: str
    language: str | None = None
    datatype: str | None = None

@final
@dataclass(frozen=True)
class Triple(Record):
    subject: str
    predicate: str
    object: str | Literal
    def __post_init__(self) -> None: ...

@final
@dataclass(frozen=True)
class Quad(Record):
    subject: str
    predicate: str
    object: str | Literal
    graph: str | None = None
    format: str = ""
    line: int | None = None
    column: int | None = None
    def __post_init__(self) -> None: ...

@final
@dataclass(frozen=True)
class Problem(Record):
    format: str
    message: str
    repaired: bool
    line: int | None = None
    column: int | None = None

@final
@dataclass(frozen=True)
class Graph(Record):
    quads: list[Quad] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    def to_nquads(self) -> str: ...
    def to_rdflib(self) -> rdflib.Dataset: ...

@final
@dataclass(frozen=True)
class StructuredData(Record):
    json_ld: list[dict[str, JSONValue]] = field(default_factory=list)
    microdata: list[MicrodataItem] = field(default_factory=list)
    opengraph: dict[str, str] = field(default_factory=dict)
    microformats: list[MicroformatItem] = field(default_factory=list)
    rdfa: list[RdfaItem] = field(default_factory=list)
    dublin_core: dict[str, str] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    repeats: dict[str, list[str]] = field(default_factory=dict)
