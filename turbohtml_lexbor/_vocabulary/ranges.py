"""What each schema.org property takes as its values, and how pages write the members of enumerations."""

from functools import cache

from .schemaorg import DATA_TYPES, MEMBERS, RANGES, family, local_name

# SizeSpecification is filed as an enumeration, but has properties and no members.
_ENUMERATIONS = family("Enumeration") - {"SizeSpecification"}
# Pages are meant to bring their own members to these.
_OPEN_ENUMERATIONS = frozenset(
    "BusinessEntityType BusinessFunction Enumeration QualitativeValue Specialty WarrantyScope".split()
)
# schema.org took several enumerations from GoodRelations, and pages still write their members with its namespace.
_GOOD_RELATIONS = "purl.org/goodrelations/v1#"


class Range:
    """The types that a property's values may have. Each is a data type, an enumeration or a class of things."""

    def __init__(self, types: tuple[str, ...]) -> None:
        self.types = types
        self.data_types = tuple(name for name in types if name in DATA_TYPES)
        self.enumerations = tuple(name for name in types if name in _ENUMERATIONS)
        self.things = tuple(name for name in types if name not in DATA_TYPES and name not in _ENUMERATIONS)
        # The enumerations that take no members but those of the vocabulary, and the exact names of those members.
        # Some have subtypes for members, as PaymentMethod has CreditCard.
        self.closed_enumerations = tuple(name for name in self.enumerations if name not in _OPEN_ENUMERATIONS)
        subtypes = family_of_any(self.closed_enumerations).difference(self.closed_enumerations)
        self.members = subtypes.union(_members_of(self.closed_enumerations))

        spellings = {_folded(member): member for member in _members_of(self.enumerations)}
        # Pages leave out the word that only repeats the property's name: "Used", "Cancelled", "Online".
        self._members_by_spelling = {
            spelling.removeprefix("event").removesuffix("condition").removesuffix("eventattendancemode"): member
            for spelling, member in spellings.items()
        } | spellings

    def read_member(self, text: str) -> str | None:
        """Return the bare name of the member that a text names, by its URL or by its name in any case and spacing.

        >>> range_of("availability").read_member("out of stock")
        'OutOfStock'
        """
        _, is_borrowed, borrowed = text.partition(_GOOD_RELATIONS)
        name = borrowed if is_borrowed else local_name(text)
        # The release does not list the members that GoodRelations defines.
        is_unlisted = self.enumerations and (is_borrowed or not self._members_by_spelling)
        return self._members_by_spelling.get(_folded(name), name if is_unlisted and name.isalnum() else None)


@cache
def range_of(name: str) -> Range:
    """Return the range of one of the vocabulary's properties, or raise `KeyError`."""
    return Range(RANGES[name])


def family_of_any(types: tuple[str, ...]) -> frozenset[str]:
    """Return these types and all their subtypes."""
    return frozenset[str]().union(*map(family, types))


def _members_of(enumerations: tuple[str, ...]) -> list[str]:
    types = family_of_any(enumerations)
    return [member for member, own in MEMBERS.items() if not types.isdisjoint(own)] if types else []


def _folded(name: str) -> str:
    return name.lower().replace(" ", "").replace("_", "").replace("-", "")
