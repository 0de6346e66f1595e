"""`article`: the title, authors and dates of the page's article."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from urllib.parse import unquote

from ..._base.limits import Limits
from ..._entities import Node
from ..._html.inputs import PageInput
from ..._vocabulary.schemaorg import family
from ..breadcrumbs import breadcrumbs, read_trail
from ..fields import DESCRIPTION_METAS, Fields, declared_images, keywords, names, split_terms, texts, urls
from ..obstacles import find_obstacle
from ..page import PageView, SourcedText, read_language
from ..records import Article, ArticleField
from ..subject import Subject
from ..titles import HEADLINE, TITLE, site_names, title_candidates
from ..urls import canonical_urls
from ..visible import marks
from .authors import fill_authors
from .dates import PUBLISHED, DateSearch, declared_updates, read_day
from .piece import Piece

TYPES = family("Article")

_OTHER_TYPES = family("Product") | family("Recipe")
_LEAST_PROSE = 200  # bytes
_DOI_METAS = ("citation_doi", "prism.doi", "bepress_citation_doi", "dc.identifier.doi", "doi")
_IDENTIFIER_METAS = ("dc.identifier", "dcterms.identifier")
_JOURNAL_METAS = ("citation_journal_title", "prism.publicationname", "bepress_citation_journal_title")
_PDF_METAS = ("citation_pdf_url", "bepress_citation_pdf_url")
_PAPER_METAS = _DOI_METAS + _IDENTIFIER_METAS + _JOURNAL_METAS + _PDF_METAS
_PAPER_PROPERTIES = ("doi", "identifier", "sameAs", "encoding", "associatedMedia")
_PERIODICALS = family("Periodical")
_DOI = re.compile(r"(?i)(?:(https?://(?:dx\.|www\.)?doi\.org/)|doi: ?|info:doi/|urn:doi:)?(10\.\d{4,9}(?:\.\d+)*/\S+)")


def article(
    page: PageInput,
    *,
    base_url: str | None = None,
    encoding: str | None = None,
    limits: Limits | None = None,
    locale: str | None = None,
    selectors: Mapping[ArticleField, str] | None = None,
) -> Article | None:
    """Return the page's main article, with its gaps filled from the other formats and from plain HTML.

    A page that declares no article still has one if it has a title with an author, a date or running text, unless it
    declares a product or a recipe, or is only an obstacle such as a bot check. With `base_url`, URLs are absolute.

    `locale`, such as "en-GB", settles the order of a date like 01/02/2024. `selectors` maps a field to a CSS selector,
    as in `{"published": ".dateline"}`. That field is then read from the element, and is None if nothing matches.
    """
    view = PageView(page, base_url, encoding, limits, types=TYPES, locale=locale, selectors=selectors, record=Article)
    return read_article(Fields(view))


def read_article(fields: Fields) -> Article | None:
    page = fields.page
    if not page.has_selection and find_obstacle(page):
        return None
    subject = Subject(page, TYPES, ("headline", "datePublished", "author", "articleBody"))
    kind = (page.meta("og:type") or "").lower()
    is_declared = subject.main is not None or page.has_selection or kind == "article"
    if not is_declared and ("product" in kind or Subject(page, _OTHER_TYPES, ("name",)).main is not None):
        return None
    piece, read_date = Piece(page), partial(read_day, page)
    fields.rank("title", TITLE, title_candidates(page, subject, HEADLINE))
    fill_authors(fields, piece, subject, "article")
    fields.fill("modified", read_date, declared_updates(page, subject))
    dates = DateSearch(piece, subject, fields.values.get("modified"))
    fields.rank("published", PUBLISHED, dates.candidates(), read_date)
    fields.set("modified", dates.shown_update(), "html")
    if not is_declared and not ("title" in fields.values and (len(fields.values) > 1 or _has_prose(page))):
        return None

    fields.fill("site_name", str, site_names(page))
    publishers = page.metas("dc.publisher", "dcterms.publisher", "citation_publisher")
    fields.fill("publisher", str, names(subject, "publisher"), publishers, site_names(page))
    fields.fill("description", str, texts(subject, "description"), page.metas(*DESCRIPTION_METAS))
    fields.fill("image", page.read_url, declared_images(page, subject))
    fields.fill("url", page.read_url, canonical_urls(page, subject.main), urls(subject, "mainEntityOfPage", "url"))
    fields.fill("language", read_language, texts(subject, "inLanguage"), page.languages())
    sections = page.metas("article:section", "og:article:section", "parsely-section", "section")
    fields.fill("section", str, texts(subject, "articleSection"), sections)
    fields.fill_list("keywords", keywords(page, subject), split_terms)
    fields.fill_list("breadcrumbs", breadcrumbs(page), read_trail)
    if page.selections or page.present(_PAPER_METAS) or (subject.main and _may_be_paper(page, subject.main)):
        _fill_paper(fields, [subject.main] if subject.main else [])
    return Article(**fields.values, sources=fields.sources, confidence=fields.confidence)


def _has_prose(page: PageView) -> bool:
    return any(body.holds & marks.ARTICLE or body.size >= _LEAST_PROSE for body in page.visible.elements(marks.BODY))


def _may_be_paper(page: PageView, article: Node) -> bool:
    has_identifier = not article.properties.keys().isdisjoint(_PAPER_PROPERTIES) or "doi.org" in (article.id or "")
    return has_identifier or bool(page.find(article.format, _PERIODICALS))


def _fill_paper(fields: Fields, main: list[Node]) -> None:
    page = fields.page
    fields.fill("doi", _read_doi, page.metas(*_DOI_METAS), _identifiers(main), page.metas(*_IDENTIFIER_METAS))
    fields.fill("journal", str, page.metas(*_JOURNAL_METAS), _periodicals(main))
    fields.fill("pdf_url", page.read_url, page.metas(*_PDF_METAS), _pdfs(main))


def _read_doi(text: str) -> str | None:
    found = _DOI.fullmatch(text)
    return None if found is None else unquote(found[2]) if found[1] else found[2]


def _identifiers(nodes: Iterable[Node]) -> Iterator[SourcedText]:
    for node in nodes:
        yield from texts((node,), "doi", "identifier", "sameAs")
        yield from texts(node.nodes("identifier"), "value", "url")
        yield node.id or "", node.format


def _periodicals(nodes: list[Node]) -> Iterator[SourcedText]:
    """Yield the name of the periodical that an article is part of, directly or through an issue and a volume."""
    for _ in range(3):
        nodes = [whole for node in nodes[:4] for whole in node.nodes("isPartOf")]
        yield from texts([node for node in nodes if node.is_a(_PERIODICALS)], "name")


def _pdfs(nodes: Iterable[Node]) -> Iterator[SourcedText]:
    for node in nodes:
        for file in node.nodes("encoding", "associatedMedia"):
            if "pdf" in (file.text("encodingFormat", "fileFormat") or "").lower():
                yield from texts((file,), "contentUrl", "url")
