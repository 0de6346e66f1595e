"""The inputs that the command was given, gone through once before any work: to guard them, and to know them again."""

import argparse
import hashlib
import io
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from itertools import chain

from ..crawl._failures import Refusal, describe
from ..crawl._inputs.addresses import AddressList
from ..crawl._inputs.sources import STANDARD_INPUT, Source, sources_of


class Inputs:
    def __init__(self, options: argparse.Namespace, stack: ExitStack) -> None:
        self._lists: list[str] = options.urls
        self._reads_standard_input = "-" in options.inputs + options.urls
        self._parts: list[Iterable[Source]] = []
        try:
            for name in options.inputs:
                self._parts.append([STANDARD_INPUT] if name == "-" else sources_of(name))
            for name in options.urls:
                self._parts.append(_address_list(name, stack))
        except ImportError:
            raise
        except Exception as error:  # each fsspec file system has exceptions of its own
            raise Refusal(f"{name}: {describe(error)}") from error

    def __iter__(self) -> Iterator[Source]:
        return chain.from_iterable(self._parts)

    def survey(self, output: str) -> str | None:
        """Refuse an output that is one of the inputs. Return their digest, or None if one can be read only once."""
        taken = None
        with suppress(OSError):
            taken = os.stat(output)

        def about(file: str | int) -> os.stat_result | None:
            with suppress(OSError, ValueError):
                found = os.stat(file)
                if taken is not None and os.path.samestat(found, taken):
                    raise Refusal(f"{output} is one of the inputs, and writing it would destroy that")
                return found
            return None

        for name in self._lists:
            about(os.path.expanduser(name))
        if self._reads_standard_input:
            with suppress(OSError, ValueError):
                about(sys.stdin.fileno())
        digest, is_repeatable = hashlib.sha256(), True
        for source in self:
            found = about(source.local_file) if source.local_file else None
            is_repeatable &= source is not STANDARD_INPUT and not (found and stat.S_ISFIFO(found.st_mode))
            digest.update(ascii((source.name, source.error, found and (found.st_size, found.st_mtime_ns))).encode())
        return digest.hexdigest() if is_repeatable else None


def _address_list(name: str, stack: ExitStack) -> AddressList:
    import shutil
    import tempfile

    # A copy, which no one edits during the night's run, and which can be read twice even if it came from a pipe.
    copy = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    if name == "-":
        shutil.copyfileobj(sys.stdin.buffer, copy)
    else:
        with open(os.path.expanduser(name), "rb") as file:
            shutil.copyfileobj(file, copy)
    copy.seek(0, io.SEEK_SET)
    return AddressList("standard input" if name == "-" else name, copy)
