from typing import final

from typing_extensions import Self

from turbohtml._base.record import Record

@final
class Limits(Record):
    __match_args__ = (
        "max_input_bytes",
        "max_depth",
        "max_attributes",
        "max_names",
        "max_tree_bytes",
        "max_parser_work",
        "max_item_depth",
        "max_json_depth",
        "max_extraction",
    )
    def __new__(
        cls,
        *,
        max_input_bytes: int = 67108864,
        max_depth: int = 2048,
        max_attributes: int = 4096,
        max_names: int = 16384,
        max_tree_bytes: int | None = None,
        max_parser_work: int | None = None,
        max_item_depth: int = 128,
        max_json_depth: int = 256,
        max_extraction: int | None = None,
    ) -> Self: ...
    @property
    def max_input_bytes(self) -> int: ...
    @property
    def max_depth(self) -> int: ...
    @property
    def max_attributes(self) -> int: ...
    @property
    def max_names(self) -> int: ...
    @property
    def max_tree_bytes(self) -> int | None: ...
    @property
    def max_parser_work(self) -> int | None: ...
    @property
    def max_item_depth(self) -> int: ...
    @property
    def max_json_depth(self) -> int: ...
    @property
    def max_extraction(self) -> int | None: ...
    def __hash__(self) -> int: ...

def limits_or_default(limits: object) -> Limits: ...
