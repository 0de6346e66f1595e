"""A download without the `crawl` extra: one `urlopen` call, one address at a time, and no retries."""

import threading
import urllib.error
import urllib.request
from itertools import takewhile
from urllib.parse import quote

from .._failures import describe
from . import responses
from .chunks import chunks_of, join, peek
from .responses import HEAD_BYTES, Response, Settings
from .signatures import looks_like_warc


def download(url: str, settings: Settings, limit: int) -> Response:
    # On a thread that can be left behind, since a socket's timeout does not stop a server that sends a byte at a time.
    outcome: list[Response] = []
    thread = threading.Thread(target=_download, args=(url, settings, limit, outcome), daemon=True)
    thread.start()
    thread.join(settings.timeout)
    outcome.append(Response(url, error=responses.timed_out(settings.timeout)))
    return outcome[0]


def _download(url: str, settings: Settings, limit: int, outcome: list[Response]) -> None:
    # An address copied from a browser may hold spaces and letters that HTTP does not allow.
    *site, path = [*url.split("/", 3), ""][:4]
    address = "/".join([*site, quote(path, safe="%/:?#@!$&'()*+,;=[]")])
    try:
        request = urllib.request.Request(address, headers=responses.DEFAULT_HEADERS)
        for name, value in settings.headers:
            # urllib would send these on to whatever host a redirect names.
            is_secret = name.lower() in ("authorization", "cookie")
            (request.add_unredirected_header if is_secret else request.add_header)(name, value)
        with urllib.request.urlopen(request, timeout=2 * settings.timeout) as answer:
            types, codings = (",".join(answer.headers.get_all(f"Content-{name}", [])) for name in ("Type", "Encoding"))
            date = responses.date_of_response(answer.headers.get_all("Date", []))
            head, chunks = peek(takewhile(lambda _: not outcome, chunks_of(answer)), HEAD_BYTES)
            found = Response(answer.url, answer.status, date, types, codings, is_archive=looks_like_warc(head))
            if not found.is_archive:
                found = found._replace(body=join(chunks, limit))
                if answer.length:
                    found = found._replace(error=responses.closed_early(answer.length))
    except urllib.error.HTTPError as error:
        with error:
            date = responses.date_of_response(error.headers.get_all("Date", []))
            found = Response(url, error.code, date, error=responses.refused(error.code, str(error.reason)))
    except Exception as error:
        reason = getattr(error, "reason", None)
        found = Response(url, error=describe(reason if isinstance(reason, OSError) else error))
    outcome.append(found)
