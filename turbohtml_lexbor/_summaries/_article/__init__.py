"""`article`: the title, authors and dates of the page's article."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from ..._base.limits import Limits
from ..._html.inputs import PageInput
from ..._vocabulary.schemaorg import family
from .._authors import authors, read_authors
from ..breadcrumbs import breadcrumbs, read_trail
from ..fields import DESCRIPTION_METAS, Fields, declared_images, keywords, names, read_text, split_terms, texts, urls
from ..page import PageView, SourcedText, read_language
from ..records import Article
from ..subject import Subject
from ..titles import Titles, site_names, title_metas
from ..urls import canonical_urls
from ..visible import marks
from .dates import Dates

_ARTICLES = family("Article")
_OTHER_KINDS = family("Product") | family("Recipe")
_LEAST_PROSE = 200  # bytes


def article(
    page: PageInput,
    *,
    base_url: str | None = None,
    encoding: str | None = None,
    limits: Limits | None = None,
    locale: str | None = None,
    selectors: Mapping[str, str] | None = None,
) -> Article | None:
    """The page's main article, with its gaps filled from the other formats and from plain HTML.

    A page that declares no article still has one if it has a title with an author, a date or running text, unless it
    declares a product or a recipe. Otherwise the result is None. With `base_url`, URLs are absolute.

    `locale`, such as "en-GB", settles the order of a date like 01/02/2024. `selectors` maps a field to a CSS selector,
    as in `{"published": ".dateline"}`. That field is then read from the element, and is None if nothing matches.
    """
    source = PageView(page, base_url, encoding, limits, locale=locale, selectors=selectors, record=Article)
    subject = Subject(source, _ARTICLES, ("headline", "datePublished", "author", "articleBody"))
    is_declared = (
        subject.main is not None or source.has_selection or (source.meta("og:type") or "").lower() == "article"
    )
    if not is_declared and _declares_another_kind(source):
        return None
    fields = Fields(source)
    titles = Titles(source)
    if fields.is_open("title") and (title := titles.choose(_headlines(subject))):
        fields.set("title", *title)
    # Where the site's name is all there is, it is the title.
    fields.fill("title", read_text, texts(subject, "headline"), title_metas(source), _shown_titles(source))
    fields.fill_list("authors", authors(source, subject, titles), read_authors)
    Dates(source, titles).fill(fields, subject)
    if not is_declared and not ("title" in fields.values and (len(fields.values) > 1 or _has_prose(source))):
        return None
    publishers = source.metas("dc.publisher", "dcterms.publisher")
    fields.fill("publisher", read_text, names(subject, "publisher"), publishers, site_names(source))
    fields.fill("description", read_text, texts(subject, "description"), source.metas(*DESCRIPTION_METAS))
    fields.fill("image", source.read_url, declared_images(source, subject))
    fields.fill("url", source.read_url, canonical_urls(source, subject.main), urls(subject, "mainEntityOfPage", "url"))
    fields.fill("language", read_language, texts(subject, "inLanguage"), source.languages())
    sections = source.metas("article:section", "og:article:section", "parsely-section", "section")
    fields.fill("section", read_text, texts(subject, "articleSection"), sections)
    fields.fill_list("keywords", keywords(source, subject), split_terms)
    fields.fill_list("breadcrumbs", breadcrumbs(source), read_trail)
    fields.fill("site_name", read_text, site_names(source))
    return Article(**fields.values, sources=fields.sources)


def _headlines(subject: Subject) -> Iterator[SourcedText]:
    """Those of the first node that has any."""
    for node in subject:
        # An h-entry with no marked title takes all of its text as its name.
        body = node.text("articleBody") if node.format == "microformats" else None
        found = [text for text in node.texts("headline", "name") if not (body and body in text)]
        if found and (node.format != "microformats" or len(found[0]) < 2 * _LEAST_PROSE):
            yield from ((text, node.format) for text in found)
            return


def _shown_titles(page: PageView) -> Iterator[SourcedText]:
    yield page.title, "html"
    yield from ((text, "html") for text in page.headings)


def _declares_another_kind(page: PageView) -> bool:
    return "product" in (page.meta("og:type") or "").lower() or Subject(page, _OTHER_KINDS, ("name",)).main is not None


def _has_prose(page: PageView) -> bool:
    bodies = page.visible.elements(marks.BODY)
    return any(body.holds & marks.ARTICLE or body.size >= _LEAST_PROSE for body in bodies)
