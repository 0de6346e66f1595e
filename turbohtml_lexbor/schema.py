"""One view across formats: a page's entities, and its product, article, recipe or link preview.

Each function takes any page that `parse` does. A value that cannot be read is None.
"""

from ._entities import Entity, entities
from ._summaries.article import article
from ._summaries.preview import preview
from ._summaries.preview.records import Media, Preview
from ._summaries.product import product, products
from ._summaries.recipe import recipe
from ._summaries.records import (
    Article,
    ArticleField,
    Availability,
    Candidate,
    Condition,
    Group,
    Offer,
    Product,
    ProductField,
    Recipe,
    RecipeField,
)
from ._values.prices import read_price

__all__ = [
    "Article",
    "ArticleField",
    "Availability",
    "Candidate",
    "Condition",
    "Entity",
    "Group",
    "Media",
    "Offer",
    "Preview",
    "Product",
    "ProductField",
    "Recipe",
    "RecipeField",
    "article",
    "entities",
    "preview",
    "product",
    "products",
    "read_price",
    "recipe",
]
