"""From the paths, globs and URLs that a caller gives to the files that they mean."""

import errno
import glob
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain
from typing import Any, NamedTuple

from ..._base.errors import wrong_type
from ..._base.extras import require
from .signatures import ARCHIVE_NAME, PAGE_NAME

_URL = re.compile(r"[A-Za-z][A-Za-z0-9+.-]+(?:://|::)")
_WILDCARD = re.compile(r"[*?[]")


def is_web_address(text: str) -> bool:
    return text[:8].lower().startswith(("http://", "https://"))


class Mount(NamedTuple):
    """How to make an fsspec file system. Each reader makes its own, since threads cannot share every kind."""

    url: str
    options: Mapping[str, Any]

    def open(self) -> tuple[Any, str]:
        """The file system, and the path in it that `url` has."""
        file_system, path = require("fsspec.core", "crawl").url_to_fs(self.url, **self.options)
        return file_system, path

    @property
    def container(self) -> str | None:
        """The file that this file system lies in, such as a ZIP file."""
        outer = self.url.partition("::")[2] or self.options.get("fo")
        return os.fspath(outer) if isinstance(outer, str | os.PathLike) else None


class Source(NamedTuple):
    """One file, or one address to download. `name` is for people, and `path` is where it is from any folder.

    `error` is set for an entry of a list of addresses that is not one.
    """

    name: str
    path: str
    mount: Mount | None = None
    error: str | None = None

    @property
    def is_download(self) -> bool:
        return self.mount is None and is_web_address(self.path)

    @property
    def file_name(self) -> str:
        """The end of its path. An address's host and query are no part of it."""
        return re.split("[?#]", self.path)[0].partition("//")[2].partition("/")[2] if self.is_download else self.path

    @property
    def named_as_page(self) -> bool:
        return PAGE_NAME.search(self.file_name) is not None

    @property
    def named_as_archive(self) -> bool:
        # On the web ".arc" is more often the end of a page's name, and an ARC file is known by its content.
        found = ARCHIVE_NAME.search(self.file_name)
        return found is not None and not (self.is_download and found[0].lower() == ".arc")

    @property
    def local_file(self) -> str | None:
        """The file on this machine that its bytes are in, if there is one."""
        if self.mount is None:
            return None if self.is_download or self.error or self is STANDARD_INPUT else self.path
        if self.mount.container is None:
            return self.path if self.mount.url.startswith(("file://", "local://")) else None
        outermost = self.mount.container.rpartition("::")[2].removeprefix("file://")
        return None if _URL.match(outermost) else outermost


STANDARD_INPUT = Source("standard input", "-")


def find_sources(paths: Iterable[object], storage_options: Mapping[str, Any] | None = None) -> Iterator[Source]:
    """The files, in order. A path that means no file raises now, and not hours into a run."""
    return chain.from_iterable([sources_of(path, storage_options) for path in paths])


def sources_of(path: object, storage_options: Mapping[str, Any] | None = None) -> Iterable[Source]:
    """The files that one path means. They can be gone through more than once."""
    name = os.fspath(path) if isinstance(path, os.PathLike) else path
    if not isinstance(name, str):
        raise wrong_type("each path", "a str or a pathlib.Path", path)
    if is_web_address(name):
        return [Source(name, name)]
    sources: Iterable[Source]
    if _URL.match(name) and not os.path.exists(name):
        sources = _remote(Mount(name, dict(storage_options or {})))
    else:
        sources = _Local(name if os.path.exists(name) else os.path.expanduser(name))
    if next(iter(sources), None) is None:
        raise FileNotFoundError(errno.ENOENT, "No HTML or WARC files found", name)
    return sources


def _is_wanted(file_name: str) -> bool:
    return not file_name.startswith(".") and bool(PAGE_NAME.search(file_name) or ARCHIVE_NAME.search(file_name))


def _pattern(path: str, exists: Callable[[str], bool]) -> str | None:
    """The glob that a path is, or None. As far as it names something that exists, it is taken to the letter."""
    if not _WILDCARD.search(path) or exists(path):
        return None
    for slash in reversed([*re.finditer(f"[/{re.escape(os.sep)}]", path)]):
        folder = path[: slash.start()]
        if _WILDCARD.search(folder) and exists(folder):
            return glob.escape(folder) + path[slash.start() :]
    return path


class _Local:
    """Folders are listed as their turn comes, so that a large tree takes no memory."""

    def __init__(self, path: str) -> None:
        self._here = "" if os.path.isabs(path) else os.getcwd()
        pattern = _pattern(path, os.path.exists)
        if pattern is None:
            os.stat(path)
        self._matches = [path] if pattern is None else sorted(glob.glob(pattern, recursive=True))

    def __iter__(self) -> Iterator[Source]:
        given: set[str] = set()  # `**` matches a folder and also the files in it
        for match in self._matches:
            for name in self._under(match):
                if name not in given:
                    yield Source(name, os.path.join(self._here, name))
                if len(self._matches) > 1:
                    given.add(name)

    def _under(self, name: str) -> Iterator[str]:
        try:
            with os.scandir(os.path.join(self._here, name)) as listing:
                entries = sorted((entry.name, entry.is_dir(follow_symlinks=False)) for entry in listing)
        except OSError:
            yield name  # a file, or a folder whose error will be told when it is opened as one
            return
        for entry, is_folder in entries:
            if is_folder and not entry.startswith("."):
                yield from self._under(os.path.join(name, entry))
            elif not is_folder and _is_wanted(entry):
                yield os.path.join(name, entry)


def _remote(mount: Mount) -> list[Source]:
    file_system, path = mount.open()
    if mount.url.startswith("file://") and "%" in path and not file_system.exists(path):
        from urllib.parse import unquote

        path = unquote(path)  # as browsers and `Path.as_uri` write it, which fsspec does not undo
    outer = f"::{mount.container}" if mount.container else ""
    if pattern := _pattern(path, file_system.exists):
        matches = {match: about["type"] for match, about in file_system.glob(pattern, detail=True).items()}
    else:
        # A crawl lists some 100,000 archives, and asking after each would take an hour before any work began.
        kind = "file" if ARCHIVE_NAME.search(path) else file_system.info(path)["type"]
        if kind != "directory":
            return [Source(mount.url.partition("::")[0] + outer, path, mount)]
        matches = {path: kind}
    files = {match for match, kind in matches.items() if kind != "directory"}
    for folder in matches.keys() - files:
        files.update(file for file in file_system.find(folder) if _is_wanted(file.rpartition("/")[2]))
    return [Source(file_system.unstrip_protocol(file) + outer, file, mount) for file in sorted(files)]
