"""From the paths, globs and URLs that a caller gives to the files that they mean."""

import errno
import glob
import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from itertools import chain
from typing import IO, Any

from .._base.errors import wrong_type
from .._base.extras import require

_PAGE_NAME = re.compile(r"\.(?:x?html|htm)(?:\.gz)?$", re.IGNORECASE)
_ARCHIVE_NAME = re.compile(r"\.warc(?:\.gz)?$", re.IGNORECASE)
_URL = re.compile(r"[A-Za-z][A-Za-z0-9+.-]+(?:://|::)")
_WILDCARD = re.compile(r"[*?[]")


def is_web_address(text: str) -> bool:
    return text[:8].lower().startswith(("http://", "https://"))


@dataclass(frozen=True)
class Source:
    """One file, or one address to download. `name` is for people, and `path` is where it is from any folder."""

    name: str
    path: str
    file_system: Any = None  # fsspec's

    @property
    def is_download(self) -> bool:
        return self.file_system is None and is_web_address(self.path)

    @property
    def named_as_page(self) -> bool:
        return _PAGE_NAME.search(self.name) is not None

    @property
    def named_as_archive(self) -> bool:
        return _ARCHIVE_NAME.search(self.name) is not None

    def open(self) -> AbstractContextManager[IO[bytes]]:
        if self is STANDARD_INPUT:
            # Python aborts at exit if a thread is still waiting inside the buffered reader.
            return nullcontext(getattr(sys.stdin.buffer, "raw", sys.stdin.buffer))
        if self.file_system is None:
            return open(self.path, "rb", buffering=0)
        file: IO[bytes] = self.file_system.open(self.path, "rb")
        return file


STANDARD_INPUT = Source("standard input", "-")


def find_sources(paths: Iterable[object], storage_options: Mapping[str, Any] | None = None) -> Iterator[Source]:
    """The files, in order. A path that means no file raises now, and not hours into a run."""
    found = []
    for path in paths:
        name = os.fspath(path) if isinstance(path, os.PathLike) else path
        if not isinstance(name, str):
            raise wrong_type("each path", "a str or a pathlib.Path", path)
        if is_web_address(name):
            sources = iter([Source(name, name)])
        elif _URL.match(name) and not os.path.exists(name):
            sources = _remote(name, storage_options or {})
        else:
            sources = _local(name if os.path.exists(name) else os.path.expanduser(name))
        first = next(sources, None)
        if first is None:
            raise FileNotFoundError(errno.ENOENT, "No HTML or WARC files found", name)
        found.append(chain([first], sources))
    return chain.from_iterable(found)


def _is_wanted(file_name: str) -> bool:
    return not file_name.startswith(".") and bool(_PAGE_NAME.search(file_name) or _ARCHIVE_NAME.search(file_name))


def _local(path: str) -> Iterator[Source]:
    if os.path.exists(path) or not _WILDCARD.search(path):
        os.stat(path)
        names = _under(path)
    else:
        # `**` matches a folder and also the files in it.
        names = iter(dict.fromkeys(name for match in sorted(glob.glob(path, recursive=True)) for name in _under(match)))
    here = "" if os.path.isabs(path) else os.getcwd()
    return (Source(name, os.path.join(here, name)) for name in names)


def _under(path: str) -> Iterator[str]:
    try:
        with os.scandir(path) as listing:
            entries = sorted(listing, key=lambda entry: entry.name)
    except OSError:
        yield path  # a file, or a folder whose error will be told when it is opened as one
        return
    for entry in entries:
        if entry.is_dir(follow_symlinks=False):
            if not entry.name.startswith("."):
                yield from _under(entry.path)
        elif _is_wanted(entry.name):
            yield entry.path


def _remote(url: str, options: Mapping[str, Any]) -> Iterator[Source]:
    file_system, path = require("fsspec.core", "crawl").url_to_fs(url, **options)
    if _WILDCARD.search(path):
        matches = {match: about["type"] for match, about in file_system.glob(path, detail=True).items()}
    else:
        # A crawl lists some 100,000 archives, and asking after each would take an hour before any work began.
        kind = "file" if _ARCHIVE_NAME.search(path) else file_system.info(path)["type"]
        if kind != "directory":
            return iter([Source(url, path, file_system)])
        matches = {path: kind}
    files = {match for match, kind in matches.items() if kind != "directory"}
    for folder in matches.keys() - files:
        files.update(file for file in file_system.find(folder) if _is_wanted(file.rpartition("/")[2]))
    return (Source(file_system.unstrip_protocol(file), file, file_system) for file in sorted(files))
