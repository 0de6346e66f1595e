"""Where the pieces go: straight out, or into a draft that becomes the file once it is complete."""

import hashlib
import json
import os
import shutil
import stat
import sys
import time
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from typing import IO, Any

from .._failures import Refusal
from .._inputs.responses import Version
from .._inputs.spool import Spool
from .._pages.captures import Place
from .formats import Format

# Where a format gathers pages, a piece has this many of them, or this much.
_PIECE_PAGES, _PIECE_BYTES = 256, 1 << 20
_MARK_SECONDS = 0.05  # the most work on local files that an interruption costs, beyond a piece
_CHECK_BYTES = 1 << 20
_NAME_BYTES = 200  # of the 255 that a name can have


class Sink:
    """Gathers pages' parts into pieces. `place` and `counts` are where the run is to start."""

    spool: Spool | None = None

    def __init__(self, form: Format, write: Callable[[bytes], object]) -> None:
        self.place = Place()
        self.counts: list[int] | None = None
        self._format, self._write = form, write
        self._parts: list[Any] = []
        self._bytes = 0

    def add(self, part: Any, size: int, place: Place, counts: list[int]) -> None:
        """Add a page's part, with the place after it and the counts up to it."""
        self._parts.append(part)
        self._bytes += size
        self.place, self.counts = place, counts
        if len(self._parts) >= _PIECE_PAGES or self._bytes >= _PIECE_BYTES:
            self.flush()

    def pause(self) -> None:
        """No more pages are ready just now."""
        if not self._format.gathers:
            self.flush()

    def flush(self) -> None:
        parts, self._parts, self._bytes = self._parts, [], 0
        if parts:
            self._write(self._format.pack(parts))


@contextmanager
def open_sink(path: str, form: Format, identity: Mapping[str, object] | None, resumes: bool) -> Iterator[Sink]:
    """A sink for a file that appears when the block ends without an exception.

    `identity` is all that the rows depend on, by the name that the user knows it under, or None if the run cannot be
    repeated.
    """
    path = os.path.realpath(path)
    if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device must not be replaced
        if resumes:
            raise Refusal("only a regular file can be resumed")
        with _into_device(path, form) as sink:
            yield sink
        return
    draft = Draft(path, form)
    with closing(draft):
        try:
            draft.open()
            draft.begin(identity or {}, resumes)
            yield draft
            draft.finish()
        except BaseException:
            if draft.is_ours and (identity is None or not draft.has_progress):
                draft.remove()
            raise
        draft.remove()


@contextmanager
def _into_device(path: str, form: Format) -> Iterator[Sink]:
    import tempfile

    with open(path, "wb") as device, tempfile.TemporaryFile() if form.convert else device as file:
        file.write(form.head)
        yield (sink := Sink(form, file.write))
        sink.flush()
        if form.convert:
            file.seek(0)
            form.convert(file, device)


