"""From a property's range in the vocabulary to the Python types of its values. The stub is generated from this too.

schema.org allows Text beside many other types. Taken literally, that would put `str` in nearly every union, so the
tables here say where text is only a way to write something else, and where a thing is only a way to write text.
"""

from functools import cache

from .._vocabulary.schemaorg import DATA_TYPES, RANGES, family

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
# SizeSpecification is filed as an enumeration, but has properties and no members.
_ENUMERATIONS = family("Enumeration") - {"SizeSpecification"}


class Range:
    """What the values of a property can be."""

    def __init__(
        self,
        scalars: tuple[str, ...],
        things: tuple[str, ...] = (),
        enumerations: tuple[str, ...] = (),
        labels: tuple[str, ...] = (),
        has_text: bool = False,
        has_url: bool = False,
    ) -> None:
        self.scalars = scalars  # names of Python types, but for str
        self.things = things
        self.enumerations = enumerations
        self.labels = labels  # types whose things are read as text
        self.has_text = has_text  # whether any text is a value as it stands
        self.has_url = has_url

    @property
    def types(self) -> tuple[str, ...]:
        """The names of the classes that a value can have: the vocabulary's, then Python's."""
        return (*self.things, *self.scalars, *["str"] * (self.has_text or bool(self.enumerations)))


@cache
def range_of(name: str, domain: str) -> Range:
    """The range of a property on the type that declares it."""
    if only := _ONLY.get(name):
        return Range((), has_text=True) if only == "str" else Range((only,))
    allowed = RANGES[name] or ("Text",)
    scalars = [python for written, python in _SCALARS.items() if written in allowed]
    if "datetime" in scalars and "date" in scalars:
        scalars.remove("date")
    if domain == "MonetaryAmount" and name == "value":
        return Range(("Decimal",), ("QuantitativeValue", "StructuredValue"))
    if domain.startswith("MonetaryAmount") or not _MONEY.isdisjoint(allowed):
        scalars = ["Decimal" if scalar == "float" else scalar for scalar in scalars]

    enumerations = tuple(type for type in allowed if type in _ENUMERATIONS)
    things = tuple(type for type in allowed if type not in DATA_TYPES and type not in _ENUMERATIONS)
    texts = {type for type in allowed if type in DATA_TYPES and type not in _SCALARS}
    has_url = "URL" in texts
    if "Text" in texts and _LABELS.issuperset(things):
        return Range(tuple(scalars), (), enumerations, things, True, has_url)
    if things:
        texts -= {"URL"} if _NAMED_BY_TEXT.isdisjoint(things) else {"URL", "Text"}
    return Range(tuple(scalars), things, enumerations, (), bool(texts), has_url)
