"""The page in one WARC record's block, which is an HTTP response or else the bare content."""

import re
from collections.abc import Callable
from datetime import datetime
from typing import Any, NamedTuple

from ..._base.errors import LimitError
from .._failures import describe
from .._inputs.responses import HTML_TYPES, media_type
from .._inputs.signatures import looks_like_markup
from .._records import Page
from . import bodies
from .captures import Capture
from .content import MAX_HEADER_BYTES, Content

_HEAD_BYTES = 512  # which tell a status line or markup
_MAX_INTERIM_RESPONSES = 32  # servers send one or two
_STATUS_LINE = re.compile(rb"\s*HTTP/\d", re.IGNORECASE)


class Header(NamedTuple):
    """What is kept of a record's WARC header."""

    url: str | None
    source: str
    fetched: datetime | None
    content_type: str
    identified_type: str
    is_response: bool
    is_partial: bool

    def failed(self, error: str, status: int | None = None) -> Capture:
        return Capture(Page(b"", self.url, None, self.source, error, status, self.fetched))


def longest_block(limit: int) -> int:
    """Of a page within the limit. A coding's framing can make a body longer than its page."""
    return 2 * limit + 2 * MAX_HEADER_BYTES


def capture_in(header: Header, block: Content, new_record: Callable[[], Any], limit: int) -> Capture | None:
    """`new_record` is FastWARC's `WarcRecord`, which parses the HTTP header."""
    content_type, status, head = header.content_type, None, block.peek(_HEAD_BYTES)
    codings: tuple[str, ...] = ()
    if says_http := content_type.lower().startswith("application/http"):
        content_type = ""
    # The block is believed before its WARC type, which may be missing or wrong.
    if _STATUS_LINE.match(head) or (says_http and header.is_response and head and not looks_like_markup(head)):
        try:
            http = _final_http_header(block, new_record)
        except OSError as failure:
            return header.failed(f"the HTTP header cannot be read ({failure})")
        # In one pass, since each call of `get_multiple` lets go of the GIL several times.
        values: dict[str, list[str]] = {"content-type": [], "content-encoding": [], "transfer-encoding": []}
        for name, value in http.items():
            if (same := values.get(name.lower())) is not None:
                same.append(value)
        status, content_type = http.status_code, ",".join(values["content-type"])
        codings = bodies.codings(*values["content-encoding"], *values["transfer-encoding"])

    declared, charset = media_type(content_type)
    declared = declared or media_type(header.identified_type)[0]
    # That is the WARC standard's type for a block of which nothing is known.
    is_unknown = declared is None or (declared == "application/octet-stream" and status is None)
    if not is_unknown and declared not in HTML_TYPES:
        return None
    size = block.end - block.position
    if size > (longest_block(limit) - MAX_HEADER_BYTES if codings else limit):
        if is_unknown and not codings and not looks_like_markup(block.peek(_HEAD_BYTES)):
            return None
        return header.failed(describe(LimitError("max_input_bytes", limit)), status)
    page = Page(block.take(size), header.url, charset, header.source, None, status, header.fetched)
    return Capture(page, codings, header.is_partial, is_unknown)


def _final_http_header(block: Content, new_record: Callable[[], Any]) -> Any:
    """Take the HTTP header from the block, and any interim responses, such as 103 Early Hints, before it."""
    for _ in range(_MAX_INTERIM_RESPONSES):
        block.skip_spaces()
        message = new_record()
        message.set_bytes_content(block.take_header())
        message.is_http = True
        message.parse_http(auto_decode="none", max_header_len=MAX_HEADER_BYTES, quirks_mode=True)
        http = message.http_headers
        if (http.status_code or 200) >= 200 or not _STATUS_LINE.match(block.peek(_HEAD_BYTES)):
            return http
    raise OSError(f"more than {_MAX_INTERIM_RESPONSES} interim responses")
