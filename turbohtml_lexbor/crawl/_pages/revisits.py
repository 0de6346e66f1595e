"""Give a WARC revisit record the payload of the record that it repeats."""

import pickle
import sqlite3
from collections.abc import Callable, Iterable

from .captures import Capture
from .records import target_uri


class Originals:
    """The records of one input that its revisits refer to, in a temporary database so that they take no memory.

    `scan` reads the input from its start, and is called twice: to learn which records are wanted, and to keep those.
    An original is thus found wherever it lies, whatever the compression, and also in a resumed run.
    """

    def __init__(self, scan: Callable[[], Iterable[Capture]]) -> None:
        self._database = database = sqlite3.connect("", check_same_thread=False)
        database.execute("create table originals (key blob primary key, capture blob)")
        for capture in scan():
            if capture.is_revisit:
                database.executemany("insert or ignore into originals values (?, null)", _keys(capture))
        for capture in scan():
            for key in () if capture.is_revisit else _keys(capture):
                if database.execute("select 1 from originals where key = ? and capture is null", key).fetchone():
                    stored = pickle.dumps(capture._replace(record=None))
                    database.execute("update originals set capture = ? where key = ?", (stored, *key))

    def resolve(self, revisit: Capture) -> Capture:
        for key in _keys(revisit):
            for (stored,) in self._database.execute("select capture from originals where key = ?", key).fetchall():
                if stored is not None:
                    original: Capture = pickle.loads(stored)
                    status = original.status if original.error else revisit.status or original.status
                    return original._replace(
                        url=revisit.url, source=revisit.source, status=status, fetched=revisit.fetched
                    )
        return unresolved(revisit, "is not in this file")

    def close(self) -> None:
        self._database.close()


def unresolved(revisit: Capture, reason: str) -> Capture:
    """Return the revisit as an error, unless it is not known to be HTML."""
    return (
        revisit if revisit.needs_sniffing else revisit._replace(error=f"it is a revisit record whose original {reason}")
    )


def _keys(capture: Capture) -> list[tuple[bytes]]:
    """Return the names that a revisit has for its original, or those that a record has as an original."""
    warc = capture.record
    if warc is None or (warc.first("warc-type").lower() == "revisit" and not capture.is_revisit):
        return []
    url = target_uri(warc.first("warc-refers-to-target-uri") if capture.is_revisit else "") or capture.url
    name, date = ("warc-refers-to", "warc-refers-to-date") if capture.is_revisit else ("warc-record-id", "warc-date")
    keys = (warc.first("warc-payload-digest"), warc.first(name), f"{url} {warc.first(date)}")
    return [(key.encode(errors="surrogateescape"),) for key in keys if key]
