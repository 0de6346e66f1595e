"""A page's title without the name of its site."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property

from .._values.text import folded, is_url
from .._vocabulary.schemaorg import family
from ._fields import names, texts
from ._page import Found, Reading

_SEPARATOR = re.compile(r"( [-–—|·•»«›‹/~>:*+]{1,3} | ?[|｜] ?|: )")
_LONGEST = 500
TITLE_METAS = ("og:title", "twitter:title", "dc.title", "dcterms.title", "citation_title")


def site_names(page: Reading) -> Iterator[Found]:
    yield from page.metas("og:site_name")
    for format in ("json_ld", "microdata"):
        yield from texts((node for node in page.nodes(format) if "WebSite" in node.types), "name")
    yield from page.metas("application-name", "apple-mobile-web-app-title")
    articles = family("Article")
    yield from names([node for node in page.nodes("json_ld") if node.is_a(articles)][:3], "publisher")


class Titles:
    def __init__(self, page: Reading) -> None:
        self.page = page

    @cached_property
    def _sites(self) -> set[str]:
        """Each way to write the site's name, folded."""
        found: set[str] = set()
        for (name, _), _ in zip(site_names(self.page), range(8), strict=False):
            found.update(map(folded, [name, _SEPARATOR.split(name[:_LONGEST])[0]]))
        for host, _, _ in self.page.addresses:
            found.update(
                map(folded, [host, "www" + host, *(label for label in host.split(".")[:-1] if len(label) > 3)])
            )
        return found - {""}

    def _is_site(self, text: str) -> bool:
        return folded(text) in self._sites

    def _mentions_site(self, text: str) -> bool:
        key = folded(text)
        return key in self._sites or any(
            (len(site) > 3 and site in key and len(key) <= len(site) + 12) or (len(key) > 3 and site.startswith(key))
            for site in self._sites
        )

    @cached_property
    def _headings(self) -> list[str]:
        return [text for text in self.page.headings if len(text) <= _LONGEST and not self._is_site(text)]

    def trimmed(self, title: str) -> str:
        """The title without what is only a label: the site's name, or what stands beside the page's own heading."""
        pieces = _SEPARATOR.split(title) if len(title) <= _LONGEST else []
        if not 1 < len(pieces) < 20:
            return title
        headings = set(map(folded, self._headings))
        if folded(title) in headings:
            return title
        for length in range(len(pieces) - 2, 0, -2):
            for start in range(0, len(pieces) - length + 1, 2):
                part = "".join(pieces[start : start + length])
                follows_colon = pieces[start + length : start + length + 1] == [": "]
                if folded(part) in headings and not follows_colon and 3 * len(part) >= max(map(len, pieces)) * 2:
                    return part.strip()
        return self.without_site(title)

    def without_site(self, title: str) -> str:
        pieces = _SEPARATOR.split(title) if len(title) <= _LONGEST else []
        for cut in range(2, len(pieces), 2):
            is_label = pieces[cut - 1] != ": " and self._mentions_site(pieces[cut])
            if (is_label or self._is_site("".join(pieces[cut:]))) and not self._is_site(pieces[0]):
                return "".join(pieces[: cut - 1]).strip() or title
        for cut in range(len(pieces) - 2, 0, -2):
            if self._is_site("".join(pieces[:cut])):
                return "".join(pieces[cut + 1 :]).strip() or title
        return title

    def read(self, title: str) -> str | None:
        """The trimmed title, or None if it names only the site."""
        return None if is_url(title) or self._is_site(title) else str(self.trimmed(title))

    def of_page(self) -> Iterator[Found]:
        """The page's own titles, best first."""
        # A bare number there is a template's slip. If it is the real title, <title> has it too.
        yield from (found for found in self.page.metas(*TITLE_METAS) if not found[0].isdigit())
        title = folded(self.page.title[:_LONGEST])
        # The heading is the title as the reader sees it, when the two agree.
        shown = [
            text for text in self._headings if (key := folded(text)) and key in title and 4 * len(key) > len(title)
        ]
        shown.sort(key=len, reverse=True)
        # By convention the short part after a bar in <title> is the site, even where nothing else names it.
        start, _, end = self.page.title.rpartition(" | ")
        for text in (
            *shown,
            start if len(start) > len(end) and not self._is_site(start) else self.page.title,
            *self._headings,
        ):
            yield text, "html"
