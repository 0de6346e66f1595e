from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, overload

from ._base.aliases import Errors
from ._base.limits import Limits
from ._base.records import MicrodataItem, MicroformatItem, Problem, RdfaItem, StructuredData, Triple
from ._html.inputs import PageInput
from ._html.tree import Tree

FORMATS: tuple[str, ...]

class EncodedData(NamedTuple):
    json_ld: object
    microdata: object
    opengraph: object
    microformats: object
    rdfa: object
    dublin_core: object
    problems: list[Problem]
    repeats: object

@overload
def read(tree: Tree, name: Literal["microdata"], base_url: str | None) -> list[MicrodataItem]: ...
@overload
def read(tree: Tree, name: Literal["opengraph", "dublin_core"], base_url: str | None) -> dict[str, str]: ...
@overload
def read(tree: Tree, name: Literal["opengraph_tags"], base_url: str | None) -> list[tuple[str, str]]: ...
@overload
def read(tree: Tree, name: Literal["rdfa"], base_url: str | None) -> list[RdfaItem]: ...
@overload
def read(tree: Tree, name: Literal["rdfa_triples"], base_url: str | None) -> list[Triple]: ...
@overload
def read(tree: Tree, name: Literal["microformats"], base_url: str | None) -> list[MicroformatItem]: ...
@overload
def read(tree: Tree, name: Literal["rels"], base_url: str | None) -> dict[str, Any]: ...
def structured_data(
    page: PageInput,
    base_url: str | None,
    formats: Iterable[str] | None,
    encoding: str | None,
    errors: Errors,
    limits: Limits | None,
) -> StructuredData: ...
def encoded_data(
    page: PageInput,
    base_url: str | None,
    formats: Iterable[str] | None,
    encoding: str | None,
    errors: Errors,
    limits: Limits | None,
) -> EncodedData: ...
