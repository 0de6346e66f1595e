from typing import Literal, final

from .._base.limits import Limits
from .._html.inputs import PageInput, ParsedPage
from .._html.tree import Tree
from ._types import TypeSet

@final
class Resource:
    format: str
    offset: int
    is_described: bool  # the page does more than point to it
    is_top_level: bool  # it is described somewhere other than in a value's place
    has_id: bool
    suspect_id: str | None  # its id as written, if that may be a placeholder
    id_offset: int  # of that id
    has_other_type: bool  # from another vocabulary
    is_in_invalid_block: bool  # a block that describes it is not JSON as written
    types: list[Statement]  # schema.org's, known or not
    statements: list[Statement]  # of which it is the subject
    incoming: list[Statement]  # of which it is the value
    # The statements that are not blank, by property and by its successor. Incoming ones are under ^property.
    values: dict[str, list[Statement]]
    type_set: TypeSet  # set by the checker

@final
class Statement:
    subject: Resource
    name: str  # bare, as the page spells it
    # A link is an href or the like, a reference an object with only an @id, and a node one described in place.
    form: Literal["text", "number", "boolean", "link", "reference", "node"]
    text: str  # as written, and trimmed. For a reference or a node, its id
    node: Resource | None
    format: str
    name_offset: int
    value_offset: int
    is_local: bool  # the node is blank, or a fragment of this page
    is_incidental: bool  # from a plain rel, which RDFa reads as a property under a vocab
    is_uncertain: bool  # its block also has a context that is not at hand, which may define the name
    may_be_placeholder: bool

@final
class Tag:
    key: str
    value: str  # trimmed
    offset: int
    is_standard: bool  # it uses the attributes `property` and `content`, not `name` or `value`
    may_be_placeholder: bool

@final
class Markup:
    tree: Tree
    is_json_ld_file: bool
    has_json_ld: bool  # in any vocabulary, readable or not
    resources: list[Resource]
    # The message, the format, the offset, whether other readers lose something by it, and for an itemref its item.
    problems: list[tuple[str, str, int, bool, Resource | None]]
    other_hosts: list[tuple[str, str, int]]  # of other vocabularies, each with the format and offset of its first use
    def __new__(
        cls, page: PageInput, base_url: str | None, encoding: str | None, limits: Limits | None, is_named_json_ld: bool
    ) -> Markup: ...
    def meta_tags(self) -> list[Tag]: ...
    def canonical_links(self) -> list[Tag]: ...
    def is_after_body_tag(self, offset: int) -> bool: ...
    def other_json_scripts(self) -> list[tuple[str, bytes, bool, int]]: ...
    def parsed_page(self) -> ParsedPage: ...
    def has_element(self, id: str) -> bool: ...
    def spend(self, amount: int) -> None: ...
    def position(self, offset: int) -> tuple[int | None, int | None, str | None, int | None]: ...
    def release(self) -> None: ...
