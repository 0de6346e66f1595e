"""The vocabulary as Python classes: their names, bases and properties. The stub is generated from this too."""

from .._vocabulary.schemaorg import DOMAINS, PARENTS, ancestors

# The names that Python's grammar does not allow. `getattr` takes either spelling.
_IDENTIFIERS = {"3DModel": "ThreeDModel", "yield": "yield_"}


def identifier(name: str) -> str:
    return _IDENTIFIERS.get(name, name)


TYPES_BY_IDENTIFIER = {identifier(name): name for name in PARENTS}


def bases(name: str) -> list[str]:
    """Return a type's parents, less any that another of them inherits from, which Python would refuse to put first."""
    parents = PARENTS[name]
    return [parent for parent in parents if not any(parent in ancestors(other) for other in parents if other != parent)]


def declared(name: str) -> list[str]:
    """Return the properties that a type declares itself."""
    return [property for property, domains in DOMAINS.items() if name in domains]
