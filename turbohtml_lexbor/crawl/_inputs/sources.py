"""Find the files that a caller's paths, globs and URLs mean."""

import errno
import glob
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import unquote

from ..._base.extras import require
from ..._base.passwords import without_passwords
from .._records import Page
from . import signatures
from .signatures import ARCHIVE_NAME, ASSET_NAME, PAGE_NAME, is_web_url

_FSSPEC_URL = re.compile(r"[A-Za-z][A-Za-z0-9+.-]+(?:://|::)")
_MISTYPED_URL = re.compile(r"\s*(?:view-source:|h?t+ps?[:;/\\])", re.IGNORECASE)
_WILDCARD = re.compile(r"[*?[]")
_BARE_HOST = re.compile(r"((?:[\w-]+\.)+[^\W\d_]{2,}|localhost|[\d.]{7,15}(?=[:/]))(?::\d+)?(?:[/?#]\S*)?")
_FILE_NAME = re.compile(r".*\.(?:gz|zst|zip|tar|jsonld|parquet|php|aspx?|tsv|xlsx?|htlm|hmtl)", re.IGNORECASE)


def lacks_scheme(text: str) -> bool:
    """Tell whether the text looks like a web URL without its `https://`, and not like the name of a file."""
    found = _BARE_HOST.fullmatch(without_passwords(text))
    return bool(found and not any(name.search(found[1]) for name in (PAGE_NAME, ARCHIVE_NAME, ASSET_NAME, _FILE_NAME)))


class FileSystem(NamedTuple):
    """The arguments for an fsspec file system. Each reader makes its own, since threads cannot share every kind."""

    url: str
    options: Mapping[str, Any]

    def open(self) -> tuple[Any, str]:
        """Return the file system, and the path in it that `url` has."""
        file_system, path = require("fsspec.core", "crawl").url_to_fs(self.url, **self.options)
        return file_system, path

    def split(self) -> tuple[str, str, str]:
        """Split a chained URL into its caches, the link with the path, and the file that this lies in, if any."""
        caches, link, container = re.findall(r"(?s)^((?:\w+::)*)(.*?)(?:::(.*))?$", self.url)[0]
        outer = container or self.options.get("fo")
        return caches, link, os.fspath(outer) if isinstance(outer, str | os.PathLike) else ""


class Source(NamedTuple):
    """One file, one URL to download, or a `page` that is at hand already.

    `name` is for people and has no password. `path` finds the file from any working directory.
    """

    name: str
    path: str
    file_system: FileSystem | None = None
    relative_path: str | None = None
    page: Page | None = None

    @property
    def is_download(self) -> bool:
        return self.file_system is None and is_web_url(self.path)

    @property
    def is_page_download(self) -> bool:
        return self.is_download and not self.named_as_archive

    @property
    def file_name(self) -> str:
        """The path, which for a URL leaves out the host and the query."""
        return re.split("[?#]", self.path)[0].partition("//")[2].partition("/")[2] if self.is_download else self.path

    @property
    def named_as_archive(self) -> bool:
        # On the web ".arc" is more often the end of a page's name, and an ARC file is known by its content.
        found = ARCHIVE_NAME.search(self.file_name)
        return found is not None and not (self.is_download and found[0].lower() == ".arc")

    @property
    def local_file(self) -> str | None:
        """The file on this machine that the bytes are in, if there is one."""
        if self.file_system is None:
            return None if self.is_download or self.page or self is STANDARD_INPUT else self.path
        _, link, container = self.file_system.split()
        if not container:
            return self.path if link.startswith(("file://", "local://")) else None
        outermost = container.rpartition("::")[2].removeprefix("file://")
        return None if _FSSPEC_URL.match(outermost) else outermost


STANDARD_INPUT = Source("standard input", "-")


def download(url: str) -> Source:
    return Source(without_passwords(url), url)


def sources_of(path: str, storage_options: Mapping[str, Any], with_json_ld: bool) -> Iterable[Source]:
    """Return the files that one path means, which can be iterated more than once. If there are none, raise."""
    if path == "-" or is_web_url(path):
        return [STANDARD_INPUT if path == "-" else download(path)]
    is_wanted = partial(_is_wanted, with_json_ld)
    sources: Iterable[Source]
    if _FSSPEC_URL.match(path) and not os.path.exists(path) and not _MISTYPED_URL.match(path):
        sources = _remote_files(FileSystem(path, storage_options), is_wanted)
    else:
        sources = _LocalFiles(path if os.path.exists(path) else os.path.expanduser(path), is_wanted)
    if next(iter(sources), None) is None:
        raise FileNotFoundError(errno.ENOENT, _why_nothing_matches(path))
    return sources


