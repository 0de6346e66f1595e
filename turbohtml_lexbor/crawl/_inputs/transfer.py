"""One try at a URL, through libcurl, which handles the connections, TLS, proxies, cookies and the deadline.

libcurl could follow redirects too, but it would send the user's headers along, and ignore the limits for each host.
"""

import asyncio
import errno
import math
import os
import re
import ssl
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.parse import quote
from urllib.request import getproxies

import certifi
import idna
import pycurl

from ..._base.passwords import without_passwords
from ..._base.version import VERSION
from .._errors import ReadError
from .head import Head
from .http import Settings
from .signatures import is_web_url

_DEFAULT_HEADERS = {
    "user-agent": f"turbohtml-lexbor/{VERSION}",
    "accept": "text/html,application/xhtml+xml,*/*;q=0.8",
    "accept-encoding": "gzip, deflate, br",
}
# An unwanted body is read only if that is cheaper than a new connection.
_DRAIN_BYTES, _DRAIN_SECONDS = 64 << 10, 0.25
_UNPAUSE_SECONDS = 0.01
_REFUSED = (errno.ECONNREFUSED, 10061)  # the second is Winsock's
_E_HTTP2_STREAM = 92  # pycurl has no name for it
# For each of libcurl's errors that is common: what it means, and whether another try may succeed.
_ERRORS = {
    pycurl.E_COULDNT_RESOLVE_HOST: ("the host name cannot be found", True),
    pycurl.E_COULDNT_CONNECT: ("the connection failed", True),
    pycurl.E_SSL_CONNECT_ERROR: ("TLS failed", True),
    pycurl.E_PEER_FAILED_VERIFICATION: ("the server's certificate is refused", False),
    pycurl.E_URL_MALFORMAT: ("the URL is not valid", False),
    **dict.fromkeys([pycurl.E_UNSUPPORTED_PROTOCOL, pycurl.E_FTP_WEIRD_SERVER_REPLY], ("the reply is not HTTP", False)),
    **dict.fromkeys(
        [pycurl.E_PARTIAL_FILE, pycurl.E_GOT_NOTHING, pycurl.E_SEND_ERROR, pycurl.E_RECV_ERROR],
        ("the connection closed early", True),
    ),
    **dict.fromkeys([pycurl.E_HTTP2, _E_HTTP2_STREAM], ("HTTP/2 failed", True)),
}


class DownloadError(ReadError):
    """One try failed. `retry_after` is the number of seconds that the server asked us to wait."""

    def __init__(self, message: str, status: int | None = None, *, is_retryable: bool = False) -> None:
        super().__init__(without_passwords(message)[:300], status)
        self.is_retryable, self.retry_after = is_retryable, 0.0


class Session:
    """What the transfers of a run share: the open connections, the proxies and the certificate authorities."""

    def __init__(self, settings: Settings) -> None:
        self.settings, self.proxies = settings, getproxies()
        self.multi = pycurl.AsyncCurlMulti()
        self.multi.setopt(pycurl.M_MAXCONNECTS, 2 * settings.connections)
        # libcurl's own default is a path on the machine that built it, and python.org's Python has none on macOS.
        authorities = os.fsencode(ssl.get_default_verify_paths().cafile or certifi.where())
        self.options: dict[int, Any] = {
            pycurl.CAINFO: authorities,
            pycurl.PROXY_CAINFO: authorities,
            pycurl.SSL_OPTIONS: pycurl.SSLOPT_NATIVE_CA | pycurl.SSLOPT_REVOKE_BEST_EFFORT,
            pycurl.PROTOCOLS: pycurl.PROTO_HTTP | pycurl.PROTO_HTTPS,
            pycurl.NOSIGNAL: 1,
            pycurl.COOKIEFILE: "",  # cookies last for one URL's redirects, so no page depends on those before it
        }
        if os.name != "nt":  # Windows has its own store of certificates, and refuses this option
            self.options[pycurl.CAPATH] = os.fsencode(os.environ.get("SSL_CERT_DIR", "")) or None


