"""The exceptions that turbohtml raises."""

PACKAGE = __name__.partition(".")[0]


class Error(Exception):
    """The base of turbohtml's own exceptions."""

    __module__ = PACKAGE


class LimitError(Error, ValueError):
    """A page went past one of the `Limits`. `limit` is the name of that field and `value` what it allowed."""

    __module__ = PACKAGE
    remedy = "pass limits={}"

    def __init__(self, limit: str, value: int) -> None:
        super().__init__(limit, value)
        self.limit = limit
        self.value = value

    @property
    def reason(self) -> str:
        """What happened, without the advice on raising the limit."""
        return f"the page goes past the limit on {_MEASURES.get(self.limit, 'its size')} ({self.limit}={self.value})"

    def __str__(self) -> str:
        return f"{self.reason}; to raise it, {self.remedy.format(f'turbohtml.Limits({self.limit}=...)')}"


class JSONLDError(Error, ValueError):
    """A JSON-LD block is not valid, and `errors="strict"` was asked for.

    `code` is the JSON-LD API's error code, which is "invalid script element" for a block that is not JSON. `line` and
    `column` are the fault's position in the page, where it has one.
    """

    __module__ = PACKAGE

    def __init__(
        self, message: str = "", code: str | None = None, line: int | None = None, column: int | None = None
    ) -> None:
        super().__init__(message)
        self.code = code
        self.line = line
        self.column = column


class NotHTMLError(Error, ValueError):
    """The bytes begin with the signature of another kind of file, such as gzip or PDF."""

    __module__ = PACKAGE


def wrong_type(argument: str, expected: str, given: object) -> TypeError:
    """Return the error for an argument of the wrong type."""
    return TypeError(f"{argument} must be {expected}, not {type(given).__name__}")


_MEASURES = {
    "max_input_bytes": "input size",
    "max_depth": "tree depth",
    "max_attributes": "attributes on one tag",
    "max_names": "distinct tag and attribute names",
    "max_tree_bytes": "tree memory",
    "max_parser_work": "parser work",
    "max_item_depth": "item nesting",
    "max_json_depth": "JSON-LD nesting",
    "max_extraction": "extraction work and output",
}
