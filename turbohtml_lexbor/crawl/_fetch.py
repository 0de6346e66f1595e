"""Download an address that the caller gave. Nothing that a page names comes here."""

import threading
import time
import urllib.error
import urllib.request
from collections.abc import Iterator
from concurrent.futures import Future
from http.client import HTTPResponse
from typing import IO, Any
from urllib.parse import quote, urlsplit, urlunsplit

from .. import __version__
from ._failures import Unreadable, describe
from ._streams import chunks_of

_HEADERS = {"User-Agent": f"turbohtml/{__version__}", "Accept": "text/html,application/xhtml+xml,*/*;q=0.8"}


class _WebRedirects(urllib.request.HTTPRedirectHandler):
    def http_error_302(self, req: Any, fp: IO[bytes], code: int, msg: str, headers: Any) -> Any:
        fp.close()  # urllib would read the whole body of the redirect, however long
        target = headers.get("Location") or headers.get("URI") or ""
        if urlsplit(target).scheme not in ("", "http", "https"):
            raise Unreadable(f"the server redirects to {target[:200]}, which is not an http(s) address")
        # Python 3.10 does not know 308, which for a GET is the same as 307.
        return super().http_error_302(req, fp, 307 if code == 308 else code, msg, headers)

    http_error_301 = http_error_303 = http_error_307 = http_error_308 = http_error_302


def _open(url: str, timeout: float) -> HTTPResponse:
    # An address copied from a browser may hold spaces and letters that HTTP does not allow.
    parts = urlsplit(url)
    path, query = (quote(part, safe="%/:?@!$&'()*+,;=[]") for part in (parts.path, parts.query))
    request = urllib.request.Request(urlunsplit(parts._replace(path=path, query=query)), headers=_HEADERS)
    try:
        response: HTTPResponse = urllib.request.build_opener(_WebRedirects).open(request, timeout=timeout)
    except urllib.error.HTTPError as error:
        error.close()
        raise Unreadable(f"HTTP {error.code} {' '.join(str(error.reason).split())[:200]}") from error
    except urllib.error.URLError as error:
        raise error.reason if isinstance(error.reason, OSError) else Unreadable(error.reason) from None
    return response


class Download:
    """A response whose headers have come. All of it must come within `timeout`, unless `lift_deadline` is called."""

    def __init__(self, url: str, timeout: float) -> None:
        self._timed_out = f"timed out after {timeout:g} seconds"
        self._deadline = time.monotonic() + timeout
        # A socket's timeout covers neither the name look-up nor a server that sends its headers a byte at a time.
        opened: Future[HTTPResponse] = Future()

        def run() -> None:
            try:
                opened.set_result(_open(url, timeout))
            except Exception as error:
                opened.set_exception(error)

        thread = threading.Thread(target=run, name="turbohtml-download", daemon=True)
        thread.start()
        thread.join(timeout)
        if not opened.done():
            opened.add_done_callback(lambda late: None if late.exception() else late.result().close())
            raise Unreadable(self._timed_out)
        if error := opened.exception():
            raise Unreadable(self._timed_out if isinstance(error, TimeoutError) else describe(error)) from error
        self._response = opened.result()
        self.url: str = self._response.url
        self.content_type: str = self._response.headers.get("Content-Type", "")
        self.content_encoding: str = ",".join(self._response.headers.get_all("Content-Encoding", []))

    def lift_deadline(self) -> None:
        """From now on only a silence as long as the timeout ends the download, since an archive may take hours."""
        self._deadline = float("inf")

    def __iter__(self) -> Iterator[bytes]:
        try:
            for chunk in chunks_of(self._response):
                if time.monotonic() > self._deadline:
                    raise Unreadable(self._timed_out)
                yield chunk
        except Unreadable as error:
            if isinstance(error.__cause__, TimeoutError):
                raise Unreadable(self._timed_out) from error
            raise
        if self._response.length:
            raise Unreadable(f"the connection closed with {self._response.length} bytes still to come")

    def close(self) -> None:
        self._response.close()
