"""How much a page may ask of the parser and the collectors."""

import sys
from dataclasses import asdict, dataclass, fields

from .errors import PACKAGE, wrong_type

# Leaves room to add to a limit without overflow.
_UNBOUNDED = sys.maxsize // 2


@dataclass(frozen=True, kw_only=True)
class Limits:
    """Bounds that keep a hostile page from exhausting the process.

    Going past one raises `LimitError`, except that a JSON-LD block nested too deeply is skipped with a `Problem`.

    Those that default to None grow with the page: tree memory is 32 MB + 64 x input (at most 2 GB), parser work is
    50 million + 100 x input steps, and extraction is 16 MB + 16 x input.
    """

    __module__ = PACKAGE  # which pickles name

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
        for field in fields(self):
            name, value = field.name, getattr(self, field.name)
            if value is None and field.default is None:
                continue
            if not isinstance(value, int) or isinstance(value, bool):
                raise wrong_type(name, "an int", value)
            if value < 1:
                raise ValueError(f"{name} must be at least 1, not {value}")
            object.__setattr__(self, name, min(int(value), _UNBOUNDED))

    def to_dict(self) -> dict[str, int | None]:
        """Return the limits by name."""
        return asdict(self)


DEFAULT_LIMITS = Limits()


def limits_or_default(limits: object) -> Limits:
    """Return the `limits` argument of a public function, checked, with None standing for the defaults."""
    if limits is None:
        return DEFAULT_LIMITS
    if not isinstance(limits, Limits):
        raise wrong_type("limits", "a turbohtml.Limits or None", limits)
    return limits


def _restore(values: dict[str, int]) -> Limits:
    """Pickles of format version 1 call this by name."""
    return Limits(**values)
