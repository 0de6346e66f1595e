"""Send the pieces straight out, or into a draft that becomes the file once it is complete."""

import hashlib
import json
import os
import shutil
import stat
import sys
import time
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from .._errors import UsageError
from .._inputs.http import Version
from .._inputs.spool import Spool
from .._pages.captures import ResumePoint
from .._progress import Totals
from .writers import Writer

# Where a writer gathers pages, a piece has this many of them, or this much.
_PIECE_PAGES, _PIECE_BYTES = 256, 1 << 20
_MARK_SECONDS = 0.05  # the most work on local files that an interruption costs, beyond a piece
_CHECK_BYTES = 1 << 20
_NAME_BYTES = 200  # of the 255 that a name can have


class Sink:
    """Gathers pages' parts into pieces. The run starts at `point`, and adds to `totals`."""

    spool: Spool | None = None
    _has_mark = False

    def __init__(self, writer: Writer, write: Callable[[bytes], object]) -> None:
        self.point = ResumePoint()
        self.totals = Totals()
        self._writer, self._write = writer, write
        self._parts: list[Any] = []
        self._bytes = 0

    @property
    def has_progress(self) -> bool:
        """Whether there is anything to resume."""
        return self._has_mark or bool(self.spool)

    def add(self, part: Any, size: int, point: ResumePoint) -> None:
        """Add a page's part, with the point after it. The page is in `totals` already."""
        self._parts.append(part)
        self._bytes += size
        self.point = point
        if len(self._parts) >= _PIECE_PAGES or self._bytes >= _PIECE_BYTES:
            self.flush()

    def on_idle(self) -> None:
        if not self._writer.gathers:
            self.flush()

    def flush(self) -> None:
        parts, self._parts, self._bytes = self._parts, [], 0
        if parts:
            self._write(self._writer.pack(parts))


@contextmanager
def open_sink(
    path: str, writer: Writer, identity: Mapping[str, object] | None, resume: bool, restart: bool
) -> Iterator[Sink]:
    """Give a sink for a file that appears when the block ends without an exception.

    `identity` is all that the rows depend on, by the name that the user knows it under, or None if the run cannot be
    repeated.
    """
    path = os.path.realpath(path)
    if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device must not be replaced
        if resume:
            raise UsageError("only a regular file can be resumed")
        with _into_device(path, writer) as sink:
            yield sink
        return
    draft = Draft(path, writer)
    try:
        draft.open()
        draft.begin(identity or {}, resume, restart)
        yield draft
        draft.finish()
    except BaseException:
        draft.close(remove=draft.is_ours and (identity is None or not draft.has_progress))
        raise
    draft.close(remove=True)


@contextmanager
def _into_device(path: str, writer: Writer) -> Iterator[Sink]:
    import tempfile

    with open(path, "wb") as device, tempfile.TemporaryFile() if writer.converts else device as file:
        file.write(writer.head)
        yield (sink := Sink(writer, file.write))
        sink.flush()
        if writer.converts:
            file.seek(0)
            writer.convert(file, device)


class Draft(Sink):
    """A hidden folder beside the file, with the `rows` so far, a `journal`, and the `downloads` that are not yet rows.

    The journal's first line is the run's identity. Each other is a mark: a length of the rows and its checksum, with
    the resume point and the totals there. Both files only grow, so whatever a kill or a power cut leaves, the last mark
    whose checksum holds is sound, and nothing need wait for the disk until the end.
    """

    spool: Spool

    def __init__(self, path: str, writer: Writer) -> None:
        super().__init__(writer, self._append)
        self._path = path
        parent, name = os.path.split(path)
        self._folder = os.path.join(parent, f".{name if len(os.fsencode(name)) <= _NAME_BYTES else _digest(name)}.part")
        self._length = self._checksum = 0
        self._marked = -_MARK_SECONDS
        self._files = ExitStack()
        self.spool = Spool()
        self.is_ours = not os.path.lexists(self._folder)  # an earlier run's becomes so once this one has taken it over

    def open(self) -> None:
        with suppress(FileExistsError):
            os.mkdir(self._folder, 0o700)
        about = os.lstat(self._folder)
        # The name can be foreseen, so in a shared folder anyone could have made it.
        is_foreign = not self.is_ours and sys.platform != "win32" and about.st_uid != os.geteuid()
        if is_foreign or not stat.S_ISDIR(about.st_mode):
            raise UsageError(f"{self._folder} is in the way, and is not a draft of yours")
        self._journal = self._files.enter_context(open(self._inside("journal"), "a+b"))  # noqa: SIM115
        if not _lock(self._journal):
            self.is_ours = False
            raise UsageError(f"another run is writing {self._path}")
        self._rows = self._files.enter_context(open(self._inside("rows"), "a+b"))  # noqa: SIM115

    def begin(self, identity: Mapping[str, object], resume: bool, restart: bool) -> None:
        # Only digests are stored, since a header may be a secret.
        digests = {name: _digest(value) for name, value in identity.items()}
        self._journal.seek(0)
        stored = None if restart else _decoded(self._journal.readline()) or None
        if stored is not None and not resume:
            if self._journal.readline() or any(Path(self._inside("downloads")).glob("*")):
                raise UsageError(
                    f"an unfinished run is kept in {self._folder}: add --resume to go on with it, "
                    "or --restart to discard it"
                )
            stored = None
        if stored is not None and (changed := [name for name in digests if digests[name] != stored.get(name)]):
            raise UsageError(
                f"cannot resume, because of a change in {' and '.join(changed)} since the interrupted run: "
                "give the same again, or --restart to discard that run"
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
            self._add_rows(self._writer.head)

    def on_idle(self) -> None:
        if time.monotonic() - self._marked >= _MARK_SECONDS:  # nobody is waiting to read a draft
            super().on_idle()

    def finish(self) -> None:
        self._marked = -_MARK_SECONDS
        self.flush()
        if not self.totals.read and os.path.isfile(self._path) and os.path.getsize(self._path):
            self.totals.is_written = False  # an outage must not replace yesterday's good file
            return
        whole = self._rows
        with ExitStack() as stack:
            if self._writer.converts:
                whole = stack.enter_context(open(self._inside("whole"), "w+b"))
                self._rows.seek(0)
                self._writer.convert(self._rows, whole)
            whole.flush()
            os.fsync(whole.fileno())
        self._rows.close()
        with suppress(OSError):
            os.chmod(whole.name, os.stat(self._path).st_mode & 0o777)  # a private file stays private
        os.replace(whole.name, self._path)

    def close(self, *, remove: bool) -> None:
        with suppress(OSError):  # what a full disk did not take lies past the last mark
            self._files.close()
        if remove:
            shutil.rmtree(self._folder, ignore_errors=True)

    def _append(self, piece: bytes) -> None:
        self._add_rows(piece)
        if self._writer.gathers or time.monotonic() - self._marked >= _MARK_SECONDS:
            self._marked, self._has_mark = time.monotonic(), True
            self._rows.flush()
            self._note([self._length, self._checksum, self.point, vars(self.totals)])
            self.spool.forget_before(self.point.number)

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
            length, expected, (*point, version), totals = mark
            while chunk := self._rows.read(min(length - self._rows.tell(), _CHECK_BYTES)):
                checksum = zlib.crc32(chunk, checksum)
            if (self._rows.tell(), checksum) != (length, expected):
                break
            self._length, self._checksum, self._has_mark, end = length, checksum, True, self._journal.tell()
            self.point, self.totals = ResumePoint._make([*point, Version(*version)]), Totals(**totals)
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
