"""`article`: the title, authors and dates of the page's article."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from datetime import datetime

from .._base.aliases import HTML
from .._base.limits import Limits
from .._document import Document
from .._html.selectors import Element
from .._values.dates import date_in_path, read_date
from .._values.text import clean
from .._vocabulary.schemaorg import family
from ._authors import authors
from ._fields import DESCRIPTION_METAS, Fields, fill_image, names, read_text, texts, urls
from ._graph import Node
from ._near import elements_after, is_within, label_of
from ._page import Found, Reading, read_language
from ._records import Article
from ._subject import Subject
from ._titles import Titles, site_names

_PUBLISHED_METAS = """article:published_time og:article:published_time og:published_time article:published
    article:published_date dcterms.issued dc.date.issued dcterms.created dc.date.created dc.date dcterms.date
    citation_publication_date citation_date datepublished date pubdate og:pubdate publishdate publish-date publish_date
    published_time published_date published-date published_at publication_date publication-date parsely-pub-date
    sailthru.date cxenseparse:recs:publishtime article.published created"""
_MODIFIED_METAS = """article:modified_time og:article:modified_time og:updated_time dcterms.modified dc.date.modified
    datemodified last-modified lastmod"""
_DATED_ELEMENTS = (
    'time, [class*="date" i], [class*="datum" i], [class*="fecha" i], [class*="publish" i], [class*="posted" i]'
)
_BESIDE = re.compile(r"comment|related|(?<!with-)(?<!has-)(?<!no-)sidebar|(?<!\S)widget|teaser|recommend")
_UPDATE = re.compile(r"updated|modified")
_LONGEST_DATELINE = 90
_LEAST_PROSE = 200  # characters


def article(
    page: Document | HTML, *, base_url: str | None = None, encoding: str | None = None, limits: Limits | None = None
) -> Article | None:
    """The page's main article, with its gaps filled from the other formats and from plain HTML.

    A page that declares no article still has one if it has a title with an author, a date or running text, unless it
    declares a product or a recipe. Otherwise the result is None. With `base_url`, URLs are absolute.
    """
    source = Reading(page, base_url, encoding, limits)
    subject = Subject(source, family("Article"), ("headline", "datePublished", "author", "articleBody"))
    is_declared = subject.main is not None or (source.meta("og:type") or "").lower() == "article"
    if not is_declared and _declares_another_kind(source):
        return None

    def date(text: str) -> datetime | None:
        found = read_date(text, source.language)
        # An unset timestamp prints as the epoch.
        return None if found and (found.year, found.month, found.day) in ((1970, 1, 1), (1969, 12, 31)) else found

    fields = Fields(source)
    titles = Titles(source)
    fields.fill("title", titles.read, _headlines(subject), titles.of_page(), texts(subject, "name"))
    fields.fill("title", read_text, texts(subject, "headline"), titles.of_page())
    fields.fill_list("authors", authors(source, subject))
    published = texts(subject, "datePublished"), source.metas(*_PUBLISHED_METAS.split()), texts(subject, "dateCreated")
    fields.fill("published", date, *published, texts(_web_pages(source), "datePublished"), _shown_dates(source))
    modified = texts(subject, "dateModified"), source.metas(*_MODIFIED_METAS.split())
    fields.fill("modified", date, *modified, texts(_web_pages(source), "dateModified"))
    if not is_declared and not ("title" in fields.values and (len(fields.values) > 1 or _has_prose(source))):
        return None
    publishers = source.metas("dc.publisher", "dcterms.publisher")
    fields.fill("publisher", read_text, names(subject, "publisher"), publishers, site_names(source))
    fields.fill("description", read_text, texts(subject, "description"), source.metas(*DESCRIPTION_METAS))
    fill_image(fields, source, subject)
    fields.fill(
        "url",
        source.read_url,
        texts(_trusted(subject), "url"),
        source.own_urls(),
        urls(subject, "mainEntityOfPage", "url"),
    )
    fields.fill("language", read_language, texts(subject, "inLanguage"), source.languages())
    return Article(**fields.values, sources=fields.sources)


def _trusted(subject: Subject) -> list[Node]:
    """The main node if it is JSON-LD: elsewhere an author's link often lands on the article's `url`."""
    return [subject.main] if subject.main and subject.main.format == "json_ld" else []


def _headlines(subject: Subject) -> Iterator[Found]:
    for node in subject:
        # An h-entry with no marked title takes all of its text as its name.
        yield from (found for found in texts([node], "headline", "name") if len(found[0]) <= 300)


def _declares_another_kind(page: Reading) -> bool:
    kinds = family("Product") | family("Recipe")
    return "product" in (page.meta("og:type") or "").lower() or Subject(page, kinds, ("name",)).main is not None


def _has_prose(page: Reading) -> bool:
    body = page.document.select_one("body")
    return body is not None and (
        body.select_one("article") is not None or len("".join(body.text.split())) >= _LEAST_PROSE
    )


def _web_pages(page: Reading) -> Iterator[Node]:
    kinds = family("WebPage") | {"CreativeWork", "Blog", "Review", "Recipe"}
    for format in ("json_ld", "microdata"):
        yield from (node for node in page.nodes(format) if node.parent is None and node.is_a(kinds))


def _shown_dates(page: Reading) -> Iterator[Found]:
    """Dates outside the metadata: one marked as the day of publication, the permalink's, and then datelines."""

    def dates(elements: Iterable[Element]) -> Iterator[Found]:
        for element in elements:
            attrs = element.attrs
            is_marked = "pubdate" in attrs or "itemprop" in attrs or "publish" in label_of(element)
            if is_within(element, ("aside", "nav"), _BESIDE, 6) or (
                not is_marked and _UPDATE.search(label_of(element))
            ):
                continue
            for text in (attrs.get("datetime"), attrs.get("content"), element.text.strip()):
                if text and len(text) <= 1000 and len(text := clean(text)) <= _LONGEST_DATELINE:
                    yield text, "html"

    yield from dates(page.select('[itemprop~="datePublished"], time[pubdate]'))
    yield from ((day.isoformat(), "html") for _, path, _ in page.addresses if (day := date_in_path(path)))
    near = list(elements_after(page.main_heading, 30)) if page.main_heading else []
    yield from dates(element for element in near if element.tag == "time")
    yield from dates(page.select(_DATED_ELEMENTS))
    yield from (found for found in dates(near) if not found[0].endswith("."))  # a sentence tells of some other day
