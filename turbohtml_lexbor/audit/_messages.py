"""Page text and lists of names, as messages show them."""

from collections.abc import Sequence

_LONGEST_QUOTE = 60  # characters: enough to know a value by, in a message that stays on one line


def quoted(text: str, *, keep_end: bool = False) -> str:
    """Quote a name or a value from the page, with invisible characters spelt out. A long one keeps only one end."""
    if len(text) > _LONGEST_QUOTE:
        text = f"...{text[-_LONGEST_QUOTE:]}" if keep_end else f"{text[:_LONGEST_QUOTE]}..."
    if not text.isprintable():  # even a harmless one, such as a no-break space, may be the fault
        text = "".join([char if char.isprintable() else ascii(char)[1:-1] for char in text])
    return f'"{text}"'


def listed(names: Sequence[str], conjunction: str = "or") -> str:
    """Join names as in "a, b or c"."""
    return f"{', '.join(names[:-1])} {conjunction} {names[-1]}" if len(names) > 1 else names[0]