class Draft(Sink):
    """A hidden folder beside the file, with the `rows` so far, a `journal`, and the `downloads` that are not yet rows.

    The journal's first line is the run's identity. Each other is a mark: a length of the rows and its checksum, and the
    place and counts there. Both files only grow, so whatever a kill or a power cut leaves, the last mark whose checksum
    holds is sound, and nothing need wait for the disk until the end.
    """

    spool: Spool

    def __init__(self, path: str, form: Format) -> None:
        super().__init__(form, self._append)
        self._path = path
        parent, name = os.path.split(path)
        self._folder = os.path.join(parent, f".{name if len(os.fsencode(name)) <= _NAME_BYTES else _digest(name)}.part")
        self._length = self._checksum = 0
        self._marked = -_MARK_SECONDS
        self._files = ExitStack()
        self.spool = Spool()
        self.is_ours = not os.path.lexists(self._folder)  # an earlier run's becomes so once this one has taken it over

    @property
    def has_progress(self) -> bool:
        return self.counts is not None or bool(self.spool)

    def open(self) -> None:
        with suppress(FileExistsError):
            os.mkdir(self._folder, 0o700)
        about = os.lstat(self._folder)
        # The name can be foreseen, so in a shared folder anyone could have made it.
        is_foreign = not self.is_ours and sys.platform != "win32" and about.st_uid != os.geteuid()
        if is_foreign or not stat.S_ISDIR(about.st_mode):
            raise Refusal(f"{self._folder} is in the way, and is not a draft of yours")
        self._journal = self._files.enter_context(open(self._inside("journal"), "a+b"))  # noqa: SIM115
        if not _lock(self._journal):
            self.is_ours = False
            raise Refusal(f"another run is writing {self._path}")
        self._rows = self._files.enter_context(open(self._inside("rows"), "a+b"))  # noqa: SIM115

    def begin(self, identity: Mapping[str, object], resumes: bool) -> None:
        # Digests, since a header may be a secret.
        digests = {name: _digest(value) for name, value in identity.items()}
        self._journal.seek(0)
        stored = _decoded(self._journal.readline()) if resumes else None
        if stored is not None and (changed := [name for name in digests if digests[name] != stored.get(name)]):
            raise Refusal(
                f"cannot resume, because of a change in {' and '.join(changed)} since the interrupted run: "
                "give the same again, or leave out --resume to start afresh"
            )
        self._journal.truncate(0 if stored is None else self._go_to_last_mark())
        self._rows.truncate(self._length)
        if stored is None:
            shutil.rmtree(self._inside("downloads"), ignore_errors=True)
            self._note(digests)
        os.makedirs(self._inside("downloads"), exist_ok=True)
        self.spool = Spool(self._inside("downloads"))
        self.is_ours = True
        if not self._length:
            self._add_rows(self._format.head)

    def finish(self) -> None:
        self._marked = -_MARK_SECONDS
        self.flush()
        whole = self._rows
        with ExitStack() as stack:
            if self._format.convert:
                whole = stack.enter_context(open(self._inside("whole"), "w+b"))
                self._rows.seek(0)
                self._format.convert(self._rows, whole)
            whole.flush()
            os.fsync(whole.fileno())
        self._rows.close()
        with suppress(OSError):
            os.chmod(whole.name, os.stat(self._path).st_mode & 0o777)  # a private file stays private
        os.replace(whole.name, self._path)

    def close(self) -> None:
        with suppress(OSError):  # what a full disk did not take lies past the last mark
            self._files.close()

    def remove(self) -> None:
        self.close()
        shutil.rmtree(self._folder, ignore_errors=True)

    def _append(self, piece: bytes) -> None:
        self._add_rows(piece)
        if self._format.gathers or time.monotonic() - self._marked >= _MARK_SECONDS:
            self._marked = time.monotonic()
            self._rows.flush()
            self._note([self._length, self._checksum, self.place, self.counts])
            self.spool.forget_before(self.place.number)

    def _add_rows(self, piece: bytes) -> None:
        self._rows.write(piece)
        self._length += len(piece)
        self._checksum = zlib.crc32(piece, self._checksum)

    def _note(self, entry: object) -> None:
        self._journal.write(json.dumps(entry).encode() + b"\n")
        self._journal.flush()

    def _go_to_last_mark(self) -> int:
        """Take on the last sound mark, and return where it ends in the journal."""
        end, checksum = self._journal.tell(), 0
        self._rows.seek(0)
        while mark := _decoded(self._journal.readline()):
            length, expected, (*place, version), counts = mark
            while chunk := self._rows.read(min(length - self._rows.tell(), _CHECK_BYTES)):
                checksum = zlib.crc32(chunk, checksum)
            if (self._rows.tell(), checksum) != (length, expected):
                break
            self._length, self._checksum, self.counts, end = length, checksum, counts, self._journal.tell()
            self.place = Place._make([*place, Version(*version)])
        return end

    def _inside(self, name: str) -> str:
        return os.path.join(self._folder, name)


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()


def _decoded(line: bytes) -> Any:
    with suppress(ValueError):
        return json.loads(line) if line.endswith(b"\n") else None
    return None


def _lock(file: IO[bytes]) -> bool:
    """Keep a second run out of the draft. The lock ends with the process, however that ends."""
    try:
        if sys.platform == "win32":
            import msvcrt

            file.seek(0)
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:  # some network file systems have no locks
        return not isinstance(error, BlockingIOError | PermissionError)
    return True
