"""Read one WARC record, whose block is an HTTP response or else the bare content."""

import base64
import hashlib
import re
from datetime import datetime
from functools import partial
from urllib.parse import quote

from ..._base.errors import LimitError
from ..._base.passwords import without_passwords
from ..._html.inputs import charset_in
from .._errors import describe
from .._inputs.head import Head
from .._inputs.http import HTML_TYPES, in_utc, may_be_html, media_type
from .._inputs.signatures import SNIFF_BYTES, looks_like_html, looks_like_markup
from . import bodies
from .captures import Capture
from .cursor import MAX_HEADER_BYTES, Cursor

_MAX_INTERIM_RESPONSES = 32  # servers send one or two
_START_BYTES = 64
_STATUS_LINE = re.compile(rb"\s*HTTP/\d", re.IGNORECASE)
_NOT_MODIFIED = 304
_NO_HEAD = Head()


def longest_block(limit: int) -> int:
    """Return the longest block that a page within the limit can have. A coding can make a body longer than its page."""
    return 2 * limit + 2 * MAX_HEADER_BYTES


def capture_in(warc: Head, source: str, block: Cursor, limit: int) -> Capture:
    """Return the record's capture. For a record that is not HTML, it needs sniffing and has no body."""
    kind, content_type = warc.first("warc-type").lower(), warc.first("content-type")
    url, http, start = target_uri(warc.first("warc-target-uri")), _NO_HEAD, block.peek(_START_BYTES)
    capture = partial(Capture, url, source, fetched=_parse_date(warc.first("warc-date")), record=warc)
    if says_http := content_type.lower().startswith("application/http"):
        content_type = ""
    # The block is believed before its WARC type, which may be missing or wrong.
    if _STATUS_LINE.match(start) or (says_http and kind == "response" and start and not looks_like_markup(start)):
        for _ in range(_MAX_INTERIM_RESPONSES):  # such as 103 Early Hints
            block.skip_spaces()
            if len(text := block.take_header()) > MAX_HEADER_BYTES:
                return capture(error=f"the HTTP header is longer than {MAX_HEADER_BYTES} bytes")
            http = Head(text)
            if (http.status or 200) >= 200 or not _STATUS_LINE.match(block.peek(_START_BYTES)):
                break
        else:
            return capture(error=f"there are more than {_MAX_INTERIM_RESPONSES} interim responses")
        content_type = http.joined("content-type")

    declared, error = media_type(content_type) or media_type(warc.first("warc-identified-payload-type")), http.error()
    is_vague = declared is not None and declared not in HTML_TYPES
    if http.location() and may_be_html(declared):  # no failure: the crawler has the page in a record of its own
        return capture(status=http.status)
    if is_vague and (error or not may_be_html(declared)):
        return capture(needs_sniffing=True)
    if kind == "revisit" and (not error or http.status == _NOT_MODIFIED):
        return capture(status=None if error else http.status, needs_sniffing=is_vague, is_revisit=True)
    if error:
        return capture(status=http.status, error=error)

    size = block.end - block.position
    codings = bodies.codings(http.joined("content-encoding"), http.joined("transfer-encoding"))
    needs_sniffing = declared not in HTML_TYPES
    if needs_sniffing and not codings and not looks_like_html(block.peek(SNIFF_BYTES)):
        return capture(needs_sniffing=True)
    if size > (longest_block(limit) - MAX_HEADER_BYTES if codings else limit):
        return capture(status=http.status, error=describe(LimitError("max_input_bytes", limit)))
    return capture(
        block.take(size),
        charset_in(content_type),
        status=http.status,
        truncated=bool(warc.first("warc-truncated")) or http.is_cut_short(size),
        codings=codings,
        needs_sniffing=needs_sniffing,
    )


def target_uri(text: str) -> str | None:
    text = text[1:].removesuffix(">") if text.startswith("<") else text  # WARC 1.0 allows the brackets
    if not text.isascii():
        text = re.sub("[\udc80-\udcff]+", lambda not_utf8: quote(not_utf8[0], errors="surrogateescape"), text)
    return without_passwords(text) or None


def _parse_date(text: str) -> datetime | None:
    # Python 3.10 reads no Z, and no fraction but one of three or six digits.
    text = re.sub(r"\.\d+", lambda fraction: fraction[0].ljust(7, "0")[:7], text) if "." in text else text
    try:
        return in_utc(datetime.fromisoformat(text.replace("Z", "+00:00")))
    except (ValueError, OverflowError):
        return None


class BlockDigest:
    """Checks a block against its `WARC-Block-Digest`. Writers give the value in Base32, hexadecimal or Base64."""

    def __init__(self, field: str) -> None:
        algorithm, _, self._expected = field.partition(":")
        self._hash = hashlib.new(algorithm.lower().replace("-", ""), usedforsecurity=False)
        self.update = self._hash.update

    @classmethod
    def of(cls, warc: Head) -> "BlockDigest | None":
        field = warc.first("warc-block-digest")
        return cls(field) if field and re.match(r"(?i)(?:md5|sha-?(?:1|224|256|384|512)):", field) else None

    def matches(self) -> bool:
        digest, expected = self._hash.digest(), self._expected.strip().rstrip("=").lower()
        encoders = (base64.b32encode, base64.b16encode, base64.b64encode, base64.urlsafe_b64encode)
        return any(encode(digest).decode().rstrip("=").lower() == expected for encode in encoders)
