"""One view across formats: a page's entities, and its product, article, recipe or link preview.

Each function takes a `Document`, or the page's text or bytes. A value that cannot be read is None.
"""

from turbohtml.schema._article import article
from turbohtml.schema._entities import entities
from turbohtml.schema._preview import preview
from turbohtml.schema._product import product
from turbohtml.schema._recipe import recipe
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
