"""One-line reprs of bounded length, with nothing in them that a terminal would act on."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

from .controls import printable
from .records import FORMAT_TITLES, counted, fields_of, is_record, start_of

LONGEST_REPR = 800
ATTRIBUTES_SHOWN = 4


class Detail(NamedTuple):
    """How much of a value to write: levels of nesting, members of each container, characters of each string."""

    depth: int
    members: int
    characters: int


# Tried in order until one fits. The first leaves nothing out.
DETAILS = (
    Detail(40, LONGEST_REPR, LONGEST_REPR),
    Detail(5, 8, 60),
    Detail(3, 6, 60),
    Detail(3, 3, 40),
    Detail(2, 3, 40),
    Detail(2, 1, 30),
    Detail(1, 0, 20),
)


def record_repr(record: Any) -> str:
    """Return `Name(field=value, ...)`: exact while that is short, and else with `...` for what is left out."""
    for detail in DETAILS:
        text = ""
        for piece in _pieces(record, detail, detail.depth):
            text += piece
            if len(text) > LONGEST_REPR:
                break
        else:
            return text
    return f"{_start(type(record).__name__, 80)}(...)"


def document_repr(title: str, data: Any, unread: list[str]) -> str:
    """Return the page's title, and how much each format holds."""
    facts = [f"{len(getattr(data, name)):,} {name}" for name in FORMAT_TITLES if getattr(data, name)]
    if data.problems:
        facts.append(counted(len(data.problems), "problem"))
    if unread:
        facts[-1] += f" (could not read {', '.join(unread)})"
    title = start_of(title)
    return f"<Document{' ' + scalar_repr(title, 70) if title else ''}: {', '.join(facts) or 'no metadata'}>"


def element_repr(tag: str, attrs: Mapping[str, str], text: str) -> str:
    """Return the tag, the first attributes and the start of the text."""
    words = [_start(tag, 30)]
    for name, value in islice(attrs.items(), ATTRIBUTES_SHOWN):
        words.append(f"{_start(name, 30)}={scalar_repr(value, 40)}")
    if len(attrs) > ATTRIBUTES_SHOWN:
        words.append("...")
    text = start_of(text)
    return f"<Element {' '.join(words)}{': ' + scalar_repr(text, 40) if text else ''}>"


def scalar_repr(value: object, characters: int) -> str:
    """Return the repr of anything but a container. Dots after the closing quote mean that a string goes on."""
    if isinstance(value, (str, bytes, bytearray)):
        return repr(value[:characters]) + ("..." if len(value) > characters else "")
    try:
        # A datetime with its zone takes about a hundred characters, and is of no use in part.
        return _start(repr(value), max(characters, 140))
    except Exception:  # an int with too many digits to write, or a caller's own object
        return f"<{_start(type(value).__name__, 80)}>"


def _start(text: str, characters: int) -> str:
    return printable(text[:characters]) + "..." * (len(text) > characters)


def _pieces(value: Any, detail: Detail, depth: int) -> Iterator[str]:
    """Yield the repr in pieces, so that the caller can stop at its limit however large or cyclic the value."""
    members: Iterable[tuple[str, Any]]
    if is_record(value):
        fields = fields_of(value)
        opening, closing = f"{type(value).__name__}(", ")"
        members = ((f"{name}=", member) for name, member in fields.items())
        count = shown = len(fields)
    elif isinstance(value, Mapping):
        opening, closing = "{", "}"
        members = ((f"{scalar_repr(key, detail.characters)}: ", member) for key, member in value.items())
        count, shown = len(value), detail.members
    elif isinstance(value, (list, tuple)):
        opening, closing = ("[", "]") if isinstance(value, list) else ("(", ",)" if len(value) == 1 else ")")
        members = (("", member) for member in value)
        count, shown = len(value), detail.members
    else:
        yield scalar_repr(value, detail.characters)
        return
    yield opening
    if count and not (depth and shown):
        yield "..."
    else:
        for index, (label, member) in enumerate(islice(members, shown)):
            yield f", {label}" if index else label
            yield from _pieces(member, detail, depth - 1)
        if count > shown:
            yield f", ...{count - shown} more"
    yield closing