def _why_nothing_matches(path: str) -> str:
    if os.path.exists(path):
        return "No HTML or WARC files found"
    if lacks_scheme(path) and not os.path.exists(path.partition("/")[0]):
        return f"This is no file, and a URL needs its scheme, as in https://{without_passwords(path)}"
    if _MISTYPED_URL.match(path):
        return "This is no file, and a URL must begin with exactly http:// or https://"
    if path.lstrip().startswith("<"):
        return "This is HTML and not the name of a file: pipe it in, or pass it to extract_many"
    is_many = _WILDCARD.search(path) or _FSSPEC_URL.match(path)
    return "No HTML or WARC files found" if is_many else os.strerror(errno.ENOENT)


def _is_wanted(with_json_ld: bool, name: str, read_head: Callable[[], bytes]) -> bool:
    """Tell whether a file in a folder is to be read: by its name if that says, and otherwise by its content."""
    if PAGE_NAME.search(name) or ARCHIVE_NAME.search(name) or (with_json_ld and name.lower().endswith(".jsonld")):
        return True
    if ASSET_NAME.search(name.partition("?")[0]):
        return False
    with suppress(OSError):
        head = signatures.gunzipped(read_head())
        return signatures.looks_like_html(head) or head.startswith(signatures.WARC)
    return True  # so that it gets a row with the error


_IsWanted = Callable[[str, Callable[[], bytes]], bool]


def is_hidden(relative_path: str) -> bool:
    return "/." in f"/{relative_path}".replace("/./", "/")


def _split_glob(path: str, exists: Callable[[str], bool]) -> tuple[str, str]:
    """Split a path into its literal start and the pattern after that. What exists is literal, wildcards or not."""
    if not _WILDCARD.search(path) or exists(path):
        return path, ""
    for slash in reversed([*re.finditer(f"[/{re.escape(os.sep)}]", path)]):
        if not _WILDCARD.search(folder := path[: slash.end()]) or exists(folder):
            return folder, path[slash.end() :]
    return "", path


class _LocalFiles:
    """Lists each folder only as its turn comes, so that a large tree takes no memory."""

    def __init__(self, path: str, is_wanted: _IsWanted) -> None:
        self._here, self._is_wanted = "" if os.path.isabs(path) else os.getcwd(), is_wanted
        self._root, pattern = _split_glob(path, os.path.exists)
        if pattern:
            self._matches = sorted(glob.glob(glob.escape(self._root) + pattern, recursive=True))
        else:
            self._matches = [path] if os.path.lexists(path) else []

    def __iter__(self) -> Iterator[Source]:
        given: set[str] = set()  # `**` matches a folder and also the files in it
        for match in self._matches:
            for name in self._under(match):
                if name not in given:
                    relative = name[len(self._root) :].replace(os.sep, "/").lstrip("/")
                    yield Source(name, os.path.join(self._here, name), None, relative or None)
                if len(self._matches) > 1:
                    given.add(name)

    def _under(self, name: str) -> Iterator[str]:
        try:
            with os.scandir(os.path.join(self._here, name)) as listing:
                entries = sorted((each.name, each.is_dir(follow_symlinks=False), each.is_file()) for each in listing)
        except OSError:
            yield name  # a file, or a folder whose error will be reported when it is opened as one
            return
        for entry, is_folder, is_file in entries:
            path = os.path.join(name, entry)
            if entry.startswith("."):
                continue
            if is_folder:
                yield from self._under(path)
            elif self._is_wanted(entry, partial(self._read_head, path) if is_file else bytes):
                yield path

    def _read_head(self, name: str) -> bytes:
        with open(os.path.join(self._here, name), "rb") as file:
            return file.read(signatures.SNIFF_BYTES)


def _remote_files(remote: FileSystem, is_wanted: _IsWanted) -> list[Source]:
    file_system, path = remote.open()
    caches, link, container = remote.split()
    if link.startswith("file://") and "%" in path and not file_system.exists(path):
        path = unquote(path)  # as browsers and `Path.as_uri` write it, which fsspec does not undo

    def source(url: str, file: str) -> Source:
        name = without_passwords(caches + url + (container and f"::{container}"))
        return Source(name, file, remote, file[len(root) :].lstrip("/") or None)

    root, pattern = _split_glob(path, file_system.exists)
    if pattern:
        found = file_system.glob(glob.escape(root) + pattern, detail=True)
        names_hidden = is_hidden(pattern)
        matches = {
            name: about["type"] for name, about in found.items() if names_hidden or not is_hidden(name[len(root) :])
        }
    else:
        # A crawl lists some 100,000 archives, and asking after each would take an hour before any work began.
        matches = {path: "file" if ARCHIVE_NAME.search(path) else file_system.info(path)["type"]}
        if matches[path] != "directory":
            return [source(link, path)]
    files = {name for name, kind in matches.items() if kind != "directory"}
    for folder in matches.keys() - files:
        for file in file_system.find(folder):
            read_head = partial(file_system.cat_file, file, start=0, end=signatures.SNIFF_BYTES)
            if not is_hidden(file[len(folder) :]) and is_wanted(file.rpartition("/")[2], read_head):
                files.add(file)
    unstrip = (file_system.fs if caches else file_system).unstrip_protocol
    return [source(unstrip(file), file) for file in sorted(files)]
