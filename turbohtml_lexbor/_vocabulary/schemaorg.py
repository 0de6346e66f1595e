"""schema.org's types, properties and members, by their bare names, and the ways in which pages spell them.

The facts are in `schemaorg.tsv`, which scripts/schemaorg_table.py generates.
"""

from functools import cache
from pathlib import Path

_SECTIONS = {
    heading.partition("\t")[0]: rows
    for heading, _, rows in (
        section.partition("\n") for section in Path(__file__).with_suffix(".tsv").read_text("utf-8").split("\n\n")
    )
}


def _columns(section: str, count: int) -> list[list[str]]:
    cells = _SECTIONS[section].removesuffix("\n").replace("\n", "\t").split("\t")
    return [cells[index::count] for index in range(count)]


def _relation(names: list[str], cells: list[str]) -> dict[str, tuple[str, ...]]:
    split = {cell: tuple(cell.split()) for cell in set(cells)}
    return dict(zip(names, map(split.__getitem__, cells), strict=True))


RELEASE = _SECTIONS["release"]
# Every type, with its direct supertypes. Thing, DataType and the basic data types have none.
PARENTS = _relation(*_columns("type", 2))
# Every property, with the types that it is declared on, and with those of its values.
_names, _domains, _ranges = _columns("property", 3)
DOMAINS, RANGES = _relation(_names, _domains), _relation(_names, _ranges)
# Every member, such as InStock, with the enumerations that it is directly in. True and False are Boolean's.
MEMBERS = _relation(*_columns("member", 2))
# Every superseded type, property or member, with what replaces it.
SUCCESSORS: dict[str, str] = dict(zip(*_columns("superseded", 2), strict=True))

_CHILDREN: dict[str, list[str]] = {}
for _name, _parents in PARENTS.items():
    for _parent in _parents:
        _CHILDREN.setdefault(_parent, []).append(_name)

_TYPES_BY_LOWER_CASE = {name.lower(): name for name in PARENTS}
_PROPERTIES_BY_LOWER_CASE = {name.lower(): name for name in DOMAINS}


def ancestors(name: str) -> frozenset[str]:
    """Return a type and all its supertypes. An unknown type stands alone."""
    return _ancestors(name) if name in PARENTS else frozenset([name])


def family(name: str) -> frozenset[str]:
    """Return a type and all its subtypes. An unknown type stands alone."""
    return _family(name) if name in PARENTS else frozenset([name])


def properties_of(name: str) -> frozenset[str]:
    """Return the properties of a type, inherited ones too. An unknown type has none."""
    return _properties_of(name) if name in PARENTS else frozenset()


# Only the vocabulary's own names reach these caches, so that no page can make them grow.
@cache
def _ancestors(name: str) -> frozenset[str]:
    return frozenset([name]).union(*map(ancestors, PARENTS[name]))


@cache
def _family(name: str) -> frozenset[str]:
    return frozenset([name]).union(*map(family, _CHILDREN.get(name, ())))


@cache
def _properties_of(name: str) -> frozenset[str]:
    types = ancestors(name)
    return frozenset(property for property, domains in DOMAINS.items() if not types.isdisjoint(domains))


# The types whose values are written as text: Text, Number, Date, Quantity and the like, with their subtypes.
DATA_TYPES = frozenset[str]().union(*map(family, _SECTIONS["data type"].split()))


def context() -> tuple[list[str], str]:
    """Return the release's JSON-LD context: the terms that are just `"x": "schema:x"`, and the others as JSON."""
    others = {name: f'"{name}":"{iri}"' for name, iri in zip(*_columns("context alias", 2), strict=True)}
    for name, iri, type in zip(*_columns("context term", 3), strict=True):
        others[name] = f'"{name}":{{"@id":"{iri}","@type":"{type}"}}' if type else f'"{name}":{{"@id":"{iri}"}}'
    plain = [name for name in (*PARENTS, *DOMAINS, *MEMBERS) if name not in others]
    return plain, f"{{{','.join(others.values())}}}"


# data-vocabulary.org is schema.org's forerunner, and has the same names for the main types.
_HOSTS = ("schema.org", "data-vocabulary.org")
_PREFIXES = ("schema", "sdo")


def local_name(name: str) -> str:
    """Return a schema.org name without its namespace, however that is spelt. Any other name stays as written."""
    name = name.strip()
    if ":" not in name and "/" not in name:
        return name
    scheme, _, rest = name.partition(":")
    scheme = scheme.lower()
    if scheme in _PREFIXES:
        return rest.rstrip("/") or name
    location = (rest if scheme in ("http", "https") and rest.startswith("//") else name).removeprefix("//")
    host = location.partition("/")[0].partition("#")[0].lower()
    subdomain, _, domain = host.partition(".")
    if host in _HOSTS or (domain in _HOSTS and subdomain.replace("-", "").isalpha()):
        return location[len(host) :].lstrip("/#").rstrip("/") or name
    return name


def type_name(name: str) -> str:
    """Return the `local_name`, in the vocabulary's own case if it is one of its types."""
    if name in PARENTS:
        return name
    name = local_name(name)
    return name if name in PARENTS else _TYPES_BY_LOWER_CASE.get(name.lower(), name)


def property_name(name: str) -> str:
    """Return the `local_name`, in the vocabulary's own case if it is one of its properties."""
    if name in DOMAINS:
        return name
    name = local_name(name)
    return name if name in DOMAINS else _PROPERTIES_BY_LOWER_CASE.get(name.lower(), name)
