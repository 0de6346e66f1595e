"""Finished downloads that wait for their turn. On disk they take no memory, and outlast an interrupted run."""

import json
import os
import threading
from contextlib import suppress
from datetime import datetime

from .http import Response

_MEMORY_BYTES = 16 << 20  # what a run that cannot be resumed holds before it makes a temporary folder


class Spool:
    """Holds responses by input number. In a `folder` they stay until `forget_before`, and otherwise until taken."""

    def __init__(self, folder: str | None = None) -> None:
        self.waiting_bytes = 0
        self._folder, self._is_lasting = folder, folder is not None
        self._in_memory: dict[int, Response] = {}
        self._on_disk = {int(name) for name in os.listdir(folder) if name.isdigit()} if folder else set()
        self._from_before = set(self._on_disk)
        self._lock = threading.Lock()

    def __bool__(self) -> bool:
        return bool(self._on_disk)

    def __contains__(self, number: int) -> bool:
        """Tell whether an earlier run left this response, whole."""
        return number in self._from_before and self._read(number) is not None

    def put(self, number: int, response: Response) -> None:
        with self._lock:
            self._from_before.discard(number)
            self.waiting_bytes += len(response.body)
            if not self._is_lasting and self.waiting_bytes <= _MEMORY_BYTES:
                self._in_memory[number] = response
                return
            if self._folder is None:
                import tempfile

                self._temporary = tempfile.TemporaryDirectory(prefix="turbohtml-lexbor-")
                self._folder = self._temporary.name
            self._on_disk.add(number)
        head = response._replace(body=len(response.body))  # type: ignore[arg-type]
        with open(self._path(number), "wb") as file:
            file.write(json.dumps(head, default=datetime.isoformat).encode() + b"\n")
            file.write(response.body)

    def take(self, number: int) -> Response:
        response = self._in_memory.pop(number, None) or self._read(number)
        if response is None:
            raise OSError(f"a download has vanished from {self._folder}")
        with self._lock:
            if number not in self._from_before:
                self.waiting_bytes -= len(response.body)
            if not self._is_lasting:
                self._forget(number)
        return response

    def forget_before(self, number: int) -> None:
        with self._lock:
            for earlier in [each for each in self._on_disk if each < number]:
                self._forget(earlier)

    def close(self) -> None:
        if not self._is_lasting and self._folder is not None:
            self._temporary.cleanup()

    def _forget(self, number: int) -> None:
        if number in self._on_disk:
            self._on_disk.remove(number)
            with suppress(FileNotFoundError):
                os.remove(self._path(number))

    def _path(self, number: int) -> str:
        return os.path.join(self._folder or "", str(number))

    def _read(self, number: int) -> Response | None:
        with suppress(FileNotFoundError, ValueError), open(self._path(number), "rb") as file:
            url, status, fetched, *fields, length = json.loads(file.readline())
            if len(body := file.read()) == length:  # a kill may have cut it
                return Response._make([url, status, fetched and datetime.fromisoformat(fetched), *fields, body])
        return None
