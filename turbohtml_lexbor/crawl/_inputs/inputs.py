"""All the inputs of a run. They are listed before any work, so that a wrong one is reported at once."""

import errno
import hashlib
import os
import stat
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import chain, islice
from typing import Any, TypeAlias

from ..._base.errors import wrong_type
from ..._base.passwords import without_passwords
from .._errors import UsageError, describe
from .sources import STANDARD_INPUT, Source, sources_of

Paths: TypeAlias = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]


class Inputs:
    """The sources that some paths and some lists of URLs mean, in order. It can be iterated more than once."""

    def __init__(
        self, paths: Paths, urls: Paths = (), storage_options: Mapping[str, Any] | None = None, json_ld: bool = False
    ) -> None:
        names, self._lists = path_names(paths), path_names(urls)
        self._reads_standard_input = "-" in names + self._lists
        self._parts: list[Iterable[Source]] = []
        options = dict(storage_options or {})
        for name in names:
            with _naming(name):
                self._parts.append(sources_of(name, options, json_ld))
        for name in self._lists:
            from .url_lists import read_list

            with _naming(name):
                self._parts.append(read_list(name))
        first = [*islice(self, 2)]
        self.is_one_file = len(first) == 1 and not self._lists and first[0].relative_path is None

    def __iter__(self) -> Iterator[Source]:
        return chain.from_iterable(self._parts)

    def count(self) -> int:
        return sum(1 for _ in self)

    def refuse_as_output(self, output: str) -> None:
        """Raise if the file is one of the inputs."""
        with suppress(OSError):
            taken = os.stat(output)
            files: Iterable[str | int | None] = chain(
                [0] if self._reads_standard_input else [],
                map(os.path.expanduser, self._lists),
                (source.local_file for source in self),
            )
            if any((found := _stat(file)) and os.path.samestat(found, taken) for file in files):
                raise UsageError(f"{output} is one of the inputs, and writing it would destroy that")

    def digest(self) -> str | None:
        """Return a digest of the inputs' names, sizes and dates, or None if one can be read only once."""
        digest = hashlib.sha256()
        for source in self:
            found = _stat(source.local_file)
            if source is STANDARD_INPUT or (found and stat.S_ISFIFO(found.st_mode)):
                return None
            digest.update(
                ascii((source.name, source.page is None, found and (found.st_size, found.st_mtime_ns))).encode()
            )
        return digest.hexdigest()


def path_names(paths: object) -> list[str]:
    many = [paths] if isinstance(paths, str | bytes) or not isinstance(paths, Iterable) else list(paths)
    names: list[Any] = [os.fspath(path) if isinstance(path, os.PathLike) else path for path in many]
    for name in names:
        if not isinstance(name, str):
            raise wrong_type("each path", "a str or a pathlib.Path", name)
    return names


@contextmanager
def _naming(name: str) -> Iterator[None]:
    """Put an input's name in any error about it. The cause is left out, since it may show a password."""
    try:
        yield
    except ImportError:
        raise
    except OSError as error:
        if isinstance(error, FileNotFoundError) and not error.errno:  # as fsspec raises it
            error = OSError(errno.ENOENT, os.strerror(errno.ENOENT))
        raise OSError(error.errno or errno.EIO, describe(error), without_passwords(name)) from None
    except Exception as error:  # each fsspec file system has exceptions of its own
        raise UsageError(f"{without_passwords(name)}: {describe(error)}") from None


def _stat(file: str | int | None) -> os.stat_result | None:
    with suppress(OSError, ValueError):
        return None if file is None else os.stat(file)
    return None
