"""From a property's range in the vocabulary to the Python types of its values. The stub is generated from this too.

schema.org allows Text beside many other types. Taken literally, that would put `str` in nearly every union, so the
tables here say where text is only a way to write something else, and where a thing is only a way to write text.
"""

from dataclasses import dataclass

from .._vocabulary.ranges import range_of

# The Python type for each data type, in the order in which a text is tried. Every other data type is a str.
_SCALARS = {
    "Integer": "int",
    "Number": "float",
    "Float": "float",
    "Boolean": "bool",
    "DateTime": "datetime",
    "Date": "date",
    "Time": "time",
    "Duration": "timedelta",
}
# Beside Text, one of these is a label, and is read as its text.
_LABELS = frozenset(
    "AdministrativeArea CategoryCode ComputerLanguage Country DefinedTerm Language OperatingSystem RuntimePlatform "
    "TextObject".split()
)
# Beside one of these, text is the name of such a thing.
_NAMED_BY_TEXT = frozenset("BreadcrumbList ListItem Place PostalAddress".split())
# A number on one of these, or in their place, is an amount of money.
_MONEY = frozenset("MonetaryAmount PriceSpecification".split())
# The properties for which the rest of the range is only a way to write this one type.
_ONLY = {
    **dict.fromkeys("discount highPrice lowPrice maxPrice minPrice price".split(), "Decimal"),
    **dict.fromkeys("bestRating latitude longitude ratingValue worstRating".split(), "float"),
    "duration": "timedelta",
    "position": "int",
    "version": "str",  # 1.10 is not 1.1
}


@dataclass(frozen=True)
class ValueTypes:
    """The Python types that a view gives for a property."""

    scalars: tuple[str, ...] = ()  # names of Python types, but for str
    things: tuple[str, ...] = ()  # schema.org types that are read as views
    enumerations: tuple[str, ...] = ()  # those whose members are read as their bare names
    labels: tuple[str, ...] = ()  # those whose things are read as their text
    has_text: bool = False  # whether any text is a value as it stands
    has_url: bool = False

    @property
    def names(self) -> tuple[str, ...]:
        """The names of the classes that a value can have: the vocabulary's, then Python's."""
        return (*self.things, *self.scalars, *["str"] * (self.has_text or bool(self.enumerations)))


def value_types(name: str, domain: str) -> ValueTypes:
    """Return the types of a property's values, on the type that declares it."""
    allowed = range_of(name)
    if _ONLY.get(name) == "str" or not allowed.types:
        return ValueTypes(has_text=True)
    if name in _ONLY:
        return ValueTypes((_ONLY[name],))
    if domain == "MonetaryAmount" and name == "value":
        return ValueTypes(("Decimal",), ("QuantitativeValue", "StructuredValue"))
    scalars = [python for written, python in _SCALARS.items() if written in allowed.data_types]
    if "datetime" in scalars and "date" in scalars:
        scalars.remove("date")
    if domain.startswith("MonetaryAmount") or not _MONEY.isdisjoint(allowed.things):
        scalars = ["Decimal" if scalar == "float" else scalar for scalar in scalars]

    texts = {*allowed.data_types} - _SCALARS.keys()
    has_url = "URL" in texts
    if "Text" in texts and _LABELS.issuperset(allowed.things):
        return ValueTypes(tuple(scalars), (), allowed.enumerations, allowed.things, True, has_url)
    if allowed.things:
        texts -= {"URL"} if _NAMED_BY_TEXT.isdisjoint(allowed.things) else {"URL", "Text"}
    return ValueTypes(tuple(scalars), allowed.things, allowed.enumerations, (), bool(texts), has_url)
