"""HTTP, through httpx: redirects, retries and deadlines. Only an address that the caller gave comes here.

It is asynchronous because only a task can be stopped wherever it waits: for a name, a header or an endless trailer.
"""

import asyncio
import math
import socket
import ssl
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from datetime import datetime
from os import strerror

import anyio
import httpx

from ..._base.errors import Error, LimitError
from .._failures import Unreadable, describe
from . import responses
from .connections import Connections
from .responses import HEAD_BYTES, Response, Settings, Version
from .signatures import looks_like_archive
from .slots import Host, Slots

_MAX_REDIRECTS = 20  # as in the Fetch Standard
_PASSING_STATUSES = (408, 425, 429, 500, 502, 503, 504)
_FIRST_WAIT, _LONGEST_WAIT = 0.25, 30.0  # seconds before a retry: it doubles from the one to the other
_LONGEST_ARCHIVE_WAIT = 600.0  # for a Retry-After, as an archive has no deadline
_AS_BYTES = "iso-8859-1"  # in which a cookie goes back as it came, whatever its encoding
# An unwanted body is read only if that is cheaper than a new connection.
_DRAIN_BYTES, _DRAIN_SECONDS = 64 << 10, 0.25


class _Failure(Unreadable):
    """One try failed. `wait` is the seconds that the server asked for, and `fetched` the date of its answer."""

    may_pass = False
    wait: float | None = None
    fetched: datetime | None = None


def _passing(message: str) -> _Failure:
    failure = _Failure(message)
    failure.may_pass = True
    return failure


class _Turn:
    """One input's slot, connection and deadline. Its time does not run while it waits for a slot."""

    def __init__(self, slots: Slots, connections: Connections, number: int, seconds: float) -> None:
        self.seconds_left = seconds
        self.host: Host | None = None
        self._slots, self._connections, self._number = slots, connections, number

    @contextmanager
    def timed(self, message: str) -> Iterator[None]:
        try:
            with anyio.move_on_after(self.seconds_left) as self._scope:
                yield
        finally:
            self.seconds_left = self._scope.deadline - anyio.current_time()
        if self._scope.cancelled_caught:
            raise _passing(message)

    @contextmanager
    def clock_stopped(self, then_left: float | None = None) -> Iterator[None]:
        left = then_left or self._scope.deadline - anyio.current_time()
        self._scope.deadline = math.inf
        yield
        self._scope.deadline = anyio.current_time() + left

    async def move_to(self, url: httpx.URL) -> None:
        if not url.host or not 0 <= (url.port or 0) <= 0xFFFF:  # a resolver would wrap the port round
            raise httpx.InvalidURL("its host or port is wrong")
        if (host := (url.host, url.port)) != self.host:
            self.leave()
            with self.clock_stopped():
                await self._slots.take(self._number, host)
            self.host, self.http = host, self._connections.take(host)

    def leave(self) -> None:
        if self.host is not None:
            self._connections.give_back(self.host, self.http)
            self._slots.give_back(self.host)
            self.host = None


