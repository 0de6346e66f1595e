"""Read a meta refresh."""

from __future__ import annotations

import re
from typing import NamedTuple

from ..._html.tree import select
from ..page import PageView

# The HTML Standard's "shared declarative refresh steps".
_REFRESH = re.compile(
    r"""\s* (?=[\d.]) (\d*) (?:\.[\d.]*)?    # the delay, of which only whole seconds count
    (?=[;,\s]) \s* [;,]? \s*
    (?: url \s* = \s* )? (['"]?) (.*)        # the target, perhaps in quotes""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL | re.ASCII,
)


class Refresh(NamedTuple):
    url: str
    delay: float
    needs_no_script: bool


def find_refresh(page: PageView) -> Refresh | None:
    """Return the first meta refresh that leads to another page."""
    if not page.raw_metas("refresh"):
        return None
    for meta in select(page.tree, "meta[http-equiv=refresh i][content]", False):
        if parts := _REFRESH.match(meta.attrs["content"]):
            delay, quote, target = parts.groups()
            target = (target.partition(quote)[0] if quote else target).strip()
            url = page.read_url(target) if target[:1] not in ("", "#") else None
            if url and not url.startswith("data:") and url.rstrip("/") != (page.base_url or "").rstrip("/"):
                return Refresh(url, float(delay or 0), meta.parent is not None and meta.parent.tag == "noscript")
    return None
