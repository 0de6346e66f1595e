"""One view across formats: a page's entities, and its product, article, recipe or link preview.

Each function takes a `Document`, or the page's text or bytes. A value that cannot be read is None.
"""

from .._things import Entity
from .._values.prices import read_price
from ._article import article
from ._entities import entities
from ._preview import preview
from ._product.summary import product
from ._recipe import recipe
from ._records import Article, Group, Offer, Preview, Product, Recipe

__all__ = [
    "Article",
    "Entity",
    "Group",
    "Offer",
    "Preview",
    "Product",
    "Recipe",
    "article",
    "entities",
    "preview",
    "product",
    "read_price",
    "recipe",
]
