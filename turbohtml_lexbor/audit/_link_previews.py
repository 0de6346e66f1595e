"""Check the tags that a link's preview is made from: OpenGraph, Twitter cards and the canonical link."""

from functools import lru_cache
from urllib.parse import urljoin, urlsplit

from . import _literals
from ._collector import Collector
from ._finding import Severity
from ._markup import Tag
from ._messages import listed, quoted, revealed
from ._placeholders import placeholder_fault
from ._spelling import Speller

_CARDS = ("summary", "summary_large_image", "app", "player")
_RETIRED_CARDS = ("gallery", "photo", "product")  # which are shown as one of those
_MEDIA = ("og:image", "og:video", "og:audio")


def _card(text: str) -> str | None:
    return None if text.lower() in _CARDS + _RETIRED_CARDS else f"is not {listed(_CARDS)}"


_VALIDATORS: dict[str, _literals.Validator] = {
    **{f"{media}{part}": _literals.absolute_url for media in _MEDIA for part in ("", ":url", ":secure_url")},
    **{f"{media}:{part}": _literals.integer for media in _MEDIA[:2] for part in ("width", "height")},
    **dict.fromkeys(["og:url", "twitter:image", "twitter:image:src", "twitter:player"], _literals.absolute_url),
    **dict.fromkeys(["article:published_time", "article:modified_time", "article:expiration_time"], _literals.date),
    "twitter:card": _card,
}
_OPENGRAPH_BASICS = frozenset(["og:title", "og:url", "og:image", "og:type"])
_NEVER_EMPTY = _OPENGRAPH_BASICS | {"twitter:card"}
_SINGLE_VALUED = frozenset(["og:title", "og:url", "og:type", "og:description", "twitter:card"])
_COMMON_KEYS = frozenset(
    "og:title og:type og:url og:description og:site_name og:locale og:image og:image:alt og:image:type og:image:width "
    "og:image:height og:image:secure_url twitter:card twitter:title twitter:description twitter:image twitter:site "
    "twitter:creator".split()
)
_KEY_SPELLER = Speller(_COMMON_KEYS)
_COMPARED = 300  # characters, more than a preview shows
_LONGEST_KEY = 32  # characters, past which a key is near none of those


@lru_cache(1024)
def _meant_key(key: str) -> str | None:
    """Return the common key that is one typo away. Anyone may add keys, so one that is further is not a mistake."""
    return next((name for _, name in _KEY_SPELLER.within(key, 1)), None)


def check_meta_tags(collector: Collector, tags: list[Tag]) -> None:
    filled = {tag.key for tag in tags if tag.value}
    first_values: dict[str, str] = {}
    for tag in tags:
        key, value = tag.key, tag.value
        if not value:
            if key in _NEVER_EMPTY and key not in filled:
                _report(collector, tag, f"{key} has no content")
        elif tag.may_be_placeholder and _is_placeholder(collector, tag):
            continue
        elif key not in _COMMON_KEYS and key not in _VALIDATORS:
            if (meant := _meant_key(key[:_LONGEST_KEY])) and meant not in filled:
                _report(collector, tag, f'{quoted(key)} is not read; did you mean "{meant}"?')
        elif key in _VALIDATORS and (complaint := _VALIDATORS[key](value)):
            _report(collector, tag, f"{key} {quoted(value)} {complaint}")
        elif key in _SINGLE_VALUED and _differ(first_values.setdefault(key, value), value):
            _report(collector, tag, f"{key} is given again with another value, and sites differ in which they use")

    # One template writes all the tags alike, so only the first is reported.
    nonstandard = (filled & _OPENGRAPH_BASICS).difference([tag.key for tag in tags if tag.is_standard])
    if nonstandard:
        tag = next(tag for tag in tags if tag.key in nonstandard)
        _report(collector, tag, f'some sites read {tag.key} only as <meta property="{tag.key}" content="...">')


def _differ(one: str, other: str) -> bool:
    """Return whether two texts start differently in more than case, spacing and punctuation."""
    if one == other:
        return False
    one, other = ("".join(filter(str.isalnum, text[:_COMPARED].casefold())) for text in (one, other))
    return one != other


def check_canonical_links(collector: Collector) -> None:
    links = [link for link in collector.markup.canonical_links() if link.value]
    for link in links:
        href = link.value
        if link.may_be_placeholder and _is_placeholder(collector, link):
            continue
        if complaint := _literals.url(href):
            _report(collector, link, f"the canonical link {quoted(href)} {complaint}")
        elif link is not links[0]:
            collector.markup.spend(len(links[0].value))
            if not _is_same_url(links[0].value, href):
                _report(collector, link, f"a second canonical link has another URL, {quoted(href, keep_end=True)}")
        elif collector.markup.is_after_body_tag(link.offset):
            # The parent does not tell: an <img> in a <noscript> ends the head for this parser, but not for a browser.
            _report(collector, link, "the canonical link is in the body, where search engines ignore it")
        elif _literals.absolute_url(href):
            message = f"the canonical link {quoted(href)} is relative; Google advises against that"
            _report(collector, link, message, "note")


def _is_same_url(one: str, other: str) -> bool:
    """Compare two URLs, either of which may be relative, as the pages that they lead to."""
    try:
        urls = urlsplit(urljoin(one, other)), urlsplit(urljoin(other, one))
    except ValueError:
        return one == other
    return len({(url.scheme, url.netloc.lower(), url.path or "/", url.query) for url in urls}) == 1


def _is_placeholder(collector: Collector, tag: Tag) -> bool:
    """Report a tag's value if it is a placeholder, and return whether it is."""
    if message := placeholder_fault(collector, revealed(tag.key[:_LONGEST_KEY]), tag.value):
        _report(collector, tag, message, "error", "placeholder")
    return message is not None


def _report(
    collector: Collector, tag: Tag, message: str, severity: Severity = "warning", code: str = "link-preview"
) -> None:
    collector.add(tag.offset, code, severity, message, "html" if tag.key == "canonical" else "opengraph", None, tag.key)
