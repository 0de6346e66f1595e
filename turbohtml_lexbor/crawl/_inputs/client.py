"""Download pages and archives, with retries and within each host's limits. Only a URL that the user gave comes here."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timezone
from email.utils import parsedate_to_datetime
from itertools import count
from queue import SimpleQueue

from ..._base.errors import LimitError
from .._errors import describe
from .head import Head
from .http import Response, Settings, Version, in_utc, may_be_html, media_type
from .signatures import HEAD_BYTES, looks_like_archive
from .slots import Host, Slots
from .transfer import DownloadError, Session, Transfer

_MAX_REDIRECTS = 20  # as in the Fetch Standard
_RETRYABLE_STATUSES = (408, 425, 429, 500, 502, 503, 504)
_FIRST_BACKOFF, _LONGEST_BACKOFF = 0.25, 30.0  # seconds before a retry, which double from the one to the other
_LONGEST_PAUSE = 600.0  # seconds for which a host that serves nothing can hold up the run
_ARCHIVE_CHUNKS_AHEAD = 256  # of at most 16 kB


class _IsArchive(Exception):
    """What was requested as a page turns out to be an archive."""


class Client:
    def __init__(self, settings: Settings, limit: int, log: Callable[[str], None]) -> None:
        self.slots = Slots(settings.connections, settings.per_host)
        self.session = Session(settings)
        self._settings, self._limit, self._log = settings, limit, log
        self._paused_since: dict[Host, float] = {}
        self._closed_until: dict[Host, float] = {}

    async def page(self, number: int, url: str) -> Response:
        """Return the page, or why there is none. One deadline covers its redirects, retries and the waits between."""
        seconds_left, body = self._settings.timeout, bytearray()

        def receive(transfer: Transfer, chunk: bytes) -> bool:
            was_short = len(body) < HEAD_BYTES
            body.extend(chunk)
            if was_short and len(body) >= HEAD_BYTES:
                _require_page(transfer.head, body)
            if len(body) > self._limit:
                raise DownloadError(describe(LimitError("max_input_bytes", self._limit)))
            return True

        retry, head = 0, Head()
        while True:
            try:
                transfer = Transfer(self.session, url, receive, seconds_left)
                try:
                    await self._follow(transfer, number)
                finally:
                    head, seconds_left = transfer.head, transfer.seconds_left or 0
                _require_page(head, body)
                types, codings = head.joined("content-type"), head.joined("content-encoding")
                is_part = head.is_cut_short(len(body))
                return Response(transfer.url, head.status, _date(head), types, codings, None, is_part, body=bytes(body))
            except _IsArchive:
                return Response("", is_archive=True)
            except DownloadError as error:
                if (wait := self._wait_before(retry, error, seconds_left)) is None:
                    is_cut = error.is_retryable and bool(body)
                    return Response("", head.status, _date(head), error=str(error), truncated=is_cut)
            body.clear()
            retry, seconds_left = retry + 1, seconds_left - wait
            await asyncio.sleep(wait)

    async def archive(self, number: int | None, url: str, offset: int, out: "SimpleQueue[Version | bytes]") -> None:
        """Put the archive's version in `out`, and then its chunks from `offset` on.

        An archive may take hours, so only a silence ends a try, and the next goes on from there. With `number` None it
        takes no slot, since it is a second reading of an archive that holds one.
        """
        version: Version | None = None
        position: int | None = None
        retry = 0

        def receive(transfer: Transfer, chunk: bytes) -> bool:
            nonlocal version, position, offset, retry
            if position is None:
                head = transfer.head
                found = Version(head.extent()[1], head.first("etag") or None, head.first("last-modified") or None)
                if version is None:
                    out.put(version := found)
                if version.differs_from(found):
                    raise DownloadError("it changed on the server during the download")
                if (position := head.extent()[0]) > offset:  # it is 0 from a server that knows no ranges
                    raise DownloadError("the server sent another part than was asked for")
            if out.qsize() >= _ARCHIVE_CHUNKS_AHEAD:
                return False
            if (position := position + len(chunk)) > offset:
                out.put(chunk[offset - position :])
                offset, retry = position, 0
            return True

        while True:
            position = None
            headers = {"accept-encoding": "identity"} | ({"range": f"bytes={offset}-"} if offset else {})
            try:
                await self._follow(transfer := Transfer(self.session, url, receive, None, headers), number)
                receive(transfer, b"")  # an empty body has a version too
                if (position or 0) < max(offset, transfer.head.extent()[1] or 0):
                    raise DownloadError("the connection closed before the end of the archive", is_retryable=True)
                return
            except DownloadError as error:
                if (wait := self._wait_before(retry, error, _LONGEST_PAUSE)) is None:
                    raise
            retry += 1
            await asyncio.sleep(wait)

    def _wait_before(self, retry: int, error: DownloadError, seconds_left: float) -> float | None:
        """Return the seconds until the next try, or None if there is to be none."""
        wait = max(error.retry_after, min(_FIRST_BACKOFF * 2.0 ** min(retry, 10), _LONGEST_BACKOFF))
        return wait if error.is_retryable and retry < self._settings.retries and wait < seconds_left else None

    async def _follow(self, transfer: Transfer, number: int | None) -> None:
        """Send the transfer to the end of its redirects. Its time does not run while it waits for a slot."""
        held = None
        try:
            for redirects in count():
                if transfer.host != held and number is not None:
                    if held:
                        self.slots.give_back(held)
                    held = None
                    await self.slots.take(number, transfer.host)
                    held = transfer.host
                if (wait := self._closed_until.get(transfer.host, 0) - time.monotonic()) > 0:
                    raise DownloadError(f"not requested, since the server asks for a wait of {wait:,.0f} seconds")
                await transfer.send()
                if not transfer.redirect():
                    break
                if redirects == _MAX_REDIRECTS:
                    raise DownloadError(f"{transfer.head.error()}: too many redirects", transfer.head.status)
            if transfer.head.error():
                raise self._refusal(transfer.head, transfer.host)
            self._paused_since.pop(transfer.host, None)
        finally:
            transfer.close()
            if held:
                self.slots.give_back(held)

    def _refusal(self, head: Head, host: Host) -> DownloadError:
        """Return the error for a status outside 2xx, and pause the host if it asks for that."""
        is_retryable = head.status in _RETRYABLE_STATUSES
        wait = _retry_after(head) if is_retryable else 0
        note = f": the server asks for a wait of {wait:,.0f} seconds" if wait >= self._settings.timeout else ""
        if pause := wait or (_FIRST_BACKOFF if head.status == 429 else 0):
            until = time.monotonic() + pause
            if wait and host not in self._paused_since and self._settings.timeout <= wait <= _LONGEST_PAUSE:
                self._log(f"{host[0]} asks for a wait of {wait:,.0f} seconds, so its downloads are paused")
            if until - self._paused_since.setdefault(host, until - pause) > _LONGEST_PAUSE:
                self._closed_until[host] = until
            else:
                self.slots.pause(host, pause)
        error = DownloadError(f"{head.error()}{note}", head.status, is_retryable=is_retryable)
        error.retry_after = wait
        return error


def _require_page(head: Head, body: bytearray) -> None:
    """Raise unless the header and the start of the body may be a page's."""
    declared = media_type(head.joined("content-type"))
    is_coded = "zstd" in head.joined("content-encoding")
    if "warc" in (declared or "") or (not is_coded and looks_like_archive(bytes(body[:HEAD_BYTES]))):
        raise _IsArchive
    if not may_be_html(declared) and declared != "application/ld+json":
        raise DownloadError(f"the response is not HTML but {declared}")


def _retry_after(head: Head) -> float:
    text = head.first("retry-after")
    if text.replace(".", "", 1).isdecimal():
        return float(text)
    until, now = _http_date(text), _date(head)
    return max(0, (until - now).total_seconds()) if until and now else 0


def _date(head: Head) -> datetime | None:
    """Return the date that a response gives itself, or else now, as RFC 9110 has a recipient fill it in."""
    if head.status is None:
        return None
    return _http_date(head.first("date")) or datetime.now(timezone.utc).replace(microsecond=0)


def _http_date(text: str) -> datetime | None:
    with suppress(ValueError, OverflowError, IndexError):
        return in_utc(parsedate_to_datetime(text))
    return None
