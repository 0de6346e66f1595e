"""The settings of a run's downloads, and what a download gives."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime, timezone
from functools import lru_cache
from typing import NamedTuple

from ... import __version__
from ..._base.errors import wrong_type

TIMEOUT, CONNECTIONS, PER_HOST, RETRIES = 30.0, 32, 4, 3
_MAX_TIMEOUT = 1_000_000  # within what every platform's sockets and locks take
HEAD_BYTES = 1024  # which tell an archive from a page

DEFAULT_HEADERS = {"User-Agent": f"turbohtml/{__version__}", "Accept": "text/html,application/xhtml+xml,*/*;q=0.8"}

HTML_TYPES = ("text/html", "application/xhtml+xml")
_UNKNOWN_TYPES = ("*/*", "unknown/unknown", "application/unknown")  # by the MIME Sniffing Standard
# Servers give these types to files that they know nothing about.
_VAGUE_TYPES = ("text/plain", "text/xml", "application/xml", "application/octet-stream", "binary/octet-stream")

_TOKEN = r"[\w!#$%&'*+.^`|~-]+"
_MEDIA_TYPE = re.compile(rf"""(?:^|,)\s*["']?({_TOKEN}/{_TOKEN})""")
_CHARSET = re.compile(r"""(?:^|[;,\s])charset\s*=\s*["']?([^\s;,"']+)""", re.IGNORECASE)


class Settings(NamedTuple):
    timeout: float = TIMEOUT
    connections: int = CONNECTIONS
    per_host: int = PER_HOST
    retries: int = RETRIES
    headers: tuple[tuple[str, str], ...] = ()


def checked_settings(
    timeout: object, connections: object, per_host: object, retries: object, headers: object
) -> Settings:
    if not isinstance(headers, Mapping | None):
        raise wrong_type("headers", "a mapping of names to values, or None", headers)
    return Settings(
        checked_timeout(timeout),
        checked_count("connections", connections, 1),
        checked_count("per_host", per_host, 1),
        checked_count("retries", retries, 0),
        tuple(checked_header(name, value) for name, value in (headers or {}).items()),
    )


def checked_timeout(timeout: object) -> float:
    if not isinstance(timeout, int | float):
        raise wrong_type("timeout", "a number of seconds", timeout)
    if not timeout > 0:
        raise ValueError(f"timeout must be more than 0 seconds, not {timeout}")
    return min(timeout, _MAX_TIMEOUT)


def checked_count(name: str, count: object, least: int) -> int:
    if not isinstance(count, int) or isinstance(count, bool):
        raise wrong_type(name, "an int", count)
    if count < least:
        raise ValueError(f"{name} must be at least {least}, not {count}")
    return count


def checked_header(name: object, value: object) -> tuple[str, str]:
    if not isinstance(name, str) or not isinstance(value, str):
        raise wrong_type("each header's name and value", "a str", value if isinstance(name, str) else name)
    if not re.fullmatch(_TOKEN, name, re.ASCII) or not value.replace("\t", " ").isprintable():
        raise ValueError(f"{name!r} is not a header's name, or its value has a control character")
    return name, value.strip()


class Response(NamedTuple):
    """A download, whole. `body` is as it was sent, and `codings` are still to be undone.

    One that `is_archive` has no body: an archive is asked for again when its turn comes, and read as it arrives.
    """

    url: str
    status: int | None = None
    fetched: datetime | None = None
    content_type: str = ""
    codings: str = ""
    error: str | None = None
    is_archive: bool = False
    body: bytes = b""


class Version(NamedTuple):
    """What tells that a file on a server is no longer the same. None is for what the server does not say."""

    length: int | None = None
    tag: str | None = None
    modified: str | None = None

    def differs_from(self, other: "Version") -> bool:
        # Copies of one file can have different dates, so those count only where there are no tags.
        pairs = list(zip(self, other, strict=True))[: 2 if self.tag and other.tag else 3]
        return any(None not in pair and pair[0] != pair[1] for pair in pairs)


def media_type(content_type: str) -> tuple[str | None, str | None]:
    """The type and the charset in the Content-Type headers, joined by commas. None is for a type that is not known.

    Of several, the last counts, as in the Fetch Standard, except that HTML is never given up for another type.
    """
    return (_remembered if len(content_type) < 100 else _media_type)(content_type)


def _media_type(content_type: str) -> tuple[str | None, str | None]:
    types = [name for name in _MEDIA_TYPE.findall(content_type.lower()) if name not in _UNKNOWN_TYPES]
    types = [name for name in types if name in HTML_TYPES] or types
    charsets = _CHARSET.findall(content_type)
    return types[-1] if types else None, charsets[-1] if charsets else None


_remembered = lru_cache(_media_type)  # nearly all pages have one of a few


def not_a_page(content_type: str) -> str | None:
    """Why a download of this type is not read, if it is not."""
    declared = media_type(content_type)[0]
    if declared is None or declared in HTML_TYPES + _VAGUE_TYPES or "gzip" in declared:
        return None
    return f"the response is not HTML but {declared[:100]}"


def refused(status: int, reason: str) -> str:
    return " ".join(["HTTP", str(status), *reason.split()])[:200]


def closed_early(missing: int) -> str:
    return f"the connection closed with {missing} bytes still to come"


def timed_out(timeout: float) -> str:
    return f"timed out after {timeout:g} seconds"


def http_date(texts: Sequence[str]) -> datetime | None:
    from email.utils import parsedate_to_datetime

    with suppress(ValueError, OverflowError, IndexError):
        return in_utc(parsedate_to_datetime(texts[0]))
    return None


def date_of_response(date_headers: Sequence[str]) -> datetime:
    """The date that a response gives itself, or else now, as RFC 9110 has a recipient fill it in."""
    return http_date(date_headers) or datetime.now(timezone.utc).replace(microsecond=0)


def in_utc(moment: datetime) -> datetime:
    return moment.astimezone(timezone.utc) if moment.tzinfo else moment.replace(tzinfo=timezone.utc)
