"""Compare the declared price and availability with what the page shows its visitors."""

from decimal import Decimal

from . import _literals
from ._collector import Collector
from ._markup import Resource, Statement, Tag

# For each thing that is compared, the properties and the meta tags that declare it.
_PROPERTIES = {"price": ("price", "lowPrice"), "availability": ("availability",)}
_TAGS = {
    "price": ("product:sale_price:amount", "product:price:amount", "og:price:amount"),
    "availability": ("product:availability", "og:availability"),
}
_ALL_PROPERTIES = frozenset[str]().union(*_PROPERTIES.values())
_ALL_TAGS = frozenset[str]().union(*_TAGS.values())


def check_visible_page(collector: Collector, tags: list[Tag]) -> None:
    """Report a clear contradiction. Reading the visible page is slow, so only a page with a product does it."""
    markup = collector.markup
    if markup.is_json_ld_file or not collector.selection.wants("inconsistent", "warning"):
        return
    offers = [node for node in markup.resources if not _ALL_PROPERTIES.isdisjoint(node.values)]
    tags = [tag for tag in tags if tag.key in _ALL_TAGS]
    if not (tags or (offers and any("Product" in node.type_set.ancestors for node in markup.resources))):
        return
    from .._summaries.product.conflicts import find_conflicts  # which loads the summaries' tables

    for name, declared, shown, format, line, column in find_conflicts(markup.parsed_page()):
        message = f"{name} is declared as {declared}, but the page shows {shown}"
        if format == "opengraph":
            for tag in [tag for key in _TAGS[name] for tag in tags if tag.key == key][:1]:
                collector.add(tag.offset, "inconsistent", "warning", message, format, None, tag.key)
            continue
        # The conflict's position is that of its offer, or somewhere between that and the value.
        for statement in _declarations(offers, name, declared, format):
            position = markup.tree.locate(statement.value_offset)
            if (position[0] or 0, position[1] or 0) >= (line or 0, column or 0):
                collector.on_value(statement, "inconsistent", "warning", message)
                break


def _declarations(offers: list[Resource], name: str, declared: Decimal | str, format: str) -> list[Statement]:
    """Return the statements that plainly declare a value, in page order. Any other is reported as a wrong value."""
    statements = [statement for node in offers for key in _PROPERTIES[name] for statement in node.values.get(key, ())]
    found = [statement for statement in statements if statement.format == format and _says(statement.text, declared)]
    return sorted(found, key=lambda statement: statement.value_offset)


def _says(text: str, value: Decimal | str) -> bool:
    if isinstance(value, str):
        return text.endswith(value)
    return _literals.number(text) is None and float(text) == float(value)