class Client:
    def __init__(self, settings: Settings, limit: int) -> None:
        self.slots = Slots(settings.connections, settings.per_host)
        self._settings, self._limit = settings, limit
        self._connections = Connections(settings)

    async def close(self) -> None:
        await self._connections.close()

    async def page(self, number: int, url: str) -> Response:
        """The page, or why there is none. One deadline covers its redirects, retries and the waits between them."""
        turn = _Turn(self.slots, self._connections, number, self._settings.timeout)
        retry = 0
        while True:
            try:
                async with self._opened(turn, url, {}) as response:
                    return await self._read_page(response)
            except _Failure as failure:
                wait = self._wait_before(retry, failure, turn.seconds_left)
                if wait is None:
                    return Response(url, failure.status, failure.fetched, error=str(failure))
            retry += 1
            turn.seconds_left -= wait
            await asyncio.sleep(wait)

    async def _read_page(self, response: httpx.Response) -> Response:
        headers = response.headers
        found = Response(
            str(response.url),
            response.status_code,
            responses.date_of_response(headers.get_list("Date")),
            headers.get("Content-Type", ""),
            headers.get("Content-Encoding", ""),
        )
        if "warc" in found.content_type.lower():
            return found._replace(is_archive=True)
        body, chunks = bytearray(), _body_of(response)
        while len(body) < HEAD_BYTES and (chunk := await anext(chunks, None)) is not None:
            body += chunk
        if "zstd" not in found.codings and looks_like_archive(bytes(body)):
            return found._replace(is_archive=True)
        if error := responses.not_a_page(found.content_type):
            return found._replace(error=error)
        while len(body) <= self._limit:
            if (chunk := await anext(chunks, None)) is None:
                return found._replace(body=bytes(body))
            body += chunk
        return found._replace(error=describe(LimitError("max_input_bytes", self._limit)))

    async def archive(self, number: int, url: str, offset: int, out: "asyncio.Queue[object]") -> None:
        """Put in `out` the archive's version, its chunks from `offset` on, and last None or an exception.

        Only a silence as long as the timeout ends a try, since an archive may take hours. The next goes on from there.
        """
        version = None
        retry = 0
        while True:
            turn = _Turn(self.slots, self._connections, number, self._settings.timeout)
            asked = {"Accept-Encoding": "identity", **({"Range": f"bytes={offset}-"} if offset else {})}
            try:
                async with self._opened(turn, url, asked) as response:
                    if version is None:
                        await out.put(version := _version(response))
                    elif version.differs_from(_version(response)):
                        raise _Failure("it changed on the server during the download")
                    position = _range_of(response)[0]  # 0 from a server that knows no ranges
                    if position > offset:
                        raise _Failure("the server sent another part than was asked for")
                    async for chunk in _body_of(response):
                        position += len(chunk)
                        with turn.clock_stopped(then_left=self._settings.timeout):
                            if position > offset:
                                await out.put(chunk[offset - position :])
                                offset, retry = position, 0
                    if offset < (_range_of(response)[1] or 0) or position < offset:
                        raise _passing("the connection closed before the end of the archive")
                return await out.put(None)
            except _Failure as failure:
                wait = self._wait_before(retry, failure, _LONGEST_ARCHIVE_WAIT)
                if wait is None:
                    return await out.put(failure)
            retry += 1
            await asyncio.sleep(wait)

    def _wait_before(self, retry: int, failure: _Failure, seconds_left: float) -> float | None:
        """The seconds until the next try, or None if there is to be none."""
        wait = max(failure.wait or 0, min(_FIRST_WAIT * 2 ** min(retry, 10), _LONGEST_WAIT))
        return wait if failure.may_pass and retry < self._settings.retries and wait < seconds_left else None

    @asynccontextmanager
    async def _opened(self, turn: _Turn, url: str, headers: dict[str, str]) -> AsyncIterator[httpx.Response]:
        """One try: a successful response whose body is still to be read. Whatever goes wrong raises `_Failure`."""
        try:
            with turn.timed(responses.timed_out(self._settings.timeout)):
                response = await self._follow(turn, self._connections.request(url, headers))
                try:
                    if not response.is_success:
                        raise await self._refusal(response, turn)
                    yield response
                finally:
                    await response.aclose()
        except _Failure:
            raise
        except Exception as error:
            raise _failure_of(error) from error
        finally:
            turn.leave()

    async def _follow(self, turn: _Turn, request: httpx.Request) -> httpx.Response:
        """httpx would follow redirects too, but outside the hosts' limits, and it reads each body however long."""
        request.headers.encoding = _AS_BYTES
        cookies, origin, given_cookie = httpx.Cookies(), request.url, request.headers.get("Cookie")
        for _ in range(_MAX_REDIRECTS):
            await turn.move_to(request.url)
            response = await turn.http.send(request, stream=True)
            if response.next_request is None:
                return response
            await _drain(response)
            request = response.next_request
            if request.url.scheme not in ("http", "https"):
                raise _Failure(
                    f"the server redirects to {str(request.url)[:200]}, which is not an http(s) address",
                    response.status_code,
                )
            request.headers.encoding = response.headers.encoding = _AS_BYTES
            cookies.extract_cookies(response)
            cookies.set_cookie_header(request)
            if given_cookie and request.url.netloc == origin.netloc and request.url.scheme in (origin.scheme, "https"):
                request.headers["Cookie"] = "; ".join([given_cookie, *request.headers.get_list("Cookie")])
        status = response.status_code
        raise _Failure(f"{responses.refused(status, response.reason_phrase)}: too many redirects", status)

    async def _refusal(self, response: httpx.Response, turn: _Turn) -> _Failure:
        message = responses.refused(response.status_code, response.reason_phrase)
        may_pass = response.status_code in _PASSING_STATUSES
        fetched = responses.date_of_response(response.headers.get_list("Date"))
        wait = _retry_after(response.headers.get("Retry-After", "").strip(), fetched) if may_pass else None
        if wait is not None and wait >= self._settings.timeout:
            message += f": the server asks for a wait of {wait:,.0f} seconds, so the timeout is too short"
        elif wait and turn.host is not None:
            self.slots.pause(turn.host, wait)
        await _drain(response)
        failure = _Failure(message, response.status_code)
        failure.may_pass, failure.wait, failure.fetched = may_pass, wait, fetched
        return failure


