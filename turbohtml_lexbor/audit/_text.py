"""Page text in messages and in a terminal."""

from ._finding import Finding

LONGEST_QUOTE = 60  # characters: enough to know a value by, in a message that stays on one line


def printable(text: str) -> str:
    """The text, with whatever a terminal would act on, hide or reorder written as Python would write it."""
    if text.isprintable():
        return text
    return "".join([char if char.isprintable() else ascii(char)[1:-1] for char in text])


def quoted(text: str, *, keep_end: bool = False) -> str:
    """A name or a value from the page, for a message. Of a long one, only the start or the end."""
    if len(text) > LONGEST_QUOTE:
        text = f"...{text[-LONGEST_QUOTE:]}" if keep_end else f"{text[:LONGEST_QUOTE]}..."
    return f'"{printable(text)}"'


def either(names: list[str]) -> str:
    """The names as "a, b or c"."""
    return f"{', '.join(names[:-1])} or {names[-1]}" if len(names) > 1 else names[0]


def finding_line(page: str, finding: Finding) -> str:
    """A finding as a compiler would print it: `page:line:column: severity code: message`.

    `page` is the path or address to print. The result is one line, with nothing in it that a terminal would act on.
    """
    place = "".join([f":{number}" for number in (finding.line, finding.column) if number is not None])
    return printable(f"{page}{place}: {finding.severity} {finding.code}: {finding.message}")
