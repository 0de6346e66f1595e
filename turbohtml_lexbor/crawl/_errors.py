"""The errors of a run, and the text that each has in an `error` field."""

from .._base.errors import PACKAGE, Error, LimitError
from .._base.passwords import without_passwords


class UsageError(Error, ValueError):
    """The run cannot do what it was asked. Unlike the failure of a page, this ends it."""

    __module__ = f"{PACKAGE}.crawl"


class ReadError(Error):
    """The bytes of a page or an archive cannot be read. `status` is the HTTP status, if a server gave one."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class TruncatedError(ReadError):
    """The data ends early. What came before the end is sound."""


def describe(error: BaseException) -> str:
    if isinstance(error, LimitError):
        return error.reason  # its advice names a Python argument, which means nothing in a stored file
    if isinstance(error, MemoryError):
        return "there is not enough memory for the page"
    if isinstance(error, OSError) and error.strerror:
        return without_passwords(error.strerror)
    return without_passwords(str(error) if isinstance(error, Error) else f"{type(error).__name__}: {error}")
