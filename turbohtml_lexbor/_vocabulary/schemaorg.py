"""schema.org's types, properties and members, by their bare names, and the ways in which pages spell them.

The facts are in `schemaorg.tsv`. This module imports nothing of the package, so that the build can run it by its path.
"""

import os
from functools import cache

with open(os.path.join(os.path.dirname(__file__), "schemaorg.tsv"), encoding="utf-8") as _file:
    _SECTIONS = {
        heading.partition("\t")[0]: rows
        for heading, _, rows in (section.partition("\n") for section in _file.read().split("\n\n"))
    }


def _rows(section: str) -> list[list[str]]:
    return [line.split("\t") for line in _SECTIONS[section].splitlines()]


RELEASE = _SECTIONS["release"]
# Every type, with its direct supertypes. Thing, DataType and the basic data types have none.
PARENTS = {name: tuple(parents.split()) for name, parents in _rows("type")}
# Every property, with the types that it is declared on, and with those of its values.
DOMAINS: dict[str, tuple[str, ...]] = {}
RANGES: dict[str, tuple[str, ...]] = {}
for _name, _domains, _ranges in _rows("property"):
    DOMAINS[_name], RANGES[_name] = tuple(_domains.split()), tuple(_ranges.split())
# Every member, such as InStock, with the enumerations that it is directly in. True and False are Boolean's.
MEMBERS = {name: tuple(types.split()) for name, types in _rows("member")}
# Every superseded type, property or member, with what replaces it.
SUCCESSORS = {row[0]: row[1] for row in _rows("superseded")}

_CHILDREN: dict[str, list[str]] = {}
for _name, _parents in PARENTS.items():
    for _parent in _parents:
        _CHILDREN.setdefault(_parent, []).append(_name)


# The caches are keyed only by the vocabulary's own names, so that no page can make them grow.
@cache
def _ancestors(name: str) -> frozenset[str]:
    return frozenset([name]).union(*map(_ancestors, PARENTS[name]))


@cache
def _descendants(name: str) -> frozenset[str]:
    return frozenset([name]).union(*map(_descendants, _CHILDREN.get(name, ())))


@cache
def _properties(name: str) -> frozenset[str]:
    types = _ancestors(name)
    return frozenset(property for property, domains in DOMAINS.items() if not types.isdisjoint(domains))


def ancestors(name: str) -> frozenset[str]:
    """A type and all its supertypes. An unknown type stands alone."""
    return _ancestors(name) if name in PARENTS else frozenset([name])


def family(name: str) -> frozenset[str]:
    """A type and all its subtypes. An unknown type stands alone."""
    return _descendants(name) if name in PARENTS else frozenset([name])


def properties_of(name: str) -> frozenset[str]:
    """The properties of a type, inherited ones too. An unknown type has none."""
    return _properties(name) if name in PARENTS else frozenset()


# The types whose values are written as text: Text, Number, Date, Quantity and the like, with their subtypes.
DATA_TYPES = frozenset[str]().union(*map(family, _SECTIONS["data type"].split()))


def context() -> str:
    """What the release's JSON-LD context has under "@context", as JSON. None of its names or IRIs needs an escape."""
    terms = {name: f'"{iri}"' for name, iri in _rows("context alias")}
    terms |= {name: f'{{"@id":"schema:{name}"}}' for name in (*PARENTS, *DOMAINS, *MEMBERS)}
    for name, iri, coercion in _rows("context term"):
        terms[name] = f'{{"@id":"{iri}","@type":"{coercion}"}}' if coercion else f'{{"@id":"{iri}"}}'
    return "{" + ",".join([f'"{name}":{definition}' for name, definition in terms.items()]) + "}"


# data-vocabulary.org is schema.org's forerunner, and has the same names for the main types.
_HOSTS = ("schema.org", "data-vocabulary.org")
_PREFIXES = ("schema", "sdo")


def local_name(name: str) -> str:
    """A schema.org name without its namespace, however that is spelt. Any other name stays as written."""
    name = name.strip()
    if ":" not in name and "/" not in name:
        return name
    scheme, _, rest = name.partition(":")
    scheme = scheme.lower()
    if scheme in _PREFIXES:
        return rest.rstrip("/") or name
    address = (rest if scheme in ("http", "https") and rest.startswith("//") else name).removeprefix("//")
    host = address.partition("/")[0].partition("#")[0].lower()
    subdomain, _, domain = host.partition(".")
    if host in _HOSTS or (domain in _HOSTS and subdomain.replace("-", "").isalpha()):
        return address[len(host) :].lstrip("/#").rstrip("/") or name
    return name


@cache
def _types_by_lower_case() -> dict[str, str]:
    return {name.lower(): name for name in PARENTS}


@cache
def _properties_by_lower_case() -> dict[str, str]:
    return {name.lower(): name for name in DOMAINS}


def type_name(name: str) -> str:
    """As `local_name`, and in the vocabulary's own case if it is one of its types."""
    if name in PARENTS:
        return name
    name = local_name(name)
    return name if name in PARENTS else _types_by_lower_case().get(name.lower(), name)


def property_name(name: str) -> str:
    """As `local_name`, and in the vocabulary's own case if it is one of its properties."""
    if name in DOMAINS:
        return name
    name = local_name(name)
    return name if name in DOMAINS else _properties_by_lower_case().get(name.lower(), name)