class Transfer:
    """A request and the redirects that follow it.

    `receive` gets each chunk of a successful response. It returns False to be offered the same chunk a little later,
    and may raise to end the transfer. With `seconds_left` None there is no deadline, and only silence times out.
    """

    def __init__(
        self,
        session: Session,
        url: str,
        receive: Callable[["Transfer", bytes], bool],
        seconds_left: float | None,
        headers: dict[str, str] | None = None,
    ) -> None:
        self.head, self.seconds_left = Head(), seconds_left
        self._session, self._receive, self._headers = session, receive, headers or {}
        self._first = self._url = _resolve(None, url)
        self._curl = pycurl.Curl()
        self._set(session.options | {pycurl.HEADERFUNCTION: self._on_header, pycurl.WRITEFUNCTION: self._on_body})

    @property
    def url(self) -> str:
        return without_passwords(self._url.url or "")

    @property
    def host(self) -> tuple[str, str]:
        return _origin(self._url)[1:]

    async def send(self) -> None:
        """Make one request. A status outside 2xx is left in `head`, and any other failure raises."""
        self.head, self._lines, self._drained = Head(), bytearray(), 0
        self._raised: Exception | None = None
        self._set(self._request_options())
        started = asyncio.get_running_loop().time()
        self._finished = self._session.multi.add_handle(self._curl)
        try:
            await asyncio.wait([self._finished])
        finally:
            if not self._finished.done():
                self._session.multi.remove_handle(self._curl)
            if self.seconds_left is not None:
                self.seconds_left -= asyncio.get_running_loop().time() - started
        error = None if self._finished.cancelled() else self._finished.exception()
        if self._raised:
            raise self._raised
        if not self._curl.getinfo(pycurl.RESPONSE_CODE):  # so any header was a proxy's answer to CONNECT
            refusal, self.head = self.head.error(), Head()
            if refusal:
                raise DownloadError(f"the proxy refuses the connection: {refusal}")
        if error and not self.head.error():
            raise self._explain(*error.args)

    def redirect(self) -> bool:
        """Move on to the response's Location, if it has one."""
        if not (location := self.head.location()):
            return False
        self._url = _resolve(self._url, location)
        if not is_web_url(self.url):
            raise DownloadError(f"the server redirects to {self.url}, which is not an http(s) URL", self.head.status)
        return True

    def close(self) -> None:
        self._curl.close()

    def _set(self, options: dict[int, Any]) -> None:
        for option, value in options.items():
            self._curl.setopt(option, value)

    def _request_options(self) -> dict[int, Any]:
        settings, proxies = self._session.settings, self._session.proxies
        first, origin = _origin(self._first), _origin(self._url)
        headers = dict(_DEFAULT_HEADERS)
        # The user's headers and password stay with the origin that was asked for, or its upgrade to TLS.
        if origin == first or (first, origin) == (("http", first[1], "80"), ("https", first[1], "443")):
            headers |= {name.lower(): value for name, value in settings.headers}
            if self._url.user is None:
                self._url.user, self._url.password = self._first.user, self._first.password
        cookie = headers.pop("cookie", "")  # as an option, it is joined with those that redirects set
        lines = [f"{name}: {value}" if value else f"{name};" for name, value in (headers | self._headers).items()]
        options: dict[int, Any] = {
            pycurl.URL: self._url.url,
            pycurl.HTTPHEADER: [line.encode() for line in lines],
            pycurl.COOKIE: cookie.encode() or None,
            pycurl.PROXY: os.fsencode(proxies.get(origin[0]) or proxies.get("all", "")),
            pycurl.CONNECTTIMEOUT_MS: math.ceil(1000 * settings.timeout),
        }
        if self.seconds_left is None:
            return options | {pycurl.LOW_SPEED_LIMIT: 1, pycurl.LOW_SPEED_TIME: math.ceil(settings.timeout)}
        return options | {pycurl.TIMEOUT_MS: max(1, math.ceil(1000 * self.seconds_left))}

    def _on_header(self, line: bytes) -> None:
        if line.strip():
            self._lines += line
            return
        head, self._lines = Head(bytes(self._lines)), bytearray()
        if (head.status or 0) >= 200:  # neither an interim response nor a trailer
            self.head = head
            if head.error():
                asyncio.get_running_loop().call_later(_DRAIN_SECONDS, self._finished.cancel)

    def _on_body(self, chunk: bytes) -> int:
        if self.head.error():
            self._drained += len(chunk)
            return len(chunk) if self._drained <= _DRAIN_BYTES else 0
        try:
            if self._receive(self, chunk):
                return len(chunk)
        except Exception as error:  # which cannot pass through libcurl
            self._raised = error
            return 0
        asyncio.get_running_loop().call_later(_UNPAUSE_SECONDS, self._unpause)
        return pycurl.WRITEFUNC_PAUSE

    def _unpause(self) -> None:
        with suppress(pycurl.error):  # the transfer has ended
            self._curl.pause(pycurl.PAUSE_CONT)

    def _explain(self, code: int, detail: str) -> DownloadError:
        if code == pycurl.E_OPERATION_TIMEDOUT:
            return DownloadError(f"timed out after {self._session.settings.timeout:g} seconds", is_retryable=True)
        meaning, is_retryable = _ERRORS.get(code, ("the download failed", False))
        if code == pycurl.E_COULDNT_CONNECT and self._curl.getinfo(pycurl.OS_ERRNO) in _REFUSED:
            # libcurl's text has the time that it took, so the same failure would give different rows.
            meaning, detail = "Connection refused", "by the proxy" if "proxy" in detail else ""
        return DownloadError(f"{meaning}: {detail}" if detail else meaning, is_retryable=is_retryable)


def _resolve(base: pycurl.CurlUrl | None, reference: str) -> pycurl.CurlUrl:
    """Parse a URL that may have spaces, any letters or bytes that are not UTF-8, as a browser would send it."""
    try:
        url = pycurl.CurlUrl(base.url if base else None)
        encoded = quote(reference.strip(), safe="%/:?#@!$&'()*+,;=[]|^\\", errors="surrogateescape")
        encoded = re.sub(r"^[^/]*//[^/?#]*(?=@)", lambda login: login[0].replace("@", "%40"), encoded)
        url.setpart(pycurl.UPART_URL, encoded, pycurl.U_NON_SUPPORT_SCHEME)
        if url.host and not url.host.isascii():
            url.host = idna.encode(url.host, uts46=True).decode()  # not every libcurl can
    except (pycurl.error, ValueError) as error:
        raise DownloadError(f"the {'redirect' if base else 'URL'} is not valid: {error.args[-1]}") from None
    return url


def _origin(url: pycurl.CurlUrl) -> tuple[str, str, str]:
    return url.scheme or "", (url.host or "").lower(), url.getpart(pycurl.UPART_PORT, pycurl.U_DEFAULT_PORT) or ""
