"""The download settings, and the parts of HTTP that downloads and archives share."""

import re
from collections.abc import Mapping
from datetime import datetime, timezone
from functools import lru_cache
from typing import NamedTuple

from ..._base.errors import wrong_type
from .._errors import UsageError

TIMEOUT, CONNECTIONS, PER_HOST, RETRIES = 30.0, 32, 4, 3
_MAX_TIMEOUT = 1_000_000  # seconds, which as milliseconds fit the 32-bit long of Windows

HTML_TYPES = ("text/html", "application/xhtml+xml")
_UNKNOWN_TYPES = ("*/*", "unknown/unknown", "application/unknown")  # by the MIME Sniffing Standard
# Servers give these types to files that they know nothing about, so the content has to tell.
_VAGUE_TYPE = re.compile(r"text/(?:plain|xml)|application/xml|.*/(?:octet-stream|.*(?:download|php|cgi|html|gzip))")

_TOKEN = r"[\w!#$%&'*+.^`|~-]+"
_MEDIA_TYPE = re.compile(rf"""(?:^|,)\s*["']?({_TOKEN}/{_TOKEN})""")


class Settings(NamedTuple):
    timeout: float = TIMEOUT
    connections: int = CONNECTIONS
    per_host: int = PER_HOST
    retries: int = RETRIES
    headers: tuple[tuple[str, str], ...] = ()


def checked_settings(
    timeout: float = TIMEOUT,
    connections: int = CONNECTIONS,
    per_host: int = PER_HOST,
    retries: int = RETRIES,
    headers: Mapping[str, str] | None = None,
) -> Settings:
    if not isinstance(timeout, int | float):
        raise wrong_type("timeout", "a number of seconds", timeout)
    if not timeout > 0:
        raise UsageError(f"timeout must be more than 0 seconds, not {timeout}")
    if not isinstance(headers, Mapping | None):
        raise wrong_type("headers", "a mapping of names to values, or None", headers)
    for name, value in (headers or {}).items():
        if not isinstance(name, str) or not isinstance(value, str):
            raise wrong_type("each header's name and value", "a str", value if isinstance(name, str) else name)
        if not re.fullmatch(_TOKEN, name, re.ASCII) or not value.replace("\t", " ").isprintable():
            raise UsageError(f"{name!r} is not a header's name, or its value has a control character")
    return Settings(
        min(timeout, _MAX_TIMEOUT),
        checked_count("connections", connections, 1),
        checked_count("per_host", per_host, 1),
        checked_count("retries", retries, 0),
        tuple((name, value.strip()) for name, value in (headers or {}).items()),
    )


def checked_count(name: str, count: object, least: int) -> int:
    if not isinstance(count, int) or isinstance(count, bool):
        raise wrong_type(name, "an int", count)
    if count < least:
        raise UsageError(f"{name} must be at least {least}, not {count}")
    return count


class Response(NamedTuple):
    """A finished download. `body` is as it was sent, with its `codings` still to be undone.

    One that `is_archive` has no body: an archive is requested again when its turn comes, and read as it arrives.
    """

    url: str
    status: int | None = None
    fetched: datetime | None = None
    content_type: str = ""
    codings: str = ""
    error: str | None = None
    truncated: bool = False
    is_archive: bool = False
    body: bytes = b""


class Version(NamedTuple):
    """The signs by which a file is known to have changed. None stands for what the server does not say."""

    length: int | None = None
    tag: str | None = None
    modified: str | None = None

    def differs_from(self, other: "Version") -> bool:
        # Copies of one file can have different dates, so those count only where there are no tags.
        pairs = list(zip(self, other, strict=True))[: 2 if self.tag and other.tag else 3]
        return any(None not in pair and pair[0] != pair[1] for pair in pairs)


def media_type(content_type: str) -> str | None:
    """Return the type in the Content-Type headers, which are joined by commas, or None if they name none.

    Of several, the last counts, as in the Fetch Standard, except that HTML is never given up for another type.
    """
    return _media_type(content_type[:1000])


@lru_cache  # nearly all pages have one of a few
def _media_type(content_type: str) -> str | None:
    types = [name for name in _MEDIA_TYPE.findall(content_type.lower()) if name not in _UNKNOWN_TYPES]
    types = [name for name in types if name in HTML_TYPES] or types
    return types[-1] if types else None


def may_be_html(declared: str | None) -> bool:
    return declared is None or declared in HTML_TYPES or _VAGUE_TYPE.fullmatch(declared) is not None


def in_utc(moment: datetime) -> datetime:
    return moment.astimezone(timezone.utc) if moment.tzinfo else moment.replace(tzinfo=timezone.utc)
