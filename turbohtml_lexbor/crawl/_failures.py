"""How a failure becomes the text of an `error` field."""

from .._base.errors import Error, LimitError


class Unreadable(Error):
    """A page's or an archive's bytes cannot be had."""


def describe(error: BaseException) -> str:
    if isinstance(error, LimitError):
        # The advice names a Python argument, which means nothing at the command line or in a stored file.
        return str(error).partition("; to raise")[0]
    if isinstance(error, Error):
        return str(error)
    if isinstance(error, MemoryError):
        return "there is not enough memory for the page"
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    return f"{type(error).__name__}: {error}"
