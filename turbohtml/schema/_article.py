"""`article`: the title, authors and dates of the page's article."""

from __future__ import annotations

import re
from collections.abc import Iterator
from datetime import datetime
from itertools import chain

from turbohtml._document import Document
from turbohtml._html.selectors import Element
from turbohtml.schema._authors import authors
from turbohtml.schema._dates import date_in_path, read_date
from turbohtml.schema._fields import DESCRIPTION_METAS, Fields, fill_image, names, read_text, texts, urls
from turbohtml.schema._graph import Node
from turbohtml.schema._main import Subject
from turbohtml.schema._page import Found, Page, read_language
from turbohtml.schema._records import Article
from turbohtml.schema._text import clean
from turbohtml.schema._titles import Titles, site_names
from turbohtml.schema._types import family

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
_NOT_THE_ARTICLE = re.compile(r"comment|related|sidebar|widget|teaser|recommend|updated|modified", re.IGNORECASE)
_LEAST_PROSE = 200  # characters


def article(page: Document | str | bytes, *, base_url: str | None = None) -> Article | None:
    """The page's main article, with its gaps filled from the other formats and from plain HTML.

    A page that declares no article still has one if it has a title with an author, a date or running text, unless it
    declares a product or a recipe. Otherwise the result is None. With `base_url`, URLs are absolute.
    """
    source = Page(page, base_url)
    subject = Subject(source, family("Article"), ("headline", "datePublished", "author", "articleBody"))
    is_declared = subject.main is not None or (source.meta("og:type") or "").lower() == "article"
    if not is_declared and _declares_another_kind(source):
        return None

    def date(text: str) -> datetime | None:
        found = read_date(text, source.language)
        # An unset timestamp prints as the epoch.
        return None if found and (found.year, found.month, found.day) in ((1970, 1, 1), (1969, 12, 31)) else found

    fields = Fields()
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


def _declares_another_kind(page: Page) -> bool:
    kinds = family("Product") | family("Recipe")
    return "product" in (page.meta("og:type") or "").lower() or Subject(page, kinds, ("name",)).main is not None


def _has_prose(page: Page) -> bool:
    body = page.document.select_one("body")
    return body is not None and (
        body.select_one("article") is not None or len("".join(body.text.split())) >= _LEAST_PROSE
    )


def _web_pages(page: Page) -> Iterator[Node]:
    kinds = family("WebPage") | {"CreativeWork", "Blog", "Review", "Recipe"}
    for format in ("json_ld", "microdata"):
        yield from (node for node in page.nodes(format) if node.parent is None and node.is_a(kinds))


def _is_beside_the_article(element: Element) -> bool:
    outer: Element | None = element
    for depth in range(6):
        if outer is None or outer.tag in ("article", "main", "body"):
            break
        attrs = outer.attrs
        label = f"{attrs.get('class', '')} {attrs.get('id', '')}"
        if outer.tag in ("aside", "nav") or (
            _NOT_THE_ARTICLE.search(label) and not (depth == 0 and "publish" in label)
        ):
            return True
        outer = outer.parent
    return False


def _shown_dates(page: Page) -> Iterator[Found]:
    """Dates outside the metadata: one marked as the day of publication, the permalink's, and the first dateline."""

    def marked(css: str) -> Iterator[Found]:
        for element in page.select(css):
            if not _is_beside_the_article(element):
                attrs = element.attrs
                for text in filter(None, (attrs.get("datetime"), attrs.get("content"), element.text)):
                    if len(text) <= 1000:
                        yield clean(text), "html"

    yield from marked('[itemprop~="datePublished"], time[pubdate]')
    days = (date_in_path(path) for _, path, _ in page.addresses)
    yield from chain(((day.isoformat(), "html") for day in days if day), marked(_DATED_ELEMENTS))
