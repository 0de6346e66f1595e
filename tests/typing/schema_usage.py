"""A caller of `turbohtml_lexbor.schema`, which `mypy --strict` must accept with no casts."""

from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any

from typing_extensions import assert_type

import turbohtml_lexbor as turbohtml
from turbohtml_lexbor import schema
from turbohtml_lexbor.schema import Article, Entity, Offer, Preview, Product, Recipe


def use_entities(html: bytes) -> None:
    assert_type(schema.entities(turbohtml.parse(html)), turbohtml.RecordList[Entity])
    for entity in schema.entities(html, "Article", base_url="https://example.com/"):
        assert_type(entity.types, list[str])
        assert_type(entity.id, str | None)
        assert_type(entity.format, str)
        assert_type(entity.properties, dict[str, list[str | Entity]])
        assert_type(entity.get("author"), str | Entity | None)
        assert_type(entity.get_all("author"), list[str | Entity])
        assert_type(entity.text("headline"), str | None)
        assert_type(entity.item("author"), Entity | None)
        assert_type((entity.line, entity.column), tuple[int | None, int | None])


def use_product(html: str) -> None:
    product = assert_type(schema.product(html), Product | None)
    if product:
        assert_type(product.price, Decimal | None)
        assert_type(product.rating, float | None)
        assert_type(product.review_count, int | None)
        assert_type(product.offers, list[Offer])
        assert_type(product.offers[0].price, Decimal | None)
        assert_type(product.sources, dict[str, str])
        assert_type(product.to_dict(), dict[str, Any])
    match product:
        case Product(name, Decimal() as price):
            assert_type(name, str | None)
            assert_type(price, Decimal)


def use_the_others(html: str) -> None:
    if article := assert_type(schema.article(html), Article | None):
        assert_type(article.authors, list[str])
        assert_type(article.published, datetime | None)
    if recipe := assert_type(schema.recipe(html), Recipe | None):
        assert_type(recipe.ingredients, list[str])
        assert_type(recipe.total_time, timedelta | None)
        assert_type(recipe.yields, str | None)
    preview = assert_type(schema.preview(html), Preview)
    assert_type(preview.icon, str | None)


def groups_and_prices(html: str) -> None:
    dish = schema.recipe(html, locale="de-DE", selectors={"title": "h1"})
    if dish:
        assert_type(dish.ingredient_groups, list[schema.Group])
        assert_type(dish.instruction_groups[0].title, str | None)
        assert_type(dish.nutrition, dict[str, str])
    assert_type(schema.preview(html).feeds, list[str])
    assert_type(schema.read_price("5 €", locale="fr"), tuple[Decimal, str | None] | None)