async def _body_of(response: httpx.Response) -> AsyncIterator[bytes]:
    """As it was sent, since httpx decompresses without a bound."""
    try:
        async for chunk in response.aiter_raw():
            yield chunk
    except httpx.RemoteProtocolError as error:
        if (length := response.headers.get("Content-Length", "")).isdigit():
            raise _passing(responses.closed_early(int(length) - response.num_bytes_downloaded)) from error
        raise


async def _drain(response: httpx.Response) -> None:
    try:
        with anyio.move_on_after(_DRAIN_SECONDS):
            async for _ in response.aiter_raw():
                if response.num_bytes_downloaded > _DRAIN_BYTES:
                    break
    except httpx.TransportError:
        pass
    finally:
        await response.aclose()


def _retry_after(text: str, now: datetime) -> float | None:
    if text.isascii() and text.replace(".", "", 1).isdigit():
        return float(text)
    until = responses.http_date([text])
    return None if until is None else max(0, (until - now).total_seconds())


def _range_of(response: httpx.Response) -> tuple[int, int | None]:
    """Where the body starts in the whole, and the length of the whole if it is given."""
    start, length = "0", response.headers.get("Content-Length", "")
    if response.status_code == httpx.codes.PARTIAL_CONTENT:
        span, _, length = response.headers.get("Content-Range", "").removeprefix("bytes").partition("/")
        start = span.partition("-")[0]
    return int(start), int(length) if length.isdigit() else None


def _version(response: httpx.Response) -> Version:
    return Version(_range_of(response)[1], response.headers.get("ETag"), response.headers.get("Last-Modified"))


def _failure_of(error: BaseException) -> _Failure:
    """httpx's own text is often empty, or only "All connection attempts failed", so the cause is looked for."""
    causes = [error]
    while cause := getattr(causes[-1], "exceptions", [causes[-1].__cause__ or causes[-1].__context__])[0]:
        causes.append(cause)
    may_pass = isinstance(error, httpx.NetworkError | httpx.RemoteProtocolError | httpx.ProxyError)
    system = next((cause for cause in reversed(causes) if isinstance(cause, OSError) and cause.errno), None)
    if isinstance(system, ssl.SSLCertVerificationError):
        return _Failure(f"the server's certificate is refused: {system.verify_message}")
    if isinstance(system, socket.gaierror):
        message, may_pass = f"the host name cannot be found: {system.strerror}", system.errno == socket.EAI_AGAIN
    elif isinstance(system, ssl.SSLError) and not isinstance(system, ssl.SSLWantReadError):
        message = f"TLS failed: {getattr(system, 'reason', None) or system}"
    elif isinstance(system, ConnectionError) or (system and isinstance(error, httpx.ConnectError)):
        message = strerror(system.errno or 0)
    elif isinstance(error, httpx.RemoteProtocolError):
        message = f"the connection closed early, or the answer is not HTTP: {error}"
    elif isinstance(error, httpx.ProxyError):
        message = f"the proxy failed: {error}"
    elif isinstance(error, httpx.InvalidURL | httpx.UnsupportedProtocol | UnicodeError):
        message = f"the address is not valid: {error}"
    else:
        message = describe(error) if isinstance(error, Error) or str(error) else "the connection closed"
    return _passing(message[:300]) if may_pass else _Failure(message[:300])
