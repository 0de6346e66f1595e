"""One call from a page to its metadata. No tree is kept, so these may skip work, but they give what `parse` does."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from reprlib import Repr

from . import _extraction
from ._base.aliases import Errors
from ._base.limits import Limits
from ._base.records import MicrodataItem, StructuredData
from ._html.inputs import PageInput

__all__ = ["OpenGraph", "microdata", "opengraph", "structured_data"]


def structured_data(
    html: PageInput,
    base_url: str | None = None,
    *,
    formats: Iterable[str] | None = None,
    encoding: str | None = None,
    errors: Errors = "repair",
    limits: Limits | None = None,
) -> StructuredData:
    """A page's metadata in all six formats, or in those whose field names `formats` lists; the others come back empty.

    `encoding` and `limits` are as for `parse`; `base_url` and `errors` as for `Document.structured_data`.
    """
    return _extraction.structured_data(html, base_url, formats, encoding, errors, limits)


def microdata(
    html: PageInput, base_url: str | None = None, *, encoding: str | None = None, limits: Limits | None = None
) -> list[MicrodataItem]:
    """A page's top-level Microdata items."""
    return _extraction.structured_data(html, base_url, ("microdata",), encoding, "repair", limits).microdata


def opengraph(
    html: PageInput, base_url: str | None = None, *, encoding: str | None = None, limits: Limits | None = None
) -> OpenGraph:
    """A page's `og:` tags, without their prefix."""
    tags = _extraction.structured_data(html, base_url, ("opengraph",), encoding, "repair", limits).opengraph
    return OpenGraph({key[3:]: value for key, value in tags.items() if key.startswith("og:")})


class OpenGraph(Mapping[str, str]):
    """A read-only mapping of `og:` tags without their prefix: `og["title"]`, `og["image:width"]`."""

    __slots__ = ("_tags",)

    def __init__(self, tags: Mapping[str, str]) -> None:
        self._tags = dict(tags)

    def __getitem__(self, key: str) -> str:
        return self._tags[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._tags)

    def __len__(self) -> int:
        return len(self._tags)

    def __reduce__(self) -> tuple[type[OpenGraph], tuple[dict[str, str]]]:
        return OpenGraph, (self._tags,)

    def __repr__(self) -> str:
        shortened = Repr()
        shortened.maxdict, shortened.maxstring = 12, 120
        return f"OpenGraph({shortened.repr(self._tags)})"

    def is_valid(self) -> bool:
        """Whether the four tags that the protocol requires are filled: title, type, image and url."""
        return all(self._tags.get(key, "").strip() for key in ("title", "type", "image", "url"))
