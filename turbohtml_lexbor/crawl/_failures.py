"""How a failure becomes the text of an `error` field."""

from .._base.errors import Error, LimitError


class Unreadable(Error):
    """A page's or an archive's bytes cannot be had. `status` is the HTTP status, if a server said so."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class CutShort(Unreadable):
    """The data ends early. What came before the end is sound."""


class Refusal(Exception):
    """The run cannot do what it was asked. Unlike a page's failure, this ends it."""


def describe(error: BaseException) -> str:
    if isinstance(error, LimitError):
        return error.reason  # its advice names a Python argument, which means nothing in a stored file
    if isinstance(error, Error | Refusal):
        return str(error)
    if isinstance(error, MemoryError):
        return "there is not enough memory for the page"
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    return f"{type(error).__name__}: {error}"
