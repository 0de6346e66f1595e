"""How much a page may ask of the parser and the collectors."""

import sys

from .errors import wrong_type
from .record import Record, record

# Leaves room to add to a limit without overflow.
_UNBOUNDED = sys.maxsize // 2


@record(public="", kw_only=True)
class Limits(Record):
    """Bounds that keep a hostile page from exhausting the process.

    Going past one raises `LimitError`, except that a JSON-LD block nested too deeply is skipped with a `Problem`.

    Those that default to None grow with the page: tree memory is 32 MB + 64 x input (at most 2 GB), parser work is
    50 million + 100 x input steps, and extraction is 16 MB + 16 x input.
    """

    max_input_bytes: int = 64 * 1024 * 1024
    max_depth: int = 2048
    max_attributes: int = 4096
    max_names: int = 16384
    max_tree_bytes: int | None = None
    max_parser_work: int | None = None
    max_item_depth: int = 128
    max_json_depth: int = 256
    max_extraction: int | None = None

    def __post_init__(self) -> None:
        for name, field in self._fields.items():
            value = getattr(self, name)
            if value is None and field.default is None:
                continue
            if not isinstance(value, int) or isinstance(value, bool):
                raise wrong_type(name, "an int", value)
            if value < 1:
                raise ValueError(f"{name} must be at least 1, not {value}")
            self.__dict__[name] = min(int(value), _UNBOUNDED)


DEFAULT_LIMITS = Limits()


def limits_or_default(limits: object) -> Limits:
    """The `limits` argument of a public function, checked, with None standing for the defaults."""
    if limits is None:
        return DEFAULT_LIMITS
    if not isinstance(limits, Limits):
        raise wrong_type("limits", "a turbohtml.Limits or None", limits)
    return limits


def _restore(fields: dict[str, int]) -> Limits:
    """Pickles of format version 1 call this by name."""
    return Limits(**fields)
