"""Checks of the arguments that several public functions take."""

from collections.abc import Iterable

from .errors import wrong_type


def checked_errors(errors: object) -> str:
    """Return the `errors` argument as a plain `str`."""
    if not isinstance(errors, str):
        raise wrong_type("errors", "a str", errors)
    if errors not in ("repair", "skip", "strict"):
        raise ValueError(f"errors must be 'repair', 'skip' or 'strict', not {errors!r}")
    return str.__str__(errors)


def format_mask(formats: Iterable[str] | None, known: tuple[str, ...]) -> int:
    """Return the `formats` argument as a set of bits, one for each position in `known`. None stands for all."""
    if formats is None:
        return (1 << len(known)) - 1
    if isinstance(formats, (str, bytes)) or not hasattr(formats, "__iter__"):
        raise wrong_type("formats", "a list of format names or None", formats)
    mask = 0
    for name in formats:
        if not isinstance(name, str):
            raise wrong_type("each of formats", "a str", name)
        if name not in known:
            hint = ". OpenGraph's property tags arrive as rdfa" if name == "opengraph" else ""
            raise ValueError(f"{name!r} is not a format here; formats takes {', '.join(known)}{hint}")
        mask |= 1 << known.index(name)
    return mask


def checked_formats(formats: Iterable[str] | None, known: tuple[str, ...]) -> tuple[str, ...]:
    """Return the names in the `formats` argument, in the order of `known`."""
    mask = format_mask(formats, known)
    return tuple(name for bit, name in enumerate(known) if mask >> bit & 1)
