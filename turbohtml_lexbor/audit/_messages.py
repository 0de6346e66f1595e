"""Page text and lists of names, as messages show them."""

from collections.abc import Sequence

_LONGEST_QUOTE = 60  # characters: enough to know a value by, in a message that stays on one line


def revealed(text: str) -> str:
    """Spell out every invisible character. Even a harmless one, such as a no-break space, may be the fault."""
    return text if text.isprintable() else "".join([char if char.isprintable() else ascii(char)[1:-1] for char in text])


def quoted(text: str, *, keep_end: bool = False) -> str:
    """Quote a name or a value from the page. A long one keeps only its start, or its end."""
    if len(text) > _LONGEST_QUOTE:
        text = f"...{text[-_LONGEST_QUOTE:]}" if keep_end else f"{text[:_LONGEST_QUOTE]}..."
    return f'"{revealed(text)}"'


def listed(names: Sequence[str], conjunction: str = "or") -> str:
    """Join names as in "a, b or c"."""
    return f"{', '.join(names[:-1])} {conjunction} {names[-1]}" if len(names) > 1 else names[0]
