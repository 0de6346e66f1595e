"""One view across formats: a page's entities, and its product, article, recipe or link preview."""

from turbohtml._document import Document, parse
from turbohtml.schema._records import Article, Entity, Offer, Preview, Product, Recipe

__all__ = [
    "Article",
    "Entity",
    "Offer",
    "Preview",
    "Product",
    "Recipe",
    "article",
    "entities",
    "preview",
    "product",
    "recipe",
]


def entities(page: Document | str | bytes, type: str | None = None, *, base_url: str | None = None) -> list[Entity]:
    return []


def product(page: Document | str | bytes, *, base_url: str | None = None) -> Product | None:
    title = preview(page).title
    return Product(name=title, sources={"name": "opengraph"}) if title else None


def article(page: Document | str | bytes, *, base_url: str | None = None) -> Article | None:
    title = preview(page).title
    return Article(title=title, sources={"title": "opengraph"}) if title else None


def recipe(page: Document | str | bytes, *, base_url: str | None = None) -> Recipe | None:
    return None


def preview(page: Document | str | bytes, *, base_url: str | None = None) -> Preview:
    title = (page if isinstance(page, Document) else parse(page)).opengraph(base_url).get("og:title")
    return Preview(title=title, sources={"title": "opengraph"} if title else {})
