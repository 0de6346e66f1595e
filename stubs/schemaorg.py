"""The stub that declares each of schema.org's types to type checkers and editors. setup.py writes it."""

import sys
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from types import ModuleType

HEADER = """\
# Generated from schema.org {release} (CC BY-SA 3.0) by stubs/schemaorg.py. Do not edit.
from datetime import date, datetime, time, timedelta
from decimal import Decimal

from ._view import View

class _AllView: ...
"""


def stub(package: Path) -> str:
    """Return the text of `schemaorg/_types.pyi`. Each type T has a second class, `_AllT`, the type of its `all`."""
    hierarchy, values, vocabulary = uncompiled(
        package, "schemaorg._hierarchy", "schemaorg._value_types", "_vocabulary.schemaorg"
    )
    identifier = hierarchy.identifier

    def declarations(name: str) -> Iterator[str]:
        bases = [*map(identifier, hierarchy.bases(name))] or ["View"]
        unions = {
            identifier(property): " | ".join(map(identifier, values.value_types(property, name).names))
            for property in hierarchy.declared(name)
        }
        own = identifier(name)
        # Half of the types add nothing and have no subtype, so they can keep their parent's `all`.
        adds_nothing = len(bases) == 1 and not unions and len(vocabulary.family(name)) == 1
        if not adds_nothing:
            yield f"class _All{own}({', '.join(f'_All{base}' for base in bases)}):{'' if unions else ' ...'}"
            yield from (getter(property, f"list[{union}]") for property, union in unions.items())
        yield f'class {own}({", ".join(bases)}):\n    """A view of https://schema.org/{name}."""'
        if not adds_nothing:
            yield getter("all", f"_All{own}")
        yield from (getter(property, f"{union} | None") for property, union in unions.items())

    # Supertypes first, which saves a type checker from going over the file again for each level.
    names = sorted(vocabulary.PARENTS, key=lambda name: len(vocabulary.ancestors(name)))
    lines = [line for name in names for line in declarations(name)]
    return "\n".join([HEADER.format(release=vocabulary.RELEASE), *lines, ""])


def getter(name: str, type: str) -> str:
    return f"    @property\n    def {name}(self) -> {type}: ..."


def uncompiled(package: Path, *names: str) -> list[ModuleType]:
    """Import pure modules of the package without its `__init__` files, which need the extensions for this machine."""
    for name, folder in {"_source": package, "_source.schemaorg": package / "schemaorg"}.items():
        sys.modules[name] = ModuleType(name)
        sys.modules[name].__path__ = [str(folder.resolve())]
    return [import_module(f"_source.{name}") for name in names]
