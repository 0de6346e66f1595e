"""Decide whether a URL that a page claims as its own may be displayed in place of the one that it came from."""

import re

from ..page import split_url
from ..urls import HOME_PATH

# A host with nothing that parsers could disagree on: no user name, backslash, percent sign or white space.
_ORIGIN = re.compile(r"([a-z][a-z0-9+.-]*)://([\w.-]+|\[[0-9a-f:.]+\])(?::(\d*))?(?:[/?#]|\Z)", re.I)
_DEFAULT_PORTS = (None, "", "80", "443")
_MOBILE_LABELS = ("m", "mobile", "amp")
_CONTENT_PARAMETER = re.compile(r"[?&](?!utm_|[a-z]*clid=|ref=|lang=|hl=)[^&]")


def may_stand_for(url: str, base_url: str) -> bool:
    """Return whether a URL is on the base URL's site, and is not that site's home page in place of an inner one."""
    if url == base_url or base_url[:5].lower() == "file:":  # A saved page has no site but the one that it names.
        return True
    return _is_same_site(url, base_url) and (not _is_home(url) or _is_home(base_url))


def _is_home(url: str) -> bool:
    _, path, query = split_url(url)
    return HOME_PATH.fullmatch(path) is not None and not _CONTENT_PARAMETER.search(query)


def _is_same_site(url: str, base_url: str) -> bool:
    """Accept the same host, its subdomains, and the desktop form of a mobile host. "www." makes no difference.

    A parent or a sibling domain is refused, since no list says which hosts give subdomains to strangers.
    """
    claimed, actual = _ORIGIN.match(url), _ORIGIN.match(base_url)
    if not claimed or not actual:
        return not claimed and "//" not in base_url and not re.match(r"[^/?#]*:|\s*[/\\]\s*[/\\]", url)
    if claimed[1].lower() not in ("http", "https", actual[1].lower()):
        return False
    if claimed[3] not in _DEFAULT_PORTS and claimed[3] != actual[3]:
        return False
    host, own = _labels(claimed[2]), _labels(actual[2])
    if host == own or (len(own) > 1 and host[-len(own) :] == own):
        return True
    return host == [label for label in own[:-2] if label not in _MOBILE_LABELS] + own[-2:]


def _labels(host: str) -> list[str]:
    """Return the labels of a host in ASCII, without "www"."""
    labels = host.lower().removesuffix(".").split(".")
    if not host.isascii() and len(host) <= 253:
        labels = [label if label.isascii() else "xn--" + label.encode("punycode").decode() for label in labels]
    return labels[1:] if len(labels) > 2 and labels[0] == "www" else labels
