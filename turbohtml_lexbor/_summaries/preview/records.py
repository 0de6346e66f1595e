"""The records of a link preview."""

from dataclasses import dataclass, field

from ..._base.record import Record, exported_by
from ..obstacles import Obstacle


@exported_by("schema")
@dataclass(frozen=True, repr=False)
class Media(Record):
    """An image, video or icon. Its size in pixels and its media `type` are as the page declares them."""

    url: str
    width: int | None = None
    height: int | None = None
    alt: str | None = None
    type: str | None = None


@exported_by("schema")
@dataclass(frozen=True, repr=False)
class Preview(Record):
    """What a link to a page should show. `sources` maps each filled field to the format that gave it.

    `type` is OpenGraph's, such as "article", and `card` is the Twitter card's. `obstacle` is set where the page is only
    a wall in front of the content, and `redirect` is the target of a meta refresh. No URL is ever fetched.
    """

    title: str | None = None
    description: str | None = None
    image: str | None = None
    url: str | None = None
    site_name: str | None = None
    icon: str | None = None
    sources: dict[str, str] = field(default_factory=dict)
    type: str | None = None
    language: str | None = None
    feeds: list[str] = field(default_factory=list)
    oembed: str | None = None
    obstacle: Obstacle | None = None
    redirect: str | None = None
    card: str | None = None
    images: list[Media] = field(default_factory=list)
    videos: list[Media] = field(default_factory=list)
    icons: list[Media] = field(default_factory=list)
