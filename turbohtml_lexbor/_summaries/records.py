"""The records that `turbohtml_lexbor.schema` returns."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any, Literal

from .._base.record import Record, exported_by

Availability = Literal[
    "BackOrder", "Discontinued", "InStock", "InStoreOnly", "LimitedAvailability", "MadeToOrder", "OnlineOnly",
    "OutOfStock", "PreOrder", "PreSale", "Reserved", "SoldOut",
]  # fmt: skip
Condition = Literal["DamagedCondition", "NewCondition", "RefurbishedCondition", "UsedCondition"]

# The fields that a selector can fill. No element's text could give the others, which hold records or describe fields.
ProductField = Literal[
    "name", "price", "currency", "availability", "sku", "gtin", "brand", "image", "url", "description", "rating",
    "review_count", "list_price", "condition", "mpn", "images", "breadcrumbs",
]  # fmt: skip
ArticleField = Literal[
    "title", "authors", "published", "modified", "publisher", "description", "image", "url", "language", "section",
    "keywords", "breadcrumbs", "site_name", "doi", "journal", "pdf_url",
]  # fmt: skip
RecipeField = Literal[
    "title", "authors", "ingredients", "instructions", "total_time", "prep_time", "cook_time", "yields", "image",
    "rating", "description", "url", "categories", "cuisines", "keywords", "nutrition", "rating_count",
]  # fmt: skip


@exported_by("schema")
@dataclass(frozen=True, repr=False)
class Offer(Record):
    """One way to buy a product. For a range of prices, `price` is the lowest and `high_price` the highest.

    A variant's offer has its `name`, and in `options` what sets it apart, such as `{"size": "L", "color": "red"}`.
    """

    price: Decimal | None = None
    currency: str | None = None
    availability: Availability | None = None
    sku: str | None = None
    url: str | None = None
    seller: str | None = None
    high_price: Decimal | None = None
    name: str | None = None
    list_price: Decimal | None = None
    condition: Condition | None = None
    gtin: str | None = None
    valid_until: datetime | None = None
    options: dict[str, str] = field(default_factory=dict, hash=False)


@exported_by("schema")
@dataclass(frozen=True, repr=False)
class Product(Record):
    """The product that a page is about. `sources` maps each filled field to the format that gave it.

    `price` is what a buyer pays, and `list_price` a higher one that the page gives for comparison. `availability` and
    `condition` are schema.org's names, such as "InStock" and "NewCondition". `confidence` maps each ranked field to the
    probability that it is right, and takes no part in `==`.
    """

    name: str | None = None
    price: Decimal | None = None
    currency: str | None = None
    availability: Availability | None = None
    sku: str | None = None
    gtin: str | None = None
    brand: str | None = None
    image: str | None = None
    url: str | None = None
    description: str | None = None
    rating: float | None = None
    review_count: int | None = None
    offers: list[Offer] = field(default_factory=list)
    sources: dict[str, str] = field(default_factory=dict)
    list_price: Decimal | None = None
    condition: Condition | None = None
    mpn: str | None = None
    images: list[str] = field(default_factory=list)
    breadcrumbs: list[str] = field(default_factory=list)
    confidence: dict[str, float] = field(default_factory=dict, compare=False)


@exported_by("schema")
@dataclass(frozen=True, repr=False)
class Article(Record):
    """The article on a page. A date has a time zone only if the page gives one.

    `sources` maps each filled field to the format that gave it, and `confidence` each ranked field to the probability
    that it is right. `doi` is bare, as in "10.1000/182".
    """

    title: str | None = None
    authors: list[str] = field(default_factory=list)
    published: datetime | None = None
    modified: datetime | None = None
    publisher: str | None = None
    description: str | None = None
    image: str | None = None
    url: str | None = None
    language: str | None = None
    sources: dict[str, str] = field(default_factory=dict)
    section: str | None = None
    keywords: list[str] = field(default_factory=list)
    breadcrumbs: list[str] = field(default_factory=list)
    site_name: str | None = None
    confidence: dict[str, float] = field(default_factory=dict, compare=False)
    doi: str | None = None
    journal: str | None = None
    pdf_url: str | None = None


@exported_by("schema")
@dataclass(frozen=True, repr=False)
class Group(Record):
    """Some of a recipe's ingredients or instructions, under their heading if they have one."""

    title: str | None = None
    items: list[str] = field(default_factory=list)


@exported_by("schema")
@dataclass(frozen=True, repr=False)
class Recipe(Record):
    """The recipe on a page. `sources` maps each filled field to the format that gave it.

    The groups hold the same lines as `ingredients` and `instructions`, in the same order. The keys of `nutrition` are
    schema.org's, such as "calories" and "fatContent". `confidence` maps each ranked field to the probability that it
    is right.
    """

    title: str | None = None
    authors: list[str] = field(default_factory=list)
    ingredients: list[str] = field(default_factory=list)
    instructions: list[str] = field(default_factory=list)
    total_time: timedelta | None = None
    prep_time: timedelta | None = None
    cook_time: timedelta | None = None
    yields: str | None = None
    image: str | None = None
    rating: float | None = None
    sources: dict[str, str] = field(default_factory=dict)
    description: str | None = None
    url: str | None = None
    categories: list[str] = field(default_factory=list)
    cuisines: list[str] = field(default_factory=list)
    keywords: list[str] = field(default_factory=list)
    nutrition: dict[str, str] = field(default_factory=dict)
    rating_count: int | None = None
    ingredient_groups: list[Group] = field(default_factory=list)
    instruction_groups: list[Group] = field(default_factory=list)
    confidence: dict[str, float] = field(default_factory=dict, compare=False)


@exported_by("schema")
@dataclass(frozen=True, repr=False)
class Candidate(Record):
    """A value that a summary's field might have, from `Document.explain`.

    `confidence` is the probability that it is the right one, and `sources` are the formats that give it. `line`,
    `column` and `excerpt` show its strongest occurrence. `reasons` maps each piece of evidence to its weight in log
    odds, strongest first: a positive weight speaks for the value.
    """

    value: Any = None
    confidence: float = 0.0
    sources: list[str] = field(default_factory=list)
    line: int | None = None
    column: int | None = None
    excerpt: str = ""
    reasons: dict[str, float] = field(default_factory=dict)
